"""A game on the whole screen, played by single keys."""

import sys
from collections.abc import Sequence
from contextlib import AbstractContextManager, ExitStack

from rich.text import Text

from hadronize.core.match import Match, Turn
from hadronize.core.names import printable
from hadronize.games.view import Scene, heading, make_view
from hadronize.session.prompts import Command, Decision, GameOver, Lobby, Prompt, Waiting
from hadronize.terminal.appearance import PACE, Appearance
from hadronize.terminal.frontend import Action, Frontend
from hadronize.terminal.input.errors import Quit
from hadronize.terminal.input.menus import Menus
from hadronize.terminal.pages.manual import rules_page
from hadronize.terminal.pages.standings import standings
from hadronize.terminal.screen.display import Display
from hadronize.terminal.screen.frame import Frame, Keys, key_line, title_line, wrapped
from hadronize.terminal.streams import warn

ALWAYS: Keys = [("l", "log"), ("?", "rules"), ("q", "quit")]


class Screen(Frontend):
    attended = True

    def __init__(self, appearance: Appearance) -> None:
        self.appearance = appearance
        self.console = appearance.console(sys.stdout)
        self.questions = Menus()
        self.display = Display(self.console)
        self._frame: Frame | None = None
        self._early: list[str] = []  # Notes that the board is about to cover.
        self._message: Sequence[Text] = ()
        self._prompt: Prompt | None = None
        self._taken = ExitStack()
        self.logged = 0

    def loading(self) -> AbstractContextManager[None]:
        return self.display.diverting()

    def open(self, match: Match, people: Sequence[int]) -> None:
        self.close()
        self.match, self.view = match, make_view(match.table, match.rules, people)
        self.logged, self._message, self._prompt = len(match.timeline), (), None
        self._taken.enter_context(self.display.open())
        self._frame = self.frame = Frame(match, self.view, self.console, people)
        for text in self._early[-2:]:
            self.note(text)
        self._early = []
        self.draw(Scene(match.state), ALWAYS)

    def close(self) -> None:
        self._frame = None
        self._taken.close()

    def draw(self, scene: Scene, keys: Keys, message: Sequence[Text] = ()) -> None:
        logged = self.logged
        self.display.draw(lambda width, height: self.frame.lines(scene, logged, keys, message, width, height))

    def thinking(self) -> None:
        self.draw(Scene(self.match.state), [("thinking…", ""), ("ctrl-c", "quit")])

    def ask(self, prompt: Prompt, wait: float) -> Action | None:
        new, self._prompt = prompt != self._prompt, prompt
        if isinstance(prompt, Decision):
            return self._decide(prompt, wait, new=new)
        if isinstance(prompt, Waiting) and self._frame:
            return self._wait(prompt)
        return self._between_games(prompt, new=new)

    def _decide(self, decision: Decision, wait: float, *, new: bool) -> Action | None:
        state = self.match.state
        keys = self.view.keys(state) + [(command.value[0], command.value) for command in decision.commands] + ALWAYS
        if new:
            self._scene = Scene(state, self.view.cursor(state))
            if "q" in self.display.keyboard.drain():  # Pressed before this turn showed, so never a move.
                raise Quit
            if self.appearance.bell:
                self.console.bell()
        self.draw(self._scene, keys, self._message)
        key = self.display.key(wait)
        if key in ("h", "u"):
            return Command.HINT if key == "h" else Command.UNDO
        if key and not self.common(key, keys):
            pressed = self.view.press(self._scene, key)
            if isinstance(pressed, int):
                return pressed
            self._scene = pressed
        return None

    def _wait(self, waiting: Waiting) -> Command | None:
        keys = [("b", "let a bot play"), *ALWAYS] if waiting.commands else ALWAYS
        self.draw(Scene(self.match.state), keys, [Text(waiting.text, "accent")])
        key = self.display.key(0)
        return Command.HAND_OVER if key and not self.common(key, keys) and key == "b" and waiting.commands else None

    def _between_games(self, prompt: Lobby | Waiting | GameOver, *, new: bool) -> Command | None:
        keyboard = self.display.keyboard
        choices = {"r": "rematch"} if Command.REMATCH in prompt.commands else {}
        if isinstance(prompt, GameOver) and not self.match.table.why_no_coach:
            choices["v"] = "review"
        if new:
            self.close()
            self._taken.enter_context(keyboard.raw())
            if prompt.text:
                warn(prompt.text)
            if isinstance(prompt, GameOver):
                keyboard.drain()
                self.console.print(key_line([*choices.items(), ("q", "quit")], sys.maxsize))

        key = keyboard.key(0)
        if key == "q" or (key in ("escape", "n") and isinstance(prompt, GameOver)):
            raise Quit
        if key == "v" and key in choices:
            from hadronize.terminal.pages.review import review_page

            self.print(review_page(self.match, self.view, self.appearance))
            self._prompt = None
        wanted = {"r": Command.REMATCH, "enter": Command.START}.get(key or "")
        return wanted if wanted in prompt.commands else None

    def show(self, turn: Turn, *, hurry: bool = False) -> None:
        self._message, self._prompt = (), None
        keys = [("any key", "skip"), *ALWAYS]
        key = None if hurry else self.animate(turn, keys)
        self.logged = turn.turn
        if not hurry and not self.match.rules.over(turn.state):
            self.draw(Scene(turn.state), keys)
        if key and not self.match.result:
            self.common(key, keys)

    def animate(self, turn: Turn, keys: Keys) -> str | None:
        """Show the turn happen. A key cuts it short, and is returned."""
        self.logged = turn.turn - 1
        pace = PACE[self.appearance.speed]
        for scene, seconds in self.view.animate(self.match.before(turn.turn), turn) if pace else ():
            self.draw(scene, keys)
            if key := self.display.key(seconds * pace):
                return key
        return None

    def common(self, key: str, keys: Keys) -> bool:
        """Act on a key that works at any time. False if it is not one of those."""
        if key == "q":
            raise Quit
        if key == "?":
            listed = [Text.assemble((name, "bold"), f": {does}") for name, does in keys]
            self.display.page([*rules_page(self.view), Text(), heading("Keys"), Text(", ").join(listed)])
        elif key == "l":
            self.display.page(self.frame.whole_log(self.logged), from_end=True)
        return key in ("?", "l")

    def undone(self) -> None:
        self.logged = len(self.match.timeline)
        self.frame.notes[:] = [note for note in self.frame.notes if note[0] <= self.logged]
        self.tell([Text(f"Undone: back to turn {self.match.state.turn}.", "accent")])

    def tell(self, lines: Sequence[Text]) -> None:
        if not self._frame:
            self.print(lines)
        elif self.frame.room_for(lines, *self.console.size):
            self._message = lines
        elif (key := self.display.page(lines)).isdigit():  # The advice was about which move to make.
            self.display.keyboard.put_back(key)

    def note(self, text: str) -> None:
        if frame := self._frame:
            frame.notes.append((len(self.match.timeline), Text(printable(text), "accent")))
            self.display.stale = True
        else:
            warn(text)
            self._early.append(text)

    def finish(self) -> None:
        self.close()
        match, view, width = self.match, self.view, self.console.width
        board = [title_line(view, "game over" if match.result else "unfinished", width)]
        board += view.board(Scene(match.state), width, len(view.names) + 8)
        for line in [Text(), *board]:
            line.rstrip()
            self.console.print(line, no_wrap=True, overflow="ellipsis")
        last = [line for turn in match.timeline[-1:] for line in view.narrate(match.before(turn.turn), turn)]
        self.print([Text(), *last, Text(), *standings(match, view), Text()])

    def print(self, lines: Sequence[Text]) -> None:
        for line in wrapped(lines, self.console.width, self.console):
            self.console.print(line, soft_wrap=True)
