"""One sample of what may follow a decision, in which each seat chooses what is best for it."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any, Generic

from hadronize.core.cards import FIRST_CARD
from hadronize.core.errors import ModError
from hadronize.core.evaluator import Chances
from hadronize.core.rules import Rules, S
from hadronize.search.trial import SAMPLES, Luck, Trial, Work, average

WIDTH = 3  # How many of a position's best moves are searched more deeply.
LINE_STEPS = 16  # The steps that one line through a turn's questions costs, with the picks at its end.


class Node:
    """A position, with the samples of each move that has been tried there. Between turns, it starts as a leaf."""

    __slots__ = ("chances", "depth", "draws", "is_stage", "lines", "samples", "seat", "state", "values")
    chances: Chances
    seat: int

    def __init__(self, state: Any, lines: int = 1, draws: int = 0) -> None:
        self.state, self.depth, self.is_stage = state, 0, False
        self.lines, self.draws = lines, draws  # Within its turn: how many lines run beside it, and the draws so far.
        self.samples: dict[int, list[Node]] = {}
        self.values: dict[int, Chances] = {}

    def ranked(self) -> list[int]:
        """The moves that have been tried, best first. A tie goes to the first."""
        return sorted(self.values, key=lambda move: -self.values[move][self.seat])

    def update_value(self, move: int) -> None:
        self.values[move] = average([sample.chances for sample in self.samples[move]])

    def update_chances(self) -> None:
        if self.values:
            self.chances = self.values[self.ranked()[0]]

    def line(self, move: int) -> tuple[int, ...]:
        """The best decisions after the move, up to the next draw."""
        node, *others = self.samples[move]
        return () if others or node.draws or not node.values else (best := node.ranked()[0], *node.line(best))

    def leaf(self, move: int, sample: int) -> Any:
        """The state that best play after the move leads to, taking that sample of each draw."""
        node = self.samples[move][sample % len(self.samples[move])]
        return node.leaf(node.ranked()[0], sample) if node.values else node.state


def in_order(rules: Rules[S], state: S) -> Sequence[int]:
    """The legal moves, with a question's default first, so that it wins a tie."""
    moves, question = rules.moves(state), rules.question(state)
    return sorted(moves, key=lambda move: move != question.default) if question else moves


class Tree(Generic[S]):
    """Every move is followed to the end of its turn. Going deeper adds a stage to the best: a card, or a turn."""

    def __init__(self, trial: Trial[S], state: S, number: int, steps: int) -> None:
        """Trees of different numbers have different luck. `steps` is the whole search's budget."""
        self._trial, self._rules, self._number = trial, trial.rules, number
        self._most_lines, self._last_step = max(SAMPLES**2, steps // LINE_STEPS), trial.steps + 3 * steps
        self._last_turn = state.turn + trial.estimator.turns - 1
        self.root = Node(state)
        self.root.seat = self._rules.seat(state)
        self.is_exact = not self._rules.has_secrets  # Whether another tree would be just the same.

    def try_move(self, node: Node, move: int, lines: int = 1) -> Work[None]:
        """Sample the move and rate it. A move on which a mod fails is left out."""
        with suppress(ModError):
            node.samples[move] = yield from self._samples(node, move, lines)
            node.update_value(move)

    def deepen_move(self, node: Node, move: int, depth: int) -> Work[None]:
        for sample in node.samples[move]:
            yield from self._deepen(sample, depth)
        node.update_value(move)

    def _samples(self, node: Node, move: int, lines: int) -> Work[list[Node]]:
        state, trial = node.state, self._trial
        is_pick = move < FIRST_CARD and not self._rules.question(state)
        spreads = is_pick or lines * SAMPLES <= self._most_lines
        samples = []
        for sample in range(SAMPLES):
            luck = Luck(trial.numbers, (self._number, state.turn, node.draws), sample if spreads else None)
            after = trial.step(state, move, luck)
            self.is_exact &= luck.is_exact
            is_one = not (luck.draws and spreads)
            # What follows a pick is always looked at whole, or a card's picks would be judged unlike the others.
            child = Node(after, 1 if is_pick else lines * (1 if is_one else SAMPLES), node.draws + luck.draws)
            if after.turn != state.turn or self._rules.over(after):
                child.chances = trial.chances(after)
            else:
                yield from self._open(child)
            samples.append(child)
            if is_one:
                break
        return samples

    def _open(self, node: Node) -> Work[None]:
        """Try each of the node's answers or picks. Raises ModError if none of them works."""
        rules, state = self._rules, node.state
        moves = [move for move in in_order(rules, state) if move < FIRST_CARD]
        node.seat, lines = rules.seat(state), node.lines
        if rules.question(state):
            has_room = lines * len(moves) <= self._most_lines and self._trial.steps < self._last_step
            moves, lines = (moves, lines * len(moves)) if has_room else (moves[:1], lines)
        for move in moves:
            yield from self.try_move(node, move, lines)
        yield from self._trial.pause()
        node.update_chances()
        if not node.values:
            raise ModError("Every move fails.")

    def _deepen(self, node: Node, depth: int) -> Work[None]:
        rules, state = self._rules, node.state
        if node.depth >= depth or state.turn > self._last_turn or self._trial.steps > self._last_step:
            return
        if not node.depth and not rules.over(state):
            node.is_stage = not node.values or bool(rules.playable(state))
            if not node.values:
                node.lines, node.draws = 1, 0
                with suppress(ModError):
                    yield from self._open(node)
            for card in rules.playable(state).values():
                yield from self.try_move(node, card)
            node.update_chances()
        node.depth, done = depth, set[int]()
        width = 1 if rules.question(state) else WIDTH
        # A move that turns out worse makes way for another among the best.
        while depth > node.is_stage and (due := [move for move in node.ranked()[:width] if move not in done]):
            yield from self.deepen_move(node, due[0], depth - node.is_stage)
            done.add(due[0])
        node.update_chances()
