"""Large letters, five pixels high."""

from collections.abc import Sequence

from hadronize.draw.box import Box
from hadronize.draw.canvas import Canvas
from hadronize.draw.palette import BOLD, Color

HEIGHT = 5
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
    " ": ".. .. .. .. ..",
    "נ": ".##. ...# ...# ...# ####",
    "ג": ".##. ..#. ..#. .##. #..#",
    "ה": "##### ....# #...# #...# #...#",
    "ש": "#.#.# #.#.# #.#.# ##..# ####.",
}


def has_letters(words: str) -> bool:
    return words.isascii() and set(words) <= GLYPHS.keys()


def letters_width(words: str) -> int:
    return sum(GLYPHS[letter].index(" ") + 1 for letter in words) - 1


def draw_letters(canvas: Canvas, center: complex, words: str, colors: Sequence[Color], scale: int = 1) -> None:
    """The letters take the colors by turns."""
    left = int(center.real - scale * letters_width(words) / 2 + 0.5)
    top = int(center.imag - scale * HEIGHT / 2)
    for index, letter in enumerate(words):
        rows, color = GLYPHS[letter].split(), colors[index % len(colors)]
        for y in range(HEIGHT * scale):
            shaded = canvas.palette.shade(color, 0.25 - 0.45 * y / (HEIGHT * scale)) if colors[1:] else color
            for x in range(len(rows[0]) * scale):
                if rows[y // scale][x // scale] == "#":
                    canvas.pixel(left + x, top + y, shaded)
        left += (len(rows[0]) + 1) * scale


def headline_rows(words: str, box: Box) -> int:
    """The rows that `draw_headline` can use, in a box of this size."""
    scale = min(3, (box.width - 2) // letters_width(words), 2 * box.height // HEIGHT) if has_letters(words) else 0
    return (HEIGHT * scale + 1) // 2 or 1


def draw_headline(canvas: Canvas, box: Box, words: str, colors: Sequence[Color]) -> None:
    """In large letters if the box has the rows for them, and otherwise in small ones."""
    scale = 2 * box.height // HEIGHT
    if scale and not canvas.palette.ascii_only:
        draw_letters(canvas, box.center, words, colors, scale)
    elif scale:
        x = box.x + (box.width - letters_width(words)) // 2
        tall = box.height >= HEIGHT
        for index, letter in enumerate(words if tall else ""):
            for row, marks in enumerate(GLYPHS[letter].split()):
                y = box.y + (box.height - HEIGHT) // 2 + row
                canvas.put(x, y, marks.replace(".", " "), colors[index % len(colors)] | BOLD)
            x += GLYPHS[letter].index(" ") + 1
        if not tall:
            draw_headline(canvas, box.rows(box.height // 2), words, colors)
    else:
        spaced = " ".join(words) if 2 * len(words) < box.width else words
        x = box.x + (box.width - len(spaced)) // 2
        for index, letter in enumerate(spaced):
            x = canvas.put(x, box.y, letter, colors[index // 2 % len(colors)] | BOLD)
