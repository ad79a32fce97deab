"""The colors of each theme, at each depth that a terminal can have."""

from enum import IntEnum
from functools import cache, lru_cache
from typing import NamedTuple

from rich.color import Color as RichColor
from rich.style import Style

Color = int  # 0xRRGGBB, or the number of one of the terminal's own colors, with this bit set:
ANSI = 1 << 24
INK, PAPER = ANSI | 256, ANSI | 257  # The terminal's text and background.
BOLD = 1 << 25  # Added to an ink.
WHITE, BLACK = 0xFFFFFF, 0x000000


class Depth(IntEnum):
    NONE = 0
    BASIC = 16
    EXTENDED = 256
    TRUE = 2**24


class Colors(NamedTuple):
    background: Color
    text: Color
    faint: Color
    line: Color
    accent: Color
    good: Color
    bad: Color
    gold: Color
    hues: tuple[Color, ...]


def _ansi(*numbers: int) -> tuple[Color, ...]:
    return tuple(ANSI | number for number in numbers)


# Every hue is one of the 256 colors, so that none shifts toward another at that depth.
DARK = Colors(
    0x0B0E17, 0xE6E9F2, 0x8E929F, 0x3B435C, 0x5FD7D7, 0x87D787, 0xFF875F, 0xFFD75F,
    (0xFF5F5F, 0x5FAFFF, 0xFFD75F, 0xFF87FF, 0x5FD787, 0xAF87FF),
)  # fmt: skip
LIGHT = Colors(
    0xFCFBF7, 0x1C2030, 0x666A74, 0xB9BCC8, 0x005F87, 0x008700, 0xAF0000, 0xAF8700,
    (0xD70000, 0x005FD7, 0xAF5F00, 0xD700AF, 0x008700, 0x8700D7),
)  # fmt: skip
# Blues against oranges, of a middle lightness that reads on either background.
COLORBLIND = {
    "accent": 0x00AFAF, "good": 0x0087D7, "bad": 0xD75F00,
    "hues": (0xD75F00, 0x0087D7, 0xD7AF00, 0xD787AF, 0x00AFAF, 0x8787FF),
}  # fmt: skip
# Sixteen colors have just six hues, so the flavors get them all, and the accent is the text's own color.
BASIC_DARK = Colors(PAPER, INK, INK, ANSI | 8, INK, ANSI | 10, ANSI | 9, ANSI | 11, _ansi(9, 12, 11, 13, 10, 14))
BASIC_LIGHT = Colors(PAPER, INK, ANSI | 8, ANSI | 8, INK, ANSI | 2, ANSI | 1, ANSI | 3, _ansi(1, 4, 3, 5, 2, 6))
# For bars and lines on a background that is not known. Each has a contrast of 4 or more with black and with white.
ANYWHERE = Colors(
    PAPER, INK, 0x767676, 0x767676, 0x008787, 0x008700, 0xD70000, 0xAF5F00,
    (0xD7005F, 0x5F5FFF, 0xAF5F00, 0xD700AF, 0x008700, 0x875FD7),
)  # fmt: skip
NO_COLORS = Colors(PAPER, INK, INK, INK, INK, INK, INK, INK, (INK,) * 6)


