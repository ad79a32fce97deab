"""The deal, a turn, and the end."""

from collections.abc import Sequence
from functools import lru_cache

from hadronize.core.chance import Chance
from hadronize.core.game import Event, Json, Rules
from hadronize.core.match import new
from hadronize.games.hadronize.events import Appeared, Collapsed, reaction
from hadronize.games.hadronize.state import FLAVORS, TARGET, TURN_LIMIT, Flavor, State

WORDS = tuple(flavor.word for flavor in FLAVORS)
SEATS = [tuple(range(count)) for count in range(7)]


def superposition(chance: Chance) -> tuple[Flavor, ...]:
    """Three different flavors, in the order drawn."""
    first, second = chance.below(6), chance.below(6)
    while second == first:
        second = chance.below(6)
    third = chance.below(6)
    while third == first or third == second:  # noqa: SIM109 (no tuple is built on the hottest path)
        third = chance.below(6)
    return FLAVORS[first], FLAVORS[second], FLAVORS[third]


@lru_cache(maxsize=4096)
def _observed(active: int, observer: int, flavor: Flavor, held: int) -> tuple[Event, ...]:
    return Collapsed(observer, flavor), *reaction(active, observer, flavor, held + 1)


class HadronizeRules(Rules[State]):
    def start(self, seats: int, chance: Chance) -> State:
        settings = self.settings
        chambers = []
        for _ in range(seats):
            chamber = [0] * 6
            for _ in range(settings["opening"]):
                chamber[superposition(chance)[chance.below(3)]] += 1
            chambers.append(tuple(chamber))
        first = superposition(chance)
        return State(tuple(chambers), (0,) * seats, first, 0, 1, settings["target"], settings["turn_limit"])

    def moves(self, state: State) -> Sequence[int]:
        return SEATS[len(state.scores)]

    def play(self, state: State, move: int, chance: Chance) -> tuple[State, tuple[Event, ...]]:
        flavor = state.superposition[chance.below(3)]
        flavors = superposition(chance)
        after = state.after(move, flavor, flavors)
        events = _observed(state.active, move, flavor, state.chambers[move][flavor])
        return after, events + (new(Appeared, (after.active, flavors)),)  # noqa: RUF005 (adding is quicker)

    def over(self, state: State) -> bool:
        return max(state.scores) >= state.target or state.turn > state.turn_limit

    def winner(self, state: State) -> int | None:
        # Only a mod can bring two seats to the target at once.
        best = max(state.scores)
        return state.scores.index(best) if best >= state.target and state.scores.count(best) == 1 else None

    def scores(self, state: State) -> tuple[int, ...]:
        return state.scores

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
