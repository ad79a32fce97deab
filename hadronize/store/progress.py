"""Your answers to puzzles. Each is a line added to one file, so neither a kill nor a second window loses any."""

import json
import os
from collections import Counter, deque
from typing import NamedTuple

from hadronize.core.decoding import check_version, decode, field
from hadronize.core.errors import BadInput, os_reason
from hadronize.core.language import N_, tr
from hadronize.core.rules import Json
from hadronize.folder import home
from hadronize.store.home import version_of
from hadronize.store.reader import Warn
from hadronize.store.text import TextFile

VERSION = 1
FILE = "puzzles.jsonl"
FIRST_RATING = 1000
STEP = 40  # The most that one answer moves the rating.


class PuzzleAnswer(NamedTuple):
    right: bool
    rating: int  # The puzzle's rating.
    mistake: str = ""  # The save and the turn, if the puzzle was a mistake from your own game.
    position: str = ""  # A digest of a new puzzle's position. Answers of 1.1 lack it.
    rush: str = ""  # The name of the rush that it was part of. Such an answer counts for nothing else.

    @classmethod
    def parse(cls, line: Json) -> "PuzzleAnswer":
        check_version(version_of(line), VERSION)
        rating = max(0, min(field(line, "rating", int), 4000))
        position, rush = (str(line.get(key, "")) for key in ("position", "rush"))
        return cls(line.get("right") is True, rating, field(line, "mistake", str), position, rush)


class PuzzleProgress:
    """Your answers, and the rating, streaks and best rush that follow from them."""

    def __init__(self, warn: Warn) -> None:
        self._warn, self._file = warn, TextFile(home() / FILE)
        self._unsaved: deque[PuzzleAnswer] = deque()
        answers, fault = self._read()
        self._count(answers)
        if fault:
            warn(fault)

    def add(self, *answers: PuzzleAnswer) -> None:
        """Save the answers, with any that could not be saved before, and count those of other windows too."""
        warned = bool(self._unsaved)
        self._unsaved.extend(answers)
        try:
            self._save()
        except OSError as error:
            if not warned:
                told = N_("Cannot save to {file}: {reason}. Your progress lasts only until you leave.")
                self._warn(tr(told, file=self._file.path, reason=os_reason(error)))
        self._count([*self._read()[0], *self._unsaved])

    def _save(self) -> None:
        self._file.path.parent.mkdir(parents=True, exist_ok=True)
        with self._file.path.open("ab") as file:
            while self._unsaved:
                # The line break comes first, which also ends any line that a kill or a full disk cut short.
                line = "\n" + json.dumps({"version": VERSION, **self._unsaved[0]._asdict()})
                file.write(line.encode(self._file.encoding))
                file.flush()
                self._unsaved.popleft()
            os.fsync(file.fileno())

    def _read(self) -> tuple[list[PuzzleAnswer], str]:
        """The answers, and what is wrong with the file."""
        answers, wrong, path = [], [], self._file.path
        try:
            for number, text, _ in self._file.lines():
                try:
                    answers.append(PuzzleAnswer.parse(decode(text)))
                except BadInput:
                    wrong.append(number)
        except (FileNotFoundError, NotADirectoryError):
            pass
        except (OSError, BadInput) as error:
            reason = os_reason(error) if isinstance(error, OSError) else tr("it is compressed")
            told = N_("Cannot read {file}: {reason}. Your earlier puzzles are not counted in the rating.")
            return answers, tr(told, file=path, reason=reason)
        told = (
            N_("{file}, line {line}, and {more:,} more: this is not an answer, so it is not counted.")
            if wrong[1:]
            else N_("{file}, line {line}: this is not an answer, so it is not counted.")
        )
        return answers, tr(told, file=path, line=wrong[0], more=len(wrong) - 1) if wrong else ""

    def _count(self, answers: list[PuzzleAnswer]) -> None:
        rated = [answer for answer in answers if not answer.rush]
        self.answers, self.answered = answers, len(rated)
        self.best_rush = max(Counter(each.rush for each in answers if each.rush and each.right).values(), default=0)
        self.rating: float = FIRST_RATING
        self.streak = self.best_streak = 0
        self.mended: set[str] = set()  # Your own mistakes that you have since got right.
        self.tried: dict[str, int] = {}  # By mistake, the number of the last answer to it.
        self.seen: set[str] = set()  # The positions of the new puzzles.
        for number, (right, rating, mistake, position, _) in enumerate(rated):
            if position in self.seen:  # Its answer has been shown.
                continue
            if position:
                self.seen.add(position)
            self.streak = self.streak + 1 if right else 0
            self.best_streak = max(self.best_streak, self.streak)
            if not mistake:  # A position from your own game says little about your strength.
                self.rating += STEP * (right - 1 / (1 + 10 ** ((rating - self.rating) / 400)))
                continue
            self.tried[mistake] = number
            if right:
                self.mended.add(mistake)
