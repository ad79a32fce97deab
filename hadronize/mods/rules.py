"""A game's rules under mods: those that are loaded, and those that a record only names."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from hadronize.core.chance import Chance
from hadronize.core.effects import Effects
from hadronize.core.errors import BadInput, ModError
from hadronize.core.names import printable
from hadronize.core.rules import Event, Json, Rules, S
from hadronize.mods.hooks import ACTIONS, Mod, Modded
from hadronize.mods.resolution import Resolution


class ModdedRules(Rules[S]):
    """A game's rules, with each turn open to mods."""

    def __init__(self, rules: Rules[S], effects: Effects[S], mods: Sequence[Mod]) -> None:
        super().__init__(rules.settings)
        self.rules, self.effects, self.mods = rules, effects, mods
        self.reads_order = any(mod.name not in effects.bundled for mod in mods)

    def start(self, seats: int, chance: Chance) -> S:
        return self.rules.start(seats, chance)

    def moves(self, state: S) -> Sequence[int]:
        return self.rules.moves(state)

    def play(self, state: S, move: int, chance: Chance) -> tuple[S, tuple[Event, ...]]:
        turn = Resolution(self.effects, self.mods, state, chance)
        turn.resolve(self.effects.begin(state, move, chance))
        turn.close()
        return turn.state, tuple(turn.events)

    def over(self, state: S) -> bool:
        return self.rules.over(state)

    def winner(self, state: S) -> int | None:
        return self.rules.winner(state)

    def scores(self, state: S) -> tuple[int, ...]:
        return self.rules.scores(state)

    def canonical(self, state: S) -> S:
        return self.rules.canonical(state)

    def position(self, state: S) -> S:
        return self.rules.position(state)

    def settings_in(self, state: S) -> Mapping[str, Any]:
        return self.rules.settings_in(state)

    def describe(self, state: S) -> Any:
        return self.rules.describe(state)


class UnloadedRules(ModdedRules[S]):
    """Stands in for mods from files, which are not run: a turn is whatever its line says, if that can be."""

    _line: Json | None = None

    @contextmanager
    def following(self, line: Json) -> Iterator[None]:
        self._line = line
        try:
            yield
        finally:
            self._line = None

    def play(self, state: S, move: int, chance: Chance) -> tuple[S, tuple[Event, ...]]:
        if (line := self._line) is None:
            raise ModError("This game has a mod from a file, which is not run here, so no move can be worked out.")
        events = []
        try:
            for described in line["events"]:
                if described["event"] == "modded":
                    note = Modded(printable(described["mod"]), described["action"], described["subject"])
                    if note.action not in ACTIONS or not note.subject.isalpha() or "\n" in note.mod:
                        raise ValueError("no mod does that")
                    events.append(note)
                else:
                    events.append(self.effects.check(state, self.effects.read(described)))
                    state = self.effects.apply(state, events[-1])
        except (ValueError, KeyError, TypeError, AttributeError) as error:
            raise BadInput(f"one of its events cannot happen ({error})") from None
        closings = [index for index, event in enumerate(events) if isinstance(event, self.effects.closing)]
        if closings != [len(events) - 1]:
            raise BadInput("its events do not make one whole turn")
        # Only the mods know what each draw was for, so the draws are taken as they are.
        for _ in line["chance"]:
            chance.below(2**32)
        return state, tuple(events)
