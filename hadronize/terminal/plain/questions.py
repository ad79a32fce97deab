"""Questions, asked line by line."""

from collections.abc import Callable
from typing import TextIO

from hadronize.core.errors import BadInput
from hadronize.core.names import fold, printable
from hadronize.core.wording import brief
from hadronize.draw.glyphs import TO_ASCII
from hadronize.games.view import LEFT_TO_RIGHT
from hadronize.terminal.appearance import Appearance
from hadronize.terminal.input.errors import Back, InputEnded, Quit
from hadronize.terminal.input.lines import Lines
from hadronize.terminal.input.questions import Choices, Questions, T

NO_ANSWER = "The input ended before the questions did. To skip them, name each player, as in -p You:human -p Bob:bot"


class LineQuestions(Questions):
    def __init__(self, lines: Lines, out: TextIO, *, attended: bool, appearance: Appearance) -> None:
        """A person at a terminal can type "back". In a pipe, that is an answer like any other."""
        self.lines, self.out, self.attended = lines, out, attended
        self._appearance = appearance

    def say(self, text: str) -> None:
        self.write(text)
        self.out.flush()

    def write(self, line: str) -> None:
        line = printable(line.replace(LEFT_TO_RIGHT, ""))
        self.out.write(f"{line.translate(TO_ASCII) if self._appearance.ascii_only else line}\n")

    def select(self, question: str, choices: Choices[T], default: int = 0) -> T:
        self._list(question, choices)
        return self.text("Your choice", lambda answer: self._chosen(answer, choices), str(default + 1))

    def several(self, question: str, choices: Choices[T]) -> list[T]:
        def parse(answer: str) -> list[T]:
            words = [] if fold(answer) == "none" else answer.replace(",", " ").split()
            chosen = [self._chosen(word, choices) for word in words]
            return [value for _, value in choices if value in chosen]

        self._list(question, choices)
        return self.text("Any of the numbers, with spaces between", parse, "none")

    def text(self, question: str, parse: Callable[[str], T], default: str = "") -> T:
        while True:
            try:
                answer = self.lines.ask(f"{question} [{default}]:" if default else f"{question}:")
                if self.attended and fold(answer) == "back":
                    raise Back
                return parse(answer or default)
            except BadInput as error:
                self.say(str(error))
            except InputEnded:
                raise Quit if self.attended else BadInput(NO_ANSWER) from None

    def _list(self, question: str, choices: Choices[T]) -> None:
        self.say("\n".join([question, *(f"  {number}. {label}" for number, (label, _) in enumerate(choices, 1))]))

    def _chosen(self, answer: str, choices: Choices[T]) -> T:
        numbered = {str(number): value for number, (_, value) in enumerate(choices, 1)}
        started = [value for label, value in choices if fold(label).startswith(fold(answer))]
        if answer in numbered or len(started) == 1:
            return numbered[answer] if answer in numbered else started[0]
        or_back = ", or back" if self.attended else ""
        raise BadInput(f"{brief(answer)} is not one of these. Type a number from 1 to {len(choices)}{or_back}.")
