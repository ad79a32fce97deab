"""A list to pick from, by keys or by the mouse."""

from collections.abc import Sequence
from itertools import groupby

from hadronize.core.retelling import in_english
from hadronize.core.text import Text, cell_len
from hadronize.draw.box import Box
from hadronize.draw.canvas import Canvas
from hadronize.draw.wrapping import clipped, within, wrapped
from hadronize.present.scenes import SHORTCUTS, Choice
from hadronize.terminal.input.decoder import Key
from hadronize.terminal.screen.display import Event

STEPS = {"up": -1, "wheelup": -1, "down": 1, "wheeldown": 1, "tab": 1}
MOST_FOOT_ROWS = 3


class MenuBox:
    def __init__(self, choices: Sequence[Choice], index: int = 0) -> None:
        self._choices, self._keys = choices, {choice.key: at for at, choice in enumerate(choices) if choice.key}
        self._listed = [at for at, choice in enumerate(choices) if choice.group != SHORTCUTS]
        groups = groupby(self._listed, lambda at: choices[at].group)
        # Each row has a choice's index, or None for the gap between two groups.
        self.rows: Sequence[int | None] = [at for _, group in groups for at in (None, *group)][1:]
        self.index = index if index in self._listed else self._listed[0]
        self._top, self._height = 0, 1
        listed = [choices[at] for at in self._listed]
        self._label_width = max(
            cell_len(each.label) + bool(each.key) if each.detail or each.key else 0 for each in listed
        )
        self.width = 4 + max(
            self._label_width + 2 + cell_len(each.detail) if each.detail else cell_len(each.label) for each in listed
        )

    def foot_rows(self, width: int) -> int:
        """The rows under the list, which show the words that the current choice has no room for."""
        left_out = filter(None, (self._left_out(index, width) for index in self._listed))
        return min(MOST_FOOT_ROWS, max((len(wrapped([each], width - 2)) for each in left_out), default=0))

    def _is_narrow(self, width: int) -> bool:
        """In a narrow box, only the current choice shows its detail, at the foot."""
        return self.width > width and width - self._label_width - 6 < 24

    def _left_out(self, index: int, width: int) -> Text:
        label, detail, *_ = self._choices[index]
        if cell_len(label) > width - 4:
            return Text("  ".join(filter(None, (label, detail))), "faint")
        return Text(detail * (self._is_narrow(width) or cell_len(detail) > width - self._label_width - 6), "faint")

    def draw(self, canvas: Canvas, box: Box, *, with_foot: bool = True) -> None:
        foot = min(self.foot_rows(box.width), max(1, box.height // 3)) if with_foot else 0
        rows = self.rows if len(self.rows) <= box.height - foot else self._listed  # The gaps go before any choice does.
        if foot:
            box = box.rows(0, min(len(rows), box.height - foot))
            lines = within(self._left_out(self.index, box.width), box.width - 2, foot)
            canvas.write_lines(box.rows(box.height, foot).inset(1), lines, "center")
        current, self._height = rows.index(self.index), box.height
        self._top = max(0, min(max(self._top, current - box.height + 1), current, len(rows) - box.height))
        for row, index in enumerate(rows[self._top : self._top + box.height]):
            if index is None:
                continue
            has_more = (row == 0 and self._top) or (row == box.height - 1 and self._top + box.height < len(rows))
            self._draw_choice(canvas, box.rows(row), index, "" if not has_more else " ↓" if row else " ↑")

    def _draw_choice(self, canvas: Canvas, line: Box, index: int, arrow: str) -> None:
        choice, is_current, room = self._choices[index], index == self.index, line.width - self._label_width - 6
        if is_current:
            canvas.fill(line, canvas.palette.tint(canvas.palette.accent, 0.16))
        canvas.write(line, Text(" ›", "accent") if is_current else Text(arrow, "faint"))
        label = clipped(Text(choice.label, "accent" if is_current else ""), line.width - 4)
        canvas.write(line.columns(3, line.width - 4), label)
        if choice.key:
            canvas.write(line.columns(self._label_width + 3, 1), Text(choice.key, "accent"))
        if choice.detail and not self._is_narrow(line.width):
            canvas.write(line.columns(self._label_width + 5, room), clipped(Text(choice.detail, "faint"), room))
        canvas.targets.append((line, index))

    def handle(self, event: Event) -> bool:
        """Whether the event has picked the choice at `index`."""
        if not isinstance(event, Key):
            self.index = event.target
            return event.clicked
        if event.pasted:
            return False
        if event.name in (*self._keys, "enter", "space"):
            self.index = self._keys.get(event.name, self.index)
            return True
        listed, place = self._listed, self._listed.index(self.index)
        jumps = {"home": -len(listed), "end": len(listed), "pageup": -self._height, "pagedown": self._height}
        if event.name in STEPS:
            self.index = listed[(place + STEPS[event.name]) % len(listed)]
        elif event.name in jumps:
            self.index = listed[max(0, min(place + jumps[event.name], len(listed) - 1))]
        else:  # A letter goes to the next choice that starts with it, in English.
            following = listed[place + 1 :] + listed[:place]
            self.index = next((at for at in following if event.name in _initials(self._choices[at])), self.index)
        return False


def _initials(choice: Choice) -> set[str]:
    return {label[0].lower() for label in in_english(choice.label)}
