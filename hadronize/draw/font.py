"""Large letters, five pixels high, and a ribbon for words that have none."""

import unicodedata
from collections.abc import Sequence
from functools import cache

from rich.cells import split_graphemes

from hadronize.core.text import cell_len
from hadronize.draw.box import Box
from hadronize.draw.canvas import HEAVY, Canvas
from hadronize.draw.palette import BOLD, Color

HEIGHT = 5
RIBBON_ROWS = 3
GLYPHS = {
    "A": ".##. #..# #### #..# #..#",
    "B": "###. #..# ###. #..# ###.",
    "C": ".### #... #... #... .###",
    "D": "###. #..# #..# #..# ###.",
    "E": "#### #... ###. #... ####",
    "F": "#### #... ###. #... #...",
    "G": ".### #... #.## #..# .###",
    "H": "#..# #..# #### #..# #..#",
    "I": "### .#. .#. .#. ###",
    "J": "..## ...# ...# #..# .##.",
    "K": "#..# #.#. ##.. #.#. #..#",
    "L": "#... #... #... #... ####",
    "M": "#...# ##.## #.#.# #...# #...#",
    "N": "#..# ##.# #.## #..# #..#",
    "O": ".##. #..# #..# #..# .##.",
    "P": "###. #..# ###. #... #...",
    "Q": ".##. #..# #..# #.#. .#.#",
    "R": "###. #..# ###. #.#. #..#",
    "S": ".### #... .##. ...# ###.",
    "T": "##### ..#.. ..#.. ..#.. ..#..",
    "U": "#..# #..# #..# #..# .##.",
    "V": "#...# #...# #...# .#.#. ..#..",
    "W": "#...# #...# #.#.# ##.## #...#",
    "X": "#...# .#.#. ..#.. .#.#. #...#",
    "Y": "#...# .#.#. ..#.. ..#.. ..#..",
    "Z": "#### ...# .##. #... ####",
    "+": "... .#. ### .#. ...",
    "0": "### #.# #.# #.# ###",
    "1": ".#. ##. .#. .#. ###",
    "2": "### ..# ### #.. ###",
    "3": "### ..# .## ..# ###",
    "4": "#.# #.# ### ..# ..#",
    "5": "### #.. ### ..# ###",
    "6": "### #.. ### #.# ###",
    "7": "### ..# ..# .#. .#.",
    "8": "### #.# ### #.# ###",
    "9": "### #.# ### ..# ###",
    "!": "# # # . #",
    "¡": "# . # # #",
    "?": "###. ...# .##. .... .#..",
    "¿": "..#. .... .##. #... .###",
    " ": ".. .. .. .. ..",
    "נ": ".##. ...# ...# ...# ####",
    "ג": ".##. ..#. ..#. .##. #..#",
    "ה": "##### ....# #...# #...# #...#",
    "ש": "#.#.# #.#.# #.#.# ##..# ####.",
}
ACCENTS = {
    "\u0300": ".#.. ..#.",
    "\u0301": "..#. .#..",
    "\u0302": ".##. #..#",
    "\u0303": ".#.# #.#.",
    "\u0308": "#..#",
}


def has_letters(words: str) -> bool:
    """Whether the font can spell the words. Its Hebrew letters are only for a dreidel's faces."""
    return all(letter < "\u0250" and _glyph(letter) for letter in words)


def letters_width(words: str) -> int:
    return sum(len(_glyph(letter)[0]) + 1 for letter in words) - 1


def _letters_height(words: str) -> int:
    return max((len(_glyph(letter)) for letter in words), default=HEIGHT)


@cache
def _glyph(letter: str) -> list[str]:
    """A letter's rows of pixels, with any accent on top. Empty if the font lacks the letter."""
    base, *accents = list(unicodedata.normalize("NFD", letter))
    rows = GLYPHS.get(base, "").split()
    if not rows or not accents:
        return rows
    width, marks = len(rows[0]), ACCENTS.get("".join(accents), "").split()
    return [*(row[:width].center(width, ".") for row in marks), "." * width, *rows] if marks else []


