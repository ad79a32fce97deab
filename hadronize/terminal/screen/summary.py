"""The analysis board's first page: one player's game at a glance."""

from typing import Any

from hadronize.coach.review import Review
from hadronize.core.match import Match
from hadronize.core.text import Text
from hadronize.draw.box import Box
from hadronize.draw.canvas import Canvas, wrapped
from hadronize.draw.chart import AXIS, column_of
from hadronize.draw.font import draw_letters
from hadronize.games.view import View
from hadronize.pages import findings
from hadronize.present.standings import verdict

LARGEST = 140, 44


def draw_summary(canvas: Canvas, box: Box, found: Review, match: Match, view: View[Any], seat: int) -> None:
    """A click on the chart or on a mistake is a target: the number of turns before it."""
    box = box.inset(1, box.height >= 18).centered(*LARGEST)
    view, roomy = view.shortened(box.width // 4), box.height >= 18
    accuracy = found.accuracy(seat)
    badge = 16 if roomy and box.width >= 70 and accuracy is not None and not canvas.palette.ascii_only else 0
    words = box.columns(badge, box.width - badge)
    told = [findings.accuracy_line(found, view, seat), findings.luck_sentence(found, match, view, seat)]
    lines = wrapped([verdict(match, view), *told] if box.height >= 14 else told, words.width)
    if box.height >= 14:
        lines += [*([Text()] if roomy else []), *findings.luck_bars(found, view, seat, min(words.width, 70))]
    canvas.write_lines(words, lines)
    if badge and accuracy is not None:
        place = Box(box.x, box.y + (len(lines) - 4) // 2, badge - 3, 3)
        draw_letters(canvas, place.center, f"{100 * accuracy:.0f}", [canvas.palette.gold])
        canvas.write(place.rows(3), Text("% accuracy", "faint"), "center")

    below = box.rows(len(lines) + roomy, box.height - len(lines) - roomy)
    listed = _draw_mistakes(canvas, below, found, seat)
    _draw_chart(canvas, below.rows(0, below.height - listed), found, view, seat)


def _draw_mistakes(canvas: Canvas, box: Box, found: Review, seat: int) -> int:
    """The worst that fit, in the order of the game. Returns the rows that they take, at the bottom."""
    across = max(1, box.width // 30)
    rows = min(-(-len(found.mistakes(seat)) // across), 3, max(0, box.height - 7) // 2)
    worst = sorted(found.mistakes(seat), key=lambda move: -move.loss)[: rows * across]
    for index, move in enumerate(sorted(worst, key=lambda move: move.turn.turn)):
        row, column = divmod(index, across)
        place = box.rows(row - rows).columns(AXIS + column * (box.width - AXIS) // across, (box.width - AXIS) // across)
        canvas.targets.append((canvas.write(place, findings.mistake_line(move)), move.turn.turn - 1))
    return rows + (rows > 0 and box.height >= 14)


def _draw_chart(canvas: Canvas, box: Box, found: Review, view: View[Any], seat: int) -> None:
    if box.height >= 8:
        title = Text.assemble(
            view.about(seat, "Your chance to win", "{player}'s chance to win"),
            (", and the others' behind it" if view.names[2:] else "", "faint"),
        )
        canvas.write(box.columns(AXIS, box.width - AXIS), title)
        box = box.rows(1, box.height - 1)
    if box.height < 3:
        return
    canvas.write_lines(box, findings.chance_chart(found, seat, box.width, box.height))
    count = len(found.chances)
    reach = max(0, (box.width - AXIS) // count // 2)
    for played in range(count):
        canvas.targets.append((box.columns(column_of(played, count, box.width) - reach, 2 * reach + 2), played))
