"""A turn's script: its draws, its decisions and its mods' answers, by which it is played again and checked."""

from collections.abc import Sequence
from typing import Any

from hadronize.core.chance import Chance
from hadronize.core.rules import Event
from hadronize.mods.events import Modded

GAME = ""  # In place of a mod's name, for what the rules themselves do.


Entry = tuple[str, object, Any]  # The mod, what it did, and what was drawn or decided.


class ScriptMismatch(BaseException):
    """A mod has departed from the script. It is no Exception, so that the mod does not catch it."""

    def __init__(self, mod: str) -> None:
        self.mod = mod


class Script(Chance):
    """Chance that repeats the earlier entries, and then goes on with one move and new draws, if it was given any."""

    __slots__ = ("_at", "_chance", "_move", "entries", "mod")

    def __init__(self, earlier: Sequence[Entry], move: int | None = None, chance: Chance | None = None) -> None:
        self.entries, self.mod = list(earlier), GAME
        self._at, self._move, self._chance = 0, move, chance

    def note(self, what: object, value: Any = None) -> Any:
        """Add an entry, or check it against the earlier one. Returns the value that it had the first time."""
        if self._at < len(self.entries):
            mod, earlier, value = self.entries[self._at]
            if mod != self.mod or earlier != what:
                raise ScriptMismatch(self.mod or mod)
        elif self._chance:
            self.entries.append((self.mod, what, value))
        else:
            raise ScriptMismatch(self.mod)
        self._at += 1
        return value

    def forget(self) -> None:
        self.entries, self._at = [], 0

    def below(self, n: int) -> int:
        chance = self._at == len(self.entries) and self._chance
        drawn: int = self.note(n, chance and chance.below(n))
        return drawn

    def trio(self, n: int) -> tuple[int, ...]:
        chance = self._at == len(self.entries) and self._chance
        drawn: tuple[int, ...] = self.note(-n, chance and chance.trio(n))
        return drawn

    def decision(self) -> int | None:
        """The next move or answer. None if it has yet to be made."""
        move = None
        if self._at == len(self.entries):
            move, self._move = self._move, None
            if move is None:
                return None
        made: int = self.note("decision", move)
        return made


class ReplayedDraws(Chance):
    """Chance that gives the draws that were made already, and then new ones."""

    __slots__ = ("_made", "_rest")

    def __init__(self, made: list[int], rest: Chance) -> None:
        self._made, self._rest = made, rest

    def below(self, n: int) -> int:
        return self._made.pop(0) if self._made else self._rest.below(n)

    def trio(self, n: int) -> tuple[int, ...]:
        return self._rest.trio(n)


class WouldDraw(BaseException):
    """Chance is about to be drawn. It is no Exception, so that no mod catches it."""


class NoChance(Chance):
    """Chance that refuses to draw, for playing a move only as far as it is certain."""

    def below(self, n: int) -> int:
        raise WouldDraw


Replay = tuple[Any, tuple[Entry, ...]]  # A turn's origin, and its script.

ALWAYS_REPEATED = 500  # The first runs, which are all played again.
LATER_INTERVAL = 10  # After those, one run in this many is.
MAX_SAMPLES = 50


class RepeatCheck:
    """Plays turns again, to catch a mod that keeps state outside its memory.

    A sample of each kind of turn is kept, since the mod's answers may change only much later.
    """

    def __init__(self) -> None:
        self._samples: dict[frozenset[object], Replay] = {}
        self._runs = self._checks = 0

    def due(self, run: Replay, events: Sequence[Event]) -> list[Replay]:
        """The turns to play again, now that this one has been played."""
        self._runs += 1
        kind = frozenset(event if isinstance(event, Modded) else type(event) for event in events)
        if kind not in self._samples and len(self._samples) < MAX_SAMPLES:
            self._samples[kind] = run
        elif self._runs > ALWAYS_REPEATED and self._runs % LATER_INTERVAL:
            return []
        self._checks += 1
        return [run, list(self._samples.values())[self._checks % len(self._samples)]]
