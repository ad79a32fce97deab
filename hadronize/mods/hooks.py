"""A mod's two hooks, what they are given, and what they may answer."""

from collections.abc import Callable
from enum import Enum
from typing import Any, NamedTuple

from hadronize.core.rules import Event


class Cancel(Enum):
    CANCEL = "cancel"


CANCEL = Cancel.CANCEL
ACTIONS = ("replaced", "cancelled", "answered")


class Modded(NamedTuple):
    """A note among a turn's events: this mod replaced, cancelled or answered an event of that name."""

    mod: str
    action: str
    subject: str


class ModContext(NamedTuple):
    start: Any  # The state in which the turn began.
    events: tuple[Event, ...]  # Those of this turn that have taken effect.
    below: Callable[[int], int]


Hook = Callable[[Event, Any, ModContext], object]


class Mod:
    def __init__(self, name: str, before: Hook | None, after: Hook | None) -> None:
        self.name, self.before, self.after = name, before, after
