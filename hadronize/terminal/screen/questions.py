"""Questions on the full screen, under the title."""

from collections.abc import Callable, Sequence

from hadronize.core.language import N_, tr
from hadronize.core.text import Text
from hadronize.draw.box import Box
from hadronize.draw.canvas import Canvas
from hadronize.draw.wrapping import wrapped
from hadronize.present.questions import as_lines
from hadronize.present.scenes import SHORTCUTS, Back, Choice, Field, Menu
from hadronize.terminal.input.decoder import Key
from hadronize.terminal.screen.display import Display
from hadronize.terminal.screen.keybar import BACK, Keys, draw_keys, key_label
from hadronize.terminal.screen.menu import MenuBox
from hadronize.terminal.screen.reading import POLL, Reading, run_overlay
from hadronize.terminal.screen.tiles import TileMenu
from hadronize.terminal.screen.title import draw_title, draw_tracks

ROWS, WIDTH = 15, 56  # The least room that a question gets, so that the title stays in place from one to the next.
PREVIEW = 8  # Rows.
Preview = Callable[[int], Sequence[Text]]


def draw_around(canvas: Canvas, heading: list[Text], width: int, rows: int, keys: Keys) -> Box:
    """Draw the title, the question and the keys. Returns the box for the answers."""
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


class ScreenQuestions:
    def __init__(self, display: Display, meanwhile: Callable[[], None]) -> None:
        self._display, self._meanwhile = display, meanwhile

    def menu(self, menu: Menu) -> int | list[int]:
        if menu.tiles or menu.route:
            return TileMenu(self._display, menu).ask()
        heading = self._heading(menu, menu.question)
        if menu.several:
            return self._tick(heading, menu.choices)
        keys = [("↑↓", N_("key::choose")), ("enter", N_("key::go"))]
        keys += [(choice.key, key_label(choice.label)) for choice in menu.choices if choice.group == SHORTCUTS]
        keys.append(("q", N_("key::quit")) if menu.is_home else BACK)
        box = MenuBox(menu.choices, menu.default)
        self._pick([*heading, *as_lines(menu.problem, "bad")], box, keys, menu.preview)
        return box.index

    def _tick(self, heading: list[Text], choices: Sequence[Choice]) -> list[int]:
        pointed, chosen = 0, set[int]()
        while True:
            ticked = (
                Choice(f"[{'x' if index in chosen else ' '}] {choice.label}", choice.detail)
                for index, choice in enumerate(choices)
            )
            # Translators: the first row of a list to tick, as in "Go on  with these".
            box = MenuBox([Choice(tr("ticked::Go on"), tr("with these" if chosen else "with none")), *ticked], pointed)
            self._pick(heading, box, [("↑↓", N_("key::choose")), ("enter", N_("key::tick")), BACK])
            if not (pointed := box.index):
                return sorted(chosen)
            chosen ^= {pointed - 1}

    def field(self, field: Field) -> str:
        from hadronize.terminal.screen.field import Suspend, ask_in_field

        question = f"{field.question} [{field.default}]" if field.default else field.question
        heading, place = self._heading(field, question), Box(0, 0, 0, 0)

        def painting(canvas: Canvas) -> None:
            nonlocal place
            place = draw_around(canvas, heading, WIDTH, 4, [])

        self._display.take()
        while True:
            self._display.draw(painting)
            try:
                return ask_in_field(self._display, place, field)
            except Suspend:
                self._display.suspend()

    def _heading(self, scene: Menu | Field, question: str) -> list[Text]:
        lead, (width, height) = scene.lead, self._display.size
        if len(wrapped(lead, min(width, 100) - 6)) > max(1, height - 12):  # None of it may be cut off.
            reading, lead = Reading(tr("Read this first"), lead), ()
            run_overlay(self._display, reading, reading.draw)
        return [*lead, *as_lines(question, "bold")]

    def _pick(self, heading: list[Text], menu: MenuBox, keys: Keys, preview: Preview | None = None) -> None:
        def picture(canvas: Canvas) -> None:
            below = PREVIEW if preview and canvas.height >= 20 else 0
            width = min(menu.width, 100 if preview else 76, canvas.width - 2)
            rows = len(menu.rows) + (0 if below else menu.foot_rows(width))  # A preview says it all too.
            box = draw_around(canvas, heading, width, rows + below, keys)
            menu.draw(canvas, box.rows(0, rows := min(rows, box.height - below)), with_foot=not below)
            if preview and below:
                lines = wrapped(preview(menu.index), box.width - 4)
                canvas.write_lines(box.rows(rows + 1, below - 1).columns(3, box.width - 4), lines)

        self._display.take()
        self._display.forget_press()
        while True:
            self._display.draw(picture)
            while not (event := self._display.event(POLL)):
                self._meanwhile()
            if isinstance(event, Key) and event.name in ("escape", "q") and not event.pasted:
                raise Back
            if menu.handle(event):
                self._display.guard.note(event.name)
                return
