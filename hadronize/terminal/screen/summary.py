"""The review's first screen: one player's game at a glance."""

from collections.abc import Sequence

from hadronize.core.language import tr
from hadronize.core.text import Text
from hadronize.core.wording import sentences
from hadronize.draw.box import Box
from hadronize.draw.canvas import Canvas
from hadronize.draw.chart import AXIS, column_of
from hadronize.draw.font import draw_letters
from hadronize.draw.wrapping import clipped, wrapped
from hadronize.present.scenes import Chart, ReviewScene, SeatReview
from hadronize.terminal.blocks import bar_lines, chart_lines

LARGEST = 140, 44


def draw_summary(canvas: Canvas, box: Box, scene: ReviewScene, summary: SeatReview) -> None:
    """A click on the chart or on a mistake is a target: the number of decisions before it."""
    box = box.inset(1, box.height >= 18).centered(*LARGEST)
    roomy, accuracy = box.height >= 18, summary.accuracy
    unit = Text(tr("% accuracy"), "faint")  # Translators: under a large number.
    has_badge = roomy and box.width >= 70 and accuracy is not None and not canvas.palette.ascii_only
    badge = max(16, unit.cell_len + 3) if has_badge else 0
    words = box.columns(badge, box.width - badge)
    lines = wrapped([scene.verdict, *summary.lines] if box.height >= 14 else summary.lines, words.width)
    note = sentences("" if scene.match.table.has_evaluator else scene.note, scene.scale)
    scale = wrapped([Text(note, "faint")], box.width) if roomy and note else []
    if box.height >= 14:
        lines += [*([Text()] if roomy and not scale else []), *bar_lines(summary.parts, min(words.width, 70))]
    canvas.write_lines(words, lines)
    if badge and accuracy is not None:
        place = Box(box.x, box.y + (len(lines) - 4) // 2, badge - 3, 3)
        draw_letters(canvas, place.center, f"{100 * accuracy:.0f}", [canvas.palette.gold])
        canvas.write(place.rows(3), unit, "center")

    canvas.write_lines(box.rows(box.height - len(scale), len(scale)), scale)
    below = box.rows(len(lines) + roomy, box.height - len(lines) - roomy - len(scale))
    listed = _draw_mistakes(canvas, below, summary.mistakes)
    _draw_chart(canvas, below.rows(0, below.height - listed), summary.chart)


def _draw_mistakes(canvas: Canvas, box: Box, mistakes: Sequence[tuple[int, Text]]) -> int:
    """The worst mistakes that fit, in the game's order. Returns the rows that they take, at the bottom."""
    widest = max((line.cell_len for _, line in mistakes), default=1)
    across = max(1, min(box.width // 30, (box.width - AXIS) // widest))
    rows = min(-(-len(mistakes) // across), 3, max(0, box.height - 7) // 2)
    for index, (played, line) in enumerate(sorted(mistakes[: rows * across])):
        row, column = divmod(index, across)
        place = box.rows(row - rows).columns(AXIS + column * (box.width - AXIS) // across, (box.width - AXIS) // across)
        canvas.targets.append((canvas.write(place, line), played))
    return rows + (rows > 0 and box.height >= 14)


def _draw_chart(canvas: Canvas, box: Box, chart: Chart) -> None:
    if box.height >= 8:
        canvas.write(box.columns(AXIS, box.width - AXIS), clipped(chart.heading, box.width - AXIS))
        box = box.rows(1, box.height - 1)
    if box.height < 3:
        return
    canvas.write_lines(box, chart_lines(chart, box.width, box.height))
    count = len(chart.curves[-1].values)
    reach = max(0, (box.width - AXIS) // count // 2)
    for played in range(count):
        canvas.targets.append((box.columns(column_of(played, count, box.width) - reach, 2 * reach + 2), played))
