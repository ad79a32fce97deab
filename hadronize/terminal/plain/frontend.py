"""A game as a line-by-line transcript with typed moves."""

import sys
import time
from collections.abc import Iterable, Sequence
from contextlib import suppress

from rich.text import Text

from hadronize.core import record
from hadronize.core.errors import BadInput
from hadronize.core.match import Match, Turn
from hadronize.core.rules import Json
from hadronize.core.series import Series
from hadronize.core.table import short_name
from hadronize.core.wording import listed
from hadronize.games.view import make_view
from hadronize.session.prompts import Command, Decision, GameOver, Lobby, Pause, Prompt, Waiting
from hadronize.terminal.appearance import OPTIONS, Appearance
from hadronize.terminal.frontend import Action, Frontend, PlayOn
from hadronize.terminal.input.errors import Back, InputEnded, Quit
from hadronize.terminal.input.lines import Lines
from hadronize.terminal.pages.manual import rules_page
from hadronize.terminal.pages.standings import standings
from hadronize.terminal.plain.moves import read_move
from hadronize.terminal.plain.questions import LineQuestions
from hadronize.terminal.streams import claim_stdout, is_terminal, warn

QUIT = ("q", "quit")
SHORT_WAIT = 1  # Seconds. A wait that ends sooner is not worth a line.


