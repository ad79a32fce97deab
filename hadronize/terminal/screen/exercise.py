"""A lesson's step or a puzzle on the screen: a position, words about it, and a pause to read them."""

from collections.abc import Sequence
from typing import Any

from hadronize.core.match import Match
from hadronize.core.series import Series
from hadronize.core.text import Text
from hadronize.games.view import View
from hadronize.session.prompts import Command, Pause, Prompt
from hadronize.terminal.frontend import Action
from hadronize.terminal.input.decoder import Key
from hadronize.terminal.input.errors import Quit
from hadronize.terminal.input.guard import ANY_KEY
from hadronize.terminal.screen.display import Display
from hadronize.terminal.screen.game import GameScreen

GO_ON = ("enter", "space", "right", "n")
ALWAYS = (("?", "rules"), ("o", "settings"), ("q", "quit"))


class ExerciseScreen(GameScreen):
    always = ALWAYS

    def __init__(self, display: Display, match: Match, view: View[Any], title: str) -> None:
        super().__init__(display, match, view, Series())
        self.frame.title, self.frame.words_only = title, True

    def explain(self, lines: Sequence[Text], *, figures: bool) -> None:
        self.picture = self.picture._replace(hinted=figures)
        self.tell(lines)

    def tell(self, lines: Sequence[Text]) -> None:
        self.message, self.display.stale = lines, True

    def show(self, number: int, *, hurry: bool) -> None:
        super().show(number, hurry=hurry)
        turn = self.match.timeline[number - 1]
        self.picture = self.board.aftermath(self.match.before(turn.turn), turn)

    def ask(self, prompt: Prompt, wait: float) -> Action | None:
        if not isinstance(prompt, Pause):
            return super().ask(prompt, wait)
        if prompt != self._prompt:
            self._prompt, self.keys = prompt, [("enter", prompt.text), *self.always]
            self.display.stale = True

        event = self.event(wait)
        if not isinstance(event, Key) or event.burst > 1:
            return None
        if event.name == "escape":
            raise Quit
        if event.name not in GO_ON or (event.name in ANY_KEY and self.display.guard.blocks(event.name)):
            return None
        self.display.guard.note(event.name)  # Nor answer the next one.
        return Command.GO_ON
