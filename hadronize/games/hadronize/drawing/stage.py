"""Above the chambers: the new quark, what is happening, and what the choice under the cursor would do."""

import cmath

from hadronize.core.text import Text, first_fitting
from hadronize.draw.box import Box
from hadronize.draw.canvas import Canvas, wrapped
from hadronize.draw.motion import ease, ease_out, phase
from hadronize.draw.palette import BOLD, Color
from hadronize.draw.shapes import draw_card, pinwheel, sector
from hadronize.games.cards import faces
from hadronize.games.hadronize.drawing.captions import caption, previews
from hadronize.games.hadronize.drawing.layout import Layout
from hadronize.games.hadronize.drawing.moment import Moment
from hadronize.games.hadronize.state import Flavor

CENTERED = 72  # From this width on, the quark is in the middle, with words on both sides.


def draw_stage(canvas: Canvas, layout: Layout, moment: Moment) -> complex:
    """Returns the point that the new quark is at."""
    box = layout.stage
    if box.height < 4 or box.width < 48 or moment.over:
        _draw_words_only(canvas, box, moment)
        return box.rows(-1).center

    if moment.beat and moment.kind == "card":
        _draw_played(canvas, box, moment, *moment.beat.event)
        return box.center

    forked = box.height >= 7
    box = box.rows(0, box.height - forked)
    size = min(2 * (box.height - (box.height >= 8)), box.width // 4)
    halo = size // 2 if forked and box.width >= 90 else 0
    quark = box.centered(size, box.height) if box.width >= CENTERED else box.columns(2, size)
    if forked:
        _draw_fork(canvas, layout, moment, int(quark.center.real), box.bottom)
    _draw_quark(canvas, quark.center, size, moment, halo)

    after = Box(quark.right + 3 + halo, box.y, box.right - quark.right - 4 - halo, box.height)
    if box.width < CENTERED:
        lines = wrapped(caption(moment, after.width), after.width)
        canvas.write_lines(after.centered(after.width, len(lines)), lines)
        return quark.center
    before = Box(box.x + 1, box.y, quark.x - box.x - 4 - halo, box.height)
    lines = wrapped(caption(moment, before.width), before.width)
    rows = box.centered(box.width, 4)
    canvas.write_lines(before._replace(y=rows.y, height=box.bottom - rows.y), lines, "right")
    canvas.write_lines(after._replace(y=rows.y, height=4), previews(moment, after.width))
    return quark.center


def _draw_played(canvas: Canvas, box: Box, moment: Moment, seat: int, card: str) -> None:
    """The card takes the quark's place, and opens out."""
    width = min(box.width, 12 + round(32 * ease_out(phase(moment.progress, 0, 0.2))))
    face, view = faces(moment.view)[card], moment.view.shortened(16)
    foot = view.about(seat, "[name]You[/] play", "{player} plays")
    draw_card(canvas, box.centered(width, 5), Text(card), view.worded(face.text), foot, lit=True)


def _draw_words_only(canvas: Canvas, box: Box, moment: Moment) -> None:
    lines = caption(moment, box.width)
    if not lines or not box.height:
        return
    if len(lines) > box.height:  # The flavors are the part to lose, since the lit columns say the same.
        space = Text(" ")
        short = space.join([lines[0], lines[-1]])
        lines = [first_fitting(box.width, space.join(lines), short, lines[-1])]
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


def _draw_quark(canvas: Canvas, center: complex, size: int, moment: Moment, halo: int) -> None:
    beat, flavors, progress = moment.beat, moment.possible, moment.progress
    shares: tuple[float, ...] = (1 / 3,) * 3
    turn = 0.0
    if moment.kind == "appear":
        size = max(2, 2 * round(size / 2 * ease_out(progress)))
    elif beat and moment.kind == "spin":
        turn = ease_out(progress) * (5 if beat.suspense else 1.5)
        if beat.flavor in flavors:
            loser = (1 - ease(phase(progress, 0.8 if beat.suspense else 0.6, 1))) / 3
            shares = tuple(1 - 2 * loser if flavor == beat.flavor else loser for flavor in flavors)
    elif moment.settled and moment.flavor is not None:
        flavors, shares = (moment.flavor,), (1,)

    colors = tuple(canvas.palette.hues[flavor] for flavor in flavors)
    if canvas.palette.pixels:
        pinwheel(canvas, center, size, colors, shares, turn)
    else:
        _draw_in_letters(canvas, center, size, flavors, shares, turn)
    if halo and moment.kind != "appear":
        _draw_ring(canvas, center, size, halo, colors, turn)


def _draw_ring(canvas: Canvas, center: complex, size: int, halo: int, colors: tuple[Color, ...], turn: float) -> None:
    """An orbit around the quark, with a stretch for each flavor."""

    def orbit(along: float) -> complex:
        around = cmath.rect(1, cmath.tau * along)
        return complex(around.real * (size / 2 + halo), around.imag * size * 0.3) * cmath.rect(1, -0.2)

    for index, color in enumerate(colors):
        head = (index + 0.2) / len(colors) + turn
        for step in range(steps := 9 * size // len(colors)):
            if abs(point := orbit(head - step / steps / len(colors))) > size / 2 + 0.5:
                canvas.dot(center + point, canvas.palette.fade(color, 0.9 - 0.5 * step / steps))


def _draw_in_letters(
    canvas: Canvas, center: complex, size: int, flavors: tuple[Flavor, ...], shares: tuple[float, ...], turn: float
) -> None:
    """Each part is filled with its flavor's letter."""
    left, top = int(center.real - size / 2), int(center.imag - size / 2) // 2
    for row in range(size // 2):
        for column in range(size):
            place = complex(column + 0.5, 2 * row + 1) * 2 / size - (1 + 1j)
            if abs(place) <= 1:
                flavor = flavors[sector(place, shares, turn)]
                canvas.put(left + column, top + row, flavor.word[0], canvas.palette.hues[flavor] | BOLD)
