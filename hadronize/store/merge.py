"""Adding an export to the user's folder. Nothing there is replaced, so a second import changes nothing."""

import os
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import closing, suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple

from hadronize.campaign.run import Run
from hadronize.core.errors import BadInput, os_reason
from hadronize.core.language import N_, tr
from hadronize.folder import home
from hadronize.store import saves
from hadronize.store.export import Export, ExportedSave, as_text, safe_name
from hadronize.store.feats import add_feats
from hadronize.store.notes import read_notes, write_notes
from hadronize.store.progress import PuzzleProgress
from hadronize.store.reader import RecordFile, Warn
from hadronize.store.rooms import read_room
from hadronize.store.runs import FOLDER, all_runs, keep_run
from hadronize.store.writer import RecordWriter

# A game that went two ways on two machines is kept twice, the second time as NAME~2.
FORK = "~"


class Merged(NamedTuple):
    """How much of each kind an import has brought."""

    added: int
    continued: int  # Games that were here, and had been played further in the export.
    known: int  # Games that were here already.
    answers: int
    runs: int  # Runs that are new, or further on.


def merge(export: Export, warn: Warn) -> Merged:
    """Raises BadInput if the folder cannot be written. What was added by then stays, and the rest can follow."""
    alike: dict[str, list[Path]] = defaultdict(list)
    for _, entry, _ in saves.scan(saves.OWN, saves.JOINED, *saves.DELETED_FOLDERS):
        alike[_base_name(Path(entry.path).stem)].append(Path(entry.path))
    outcomes: Counter[str] = Counter()
    for game in export.games:
        try:
            outcomes[_take_game(game, alike[_base_name(game.name)], warn)] += 1
        except OSError as error:
            told = N_("Cannot save to {folder}: {reason}. Nothing is lost: import again to add the other games.")
            raise BadInput(tr(told, folder=home(), reason=os_reason(error))) from None
    progress = PuzzleProgress(warn)
    held, new = Counter(progress.answers), []
    for answer in export.answers:
        held[answer] -= 1
        new += [answer] * (held[answer] < 0)
    if new:
        progress.add(*new)
    for feats in export.feats:
        add_feats(feats)
    here = all_runs()
    taken = sum(_take_run(name, run, here) for name, run in export.runs.items())
    return Merged(outcomes["added"], outcomes["continued"], outcomes["known"], len(new), taken)


def _take_run(name: str, run: Run, here: dict[str, Run]) -> bool:
    """Store the run unless it is here already, and return whether it was stored."""
    for place in _names_to_try(name, 50):
        held = here.get(place)
        if held and run.leads_to(held):
            return False
        if held.leads_to(run) if held else not (home() / FOLDER / f"{place}.json").exists():
            break
    if not keep_run(place, run):
        raise BadInput(tr("Cannot save a run to {folder}. Nothing is lost: import again to add it.", folder=home()))
    here[place] = run
    return True


def _base_name(stem: str) -> str:
    return safe_name(stem).partition(FORK)[0]


def _names_to_try(name: str, longest: int) -> Iterator[str]:
    """The name, and then NAME~2, NAME~3 and so on, with at most `longest` letters before the number."""
    yield name
    yield from (f"{_base_name(name)[:longest]}{FORK}{number}" for number in count(2))


def _take_game(game: ExportedSave, alike: list[Path], warn: Warn) -> str:
    """Store the game, and return the field of `Merged` that counts it. `alike` are the saves of its base name."""
    held = {path: found[0] for path in alike if (found := _saved_text(RecordFile(path)))}
    if any(text.startswith(game.text) for text in held.values()):
        return "known"
    for path, text in held.items():
        if game.text.startswith(text) and path.parent == home() / game.folder and not read_room(path):
            # If the save is open in a game, the longer copy is kept beside it.
            with suppress(BadInput), closing(RecordWriter.reopen(path, warn)) as save:
                if _add_missing_lines(save, game):
                    return "continued" if text else "added"
    # A save's notes go by its name, so the name must be free in every folder.
    taken = {path.stem.lower() for path in alike}
    name = next(name for name in _names_to_try(game.name, 90) if name not in taken)
    path = home() / game.folder / f"{name}.jsonl"
    path.parent.mkdir(parents=True, exist_ok=True)
    with closing(RecordWriter(path, "x+", warn)) as save:
        _add_missing_lines(save, game)
    alike.append(path)
    return "added"


def _saved_text(file: RecordFile) -> tuple[str, int] | None:
    """A save's whole lines as we write them, and the bytes that they take. None if it is damaged."""
    if file.last_line() is None:  # An import was stopped before the end of its first line.
        return "", 0
    try:
        (lines,) = file.games()
        return as_text(file.check(lines)), lines[-1].end
    except (BadInput, ValueError):
        return None


def _add_missing_lines(save: RecordWriter, game: ExportedSave) -> bool:
    """Add the lines that the save lacks. False if it has changed since it was read without the lock."""
    file = RecordFile(save.path, locked=save.fileno())
    if not (found := _saved_text(file)) or not game.text.startswith(text := found[0]):
        return False
    notes = game.notes
    if text:  # Its start line is the same, so it names no code that it did not name before.
        own = read_notes(save.path)
        notes = notes._replace(folder=own.folder, imported=own.imported, hinted=own.hinted | notes.hinted)
    # The notes come first: without them, a game that was cut off here would be trusted.
    if not write_notes(save.path, notes):
        raise OSError(0, N_("a game's notes cannot be written"))
    save.continue_at(found[1], file.encoding if text else "utf-8")
    save.write_text(game.text[len(text) :])
    save.sync()
    with suppress(OSError):  # Which game is the latest goes by these times.
        os.utime(save.path, (changed := min(game.changed, time.time()), changed))
    return True
