"""How a game ended."""

from typing import Any, NamedTuple

from hadronize.core.language import N_, plural, tr
from hadronize.core.match import ReadOnlyMatch
from hadronize.core.series import Series
from hadronize.core.text import Text, cell_len, filled, fit, say
from hadronize.core.wording import by_count, comma, sentences
from hadronize.games.view import View

# Translators: a player's place in the final standings. Keep it short.
PLACES = N_("1st"), N_("2nd"), N_("3rd"), N_("4th"), N_("5th"), N_("6th")


class Placing(NamedTuple):
    place: str
    seat: int
    score: int
    unit: str  # Empty in a game that keeps no score.


def verdict(match: ReadOnlyMatch, view: View[Any]) -> Text:
    result, turns = match.result, len(match.timeline)
    if result is None:
        return Text(
            by_count(turns, "The game is unfinished, after 1 turn.", "The game is unfinished, after {count} turns.")
        )
    if result.forfeited is not None:
        told = plural(
            turns, "{player}[bad] forfeited[/] after 1 turn.", "{player}[bad] forfeited[/] after {count} turns."
        )
        return filled(told, {"player": view.name(result.forfeited), "count": f"{turns:,}"})
    if result.winner is None:
        return filled(
            by_count(turns, "[accent]A draw[/], after 1 turn.", "[accent]A draw[/], after {count} turns."), {}
        )
    told = plural(turns, "[good]{player} won[/] in 1 turn!", "[good]{player} won[/] in {count} turns!")
    return filled(told, {"player": view.name(result.winner, style=""), "count": f"{turns:,}"})


def headline(view: View[Any], winner: int | None) -> str:
    if winner is None:
        return tr("A draw")
    return view.about(winner, "You win!", "{player} wins", player=view.names[winner]).plain


def is_happy(view: View[Any], winner: int | None) -> bool:
    """Whether the people at this screen have cause to cheer."""
    return winner is not None and (winner in view.people or not view.people)


def tally(series: Series, view: View[Any]) -> Text:
    """The games that each player has won, at this table."""
    wins = zip(view.order, series.wins.values(), strict=True)
    counts = Text(comma()).join(Text.assemble(view.name(seat), f" {count}") for seat, count in wins)
    # Translators: {counts} lists each player with the games that they have won.
    return say("[faint]Wins: [/]{counts}", counts=counts)


def places(match: ReadOnlyMatch, view: View[Any]) -> list[Placing]:
    """The players' places, the best first. There are none after a forfeit, or before the end."""
    if not match.result or match.result.forfeited is not None:
        return []
    winner, scores = match.result.winner, match.result.scores
    ranks = [(seat != winner, rank) for seat, rank in enumerate(view.ranks(match.state))]  # A mod can name any winner.
    return [
        Placing(
            tr(PLACES[sum(rank < ranks[seat] for rank in ranks)]),
            seat,
            scores[seat],
            by_count(scores[seat], *view.unit) if view.keeps_score(match.state) else "",
        )
        for seat in sorted(range(len(ranks)), key=ranks.__getitem__)
    ]


def notes(match: ReadOnlyMatch, view: View[Any], series: Series | None) -> list[Text]:
    lines = [tally(series, view)] if series and series.games > 1 else []
    facts = [] if view.table.seed is None else [tr("Seed {seed}.", seed=view.table.seed)]
    if match.undos:
        facts.append(by_count(match.undos, "Undo was used 1 time.", "Undo was used {count} times."))
    if hints := sum(turn.hinted for turn in match.timeline):
        facts.append(by_count(hints, "Hints were used on 1 turn.", "Hints were used on {count} turns."))
    return [*lines, Text(sentences(*facts), "faint")] if facts else lines


def standings(match: ReadOnlyMatch, view: View[Any], series: Series | None = None) -> list[Text]:
    placings = places(match, view)
    width = max((cell_len(each.place) for each in placings), default=0)
    rows = (
        Text(f"  {fit(place, width)} ", "faint")
        + (view.name(seat, view.name_width) + f" {score:>3} {unit}" if unit else view.name(seat))
        for place, seat, score, unit in placings
    )
    return [*view.ending(match.state), verdict(match, view), *rows, *notes(match, view, series)]
