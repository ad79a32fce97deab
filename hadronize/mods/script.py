"""All that went into a turn and all that its mods said, so that it can be played again and seen to be the same."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from hadronize.core.chance import Chance
from hadronize.core.rules import Event
from hadronize.mods.events import Modded

GAME = ""  # In place of a mod's name, for what the rules themselves do.


class Entry(NamedTuple):
    mod: str
    what: object
    value: Any  # What was drawn or decided.


class Differs(BaseException):
    """A mod did something else than the last time. It is no Exception, so that the mod does not catch it."""

    def __init__(self, mod: str) -> None:
        self.mod = mod


class Script(Chance):
    """It follows the earlier entries, and then goes on with one move and new draws, if it has been given any."""

    def __init__(self, earlier: Sequence[Entry], move: int | None = None, chance: Chance | None = None) -> None:
        self.entries, self.mod = list(earlier), GAME
        self._at, self._move, self._chance = 0, move, chance

    def note(self, what: object, supply: Callable[[Chance], Any] | None = None) -> Any:
        if self._at < len(self.entries):
            entry = self.entries[self._at]
            if entry.mod != self.mod or entry.what != what:
                raise Differs(self.mod or entry.mod)
        elif self._chance:
            self.entries.append(entry := Entry(self.mod, what, supply and supply(self._chance)))
        else:
            raise Differs(self.mod)
        self._at += 1
        return entry.value

    def below(self, n: int) -> int:
        drawn: int = self.note(("below", n), lambda chance: chance.below(n))
        return drawn

    def trio(self, n: int) -> tuple[int, ...]:
        drawn: tuple[int, ...] = self.note(("trio", n), lambda chance: chance.trio(n))
        return drawn

    def decision(self) -> int | None:
        """The next move or answer. None if it has yet to be made."""
        move = None
        if self._at == len(self.entries):
            move, self._move = self._move, None
            if move is None:
                return None
        made: int = self.note("decision", lambda _: move)
        return made


Run = tuple[Any, tuple[Entry, ...]]  # The state in which a turn began, and its script.

ALWAYS = 500  # Runs that are all repeated.
THEN_EVERY = 10
SAMPLES = 50


class Repeats:
    """Notices a mod that keeps a variable. Each kind of turn is kept, since the answers may change only much later."""

    def __init__(self) -> None:
        self._samples: dict[frozenset[object], Run] = {}
        self._runs = self._checks = 0

    def due(self, run: Run, events: Sequence[Event]) -> list[Run]:
        """The runs to play again, after this one."""
        self._runs += 1
        kind = frozenset(event if isinstance(event, Modded) else type(event) for event in events)
        if kind not in self._samples and len(self._samples) < SAMPLES:
            self._samples[kind] = run
        elif self._runs > ALWAYS and self._runs % THEN_EVERY:
            return []
        self._checks += 1
        return [run, list(self._samples.values())[self._checks % len(self._samples)]]
