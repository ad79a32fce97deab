"""Reading records from a file, however it was stored or sent. Nothing here runs outside code."""

import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

from hadronize.core.decoding import NotJson, decode, is_cut_short
from hadronize.core.errors import BadInput, ModError, clause, os_reason
from hadronize.core.language import N_, tr
from hadronize.core.rules import Json, Rules
from hadronize.store.rebuild import Record, open_record
from hadronize.store.text import STDIN, TOP, Skipped, TextFile, TextLine

Warn = Callable[[str], None]

NOT_UTF8 = re.compile("[\udc80-\udcff]")


def record_path(name: str | PathLike[str]) -> Path:
    return STDIN if name == "-" else Path(name)


class RecordLine(NamedTuple):
    number: int
    content: Json
    end: int  # The file's length up to here, in bytes.


class RecordFile(TextFile):
    def __init__(self, path: Path, warn: Warn = lambda _: None, locked: int | None = None) -> None:
        super().__init__(path, locked)
        self.warn = warn
        self.exhausted = False  # Whether `games` has come to the last game.

    def games(self, start: Skipped = TOP) -> Iterator[list[RecordLine]]:
        """The lines of each game in turn, not yet checked against the rules."""
        game: list[RecordLine] = []
        for line in self._lines(start):
            if not game and line.content.get("type") == "export":
                raise self.refusal(line.number, tr("this is an export. Take its games in with 'hadronize import'"))
            if not game and line.content.get("type") != "start":
                raise self.refusal(line.number, tr("this is not a Hadronize record, which begins with a start line"))
            if game and line.content.get("type") == "start":
                yield game
                game = []
            game.append(line)
        self.exhausted = True
        if game:
            yield game

    def records(self) -> Iterator[Record]:
        """Each game in turn, checked."""
        record = None
        for game in self.games():
            record = self.check(game)
            record.take_seed()
            yield record
        if record is None:
            raise self._empty()

    def pick(self, number: int | None) -> tuple[list[RecordLine], int]:
        """The game of that number, or the last, and how many were read on the way."""
        start = self.skip_games(number)
        count, game = 0, None
        for count, game in enumerate(self.games(start), start.games + 1):
            if count == number:
                return game, count
        if game is None:
            raise self._empty()
        if number is not None:
            raise BadInput(
                tr(
                    "There is no game {number} in {file}. Pick from 1 to {last}.",
                    number=number,
                    file=self.name,
                    last=count,
                )
            )
        return game, count

    def choose(self, number: int | None) -> list[RecordLine]:
        """The game that `pick` gives, with a warning if the user may have meant another."""
        game, count = self.pick(number)
        if number is None and count > 1:
            told = N_("{file} holds {total:,} games, and this is the last. --pick N takes another.")
            self.warn(tr(told, file=self.name, total=count))
        return game

    def last_record(self) -> Record:
        """The file's last game, checked."""
        return self.check(self.pick(None)[0])

    def last_line(self) -> Json | None:
        """The last line that `games` would give, found without reading the others as JSON.

        It is None for a file without one whole line, and empty for a file that `games` would refuse at its end.
        """
        with suppress(OSError, BadInput):
            lines = deque(self.lines(), 2)  # Only the very last may be cut short.
            for line in reversed(lines):
                with suppress(NotJson):
                    return decode(line.text)
                if not is_cut_short(line.text):
                    return {}
            if len(lines) < 2:
                return None
        return {}

    def check(self, game: list[RecordLine], rules: Rules[Any] | None = None) -> Record:
        with self.at(game[0].number):
            record = open_record(game[0].content, rules)
        for line in game[1:]:
            with self.at(line.number):
                record.add(line.content)
        return record

    def refusal(self, number: int, cause: object) -> BadInput:
        # Translators: {cause} may be technical English, so say here too that the file cannot be used.
        told = N_("refused file::{file}, line {line}: {cause}.")
        return BadInput(tr(told, file=self.name, line=number, cause=clause(cause)))

    def _empty(self) -> BadInput:
        return BadInput(tr("{file} is empty. Give a file that --record or --json wrote.", file=self.name))

    @contextmanager
    def at(self, number: int) -> Iterator[None]:
        """Turn any fault inside the block into a refusal that names that line."""
        try:
            yield
        except (BadInput, ModError) as error:
            raise self.refusal(number, error) from None

    def _lines(self, start: Skipped) -> Iterator[RecordLine]:
        try:
            yield from self._decoded(self.lines(start.offset, start.lines))
        except OSError as error:
            told = N_("Cannot read {file}: {reason}. Give the path of a record.")
            raise BadInput(tr(told, file=self.name, reason=os_reason(error))) from None

    def _decoded(self, lines: Iterable[TextLine]) -> Iterator[RecordLine]:
        torn, first = 0, True
        for number, text, end in lines:
            if torn:
                raise self.refusal(torn, tr("it is not JSON"))
            try:
                content = decode(text)
            except NotJson:
                if first:
                    raise self.refusal(number, _not_a_record(text)) from None
                if not is_cut_short(text):
                    raise self.refusal(number, tr("it is not JSON")) from None
                torn = number
            except BadInput as error:
                raise self.refusal(number, _not_a_record(text) if first and text[:1] == "[" else error) from None
            else:
                if not text.isascii() and NOT_UTF8.search(text):
                    told = N_("it is not UTF-8. If it is cp1252, convert it with: {command}")
                    raise self.refusal(number, tr(told, command="iconv -f cp1252 -t utf-8 FILE"))
                first = False
                yield RecordLine(number, content, end)
        if torn:
            self.warn(
                tr("{file}, line {line}: the last line is cut short, so it was dropped.", file=self.name, line=torn)
            )


def _not_a_record(first_line: str) -> str:
    if re.match(r"\[\s*(\{|$)", first_line):
        told = N_("this is one JSON list, and a record has one object a line. Convert it with: {command}")
        return tr(told, command="jq -c '.[]' FILE")
    if first_line == "{":
        told = N_("it is pretty-printed, and a record has one JSON object a line. Convert it with: {command}")
        return tr(told, command="jq -c . FILE")
    return tr("this is not a Hadronize record, which has one JSON object a line")