class Plain(Frontend):
    questions: LineQuestions

    def __init__(self, appearance: Appearance) -> None:
        self.appearance = appearance
        self.attended = not appearance.json and is_terminal(sys.stdin) and is_terminal(sys.stdout)
        self.stdout = claim_stdout()
        self.out = sys.stderr if appearance.json else self.stdout
        self.lines = Lines(self.out)
        self.questions = LineQuestions(self.lines, self.out, attended=self.attended, appearance=appearance)
        self._quiet = False
        self._prompt: Prompt | None = None  # The one that is being answered.
        self._prompt_time = 0.0
        self._said = False  # Whether its question is the last thing that was printed.
        self._unanswered = False

    def echo(self, *lines: Json) -> None:
        if self.appearance.json:
            print(record.text(lines), end="", file=self.stdout, flush=True)

    def say(self, lines: Iterable[str]) -> None:
        self._interrupt()
        if not self._quiet:
            for line in lines:
                self.questions.write(line)
            self.out.flush()

    def print(self, lines: Sequence[Text]) -> None:
        self.say(line.plain.rstrip() for line in lines)

    tell = print

    def note(self, text: str) -> None:
        self._interrupt()
        warn(text)

    def close(self) -> None:
        with suppress(OSError):  # The reader of a pipe may be what went away.
            self._interrupt()

    def open(self, match: Match, people: Sequence[int], series: Series) -> None:
        self.match, table = match, match.table
        self.view = make_view(table, match.rules, people, series.order(table))
        self._quiet = self.appearance.json and not people
        self._move_on()
        seed = "" if table.seed is None else f"seed {table.seed}"
        facts = [table.game.title, self.view.goal(), *table.house_rules, seed]
        players = (table.players[seat] for seat in self.view.order)
        seats = [f"{place}. {name} ({short_name(kind)})" for place, (name, kind) in enumerate(players, 1)]
        self.say([", ".join(filter(None, facts)) + ".", "Players: " + ", ".join(seats) + "."])
        if people:
            self.say([*self.view.intro(), "Type ? for the full rules, or q to quit."])
        if match.timeline or match.state.active not in people:
            self.say(["", *self.view.position(match.opening), ""])
        for turn in match.timeline:
            self.show(turn)

    def pose(self, match: Match, title: str) -> None:
        self.match, self.view = match, make_view(match.table, match.rules, [match.state.active])
        self._quiet, self._prompt = False, None
        self.say(["", title])

    def explain(self, lines: Sequence[Text], *, figures: bool) -> None:
        self.print([*lines, *(self.view.hint(self.match.state) if figures else ())])

    def share(self, lines: Sequence[str]) -> None:
        self.say(["", *lines])

    def analyze(self, match: Match, people: Sequence[int], turn: int | None) -> PlayOn | None:
        from hadronize.terminal.plain.analysis import analyze

        return analyze(self.questions, match, make_view(match.table, match.rules, people), branches=True)

    def show(self, turn: Turn, *, hurry: bool = False) -> None:
        self._move_on()
        if not self._quiet:
            first, *rest = self.view.narrate(self.match.before(turn.turn), turn)
            self.say([f"Turn {turn.turn}: {first.plain}", *(f"  {line.plain}" for line in rest)])

    def undone(self) -> None:
        self._prompt = None
        self.say([f"Undone: back to turn {self.match.state.turn}."])

    def finish(self, series: Series) -> None:
        self.say(["", *self.view.position(self.match.state), ""])
        self.print(standings(self.match, self.view, series))

    def hint(self) -> None:
        self.print(self.view.hint(self.match.state))

    def page(self, title: str, lines: Sequence[Text]) -> None:
        self.print([Text(), *lines, Text()])

    def settings(self) -> None:
        appearance = self.appearance
        with suppress(Back):
            while True:
                choices = [(f"{option.label}: {appearance.options[name]}", name) for name, option in OPTIONS.items()]
                if not (name := self.questions.select("Change which setting?", [("Done", ""), *choices])):
                    return
                values = [(value, value) for value in appearance.values(name)]
                appearance.change(name, self.questions.select(f"{OPTIONS[name].label}?", values))

    def ask(self, prompt: Prompt, wait: float) -> Action | None:
        if prompt != self._prompt:
            self._prompt, self._prompt_time, self._said = prompt, time.monotonic(), False
            if isinstance(prompt, Decision):
                self.say(["", *self.view.position(self.match.state), *self.view.options(self.match.state)])
                if self.appearance.bell and is_terminal(self.out):
                    self.out.write("\a")
        match prompt:
            case Lobby():
                return self._in_lobby(prompt)
            case Decision():
                return self._decide(prompt, wait)
            case Waiting():
                return self._wait(prompt)
            case GameOver():
                return self._after_game(prompt)
            case Pause():  # A transcript can be read at leisure.
                return Command.GO_ON

    def _interrupt(self) -> None:
        """Make way for other lines. A question that they cut into is asked again."""
        if self.lines.end_prompt():
            self._said = False

    def _move_on(self) -> None:
        """The game has gone on, perhaps without the answer that was being typed."""
        if isinstance(self._prompt, Decision) and self._unanswered:
            self.lines.discard_typing()
        self._prompt = None

    def _answer(self, question: str, wait: float) -> str | None:
        if not self._said:
            self.lines.prompt(question)
        line = self.lines.poll(wait)
        self._said = self._unanswered = line is None
        return line

    def _aside(self) -> str | None:
        """A line that came while nothing was asked. A pipe's lines are kept for the questions to come."""
        with suppress(InputEnded):
            if (self.lines.typed or self.lines.reading) and (line := self.lines.poll(0)) is not None:
                if line.lower() in QUIT:
                    raise Quit
                return line.lower()
        return None

    def _in_lobby(self, lobby: Lobby) -> Command | None:
        if lobby.text and not self._said:
            self._said = True
            warn(lobby.text)
        if lobby.automatic or self.lines.typed:
            return Command.START if self._aside() is not None and Command.START in lobby.commands else None
        try:
            line = self.lines.poll(0)
        except InputEnded:
            raise BadInput(
                "There is no terminal to start the game from. Use --guests N to start when N have joined."
            ) from None
        if line and line.lower() in QUIT:
            raise Quit
        return None if line is None else Command.START

    def _decide(self, decision: Decision, wait: float) -> Action | None:
        state, view = self.match.state, self.view
        line = self._answer(f"{view.names[decision.seat]}, {view.question(state)}:", wait)
        if line is None:
            return None
        if self.lines.more_typed():
            self.lines.discard_typing()
            self.say(["Pasted lines play nothing. Type one move at a time."])
            return None
        try:
            move = read_move(line, view, state)
        except BadInput as error:
            self.say([str(error)])
            return None

        if move == "quit":
            raise Quit
        if move == "settings":
            self.settings()
            return None
        if move == "help":
            words = [command.value for command in decision.commands]
            self.print(
                [*rules_page(view), Text(), Text(f"Commands: {', '.join([*words, 'help', 'settings', 'quit'])}.")]
            )
            return None
        return move if isinstance(move, int) else Command(move)

    def _wait(self, waiting: Waiting) -> Command | None:
        may_hand_over = Command.HAND_OVER in waiting.commands
        if not self._said and time.monotonic() > self._prompt_time + SHORT_WAIT:
            self._said = True
            warn(waiting.text + (" Type b to let a bot play." if may_hand_over and self.lines.typed else ""))
        line = self._aside()
        if line == "b" and may_hand_over:
            return Command.HAND_OVER
        if line:
            warn("It is not your turn, so that was not played.")
        return None

    def _after_game(self, over: GameOver) -> Action | None:
        choices = {"r": "rematch"} if Command.REMATCH in over.commands else {}
        choices |= {"q": "quit"} if self.match.table.why_no_coach else {"v": "review", "q": "quit"}
        question = f"{over.text} Type {listed(f'{key} for {does}' for key, does in choices.items())}:"
        try:
            line = (self._answer(question.lstrip(), 0) or "").lower()
        except InputEnded:
            raise Quit from None

        chosen = next((does for key, does in choices.items() if line in (key, does)), None)
        if chosen == "quit":
            raise Quit
        if chosen == "review":
            from hadronize.terminal.plain.analysis import analyze

            return analyze(self.questions, self.match, self.view, branches=over.branches)
        return Command.REMATCH if chosen == "rematch" else None
