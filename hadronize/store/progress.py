"""Your answers to puzzles. Each is a line added to one file, so neither a kill nor a second window loses any."""

import json
import os
from contextlib import suppress
from typing import NamedTuple

from hadronize.core.decoding import decode, field
from hadronize.core.errors import BadInput
from hadronize.store.home import home
from hadronize.store.reader import Warn

FILE = "puzzles.jsonl"
FIRST_RATING = 1000
STEP = 40  # The most that one answer moves the rating.


class Answer(NamedTuple):
    right: bool
    rating: int  # The puzzle's.
    mistake: str = ""  # The save and the turn, if it was one of your own.


class Progress:
    """What the answers come to."""

    def __init__(self, warn: Warn) -> None:
        self._warn = warn
        self._unsaved: list[Answer] = []
        self._unreadable: list[int] = []
        self._count(self._read())
        if lines := self._unreadable:
            more = f", and {len(lines) - 1:,} more" if lines[1:] else ""
            warn(f"{home() / FILE}, line {lines[0]}{more}: this is not an answer, so it is not counted.")

    def add(self, answer: Answer) -> None:
        """Keep it, and take in what other windows have kept meanwhile."""
        path = home() / FILE
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("ab", buffering=0) as file:
                # It begins with the line break, which also ends any line that a kill cut short.
                file.write(b"\n" + json.dumps({"version": 1, **answer._asdict()}).encode())
                os.fsync(file.fileno())
        except OSError as error:
            if not self._unsaved:
                self._warn(f"Cannot save to {path}: {error.strerror}. Your progress lasts only until you leave.")
            self._unsaved.append(answer)
        self._count(self._read() + self._unsaved)

    def _read(self) -> list[Answer]:
        answers, self._unreadable = [], []
        with suppress(OSError), (home() / FILE).open(encoding="utf-8-sig", errors="replace") as file:
            for number, text in enumerate(file, 1):
                try:
                    line = decode(text)
                    rating = max(0, min(field(line, "rating", int), 4000))
                    answers.append(Answer(line.get("right") is True, rating, field(line, "mistake", str)))
                except BadInput:
                    self._unreadable += [number] if text.strip() else []
        return answers

    def _count(self, answers: list[Answer]) -> None:
        self.answered = len(answers)
        self.rating: float = FIRST_RATING
        self.streak = self.best_streak = 0
        self.mended: set[str] = set()  # Your own mistakes that you have since got right.
        self.tried: dict[str, int] = {}  # When each of them was last put to you.
        for number, (right, rating, mistake) in enumerate(answers):
            self.streak = self.streak + 1 if right else 0
            self.best_streak = max(self.best_streak, self.streak)
            if not mistake:  # One that you have seen before says little about your strength.
                self.rating += STEP * (right - 1 / (1 + 10 ** ((rating - self.rating) / 400)))
                continue
            self.tried[mistake] = number
            if right:
                self.mended.add(mistake)
