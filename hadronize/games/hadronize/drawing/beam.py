"""The new quark, or the several that are on offer."""

import cmath

from hadronize.core.text import Text
from hadronize.draw.box import Box
from hadronize.draw.canvas import Canvas
from hadronize.draw.motion import ease, ease_out, phase
from hadronize.draw.palette import BOLD, Color
from hadronize.draw.shapes import pinwheel, sector
from hadronize.games.hadronize.drawing.moment import Moment
from hadronize.games.hadronize.state import Flavor

QUARK_KEYS = ("first quark", "second quark", "third quark")  # The key that a click on each quark stands for.
LETTERS_WIDTH = 9


def draw_beam(canvas: Canvas, box: Box, moment: Moment) -> complex:
    """Draw the quarks side by side, each over its flavors' letters. Returns the center of the quark in hand."""
    beam = moment.before.beam
    width = box.width // len(beam)
    most = min(2 * (box.height - 1), 2 * ((width - 1) // 2))
    box = box.rows(-(most // 2 + 1), most // 2 + 1)
    slots = [box.columns(index * width, width) for index in range(len(beam))]
    for index, (slot, flavors) in enumerate(zip(slots, beam, strict=True)):
        center, is_new = slot.rows(0, box.height - 1).center, moment.kind == "appear" and index == len(beam) - 1
        if most >= 4 and index == moment.quark:
            draw_new_quark(canvas, center, most, moment, 0)
        elif most >= 4:
            size = max(4, most - 2)
            _draw_wheel(
                canvas, center, _grown(size, moment.progress) if is_new else size, tuple(sorted(flavors)), dim=True
            )
        _draw_letters(canvas, slot.rows(-1), sorted(flavors), in_hand=index == moment.quark)
        if moment.is_picking:
            canvas.targets.append((slot, QUARK_KEYS[index]))
    return slots[moment.quark].rows(0, max(1, box.height - 1)).center


def _draw_letters(canvas: Canvas, row: Box, flavors: list[Flavor], *, in_hand: bool) -> None:
    letters = Text(" ").join(Text(flavor.word[0], f"hue.{flavor:d}") for flavor in flavors)
    ends = [(mark, "accent") for mark in ("[ ", " ]")] if in_hand else ["", ""]
    canvas.write(row, Text.assemble(ends[0], letters, ends[1]), "center")


def _grown(size: int, progress: float) -> int:
    return max(2, 2 * round(size / 2 * ease_out(progress)))


def draw_new_quark(canvas: Canvas, center: complex, size: int, moment: Moment, halo: int) -> None:
    """Draw the quark in hand, as it appears, spins and settles."""
    beat, flavors, progress = moment.beat, moment.possible, moment.progress
    shares: tuple[float, ...] = (1 / 3,) * 3
    turn = 0.0
    if moment.kind == "appear" and len(moment.before.beam) == 1:
        size = _grown(size, progress)
    elif beat and moment.kind == "spin":
        turn = ease_out(progress) * (5 if beat.suspense else 1.5)
        if beat.flavor in flavors:
            loser = (1 - ease(phase(progress, 0.8 if beat.suspense else 0.6, 1))) / 3
            shares = tuple(1 - 2 * loser if flavor == beat.flavor else loser for flavor in flavors)
    elif moment.settled and moment.flavor is not None:
        flavors, shares = (moment.flavor,), (1,)
    _draw_wheel(canvas, center, size, flavors, shares, turn)
    if halo and moment.kind != "appear":
        _draw_ring(canvas, center, size, halo, tuple(canvas.palette.hues[flavor] for flavor in flavors), turn)


def _draw_wheel(
    canvas: Canvas,
    center: complex,
    size: int,
    flavors: tuple[Flavor, ...],
    shares: tuple[float, ...] = (1 / 3,) * 3,
    turn: float = 0,
    *,
    dim: bool = False,
) -> None:
    palette = canvas.palette
    if palette.pixels:
        colors = tuple(palette.dim(palette.hues[flavor]) if dim else palette.hues[flavor] for flavor in flavors)
        pinwheel(canvas, center, size, colors, shares, turn)
    else:
        _draw_in_letters(canvas, center, size, flavors, shares, turn)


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
    """Draw the quark without pixels: each sector is filled with its flavor's letter."""
    left, top = int(center.real - size / 2), int(center.imag - size / 2) // 2
    for row in range(size // 2):
        for column in range(size):
            place = complex(column + 0.5, 2 * row + 1) * 2 / size - (1 + 1j)
            if abs(place) <= 1:
                flavor = flavors[sector(place, shares, turn)]
                canvas.put(left + column, top + row, flavor.word[0], canvas.palette.hues[flavor] | BOLD)
