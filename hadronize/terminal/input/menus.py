"""The set-up flow's questions on a terminal. questionary is slow to load, so it waits for the first."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from hadronize.core.errors import BadInput
from hadronize.core.names import printable
from hadronize.terminal.input.errors import Quit
from hadronize.terminal.input.questions import Questions, T

if TYPE_CHECKING:
    from questionary import Question, Style


class Menus(Questions):
    def say(self, text: str) -> None:
        print(printable(text), flush=True)

    def select(self, question: str, choices: Sequence[tuple[str, T]], default: int = 0) -> T:
        import questionary

        items = [questionary.Choice(printable(label), index) for index, (label, _) in enumerate(choices)]
        menu = questionary.select(
            printable(question), items, pointer=">", instruction="(arrows, Enter)", style=_style()
        )
        _point_at(menu, default)
        index: int = _answer(menu)
        return choices[index][1]

    def text(self, question: str, parse: Callable[[str], T], default: str = "") -> T:
        import questionary

        def check(answer: str) -> bool | str:
            try:
                parse(answer.strip() or default)
            except BadInput as error:
                return printable(str(error))
            return True

        # The default is not put in the field, where it would have to be deleted first.
        asked = printable(f"{question} [{default}]:" if default else f"{question}:")
        return parse(_answer(questionary.text(asked, validate=check, style=_style())).strip() or default)


def _style() -> "Style":
    from questionary import Style

    accent = "fg:ansicyan bold"
    return Style([("qmark", accent), ("pointer", accent), ("highlighted", accent), ("answer", accent)])


def _point_at(menu: "Question", index: int) -> None:
    # Its own `default` also paints that choice as selected, wherever the pointer goes afterwards.
    for control in menu.application.layout.find_all_controls():
        if hasattr(control, "pointed_at"):
            control.pointed_at = index


def _answer(question: "Question") -> Any:
    try:
        return question.unsafe_ask()  # `ask` would swallow Ctrl-C.
    except EOFError:
        raise Quit from None