def draw_letters(canvas: Canvas, center: complex, words: str, colors: Sequence[Color], scale: int = 1) -> None:
    """The letters take the colors by turns."""
    left = int(center.real - scale * letters_width(words) / 2 + 0.5)
    bottom = int(center.imag - scale * (height := _letters_height(words)) / 2) + scale * height
    for index, letter in enumerate(words):
        rows, color = _glyph(letter), colors[index % len(colors)]
        top = bottom - len(rows) * scale
        for y in range(top, bottom):
            down = max(0, y - bottom + HEIGHT * scale)
            shaded = canvas.palette.shade(color, 0.25 - 0.45 * down / (HEIGHT * scale)) if colors[1:] else color
            for x in range(len(rows[0]) * scale):
                if rows[(y - top) // scale][x // scale] == "#":
                    canvas.pixel(left + x, y, shaded)
        left += (len(rows[0]) + 1) * scale


def headline_rows(words: str, box: Box) -> int:
    """The rows that `draw_headline` can use, in a box of this size."""
    if has_letters(words):
        height = _letters_height(words)
        if scale := min(3, (box.width - 2) // letters_width(words), 2 * box.height // height):
            return (height * scale + 1) // 2
    is_basic = words.isascii() and has_letters(words)
    return RIBBON_ROWS if not is_basic and box.height >= RIBBON_ROWS and cell_len(words) + 4 <= box.width else 1


def draw_headline(canvas: Canvas, box: Box, words: str, colors: Sequence[Color]) -> None:
    """Write in large letters if the font has them and the box has room, or else on a ribbon, or in one row."""
    height = _letters_height(words)
    scale = 2 * box.height // height if has_letters(words) and letters_width(words) <= box.width else 0
    if scale and not canvas.palette.ascii_only:
        draw_letters(canvas, box.center, words, colors, scale)
    elif scale and box.height >= height:
        _draw_in_hashes(canvas, box.centered(letters_width(words), height), words, colors)
    elif box.height >= RIBBON_ROWS and not (words.isascii() and has_letters(words)):
        _draw_ribbon(canvas, box.centered(box.width, RIBBON_ROWS), words, colors)
    else:
        letters = _spaced(words, box.width)
        x = box.x + (box.width - cell_len("".join(letters))) // 2
        for index, letter in enumerate(letters):
            x = canvas.put(x, box.y + box.height // 2, letter, colors[index % len(colors)] | BOLD)


def _spaced(words: str, width: int) -> list[str]:
    """The letters, with a space between them if there is room."""
    letters = [words[start:end] for start, end, _ in split_graphemes(words)[0]]
    gap = " " * (cell_len(words) + len(letters) < width)
    return [gap * bool(index) + letter for index, letter in enumerate(letters)]


def _draw_in_hashes(canvas: Canvas, box: Box, words: str, colors: Sequence[Color]) -> None:
    x = box.x
    for index, letter in enumerate(words):
        rows = _glyph(letter)
        for y, marks in enumerate(rows, box.bottom - len(rows)):
            canvas.put(x, y, marks.replace(".", " "), colors[index % len(colors)] | BOLD)
        x += len(rows[0]) + 1


def _draw_ribbon(canvas: Canvas, box: Box, words: str, colors: Sequence[Color]) -> None:
    """A band in one of the colors, with a tail of them all at each end."""
    palette, words = canvas.palette, "".join(_spaced(words, box.width - 8))
    band = box.centered(cell_len(words) + 8, RIBBON_ROWS)
    ink = colors[len(colors) // 3]  # Of all the hues, that is the yellow.
    canvas.fill(band, palette.background)
    if not palette.pixels:
        canvas.frame(band, ink, HEAVY)
        canvas.put(band.x + (band.width - cell_len(words)) // 2, band.y + 1, words, ink | BOLD)
        return
    tail = [
        colors[x // 2 % len(colors)] for x in range(min(2 * len(colors) + 2 * (not colors[1:]), band.x - box.x - 2))
    ]
    for y, notch in enumerate((0, 1, 1, 0), 2 * band.y + 1):
        for x in range(band.x, band.right):
            canvas.pixel(x, y, ink)
        for out, color in enumerate(tail, 2 - notch):
            canvas.pixel(band.x - 1 - out, y, color)
            canvas.pixel(band.right + out, y, color)
    canvas.chip(band.x + (band.width - cell_len(words)) // 2, band.y + 1, words, ink)
