"""What a local game and a hosted one share: the match, its bots, its files and its rematches."""

from abc import abstractmethod
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Any

from hadronize.bots.base import Bot, Driver, PendingMove, ask_bot, failure_message
from hadronize.bots.loading import load_bot
from hadronize.core import record
from hadronize.core.cards import SPECTATOR
from hadronize.core.errors import BadInput, BotError, IllegalMove
from hadronize.core.language import N_, tr
from hadronize.core.match import Match, Turn
from hadronize.core.names import has_control
from hadronize.core.rules import Json, Rules
from hadronize.core.series import Series
from hadronize.core.table import GUEST, HUMAN, Table
from hadronize.core.wording import brief
from hadronize.plugins.kinds import is_code, outside_code, program_folder
from hadronize.session.base import NOT_NOW, Session
from hadronize.session.files import GameFiles
from hadronize.session.prompts import Command, Decision, GameOver, Prompt
from hadronize.session.updates import Decided, Failed, Finished, Started, TakenBack, Thinking, Written
from hadronize.shell import command_for
from hadronize.store.notes import Notes, write_notes
from hadronize.store.saves import bookmark

if TYPE_CHECKING:
    from hadronize.mods.seen import ViewerRecord


class OwnSession(Session):
    """A session that holds the authority over its game."""

    match: Match
    people: tuple[int, ...]
    _viewer_record: "ViewerRecord | None"  # While people play a game with secrets.

    def __init__(self, table: Table, rules: Rules[Any], cleanup: ExitStack, record_path: Path | None) -> None:
        """Load the bots. That comes before any file is made, so a bad one leaves nothing behind."""
        super().__init__()
        for path in filter(has_control, outside_code(table) if self._is_saved(table) else ()):
            told = N_("A save cannot hold the path {path}, which has a control character. Move the file.")
            raise BadInput(tr(told, path=brief(path)))
        self.rules = rules
        self._tell_doubts()
        self.notes = Notes(program_folder(table))
        self.files = GameFiles(self.notify, record_path)
        cleanup.callback(self.files.close)
        self._cleanup = cleanup
        self._bots: dict[tuple[str, ...], Bot] = {}
        self._load_bots(table)
        self._drivers: dict[int, Driver] = {}
        self._playing = False
        self._pending: PendingMove | None = None

    def begin(self, match: Match, challenge: str = "") -> None:
        """Play a match that no file holds yet, perhaps in answer to a challenge's link."""
        self.notes = self.notes._replace(challenge=challenge)
        lines = list(record.lines(match))
        self.files.begin(lines, saved=self._is_saved(match.table))
        self._open(match, lines)

    def resume(self, match: Match, lines: Sequence[Json]) -> None:
        """Play on from these lines, which the session's `files` already hold, if it has been given any."""
        self.files.go_on(lines, saved=self._is_saved(match.table))
        self._open(match, lines)

    @property
    def prompt(self) -> Prompt:
        if not self._playing:
            return self._game_over()
        return Decision.at(self.match, self._commands())

    def submit(self, move: int) -> None:
        if not self._deciding:
            self._decline(tr(NOT_NOW))
            return
        try:
            self._play_for_person(self.match.check(move))
        except IllegalMove as error:
            self._decline(str(error))

    def _take_back(self) -> None:
        if not self._deciding:
            self._decline(tr(NOT_NOW))
        else:
            self._put_card_back()

    def _put_card_back(self) -> None:
        card, keep = self.match.take_back()
        self._write(record.undo_line(self.match.state.turn, keep, back=True))
        self._report(TakenBack(card))

    def _load_bots(self, table: Table) -> dict[int, Bot]:
        """The table's bots by seat."""
        players = enumerate(table.players)
        return {seat: self._bot(name, kind, table) for seat, (name, kind) in players if kind not in (HUMAN, GUEST)}

    def _bot(self, name: str, kind: str, table: Table) -> Bot:
        """A loaded bot. It lasts from game to game, while the rules stay the same."""
        if (key := (name, kind, table.game.name, *table.house_rules)) not in self._bots:
            self._bots[key] = load_bot(kind, table, self._cleanup, isolated=True)
        return self._bots[key]

    def how_to_go_on(self) -> str:
        return self.files.how_to_resume() if self._playing else ""

    @abstractmethod
    def _people(self, table: Table) -> tuple[int, ...]:
        """The seats that are played at this front end."""

    @abstractmethod
    def _is_saved(self, table: Table) -> bool:
        """Whether a person has a stake in the game, here or elsewhere."""

    @property
    def _series(self) -> Series:
        return self.notes.series.at(self.match.table)

    @property
    def _deciding(self) -> bool:
        return self._playing and self.match.seat in self.people

    def _reason(self, command: Command) -> str:
        return tr("A rematch comes after the game.") if command is Command.REMATCH else super()._reason(command)

    def _game_over(self) -> GameOver:
        return GameOver(commands=(Command.REMATCH,))

    def _commands(self) -> tuple[Command, ...]:
        return ()

    def _open(self, match: Match, lines: Sequence[Json]) -> None:
        self.match, self.people, self._playing = match, self._people(match.table), True
        self._drivers = {seat: bot.seat(match, seat) for seat, bot in self._load_bots(match.table).items()}
        self._keep_notes(self.notes)
        self._opened(lines)
        saved = bookmark(self.files.save.path) if self.files.save else ""
        self._viewer_record = None
        if match.rules.has_secrets and match.table.people:
            from hadronize.mods.seen import ViewerRecord

            self._viewer_record = ViewerRecord(match.rules, self.people[0] if len(self.people) == 1 else SPECTATOR)
        self._echo(*lines)
        self._report(Started(match, self.people, self._series, saved))
        if match.result:
            if lines[-1]["type"] != "end":
                self._write(record.end_line(match.result))
            self._end()

    def _opened(self, lines: Sequence[Json]) -> None:
        """Called when the files hold the game so far."""

    def _keep_notes(self, notes: Notes) -> None:
        self.notes = notes
        if self.files.save:
            write_notes(self.files.save.path, notes)

    def _step(self) -> None:
        if self._has_no_choice:
            self._played(self.match.submit(0))
        elif self._playing and (seat := self.match.seat) in self._drivers:
            self._move_by(self._drivers[seat], self.match.table.players[seat].kind)

    @property
    def _has_no_choice(self) -> bool:
        return self._playing and self.match.is_formality

    def _move_by(self, driver: Driver, kind: str) -> bool:
        """Whether the bot has had its turn. One that may take long is first reported as `Thinking`, and moves later."""
        pending, self._pending = self._pending, None
        if pending and pending.state is not self.match.state:  # It stood in for a guest, who has moved after all.
            pending = None
        if not pending and self._may_take_long(kind):
            self._pending = PendingMove(driver, self.match.state)
            self._report(Thinking(self._pending.work_out))
            return False
        try:
            self._played(ask_bot(pending or driver, self.match.state, self.match.submit))
        except BotError as error:
            self._bot_failed(error)
        return True

    def _may_take_long(self, kind: str) -> bool:
        return is_code(kind)

    def _bot_failed(self, error: BotError) -> None:
        """A saved game stays unfinished, to be resumed once the bot is mended. In any other, it forfeits."""
        match = self.match
        message = failure_message(match, error)
        if match.seed is not None and not self._viewer_record:
            message += "\n" + tr("To reproduce it: {command}", command=command_for(match.table))
        if not self._is_saved(match.table):
            self._write(record.end_line(match.forfeit(match.seat), error.cause))
            self._playing = False
        self._report(Failed(BotError(message, error.cause)))

    def _play_for_person(self, move: int) -> None:
        self._played(self.match.submit(move))

    def _played(self, turn: Turn) -> None:
        self._write(record.turn_line(self.rules, turn))
        if self.match.result:
            self._write(record.end_line(self.match.result))
        self._report(Decided(turn, len(self.match.steps)))
        self._tell_doubts()
        if self.match.result:
            self._end()

    def _tell_doubts(self) -> None:
        for doubt in self.rules.new_doubts():
            self.notify(doubt)

    def _write(self, line: Json) -> None:
        """The files come first, so that nobody sees a turn that could still be lost."""
        self.files.write(line)
        self._echo(line)

    def _echo(self, *lines: Json) -> None:
        """Report the record's lines. Anyone here can read them, so they hold no secret before the end."""
        for line in lines:
            self._report(*map(Written, self._viewer_record.add(line) if self._viewer_record else [line]))

    def _end(self) -> None:
        self._playing = False
        self.files.close_save()
        self._report(Finished(self.match.table, self._series.after(self.match), self.notes.challenge))
