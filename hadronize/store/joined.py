"""A guest's own record of a game. Whatever a host sends, no turn that it holds is ever lost."""

import os
from contextlib import closing, suppress
from pathlib import Path

from hadronize.core.errors import BadInput
from hadronize.core.rules import Json
from hadronize.core.wording import counted
from hadronize.store.home import home
from hadronize.store.reader import RecordFile, Warn
from hadronize.store.saves import JOINED, open_save
from hadronize.store.writer import RecordWriter


def open_joined(game_id: str, seat: int | None, lines: list[Json], warn: Warn) -> RecordWriter | None:
    """The guest's file, brought up to the lines of the game so far. None if it cannot be written."""
    path = home() / JOINED / f"{game_id}_{'watched' if seat is None else seat}.jsonl"
    try:
        save = open_save(path, "a+", warn)
    except BadInput:  # Another spectator on this machine is keeping it.
        return None
    if save is None:
        return None

    file = RecordFile(path, lambda _: None, save.fileno())
    earlier = []
    with suppress(BadInput):  # It is empty, or damaged.
        earlier = file.pick(None)[0]
    held = [line.content for line in earlier]
    if held and held == lines[: len(held)]:
        save.continue_at(earlier[-1].end, file.encoding)
        save.write(*lines[len(held) :])
        return save

    # The start line may differ by its "you", which is no turn to lose.
    if held[1:] != lines[1 : max(1, len(held))] and not _set_aside(path, held, lines, warn):
        save.close()
        return None
    save.continue_at(0, "utf-8")
    save.write(*lines)
    return save


def _set_aside(path: Path, held: list[Json], lines: list[Json], warn: Warn) -> bool:
    """Copy the record to a new file, and say whether that worked."""
    copy = open_save(path.with_stem(f"{path.stem}_{os.urandom(4).hex()}"), "x", warn)
    if copy:
        with closing(copy):
            copy.write(*held)
    copied = copy if copy and copy.whole else None

    ours, theirs = (counted(sum(line.get("type") == "turn" for line in each), "turn") for each in (held, lines))
    warn(
        f"The host went on from an earlier save: its game has {theirs}, and your record had {ours}."
        f" Yours is kept in {copied.path if copied else path}."
    )
    return copied is not None
