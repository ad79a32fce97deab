"""How things are shown. A flag comes first, then what was remembered, and then the default."""

import os
import sys
from enum import StrEnum
from functools import cache
from typing import TYPE_CHECKING, NamedTuple, TextIO

from hadronize.core.cards import COLORS
from hadronize.core.errors import BadInput
from hadronize.core.language import ENGLISH, N_, catalog, find_language, language_name, languages, set_own_language, tr
from hadronize.core.retelling import translations
from hadronize.core.wording import brief, listed
from hadronize.terminal.streams import has_screen, is_terminal, warn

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


class Preference(NamedTuple):
    label: str
    values: tuple[str, ...]
    default: str


AUTO = "auto"  # The system's language.
OPTIONS = {
    "language": Preference(N_("Language"), (), AUTO),
    "theme": Preference(N_("Theme"), tuple(Theme), Theme.dark),
    "speed": Preference(N_("Speed"), tuple(Speed), Speed.normal),
    # Translators: a setting: which ones the pictures are drawn with.
    "characters": Preference(N_("Characters"), ("unicode", "ascii"), "unicode"),
    "mouse": Preference(N_("Mouse"), ("on", "off"), "on"),
    # Translators: a setting: the color of the player whose tiles have these brackets.
    "first_color": Preference(N_("Black Hole, [ ]"), COLORS, "blue"),
    "second_color": Preference(N_("Black Hole, ( )"), COLORS, "yellow"),
}
VALUE_NAMES = {
    AUTO: N_("language::auto"),  # Translators: whichever the system has.
    "dark": N_("theme::dark"),
    "light": N_("theme::light"),
    "colorblind": N_("theme::colorblind"),
    "slow": N_("speed::slow"),
    "normal": N_("speed::normal"),
    "fast": N_("speed::fast"),
    "instant": N_("speed::instant"),
    "on": N_("setting::on"),
    "off": N_("setting::off"),
    "red": N_("color::red"),
    "blue": N_("color::blue"),
    "yellow": N_("color::yellow"),
    "pink": N_("color::pink"),
    "green": N_("color::green"),
    "violet": N_("color::violet"),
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
        self._encodings = {stream.encoding for stream in (sys.stdout, sys.stderr)}  # Before they are diverted.
        self.on_screen = not plain and not json and has_screen()
        self.options = {name: option.default for name, option in OPTIONS.items()}
        if _light_terminal():
            self.options["theme"] = Theme.light
        if is_terminal(sys.stdout):  # What goes down a pipe is the same for everyone.
            from hadronize.store.preferences import read_options

            allowed = {name: option.values or (AUTO, *languages()) for name, option in OPTIONS.items()}
            self.options |= read_options(allowed)
        else:
            self.options["language"] = ENGLISH
        if lang is not None:
            self._speak()  # For the error, if there is no such language.
            self.options["language"] = code = parse_language(lang)
            if not self._can_show(code):
                warn(f"This output's encoding cannot carry the language '{code}', so this is in English. Use UTF-8.")
        flags = {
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
        """The values that the option can take now. Two players cannot share a color."""
        if name == "language":
            return [AUTO, *filter(self._can_show, languages())]
        taken = self.options.get({"first_color": "second_color", "second_color": "first_color"}.get(name, ""))
        return [value for value in OPTIONS[name].values if value != taken]

    def value_name(self, name: str, value: str) -> str:
        if name == "language" and value != AUTO:
            return language_name(value) if self._can_show(value) else value
        return tr(VALUE_NAMES[value]) if value in VALUE_NAMES else value

    def change(self, name: str, value: str) -> None:
        from hadronize.store.preferences import remember_option

        self.options[name] = value
        remember_option(name, value)
        self._speak()

    def _speak(self) -> None:
        code = _system_language() if self.options["language"] == AUTO else self.options["language"]
        set_own_language(code if self._can_show(code) else ENGLISH)

    def _can_show(self, code: str) -> bool:
        """English is better than question marks. --ascii has no say, since it is only about the pictures."""
        return code == ENGLISH or all(_can_encode(code, encoding or "utf-8") for encoding in self._encodings)

    def palette(self, console: "Console") -> "Palette":
        from hadronize.draw.palette import Depth, Palette

        theme = self.options["theme"]
        depths = {None: Depth.NONE, "256": Depth.EXTENDED, "truecolor": Depth.TRUE}
        return Palette(
            Depth.NONE if console.no_color else depths.get(console.color_system, Depth.BASIC),
            light=theme == Theme.light or (theme == Theme.colorblind and _light_terminal()),
            colorblind=theme == Theme.colorblind,
            ascii_only=self.ascii_only or not console.encoding.startswith("utf"),
            players=tuple(COLORS.index(self.options[name]) for name in ("first_color", "second_color")),
        )

    def console(self, file: TextIO) -> "Console":
        """A console for a stream that is known to be a terminal, whatever the environment tells Rich."""
        from rich.console import Console

        return Console(
            file=file, force_terminal=True, force_interactive=True, markup=False, emoji=False, highlight=False
        )


def parse_language(text: str) -> str:
    if not (code := find_language(text)):
        raise BadInput(
            tr("There is no language {given} here. Use {choices}.", given=brief(text), choices=listed(languages()))
        )
    return code


@cache
def _can_encode(code: str, encoding: str) -> bool:
    """Whether the encoding has the language's letters. One in a thousand may be missing, as a few are symbols."""
    if encoding.lower().startswith("utf"):
        return True
    letters = "".join(filter(str.isalpha, "".join(translations(catalog(code)).values())))
    return 1000 * letters.encode(encoding, "replace").count(b"?") <= len(letters)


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
