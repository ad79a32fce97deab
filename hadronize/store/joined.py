"""A guest's own record of a game. No turn in that record is ever lost, whatever a host sends."""

import os

from hadronize.core.errors import BadInput
from hadronize.core.language import N_, tr
from hadronize.core.rules import Json
from hadronize.core.wording import by_count, sentences
from hadronize.folder import home
from hadronize.store.home import write_whole
from hadronize.store.notes import Notes, write_notes
from hadronize.store.reader import RecordFile, Warn
from hadronize.store.saves import JOINED, now, open_save
from hadronize.store.writer import RecordWriter

KEPT = N_("Yours is kept in {file}.")  # Translators: your own record of the game.


def open_joined(game_id: str, seat: int | None, lines: list[Json], warn: Warn) -> RecordWriter | None:
    """The guest's file, brought up to the lines of the game so far. None if it cannot be written."""
    path = home() / JOINED / f"{game_id}_{'watched' if seat is None else seat}.jsonl"
    try:
        save = open_save(path, "a+", warn)
    except BadInput:  # Another spectator on this machine is keeping it.
        return None
    if save is None:
        return None

    file = RecordFile(path, locked=save.fileno())
    try:
        earlier = [line for game in file.games() for line in game]
    except (BadInput, OSError) as error:
        return _start_again(save, lines, sentences(str(error), tr("The game is recorded again from its start.")))
    held = _as_sent([line.content for line in earlier])
    if not held:
        write_notes(path, Notes(began=now()))
    if held and held == lines[: len(held)]:
        save.continue_at(earlier[-1].end, file.encoding)
        save.write(*lines[len(held) :])
        return save

    # No turn is lost if only the start line's "you" differs, or if the whole record replaces one viewer's.
    is_unveiled = bool(held) and "viewer" in held[0] and "viewer" not in lines[0] and len(held) <= len(lines)
    if is_unveiled or held[1:] == lines[1 : max(1, len(held))]:
        return _start_again(save, lines)
    ours, theirs = (
        by_count(sum(line.get("type") == "turn" for line in each), "1 turn", "{count} turns") for each in (held, lines)
    )
    # Translators: each place is a number of turns, such as "3 turns".
    told = N_("The game went on from an earlier save: it has {theirs}, and your record had {ours}.")
    return _start_again(save, lines, tr(told, theirs=theirs, ours=ours))


def _as_sent(lines: list[Json]) -> list[Json]:
    """The lines as a host sends them: with no step that was taken back, and no line that takes one back."""
    kept: list[Json] = []
    for line in lines:
        steps = [at for at, each in enumerate(kept) if each.get("turn") == line.get("to")] if line.get("back") else []
        if (keep := line.get("keep", 0)) in range(len(steps)):
            del kept[steps[int(keep)] :]
        else:
            kept.append(line)
    return kept


def _start_again(save: RecordWriter, lines: list[Json], why_kept: str = "") -> RecordWriter | None:
    """Put the lines in place of what the file holds. With `why_kept`, the old content is first copied to a new file."""
    if why_kept:
        copy = save.path.with_stem(f"{save.path.stem}_{os.urandom(4).hex()}")
        try:
            write_whole(copy, save.content())
        except OSError:
            save.warn(sentences(why_kept, tr(KEPT, file=save.path)))
            save.close()
            return None
        save.warn(sentences(why_kept, tr(KEPT, file=copy)))
    save.continue_at(0, "utf-8")
    save.write(*lines)
    return save
