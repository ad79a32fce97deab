"""Waiting for a game over the network to begin."""

from hadronize.core.language import N_
from hadronize.core.names import printable
from hadronize.core.text import Text
from hadronize.draw.box import Box
from hadronize.draw.canvas import Canvas
from hadronize.draw.wrapping import wrapped
from hadronize.present.scenes import KEYS, LABELS, Quit, Reply
from hadronize.session.prompts import Command, Lobby
from hadronize.terminal.input.decoder import Key
from hadronize.terminal.invitation import Invitation
from hadronize.terminal.screen.display import Display
from hadronize.terminal.screen.keybar import draw_keys
from hadronize.terminal.screen.questions import draw_around
from hadronize.terminal.screen.title import draw_title


class LobbyScreen:
    def __init__(self, display: Display) -> None:
        self._display = display
        self.invitation: Invitation | None = None
        self._news: list[Text] = []
        self._prompt: Lobby | None = None
        self._is_guarded = False

    @property
    def is_open(self) -> bool:
        return self._prompt is not None

    def add_news(self, text: str) -> None:
        self._news.append(Text(printable(text)))
        self._display.stale = True

    def come_back(self) -> None:
        """Return from a menu, whose last Enter must not start the game."""
        self._is_guarded, self._prompt = self.is_open, None

    def ask(self, prompt: Lobby) -> Reply | None:
        if prompt != self._prompt:
            self._prompt = prompt
            self._display.take()
            self._display.draw(self._picture)
        event = self._display.event(0, mouse=False)  # So that the address can be selected and copied.
        key = event.name if isinstance(event, Key) and event.burst == 1 else ""
        if key in ("q", "escape"):
            raise Quit
        if key == KEYS[Command.ROOM] and Command.ROOM in prompt.commands:
            return Reply(Command.ROOM)
        if key != "enter" or Command.START not in prompt.commands:
            return None
        if self._is_guarded and self._display.guard.blocks(key):
            return None
        self._display.guard.note(key)
        return Reply(Command.START)

    def _picture(self, canvas: Canvas) -> None:
        prompt = self._prompt or Lobby("")
        offered = {Command.START: ("enter", N_("key::start")), Command.ROOM: (KEYS[Command.ROOM], LABELS[Command.ROOM])}
        keys = [*(offered[command] for command in prompt.commands), ("q", N_("key::leave"))]
        lines = self.invitation.lines if self.invitation else []
        status = [*prompt.lines, Text(prompt.text, "bold")]
        told = [*(_styled(line, "") for line in lines), *status, Text()]
        if box := self._draw_code(canvas, told):
            told = wrapped(told, box.width)
            canvas.write_lines(box, told)
            draw_keys(canvas, canvas.box.rows(-1), keys)
            box = box.rows(len(told), canvas.height - 1 - box.y - len(told))
        else:
            box = draw_around(canvas, [*(_styled(line, "  ") for line in lines), *status], 0, 1, keys).inset(3)
        canvas.write_lines(box, wrapped(self._news[-6:], box.width)[-max(1, box.height) :])

    def _draw_code(self, canvas: Canvas, told: list[Text]) -> Box | None:
        """The box beside the QR code, if there is room for both."""
        if not self.invitation or not (colors := canvas.palette.black_on_white):
            return None
        right = max(len(line) - 2 for line in self.invitation.lines if line[:1] == " ")
        code = self.invitation.qr_code(min(canvas.width - right - 2, 2 * canvas.height - 3))
        if not code:
            return None
        left = len(code[0]) + 2
        needed = len(wrapped(told[:-1], min(max(right, 56), canvas.width - left)))
        if (rows := max(len(code), len(self.invitation.lines) + 5, needed)) >= canvas.height:
            return None
        box = draw_title(canvas, rows).centered(left + max(right, 56), canvas.height)
        for row, line in enumerate(code):
            canvas.put(box.x, box.y + row, line, *colors)
        return box.columns(left, box.width - left)


def _styled(line: str, indent: str) -> Text:
    return Text(indent + line.lstrip(), "accent") if line.startswith(" ") else Text(line)
