"""Above the chambers: the new quark, what is happening, and what the choice under the cursor would do."""

from hadronize.core.punctuation import in_a_row
from hadronize.core.text import Text, first_fitting
from hadronize.draw.box import Box
from hadronize.draw.canvas import Canvas
from hadronize.draw.wrapping import clipped, within, wrapped
from hadronize.games.hadronize.drawing.beam import LETTERS_WIDTH, draw_beam, draw_new_quark
from hadronize.games.hadronize.drawing.captions import caption, previews
from hadronize.games.hadronize.drawing.layout import Layout
from hadronize.games.hadronize.drawing.moment import Moment
from hadronize.games.hadronize.drawing.plays import has_room

CENTERED = 72  # From this width on, the quark is in the middle, with words on both sides.


def draw_stage(canvas: Canvas, layout: Layout, moment: Moment) -> complex:
    """Returns the point that the new quark is at."""
    box = layout.stage
    quarks = len(moment.before.beam)
    if moment.kind == "fire" and has_room(layout):  # The card takes the quark's place.
        return box.center
    if not has_room(layout) or moment.over or (quarks > 1 and box.width < CENTERED):
        if quarks == 1 or moment.over or not box.height:
            _draw_words_only(canvas, box, moment)
            return box.rows(-1).center
        height = box.height - 1 if box.height >= 4 else 1
        _draw_words_only(canvas, box.rows(0, box.height - height), moment)
        return draw_beam(canvas, box.rows(-height, height).centered(12 * quarks, height), moment)
    if moment.chain:  # The cards take the quark's place.
        return box.center

    forked = box.height >= 7
    box = box.rows(0, box.height - forked)
    size = min(2 * (box.height - (box.height >= 8)), box.width // 4)
    halo = size // 2 if forked and box.width >= 90 and quarks == 1 else 0
    if quarks > 1:
        quark = box.centered(quarks * max(LETTERS_WIDTH, min(size, box.width // 8)), box.height)
        source = draw_beam(canvas, quark, moment)
        quark = quark.inset(2)
    else:
        quark = box.centered(size, box.height) if box.width >= CENTERED else box.columns(2, size)
        draw_new_quark(canvas, source := quark.center, size, moment, halo)
    if forked:
        _draw_fork(canvas, layout, moment, int(source.real), box.bottom)

    after = Box(quark.right + 3 + halo, box.y, box.right - quark.right - 4 - halo, box.height)
    if box.width < CENTERED:
        lines = _fitted_caption(moment, after.width, after.height)
        canvas.write_lines(after.centered(after.width, len(lines)), lines)
        return source
    before = Box(box.x + 1, box.y, quark.x - box.x - 4 - halo, box.height)
    rows = box.centered(box.width, 4)
    lines = _fitted_caption(moment, before.width, box.bottom - rows.y)
    canvas.write_lines(before._replace(y=rows.y, height=box.bottom - rows.y), lines, "right")
    after = after._replace(y=rows.y, height=max(4, box.bottom - rows.y))
    canvas.write_lines(after, previews(moment, after.width, after.height))
    return source


def _fitted_caption(moment: Moment, width: int, height: int) -> list[Text]:
    """The caption, cut to fit. Its last line is kept longest, and then its first."""
    lines = caption(moment, width)
    while lines[1:] and len(wrapped(lines, width)) > height:
        del lines[-2]
    return within(Text("\n").join(lines), width, height)


def _draw_words_only(canvas: Canvas, box: Box, moment: Moment) -> None:
    lines = caption(moment, box.width)
    if not lines or not box.height:
        return
    if len(lines) > box.height:  # The flavors are the part to lose, since the lit columns say the same.
        lines = [first_fitting(box.width, in_a_row(*lines), in_a_row(lines[0], lines[-1]), lines[-1])]
    lines = [clipped(line, box.width) for line in lines]
    canvas.write_lines(box.centered(box.width, len(lines)), lines, "center")


def _draw_fork(canvas: Canvas, layout: Layout, moment: Moment, middle: int, y: int) -> None:
    """Lines from the quark to the columns that it may become."""
    ends = {layout.columns[flavor][0] + (layout.columns[flavor][1] - 1) // 2: flavor for flavor in moment.lit}
    left, right = min(middle, *ends), max(middle, *ends)
    for x in range(left, right + 1):
        beyond = [end for end in ends if (end >= x >= middle) or (end <= x <= middle)]
        flavor = ends[min(beyond, key=lambda end: abs(end - x))]
        sides = (x > left) + 2 * (x < right)
        shapes = "│┤├┼" if x == middle and x in ends else "│╯╰┴" if x == middle else "│╮╭┬" if x in ends else "────"
        canvas.put(x, y, shapes[sides], canvas.palette.fade(canvas.palette.hues[flavor], 0.7))
