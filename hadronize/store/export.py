"""All of a user's games and progress as one file: writing it, and reading it with every game checked."""

import re
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from hadronize.campaign.run import Run
from hadronize.core import record
from hadronize.core.decoding import NotJson, check_version, decode, field, is_cut_short
from hadronize.core.errors import BadInput, os_reason
from hadronize.core.language import N_, tr
from hadronize.core.rules import Json
from hadronize.core.wording import brief
from hadronize.store import runs, saves
from hadronize.store.feats import Feats, read_feats
from hadronize.store.notes import Notes, as_stored, parse_notes, read_notes
from hadronize.store.progress import PuzzleAnswer, PuzzleProgress
from hadronize.store.reader import NOT_UTF8, RecordFile, RecordLine, Warn
from hadronize.store.rebuild import Record
from hadronize.store.text import STDIN, TextLine

VERSION = 1
MOST_BYTES = 256 << 20
MOST_GAMES = 50_000
MOST_ANSWERS = 200_000
DELETED_DAILIES = saves.DELETED_FOLDERS[0]  # They still count for the streak.
FOLDERS = (saves.OWN, saves.JOINED, DELETED_DAILIES)
NOT_AN_EXPORT = N_("this is not an export, which 'hadronize export' or the menu's Export makes")


class ExportedSave(NamedTuple):
    """One save, as an export holds it."""

    folder: str
    name: str  # Without ".jsonl".
    changed: int  # The file's time, in seconds since 1970.
    notes: Notes
    text: str  # Its lines, as we write them.


class Export(NamedTuple):
    games: list[ExportedSave]
    answers: list[PuzzleAnswer]
    runs: dict[str, Run]
    feats: list[Feats]

    def texts(self) -> Iterator[str]:
        """The export's text, a part at a time. Its last line shows that none of it is missing."""
        yield record.text([{"type": "export", "version": VERSION}])
        for folder, name, changed, notes, text in self.games:
            header = {"type": "save", "folder": folder, "name": name, "changed": changed, "notes": as_stored(notes)}
            yield record.text([header]) + text
        yield record.text({"type": "answer", **answer._asdict()} for answer in self.answers)
        yield record.text({"type": "run", "name": name, **runs.as_stored(run)} for name, run in self.runs.items())
        yield record.text({"type": "feats", **feats.as_stored()} for feats in self.feats)
        counts = {"saves": len(self.games), "answers": len(self.answers), "runs": len(self.runs)}
        yield record.text([{"type": "done", **counts}])


def safe_name(stem: str) -> str:
    """A save's name, in the letters that mean the same in a file's name on any system."""
    name = re.sub(r"[^0-9a-z_~-]", "_", stem.lower())[:100] or "_"
    return f"{name}_" if re.fullmatch(r"con|prn|aux|nul|com\d|lpt\d", name) else name


def as_text(saved: Record) -> str:
    """A record's lines as we write them, so that the same game gives the same text whatever program wrote it."""
    start, *rest = saved.lines
    return record.text([start if saved.you is None else start | {"you": saved.you}, *rest])


def gather(warn: Warn) -> Export:
    """What the user's folder holds. Keys to seats and rooms stay behind, as do settings and this machine's folders."""
    games = []
    for folder, entry, status in sorted(saves.scan(*FOLDERS), key=lambda found: (found[0], found[1].name)):
        path = Path(entry.path)
        if not status.st_size or (folder == DELETED_DAILIES and not saves.day_of(path)):
            continue
        try:
            text = as_text(RecordFile(path).last_record())
        except BadInput as error:
            # Translators: {fault} is a sentence that names a damaged save, and says what is wrong with it.
            warn(tr("Left out {fault}", fault=error))
            continue
        notes = read_notes(path)._replace(folder="", imported=False, began=saves.date_of(path))
        games.append(ExportedSave(folder, safe_name(path.stem), int(status.st_mtime), notes, text))
    return Export(games, PuzzleProgress(warn).answers, runs.all_runs(), [feats] if (feats := read_feats()).made else [])


def read_export(path: Path, name: str = "") -> Export:
    """Raises BadInput unless the whole file is good. Messages call the file `name`, if that is given."""
    file = RecordFile(path)
    file.name = name or file.name
    try:
        if path is not STDIN and path.stat().st_size > MOST_BYTES:
            raise too_large(file.name)
        # Windows cannot delete an open file, and a refusal's traceback would keep this one open.
        with closing(file.lines()) as lines:
            return _read(file, _decoded(file, lines))
    except OSError as error:
        raise BadInput(tr("Cannot read {file}: {reason}.", file=file.name, reason=os_reason(error))) from None


