"""A document's charts, bars and grids, as lines of text."""

import shutil
from collections.abc import Iterable

from hadronize.core.text import Text, bar, cell_len, fit
from hadronize.draw.chart import AXIS, column_of, line_chart
from hadronize.present.scenes import Bars, Block, Chart, Grid


def as_text(blocks: Iterable[Block]) -> list[Text]:
    lines: list[Text] = []
    for block in blocks:
        if isinstance(block, Text):
            lines.append(block)
            continue
        if isinstance(block, Grid):
            lines += _grid_lines(block)
            continue
        width = max(30, min(100, shutil.get_terminal_size().columns - 2))
        if isinstance(block, Bars):
            lines += bar_lines(block, width)
        else:
            lines += [block.heading, *chart_lines(block, width, 10 if block.axis else 5 + bool(block.ticks))]
    return lines


def chart_lines(chart: Chart, width: int, height: int, cursor: int | None = None) -> list[Text]:
    scale, count = chart.axis.ljust(AXIS), len(chart.curves[-1].values)
    for index, label in chart.ticks:
        if len(scale) <= (x := min(column_of(index, count, width), width - len(label))):
            scale = f"{scale:<{x}}{label}  "
    lines = line_chart(
        chart.curves,
        width,
        height - bool(chart.ticks),
        span=chart.span,
        guide=chart.guide,
        label=("{:.0%}" if chart.percent else "{:+.0f}").format,
        marks={index: mark.spans[0] for index, mark in chart.marks},
        cursor=cursor,
    )
    return [*lines, Text(scale.rstrip(), "faint")] if chart.ticks else lines


def bar_lines(block: Bars, width: int) -> list[Text]:
    names, half, lines = (
        min(30, max((cell_len(each.label) for each in block.bars), default=0)),
        max(2, (width - 21) // 2),
        [],
    )
    for label, share, figure in block.bars:
        if block.signed:  # What lowered a figure goes left, and what raised it goes right.
            filled = "■" * round(half * abs(share) + 0.49 * bool(share))
            left, right = ((filled if share < 0 else "").rjust(half), "bad"), (filled if share > 0 else "", "good")
            lines.append(
                Text.assemble((f"{label:<14}", "faint"), (f"{figure:>5} ", "bold"), left, ("│", "line"), right)
            )
        else:
            lines.append(Text.assemble("  ", (fit(label, names), "name"), "  ", bar(share, 10), f" {figure}"))
    return lines


def _grid_lines(grid: Grid) -> list[Text]:
    widths = [max(cell.cell_len for cell in column) for column in zip(*grid.rows, strict=True)]
    return [
        Text("   ").join(cell + " " * (width - cell.cell_len) for cell, width in zip(row, widths, strict=True))
        for row in grid.rows
    ]
