"""How a game ended."""

from typing import Any, NamedTuple

from hadronize.core.match import Match
from hadronize.core.series import Series
from hadronize.core.text import Text
from hadronize.core.wording import counted
from hadronize.games.view import View


class Placing(NamedTuple):
    place: str
    seat: int
    score: int
    unit: str


def verdict(match: Match, view: View[Any]) -> Text:
    result, turns = match.result, counted(len(match.timeline), "turn")
    if result is None:
        return Text(f"The game is unfinished, after {turns}.")
    if result.forfeited is not None:
        return Text.assemble(view.name(result.forfeited), (" forfeited", "bad"), f" after {turns}.")
    if result.winner is None:
        return Text.assemble(("A draw", "accent"), f", after {turns}.")
    return Text.assemble(view.name(result.winner, style="good"), (" won", "good"), f" in {turns}!")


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


def places(match: Match, view: View[Any]) -> list[Placing]:
    """The best first. There are none after a forfeit, or before the end."""
    if not match.result or match.result.forfeited is not None:
        return []
    ranks, scores = view.ranks(match.state), match.result.scores
    return [
        Placing(
            ("1st", "2nd", "3rd", "4th", "5th", "6th")[sum(rank < ranks[seat] for rank in ranks)],
            seat,
            scores[seat],
            view.unit.removesuffix("s") if scores[seat] == 1 else view.unit,
        )
        for seat in sorted(range(len(ranks)), key=ranks.__getitem__)
    ]


def notes(match: Match, view: View[Any], series: Series | None) -> list[Text]:
    lines = [tally(series, view)] if series and series.games > 1 else []
    facts = [] if view.table.seed is None else [f"Seed {view.table.seed}."]
    if match.undos:
        facts.append(f"Undo was used {counted(match.undos, 'time')}.")
    if hints := sum(turn.hinted for turn in match.timeline):
        facts.append(f"Hints were used on {counted(hints, 'turn')}.")
    return [*lines, Text(" ".join(facts), "faint")] if facts else lines


def standings(match: Match, view: View[Any], series: Series | None = None) -> list[Text]:
    rows = (
        Text.assemble((f"  {place} ", "faint"), view.name(seat, view.name_width), f" {score:>3} {unit}")
        for place, seat, score, unit in places(match, view)
    )
    return [*view.ending(match.state), verdict(match, view), *rows, *notes(match, view, series)]
