"""The only place where a game advances."""

from collections.abc import Callable, Sequence
from copy import copy
from typing import Any, Generic, Literal, NamedTuple, Self, TypeVar

from hadronize.core.chance import Chance, Recorded, new_deal
from hadronize.core.errors import BadInput, IllegalMove
from hadronize.core.model import Model
from hadronize.core.rules import Event, Rules, S
from hadronize.core.table import Player, Table
from hadronize.core.wording import brief

T = TypeVar("T")


class Turn(NamedTuple, Generic[S]):
    turn: int
    seat: int
    move: int
    chance: tuple[int, ...]
    events: tuple[Event, ...]
    state: S  # The one after the turn.
    hinted: bool = False


class Result(NamedTuple):
    reason: Literal["won", "draw", "forfeit"]
    winner: int | None
    turns: int
    scores: tuple[int, ...]
    forfeited: int | None = None
    undos: int = 0


class Match(Generic[S]):
    """One game: its `state`, the `timeline` of its turns, and at the end its `result`."""

    def __init__(
        self, table: Table, rules: Rules[S], recorded: Sequence[int] | None = None, *, opening: S | None = None
    ) -> None:
        """With an `opening`, nothing is dealt, and play starts from that position. No record can hold such a match."""
        self.table = table
        self.rules = rules
        self._deal = new_deal(table.seed)
        given = opening is not None
        if opening is None:
            opening = self._draw(lambda chance: rules.start(len(table.players), chance), recorded)
        self.opening: S = opening
        self.state: S = self.opening
        self.opening_chance = tuple(self._deal.drawn)
        self.timeline: tuple[Turn[S], ...] = ()  # A tuple, so that a bot can be handed it.
        self.result: Result | None = None
        self.undos = 0
        if given and rules.over(opening):
            self._end()

    def __copy__(self) -> Self:
        """A match that goes its own way from here, with the same deal. All else that they share is immutable."""
        other = object.__new__(type(self))
        vars(other).update(vars(self), _deal=copy(self._deal))
        return other

    def __deepcopy__(self, memo: dict[int, object]) -> Self:
        return copy(self)

    @property
    def states(self) -> list[S]:
        """The opening, and the state after each turn."""
        return [self.opening, *(turn.state for turn in self.timeline)]

    @property
    def seed(self) -> int | None:
        return self.table.seed

    @property
    def players(self) -> tuple[Player, ...]:
        return self.table.players

    @property
    def model(self) -> Model[S]:
        return Model(self.rules)

    def submit(self, move: int) -> Turn[S]:
        """Play the active seat's move. If it is refused, nothing changes."""
        move, drawn = self.check(move), self._deal.drawn
        start = len(drawn)
        try:
            after, events = self.rules.play(self.state, move, self._deal)
        except BaseException:
            del drawn[start:]
            raise
        return self._append(move, drawn[start:], events, after)

    def resubmit(self, move: int, recorded: Sequence[int]) -> Turn[S]:
        """Play a move of a record, with the chance that the record lists."""
        state, move = self.state, self.check(move)
        after, events = self._draw(lambda chance: self.rules.play(state, move, chance), recorded)
        return self._append(move, recorded, events, after)

    def advance(self, move: int) -> None:
        """As `submit`, but keeping no timeline: for the arena, when nobody will read one."""
        state, rules = self.state, self.rules
        if self.result or type(move) is not int or move not in rules.moves(state):
            move = self.check(move)
        self.state = state = rules.advance(state, move, self._deal)
        if rules.over(state):
            self._end()

    def check(self, move: Any) -> int:
        if self.result:
            raise IllegalMove(f"The game is over, so {brief(move)} cannot be played.")
        return self.rules.check_move(self.state, move)

    def mark_hinted(self) -> Turn[S]:
        turn = self.timeline[-1]._replace(hinted=True)
        self.timeline = (*self.timeline[:-1], turn)
        return turn

    def before(self, turn: int) -> S:
        """The state in which that turn was played."""
        earlier = turn - self.opening.turn
        return self.timeline[earlier - 1].state if earlier > 0 else self.opening

    def branch(self, turn: int) -> "Match[S]":
        """A new game with the same deal, in which that turn is about to be played."""
        other = copy(self)
        other.rewind(turn)
        other.undos = 0
        return other

    def rewind(self, to: int) -> None:
        """Drop the turns from number `to` on. The deal stays the same."""
        self.state, self.timeline, self.result = self.before(to), self.timeline[: to - self.opening.turn], None
        del self._deal.drawn[len(self.opening_chance) + sum(len(turn.chance) for turn in self.timeline) :]

    def undo(self, to: int) -> None:
        self.rewind(to)
        self.undos += 1

    def forfeit(self, seat: int) -> Result:
        winner = 1 - seat if len(self.table.players) == 2 else None
        scores = self.rules.scores(self.state)
        self.result = Result("forfeit", winner, self.state.turn - 1, scores, seat, self.undos)
        return self.result

    def _append(self, move: int, chance: Sequence[int], events: tuple[Event, ...], after: S) -> Turn[S]:
        turn = Turn(self.state.turn, self.state.active, move, tuple(chance), events, after)
        self.timeline += (turn,)
        self.state = after
        if self.rules.over(after):
            self._end()
        return turn

    def _end(self) -> None:
        winner, scores = self.rules.winner(self.state), self.rules.scores(self.state)
        self.result = Result("draw" if winner is None else "won", winner, self.state.turn - 1, scores, None, self.undos)

    def _draw(self, step: Callable[[Chance], T], recorded: Sequence[int] | None) -> T:
        """Run a step of the rules on the deal, or on recorded draws, which must then be the seed's own."""
        drawn = self._deal.drawn
        if recorded is None:
            return step(self._deal)
        if self.seed is None:
            outcome = step(chance := Recorded(recorded))
            if not chance.spent():
                raise BadInput("its chance lists more draws than the rules make")
            drawn += recorded
            return outcome
        start = len(drawn)
        outcome = step(self._deal)
        if drawn[start:] != list(recorded):
            raise BadInput(f"its chance is not what seed {self.seed} deals")
        return outcome
