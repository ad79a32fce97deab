"""Moving the cursor over the triangle. It rests only on empty cells."""

from hadronize.games.black_hole.rules import PLACES
from hadronize.games.view import Picture


def _across(cell: int) -> float:
    row, column = PLACES[cell]
    return column + row / 2


def _toward(cursor: int, empty: tuple[int, ...], key: str) -> int:
    if key in ("left", "right", "tab"):
        return empty[(empty.index(cursor) + (-1 if key == "left" else 1)) % len(empty)]
    row, step = PLACES[cursor][0], 1 if key == "down" else -1
    # Each row is shifted by half a cell, so lean left and right by turns to keep straight.
    aim = _across(cursor) + (-0.1 if row % 2 else 0.1)
    ahead = [cell for cell in empty if (PLACES[cell][0] - row) * step > 0]
    return min(ahead, key=lambda cell: abs(PLACES[cell][0] - row) + abs(_across(cell) - aim), default=cursor)


def typed_cell(picture: Picture) -> int | None:
    """The cell whose number has been typed, if there is such a cell."""
    return int(picture.typed) - 1 if picture.typed and 1 <= int(picture.typed) <= len(PLACES) else None


def press(picture: Picture, key: str) -> Picture | int | None:
    empty, cursor = picture.state.empty, picture.cursor
    assert cursor is not None
    if key.isascii() and key.isdigit():
        picture = picture._replace(typed=picture.typed + key if len(picture.typed) == 1 else key)
        return picture._replace(cursor=typed_cell(picture)) if typed_cell(picture) in empty else picture
    if key == "enter":
        return cursor if not picture.typed or typed_cell(picture) == cursor else picture._replace(typed="")
    if key in ("left", "right", "tab", "up", "down"):
        return picture._replace(cursor=_toward(cursor, empty, key), typed="")
    return picture._replace(typed="") if key == "backspace" else None
