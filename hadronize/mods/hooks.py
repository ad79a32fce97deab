"""A mod that has been loaded, and what its hooks may answer."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum
from typing import Any

from hadronize.core.cards import ModInfo
from hadronize.mods.declaration import Mod

Hook = Callable[..., object]  # Takes an event, unless it is `start`; the state; and the context.


class Cancel(Enum):
    CANCEL = "cancel"


CANCEL = Cancel.CANCEL


@dataclass(eq=False)
class LoadedMod:
    sheet: ModInfo
    declared: Mod | None
    before: Hook | None
    after: Hook | None
    start: Hook | None
    reload: tuple[Callable[..., "LoadedMod"], tuple[Any, ...]]
    bound: Callable[[Callable[[], Any]], Callable[[], Any]] | None = None  # Has code run with its file's modules.

    @property
    def name(self) -> str:
        return self.sheet.mod

    def __reduce__(self) -> tuple[Any, ...]:
        return self.reload  # Hooks cannot be pickled, so a pickled match loads its mods again.
