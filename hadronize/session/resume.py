"""From a save or a record to the session that goes on with it."""

import time
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING

from hadronize.campaign.run import Run
from hadronize.core.errors import BadInput
from hadronize.core.language import N_, tr
from hadronize.core.rules import Rules
from hadronize.core.table import GUEST
from hadronize.core.wording import listed
from hadronize.plugins.kinds import programs
from hadronize.session.local import LocalSession
from hadronize.session.own import OwnSession
from hadronize.store import saves
from hadronize.store.notes import Notes, read_notes
from hadronize.store.reader import RecordFile, Warn
from hadronize.store.rebuild import rules_to_play, what_changed
from hadronize.store.rooms import read_room
from hadronize.store.text import STDIN
from hadronize.store.writer import CannotWrite, RecordWriter

if TYPE_CHECKING:
    from hadronize.net.audience import GuestPage


class SavedGame:
    """A game that is read, checked and locked. No outside code runs until `resume`, so there is time to ask."""

    def __init__(self, path: Path, pick: int | None, turn: int | None, warn: Warn, cleanup: ExitStack) -> None:
        """With a turn, play goes on from there as a new game."""
        self._turn, self._warn, self._cleanup = turn, warn, cleanup
        # Only a file of one game is added to. The lock comes before the reading, or a turn could slip in between.
        is_file = path is not STDIN and path.is_file()
        self._writer = self._lock(path) if turn is None and is_file and _holds_one_game(path) else None
        self._file = RecordFile(path, warn, self._writer.fileno() if self._writer else None)
        self._lines = self._file.choose(pick)
        self._record = self._file.check(self._lines)
        if self._record.match.rules.viewer is not None:
            told = N_("{file} has only what one viewer saw of a game with secrets. Join its room again.")
            raise BadInput(tr(told, file=self._file.name))

        self._own = is_file and saves.is_own(path)
        self._save = path if self._own else saves.find_save(self._record.lines)
        self._notes = read_notes(self._save) if self._save else Notes()
        guests = [name for name, kind in self._record.table.players if kind == GUEST]
        self._room = read_room(self._save, guests) if self._save and turn is None else None
        self._day = saves.day_of(self._save) if self._save and not self._record.ended else None
        if self._day and turn is not None:
            raise BadInput(tr("The daily game has no undo. Finish it first, with 'hadronize resume'."))
        self._run = saves.run_of(self._save) if self._save and not self._record.ended else ""
        if self._run and turn is not None:
            raise BadInput(tr("The campaign has no undo. Finish this table first, with 'hadronize campaign'."))
        if turn is not None:
            self._record.check_turn(turn, playable=True)
        elif self._record.ended and not self._room:
            told = N_("The game in {file} is over. See it with '{command}', or play on from a turn with --turn N.")
            raise BadInput(tr(told, file=self._file.name, command="replay"))

        self.hosted, self.imported = self._room is not None, self._notes.imported
        began_in = self._notes.folder
        self.lost_folder = began_in if began_in and not Path(began_in).is_dir() else ""
        self.table = self._record.table._replace(folder="" if self.lost_folder else began_in)

    def resume(
        self,
        *,
        tutor: bool | None = None,
        today: date | None = None,
        page: "Callable[[], GuestPage | None]" = lambda: None,
        run: Run | None = None,
    ) -> OwnSession:
        """Load the bots and mods. A hosted game is reopened at its address, and the tutor stays as it was."""
        table, notes = self.table, self._notes
        rules = rules_to_play(table)
        self._check_under(rules)
        table = table._replace(game=self._record.table.game)
        session: OwnSession
        if self._room:
            from hadronize.session.host import HostSession

            session = host = HostSession(table, rules, self._cleanup, self._room, time.monotonic, page=page())
        elif self._run:
            from hadronize.session.campaign import RunSession

            session = RunSession(table, rules, self._cleanup, self._run, run)
        elif self._day:
            from hadronize.session.daily import DailySession

            session = DailySession(table, self._cleanup, self._day, today or date.today())
        else:
            notes = notes if tutor is None else notes._replace(tutor=tutor)
            session = LocalSession(table, rules, self._cleanup, tutor=notes.tutor)
        session.notes = notes  # If they name no folder, none is added: the current one may be wrong.

        match = self._record.match if self._turn is None else self._record.branch(self._turn)
        match.table = match.table._replace(folder=table.folder)
        if self._turn is not None:
            session.begin(match)
            return session
        self._hand_files_to(session)
        if self._room:
            host.listen(self._cleanup)
        session.resume(match, self._record.lines)
        return session

    @property
    def where_programs_run(self) -> str:
        """A warning, if the game has programs and they will not run in the folder where it began."""
        if self.table.folder or not (commands := programs(self.table)):
            return ""
        return tr(
            "{lost} is gone, so it runs {programs} in the current folder, {folder}."
            if self.lost_folder
            else "The save does not say where the game began, so it runs {programs} in the current folder, {folder}.",
            lost=self.lost_folder,
            programs=listed(commands, "and"),
            folder=Path.cwd(),
        )

    def _lock(self, path: Path) -> RecordWriter | None:
        with suppress(CannotWrite):
            return self._cleanup.enter_context(closing(RecordWriter.reopen(path, self._warn)))
        return None

    def _check_under(self, rules: Rules) -> None:
        """Check the record again, now that its outside code is loaded."""
        if self._record.checked:
            return
        try:
            self._record = self._file.check(self._lines, rules)
        except BadInput as error:
            raise BadInput(f"{error}\n{what_changed(self.table)}") from None

    def _hand_files_to(self, session: OwnSession) -> None:
        if not self._writer:
            return
        self._writer.continue_at(self._lines[-1].end, self._file.encoding)
        files = session.files
        if self._own:
            files.save = self._writer
        else:
            files.record = self._writer
            files.save = self._lock(self._save) if self._save else None
            if files.save:
                save = RecordFile(files.save.path, locked=files.save.fileno())
                files.save.continue_at(save.pick(None)[0][-1].end, save.encoding)
        for writer in filter(None, (files.save, files.record)):
            writer.warn = session.notify


def _holds_one_game(path: Path) -> bool:
    file = RecordFile(path)
    file.pick(1)
    return file.exhausted
