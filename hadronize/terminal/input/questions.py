"""The set-up flow's three kinds of question, and how they are asked line by line."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import TextIO, TypeVar

from hadronize.core.errors import BadInput
from hadronize.core.names import fold, printable
from hadronize.core.wording import brief
from hadronize.terminal.input.errors import InputEnded
from hadronize.terminal.input.lines import Lines

T = TypeVar("T")

NO_ANSWER = "The input ended before the questions did. To skip them, name each player, as in -p You:human -p Bob:bot"


class Questions(ABC):
    @abstractmethod
    def select(self, question: str, choices: Sequence[tuple[str, T]], default: int = 0) -> T:
        """One of the labelled values."""

    @abstractmethod
    def text(self, question: str, parse: Callable[[str], T], default: str = "") -> T:
        """An answer that `parse` takes without raising BadInput. A blank one is the default."""

    @abstractmethod
    def say(self, text: str) -> None: ...

    def confirm(self, question: str) -> bool:
        return self.select(question, [("No", False), ("Yes", True)])


class LineQuestions(Questions):
    def __init__(self, lines: Lines, out: TextIO) -> None:
        self.lines, self.out = lines, out

    def say(self, text: str) -> None:
        print(printable(text), file=self.out, flush=True)

    def select(self, question: str, choices: Sequence[tuple[str, T]], default: int = 0) -> T:
        def parse(answer: str) -> T:
            numbered = {str(number): value for number, (_, value) in enumerate(choices, 1)}
            started = [value for label, value in choices if fold(label).startswith(fold(answer))]
            if answer in numbered or len(started) == 1:
                return numbered[answer] if answer in numbered else started[0]
            raise BadInput(f"{brief(answer)} is not one of these. Type a number from 1 to {len(choices)}.")

        self.say("\n".join([question, *(f"  {number}. {label}" for number, (label, _) in enumerate(choices, 1))]))
        return self.text("Your choice", parse, str(default + 1))

    def text(self, question: str, parse: Callable[[str], T], default: str = "") -> T:
        while True:
            try:
                return parse(self.lines.ask(f"{question} [{default}]:" if default else f"{question}:") or default)
            except BadInput as error:
                self.say(str(error))
            except InputEnded:
                raise BadInput(NO_ANSWER) from None
