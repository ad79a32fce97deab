"""Your finished games, counted."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby

from hadronize.core.rules import Json
from hadronize.store.history import Summary


def gather(games: Sequence[Summary]) -> Json:
    """Wins are counted where one seat was yours: among several people, none is "you"."""
    finished = [game for game in games if game.reason and game.yours]
    alone = [game for game in finished if len(game.yours) == 1]
    accuracies = [game.accuracy for game in alone if game.accuracy is not None]
    return {
        "finished": len(finished),
        "shared": len(finished) - len(alone),
        "wins": sum(game.winner == game.yours[0] for game in alone),
        "draws": sum(game.reason == "draw" for game in alone),
        "helped": sum(game.helped for game in alone),
        "house_ruled": sum(bool(game.house_rules) for game in finished),
        "opponents": _against(alone),
        "by_rules": [
            {"house_rules": rules} | row
            for rules, group in groupby(sorted(alone, key=_rules), _rules)
            for row in _against(group)
        ],
        "accuracy": sum(accuracies) / len(accuracies) if accuracies else None,
        "luck": sum((game.luck or 0 for game in alone), 0.0),
    }


def _rules(game: Summary) -> list[str]:
    return game.house_rules


def _against(games: Iterable[Summary]) -> list[Json]:
    """Your games and wins, by game and by kind of opponent."""
    played: Counter[tuple[str, str]] = Counter()
    won: Counter[tuple[str, str]] = Counter()
    for game in games:
        (you,) = game.yours
        for kind in set(game.kinds[:you] + game.kinds[you + 1 :]):
            played[game.game, kind] += 1
            won[game.game, kind] += game.winner == you
    return [
        {"game": game, "kind": kind, "games": count, "wins": won[game, kind]}
        for (game, kind), count in sorted(played.items())
    ]
