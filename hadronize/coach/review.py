"""A game's moves judged, and its result divided between luck and play."""

from typing import Any, NamedTuple

from hadronize.core.coach import Chances
from hadronize.core.match import Match, Turn
from hadronize.core.rules import Json

GRADES = ((0.06, "very bad"), (0.03, "bad"), (0.015, "doubtful"))  # With two players.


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


def review(match: Match) -> Review:
    coach = match.table.coach()
    seats = range(len(match.table.players))
    chances = [coach.standing(state) for state in match.states]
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


def review_json(match: Match) -> Json:
    """What `review --json` prints."""
    found = review(match)
    return {
        "game": match.table.game.name,
        "seed": match.seed,
        "turns": len(match.timeline),
        "chances": found.chances,
        "moves": [
            {
                "turn": move.turn.turn,
                "seat": move.turn.seat,
                "move": move.turn.move,
                "best": move.best,
                "loss": move.loss,
                "grade": move.grade,
                "win_chances": list(move.choices.values()),
                "state": match.rules.describe(move.state),
            }
            for move in found.moves
        ],
        "players": [
            {
                **player._asdict(),
                "start": account.start,
                "luck": account.luck,
                "play": account.own_play + account.others_play,
                "own_play": account.own_play,
                "result": account.result,
            }
            for player, account in zip(match.table.players, found.accounts, strict=True)
        ],
    }
