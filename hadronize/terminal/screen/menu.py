"""A list to pick from, by keys or by the mouse."""

from collections.abc import Sequence

from hadronize.core.retelling import in_english
from hadronize.core.text import Text, cell_len
from hadronize.draw.box import Box
from hadronize.draw.canvas import Canvas
from hadronize.draw.wrapping import clipped, within, wrapped
from hadronize.terminal.input.decoder import Key
from hadronize.terminal.screen.display import Event

STEPS = {"up": -1, "wheelup": -1, "down": 1, "wheeldown": 1, "tab": 1}
FOOT = 3  # Rows, at most.


class MenuBox:
    def __init__(self, items: Sequence[tuple[str, str]], index: int = 0, keys: Sequence[str] = ()) -> None:
        """Each item is a label, and more about it. It may have a key, which picks it at once."""
        self.items, self.index, self._keys = items, index, {key: at for at, key in enumerate(keys) if key}
        self._top, self._rows = 0, 1
        self._labels = max((cell_len(label) for label, more in items if more), default=0)
        self._labels = max(
            [self._labels, *(cell_len(items[at][0]) + 1 for at in self._keys.values())]
        )  # Its key's gap.
        self.width = 4 + max(self._labels + 2 + cell_len(more) if more else cell_len(label) for label, more in items)

    def foot_rows(self, width: int) -> int:
        """Those under the list, for all the words of the item that is pointed at."""
        left_out = filter(None, (self._left_out(index, width) for index in range(len(self.items))))
        return min(FOOT, max((len(wrapped([each], width - 2)) for each in left_out), default=0))

    def _is_narrow(self, width: int) -> bool:
        """If so, only the item that is pointed at can say more."""
        return self.width > width and width - self._labels - 6 < 24

    def _left_out(self, index: int, width: int) -> Text:
        label, more = self.items[index]
        if cell_len(label) > width - 4:
            return Text("  ".join(filter(None, (label, more))), "faint")
        return Text(more * (self._is_narrow(width) or cell_len(more) > width - self._labels - 6), "faint")

    def draw(self, canvas: Canvas, box: Box, *, with_foot: bool = True) -> None:
        room, narrow = box.width - self._labels - 6, self._is_narrow(box.width)
        if foot := min(self.foot_rows(box.width), max(1, box.height // 3)) if with_foot else 0:
            box = box.rows(0, min(len(self.items), box.height - foot))
            lines = within(self._left_out(self.index, box.width), box.width - 2, foot)
            canvas.write_lines(box.rows(box.height, foot).inset(1), lines, "center")
        palette, count, self._rows = canvas.palette, len(self.items), box.height
        self._top = max(0, min(max(self._top, self.index - box.height + 1), self.index, count - box.height))
        for row, index in enumerate(range(self._top, min(count, self._top + box.height))):
            line, (label, more) = box.rows(row), self.items[index]
            if index == self.index:
                canvas.fill(line, palette.tint(palette.accent, 0.16))
                canvas.write(line, Text(" ›", "accent"))
            elif (row == 0 and index) or (row == box.height - 1 and index < count - 1):
                canvas.write(line, Text(" ↓" if row else " ↑", "faint"))
            words = clipped(Text(label, "accent" if index == self.index else ""), line.width - 4)
            canvas.write(line.columns(3, line.width - 4), words)
            for key in (key for key, at in self._keys.items() if at == index):
                canvas.write(line.columns(self._labels + 3, 1), Text(key, "accent"))
            if more and not narrow:
                canvas.write(line.columns(self._labels + 5, room), clipped(Text(more, "faint"), room))
            canvas.targets.append((line, index))

    def handle(self, event: Event) -> bool:
        """Whether the item that it now points at has been picked."""
        if not isinstance(event, Key):
            self.index = event.target
            return event.clicked
        if event.pasted:
            return False
        if event.name in self._keys:
            self.index = self._keys[event.name]
            return True
        if event.name in STEPS:
            self.index = (self.index + STEPS[event.name]) % len(self.items)
        elif jump := {
            "home": -len(self.items),
            "end": len(self.items),
            "pageup": -self._rows,
            "pagedown": self._rows,
        }.get(event.name):
            self.index = max(0, min(self.index + jump, len(self.items) - 1))
        elif event.name not in ("enter", "space"):  # A letter goes to the next item that starts with it, in English.
            following = (index % len(self.items) for index in range(self.index + 1, self.index + 1 + len(self.items)))
            initials = [{each[0].lower() for each in in_english(label)} for label, _ in self.items]
            self.index = next((index for index in following if event.name in initials[index]), self.index)
        return event.name in ("enter", "space")
