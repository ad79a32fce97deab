"""Playing on from a leaf with quick moves, to find what its estimate cannot see, such as a shield."""

from contextlib import suppress
from functools import partial
from typing import Generic

from hadronize.core.cards import FIRST_CARD
from hadronize.core.errors import ModError
from hadronize.core.evaluator import Chances
from hadronize.core.rules import S
from hadronize.search.tree import in_order
from hadronize.search.trial import Luck, Trial

MOST_OPTIONS = 6  # The most answers that are tried for one question.
MOST_CARDS = 3  # The most cards that are played in one turn.
PICK, REAL, TRIED = -2, -3, -4  # Parts of a `Luck`'s key. A choice is tried and played on different draws.


class Playout(Generic[S]):
    def __init__(self, trial: Trial[S], number: int) -> None:
        """Playouts of the same number have the same luck in each turn."""
        self._trial, self._rules, self._number, self._decisions = trial, trial.rules, number, 0

    def correction(self, state: S) -> Chances:
        """What should be added to the state's estimate.

        Under mods, each turn is measured against the same turn without them. So a turn in which they do nothing adds
        no noise at all.
        """
        trial, rules = self._trial, self._rules
        total, last = [0.0 for _ in rules.scores(state)], state.turn + trial.estimator.playout
        with suppress(ModError):
            while state.turn < last and not rules.over(state):
                after = self._play_turn(state)
                plain = rules.without_mods(state, self._quick_move(state), self._luck(state, PICK))
                for seat, (real, expected) in enumerate(
                    zip(trial.chances(after), trial.chances(plain or state), strict=True)
                ):
                    total[seat] += real - expected
                state = after
        return tuple(total)

    def _luck(self, state: S, part: int) -> Luck:
        self._decisions += part == REAL
        return Luck(self._trial.numbers, (self._number, state.turn, part, 0 if part == PICK else self._decisions))

    def _quick_move(self, state: S) -> int:
        if (move := self._trial.estimator.quick_move(state)) is not None:
            return move
        moves = [move for move in self._rules.moves(state) if move < FIRST_CARD]
        return moves[int(self._trial.numbers[self._number, state.turn] * len(moves))]

    def _play_turn(self, state: S) -> S:
        trial, rules, turn, cards = self._trial, self._rules, state.turn, 0
        self._decisions = 0
        while state.turn == turn and not rules.over(state):
            if rules.question(state):
                answer = max(in_order(rules, state)[:MOST_OPTIONS], key=partial(self._chance_after, state))
                state = trial.step(state, answer, self._luck(state, REAL))
            elif cards < MOST_CARDS and (card := self._harmless_card(state)):
                state, cards = trial.step(state, card, self._luck(state, REAL)), cards + 1
            else:
                state = trial.step(state, self._quick_move(state), self._luck(state, PICK))
        return state

    def _harmless_card(self, state: S) -> int | None:
        """The first playable card that does not lower the estimate. A shield's gain shows only later."""
        for card in self._rules.playable(state).values():
            if self._chance_after(state, card) >= self._trial.chances(state)[state.active]:
                return card
        return None

    def _chance_after(self, state: S, move: int) -> float:
        """The deciding seat's chance after the move, if the turn's later questions get their defaults."""
        trial, rules = self._trial, self._rules
        after = trial.step(state, move, self._luck(state, TRIED))
        while after.turn == state.turn and (question := rules.question(after)):
            after = trial.step(after, question.default, self._luck(after, TRIED))
        return trial.chances(after)[rules.seat(state)]
