"""How a game ended."""

from typing import Any

from rich.text import Text

from hadronize.core.match import Match
from hadronize.core.series import Series
from hadronize.core.wording import counted
from hadronize.games.view import View


def verdict(match: Match, view: View[Any]) -> Text:
    result, turns = match.result, counted(len(match.timeline), "turn")
    if result is None:
        return Text(f"The game is unfinished, after {turns}.")
    if result.forfeited is not None:
        return Text.assemble(view.name(result.forfeited), (" forfeited", "bad"), f" after {turns}.")
    if result.winner is None:
        return Text.assemble(("A draw", "accent"), f", after {turns}.")
    return Text.assemble(view.name(result.winner, style="good"), (" won", "good"), f" in {turns}!")


def tally(series: Series, view: View[Any]) -> Text:
    """The games that each player has won, at this table."""
    wins = zip(view.order, series.wins.values(), strict=True)
    return Text.assemble(
        ("Wins: ", "faint"), Text(", ").join(Text.assemble(view.name(seat), f" {count}") for seat, count in wins)
    )


def standings(match: Match, view: View[Any], series: Series | None = None) -> list[Text]:
    lines = [*view.ending(match.state), verdict(match, view)]
    if match.result and match.result.forfeited is None:
        ranks = view.ranks(match.state)
        for seat in sorted(range(len(ranks)), key=ranks.__getitem__):
            place = ("1st", "2nd", "3rd", "4th", "5th", "6th")[sum(rank < ranks[seat] for rank in ranks)]
            score = match.result.scores[seat]
            unit = view.unit.removesuffix("s") if score == 1 else view.unit
            lines.append(
                Text.assemble((f"  {place} ", "faint"), view.name(seat, view.name_width), f" {score:>3} {unit}")
            )
    if series and series.games > 1:
        lines.append(tally(series, view))
    facts = [] if view.table.seed is None else [f"Seed {view.table.seed}."]
    if match.undos:
        facts.append(f"Undo was used {counted(match.undos, 'time')}.")
    if hints := sum(turn.hinted for turn in match.timeline):
        facts.append(f"Hints were used on {counted(hints, 'turn')}.")
    return [*lines, Text(" ".join(facts), "faint")] if facts else lines
