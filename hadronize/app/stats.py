"""Your finished games, counted and charted."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import date
from itertools import accumulate, groupby
from operator import itemgetter

from hadronize.app.calendar import calendar_text
from hadronize.app.history import summaries
from hadronize.campaign.entries import MOD
from hadronize.campaign.progress import Progress
from hadronize.core.names import printable
from hadronize.core.rules import Json
from hadronize.core.table import short_name
from hadronize.core.text import Text, heading
from hadronize.core.wording import by_count, listed
from hadronize.games import GAMES
from hadronize.plugins.games import named_game
from hadronize.present.frontend import Frontend
from hadronize.present.scenes import Bar, Bars, Block, Chart, Curve
from hadronize.store import saves
from hadronize.store.daily import streak
from hadronize.store.history import Summary
from hadronize.store.progress import PuzzleProgress
from hadronize.store.reader import Warn
from hadronize.store.runs import all_runs

POINTS = 80  # On a chart. With more games than that, each point is the mean of a stretch of them.
ASIDES = {
    "helped": "With hints or undo: {}.",
    "house_ruled": "Under house rules, and listed apart below: {}.",
    "shared": "With several people at this keyboard, so not counted as won or lost: {}.",
}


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
    """All the tables of the campaign count as one set of rules."""
    return [MOD] if MOD in game.house_rules else game.house_rules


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


def print_stats(frontend: Frontend) -> None:
    games = summaries(frontend.note)
    return frontend.echo(gather(games)) if frontend.json else frontend.print(stats_text(games, frontend.note))


def stats_text(games: Sequence[Summary], warn: Warn) -> list[Block]:
    stats = gather(games)
    if not stats["finished"]:
        return [Text("No finished games yet."), *_practice(warn)]
    finished = by_count(stats["finished"], "1 finished game", "{count} finished games")
    wins, draws = by_count(stats["wins"], "1 win", "{count} wins"), by_count(stats["draws"], "1 draw", "{count} draws")
    blocks: list[Block] = [Text(f"{finished}: {wins}, {draws}.", "bold")]
    blocks += [
        *(Text(told.format(stats[key]), "faint") for key, told in ASIDES.items() if stats[key]),
        *_practice(warn),
    ]
    by_game = sorted(stats["by_rules"], key=lambda row: ([*GAMES, row["game"]].index(row["game"]), row["game"]))
    for (name, rules), rows in groupby(by_game, itemgetter("game", "house_rules")):
        game = named_game(name)
        title = (
            f"{game.title} with {listed(game.rule_labels(rules), 'and')}, against"
            if rules
            else f"{game.title}, against"
        )
        bars = tuple(
            Bar(short_name(game.opponent(kind)), won / played, f"{won / played:4.0%}  won {won} of {played}")
            for kind, won, played in map(itemgetter("kind", "wins", "games"), rows)
        )
        blocks += [Text(), heading(printable(title)), Bars(bars)]
    if any(saves.DAILY in game.file for game in games):
        blocks += [Text(), *calendar_text(date.today(), 1)]
    return blocks + _charts([game for game in reversed(games) if game.accuracy is not None], stats)


def _practice(warn: Warn) -> list[Text]:
    lines = []
    if (puzzles := PuzzleProgress(warn)).answered:
        lines.append(
            f"Puzzles: {puzzles.answered:,} tried, rating {puzzles.rating:.0f}, best streak {puzzles.best_streak}."
        )
    if puzzles.best_rush:
        lines.append(f"Puzzle rush: best {puzzles.best_rush}.")
    if (runs := Progress(list(all_runs().values()))).runs:
        lines.append(f"Campaign: won {len(runs.won)} of {by_count(len(runs.runs), '1 run', '{count} runs')}.")
    if days := streak(date.today()):
        lines.append(f"Daily game: streak {days}.")
    return list(map(Text, lines))


def _charts(rated: Sequence[Summary], stats: Json) -> list[Block]:
    """The games are oldest first."""
    if not rated:
        return []
    over = by_count(len(rated), "  {share} over 1 game", "  {share} over {count} games")
    accuracy = heading("Accuracy") + over.format(share=f"{stats['accuracy']:.0%}")
    fortune = "  luck has given you {:.1f} wins" if stats["luck"] >= 0 else "  luck has cost you {:.1f} wins"
    luck = heading("Luck to date") + fortune.format(abs(stats["luck"]))
    if len(rated) < 2:
        return [Text(), accuracy, luck]
    step = math.ceil(len(rated) / POINTS)
    stretches = [rated[start : start + step] for start in range(0, len(rated), step)]
    accuracies = tuple(sum(game.accuracy or 0 for game in games) / len(games) for games in stretches)
    lucks = tuple(accumulate((sum(game.luck or 0 for game in games) for games in stretches), initial=0))
    reach, dates = math.ceil(max(1, *map(abs, lucks))), ((0, rated[0].date[:10]), (len(stretches), rated[-1].date[:10]))
    return [
        Text(),
        Chart(accuracy, (Curve(accuracies, "gold"),), (min(0.8, math.floor(10 * min(accuracies)) / 10), 1)),
        Text(),
        Chart(luck, (Curve(lucks, "accent"),), (-reach, reach), 0, percent=False, ticks=dates),
    ]