class Palette:
    def __init__(
        self,
        depth: Depth,
        *,
        light: bool = False,
        colorblind: bool = False,
        ascii_only: bool = False,
        players: tuple[int, ...] = (1, 2),
    ) -> None:
        """`players` are the indexes of the hues that the players have chosen."""
        colors = NO_COLORS
        if depth == Depth.BASIC:
            colors = BASIC_LIGHT if light else BASIC_DARK
        elif depth:
            colors = LIGHT if light else DARK
            colors = colors._replace(**COLORBLIND) if colorblind else colors  # type: ignore[arg-type]
        self.background, self.text, self.faint, self.line, self.accent, self.good, self.bad, self.gold = colors[:8]
        self.hues = colors.hues
        self.players = tuple(self.hues[hue] for hue in players)
        self.depth, self.light, self.ascii_only = depth, light, ascii_only
        self.tints = depth >= Depth.EXTENDED  # Whether colors can be mixed.
        self.pixels = bool(depth) and not ascii_only  # Whether half blocks can make pictures.
        self.style = lru_cache(maxsize=8192)(self._style)

        # The styles that a game's sentences name: an ink, and a paper if it has one.
        self.roles: dict[str, tuple[Color, Color | None]] = {
            "faint": (self.faint, None),
            "line": (self.line, None),
            "accent": (self.accent | BOLD, None),
            "good": (self.good | BOLD, None),
            "bad": (self.bad | BOLD, None),
            "gold": (self.gold | BOLD, None),
            "name": (self.text | BOLD, None),
            "cursor": (self.background | BOLD, self.accent),
        }
        for prefix, inks in (("hue", self.hues), ("player", self.players)):
            self.roles |= {f"{prefix}.{number}": (ink, None) for number, ink in enumerate(inks)}
        if colors is BASIC_LIGHT:  # Yellow cannot be read on white, so it goes behind the letters.
            self.roles |= {role: (ANSI, ANSI | 3) for role, (ink, _) in self.roles.items() if ink & ~BOLD == ANSI | 3}

    @property
    def black_on_white(self) -> tuple[Color, Color] | None:
        """The ink and paper of a QR code, as a camera needs them. None if this palette cannot draw one."""
        if not self.pixels:
            return None
        return (BLACK, WHITE) if self.tints else (ANSI, ANSI | 15)

    def mix(self, base: Color, color: Color, share: float) -> Color:
        """The color that share of the way from `base` to `color`. Without `tints`, it is one of the two."""
        if not self.tints:
            return color if share > 0.4 else base
        return _mix(base, color, round(share * 32))

    def fade(self, color: Color, strength: float) -> Color:
        return self.mix(self.background, color, strength)

    def tint(self, color: Color, strength: float) -> Color:
        """A faint background color. The 256 colors have no faint hues, so there it is gray."""
        return self.fade(color, strength) if self.depth == Depth.TRUE else self.fade(self.text, 0.7 * strength)

    def dim(self, color: Color) -> Color:
        """The color of something out of play. With 256 colors it fades less, or the hue would be lost."""
        return self.fade(color, 0.6 if self.depth == Depth.TRUE else 0.8)

    def shade(self, color: Color, light: float) -> Color:
        """The color, made lighter if `light` is above 0, and darker if it is below."""
        return self.mix(color, WHITE if light > 0 else BLACK, abs(light)) if self.tints else color

    def ink_on(self, paper: Color) -> Color:
        """The ink for letters on a block of that color."""
        if self.depth == Depth.BASIC and paper != INK:
            return ANSI | (15 if paper in _ansi(1, 4, 5, 8) else 0)
        return self.background

    def _style(self, ink: Color, paper: Color) -> Style:
        bold, ink = bool(ink & BOLD), ink & ~BOLD
        reverse = ink != paper and (ink == PAPER or paper == INK)
        if reverse:
            ink, paper = paper, ink
        return Style(color=self._rich(ink), bgcolor=self._rich(paper), bold=bold or None, reverse=reverse or None)

    def _rich(self, color: Color) -> RichColor | None:
        if color & ANSI:
            return None if color in (INK, PAPER) else RichColor.from_ansi(color & 15)
        return RichColor.from_rgb(*_rgb(color)) if self.depth == Depth.TRUE else RichColor.from_ansi(_nearest(color))


def _rgb(color: Color) -> tuple[int, int, int]:
    return color >> 16, color >> 8 & 255, color & 255


@lru_cache(maxsize=32768)
def _mix(base: Color, color: Color, steps: int) -> Color:
    steps = max(0, min(32, steps))
    red, green, blue = (one + (other - one) * steps // 32 for one, other in zip(_rgb(base), _rgb(color), strict=True))
    return red << 16 | green << 8 | blue


@cache
def _nearest(color: Color) -> int:
    """The nearest of the 256 colors. Rich's own conversion would turn a faint tint into a strong color."""
    parts, levels = _rgb(color), (0, 95, 135, 175, 215, 255)
    red, green, blue = (min(range(6), key=lambda index: abs(levels[index] - part)) for part in parts)
    gray = max(0, min(23, round((sum(parts) / 3 - 8) / 10)))
    from_cube = sum((levels[index] - part) ** 2 for index, part in zip((red, green, blue), parts, strict=True))
    from_gray = sum((8 + 10 * gray - part) ** 2 for part in parts)
    return 16 + 36 * red + 6 * green + blue if from_cube < from_gray else 232 + gray
