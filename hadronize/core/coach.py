"""Luck and play, told apart by a game's estimate of everyone's chances."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Generic, NamedTuple

from hadronize.core.game import S

if TYPE_CHECKING:
    from hadronize.core.match import Match, Turn

Chances = tuple[float, ...]  # Each seat's chance to win, 0 to 1.

TUTOR_LOSS = 0.03
GRADES = ((0.06, "very bad"), (0.03, "bad"), (0.015, "doubtful"))  # With two players.


class Coach(ABC, Generic[S]):
    """A turn is a draw that all see, a choice, and a draw that settles it."""

    @abstractmethod
    def standing(self, state: S) -> Chances:
        """The chances as they were before this turn's first draw. Certain, once the game is over."""

    @abstractmethod
    def outcomes(self, state: S) -> Mapping[int, Sequence[Chances]]:
        """For each move, the standing after each of its equally likely outcomes."""

    @abstractmethod
    def redraws(self, state: S) -> Iterable[S]:
        """The state under each equally likely first draw."""

    def choices(self, state: S) -> dict[int, Chances]:
        return {move: mean(outcomes) for move, outcomes in self.outcomes(state).items()}

    def best(self, state: Any) -> tuple[int, Chances]:
        return max(self.choices(state).items(), key=lambda choice: choice[1][state.active])

    def loss(self, state: Any, move: int) -> float:
        """How much of the mover's chance this move gives up."""
        seat: int = state.active
        return self.best(state)[1][seat] - self.choices(state)[move][seat]


def mean(rows: Sequence[Chances]) -> Chances:
    return tuple(sum(column) / len(rows) for column in zip(*rows, strict=True))


def luck(coach: Coach[Any], match: "Match") -> list[float]:
    """Each seat's luck after the opening: what each draw gave, less what it gives on average.

    Its mean is therefore exactly zero, however good the estimate is and however the seats play.
    """
    total = [0.0] * len(match.table.players)

    def add(got: Chances, expected: Chances) -> None:
        for seat in range(len(total)):
            total[seat] += got[seat] - expected[seat]

    for state, turn in zip(states(match), (*match.timeline, None), strict=True):
        if turn or not match.rules.over(state):
            add(coach.best(state)[1], mean([coach.best(other)[1] for other in coach.redraws(state)]))
        if turn:
            add(coach.standing(turn.state), coach.choices(state)[turn.move])
    return total


def states(match: "Match") -> list[Any]:
    return [match.opening, *(turn.state for turn in match.timeline)]


class Judged(NamedTuple):
    turn: "Turn"
    state: Any  # The one in which the move was chosen.
    choices: dict[int, float]  # The mover's chance after each move.
    best: int
    loss: float
    grade: str | None


class Account(NamedTuple):
    """One seat's game. The first four add up to `result`."""

    start: float
    luck: float
    own_play: float  # Never above zero: the best move is the measure.
    others_play: float
    result: float


class Review(NamedTuple):
    chances: list[Chances]  # At the start, and after each turn.
    moves: list[Judged]
    accounts: list[Account]


def review(coach: Coach[Any], match: "Match") -> Review:
    seats = range(len(match.table.players))
    chances = [coach.standing(state) for state in states(match)]
    own, others = [0.0 for _ in seats], [0.0 for _ in seats]
    moves = []
    for turn in match.timeline:
        state = match.before(turn.turn)
        choices, (best, ideal) = coach.choices(state), coach.best(state)
        for seat in seats:
            (own if seat == turn.seat else others)[seat] += choices[turn.move][seat] - ideal[seat]
        loss = coach.loss(state, turn.move)
        # A fair share is 1/seats, and the grades shrink with it.
        grade = next((name for least, name in GRADES if loss >= least * 2 / len(seats)), None)
        moves.append(Judged(turn, state, {move: row[turn.seat] for move, row in choices.items()}, best, loss, grade))
    # Luck is the rest, so it also takes the estimate's small disagreements with itself from turn to turn.
    accounts = [
        Account(first, last - first - mine - theirs, mine, theirs, last)
        for first, last, mine, theirs in zip(chances[0], chances[-1], own, others, strict=True)
    ]
    return Review(chances, moves, accounts)
