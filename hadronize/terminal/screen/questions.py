"""Questions on the full screen, under the title."""

from collections.abc import Callable

from hadronize.core.names import printable
from hadronize.core.text import Text
from hadronize.draw.box import Box
from hadronize.draw.canvas import Canvas, wrapped
from hadronize.terminal.input.decoder import Key
from hadronize.terminal.input.errors import Back
from hadronize.terminal.input.questions import Choices, Questions, T
from hadronize.terminal.screen.display import Display
from hadronize.terminal.screen.keybar import Keys, draw_keys
from hadronize.terminal.screen.menu import MenuBox
from hadronize.terminal.screen.reading import Reading, run_overlay
from hadronize.terminal.screen.title import draw_title, draw_tracks

ROWS = 15  # Kept for every question, so that the title stays where it is.
WIDTH = 56  # The least, likewise.


def _item(label: str) -> tuple[str, str]:
    name, _, more = printable(label).partition(": ")
    return name, more


def draw_around(canvas: Canvas, heading: list[Text], width: int, rows: int, keys: Keys) -> Box:
    """Everything but the answers. Returns the box for them."""
    width = min(max(width, WIDTH, *(min(line.cell_len + 4, 100) for line in heading)), canvas.width - 2)
    lines = wrapped(heading, width - 4)
    lines += [Text()] if lines and canvas.height >= 20 else []
    box = draw_title(canvas, min(max(ROWS, len(lines) + rows), canvas.height - 3)).centered(width, canvas.height)
    if keys:  # A text field has its own, and covers the sides.
        draw_tracks(canvas, box._replace(x=min(box.x, (canvas.width - 62) // 2)))
    lines = lines[-max(1, box.height - min(rows, 3)) :]
    canvas.write_lines(box.columns(3, box.width - 4), lines)
    draw_keys(canvas, canvas.box.rows(-1), keys)
    return box.rows(len(lines), box.height - len(lines))


class ScreenQuestions(Questions):
    def __init__(self, display: Display) -> None:
        self._display = display
        self._said: list[Text] = []

    def say(self, text: str) -> None:
        self._said += [Text(line) for line in printable(text).splitlines()]

    def select(self, question: str, choices: Choices[T], default: int = 0) -> T:
        menu = MenuBox([_item(label) for label, _ in choices], default)
        self._pick(self._heading(question), menu, [("↑↓", "choose"), ("enter", "go")])
        return choices[menu.index][1]

    def several(self, question: str, choices: Choices[T]) -> list[T]:
        heading, pointed, chosen = self._heading(question), 0, set[int]()
        while True:
            ticked = (f"[{'x' if index in chosen else ' '}] {label}" for index, (label, _) in enumerate(choices, 1))
            menu = MenuBox([("Go on", "with these" if chosen else "with none"), *map(_item, ticked)], pointed)
            self._pick(heading, menu, [("↑↓", "choose"), ("enter", "tick")])
            if not menu.index:
                return [choices[index - 1][1] for index in sorted(chosen)]
            chosen ^= {pointed := menu.index}

    def text(self, question: str, parse: Callable[[str], T], default: str = "") -> T:
        from hadronize.terminal.screen.field import Suspend, ask_in_field

        heading, field = self._heading(f"{question} [{default}]" if default else question), Box(0, 0, 0, 0)

        def picture(canvas: Canvas) -> None:
            nonlocal field
            field = draw_around(canvas, heading, WIDTH, 4, [])

        self._display.take()
        while True:
            self._display.draw(picture)
            try:
                return ask_in_field(self._display, field, lambda answer: parse(answer.strip() or default))
            except Suspend:
                self._display.suspend()

    def _heading(self, question: str) -> list[Text]:
        said, self._said = self._said, []
        width, height = self._display.size
        if len(wrapped(said, min(width, 100) - 6)) > max(1, height - 12):  # None of it may be cut off.
            page, said = Reading("Read this first", said), []
            run_overlay(self._display, page, page.draw)
        return [*said, *([Text(printable(question), "bold")] if question else [])]

    def _pick(self, heading: list[Text], menu: MenuBox, keys: Keys) -> None:
        def picture(canvas: Canvas) -> None:
            box = draw_around(canvas, heading, min(menu.width, 76), len(menu.items), [*keys, ("esc", "back")])
            menu.draw(canvas, box)

        self._display.take()
        self._display.forget_press()
        while True:
            self._display.draw(picture)
            while not (event := self._display.event(60)):
                pass
            if isinstance(event, Key) and event.name in ("escape", "q") and not event.pasted:
                raise Back
            if menu.handle(event):
                self._display.guard.note(event.name)
                return