def too_large(name: str) -> BadInput:
    told = N_("{file} is larger than {size}, which is the most that an import takes.")
    return BadInput(tr(told, file=name, size=f"{MOST_BYTES >> 20} MiB"))


def _read(file: RecordFile, lines: Iterator[RecordLine]) -> Export:
    export, header, game = Export([], [], {}, []), None, list[RecordLine]()
    for line in lines:
        if (kind := line.content.get("type")) not in ("save", "answer", "run", "feats", "done") and header:
            game.append(line)
            continue
        if header:
            export.games.append(_exported(file, header, game))
        header, game = line if kind == "save" else None, []
        with file.at(line.number):
            if kind == "answer":
                export.answers.append(PuzzleAnswer.parse(line.content))
            elif kind == "run":
                if not runs.NAME.fullmatch(name := field(line.content, "name", str)) or name != safe_name(name):
                    raise BadInput(f"{brief(name)} cannot be the name of a run")
                export.runs[name] = runs.parse_run(line.content)
            elif kind == "feats":
                export.feats[:] = [Feats.parse(line.content)]
            elif kind == "done":
                counts = [field({"runs": 0} | line.content, key, int) for key in ("saves", "answers", "runs")]
                if counts != [len(export.games), len(export.answers), len(export.runs)]:
                    raise BadInput(
                        tr("it counts other games, runs or answers than the file holds, so some are missing")
                    )
                break
            elif not header:
                raise BadInput(f'its "type" is {brief(kind)}, not save, answer, run, feats or done')
            if len(export.games) + len(export.runs) + bool(header) > MOST_GAMES or len(export.answers) > MOST_ANSWERS:
                told = N_("an import takes at most {games:,} games and {answers:,} puzzle answers")
                raise BadInput(tr(told, games=MOST_GAMES, answers=MOST_ANSWERS))
    else:
        raise BadInput(
            tr("{file} is cut short: its end is missing. Export it again, and copy all of it.", file=file.name)
        )
    for line in lines:
        raise file.refusal(line.number, tr("the export has already ended. Import one file at a time"))
    return export


def _decoded(file: RecordFile, lines: Iterator[TextLine]) -> Iterator[RecordLine]:
    """The export's lines after the first, which is checked here."""
    is_first = True
    for number, text, end in lines:
        if end > MOST_BYTES:
            raise too_large(file.name)
        with file.at(number):
            try:
                content = decode(text)
            except BadInput as error:
                if is_first:
                    raise BadInput(tr(NOT_AN_EXPORT)) from None
                if isinstance(error, NotJson) and is_cut_short(text) and not next(lines, None):
                    return
                raise
            if not text.isascii() and NOT_UTF8.search(text):
                raise BadInput(tr("it is not UTF-8. Export it again, or save it as UTF-8"))
            if is_first:
                _check_first(content)
        if not is_first:
            yield RecordLine(number, content, end)
        is_first = False
    if is_first:
        raise BadInput(tr("{file} is empty.", file=file.name))


def _check_first(line: Json) -> None:
    if line.get("type") == "start":
        raise BadInput(tr("this is a game's record, and not an export. Open it with 'hadronize replay' or 'resume'"))
    if line.get("type") != "export":
        raise BadInput(tr(NOT_AN_EXPORT))
    check_version(field(line, "version", int), VERSION)


def _exported(file: RecordFile, header: RecordLine, game: list[RecordLine]) -> ExportedSave:
    with file.at(header.number):
        folder, name = field(header.content, "folder", str), field(header.content, "name", str)
        if folder not in FOLDERS or name != safe_name(name):
            raise BadInput(f"{brief(f'{folder}/{name}')} cannot be the place of a save")
        changed = max(0, field(header.content, "changed", int))
        notes = parse_notes(field(header.content, "notes", dict))._replace(folder="", imported=True)
        if not game:
            raise BadInput("no game follows it")
    table = (saved := file.check(game)).table
    if saves.day_of(Path(name)) and (not table.has_evaluator or len(table.humans) != 1):
        raise file.refusal(header.number, "it has a daily game's name, and is another kind of game")
    return ExportedSave(folder, name, changed, notes, as_text(saved))
