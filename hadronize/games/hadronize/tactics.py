"""How the stock bots play cards and answer questions, under any mod: they try each choice on the model."""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import islice
from random import Random
from typing import cast

from hadronize.core.cards import FIRST_CARD
from hadronize.core.context import Context
from hadronize.core.errors import ModError
from hadronize.core.model import Model, rules_of
from hadronize.core.numbers import add_up
from hadronize.games.hadronize.leads import Leads, after_pick, ending, leads
from hadronize.games.hadronize.state import State

SAMPLES = 3  # Samples of the draws that a choice may bring.
FEW = 3  # Another seat is taken to choose well among this many options, and to take the default among more.
STEPS = 100  # The budget for one choice. Once it is spent, later questions get their defaults.
FAILING_TURN = "the turn in which a mod fails"  # A key in the bot's memory.

Plan = Sequence[tuple[State, int]]  # The questions that a choice leads to, each with its best answer.
# The latest plan and its model. It is only a cache, so it stays out of the memory, which a user's bot may share.
_planned: list[tuple[Model[State] | None, Plan]] = [(None, ())]


def choose(state: State, context: Context[State], *, is_skilled: bool) -> int | None:
    """An answer or a card. None if it is time for the bot's own pick, which knows only the plain rules."""
    move = _card_or_answer(state, context) if state.question or state.playable else None
    if move is not None or not (is_skilled and state.extras.badges):
        return move
    try:
        return _pick(state, context)
    except ModError:
        return None


def _pick(state: State, context: Context[State]) -> int:
    """The best pick on the model, tried with each flavor, since a badge such as a shield may change what it does."""
    seeds, state = [context.random.getrandbits(32)], _worlds(state, context, 1)[0]

    def lead(move: int) -> float:
        lucks = (_SampleRandom(lambda: seeds, 0, first=(collapse + 0.5) / 3) for collapse in range(3))
        return add_up(
            _TurnSearch(context, state.active, state.turn, luck).after(state, move)[state.active] for luck in lucks
        )

    return max((move for move in context.model.moves(state) if move < FIRST_CARD), key=lead)


def _card_or_answer(state: State, context: Context[State]) -> int | None:
    question, seat = state.question, context.model.seat(state)
    if question and (context.memory.get(FAILING_TURN) == state.turn or not question.options[1:]):
        return question.default
    model, plan = _planned[0]
    for foreseen, answer in plan if question and model is context.model else ():
        if foreseen == state:
            return answer
    seeds = cache(lambda: [context.random.getrandbits(32) for _ in range(SAMPLES)])
    lucks, plans = [_SampleRandom(seeds, sample) for sample in range(SAMPLES)], dict[int | None, Plan]()
    worlds = cache(lambda: _worlds(state, context, SAMPLES))

    def lead(move: int | None) -> float:
        if move is None:
            return after_pick(state)[seat]
        found = []
        for luck, world in zip(lucks, worlds(), strict=True):
            search = _TurnSearch(context, seat, state.turn, luck)
            try:
                found.append(search.after(world, move)[seat])
            except ModError:
                # If the defaults alone lead there, every later search of this turn would too, and perhaps slowly.
                if question and move == question.default and not search.left_defaults:
                    context.memory[FAILING_TURN] = state.turn
                raise
            if not search.drew and world is state:
                plans[move] = search.plan
                break
        return add_up(found) / len(found)

    moves: Sequence[int | None] = _answers(state) if question else [None, *state.playable.values()]
    try:
        best = max(moves, key=lead)
    except ModError:  # The mod is not loaded here, or it fails, which real play will report.
        return moves[0]
    if best in plans:
        _planned[0] = context.model, plans[best]
    return best


def _worlds(state: State, context: Context[State], count: int) -> list[State]:
    """Guesses at the state's secrets. Without secrets, each is the state itself."""
    rules = rules_of(context.model)
    return list(islice(rules.worlds(state, context.random.random), count)) if rules.has_secrets else [state] * count


class _SampleRandom:
    """One sample's random numbers, replayed at each step. Seeding is slow and few steps draw, so it is put off."""

    def __init__(self, seeds: Callable[[], list[int]], sample: int, first: float | None = None) -> None:
        self._seeds, self._sample, self.used = seeds, sample, 0
        self._numbers = [] if first is None else [first]
        self._source: Random | None = None

    def random(self) -> float:
        if self.used == len(self._numbers):
            self._source = self._source or Random(self._seeds()[self._sample])
            self._numbers.append(self._source.random())
        self.used += 1
        return self._numbers[self.used - 1]


class _TurnSearch:
    """A search to the end of a turn, in which each seat gives the answers that are best for it."""

    def __init__(self, context: Context[State], seat: int, turn: int, luck: _SampleRandom) -> None:
        self._model, self._seat, self._turn, self._luck = context.model, seat, turn, luck
        self._steps, self.drew, self._is_exact = 0, False, True
        self.left_defaults = False  # Whether it has tried an answer that is not the default.
        self._best: list[tuple[State, int]] = []

    @property
    def plan(self) -> Plan:
        """The seat's best answers, if a new search of each question would find just the same."""
        return self._best if self._is_exact and self._steps < STEPS - 1 else ()

    def after(self, state: State, move: int) -> Leads:
        model, asked = self._model, state.extras.question
        self._steps += 1
        self.left_defaults |= bool(asked and move != asked.default)
        self._luck.used = 0  # Every choice gets the same draws.
        after = model.step(state, move, cast(Random, self._luck))
        if self._luck.used:
            self.drew, self._is_exact = self.drew or after.turn == self._turn, False
        if (question := after.extras.question) and not _is_draft(after):
            foreseen = question.seat == self._seat or len(question.options) <= FEW
            answers = _answers(after)[: max(1, STEPS - self._steps) if foreseen else 1]
            outcomes = [self.after(after, answer) for answer in answers]
            ranks = [each[question.seat] for each in outcomes]
            best = ranks.index(max(ranks))
            if question.seat == self._seat:
                self._best.append((after, answers[best]))
            return outcomes[best]
        if model.over(after):
            return ending(after, model.winner(after))
        is_before_pick = after.turn == self._turn and not (question or _is_draft(state))
        return after_pick(after) if is_before_pick else leads(after)


def _is_draft(state: State) -> bool:
    """Whether the question comes before a turn's first pick, as in a draft, which is too long to look through."""
    progress = state.extras.progress
    return bool(progress and progress.origin and isinstance(progress.origin.due, str))


def _answers(state: State) -> list[int]:
    """The open question's answers, with the default first, so that it wins a tie."""
    assert state.question
    default = state.question.default
    return [default, *(answer for answer in range(len(state.question.options)) if answer != default)]
