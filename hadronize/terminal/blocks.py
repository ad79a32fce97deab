"""A document's charts, bars and grids, as lines of text."""

import shutil
from collections.abc import Iterable, Sequence

from hadronize.core.language import tr
from hadronize.core.text import Span, Text, bar, cell_len, fit
from hadronize.draw.chart import AXIS, column_of, line_chart
from hadronize.present.scenes import Bars, Block, Chart, Grid, Stop


def as_text(blocks: Iterable[Block]) -> list[Text]:
    lines: list[Text] = []
    for block in blocks:
        if isinstance(block, Text):
            lines.append(block)
            continue
        width = max(30, min(100, shutil.get_terminal_size().columns - 2))
        if isinstance(block, Grid):
            lines += _grid_lines(block, max(78, width))
        elif isinstance(block, Bars):
            lines += bar_lines(block, width)
        else:
            lines += [block.heading, *chart_lines(block, width, 10 if block.axis else 5 + bool(block.ticks))]
    return lines


def chart_lines(chart: Chart, width: int, height: int, cursor: int | None = None) -> list[Text]:
    scale, count = fit(chart.axis, max(AXIS, cell_len(chart.axis) + 1)), len(chart.curves[-1].values)
    for index, label in chart.ticks:
        if cell_len(scale) <= (x := min(column_of(index, count, width), width - cell_len(label))):
            scale = f"{fit(scale, x)}{label}  "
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
    widest = max((cell_len(each.label) for each in block.bars), default=0)
    names = max(14, widest) if block.signed else min(30, widest)
    half, lines = max(2, (width - names - 7) // 2), []
    for label, share, figure in block.bars:
        if block.signed:  # What lowered a figure goes left, and what raised it goes right.
            filled = "■" * round(half * abs(share) + 0.49 * bool(share))
            left, right = ((filled if share < 0 else "").rjust(half), "bad"), (filled if share > 0 else "", "good")
            lines.append(
                Text.assemble((fit(label, names), "faint"), (f"{figure:>5} ", "bold"), left, ("│", "line"), right)
            )
        else:
            lines.append(Text.assemble("  ", (fit(label, names), "name"), "  ", bar(share, 10), f" {figure}"))
    return lines


def route_lines(route: Sequence[Stop], step: int) -> list[Text]:
    """The map of a run: its stops, and under each its label and the lives that were lost there."""
    marks, labels = list[Span](), list[Span | str]()
    for index, (label, state, is_boss, losses) in enumerate(route):
        role = {"won": "good", "here": "accent"}.get(state, "faint")
        mark = "◉" if state == "here" else ("○●", "◇◆")[is_boss][state == "won"]
        way = " " if index == len(route) - 1 else "━" if state == "won" else "─"
        came = " " if not index else "━" if route[index - 1].state == "won" else "─"
        left = (step - 1) // 2
        marks += [(came * left, "good" if came == "━" else "line"), (mark, role)]
        marks.append((way * (step - left - 1), "good" if way == "━" else "line"))
        boss = tr("boss {target}", target=label)  # Translators: under a stop on the campaign's map, in 8 cells.
        label = boss if is_boss and step - losses >= max(9, cell_len(boss)) else label
        gap = max(0, step - cell_len(label) - losses)
        labels += [" " * (gap // 2), (label, role), ("×" * losses, "bad"), " " * (gap - gap // 2)]
    return [Text.assemble(*marks), Text.assemble(*labels)]


def _grid_lines(grid: Grid, room: int) -> list[Text]:
    widths = [max(cell.cell_len for cell in column) for column in zip(*grid.rows, strict=True)]
    gap = max(1, min(3, (room - sum(widths)) // max(1, len(widths) - 1)))
    return [
        Text(" " * gap).join(cell + " " * (width - cell.cell_len) for cell, width in zip(row, widths, strict=True))
        for row in grid.rows
    ]
