"""How a game ended."""

from typing import Any, NamedTuple

from hadronize.core.match import ReadOnlyMatch
from hadronize.core.series import Series
from hadronize.core.text import Text, say
from hadronize.core.wording import by_count
from hadronize.games.view import View


class Placing(NamedTuple):
    place: str
    seat: int
    score: int
    unit: str


def verdict(match: ReadOnlyMatch, view: View[Any]) -> Text:
    result, turns = match.result, len(match.timeline)
    if result is None:
        return say(
            by_count(turns, "The game is unfinished, after 1 turn.", "The game is unfinished, after {count} turns.")
        )
    if result.forfeited is not None:
        told = by_count(
            turns, "{player}[bad] forfeited[/] after 1 turn.", "{player}[bad] forfeited[/] after {count} turns."
        )
        return say(told, player=view.name(result.forfeited))
    if result.winner is None:
        return say(by_count(turns, "[accent]A draw[/], after 1 turn.", "[accent]A draw[/], after {count} turns."))
    told = by_count(turns, "[good]{player} won[/] in 1 turn!", "[good]{player} won[/] in {count} turns!")
    return say(told, player=view.name(result.winner, style=""))


def headline(view: View[Any], winner: int | None) -> str:
    if winner is None:
        return "A draw"
    return "You win!" if winner == view.you else f"{view.names[winner]} wins"


def is_happy(view: View[Any], winner: int | None) -> bool:
    """Whether the people at this screen have cause to cheer."""
    return winner is not None and (winner in view.people or not view.people)


def tally(series: Series, view: View[Any]) -> Text:
    """The games that each player has won, at this table."""
    wins = zip(view.order, series.wins.values(), strict=True)
    return Text.assemble(
        ("Wins: ", "faint"), Text(", ").join(Text.assemble(view.name(seat), f" {count}") for seat, count in wins)
    )


def places(match: ReadOnlyMatch, view: View[Any]) -> list[Placing]:
    """The best first. There are none after a forfeit, or before the end."""
    if not match.result or match.result.forfeited is not None:
        return []
    winner, scores = match.result.winner, match.result.scores
    ranks = [(seat != winner, rank) for seat, rank in enumerate(view.ranks(match.state))]  # A mod can name any winner.
    return [
        Placing(
            ("1st", "2nd", "3rd", "4th", "5th", "6th")[sum(rank < ranks[seat] for rank in ranks)],
            seat,
            scores[seat],
            by_count(scores[seat], *view.unit),
        )
        for seat in sorted(range(len(ranks)), key=ranks.__getitem__)
    ]


def notes(match: ReadOnlyMatch, view: View[Any], series: Series | None) -> list[Text]:
    lines = [tally(series, view)] if series and series.games > 1 else []
    facts = [] if view.table.seed is None else [f"Seed {view.table.seed}."]
    if match.undos:
        facts.append(by_count(match.undos, "Undo was used 1 time.", "Undo was used {count} times."))
    if hints := sum(turn.hinted for turn in match.timeline):
        facts.append(by_count(hints, "Hints were used on 1 turn.", "Hints were used on {count} turns."))
    return [*lines, Text(" ".join(facts), "faint")] if facts else lines


def standings(match: ReadOnlyMatch, view: View[Any], series: Series | None = None) -> list[Text]:
    rows = (
        Text.assemble((f"  {place} ", "faint"), view.name(seat, view.name_width), f" {score:>3} {unit}")
        for place, seat, score, unit in places(match, view)
    )
    return [*view.ending(match.state), verdict(match, view), *rows, *notes(match, view, series)]
