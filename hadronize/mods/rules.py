"""A game's rules under mods."""

from collections.abc import Mapping, Sequence
from typing import Any

from hadronize.core.cards import FIRST_CARD, Foreseen, Question
from hadronize.core.chance import Chance
from hadronize.core.errors import BadInput, ModError
from hadronize.core.rules import Event, Rules, S, Said
from hadronize.mods.events import DECK, HAND, Moved
from hadronize.mods.extras import DEAL, NO_EXTRAS, OPEN, Extras, Origin, new
from hadronize.mods.mod_set import ModSet, extras_of
from hadronize.mods.resolution import Resolution
from hadronize.mods.script import NoChance, RepeatCheck, ReplayedDraws, Script, ScriptMismatch, WouldDraw
from hadronize.mods.turn import AwaitingDecision, OpenTurn


class ModdedRules(Rules[S]):
    """Rules whose turns mods can answer. A turn that stops at a question is played again, to go on."""

    def __init__(self, mod_set: ModSet[S], *, checks_repeats: bool = True) -> None:
        super().__init__(mod_set.rules.settings)
        self.mod_set, self.rules, self.effects = mod_set, mod_set.rules, mod_set.effects
        self.mod_infos, self.asks = [mod.info for mod in mod_set.mods], mod_set.declares
        has_looks = any(any(face.look) for mod in mod_set.mods if mod.bound for face in mod.info.cards)
        self.has_secrets, self.secret_zones = mod_set.has_secrets, mod_set.secret_zones
        own_version = 4 if self.has_secrets else 3 if mod_set.is_extended or has_looks else 2 if self.asks else 1
        self.record_version, self.doubts = max(mod_set.rules.record_version, own_version), mod_set.doubts()
        self.reads_order = from_files = any(mod.bound for mod in mod_set.mods)
        self._repeats = RepeatCheck() if from_files and checks_repeats else None
        self._has_quiet_turns = self.is_loaded and not (from_files or mod_set.opens)
        self._has_failed_on_model = False
        self._fault = ""  # A mod's failure to repeat. It is kept, since a preview may find it, and reports nothing.

    def why_not_seats(self, count: int) -> str:
        return self.mod_set.why_not_seats(count)

    def start(self, seats: int, chance: Chance) -> S:
        return self.begin_at(self.rules.start(seats, chance), chance)

    def begin_at(self, state: S, chance: Chance) -> S:
        if reason := self.why_not_seats(self.mod_set.seats(state)):
            raise BadInput(reason)
        state = self.rules.begin_at(state, chance)
        if not self.asks or extras_of(state).progress:
            return state
        origin = self._origin(state)
        if extras_of(state) is not NO_EXTRAS:
            return Resolution(self.mod_set, origin, Script((), None, chance)).rest()
        state, events = self._play_to_decision(origin._replace(due=DEAL), Script((), None, chance), chance)
        said = tuple(event for event in events if isinstance(event, Said))
        return self.effects.attach(state, extras_of(state)._replace(said=said))

    def holding(self, state: S, hands: Sequence[Sequence[str]]) -> S:
        """A position in which the seats hold these cards. The mods' `start` is not called for it."""
        state = self._origin(state).state
        for seat, hand in enumerate(hands):
            for card in hand:
                state = self.mod_set.apply(state, Moved(card, DECK, (HAND, seat)))
        return state

    def moves(self, state: S) -> Sequence[int]:
        extras = extras_of(state)
        if extras.question:
            return range(len(extras.question.options))
        picks = self.rules.moves(state)
        return (*picks, *dict(extras.playable).values()) if extras.playable else picks

    def question(self, state: S) -> Question | None:
        return extras_of(state).question

    def hands(self, state: S) -> Sequence[Sequence[str]]:
        return extras_of(state).hands

    def playable(self, state: S) -> Mapping[str, int]:
        return dict(extras_of(state).playable)

    def play(self, state: S, move: int, chance: Chance) -> tuple[S, tuple[Event, ...]]:
        origin, earlier, reported = extras_of(state).progress or (None, (), 0)
        after, events = self._play_to_decision(origin or self._origin(state), Script(earlier, move, chance), chance)
        if origin and isinstance(origin.due, str) and self.over(after):  # Only a turn's end can end a game.
            events.append(self.effects.close(after, chance))
            after = self.mod_set.apply(after, events[-1])
        return after, tuple(events[reported:])

    def foresee(self, state: S, move: int) -> Foreseen:
        if not self.is_loaded:
            return Foreseen()
        origin, earlier, reported = extras_of(state).progress or (None, (), 0)
        resolution = Resolution(self.mod_set, origin or self._origin(state), Script(earlier, move, NoChance()))
        question, draws = None, False
        try:
            resolution.play()
        except AwaitingDecision as pause:
            question = self.question(pause.state)
        except WouldDraw:
            draws = not resolution.closing  # The next quark is no part of what the move does.
        except (ModError, ScriptMismatch):  # Playing it will say so.
            return Foreseen()
        return Foreseen(tuple(resolution.turn.events[reported:]), question, draws)

    def advance(self, state: S, move: int, chance: Chance) -> S:
        """Skips the resolution of a pick whose events no mod hears, as is true of most."""
        extras = extras_of(state)
        if move >= FIRST_CARD or extras.question or extras is NO_EXTRAS or not self._has_quiet_turns:
            try:
                return self.play(state, move, chance)[0]
            except ModError as error:
                self._note_failure(error)
                raise
        after = self.effects.quiet_turn(state, move, chance, self.mod_set.is_heard)
        if isinstance(after, list):
            return self.play(state, move, ReplayedDraws(after, chance))[0]
        if not extras.zones or self.mod_set.before_pick.isdisjoint(extras.cards((HAND, after.active))):
            return after
        return Resolution(self.mod_set, new(Origin, (state, after, (), None)), Script(())).rest()

    def without_mods(self, state: S, move: int, chance: Chance) -> S:
        return self.effects.attach(self.rules.advance(state, move, chance), extras_of(state).at_rest())

    def over(self, state: S) -> bool:
        extras = extras_of(state)
        return not extras.progress and (bool(extras.ended) or self.rules.over(state))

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

    def _note_failure(self, error: ModError) -> None:
        """Warn of the first move that fails on the model. Bots avoid it, which would hide a broken card."""
        if self.is_loaded and not self._has_failed_on_model:
            first, *rest = str(error).splitlines()
            doubt = " ".join(["A bot avoided a move that fails.", first, *rest[-1:]])
            self._has_failed_on_model, self.doubts = True, [*self.doubts, doubt]

    def _origin(self, state: S) -> Origin:
        """The start of the state's turn. A state that a program has made gets the first extras."""
        if self.asks and extras_of(state) is NO_EXTRAS:
            state = self.effects.attach(state, self.mod_set.first_extras(self.mod_set.seats(state)))
        return new(Origin, (state, state, (), None))

    def _play_to_decision(self, origin: Origin, script: Script, chance: Chance) -> tuple[S, list[Event]]:
        """Play up to the next decision. That may be in the next turn, after what acts at its start."""
        try:
            if not self._fault:
                after, turn = self._run(origin, script)
                if self._repeats and (origin.due != DEAL or extras_of(after).progress):  # Else it is run just once.
                    for again, entries in self._repeats.due((turn.origin, tuple(script.entries)), turn.events):
                        self._run(again, Script(entries))
                if not self.mod_set.opens or origin.due == OPEN or extras_of(after).progress or self.over(after):
                    return after, turn.events
                after, events = self._play_to_decision(Origin(after, after, (), OPEN), Script((), None, chance), chance)
                return after, turn.events + events
        except ScriptMismatch as mismatch:
            self._fault = (
                f"On turn {origin.start.turn}, the mod {mismatch.mod} gave two answers to the same event in the same"
                " state. Keep what it remembers in context.memory, and take chance from context.below."
            )
        raise ModError(self._fault)

    def _run(self, origin: Origin, script: Script) -> tuple[S, OpenTurn[S]]:
        resolution = Resolution(self.mod_set, origin, script)
        try:
            return resolution.play(), resolution.turn
        except AwaitingDecision as pause:
            pause.__traceback__ = None  # It refers back to the turn, and such a cycle is slow to collect.
            return pause.state, resolution.turn


def _outline(extras: Extras) -> object:
    """The parts of the extras that stay the same through a game."""
    return extras.catalog, dict(extras.zones).keys(), dict(extras.memory).keys()
