"""Your games, a line each."""

from hadronize.core.rules import Json
from hadronize.games import DEFAULT, GAMES
from hadronize.pages.tables import describe_player
from hadronize.store.history import Summary
from hadronize.store.saves import DAILY


def _outcome(game: Summary) -> str:
    if game.reason is None:
        return "unfinished"
    if game.reason == "draw":
        return "drew"
    if len(game.yours) != 1:
        return "played" if game.yours else "watched"
    return "won" if game.winner == game.yours[0] else "lost"


def history_line(game: Summary) -> tuple[str, str]:
    """The date, the score with yours first and the accuracy; and then whom it was against, and any house rules."""
    yours = game.yours if len(game.yours) == 1 else []
    others = [seat for seat in range(len(game.names)) if seat not in yours]
    score = "-".join([str(game.scores[seat]) for seat in yours + others])
    accuracy = "" if game.accuracy is None else f"{game.accuracy:.0%}"
    kind = "daily, " if DAILY in game.file else "" if game.game == DEFAULT.name else f"{GAMES[game.game].title}, "
    against = ", ".join([describe_player(game.game, game.names[seat], game.kinds[seat]) for seat in others])
    against += f"; {', '.join(game.house_rules)}" if game.house_rules else ""
    return f"{game.date[:16]}  {_outcome(game):<10} {score:<8} {accuracy:>4}", kind + against


def history_json(number: int, game: Summary, folder: str) -> Json:
    return {
        "number": number,
        "file": f"{folder}{game.file}",
        "date": game.date,
        "game": game.game,
        "house_rules": game.house_rules,
        "players": [{"name": name, "kind": kind} for name, kind in zip(game.names, game.kinds, strict=True)],
        "you": game.yours[0] if len(game.yours) == 1 else None,
        "reason": game.reason,
        "winner": game.winner,
        "scores": game.scores,
        "turns": game.turns,
        "accuracy": game.accuracy,
        "luck": game.luck,
    }
