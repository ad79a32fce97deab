"""A game as a line-by-line transcript."""

import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import groupby

from hadronize.core import record
from hadronize.core.language import tr
from hadronize.core.names import printable
from hadronize.core.punctuation import bracketed
from hadronize.core.rules import Json
from hadronize.core.table import short_name
from hadronize.core.text import Text
from hadronize.core.wording import commas
from hadronize.draw.glyphs import TO_ASCII
from hadronize.games.view import LEFT_TO_RIGHT
from hadronize.present.scenes import Block, Change, TableScene
from hadronize.present.standings import standings
from hadronize.session.prompts import Decision, Prompt
from hadronize.terminal.appearance import Appearance
from hadronize.terminal.blocks import as_text
from hadronize.terminal.frontend import TerminalFrontend
from hadronize.terminal.input.lines import Lines
from hadronize.terminal.streams import broken_for, claim_stdout, is_terminal, warn


class Transcript(TerminalFrontend):
    """The printing half of plain text. `Plain` adds the reading of answers."""

    has_board = False

    def __init__(self, appearance: Appearance) -> None:
        self.appearance, self.json = appearance, appearance.json
        self.attended = not self.json and is_terminal(sys.stdin) and is_terminal(sys.stdout)
        self.can_ask = self.attended or (self.json and is_terminal(sys.stdin) and is_terminal(sys.stderr))
        self.stdout = claim_stdout()
        self.out = sys.stderr if self.json else self.stdout
        self.lines = Lines(self.out)
        self._quiet = False
        self._prompt: Prompt | None = None  # The prompt that is being answered.
        self._said = False  # Whether its question is the last thing that was printed.
        self._unanswered = False

    def echo(self, *lines: Json) -> None:
        if self.json:
            print(record.text(lines), end="", file=self.stdout, flush=True)

    def say(self, lines: Iterable[str], *, to_copy: bool = False) -> None:
        self._interrupt()
        if not self._quiet:
            text = printable("".join(f"{line}\n" for line in lines).replace(LEFT_TO_RIGHT, ""))
            text = text if to_copy else broken_for(self.out, text)
            self.out.write(text.translate(TO_ASCII) if self.appearance.ascii_only else text)
            self.out.flush()

    def print(self, blocks: Sequence[Block]) -> None:
        self._interrupt()
        for to_copy, lines in groupby(as_text(blocks), lambda line: any(role == "copy" for _, role in line.spans)):
            self.say((line.plain.rstrip() for line in lines), to_copy=to_copy)

    def note(self, text: str) -> None:
        self._interrupt()
        warn(text)

    def close(self) -> None:
        with suppress(OSError):  # The reader of a pipe may be what went away.
            self._interrupt()

    def _tell(self, scene: TableScene) -> None:
        """Print what is new at the table."""
        match, view = scene.match, scene.view
        match scene.change:
            case Change.OPENED if scene.title:
                self._prompt = None
                self.say(["", scene.title])
            case Change.OPENED:
                self._open(scene)
            case Change.PLAYED:
                self._narrate(scene, scene.decisions)
            case Change.TOLD | Change.HINTED:
                if scene.advice or scene.change is Change.TOLD:
                    self.print([*scene.told, *(view.hint(match.state, scene.advice) if scene.advice else ())])
            case Change.UNDONE | Change.REPLIED:
                self._prompt = None if scene.change is Change.UNDONE else self._prompt
                self.print(scene.reply)
            case Change.FINISHED:
                self.say(["", *view.position(match.state), ""])
                self.print([*standings(match, view, scene.series), *scene.highlights])
                self.print([Text(), *scene.compared] if scene.compared else [])
            case Change.SHARED:
                self.print_once([Text(), *(Text(line, "copy") for line in scene.shared)])

    def _open(self, scene: TableScene) -> None:
        match, view, table = scene.match, scene.view, scene.view.table
        self._quiet = self.json and not view.people
        self._move_on()
        seed = "" if table.seed is None else tr("seed {seed}", seed=table.seed)
        facts = [table.game.worded(table.game.title), scene.caption, view.goal(), *table.rule_labels, seed]
        names = [view.names[seat] if seat == view.you else each.shown_name for seat, each in enumerate(table.players)]
        seats = (
            f"{view.key(seat)}. {names[seat]}{bracketed(short_name(table.players[seat].kind)).plain}"
            for seat in view.order
        )
        # Translators: a list of the game's title, its goal and its rules, as a sentence.
        self.say([tr("opening::{facts}.", facts=commas(filter(None, facts)))])
        self.say([tr("Players: {players}.", players=commas(seats))])
        if view.people:
            self.say([*view.intro(), *view.variants().values(), tr("Type ? for the full rules, or q to quit.")])
        self.print(view.greeting(match.opening))
        if match.steps or match.seat not in view.people:
            self.say(["", *view.position(match.opening), ""])
        for number in range(scene.decisions):
            self._narrate(scene, number + 1)

    def _narrate(self, scene: TableScene, number: int) -> None:
        self._move_on()
        if not self._quiet:
            turn, shown = scene.match.turn_up_to(number)
            news = enumerate(scene.view.news(scene.match, number))
            self.say(
                f"  {line.plain}" if index or shown else tr("Turn {turn}: {told}", turn=turn.turn, told=line)
                for index, line in news
            )

    def _interrupt(self) -> None:
        """Make way for other lines. A question that they cut into is asked again."""
        if self.lines.end_prompt():
            self._said = False

    def _move_on(self) -> None:
        """The game has gone on, perhaps without the answer that was being typed."""
        if isinstance(self._prompt, Decision) and self._unanswered:
            self.lines.discard_typing()
        self._prompt = None
