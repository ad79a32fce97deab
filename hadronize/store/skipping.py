"""Getting near a game in a large record, without reading the games before it as JSON."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

START = b'{"type":"start",'  # As we write it.
CHUNK = 1 << 20  # Bytes.


class GameStart(NamedTuple):
    """The start of a game, and what comes before it."""

    offset: int
    lines: int
    games: int


TOP = GameStart(0, 0, 0)


def skip_games(path: Path, number: int | None) -> GameStart:
    """A place no later than the game of that number, or the last. It stops wherever the file is not as we write it."""
    place = TOP
    with suppress(OSError):
        if not path.is_file() or path.stat().st_size <= CHUNK:
            return TOP
        with path.open("rb") as file:
            while (chunk := file.read(CHUNK)).startswith(START) and (end := chunk.rfind(b"\n" + START) + 1):
                games = chunk.count(b"\n" + START, 0, end) + 1
                if number is not None and place.games + games >= number:
                    break
                if chunk.count(b'start"', 0, end) != games:  # Another program has written one, or it is a name.
                    break
                place = GameStart(place.offset + end, place.lines + chunk.count(b"\n", 0, end), place.games + games)
                file.seek(place.offset)
    return place
