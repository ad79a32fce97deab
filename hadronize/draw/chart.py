"""A chart, as lines of text that can go on a canvas, on a page or down a pipe."""

from collections.abc import Callable, Mapping, Sequence
from itertools import groupby

from hadronize.core.text import Text
from hadronize.draw.glyphs import BRAILLE, DOT_BITS

BLOCKS = " ▁▂▃▄▅▆▇█"
AXIS = 6  # Columns for the scale.


def column_of(index: int, count: int, width: int) -> int:
    """The column of a value's index, in a chart of that width."""
    return AXIS + round(index * (2 * (width - AXIS) - 1) / max(1, count - 1)) // 2


def line_chart(
    lines: Sequence[tuple[Sequence[float], str]],
    width: int,
    height: int,
    *,
    span: tuple[float, float] = (0, 1),
    guide: float | None = None,
    label: Callable[[float], str] = "{:.0%}".format,
    marks: Mapping[int, tuple[str, str]] = {},
    cursor: int | None = None,
) -> list[Text]:
    """Each line is its values and a style. The last is solid, and the others are in braille.

    A mark is a character and a style, put on the last line at that index.
    """
    (low, high), count, across = span, len(lines[-1][0]), 2 * (width - AXIS)

    def share(value: float) -> float:
        return max(0, min(1, (value - low) / (high - low)))

    def level(value: float) -> int:
        """The row of braille dots, from the top."""
        return round((1 - share(value)) * (4 * height - 1))

    def interpolated(values: Sequence[float], x: int, columns: int) -> float:
        index, part = divmod(x * (count - 1) / max(1, columns - 1), 1)
        here, after = values[int(index)], values[min(count - 1, int(index) + 1)]
        return here + (after - here) * part

    cells = [[(" ", "")] * width for _ in range(height)]
    for value in (high, low, *([] if guide is None else [guide])):
        cells[level(value) // 4][: AXIS - 1] = [(char, "faint") for char in label(value).rjust(AXIS - 1)[: AXIS - 1]]
    for y, row in enumerate(cells):
        row[AXIS - 1] = "│", "line"
        if guide is not None and y == level(guide) // 4:
            row[AXIS::2] = [("·", "line")] * len(row[AXIS::2])
        if cursor is not None:
            row[column_of(cursor, count, width)] = "┊", "faint"

    for values, style in lines[:-1]:
        dots: dict[tuple[int, int], int] = {}
        last = level(values[0])
        for x in range(across):
            now = level(interpolated(values, x, across))
            for y in range(min(now, last + 1), max(now, last - 1) + 1):  # A steep stretch stays unbroken.
                dots[x // 2, y // 4] = dots.get((x // 2, y // 4), BRAILLE) | DOT_BITS[y % 4][x % 2]
            last = now
        for (x, y), bits in dots.items():
            cells[y][AXIS + x] = chr(bits), style
    values, style = lines[-1]
    for x in range(width - AXIS):
        full, eighths = divmod(max(1, round(share(interpolated(values, x, width - AXIS)) * 8 * height)), 8)
        is_cursor = cursor is not None and AXIS + x == column_of(cursor, count, width)
        for row, char in zip(reversed(cells), BLOCKS[-1] * full + BLOCKS[eighths].strip(), strict=False):
            is_guide = guide is not None and row is cells[level(guide) // 4] and char == BLOCKS[-1]
            is_rivals = row[AXIS + x][0] > chr(BRAILLE) and char == BLOCKS[-1]
            if not is_rivals:
                row[AXIS + x] = BLOCKS[-2] if is_guide else char, "bold" if is_cursor else style
    for index, mark in marks.items():
        cells[level(values[index]) // 4][column_of(index, count, width)] = mark
    return [_joined(row) for row in cells]


def _joined(cells: list[tuple[str, str]]) -> Text:
    return Text.assemble(
        *(("".join(char for char, _ in run), style) for style, run in groupby(cells, lambda cell: cell[1]))
    )
