"""How the stock bots play cards and answer questions, under any mod: they try each choice on the model."""

from collections.abc import Sequence
from random import Random

from hadronize.core.context import Context
from hadronize.core.errors import ModError
from hadronize.core.model import Model
from hadronize.games.hadronize.state import State

# What things are worth, in points.
QUARK, WINNING_FLAVOR, WIN = 0.5, 1.0, 24.0
HAND = (0.0, 0.45, 0.6)  # By its size. A full hand draws nothing, so its last card is cheap.
SAMPLES = 3  # Of the draws that a choice may bring.
FEW = 3  # Another seat is taken to choose well among this many options, and to take the default among more.
STEPS = 100  # For one choice. After that many, the questions that follow get their defaults.
DOOMED = "the turn in which a mod fails"  # A key in the bot's memory.

Leads = Sequence[float]  # By seat: how far it is ahead of the others.


def choose(state: State, context: Context[State]) -> int | None:
    """An answer or a card. None if it is best to pick now."""
    question, seat = state.question, context.model.seat(state)
    if question and context.memory.get(DOOMED) == state.turn:
        return question.default
    seeds = [context.random.getrandbits(32) for _ in range(SAMPLES)]

    def lead(move: int | None) -> float:
        if move is None:
            return _after_pick(state)[seat]
        leads = []
        for seed in seeds:
            search = _Search(context.model, seat, state.turn, seed)
            try:
                leads.append(search.after(state, move)[seat])
            except ModError:
                # If the defaults alone lead there, every later search of this turn would too, and perhaps slowly.
                if question and move == question.default and not search.strayed:
                    context.memory[DOOMED] = state.turn
                raise
            if not search.drew:
                break
        return sum(leads) / len(leads)

    moves: Sequence[int | None] = _answers(state) if question else [None, *state.playable.values()]
    try:
        return max(moves, key=lead)
    except ModError:  # The mod is not loaded here, or it fails, which real play will report.
        return moves[0]


class _Luck(Random):
    drew = False

    def random(self) -> float:
        self.drew = True
        return super().random()


class _Search:
    """To the end of a turn, with each seat answering as is best for it."""

    def __init__(self, model: Model[State], seat: int, turn: int, seed: int) -> None:
        self._model, self._seat, self._turn, self._seed = model, seat, turn, seed
        self._steps, self.drew = 0, False
        self.strayed = False  # Whether it has tried an answer that is not the default.

    def after(self, state: State, move: int) -> Leads:
        self._steps += 1
        self.strayed |= bool(state.question and move != state.question.default)
        after = self._model.step(state, move, luck := _Luck(self._seed))  # The same for every choice.
        self.drew |= luck.drew and after.turn == self._turn
        if self._model.over(after):
            return _ending(self._model.winner(after), len(after.scores))
        if question := after.question:
            foreseen = question.seat == self._seat or len(question.options) <= FEW
            answers = _answers(after)[: max(1, STEPS - self._steps) if foreseen else 1]
            return max((self.after(after, answer) for answer in answers), key=lambda leads: leads[question.seat])
        return _after_pick(after) if after.turn == self._turn else _leads(after, _hands(after))


def _answers(state: State) -> list[int]:
    """The default is first, so that it wins a tie."""
    assert state.question
    default = state.question.default
    return [default, *(answer for answer in range(len(state.question.options)) if answer != default)]


def _after_pick(state: State) -> Leads:
    """On average, after the active seat's best pick by the plain rules."""
    hands, means = _hands(state), []
    for observer in range(len(state.scores)):
        outcomes = [_leads(state.after(observer, flavor), hands) for flavor in state.superposition]
        means.append([sum(each) / 3 for each in zip(*outcomes, strict=True)])
    return max(means, key=lambda leads: leads[state.active])


def _hands(state: State) -> list[float]:
    sizes = (len(state.cards("hand", seat)) for seat in range(len(state.scores)))
    return [HAND[min(size, 2)] + 0.1 * max(0, size - 2) for size in sizes]


def _leads(state: State, hands: Sequence[float]) -> Leads:
    seats = len(state.scores)
    if max(state.scores) >= state.target:
        return _ending(state.scores.index(max(state.scores)), seats)
    worths = [
        score
        + hand
        + sum(QUARK * held + WINNING_FLAVOR * (score + held + 1 >= state.target) for held in chamber if held)
        for score, hand, chamber in zip(state.scores, hands, state.chambers, strict=True)
    ]
    return [worth - (sum(worths) - worth) / (seats - 1) for worth in worths]


def _ending(winner: int | None, seats: int) -> Leads:
    return [0 if winner is None else WIN if seat == winner else -WIN for seat in range(seats)]
