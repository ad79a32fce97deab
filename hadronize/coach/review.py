"""A game's moves judged, and its result divided between luck and play."""

import math
from typing import Any, NamedTuple

from hadronize.core.evaluator import Chances
from hadronize.core.match import ReadOnlyMatch, Turn
from hadronize.core.rules import Json

GRADES = {"very bad": 0.06, "bad": 0.03, "doubtful": 0.015}  # By its id in a review: the least loss, with two players.
HALF_ACCURACY = 0.035  # The loss a move that halves accuracy, likewise.


class Judged(NamedTuple):
    turn: Turn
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

    def own_moves(self, seat: int) -> list[Judged]:
        return [move for move in self.moves if move.turn.seat == seat]

    def mistakes(self, seat: int) -> list[Judged]:
        return [move for move in self.own_moves(seat) if move.grade]

    def accuracy(self, seat: int) -> float | None:
        """From 1 for perfect play, down toward 0. None before the seat has moved."""
        if not (losses := [move.loss for move in self.own_moves(seat)]):
            return None
        return math.pow(0.5, sum(losses) / len(losses) / scaled(HALF_ACCURACY, len(self.accounts)))


def scaled(loss: float, seats: int) -> float:
    """A loss of win chance with two players, as it is with more: it shrinks with the fair share."""
    return loss * 2 / seats


def least_loss(grade: str, seats: int) -> float:
    return scaled(GRADES[grade], seats)


def judge(match: ReadOnlyMatch, turn: Turn) -> Judged:
    state = match.before(turn.turn)
    choices = match.table.evaluator().mover_chances(state)
    best = max(choices, key=choices.__getitem__)
    loss = choices[best] - choices[turn.move]
    grade = next((grade for grade in GRADES if loss >= least_loss(grade, len(match.players))), None)
    return Judged(turn, state, choices, best, loss, grade)


def review(match: ReadOnlyMatch) -> Review:
    coach = match.table.evaluator()
    seats = range(len(match.table.players))
    chances = [coach.standing(state) for state in match.states]
    own, others = [0.0 for _ in seats], [0.0 for _ in seats]
    moves = []
    for turn in match.timeline:
        state = match.before(turn.turn)
        choices = coach.choices(state)
        _, ideal = coach.best(state)
        for seat in seats:
            (own if seat == turn.seat else others)[seat] += choices[turn.move][seat] - ideal[seat]
        moves.append(judge(match, turn))
    # Luck is the rest, so it also takes the estimate's small disagreements with itself from turn to turn.
    accounts = [
        Account(first, last - first - mine - theirs, mine, theirs, last)
        for first, last, mine, theirs in zip(chances[0], chances[-1], own, others, strict=True)
    ]
    return Review(chances, moves, accounts)


def move_json(match: ReadOnlyMatch, move: Judged) -> Json:
    return {
        "turn": move.turn.turn,
        "seat": move.turn.seat,
        "move": move.turn.move,
        "best": move.best,
        "loss": move.loss,
        "grade": move.grade,
        "win_chances": list(move.choices.values()),
        "state": match.rules.describe(move.state),
    }


def review_json(match: ReadOnlyMatch) -> Json:
    """What `review --json` prints."""
    found = review(match)
    return {
        "game": match.table.game.name,
        "seed": match.seed,
        "turns": len(match.timeline),
        "chances": found.chances,
        "moves": [move_json(match, move) for move in found.moves],
        "players": [
            {
                **player._asdict(),
                "start": account.start,
                "luck": account.luck,
                "play": account.own_play + account.others_play,
                "own_play": account.own_play,
                "result": account.result,
                "accuracy": found.accuracy(seat),
            }
            for seat, (player, account) in enumerate(zip(match.table.players, found.accounts, strict=True))
        ],
    }
