"""A line of text, typed into questionary's editor on our screen. It is slow to load, so it waits for the first."""

import questionary
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout import FormattedTextControl, HSplit, Layout, VSplit, Window, WindowAlign
from prompt_toolkit.output import ColorDepth

from hadronize.core.language import tr
from hadronize.core.text import Text
from hadronize.draw.box import Box
from hadronize.draw.palette import Depth, Palette
from hadronize.draw.wrapping import wrapped
from hadronize.present.scenes import Back, Field
from hadronize.terminal.input.decoder import ESCAPE_WAIT
from hadronize.terminal.input.full_width import narrowed
from hadronize.terminal.screen.display import Display

DEPTHS = {
    Depth.NONE: ColorDepth.MONOCHROME,
    Depth.BASIC: ColorDepth.ANSI_COLORS_ONLY,
    Depth.EXTENDED: ColorDepth.DEFAULT,
    Depth.TRUE: ColorDepth.TRUE_COLOR,
}


class Suspend(Exception):
    """Ctrl-Z, which the editor gets as a key."""


def ask_in_field(display: Display, box: Box, field: Field) -> str:
    """The editor takes every row from the box down."""
    fault = "\n".join(line.plain for line in wrapped([Text(field.problem)], box.width - 4))
    keys, go, back = KeyBindings(), tr("key::go"), tr("key::back")  # Translators: "go" accepts the answer.

    @keys.add("escape", eager=True)
    def go_back(event: KeyPressEvent) -> None:
        event.app.exit(exception=Back())

    @keys.add("c-z")
    def suspend(event: KeyPressEvent) -> None:
        event.app.exit(exception=Suspend())

    def forget_fault(_: object) -> None:
        nonlocal fault
        fault = ""

    with display.lent():
        display.move_to_row(box.y)
        question = questionary.text(
            "",
            default=field.typed,
            qmark=" >",
            style=_style(display.palette),
            key_bindings=keys,
            color_depth=DEPTHS[display.palette.depth],
            erase_when_done=True,
        )
        app = question.application
        app.current_buffer.on_text_changed += forget_fault
        app.ttimeoutlen = ESCAPE_WAIT
        # Its own layout would leave the rest of the screen unpainted, and cut a long message to one row.
        below = display.size[1] - box.y
        editor = app.layout.current_window
        told = Window(FormattedTextControl(lambda: fault), wrap_lines=True, style="class:fault")
        column = HSplit([HSplit([editor], height=2), VSplit([Window(width=3), told])], width=box.width)
        key_bar = Window(
            FormattedTextControl(
                [("class:qmark", "enter"), ("", f" {go}   "), ("class:qmark", "esc"), ("", f" {back}")]
            ),
            height=1,
            align=WindowAlign.CENTER,
        )
        app.layout = Layout(
            HSplit([VSplit([Window(width=box.x), column, Window()]), key_bar], height=below, style="class:page"), editor
        )
        try:
            answer = question.unsafe_ask()  # `ask` would swallow Ctrl-C.
        except EOFError:
            raise Back from None
    display.guard.note("enter")
    return narrowed(str(answer))


def _style(palette: Palette) -> questionary.Style:
    styles = {"qmark": "bold", "answer": "fg:default bold", "fault": "bold"}
    if palette.tints:
        styles = {
            "page": f"bg:#{palette.background:06x} fg:#{palette.text:06x}",
            "qmark": f"fg:#{palette.accent:06x} bold",
            "answer": f"fg:#{palette.accent:06x} bold",
            "fault": f"fg:#{palette.bad:06x}",
        }
    return questionary.Style(list(styles.items()))
