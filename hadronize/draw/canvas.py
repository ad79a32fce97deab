"""The grid: text, boxes, half-block pixels and braille dots."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Literal

from rich.cells import cell_len, split_graphemes
from rich.console import Console, ConsoleOptions
from rich.segment import Segment

from hadronize.core.text import Text
from hadronize.draw.box import Box
from hadronize.draw.glyphs import BRAILLE, DOT_BITS, TO_ASCII
from hadronize.draw.palette import BOLD, Color, Palette

Align = Literal["left", "center", "right"]
Target = int | str  # What a click there means: a move, or a key.
Row = tuple[list[str], list[Color], list[Color]]  # Characters, inks and papers.

ROUND, HEAVY = "╭╮╰╯─│", "┏┓┗┛━┃"


class Canvas:
    """A grid of cells. Drawing outside it is ignored. A wide character is followed by an empty cell."""

    def __init__(self, width: int, height: int, palette: Palette) -> None:
        self.width, self.height, self.palette = width, height, palette
        self.box = Box(0, 0, width, height)
        self.rows: list[Row] = [
            ([" "] * width, [palette.text] * width, [palette.background] * width) for _ in range(height)
        ]
        self.targets: list[tuple[Box, Target]] = []

    def target_at(self, x: int, y: int) -> Target | None:
        return next((target for box, target in reversed(self.targets) if box.holds(x, y)), None)

    def fill(self, box: Box, paper: Color) -> None:
        ink = self.palette.background if paper == self.palette.text else self.palette.text
        left, right = max(0, box.x), min(self.width, box.right)
        for chars, inks, papers in self.rows[max(0, box.y) : max(0, box.bottom)] if left < right else ():
            chars[left:right] = " " * (right - left)
            inks[left:right] = [ink] * (right - left)
            papers[left:right] = [paper] * (right - left)

    def blank_paper(self, box: Box) -> Color | None:
        """The box's background color, if the box is empty, of one color and wholly on the canvas."""
        left, right = box.x, box.right
        if left < 0 or box.y < 0 or right > self.width or box.bottom > self.height:
            return None
        paper = self.rows[box.y][2][left]
        spaces, plain, even = [" "] * box.width, [self.palette.text] * box.width, [paper] * box.width
        for chars, inks, papers in self.rows[box.y : box.bottom]:
            if chars[left:right] != spaces or inks[left:right] != plain or papers[left:right] != even:
                return None
        return paper

    def paste(self, x: int, y: int, patch: "Canvas") -> None:
        for row, source in zip(self.rows[y:], patch.rows, strict=False):
            row[0][x : x + patch.width], row[1][x : x + patch.width], row[2][x : x + patch.width] = source

    def put(self, x: int, y: int, text: str, ink: Color, paper: Color | None = None) -> int:
        """Write in one style, over the paper that is there if none is given. Returns the column after the text."""
        cells = _cells(text)
        end = x + len(cells)
        left, right = x if x > 0 else 0, end if end < self.width else self.width  # Quicker than max and min.
        if 0 <= y < self.height and left < right:
            chars, inks, papers = self.rows[y]
            chars[left:right] = cells[left - x : right - x]
            inks[left:right] = [ink] * (right - left)
            if paper is not None:
                papers[left:right] = [paper] * (right - left)
        return end

    def write(self, box: Box, text: Text, align: Align = "left") -> Box:
        """Write one line in the colors of its roles, cut to the box. Returns the cells that it took."""
        width = len(_cells(text.plain))
        if width > box.width:
            if box.width < 1:
                return box._replace(width=0)
            text, width = text.cut(box.width), box.width
        x = box.x + {"left": 0, "center": (box.width - width) // 2, "right": box.width - width}[align]
        plain, roles = text.plain, self.palette.roles
        self.put(x, box.y, plain, self.palette.text)
        for start, words, role in text.placed():
            if role == "bold" or role in roles:
                ink, paper = roles["name" if role == "bold" else str(role)]
                self.put(x + len(_cells(plain[:start])), box.y, words, ink, paper)
        return Box(x, box.y, width, 1)

    def write_lines(self, box: Box, lines: list[Text], align: Align = "left") -> None:
        for row, line in enumerate(lines[: max(0, box.height)]):
            self.write(box.rows(row), line, align)

    def chip(self, x: int, y: int, text: str, paper: Color) -> int:
        """Bold letters on a block of color."""
        return self.put(x, y, text, self.palette.ink_on(paper) | BOLD, paper)

    def frame(self, box: Box, ink: Color, lines: str = ROUND) -> None:
        top_left, top_right, bottom_left, bottom_right, across, down = list(lines)
        self.put(box.x, box.y, top_left + across * (box.width - 2) + top_right, ink)
        self.put(box.x, box.bottom - 1, bottom_left + across * (box.width - 2) + bottom_right, ink)
        for y in range(box.y + 1, box.bottom - 1):
            self.put(box.x, y, down, ink)
            self.put(box.right - 1, y, down, ink)

    def pixel(self, x: int, y: int, color: Color, opacity: float = 1) -> None:
        """Color half a cell. There are two to a row, which makes them about square."""
        if not (0 <= x < self.width and 0 <= y < 2 * self.height):
            return
        chars, inks, papers = self.rows[y >> 1]
        char, ink, paper = chars[x], inks[x], papers[x]
        halves = [ink, paper] if char == "▀" else [paper, ink] if char == "▄" else [paper, paper]
        halves[y & 1] = color if opacity == 1 else self.palette.mix(halves[y & 1], color, opacity)
        top, bottom = halves
        if top == bottom != self.palette.background:
            chars[x], inks[x], papers[x] = " ", self.palette.background, top
        elif top == self.palette.background:  # The terminal's own background cannot be used as an ink.
            chars[x], inks[x], papers[x] = "▄", bottom, top
        else:
            chars[x], inks[x], papers[x] = "▀", top, bottom

    def dot(self, point: complex, ink: Color) -> None:
        """A fine dot at a point, in pixels. It goes behind anything that is already there."""
        column, row = int(2 * point.real + 2) - 2, int(2 * point.imag + 4) - 4
        x, y = column >> 1, row >> 2
        if not (0 <= x < self.width and 0 <= y < self.height):
            return
        chars, inks, papers = self.rows[y]
        char = chars[x]
        blank = char == " " and inks[x] == self.palette.text
        if ink == papers[x] or not (blank or "\u2800" <= char <= "\u28ff"):
            return
        dots = 0 if char == " " else ord(char)
        chars[x] = "." if self.palette.ascii_only else chr(BRAILLE | dots | DOT_BITS[row & 3][column & 1])
        inks[x] = ink

    def segments(self, y: int) -> Iterator[Segment]:
        chars, inks, papers = self.rows[y]
        if "" in chars or cell_len("".join(chars)) != self.width:
            chars = _without_half_characters(chars)
        start, style, ascii_only = 0, self.palette.style, self.palette.ascii_only
        for end in range(1, self.width + 1):
            if end == self.width or inks[end] != inks[start] or papers[end] != papers[start]:
                text = "".join(chars[start:end])
                yield Segment(text.translate(TO_ASCII) if ascii_only else text, style(inks[start], papers[start]))
                start = end

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> Iterator[Segment]:
        for y in range(self.height):
            yield from self.segments(y)
            yield Segment.line()


@lru_cache(maxsize=4096)
def _cells(text: str) -> tuple[str, ...]:
    """The content of each cell. A character of no width joins its neighbor."""
    if text.isascii():
        return tuple(text)
    cells: list[str] = []
    waiting = ""
    for start, end, width in split_graphemes(text)[0]:
        waiting += text[start:end]
        if width:
            cells += [waiting, *[""] * (width - 1)]
            waiting = ""
    return tuple(cells)


def _without_half_characters(chars: list[str]) -> list[str]:
    """The row, with a space for each wide character that has been half covered."""
    cells: list[str] = []
    while (x := len(cells)) < len(chars):
        width = cell_len(chars[x])
        whole = width and chars[x + 1 : x + width] == [""] * (width - 1)
        cells += chars[x : x + width] if whole else [" "]
    return cells
