"""A list to pick from, by keys or by the mouse."""

from collections.abc import Sequence

from rich.text import Text

from hadronize.draw.box import Box
from hadronize.draw.canvas import Canvas
from hadronize.terminal.input.decoder import Key
from hadronize.terminal.screen.display import Event

STEPS = {"up": -1, "wheelup": -1, "down": 1, "wheeldown": 1, "tab": 1}


class Menu:
    def __init__(self, items: Sequence[tuple[str, str]], index: int = 0) -> None:
        """Each item is a label, and more about it."""
        self.items, self.index = items, index
        self._top = 0

    @property
    def width(self) -> int:
        return max(line.cell_len for line in self._lines()) + 4

    def draw(self, canvas: Canvas, box: Box) -> None:
        palette, lines = canvas.palette, self._lines()
        self._top = max(0, min(max(self._top, self.index - box.height + 1), self.index, len(lines) - box.height))
        for row, index in enumerate(range(self._top, min(len(lines), self._top + box.height))):
            line = box.rows(row)
            if index == self.index:
                canvas.fill(line, palette.fade(palette.accent, 0.16))
                canvas.write(line, Text(" ›", "accent"))
            elif (row == 0 and index) or (row == box.height - 1 and index < len(lines) - 1):
                canvas.write(line, Text(" ↓" if row else " ↑", "faint"))
            canvas.write(line.columns(3, line.width - 4), lines[index])
            canvas.targets.append((line, index))

    def handle(self, event: Event) -> bool:
        """Whether the item that it now points at has been picked."""
        if not isinstance(event, Key):
            self.index = event.target
            return event.clicked
        if event.pasted:
            return False
        if event.name in STEPS:
            self.index = (self.index + STEPS[event.name]) % len(self.items)
        elif event.name in ("home", "end"):
            self.index = 0 if event.name == "home" else len(self.items) - 1
        elif event.name not in ("enter", "space"):  # A letter goes to the next item that starts with it.
            following = (index % len(self.items) for index in range(self.index + 1, self.index + 1 + len(self.items)))
            self.index = next(
                (index for index in following if self.items[index][0][0].lower() == event.name), self.index
            )
        return event.name in ("enter", "space")

    def _lines(self) -> list[Text]:
        labels = [Text(label) for label, _ in self.items]
        width = max((label.cell_len for label, (_, more) in zip(labels, self.items, strict=True) if more), default=0)
        return [
            Text.assemble(
                (label.plain, "accent" if index == self.index else ""),
                (" " * (width - label.cell_len + 2) + more if more else "", "faint"),
            )
            for index, (label, (_, more)) in enumerate(zip(labels, self.items, strict=True))
        ]
