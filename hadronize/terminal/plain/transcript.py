"""A game as a line-by-line transcript."""

import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress

from hadronize.core import record
from hadronize.core.match import Match
from hadronize.core.rules import Json
from hadronize.core.series import Series
from hadronize.core.table import short_name
from hadronize.core.text import Text
from hadronize.games.view import make_view
from hadronize.present.standings import standings
from hadronize.session.prompts import Decision, Prompt
from hadronize.terminal.appearance import OPTIONS, Appearance
from hadronize.terminal.frontend import Frontend, PlayOn
from hadronize.terminal.input.errors import Back
from hadronize.terminal.input.lines import Lines
from hadronize.terminal.plain.questions import LineQuestions
from hadronize.terminal.streams import claim_stdout, is_terminal, warn


class Transcript(Frontend):
    """All that is printed. `Plain` adds the answers."""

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
        facts = [table.game.title, self.view.goal(), *table.rule_labels, seed]
        players = (table.players[seat] for seat in self.view.order)
        seats = [f"{place}. {name} ({short_name(kind)})" for place, (name, kind) in enumerate(players, 1)]
        self.say([", ".join(filter(None, facts)) + ".", "Players: " + ", ".join(seats) + "."])
        if people:
            self.say([*self.view.intro(), "Type ? for the full rules, or q to quit."])
        if match.steps or match.state.active not in people:
            self.say(["", *self.view.position(match.opening), ""])
        for number in range(len(match.steps)):
            self.show(number + 1)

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

    def show(self, number: int, *, hurry: bool = False) -> None:
        self._move_on()
        if self._quiet:
            return
        turn, shown = self.match.turn_up_to(number)
        for index, line in enumerate(self.view.news(self.match, number)):
            self.say([f"  {line.plain}" if index or shown else f"Turn {turn.turn}: {line.plain}"])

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

    def _interrupt(self) -> None:
        """Make way for other lines. A question that they cut into is asked again."""
        if self.lines.end_prompt():
            self._said = False

    def _move_on(self) -> None:
        """The game has gone on, perhaps without the answer that was being typed."""
        if isinstance(self._prompt, Decision) and self._unanswered:
            self.lines.discard_typing()
        self._prompt = None
