"""A terminal's screen as an image. It needs the DejaVu Sans Mono font."""

from functools import cache

import pyte
from PIL import Image, ImageColor, ImageDraw, ImageFont

WIDTH, HEIGHT = 8, 16  # Of a cell.
# pyte's names for the terminal's own colors, with xterm's values.
NAMED = {
    "black": "000000", "red": "cd0000", "green": "00cd00", "brown": "cdcd00",
    "blue": "0000ee", "magenta": "cd00cd", "cyan": "00cdcd", "white": "e5e5e5",
    "brightblack": "7f7f7f", "brightred": "ff0000", "brightgreen": "00ff00", "brightbrown": "ffff00",
    "brightblue": "5c5cff", "brightmagenta": "ff00ff", "bfightmagenta": "ff00ff", "brightcyan": "00ffff",
    "brightwhite": "ffffff",
}  # fmt: skip
# A terminal draws these itself, so that they meet at the cells' edges.
HALVES = {"▀": (0, HEIGHT // 2), "▄": (HEIGHT // 2, HEIGHT), "█": (0, HEIGHT)}
DOTS = ((0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3))


@cache
def _font(bold: bool) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype("DejaVuSansMono-Bold.ttf" if bold else "DejaVuSansMono.ttf", 13.3)


@cache
def _cell(char: str, ink: str, paper: str, bold: bool) -> Image.Image:
    color = ImageColor.getrgb(f"#{NAMED.get(ink, ink)}")
    image = Image.new("RGB", (WIDTH, HEIGHT), f"#{NAMED.get(paper, paper)}")
    draw = ImageDraw.Draw(image)
    if char in HALVES:
        draw.rectangle((0, HALVES[char][0], WIDTH, HALVES[char][1] - 1), color)
    elif "\u2800" <= char <= "\u28ff":
        for bit, (x, y) in enumerate(DOTS):
            if ord(char) >> bit & 1:
                draw.rectangle((4 * x + 1, 4 * y + 1, 4 * x + 2, 4 * y + 2), color)
    else:
        draw.text((0, 0), char, color, _font(bold and not "─" <= char <= "╿"))
    return image


def render(screen: pyte.Screen, ink: str = "e5e5e5", paper: str = "000000") -> Image.Image:
    """`ink` and `paper` are the terminal's default colors."""
    image = Image.new("RGB", (screen.columns * WIDTH, screen.lines * HEIGHT))
    for y in range(screen.lines):
        for x in range(screen.columns):
            cell = screen.buffer[y][x]
            colors = [ink if cell.fg == "default" else cell.fg, paper if cell.bg == "default" else cell.bg]
            image.paste(
                _cell(cell.data, *(colors[::-1] if cell.reverse else colors), cell.bold), (x * WIDTH, y * HEIGHT)
            )
    return image
