"""A game on the whole screen, played by single keys."""

import sys
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager

from rich.text import Text

from hadronize.core.match import Match, Turn
from hadronize.core.names import printable
from hadronize.games.view import Scene, heading, make_view
from hadronize.terminal.display import Display
from hadronize.terminal.frame import Frame, Keys, key_line, title_line, wrapped
from hadronize.terminal.front import Actions, Command, Front, Quit, T
from hadronize.terminal.look import PACE, Look
from hadronize.terminal.manual import rules_page
from hadronize.terminal.menus import Menus
from hadronize.terminal.results import standings
from hadronize.terminal.streams import warn

ALWAYS: Keys = [("l", "log"), ("?", "rules"), ("q", "quit")]


class Screen(Front):
    attended = True

    def __init__(self, look: Look) -> None:
        self.look = look
        self.console = look.console(sys.stdout)
        self.questions = Menus()
        self.display = Display(self.console)
        self._frame: Frame | None = None
        self._early: list[str] = []  # Notes that the board is about to cover.
        self._message: Sequence[Text] = ()
        self._cursor: tuple[object, Scene] | None = None
        self.logged = 0

    def loading(self) -> AbstractContextManager[None]:
        return self.display.diverting()

    @contextmanager
    def playing(self, match: Match, people: Sequence[int]) -> Iterator[None]:
        self.match, self.view = match, make_view(match.table, match.rules, people)
        self.logged, self._message = len(match.timeline), ()
        with self.display.open():
            self._frame = self.frame = Frame(match, self.view, self.console, people)
            try:
                for text in self._early[-2:]:
                    self.note(text)
                self.draw(Scene(match.state), ALWAYS)
                yield
            finally:
                self._frame, self._early = None, []

    def draw(self, scene: Scene, keys: Keys, message: Sequence[Text] = ()) -> None:
        logged = self.logged
        self.display.draw(lambda width, height: self.frame.lines(scene, logged, keys, message, width, height))

    def busy(self) -> None:
        self.draw(Scene(self.match.state), [("thinking…", ""), ("ctrl-c", "quit")])

    def ask(self, offered: Collection[Command], overtaken: Callable[[], bool] | None = None) -> int | Command | None:
        state = self.match.state
        commands = [(command.value, command.name.lower()) for command in Command if command in offered]
        keys = self.view.keys(state) + commands + ALWAYS
        if self._cursor and self._cursor[0] is state:  # Asked again, after a hint.
            scene = self._cursor[1]
        else:
            scene = Scene(state, self.view.cursor(state))
            if "q" in self.display.keyboard.drain():  # Pressed before this turn showed, so never a move.
                raise Quit
            if self.look.bell:
                self.console.bell()
        while True:
            self._cursor = state, scene
            self.draw(scene, keys, self._message)
            while not (key := self.display.key(0.1)):
                if overtaken and overtaken():
                    return None
            if key in ("h", "u"):
                return Command(key)
            if not self.common(key, keys):
                pressed = self.view.press(scene, key)
                if isinstance(pressed, int):
                    return pressed
                scene = pressed

    def wait(self, arrival: Callable[[], T | None], status: Callable[[], str], actions: Actions) -> T:
        keys = [(key, name) for key, (name, _) in actions.items()] + ALWAYS
        shown = None
        while (arrived := arrival()) is None:
            if shown != (shown := status()):
                self.draw(Scene(self.match.state), keys, [Text(shown, "accent")])
            if (key := self.display.key(0)) and not self.common(key, keys) and key in actions:
                actions[key][1]()
        return arrived

    def show(self, turn: Turn, *, hurry: bool = False) -> None:
        self._message, self._cursor = (), None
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
        pace = PACE[self.look.speed]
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

    def rewound(self) -> None:
        self.logged = len(self.match.timeline)
        self.frame.notes[:] = [note for note in self.frame.notes if note[0] <= self.logged]
        self.tell([Text(f"Undone: back to turn {self.match.state.turn}.", "accent")])

    def tell(self, lines: Sequence[Text]) -> None:
        if self.frame.room_for(lines, *self.console.size):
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

    @contextmanager
    def listening(self) -> Iterator[Callable[[], bool]]:
        with self.display.open(keys_only=True):
            yield lambda: "q" in self.display.keyboard.drain()

    def offer(self, choices: Mapping[str, str]) -> str:
        keyboard = self.display.keyboard
        with self.display.open(keys_only=True):
            keyboard.drain()
            self.console.print(key_line(list(choices.items()), sys.maxsize))
            while (key := keyboard.key(60) or "") not in choices:
                if key in ("escape", "n"):
                    return "q"
        return key
