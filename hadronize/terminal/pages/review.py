"""The review of a game as text: the costly moves, a chart, and luck against play."""

import shutil
from typing import Any

from hadronize.coach.review import Judged, Review, review
from hadronize.core.match import Match
from hadronize.core.text import Text, heading
from hadronize.games.view import View
from hadronize.pages.findings import accuracy_line, chance_chart, luck_sentence, rounded_parts
from hadronize.present.standings import verdict

LEVELS = "▁▂▃▄▅▆▇█"


def review_page(match: Match, view: View[Any]) -> list[Text]:
    found = review(match)
    width = max(30, min(80, shutil.get_terminal_size().columns) - 1)
    costly = [move for move in found.moves if move.grade]
    lines = [Text(), heading("Review") + Text.assemble(("  All figures are estimates.", "faint")), verdict(match, view)]
    lines += [Text(), heading("Costly moves"), *([] if costly else [Text("None. Well played, everyone.")])]
    for move in costly:
        lines += costly_move(move, view)

    # These two come last, so that they are what stays in view.
    focus = view.you or 0
    chart = _strips(found, view, width) if view.names[2:] else chance_chart(found, focus, width, 10)
    title = (
        "Chance to win" if view.names[2:] else view.about(focus, "Your chance to win", "{player}'s chance to win").plain
    )
    lines += [Text(), heading(f"{title}, turn by turn"), *chart, Text(), heading("Luck and play")]
    for seat in view.order:
        start, luck, own, others, result = rounded_parts(found.accounts[seat])
        lines += [
            accuracy_line(found, view, seat),
            Text.assemble("  ", luck_sentence(found, match, view, seat)),
            Text(
                f"  Chance to win: {start}% at the start, {luck:+} from luck,"
                f" {own:+} from own moves, {others:+} from others', {result}% at the end.",
                "faint",
            ),
        ]
    return [*lines, Text()]


def _sampled(count: int, room: int) -> list[int]:
    """The turns to draw, first and last included."""
    columns = min(count, room)
    return [round(column * (count - 1) / max(1, columns - 1)) for column in range(columns)]


def _strips(found: Review, view: View[Any], width: int) -> list[Text]:
    """A row for each player, since three or more lines on one chart hide each other."""
    names = min(view.name_width, width // 3)
    turns = _sampled(len(found.chances), max(2, width - names - 8))
    lines = []
    for seat, last in enumerate(found.chances[-1]):
        strip = "".join(LEVELS[min(7, int(found.chances[turn][seat] * 8))] for turn in turns)
        lines.append(Text.assemble(view.name(seat, names), " ", (strip, f"hue.{seat}"), f" {last:4.0%}"))
    ticks = "".join(str(turn).ljust(10) for turn in turns[::10])
    return [*lines, Text(f"{'turn'[:names]:<{names}} {ticks.rstrip()}", "faint")]


def costly_move(move: Judged, view: View[Any]) -> list[Text]:
    state, played = move.state, move.turn.move
    title = Text.assemble(
        f"Turn {move.turn.turn}, ",
        view.name(move.turn.seat),
        ": ",
        (move.grade or "not the best", "bad"),
        f", {move.loss:.1%} of win chance lost.",
    )
    better = Text.assemble(
        f"  Picked {view.move_name(state, played)} ({move.choices[played]:.1%}). ",
        (f"Better to pick {view.move_name(state, move.best)} ({move.choices[move.best]:.1%}).", "good"),
    )
    position = [Text(f"  {line}") for line in view.position(state)]
    return [Text(), title, *position, better, Text.assemble("  ", view.why(state, move.best, played))]
