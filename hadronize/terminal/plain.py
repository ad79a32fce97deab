"""A game as a line-by-line transcript with typed moves, for a pipe or a screen reader."""

import sys
import time
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from rich.text import Text

from hadronize.core import record
from hadronize.core.errors import BadInput, brief, listed
from hadronize.core.game import Json
from hadronize.core.match import Match, Turn
from hadronize.core.names import fold, printable
from hadronize.core.table import short_name
from hadronize.games.view import LEFT_TO_RIGHT, View, make_view
from hadronize.terminal.front import Actions, Command, Front, InputEnded, Quit, T
from hadronize.terminal.look import Look
from hadronize.terminal.manual import rules_page
from hadronize.terminal.questions import LineQuestions
from hadronize.terminal.results import standings
from hadronize.terminal.streams import claim_stdout, is_terminal, read_line, typed_line, warn

WORDS = {
    "?": "help",
    "help": "help",
    "h": "hint",
    "hint": "hint",
    "u": "undo",
    "undo": "undo",
    "q": "quit",
    "quit": "quit",
}


def read_move(line: str, view: View[Any], state: Any) -> int | str:
    """A move, or a command's word."""
    typed = fold(line)
    if typed.isascii() and typed.isdigit():
        typed = typed.lstrip("0") or "0"
    if typed in (spellings := view.spellings(state)):
        return spellings[typed]
    if typed in WORDS:
        return WORDS[typed]
    starts = [move for word, move in view.abbreviable(state).items() if word.startswith(typed)]
    if not typed:
        raise BadInput("Type a move, ? for the rules, or q to quit.")
    if len(starts) > 1:
        raise BadInput(
            f"{brief(line)} could be {listed(view.move_name(state, move) for move in starts)}. Type more of it."
        )
    if not starts or typed.isdigit():
        raise BadInput(f"{brief(line)} is not a move here. Type a move, ? for the rules, or q to quit.")
    return starts[0]


class Plain(Front):
    def __init__(self, look: Look) -> None:
        self.look = look
        self.attended = not look.json and is_terminal(sys.stdin) and is_terminal(sys.stdout)
        self.stdout = claim_stdout()
        self.out = sys.stderr if look.json else self.stdout
        self.questions = LineQuestions(self.out)
        self._quiet = False
        self._asked: object = None

    def echo(self, line: Json) -> None:
        if self.look.json:
            print(record.encode(line), file=self.stdout, flush=True)

    def say(self, lines: Iterable[str]) -> None:
        if not self._quiet:
            text = "".join(f"{printable(line.replace(LEFT_TO_RIGHT, ''))}\n" for line in lines)
            print(text, end="", file=self.out, flush=True)

    def print(self, lines: Sequence[Text]) -> None:
        self.say(line.plain.rstrip() for line in lines)

    tell = print

    def note(self, text: str) -> None:
        warn(text)

    @contextmanager
    def playing(self, match: Match, people: Sequence[int]) -> Iterator[None]:
        self.match, self.view, table = match, make_view(match.table, match.rules), match.table
        self._quiet = self.look.json and not people
        facts = [
            table.game.title,
            self.view.goal(),
            *table.house_rules,
            f"seed {table.seed}" * (table.seed is not None),
        ]
        seats = [f"{seat}. {name} ({short_name(kind)})" for seat, (name, kind) in enumerate(table.players, 1)]
        self.say([", ".join(filter(None, facts)) + ".", "Players: " + ", ".join(seats) + "."])
        if people:
            self.say([*self.view.intro(), "Type ? for the full rules, or q to quit."])
        if match.timeline or match.state.active not in people:
            self.say(["", *self.view.position(match.opening), ""])
        for turn in match.timeline:
            self.show(turn)
        yield

    def ask(self, offered: Collection[Command], overtaken: Callable[[], bool] | None = None) -> int | Command | None:
        state, view = self.match.state, self.view
        if self._asked is not state:
            self._asked = state
            self.say(["", *view.position(state)])
            if self.look.bell and is_terminal(self.out):
                self.out.write("\a")
        while True:
            line = read_line(f"{view.names[state.active]}, {view.question(state)}:", self.out)
            if line is None:
                raise InputEnded
            try:
                move = read_move(line, view, state)
            except BadInput as error:
                self.say([str(error)])
                continue
            if isinstance(move, int):
                return move
            if move == "quit":
                raise Quit
            if move != "help":
                return Command[move.upper()]
            words = [command.name.lower() for command in Command if command in offered]
            self.print([*rules_page(view), Text(), Text(f"Commands: {', '.join([*words, 'help', 'quit'])}.")])

    def wait(self, arrival: Callable[[], T | None], status: Callable[[], str], actions: Actions) -> T:
        shown, worth_saying = "", time.monotonic() + 1
        while (arrived := arrival()) is None:
            if time.monotonic() > worth_saying and shown != (shown := status()):
                offers = "".join(f" Type {key} to {name}." for key, (name, _) in actions.items())
                warn(shown + offers * is_terminal(sys.stdin))
            if (line := typed_line()) in ("q", "quit"):
                raise Quit
            if line and line in actions:
                actions[line][1]()
        return arrived

    def show(self, turn: Turn, *, hurry: bool = False) -> None:
        self._asked = None
        if not self._quiet:
            first, *rest = self.view.narrate(self.match.before(turn.turn), turn)
            self.say([f"Turn {turn.turn}: {first.plain}", *(f"  {line.plain}" for line in rest)])

    def rewound(self) -> None:
        self._asked = None
        self.say([f"Undone: back to turn {self.match.state.turn}."])

    def finish(self) -> None:
        self.say(["", *self.view.position(self.match.state), ""])
        self.print(standings(self.match, self.view))

    @contextmanager
    def listening(self) -> Iterator[Callable[[], bool]]:
        yield lambda: typed_line() in ("q", "quit")

    def offer(self, choices: Mapping[str, str]) -> str:
        prompt = f"Type {listed(f'{key} for {does}' for key, does in choices.items())}:"
        while (line := read_line(prompt, self.out)) is not None:
            for key, does in choices.items():
                if line.lower() in (key, does):
                    return key
        return "q"
