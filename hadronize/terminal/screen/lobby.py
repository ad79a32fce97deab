"""Waiting for a game over the network to begin."""

from rich.text import Text

from hadronize.core.names import printable
from hadronize.draw.canvas import Canvas
from hadronize.session.prompts import Command, Prompt
from hadronize.terminal.input.decoder import Key
from hadronize.terminal.input.errors import Quit
from hadronize.terminal.screen.display import Display
from hadronize.terminal.screen.questions import draw_around


class LobbyScreen:
    def __init__(self, display: Display) -> None:
        self._display = display
        self.invitation: list[Text] = []
        self._news: list[Text] = []
        self._prompt: Prompt | None = None

    @property
    def is_open(self) -> bool:
        return self._prompt is not None

    def add_news(self, text: str) -> None:
        self._news.append(Text(printable(text)))
        self._display.stale = True

    def ask(self, prompt: Prompt, wait: float) -> Command | None:
        if prompt != self._prompt:
            self._prompt = prompt
            self._display.take()
            self._display.draw(self._picture)
        event = self._display.event(wait, mouse=False)  # So that the address can be selected and copied.
        key = event.name if isinstance(event, Key) and event.burst == 1 else ""
        if key in ("q", "escape"):
            raise Quit
        if key != "enter" or Command.START not in prompt.commands:
            return None
        self._display.guard.note(key)
        return Command.START

    def _picture(self, canvas: Canvas) -> None:
        starts = self._prompt and Command.START in self._prompt.commands
        told = [*self.invitation, Text(getattr(self._prompt, "text", ""), "bold")]
        box = draw_around(canvas, told, 0, 1, [*([("enter", "start")] if starts else []), ("q", "leave")])
        canvas.write_lines(box.inset(3), self._news[-max(1, box.height) :])
