"""A game's moves judged, and its result divided between luck and play."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

from hadronize.coach.advising import advise
from hadronize.core.advice import Advice, Basis
from hadronize.core.evaluator import Chances
from hadronize.core.match import ReadOnlyMatch, Turn
from hadronize.core.rules import Json
from hadronize.search.trial import final_chances, finish

GRADES = {"very bad": 0.06, "bad": 0.03, "doubtful": 0.015}  # Each grade's id and least loss, with two players.
HALF_ACCURACY = 0.035  # The mean loss a move that halves accuracy, with two players.


class JudgedMove(NamedTuple):
    played: int  # The number of decisions before this move.
    turn: Turn
    state: Any  # The state in which the move was chosen.
    advice: Advice
    loss: float
    grade: str | None


class Account(NamedTuple):
    """What one seat's result came from. The first four fields add up to `result`."""

    start: float
    luck: float
    own_play: float  # Never above zero: the best move is the measure.
    others_play: float
    result: float


class Review(NamedTuple):
    """A game's judged moves. While the coach is still at work, it covers only the first decisions."""

    chances: list[Chances]  # At the start, and after each decision.
    moves: list[JudgedMove]
    accounts: list[Account]

    def own_moves(self, seat: int) -> list[JudgedMove]:
        return [move for move in self.moves if move.turn.seat == seat]

    def mistakes(self, seat: int) -> list[JudgedMove]:
        return [move for move in self.own_moves(seat) if move.grade]

    def accuracy(self, seat: int) -> float | None:
        """From 1 for perfect play, down toward 0. None before the seat has moved."""
        if not (losses := [move.loss for move in self.own_moves(seat)]):
            return None
        return math.pow(0.5, sum(losses) / len(losses) / scaled(HALF_ACCURACY, len(self.accounts)))


def scaled(loss: float, seats: int) -> float:
    """A two-player loss of win chance, scaled to that many seats: it shrinks with the fair share."""
    return loss * 2 / seats


def least_loss(grade: str, seats: int) -> float:
    return scaled(GRADES[grade], seats)


def grade(loss: float, seats: int) -> str | None:
    return next((name for name in GRADES if loss >= least_loss(name, seats)), None)


def positions(match: ReadOnlyMatch) -> list[Any]:
    """The states that a review needs advice on: one before each decision, and the last if play could go on from it.

    With secrets, each is as the seat that decided knew it.
    """
    states = _states(match)
    states = states[:-1] if match.rules.over(states[-1]) else states
    if not match.rules.has_secrets:
        return states
    from hadronize.mods.seen import ViewerMatch

    seen = [_states(ViewerMatch(seat)(match)) for seat in range(len(match.players))]
    return [seen[match.rules.seat(state)][played] for played, state in enumerate(states)]


def _states(match: ReadOnlyMatch) -> list[Any]:
    return [match.opening, *(step.state for step in match.steps)]


def judge(match: ReadOnlyMatch, played: int, advice: Advice) -> JudgedMove:
    step, state = match.steps[played], match.steps[played - 1].state if played else match.opening
    loss = advice.loss(step.move)
    return JudgedMove(played, step, state, advice, loss, grade(loss, len(match.players)))


def review(match: ReadOnlyMatch, advice: Sequence[Advice] | None = None) -> Review:
    """The review, from the advice on the match's first `positions`. Given no advice, it works all of it out now."""
    if advice is None:
        advice = [finish(advise(match.table, match.rules, state)) for state in positions(match)]
    seats, chances = range(len(match.players)), _standings(match, advice)
    moves = [judge(match, played, each) for played, each in enumerate(advice[: len(match.steps)])]
    own, others = [0.0 for _ in seats], [0.0 for _ in seats]
    for move in (move for move in moves if move.loss or move.advice.basis is Basis.EVALUATOR):
        after, ideal = (move.advice.chances[each] for each in (move.turn.move, move.advice.best))
        for seat in seats:
            (own if seat == move.turn.seat else others)[seat] += after[seat] - ideal[seat]
    # Luck is the rest, so it also takes the estimate's small disagreements with itself from turn to turn.
    accounts = [
        Account(first, last - first - mine - theirs, mine, theirs, last)
        for first, last, mine, theirs in zip(chances[0], chances[-1], own, others, strict=True)
    ]
    return Review(chances, moves, accounts)


def _standings(match: ReadOnlyMatch, advice: Sequence[Advice]) -> list[Chances]:
    if match.table.has_evaluator:
        return [match.table.evaluator().standing(state) for state in match.states]
    seats, chances = len(match.players), [each.chances[each.best] for each in advice]
    if len(advice) == len(match.steps) and match.rules.over(match.state):
        chances.append(final_chances(match.rules, match.state))
    return chances or [(1 / seats,) * seats]


def move_json(match: ReadOnlyMatch, move: JudgedMove) -> Json:
    advice = move.advice
    return {
        "turn": move.turn.turn,
        "seat": move.turn.seat,
        "move": move.turn.move,
        "best": advice.best,
        "loss": move.loss,
        "grade": move.grade,
        "win_chances": [advice.chance(each) for each in advice.chances],
        "moves": list(advice.chances),
        "basis": advice.basis,
        "noise": advice.noise.get(move.turn.move, 0.0),
        "state": match.rules.describe(move.state),
    }


def review_json(match: ReadOnlyMatch, found: Review) -> Json:
    """What `review --json` prints."""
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
