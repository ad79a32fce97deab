"""A lesson's step or a puzzle on the screen: a position, words about it, and a pause to read them."""

from collections.abc import Sequence

from hadronize.core.language import N_
from hadronize.core.text import Text
from hadronize.present.scenes import Quit, Reply, TableScene
from hadronize.session.prompts import Command, Pause, Prompt
from hadronize.terminal.input.decoder import Key
from hadronize.terminal.input.guard import ANY_KEY
from hadronize.terminal.screen.display import Display
from hadronize.terminal.screen.game import GameScreen

GO_ON = ("enter", "space", "right", "n")
ALWAYS = (("?", N_("key::rules")), ("o", N_("key::settings")), ("q", N_("key::quit")))


class ExerciseScreen(GameScreen):
    always = ALWAYS

    def __init__(self, display: Display, scene: TableScene) -> None:
        super().__init__(display, scene)
        self.frame.title, self.frame.words_only = scene.title, True

    def follow(self, scene: TableScene) -> None:
        super().follow(scene)
        self.frame.title = scene.title

    def note(self, text: str) -> None:
        self.notify(text)

    def _tell(self, lines: Sequence[Text]) -> None:
        self.message, self.display.stale = lines, True

    def _play(self, number: int, *, hurry: bool) -> None:
        super()._play(number, hurry=hurry)
        for turn in self.match.timeline:
            self.picture = self.view.aftermath(self.match.opening, turn)

    def _ask(self, scene: TableScene, prompt: Prompt, wait: float) -> Reply | None:
        if not isinstance(prompt, Pause):
            return super()._ask(scene, prompt, wait)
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
        return Reply(Command.GO_ON)
