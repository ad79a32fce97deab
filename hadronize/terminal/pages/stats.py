"""Your finished games, for a person to read."""

import math
from collections.abc import Sequence
from datetime import date
from itertools import accumulate, groupby
from operator import itemgetter

from hadronize.core.names import printable
from hadronize.core.rules import Json
from hadronize.core.table import short_name
from hadronize.core.text import Text, bar, cell_len, fit, heading
from hadronize.core.wording import by_count, listed
from hadronize.draw.chart import AXIS, Line, line_chart
from hadronize.games import GAMES
from hadronize.store.daily import streak
from hadronize.store.history import Summary
from hadronize.store.progress import PuzzleProgress
from hadronize.store.reader import Warn
from hadronize.store.stats import gather


def _opponent(row: Json) -> str:
    return short_name(GAMES[row["game"]].opponent(row["kind"]))


def stats_page(games: Sequence[Summary], width: int, warn: Warn) -> list[Text]:
    stats = gather(games)
    if not stats["finished"]:
        return [Text("No finished games yet. Play one with 'hadronize'."), *_practice(warn)]
    results = (
        f"{by_count(stats['wins'], '1 win', '{count} wins')}, {by_count(stats['draws'], '1 draw', '{count} draws')}"
    )
    lines = [Text(f"{by_count(stats['finished'], '1 finished game', '{count} finished games')}: {results}.", "bold")]
    if stats["helped"]:
        lines.append(Text(f"With hints or undo: {stats['helped']}.", "faint"))
    if stats["house_ruled"]:
        lines.append(Text(f"Under house rules, and listed apart below: {stats['house_ruled']}.", "faint"))
    if stats["shared"]:
        lines.append(
            Text(
                f"With several people at this keyboard, so not by_count as won or lost: {stats['shared']}.",
                "faint",
            )
        )
    lines += _practice(warn)
    names = min(30, max((cell_len(_opponent(row)) for row in stats["opponents"]), default=0))
    by_game = sorted(stats["by_rules"], key=lambda row: list(GAMES).index(row["game"]))
    for (game, rules), rows in groupby(by_game, itemgetter("game", "house_rules")):
        under = f" with {printable(listed(rules, 'and'))}" if rules else ""
        lines += [Text(), heading(f"{GAMES[game].title}{under}, against")]
        for row in rows:
            rate = row["wins"] / row["games"]
            kind = fit(_opponent(row), names)
            lines.append(
                Text.assemble(
                    "  ",
                    (kind, "name"),
                    "  ",
                    bar(rate, 10),
                    f" {rate:4.0%}  won {row['wins']} of {row['games']}",
                )
            )
    return lines + _charts(
        [game for game in reversed(games) if game.accuracy is not None], stats, max(30, min(width, 100))
    )


def _practice(warn: Warn) -> list[Text]:
    lines: list[Text] = []
    if (progress := PuzzleProgress(warn)).answered:
        rating = f"rating {progress.rating:.0f}"
        lines.append(Text(f"Puzzles: {progress.answered:,} tried, {rating}, best streak {progress.best_streak}."))
    if days := streak(date.today()):
        lines.append(Text(f"Daily game: streak {days}."))
    return lines


def _charts(rated: Sequence[Summary], stats: Json, width: int) -> list[Text]:
    """Oldest first."""
    if not rated:
        return []
    accuracy = heading("Accuracy") + f"  {stats['accuracy']:.0%} over {by_count(len(rated), '1 game', '{count} games')}"
    verb = "given" if stats["luck"] >= 0 else "cost"
    luck = heading("Luck to date") + f"  the draws have {verb} you {abs(stats['luck']):.1f} wins"
    if len(rated) < 2:
        return [Text(), accuracy, luck]

    # With more games than columns, each point is the mean of a stretch of them.
    step = math.ceil(len(rated) / width)
    stretches = [rated[start : start + step] for start in range(0, len(rated), step)]
    accuracies = [sum(game.accuracy or 0 for game in games) / len(games) for games in stretches]
    lucks = list(accumulate((sum(game.luck or 0 for game in games) for games in stretches), initial=0))
    reach = math.ceil(max(1, *map(abs, lucks)))
    dates = Text(" " * AXIS + rated[0].date[:10] + rated[-1].date[:10].rjust(width - AXIS - 10), "faint")
    return [
        Text(),
        accuracy,
        *line_chart([Line(accuracies, "gold")], width, 5, span=(min(0.8, math.floor(10 * min(accuracies)) / 10), 1)),
        Text(),
        luck,
        *line_chart([Line(lucks, "accent")], width, 5, span=(-reach, reach), guide=0, label="{:+.0f}".format),
        dates,
    ]
