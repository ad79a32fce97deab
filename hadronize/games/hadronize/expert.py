"""The evaluator, looking one turn ahead: `win_chances`, the expert and the coach's figures."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from hadronize.core.errors import BadInput
from hadronize.core.evaluator import Chances, Evaluator
from hadronize.core.wording import brief
from hadronize.games.hadronize import high_energy
from hadronize.games.hadronize.evaluator import estimate_each
from hadronize.games.hadronize.state import FLAVORS, STANDARD, TARGET, TURN_LIMIT, State


def _final_chances(state: State) -> Chances | None:
    """Each seat's result, if the game is over."""
    if max(state.scores) >= TARGET:
        return tuple(float(score >= TARGET) for score in state.scores)
    return (0.0,) * len(state.scores) if state.turn > TURN_LIMIT else None


def _standings(states: Sequence[State]) -> list[Chances]:
    """Each seat's chance in each of the states, which must have the same active seat."""
    settled = [_final_chances(state) for state in states]
    if not any(settled):
        return estimate_each([state[:2] for state in states], states[0].active)
    positions = [state[:2] for state, chances in zip(states, settled, strict=True) if chances is None]
    estimates = iter(estimate_each(positions, states[0].active) if positions else ())
    return [chances or next(estimates) for chances in settled]


@lru_cache(maxsize=16)  # A hint or a review asks about one state several times.
def _outcomes(state: State) -> dict[int, list[Chances]]:
    seats, flavors = range(len(state.scores)), state.superposition
    standings = _standings([state.after(observer, flavor) for observer in seats for flavor in flavors])
    return {observer: standings[3 * observer : 3 * observer + 3] for observer in seats}


class HadronizeEvaluator(Evaluator[State]):
    aims = ("steals", "scoring")

    def aim(self, state: State, move: int) -> str:
        return self.aims[move == state.active]

    def standing(self, state: State) -> Chances:
        return _standings([state])[0]

    def outcomes(self, state: State) -> Mapping[int, Sequence[Chances]]:
        return _outcomes(state)

    def luck(self, states: Sequence[State], moves: Sequence[int]) -> list[float]:
        from hadronize.games.hadronize.lookahead import game_luck

        return game_luck(states, moves)


EVALUATOR = HadronizeEvaluator()


def win_chances(state: State) -> tuple[float, ...]:
    """For each observer's seat, an estimate of the active player's chance to win after naming it."""
    if not isinstance(state, State):
        raise BadInput(f"win_chances takes a hadronize.State, not {brief(state)}.")
    seats = len(state.scores)
    if (state.target, state.turn_limit, state.energy) != (TARGET, TURN_LIMIT, STANDARD):
        raise BadInput("win_chances knows only the standard rules: one quark on offer, first to 10, within 300 turns.")
    if not 2 <= seats <= 6 or len(state.chambers) != seats or state.active not in range(seats):
        raise BadInput("A state needs 2 to 6 seats, each with a chamber and a score, and one of them active.")
    if any(len(chamber) != 6 or min(chamber) < 0 for chamber in state.chambers) or min(state.scores) < 0:
        raise BadInput("A chamber is six counts, and no count or score is below zero.")
    if len(state.superposition) != 3 or len(set(state.superposition) & set(FLAVORS)) != 3:
        raise BadInput("win_chances needs a state whose superposition is three different flavors.")
    if max(state.scores) >= TARGET:
        raise BadInput("The game is over in this state, so there is no move to rate.")
    state = state._replace(
        chambers=tuple(map(tuple, state.chambers)), scores=tuple(state.scores), superposition=tuple(state.superposition)
    )
    return tuple(chances[state.active] for chances in EVALUATOR.choices(state).values())


def expert(state: State) -> int:
    if state.energy is not STANDARD:
        return high_energy.expert(state)
    if (state.target, state.turn_limit) != (TARGET, TURN_LIMIT):
        state = _as_standard(state)
    me = state.active
    chances = [(first[me] + second[me] + third[me]) / 3 for first, second, third in _outcomes(state).values()]
    return chances.index(max(chances))


def _as_standard(state: State) -> State:
    """The nearest standard position: each seat needs the points that it needs here, or ten at most."""
    scores = tuple(max(0, TARGET - (state.target - score)) for score in state.scores)
    return State(state.chambers, scores, state.superposition, state.active)
