"""The kinds of question that are asked around a game, and going back through them."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from hadronize.terminal.input.errors import Back

T = TypeVar("T")
Choices = Sequence[tuple[str, T]]  # Labelled values. After ": ", a label goes on to say more.


class Questions(ABC):
    @abstractmethod
    def select(self, question: str, choices: Choices[T], default: int = 0) -> T: ...

    @abstractmethod
    def several(self, question: str, choices: Choices[T]) -> list[T]:
        """Any number of them, and none by default."""

    @abstractmethod
    def text(self, question: str, parse: Callable[[str], T], default: str = "") -> T:
        """An answer that `parse` takes without raising BadInput. A blank one is the default."""

    @abstractmethod
    def say(self, text: str) -> None:
        """Something to know before the next question."""

    def confirm(self, question: str) -> bool:
        return self.select(question, [("No", False), ("Yes", True)])


def with_back(questions: Questions, flow: Callable[[Questions], T]) -> T:
    """Run a flow of questions. To go back, it runs again with all but the last of its answers."""
    answers: list[Any] = []
    while True:
        try:
            return flow(_Answered(questions, answers))
        except Back:
            if not answers:
                raise
            answers.pop()


class _Answered(Questions):
    def __init__(self, questions: Questions, answers: list[Any]) -> None:
        self._questions, self._answers, self._asked = questions, answers, 0

    def _answer(self, ask: Callable[[], T]) -> T:
        if self._asked == len(self._answers):
            self._answers.append(ask())
        self._asked += 1
        answer: T = self._answers[self._asked - 1]
        return answer

    def select(self, question: str, choices: Choices[T], default: int = 0) -> T:
        return self._answer(lambda: self._questions.select(question, choices, default))

    def several(self, question: str, choices: Choices[T]) -> list[T]:
        return self._answer(lambda: self._questions.several(question, choices))

    def text(self, question: str, parse: Callable[[str], T], default: str = "") -> T:
        return self._answer(lambda: self._questions.text(question, parse, default))

    def say(self, text: str) -> None:
        if self._asked == len(self._answers):
            self._questions.say(text)
