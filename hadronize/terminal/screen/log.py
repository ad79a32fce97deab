"""The turns so far, and the news that came between them."""

from collections.abc import Sequence
from typing import Any

from hadronize.core.language import cache_by_language
from hadronize.core.match import ReadOnlyMatch, Turn
from hadronize.core.text import Text, say
from hadronize.draw.wrapping import wrapped
from hadronize.games.view import View


class Log:
    def __init__(self, match: ReadOnlyMatch, view: View[Any]) -> None:
        self.match, self.view = match, view
        self.notes: list[tuple[int, Text]] = []  # Each with the number of turns that came before it.
        self.scrolled = 0  # Lines back from the latest.
        self._entry = cache_by_language(256)(self._summary)

    def latest(self, past: Sequence[Turn], width: int, rows: int) -> list[Text]:
        """The lines that fit, when these turns have been shown."""
        lines: list[Text] = []
        turns = len(past)
        for number in range(turns, -1, -1):
            if len(lines) >= rows + self.scrolled:
                break
            turn = self._entry(self.match.before(number), past[number - 1], width) if number else []
            lines = turn + self._notes(number, width) + lines
        self.scrolled = max(0, min(self.scrolled, len(lines) - rows))
        end = len(lines) - self.scrolled
        lines = lines[max(0, end - rows) : end]
        # The latest news stays in view for a round, even in a log of two rows.
        if self.notes and not self.scrolled and 0 <= turns - self.notes[-1][0] <= len(self.view.names):
            news = wrapped([self.notes[-1][1]], width, "    ")[:rows]
            lines = lines if not news or news[0] in lines else news + lines[len(news) :]
        return lines

    def whole(self, past: Sequence[Turn], width: int) -> list[Text]:
        """Every turn, in full sentences."""
        lines = self._notes(0, width)
        for turn in past:
            lines += wrapped(self.view.narrate(self.match.before(turn.turn), turn), width, f"{turn.turn:>3} ")
            lines += self._notes(turn.turn, width)
        return lines or [say("Nothing yet.")]

    def _notes(self, turn: int, width: int) -> list[Text]:
        notes = [note for after, note in self.notes if after == turn]
        notes += [] if turn else self.view.greeting(self.match.opening)
        return [line for note in notes for line in wrapped([note], width, "    ")]

    def _summary(self, before: Any, turn: Turn, width: int) -> list[Text]:
        view = self.view.shortened(max(8, (width - 26) // 2))
        return wrapped(view.summary(before, turn), width, f"{turn.turn:>3} ")
