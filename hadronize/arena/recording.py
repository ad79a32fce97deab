"""An arena's record: writing it, and going on from it."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import asdict
from pathlib import Path

from hadronize.arena.plan import Plan
from hadronize.arena.referee import Forfeit, GameResult, game_result
from hadronize.arena.report import PutOut
from hadronize.arena.stamp import fingerprints, stamp
from hadronize.core import record
from hadronize.core.decoding import decode
from hadronize.core.errors import BadInput, HadronizeError
from hadronize.core.rules import Json
from hadronize.core.wording import listed
from hadronize.store.reader import RecordFile, Warn
from hadronize.store.writer import CannotWrite, RecordWriter, refuse_existing


class Recording:
    """A record whose first line also has the entrants' names, the files' digests, who is out, and earlier forfeits."""

    def __init__(self, path: Path, warn: Warn, *, resume: bool) -> None:
        self._file = RecordFile(path, warn)
        self._writer: RecordWriter | None = None
        self._existed = self._resuming = resume and path.exists()
        if not self._resuming:
            refuse_existing(path)
        self._first: Json = next((game[0].content for game in RecordFile(path).games()), {}) if self._resuming else {}
        self._preface: Json | None = None  # The first line's extra keys, until that line has been written.

    @property
    def run(self) -> Json:
        """The stamp of the run that is being resumed, if it got as far as one game."""
        return _object(self._first.get("arena"))

    @property
    def names(self) -> list[str]:
        """The entrants' names in the run that is being resumed. Records of 1.0 and 1.1 have none."""
        return list(map(str, _list(self._first.get("names"))))

    def put_out(self) -> list[PutOut]:
        return [
            PutOut(
                str(entry.get("name")),
                str(entry.get("kind")),
                "load" if entry.get("reason") == "load" else "forfeits",
                str(entry.get("message", "")),
                str(entry["command"]) if entry.get("command") else None,
            )
            for entry in map(_object, _list(self._first.get("put_out")))
        ]

    def forfeited(self) -> dict[str, set[str]]:
        """By entrant's name, the keys of the games that it had forfeited before the run last began again."""
        return {name: set(map(str, _list(keys))) for name, keys in _object(self._first.get("forfeited")).items()}

    def check_files(self, plan: Plan) -> None:
        then, now = _object(self._first.get("files")), fingerprints(plan)
        changed = [path for path in then if now.get(path) != then[path]]
        if changed and self.run.get("entrants") == plan.kinds:
            raise BadInput(
                f"{listed(changed, 'and')} changed since {self._file.path} was begun,"
                " so its games would mix two versions. Put that back, or start a new record."
            )

    def begin(self, plan: Plan, put_out: Sequence[PutOut], forfeited: Mapping[str, set[str]]) -> Iterator[GameResult]:
        """Open the file, and yield the finished games of this run that it holds. Then call `start_writing`."""
        file, self._end = self._file, 0
        self._preface = {
            "names": list(plan.names_in_record),
            "files": fingerprints(plan),
            "put_out": list(map(asdict, put_out)),
            "forfeited": {name: sorted(forfeited[name]) for name in plan.names if forfeited.get(name)},
        }
        if not self._writer:
            with suppress(CannotWrite):  # A finished run needs only to read it.
                self._open()
        # A second call is for a smaller field, whose games replace those in the file.
        resuming, self._resuming, torn = self._resuming, False, False
        for number, game in enumerate(file.games() if resuming else ()):
            saved = file.check(game)
            if torn or game[0].content.get("arena") != stamp(plan) or saved.table != plan.table_for(number):
                raise file.refusal(game[0].number, "this game is not from this run. Repeat the arguments that it had")
            if not (torn := not saved.ended):
                result, forfeit = saved.match.result, None
                if result and result.forfeited is not None:
                    forfeit = Forfeit(
                        result.turns + 1, result.forfeited, saved.cause, str(game[-1].content.get("message", ""))
                    )
                self._preface, self._end = None, game[-1].end
                yield game_result(plan, saved.match, forfeit)

    def start_writing(self) -> None:
        """Get ready to write, after the finished games that `begin` yielded."""
        (self._writer or self._open()).continue_at(self._end, self._file.encoding)

    def _open(self) -> RecordWriter:
        file = self._file
        self._writer = (RecordWriter.reopen if self._existed else RecordWriter.create)(file.path, file.warn)
        file.locked = self._writer.fileno()
        return self._writer

    def too_long(self, games: int) -> BadInput:
        return BadInput(f"This run ends after {games:,} games, and {self._file.path} has more.")

    def write(self, games: Sequence[GameResult]) -> None:
        assert self._writer
        text = "".join(game.text for game in games)
        if self._preface is not None and text:
            start, _, rest = text.partition("\n")
            text = record.text([decode(start) | {key: value for key, value in self._preface.items() if value}]) + rest
            self._preface = None
        with self._stopping_if_it_fails():
            self._writer.write_text(text)

    def sync(self) -> None:
        if self._writer:
            with self._stopping_if_it_fails():
                self._writer.sync()

    def close(self) -> None:
        if self._writer:
            self._writer.close()

    @contextmanager
    def _stopping_if_it_fails(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise HadronizeError(
                f"Cannot write {self._file.path}: {error.strerror}. The arena has stopped."
                " Once that is mended, --resume goes on from the games that the file holds."
            ) from None


def _object(value: object) -> Json:
    return value if isinstance(value, dict) else {}


def _list(value: object) -> list[object]:
    return value if isinstance(value, list) else []
