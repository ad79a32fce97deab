"""One whole picture of a game: the title, the board, the log and the keys."""

import sys
from collections.abc import Iterable, Sequence
from copy import copy
from functools import lru_cache
from typing import Any

from rich.console import Console
from rich.text import Text

from hadronize.core.match import Match, Turn
from hadronize.games.view import Scene, View

Keys = list[tuple[str, str]]
NARROW = 60  # Below this width, the log cuts long names.
SPARE_KEYS = ("l", "home end", "u", "h", "←↑↓→", "enter", "g")  # The first to go when the line is short.


def wrapped(lines: Iterable[Text], width: int, console: Console, lead: str = " ") -> list[Text]:
    """The lines broken to the width. Only the first piece gets the lead; the rest line up under it."""
    pieces: list[Text] = []
    for line in lines:
        room = max(8, width - len(lead))
        for piece in line.wrap(console, room) if line.cell_len > room else [line]:
            pieces.append(Text.assemble((" " * len(lead) if pieces else lead, "faint"), piece))
    return pieces


def key_line(keys: Keys, width: int) -> Text:
    for spare in (*SPARE_KEYS, None):
        parts = [Text.assemble((key, "accent"), (f" {does}", "faint")) for key, does in keys]
        line = Text(" ") + Text("  ").join(parts)
        if line.cell_len <= width:
            break
        keys = [each for each in keys if each[0] != spare]
    return line


def title_line(view: View[Any], when: str, width: int) -> Text:
    table = view.table
    left = Text.assemble((f" {table.game.title} ", "cursor"), "  ", (when, "bold"))
    right = Text("" if table.seed is None else f"seed {table.seed}", "faint")
    if left.cell_len + right.cell_len >= width:
        right = Text()
    for extra in filter(None, (view.goal(), ", ".join(table._replace(settings={}).house_rules))):
        if left.cell_len + len(extra) + right.cell_len + 5 <= width:
            left += Text(f" · {extra}", "faint")
    return Text.assemble(left, " " * (min(width, 80) - 1 - left.cell_len - right.cell_len) or " ", right)


class Frame:
    def __init__(self, match: Match, view: View[Any], console: Console, people: Sequence[int] = ()) -> None:
        self.match, self.view, self.console, self.people = match, view, console, people
        self.notes: list[tuple[int, Text]] = []  # Each with the number of turns that came before it.
        self._entry = lru_cache(maxsize=128)(self._narrated)

    def lines(
        self, scene: Scene, logged: int, keys: Keys, message: Sequence[Text], width: int, height: int
    ) -> list[Text]:
        """The picture when `logged` turns have been told. A message takes the place of log lines."""
        said = wrapped(message, width, self.console)
        intro = wrapped(map(Text, self.view.intro()), width, self.console) if self._is_new(logged) else []
        own = self._own_last(logged, scene.state.active)
        needed = sum(map(len, self._log(own, logged, width)))
        # Room for a whole round is kept from the start, so that the board does not jump as the log fills.
        round_ = len(self.view.names) * self.view.log_lines + max(0, len(intro) - 1) * (width >= 80)
        board = self.view.board(scene, width, height - 3 - max(len(said), needed, round_))
        room = height - 2 - len(board)
        rule = [Text(" " + "─" * (min(width, 80) - 2), "faint")] * (room > max(len(said), needed, 2))
        room -= len(rule)
        if intro and len(intro) + needed + len(said) > room:
            intro = [Text(" New here? Press ? for the rules.")] * (needed + len(said) < room)
        intro += [Text()] * (bool(intro) and len(intro) + needed + len(said) < room)
        said = [Text()] * (bool(said) and len(intro) + needed + len(said) < room) + said
        room -= len(intro) + len(said)
        if needed <= room:
            log = _latest(self._log(max(1, logged - height), logged, width), room)
        else:  # Your own move stays, and then as many of the latest as fit.
            first, *rest = self._log(own, logged, width)
            rest_lines = _latest(rest, room - len(first) - 1)
            log = [*first, Text("    … l shows the whole log", "faint"), *rest_lines][: max(0, room)]
        over = scene.beat is None and self.match.rules.over(scene.state)
        title = title_line(self.view, "game over" if over else f"turn {min(scene.state.turn, logged + 1)}", width)
        body = [title, *board, *rule, *intro, *log, *said][: height - 1]
        return [*body, *[Text()] * (height - 1 - len(body)), key_line(keys, width)]

    def room_for(self, message: Sequence[Text], width: int, height: int) -> bool:
        least = len(self.view.board(Scene(self.match.state), width, 0))
        return len(wrapped(message, width, self.console)) <= height - 2 - least

    def whole_log(self, logged: int) -> list[Text]:
        return _latest(self._log(1, logged, self.console.width - 1), sys.maxsize) or [Text("Nothing yet.")]

    def _is_new(self, logged: int) -> bool:
        return bool(self.people) and not any(turn.seat in self.people for turn in self.match.timeline[:logged])

    def _own_last(self, logged: int, active: int) -> int:
        seats = [active] if active in self.people else self.people
        own = (turn.turn for turn in reversed(self.match.timeline[:logged]) if turn.seat in seats)
        return next(own, 1) if seats else max(1, logged)

    def _log(self, first: int, last: int, width: int) -> list[list[Text]]:
        """Those turns and the notes among them, each as its lines."""
        entries = self._notes_after(0, width) if first == 1 else []
        for turn in self.match.timeline[first - 1 : last]:
            entries += [self._entry(self.match.before(turn.turn), turn, width), *self._notes_after(turn.turn, width)]
        return entries or [[]]

    def _notes_after(self, turn: int, width: int) -> list[list[Text]]:
        return [wrapped([note], width, self.console, "    ") for after, note in self.notes if after == turn]

    def _narrated(self, before: Any, turn: Turn, width: int) -> list[Text]:
        view = self.view
        if width < NARROW:
            view = copy(view)
            view.names = [view.name(seat, 9).plain.rstrip() for seat in range(len(view.names))]
        return wrapped(view.narrate(before, turn), width, self.console, f"{turn.turn:>3} ")


def _latest(entries: list[list[Text]], room: int) -> list[Text]:
    """The last entries that fit whole."""
    lines: list[Text] = []
    for entry in reversed(entries):
        if len(lines) + len(entry) > room:
            break
        lines = entry + lines
    return lines
