"""Your finished games, counted."""

from collections import Counter
from collections.abc import Sequence

from hadronize.core.rules import Json
from hadronize.store.history import Summary


def gather(games: Sequence[Summary]) -> Json:
    """Wins are counted where one seat was yours: among several people, none is "you"."""
    finished = [game for game in games if game.reason and game.yours]
    alone = [game for game in finished if len(game.yours) == 1]
    played: Counter[tuple[str, str]] = Counter()
    won: Counter[tuple[str, str]] = Counter()
    for game in alone:
        (you,) = game.yours
        for kind in set(game.kinds[:you] + game.kinds[you + 1 :]):
            played[game.game, kind] += 1
            won[game.game, kind] += game.winner == you

    accuracies = [game.accuracy for game in alone if game.accuracy is not None]
    return {
        "finished": len(finished),
        "shared": len(finished) - len(alone),
        "wins": sum(game.winner == game.yours[0] for game in alone),
        "draws": sum(game.reason == "draw" for game in alone),
        "helped": sum(game.helped for game in alone),
        "opponents": [
            {"game": game, "kind": kind, "games": count, "wins": won[game, kind]}
            for (game, kind), count in sorted(played.items())
        ],
        "accuracy": sum(accuracies) / len(accuracies) if accuracies else None,
        "luck": sum((game.luck or 0 for game in alone), 0.0),
    }
