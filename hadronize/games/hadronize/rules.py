"""The deal, a turn, and the end."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache

from hadronize.core.chance import Chance
from hadronize.core.numbers import AMOUNTS, number_in
from hadronize.core.rules import Event, Json, Rules
from hadronize.games.hadronize.events import Appeared, Collapsed, reaction
from hadronize.games.hadronize.state import FLAVORS, TARGET, TURN_LIMIT, Flavor, State

WORDS = tuple(flavor.word for flavor in FLAVORS)
SEATS = [tuple(range(count)) for count in range(7)]


def superposition(chance: Chance) -> tuple[Flavor, ...]:
    """Three different flavors, in the order drawn."""
    first, second, third = chance.trio(6)
    return FLAVORS[first], FLAVORS[second], FLAVORS[third]


def check_flavor(value: object) -> Flavor:
    return FLAVORS[number_in(value, range(6), "a Flavor")]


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
        return state._replace(superposition=tuple(sorted(state.superposition)))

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
        return State(chambers, scores, check_superposition(state.superposition), active, turn, *limits)

    def settings_in(self, state: State) -> Mapping[str, int]:
        return {"target": state.target, "turn_limit": state.turn_limit}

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
        return described
