"""One player's mistakes over many games."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from hadronize.coach.advising import advise
from hadronize.coach.review import JudgedMove, judge, move_json, positions
from hadronize.core.cards import FIRST_CARD
from hadronize.core.match import Match
from hadronize.core.rules import Json
from hadronize.search.trial import finish

WORST = 5  # How many of the costliest moves are kept.


class Blunder(NamedTuple):
    number: int  # The game's number, from 1.
    match: Match
    move: JudgedMove


def _aims(match: Match) -> Sequence[str]:
    if match.table.has_evaluator:
        return match.table.evaluator().aims
    return ("picks", "cards", "answers") if match.rules.asks else ("picks",)


def _aim(match: Match, move: JudgedMove) -> str:
    if match.table.has_evaluator:
        return match.table.evaluator().aim(move.state, move.turn.move)
    if match.rules.question(move.state):
        return "answers"
    return "cards" if max(move.turn.move, move.advice.best) >= FIRST_CARD else "picks"


class Habits:
    """A player's losses by kind of move. Only sums and the worst few moves are kept, so a record of any length fits."""

    def __init__(self, player: str) -> None:
        self.player = player
        self.games = self.moves = 0
        self.wrong: Counter[str] = Counter()  # Moves that were not the best, by their aim.
        self.lost: dict[str, float] = {}
        self.worst: list[Blunder] = []

    def add(self, number: int, match: Match, seats: Sequence[int]) -> None:
        self.games += 1
        self.lost = dict.fromkeys(_aims(match), 0.0) | self.lost
        known = positions(match)
        for played in (played for played, step in enumerate(match.steps) if step.seat in seats):
            move = judge(match, played, finish(advise(match.table, match.rules, known[played])))
            self.moves += 1
            if move.loss:
                aim = _aim(match, move)
                self.wrong[aim] += 1
                self.lost[aim] += move.loss
                # An arena plays each deal from every seat, so one position can come up twice.
                if all(move.state != other.move.state for other in self.worst):
                    self.worst.append(Blunder(number, match, move))
        self.worst = sorted(self.worst, key=lambda blunder: -blunder.move.loss)[:WORST]

    @property
    def mean_loss(self) -> float:
        return sum(self.lost.values()) / max(1, self.moves)

    def share(self, aim: str) -> float:
        return self.lost[aim] / (sum(self.lost.values()) or 1)

    def as_json(self) -> Json:
        """What `review --all --json` prints."""
        return {
            "player": self.player,
            "games": self.games,
            "moves": self.moves,
            "mean_loss": self.mean_loss,
            **{
                f"wrong_{aim}": {
                    "moves": self.wrong[aim],
                    "mean_loss": lost / max(1, self.moves),
                    "share": self.share(aim),
                }
                for aim, lost in self.lost.items()
            },
            "worst": [
                {"game": number, "seed": match.seed, **move_json(match, move)} for number, match, move in self.worst
            ],
        }
