"""The evaluator, looking one turn ahead: `win_chances`, the expert and the coach's figures."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import combinations

from hadronize.core.coach import Chances, Coach
from hadronize.core.errors import BadInput
from hadronize.core.wording import brief
from hadronize.games.hadronize.evaluator import estimate
from hadronize.games.hadronize.state import FLAVORS, TARGET, TURN_LIMIT, Flavor, State


def _standing(state: State) -> Chances:
    if max(state.scores) >= TARGET:
        return tuple(float(score >= TARGET) for score in state.scores)
    if state.turn > TURN_LIMIT:
        return (0.0,) * len(state.scores)
    return estimate(state.chambers, state.scores, state.active)


@lru_cache(maxsize=256)
def _outcome(position: State, observer: int, flavor: Flavor) -> Chances:
    # The twenty superpositions of one position share its six outcomes for each observer.
    return _standing(position.after(observer, flavor))


class HadronizeCoach(Coach[State]):
    def standing(self, state: State) -> Chances:
        return _standing(state)

    def outcomes(self, state: State) -> Mapping[int, Sequence[Chances]]:
        position = state._replace(superposition=())
        return {
            observer: [_outcome(position, observer, flavor) for flavor in state.superposition]
            for observer in range(len(state.scores))
        }

    def redraws(self, state: State) -> Iterable[State]:
        return (state._replace(superposition=flavors) for flavors in combinations(FLAVORS, 3))


COACH = HadronizeCoach()


def win_chances(state: State) -> tuple[float, ...]:
    """For each observer's seat, an estimate of the active player's chance to win after naming it."""
    if not isinstance(state, State):
        raise BadInput(f"win_chances takes a hadronize.State, not {brief(state)}.")
    seats = len(state.scores)
    if (state.target, state.turn_limit) != (TARGET, TURN_LIMIT):
        raise BadInput("win_chances knows only the standard rules: first to 10, within 300 turns.")
    if not 2 <= seats <= 6 or len(state.chambers) != seats or state.active not in range(seats):
        raise BadInput("A state needs 2 to 6 seats, each with a chamber and a score, and one of them active.")
    if any(len(chamber) != 6 or min(chamber) < 0 for chamber in state.chambers) or min(state.scores) < 0:
        raise BadInput("A chamber is six counts, and no count or score is below zero.")
    if len(state.superposition) != 3 or len(set(state.superposition) & set(FLAVORS)) != 3:
        raise BadInput("win_chances needs a state whose superposition is three different flavors.")
    if max(state.scores) >= TARGET:
        raise BadInput("The game is over in this state, so there is no move to rate.")
    state = state._replace(chambers=tuple(map(tuple, state.chambers)), scores=tuple(state.scores))
    return tuple(chances[state.active] for chances in COACH.choices(state).values())


def expert(state: State) -> int:
    if (state.target, state.turn_limit) != (TARGET, TURN_LIMIT):
        state = _as_standard(state)
    return COACH.best(state)[0]


def _as_standard(state: State) -> State:
    """The nearest standard position: each seat needs the points that it needs here, or ten at most."""
    scores = tuple(max(0, TARGET - (state.target - score)) for score in state.scores)
    return State(state.chambers, scores, state.superposition, state.active)
