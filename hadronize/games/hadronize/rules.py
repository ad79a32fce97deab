"""The deal, a turn, and the end."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Any

from hadronize.core.chance import Chance
from hadronize.core.numbers import AMOUNTS, number_in
from hadronize.core.rules import Event, Json, Rules
from hadronize.games.hadronize.events import Appeared, Chosen, Collapsed, reaction
from hadronize.games.hadronize.state import (
    FLAVORS,
    PAIRS,
    PER_QUARK,
    STANDARD,
    TARGET,
    TURN_LIMIT,
    Energy,
    Flavor,
    State,
    extend,
    observed,
)

WORDS = tuple(flavor.word for flavor in FLAVORS)
SEATS = [tuple(range(count)) for count in range(7)]


def superposition(chance: Chance) -> tuple[Flavor, ...]:
    """Three different flavors, in the order drawn."""
    first, second, third = chance.trio(6)
    return FLAVORS[first], FLAVORS[second], FLAVORS[third]


def check_flavor(value: object) -> Flavor:
    return value if type(value) is Flavor else FLAVORS[number_in(value, range(6), "a Flavor")]


def check_superposition(value: object) -> tuple[Flavor, ...]:
    flavors = tuple(map(check_flavor, value)) if isinstance(value, tuple | list) else ()
    if len(flavors) != 3 or len(set(flavors)) != 3:
        raise ValueError("a superposition is three different flavors")
    return flavors


def _collapse_and_next(chance: Chance) -> tuple[int, tuple[Flavor, ...]]:
    return chance.below(3), superposition(chance)


@cache
def _opening(seats: int, each: int) -> Callable[[Chance], State]:
    def deal(chance: Chance) -> State:
        chambers = [[0] * 6 for _ in range(seats)]
        for quark in range(seats * each):
            chambers[quark // each][superposition(chance)[chance.below(3)]] += 1
        return State(tuple(map(tuple, chambers)), (0,) * seats, superposition(chance))

    return deal


class HadronizeRules(Rules[State]):
    def start(self, seats: int, chance: Chance) -> State:
        dealt = chance.draw(_opening(seats, self.settings["opening"]))
        return State(*dealt[:5], self.settings["target"], self.settings["turn_limit"])

    def moves(self, state: State) -> Sequence[int]:
        return SEATS[len(state.scores)]

    def play(self, state: State, move: int, chance: Chance) -> tuple[State, tuple[Event, ...]]:
        collapse, flavors = chance.draw(_collapse_and_next)
        flavor = state.superposition[collapse]
        after = state.after(move, flavor, flavors)
        reacted = reaction(state.active, move, flavor, state.chambers[move][flavor] + 1)
        return after, (Collapsed(move, flavor), *reacted, Appeared(after.active, after.superposition))

    def advance(self, state: State, move: int, chance: Chance) -> State:
        collapse, flavors = chance.draw(_collapse_and_next)
        return state.after(move, state.superposition[collapse], flavors)

    def over(self, state: State) -> bool:
        for score in state.scores:  # Asked after every turn, and a loop is twice as quick as `max`.
            if score >= state.target:
                return True
        return state.turn > state.turn_limit

    def winner(self, state: State) -> int | None:
        # Only a mod can bring two seats to the target at once.
        best = max(state.scores)
        return state.scores.index(best) if best >= state.target and state.scores.count(best) == 1 else None

    def scores(self, state: State) -> tuple[int, ...]:
        return state.scores

    def canonical(self, state: State) -> State:
        first, *waiting = (tuple(sorted(flavors)) for flavors in state.beam)
        return extend((*state[:2], first, *state[3:]), Energy(tuple(waiting), state.scoring))

    def position(self, state: State) -> State:
        chambers = tuple(tuple(number_in(count, AMOUNTS, "a count") for count in each) for each in state.chambers)
        scores = tuple(number_in(score, AMOUNTS, "a score") for score in state.scores)
        if len(chambers) != len(scores) or any(len(chamber) != len(FLAVORS) for chamber in chambers):
            raise ValueError("each seat needs a score, and a chamber of six counts")
        active, turn = (
            number_in(state.active, range(len(scores)), "a seat"),
            number_in(state.turn, AMOUNTS[1:], "a turn"),
        )
        limits = (number_in(limit, AMOUNTS, "a limit") for limit in (state.target, state.turn_limit))
        first, *waiting = map(check_superposition, state.beam)
        return extend((chambers, scores, first, active, turn, *limits), Energy(tuple(waiting), state.scoring))

    def settings_in(self, state: State) -> Mapping[str, int | str]:
        settings: dict[str, int | str] = {"target": state.target, "turn_limit": state.turn_limit}
        if state.energy.waiting:
            settings["beam"] = len(state.beam)
        return settings | {"scoring": state.scoring} if state.scoring != STANDARD.scoring else settings

    def describe(self, state: State) -> Json:
        described: Json = {
            "turn": state.turn,
            "active": state.active,
            "superposition": [WORDS[flavor] for flavor in state.superposition],
            "chambers": [dict(zip(WORDS, chamber, strict=True)) for chamber in state.chambers],
            "scores": list(state.scores),
        }
        if state.target != TARGET:
            described["target"] = state.target
        if state.turn_limit != TURN_LIMIT:
            described["turn_limit"] = state.turn_limit
        if state.energy.waiting:
            described["beam"] = [[WORDS[flavor] for flavor in flavors] for flavors in state.beam]
        if state.scoring == PAIRS:
            described["scoring"] = PAIRS
        return described


class HighEnergyRules(HadronizeRules):
    """The rules with a beam of several quarks, or pairs for scoring, or both."""

    record_version = 3

    def __init__(self, settings: Mapping[str, Any]) -> None:
        super().__init__(settings)
        self._beam, self._scoring = settings["beam"], settings["scoring"]
        self._moves = [  # By the number of waiting quarks, and of seats.
            [tuple(PER_QUARK * quark + seat for quark in range(size) for seat in seats) for seats in SEATS]
            for size in (1, 2, 3)
        ]

    def start(self, seats: int, chance: Chance) -> State:
        return self.begin_at(super().start(seats, chance), chance)

    def begin_at(self, state: State, chance: Chance) -> State:
        """The state under these settings. A beam that is too short is filled."""
        if (len(state.beam), state.scoring) == (self._beam, self._scoring):
            return state
        more = (superposition(chance) for _ in range(self._beam - len(state.beam)))
        return extend(state, Energy((*state.energy.waiting, *more), self._scoring), state.extras.at_rest())

    def moves(self, state: State) -> Sequence[int]:
        return self._moves[len(state.energy.waiting)][len(state.scores)]

    def play(self, state: State, move: int, chance: Chance) -> tuple[State, tuple[Event, ...]]:
        quark, observer = divmod(move, PER_QUARK)
        after, (*events, _) = super().play(state.taking(quark), observer, chance)
        return after, (*[Chosen(quark)] * bool(quark), *events, Appeared(after.active, after.beam[-1]))

    def advance(self, state: State, move: int, chance: Chance) -> State:
        collapse, flavors = chance.draw(_collapse_and_next)
        beam = [state.superposition, *state.energy.waiting, flavors]
        flavor = beam.pop(move // PER_QUARK)[collapse]
        return observed(state, move % PER_QUARK, flavor, tuple(beam))


def make_rules(settings: Mapping[str, Any]) -> HadronizeRules:
    is_standard = (settings["beam"], settings["scoring"]) == (1, STANDARD.scoring)
    return HadronizeRules(settings) if is_standard else HighEnergyRules(settings)
