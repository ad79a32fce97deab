"""A game's rules under mods."""

from collections.abc import Mapping, Sequence
from typing import Any

from hadronize.core.cards import Question
from hadronize.core.chance import Chance
from hadronize.core.errors import ModError
from hadronize.core.rules import Event, Rules, S
from hadronize.mods.extras import NO_EXTRAS, Extras
from hadronize.mods.mod_set import ModSet, extras_of
from hadronize.mods.resolution import Resolution
from hadronize.mods.script import Differs, Repeats, Script
from hadronize.mods.turn import AwaitingDecision, OpenTurn


class ModdedRules(Rules[S]):
    """Each turn is open to mods. One that stops at a decision is played again from its start, to go on."""

    def __init__(self, mod_set: ModSet[S]) -> None:
        super().__init__(mod_set.rules.settings)
        self.mod_set, self.rules, self.effects = mod_set, mod_set.rules, mod_set.effects
        self.mod_infos, self.asks = [mod.info for mod in mod_set.mods], mod_set.declares
        self.record_version = max(mod_set.rules.record_version, 2 if self.asks else 1)
        self.reads_order = from_files = any(mod.name not in mod_set.effects.bundled for mod in mod_set.mods)
        self._repeats = Repeats() if from_files else None
        self._fault = ""  # It lasts, since a preview may be the one to find it, and a preview says nothing.

    def start(self, seats: int, chance: Chance) -> S:
        return self.begin_at(self.rules.start(seats, chance), chance)

    def begin_at(self, state: S, chance: Chance) -> S:
        state = self.rules.begin_at(state, chance)
        if not self.asks or extras_of(state).progress:
            return state
        resolution = Resolution(OpenTurn(self.mod_set, self._own(state), Script((), None, chance)))
        if extras_of(state) is NO_EXTRAS:
            resolution.deal()
        return self._at_rest(resolution)

    def moves(self, state: S) -> Sequence[int]:
        extras = extras_of(state)
        if extras.question:
            return range(len(extras.question.options))
        return (*self.rules.moves(state), *(move for _, move in extras.playable))

    def question(self, state: S) -> Question | None:
        return extras_of(state).question

    def hands(self, state: S) -> Sequence[Sequence[str]]:
        return extras_of(state).hands

    def playable(self, state: S) -> Mapping[str, int]:
        return dict(extras_of(state).playable)

    def play(self, state: S, move: int, chance: Chance) -> tuple[S, tuple[Event, ...]]:
        start, earlier, told = extras_of(state).progress or (self._own(state), (), 0)
        script = Script(earlier, move, chance)
        try:
            if not self._fault:
                after, events = self._run(start, script)
                for again, entries in (
                    self._repeats.due((start, tuple(script.entries)), events) if self._repeats else ()
                ):
                    self._run(again, Script(entries))
                return after, tuple(events[told:])
        except Differs as differs:
            self._fault = (
                f"On turn {state.turn}, the mod {differs.mod} gave two answers to the same event in the same state."
                " Keep what it remembers in context.memory, and take chance from context.below."
            )
        raise ModError(self._fault)

    def over(self, state: S) -> bool:
        return not extras_of(state).progress and self.mod_set.decided(state)

    def winner(self, state: S) -> int | None:
        return ended.winner if (ended := extras_of(state).ended) else self.rules.winner(state)

    def scores(self, state: S) -> tuple[int, ...]:
        return self.rules.scores(state)

    def canonical(self, state: S) -> S:
        sorted_out = self.rules.canonical(state)
        return self.effects.attach(sorted_out, extras_of(state)) if self.asks else sorted_out

    def position(self, state: S) -> S:
        plain, extras = self.rules.position(state), extras_of(state)
        if extras is NO_EXTRAS or not self.asks:
            return plain
        if _outline(extras) != _outline(self.mod_set.first_extras(self.mod_set.seats(plain))):
            raise ValueError("its cards or its memory are those of other mods")
        return self.effects.attach(plain, extras)

    def settings_in(self, state: S) -> Mapping[str, Any]:
        return self.rules.settings_in(state)

    def describe(self, state: S) -> Any:
        described = self.rules.describe(state)
        return described | extras_of(state).describe() if self.asks else described

    def _own(self, state: S) -> S:
        """A state that a program has made has no extras, so it gets the first ones."""
        if self.asks and extras_of(state) is NO_EXTRAS:
            return self.effects.attach(state, self.mod_set.first_extras(self.mod_set.seats(state)))
        return state

    def _run(self, start: S, script: Script) -> tuple[S, list[Event]]:
        turn = OpenTurn(self.mod_set, start, script)
        try:
            (resolution := Resolution(turn)).play()
        except AwaitingDecision as pause:
            return pause.state, turn.events
        return self._at_rest(resolution), turn.events

    def _at_rest(self, resolution: Resolution[S]) -> S:
        state = resolution.turn.state
        if not self.asks:
            return state
        return self.effects.attach(state, extras_of(state).at_rest()._replace(playable=resolution.playable()))


def _outline(extras: Extras) -> object:
    """What stays the same through a game."""
    cards = sorted(card for _, cards in extras.zones for card in cards)
    return cards, dict(extras.zones).keys(), dict(extras.memory).keys()
