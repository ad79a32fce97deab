"""How things are shown. A flag comes first, then what was remembered, and then the default."""

import os
import sys
from enum import StrEnum
from typing import TYPE_CHECKING, NamedTuple, TextIO

from hadronize.core.errors import BadInput
from hadronize.core.language import ENGLISH, find_language, languages, set_own_language
from hadronize.core.wording import brief, listed
from hadronize.terminal.streams import has_screen, is_terminal

if TYPE_CHECKING:
    from rich.console import Console

    from hadronize.draw.palette import Palette


class Speed(StrEnum):
    slow = "slow"
    normal = "normal"
    fast = "fast"
    instant = "instant"


class Theme(StrEnum):
    dark = "dark"
    light = "light"
    colorblind = "colorblind"


PACE = {"slow": 1.8, "normal": 1.0, "fast": 0.4, "instant": 0.0}
HUES = ("red", "blue", "yellow", "pink", "green", "violet")  # In the order of a palette's.


class Preference(NamedTuple):
    label: str
    values: tuple[str, ...]
    default: str


AUTO = "auto"  # The system's language.
OPTIONS = {
    "language": Preference("Language", (), AUTO),
    "theme": Preference("Theme", tuple(Theme), Theme.dark),
    "speed": Preference("Speed", tuple(Speed), Speed.normal),
    "characters": Preference("Characters", ("unicode", "ascii"), "unicode"),
    "mouse": Preference("Mouse", ("on", "off"), "on"),
    "first_color": Preference("Black Hole, [ ]", HUES, "blue"),
    "second_color": Preference("Black Hole, ( )", HUES, "yellow"),
}


class Appearance:
    def __init__(
        self,
        plain: bool = False,
        json: bool = False,
        speed: Speed | None = None,
        theme: Theme | None = None,
        ascii_only: bool | None = None,
        mouse: bool | None = None,
        bell: bool = True,
        lang: str | None = None,
    ) -> None:
        self.plain, self.json, self.bell = plain, json, bell
        self.on_screen = not plain and not json and has_screen()
        self.options = {name: option.default for name, option in OPTIONS.items()}
        if _light_terminal():
            self.options["theme"] = Theme.light
        if is_terminal(sys.stdout):  # What goes down a pipe is the same for everyone.
            from hadronize.store.preferences import read_options

            self.options |= read_options({name: option.values or self.values(name) for name, option in OPTIONS.items()})
        else:
            self.options["language"] = ENGLISH
        flags = {
            "language": lang is not None and parse_language(lang),
            "speed": speed,
            "theme": theme,
            "characters": {True: "ascii", False: "unicode", None: None}[ascii_only],
            "mouse": {True: "on", False: "off", None: None}[mouse],
        }
        self.options |= {name: value for name, value in flags.items() if value}
        self._speak()

    @property
    def pace(self) -> float:
        return PACE[self.options["speed"]]

    @property
    def ascii_only(self) -> bool:
        return self.options["characters"] == "ascii"

    def values(self, name: str) -> list[str]:
        """Those that an option can now have. Two players cannot share a color."""
        if name == "language":
            return [AUTO, *languages()]
        taken = self.options.get({"first_color": "second_color", "second_color": "first_color"}.get(name, ""))
        return [value for value in OPTIONS[name].values if value != taken]

    def change(self, name: str, value: str) -> None:
        from hadronize.store.preferences import remember_option

        self.options[name] = value
        remember_option(name, value)
        self._speak()

    def _speak(self) -> None:
        set_own_language(_system_language() if (code := self.options["language"]) == AUTO else code)

    def palette(self, console: "Console") -> "Palette":
        from hadronize.draw.palette import Depth, Palette

        theme = self.options["theme"]
        depths = {None: Depth.NONE, "256": Depth.EXTENDED, "truecolor": Depth.TRUE}
        return Palette(
            Depth.NONE if console.no_color else depths.get(console.color_system, Depth.BASIC),
            light=theme == Theme.light or (theme == Theme.colorblind and _light_terminal()),
            colorblind=theme == Theme.colorblind,
            ascii_only=self.ascii_only or not console.encoding.startswith("utf"),
            players=tuple(HUES.index(self.options[name]) for name in ("first_color", "second_color")),
        )

    def console(self, file: TextIO) -> "Console":
        """For a stream that is known to be a terminal, whatever the environment tells Rich."""
        from rich.console import Console

        return Console(
            file=file, force_terminal=True, force_interactive=True, markup=False, emoji=False, highlight=False
        )


def parse_language(text: str) -> str:
    if not (code := find_language(text)):
        raise BadInput(f"There is no language {brief(text)} here. Use {listed(languages())}.")
    return code


def _system_language() -> str:
    """As gettext finds it: LANGUAGE lists several, and counts unless the locale is C."""
    own = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), "")
    if sys.platform == "win32" and not own:
        import ctypes
        import locale

        own = locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    wanted = [*os.environ.get("LANGUAGE", "").split(":"), own] if own not in ("", "C", "POSIX") else []
    return next(filter(None, map(find_language, filter(None, wanted))), ENGLISH)


def _light_terminal() -> bool:
    # Some terminals say "foreground;background" here, and 7 and 15 are the whites.
    return os.environ.get("COLORFGBG", "").rpartition(";")[2] in ("7", "15")
