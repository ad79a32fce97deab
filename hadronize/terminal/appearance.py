"""How things are shown: the mode, the pace and the colors."""

import os
from enum import StrEnum
from typing import TYPE_CHECKING, NamedTuple, TextIO

from hadronize.terminal.streams import has_screen

if TYPE_CHECKING:
    from rich.console import Console


class Speed(StrEnum):
    slow = "slow"
    normal = "normal"
    fast = "fast"
    instant = "instant"


class Theme(StrEnum):
    dark = "dark"
    light = "light"
    colorblind = "colorblind"


PACE = {Speed.slow: 1.8, Speed.normal: 1.0, Speed.fast: 0.4, Speed.instant: 0.0}

# In the 256-color palette: six hues, then faint, accent, good and bad.
PALETTES = {
    Theme.dark: (203, 75, 221, 213, 84, 141, 244, 80, 114, 209),
    Theme.light: (160, 26, 130, 163, 28, 92, 244, 30, 28, 160),
    # Blues against oranges, of a middle lightness that reads on either background.
    Theme.colorblind: (166, 32, 178, 175, 37, 105, 244, 37, 32, 166),
}


class Appearance(NamedTuple):
    plain: bool = False
    json: bool = False
    speed: Speed = Speed.normal
    theme: Theme | None = None
    bell: bool = False

    @property
    def on_screen(self) -> bool:
        return not self.plain and not self.json and has_screen()

    def console(self, file: TextIO | None = None) -> "Console":
        from rich.console import Console
        from rich.theme import Theme as Styles

        *hues, faint, accent, good, bad = (f"color({code})" for code in PALETTES[self.theme or _guess_theme()])
        styles = {f"hue.{number}": hue for number, hue in enumerate(hues)}
        styles |= {"faint": faint, "accent": f"bold {accent}", "good": f"bold {good}", "bad": f"bold {bad}"}
        styles |= {"name": "bold", "cursor": f"bold reverse {accent}"}
        return Console(
            file=file,
            theme=Styles(styles),
            force_terminal=False if self.plain else None,
            markup=False,
            emoji=False,
            highlight=False,
        )


def _guess_theme() -> Theme:
    # Some terminals say "foreground;background" here, and 7 and 15 are the whites.
    return Theme.light if os.environ.get("COLORFGBG", "").rpartition(";")[2] in ("7", "15") else Theme.dark
