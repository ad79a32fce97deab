"""Whether a seat can force a win, by trying every move, every reply and every way that the draws can fall."""

from collections.abc import Iterator
from typing import Generic

from hadronize.core.model import Paths
from hadronize.core.rules import Rules, S


class _OneTurnPaths(Paths):
    def trio(self, n: int) -> tuple[int, ...]:
        """A trio is drawn for the next turn, so it cannot matter to a win in this one."""
        return 0, 1, 2


class Proof(Generic[S]):
    def __init__(self, rules: Rules[S], state: S, *, this_turn: bool) -> None:
        """A proof for the state's active seat, which must win in `this_turn`, or else by the end of the game."""
        self._rules, self.seat, self._turn = rules, state.active, state.turn if this_turn else None
        self.steps = 0

    def is_in_time(self, state: S) -> bool:
        return self._turn in (None, state.turn)

    def wins(self, state: S) -> bool:
        rules = self._rules
        if rules.over(state):
            return rules.winner(state) == self.seat
        if not self.is_in_time(state):
            return False
        results = (self.wins_after(state, move) for move in rules.moves(state))
        return any(results) if rules.seat(state) == self.seat else all(results)

    def wins_after(self, state: S, move: int) -> bool:
        return all(map(self.wins, self.outcomes(state, move)))

    def winning_moves(self, state: S) -> list[int]:
        return [move for move in self._rules.moves(state) if self.wins_after(state, move)]

    def outcomes(self, state: S, move: int) -> Iterator[S]:
        paths = _OneTurnPaths(ordered=True) if self._turn else Paths(ordered=self._rules.reads_order)
        while True:
            self.steps += 1
            yield self._rules.advance(state, move, paths)
            if not paths.take_next():
                return

    def defense(self, state: S) -> int:
        """A rival's reply that saves the game, or else the one that leaves the smallest share of winning moves."""

        def winning_share(reply: int) -> float:
            if not self.wins_after(state, reply):
                return -1
            after, rules = next(self.outcomes(state, reply)), self._rules
            is_open = not rules.over(after) and rules.seat(after) == self.seat
            return len(self.winning_moves(after)) / len(rules.moves(after)) if is_open else 1

        # A pass is the first answer, and the last resort.
        return min(reversed(self._rules.moves(state)), key=winning_share)

    def line(self, state: S) -> list[tuple[S, int]]:
        """The play from a won position against the best defense: each state, and the decision made in it."""
        rules, line = self._rules, []
        while not rules.over(state):
            if rules.seat(state) == self.seat:
                move = next(move for move in rules.moves(state) if self.wins_after(state, move))
            else:
                move = self.defense(state)
            line.append((state, move))
            state = next(self.outcomes(state, move))
        return line
