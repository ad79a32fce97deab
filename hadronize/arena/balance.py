"""The report of a balance run, worked out from its games."""

import math
import statistics
from collections.abc import Sequence
from typing import NamedTuple

from hadronize.arena.balance_games import BalanceFacts, Variation
from hadronize.arena.referee import GameResult
from hadronize.arena.statistics import Z, student, wilson

TOO_STRONG = 0.15  # What a card may add to the chance to win a duel. With more seats, it is less in proportion.
ENOUGH_GAMES = 10  # The fewest games from which a card is called never dealt or never played.


class Figure(NamedTuple):
    """An estimate, with its 95% interval."""

    value: float
    low: float
    high: float


class CardReport(NamedTuple):
    name: str
    held: Figure | None  # The share of plain games in which anyone held it.
    played: Figure | None  # The share of the games where it was held in which it was played.
    plays: float  # The mean number of times that it is played in a plain game.
    adds: Figure | None  # What one more copy adds to a seat's chance to win.
    gifts: int  # The number of games in which a seat was given that copy.
    verdicts: tuple[str, ...]


class BalanceReport(NamedTuple):
    games: int
    seats: int
    cards: tuple[CardReport, ...]
    seat_leads: tuple[Figure | None, ...]  # Each seat's chance to win, less the fair share.
    turns: Figure | None
    shortest: int
    longest: int
    draws: Figure | None
    random_wins: Figure | None
    random_cards_wins: Figure | None


def _mean(values: Sequence[float], least: float = -math.inf, most: float = math.inf) -> Figure | None:
    """None if the values are too few for an interval."""
    if len(values) < 5:
        return None
    mean = statistics.fmean(values)
    margin = student(len(values) - 1) * statistics.stdev(values) / math.sqrt(len(values))
    return Figure(*(max(least, min(most, each)) for each in (mean, mean - margin, mean + margin)))


def _share(outcomes: Sequence[bool]) -> Figure | None:
    if not outcomes:
        return None
    rate = sum(outcomes) / len(outcomes)
    return Figure(rate, *wilson(rate, len(outcomes), Z))


def _card(name: str, games: Sequence[BalanceFacts], seats: int) -> CardReport:
    plain = [game for game in games if game.variation is Variation.PLAIN]
    holding = [game for game in games if name in game.held and game.variation in (Variation.PLAIN, Variation.GIFT)]
    gifts = [game.results[game.seat] - 1 / seats for game in games if game.gift == name]
    held, played = _share([name in game.held for game in plain]), _share([name in game.played for game in holding])
    adds = _mean(gifts, -1 / seats, 1 - 1 / seats)
    verdicts = {
        "never dealt": len(plain) >= ENOUGH_GAMES and held and not held.value,
        "never played": len(holding) >= ENOUGH_GAMES and played and not played.value,
        "too strong": adds and adds.low > TOO_STRONG * 2 / seats,
    }
    plays = sum(game.played.count(name) for game in plain) / max(1, len(plain))
    return CardReport(name, held, played, plays, adds, len(gifts), tuple(each for each in verdicts if verdicts[each]))


def make_balance_report(results: Sequence[GameResult], cards: Sequence[str], seats: int) -> BalanceReport:
    games = [(result, result.facts) for result in results if result.facts]

    def wins(variation: Variation) -> Figure | None:
        return _share([result.winner == facts.seat for result, facts in games if facts.variation is variation])

    plain = [(result, facts) for result, facts in games if facts.variation is Variation.PLAIN]
    turns = [result.turns for result, _ in plain]
    leads = ([facts.results[seat] - 1 / seats for _, facts in plain] for seat in range(seats))
    return BalanceReport(
        len(games),
        seats,
        tuple(_card(name, [facts for _, facts in games], seats) for name in cards),
        tuple(_mean(each, -1 / seats, 1 - 1 / seats) for each in leads),
        _mean(turns, 0),
        min(turns, default=0),
        max(turns, default=0),
        _share([result.winner is None for result, _ in plain]),
        wins(Variation.RANDOM),
        wins(Variation.RANDOM_CARDS),
    )
