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
from hadronize.core.language import N_, tr
from hadronize.core.names import printable
from hadronize.core.rules import Json
from hadronize.core.table import short_name
from hadronize.core.text import Text, heading, say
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

POINTS = 80  # The most points on a chart. With more games, each point is the mean of several.
ASIDES = {
    # Translators: {games} is a bare number, here and in the next two.
    "helped": N_("With hints or undo: {games}."),
    "house_ruled": N_("Under house rules, and listed apart below: {games}."),
    "shared": N_("With several people at this keyboard, so not counted as won or lost: {games}."),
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
        return [say("No finished games yet."), *_practice(warn)]
    finished = by_count(stats["finished"], "1 finished game", "{count} finished games")
    wins, draws = by_count(stats["wins"], "1 win", "{count} wins"), by_count(stats["draws"], "1 draw", "{count} draws")
    # Translators: as in "5 finished games: 3 wins, 1 draw."
    blocks: list[Block] = [say("[bold]{finished}: {wins}, {draws}.[/]", finished=finished, wins=wins, draws=draws)]
    blocks += [
        *(Text(tr(told, games=stats[key]), "faint") for key, told in ASIDES.items() if stats[key]),
        *_practice(warn),
    ]
    by_game = sorted(stats["by_rules"], key=lambda row: ([*GAMES, row["game"]].index(row["game"]), row["game"]))
    for (name, rules), rows in groupby(by_game, itemgetter("game", "house_rules")):
        game = named_game(name)
        # Translators: a heading, over a list of the opponents that you have had in that game.
        told = N_("{game} with {rules}, against" if rules else "{game}, against")
        title = tr(told, game=game.worded(game.title), rules=rules and listed(game.rule_labels(rules), "and"))
        bars = tuple(
            _opponent_bar(short_name(game.opponent(kind)), won, played)
            for kind, won, played in map(itemgetter("kind", "wins", "games"), rows)
        )
        blocks += [Text(), heading(printable(title)), Bars(bars)]
    if any(saves.DAILY in game.file for game in games):
        blocks += [Text(), *calendar_text(date.today(), 1)]
    return blocks + _charts([game for game in reversed(games) if game.accuracy is not None], stats)


def _opponent_bar(opponent: str, won: int, played: int) -> Bar:
    # Translators: you have won that many of your games against one opponent.
    return Bar(opponent, won / played, f"{won / played:4.0%}  " + tr("won {won} of {played}", won=won, played=played))


def _practice(warn: Warn) -> list[Text]:
    lines = []
    if (puzzles := PuzzleProgress(warn)).answered:
        told = N_("Puzzles: {tried:,} tried, rating {rating:.0f}, best streak {streak}.")
        lines.append(tr(told, tried=puzzles.answered, rating=puzzles.rating, streak=puzzles.best_streak))
    if puzzles.best_rush:
        lines.append(tr("Puzzle rush: best {score}.", score=puzzles.best_rush))
    if (runs := Progress(list(all_runs().values()))).runs:
        won, begun = len(runs.won), len(runs.runs)
        lines.append(by_count(begun, "Campaign: won {won} of 1 run.", "Campaign: won {won} of {count} runs.", won=won))
    if days := streak(date.today()):
        lines.append(tr("Daily game: streak {days}.", days=days))
    return list(map(Text, lines))


def _charts(rated: Sequence[Summary], stats: Json) -> list[Block]:
    """The games are oldest first."""
    if not rated:
        return []
    over = by_count(len(rated), "{share:.0%} over 1 game", "{share:.0%} over {count} games", share=stats["accuracy"])
    accuracy = heading(tr("Accuracy")) + f"  {over}"
    fortune = N_("luck has given you {wins:.1f} wins" if stats["luck"] >= 0 else "luck has cost you {wins:.1f} wins")
    luck = heading(tr("Luck to date")) + "  " + tr(fortune, wins=abs(stats["luck"]))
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
