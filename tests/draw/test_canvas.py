import io
import itertools
import random

import pytest
from rich.color import Color
from rich.console import Console

from hadronize.core.text import Text
from hadronize.draw.box import Box
from hadronize.draw.canvas import Canvas
from hadronize.draw.palette import Depth, Palette
from hadronize.terminal.screen.painter import Painter
from tests.pictures import PALETTES, rows_of


def test_a_row_keeps_its_width_whatever_is_drawn_over_wide_characters():
    pick = random.Random(1)
    for _ in range(200):
        canvas = Canvas(12, 1, pick.choice(PALETTES))
        for _ in range(4):
            x = pick.randint(-3, 12)
            canvas.write(
                Box(x, 0, pick.randint(0, 9), 1), Text(pick.choice(["量子量", "e\u0308x", "👩\u200d🔬", "ab"]))
            )
            canvas.pixel(pick.randrange(12), 0, canvas.palette.hues[0])
        rows_of(canvas)


@pytest.mark.parametrize("depth", [Depth.BASIC, Depth.EXTENDED, Depth.TRUE])
@pytest.mark.parametrize("light", [False, True])
@pytest.mark.parametrize("colorblind", [False, True])
def test_no_two_hues_merge_and_no_text_is_lost_in_its_background(depth, light, colorblind):
    palette = Palette(depth, light=light, colorblind=colorblind)

    def lightness(color):
        return sum(part * weight for part, weight in zip(color.get_truecolor(), (0.3, 0.59, 0.11), strict=True))

    assert len({palette.style(hue, palette.background).color.get_truecolor() for hue in palette.hues}) == 6
    white, black = Color.parse("#ffffff"), Color.parse("#000000")
    default_ink, default_paper = (black, white) if light else (white, black)
    inks = [*palette.roles.values(), (palette.text, None), (palette.line, None)]
    for ink, paper in [*inks, *((palette.ink_on(hue), hue) for hue in palette.hues)]:
        style = palette.style(ink, palette.background if paper is None else paper)
        assert abs(lightness(style.color or default_ink) - lightness(style.bgcolor or default_paper)) > 25


def test_only_changed_rows_are_written():
    out, palette = io.StringIO(), PALETTES[0]
    painter = Painter(Console(file=out, force_terminal=True, legacy_windows=False))
    written = []
    for words in ("one", "one", "two"):
        canvas = Canvas(10, 3, palette)
        for y, text in zip(itertools.count(), ("top", words, "end")):
            canvas.put(0, y, text, palette.text)
        start = out.tell()
        painter.paint(canvas)
        written.append(out.getvalue()[start:])
    assert "top" in written[0] and written[1] == ""
    assert written[2] == "\x1b[?2026h\x1b[2;1Htwo       \x1b[?2026l"


def test_an_older_windows_console_is_told_each_row():
    console, moves = Console(file=io.StringIO(), force_terminal=True, legacy_windows=True), []
    console.print = lambda segments, **_: moves.extend(
        each.control[0][1:] for each in segments.segments if each.control
    )
    Painter(console).paint(Canvas(4, 2, Palette(Depth.BASIC)))
    assert moves == [(1, 1), (1, 2)]
