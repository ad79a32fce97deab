"""Menus and fields, asked line by line."""

from collections.abc import Callable
from itertools import groupby

from hadronize.core.errors import BadInput
from hadronize.core.language import N_, tr
from hadronize.core.names import fold
from hadronize.core.punctuation import titled
from hadronize.core.retelling import in_english
from hadronize.core.text import Text
from hadronize.core.wording import brief, sentences
from hadronize.present.scenes import Back, CalledAway, Field, Menu, Quit
from hadronize.terminal.blocks import route_lines
from hadronize.terminal.input.lines import InputEnded, Lines

NO_ANSWER = N_("The input ended before the questions did. To skip them, name each player, as in {flags}")


class LineQuestions:
    def __init__(
        self, lines: Lines, say: Callable[[list[str]], None], meanwhile: Callable[[], None], *, attended: bool
    ) -> None:
        """A person at a terminal can type "back". In a pipe, that is an answer like any other."""
        self._lines, self._say, self._meanwhile, self._attended = lines, say, meanwhile, attended
        self._may_end = False  # A run is saved at each choice, so its input may end at any.

    def field(self, field: Field) -> str:
        self._say([field.problem] if field.problem else [line.plain for line in field.lead])
        return self._ask(field.question, field.default)

    def menu(self, menu: Menu) -> int | list[int]:
        self._may_end = bool(menu.route)
        labels = [titled(label, detail).plain if detail else label for label, detail, *_ in menu.choices]
        spellings = [[label, *in_english(choice.label)] for label, choice in zip(labels, menu.choices, strict=True)]
        groups = groupby(enumerate(labels), lambda numbered: menu.choices[numbered[0]].group)
        listed = [line for _, group in groups for line in ("", *(f"  {at + 1}. {label}" for at, label in group))][1:]
        lead = [Text(), *route_lines(menu.route, 9), *menu.lead, menu.foot] if menu.route else menu.lead
        self._say([menu.problem] if menu.problem else [*(line.plain for line in lead), menu.question, *listed])
        while True:
            if menu.several:
                answer = self._ask(tr("Any of the numbers, with spaces between"), "none")
                words = [] if fold(answer) == "none" else answer.replace(",", " ").split()
            else:
                words = [self._ask(tr("Your choice"), str(menu.default + 1))]
            found = {word: _index_of(word, spellings) for word in words}
            if (wrong := next((word for word, index in found.items() if index < 0), None)) is None:
                return list(found.values()) if menu.several else found[words[0]]
            how = tr(
                "Type a number from 1 to {last}, or {command}."
                if self._attended
                else "Type a number from 1 to {last}.",
                last=len(labels),
                command="back",
            )
            self._say([sentences(tr("{typed} is not one of these.", typed=brief(wrong)), how)])

    def _ask(self, question: str, default: str) -> str:
        try:
            asked = tr("prompt::{question}:", question=f"{question} [{default}]" if default else question)
            answer = self._lines.ask(asked, self._meanwhile)
        except CalledAway:
            self._lines.discard_typing()  # Or a menu's number would be taken for a move.
            raise
        except InputEnded:
            if self._attended or self._may_end:
                raise Quit from None
            raise BadInput(tr(NO_ANSWER, flags="-p You:human -p Bob:bot")) from None
        if (self._attended and fold(answer) == "back") or (self._may_end and fold(answer) in ("q", "quit")):
            raise Back
        return answer or default


def _index_of(answer: str, spellings: list[list[str]]) -> int:
    """The choice that the answer names: by its number, or by its start, as it is shown or in English. Else -1."""
    numbered, typed = {str(index + 1): index for index in range(len(spellings))}, fold(answer)
    started = [index for index, own in enumerate(spellings) if any(fold(each).startswith(typed) for each in own)]
    return numbered.get(answer, started[0] if len(started) == 1 else -1)
