"""Pictures of games, drawn in memory."""

from rich.cells import cell_len

import hadronize
from hadronize.draw.canvas import Canvas
from hadronize.draw.palette import Depth, Palette
from hadronize.games.view import make_view
from hadronize.terminal.screen.board import ALWAYS
from hadronize.terminal.screen.frame import Frame

PALETTES = [
    Palette(depth, light=light, ascii_only=ascii_only)
    for depth in Depth
    for light in (False, True)
    for ascii_only in (False, True)
]


def frame_of(match, names=None, people=(0,), order=()):
    players = tuple(player._replace(name=name) for player, name in zip(match.table.players, names or (), strict=False))
    return Frame(
        match, make_view(match.table._replace(players=players or match.table.players), match.rules, people, order)
    )


def played(seats, seed, **rules):
    return hadronize.play(["rng"] * seats, seed=seed, **rules)


def draw(frame, picture, size, palette=PALETTES[-4]):
    canvas = Canvas(*size, palette)
    frame.draw(canvas, picture, ALWAYS)
    return canvas


def rows_of(canvas):
    """What a terminal would be sent for each row, which must fill it exactly."""
    rows = ["".join(segment.text for segment in canvas.segments(y)) for y in range(canvas.height)]
    assert [cell_len(row) for row in rows] == [canvas.width] * canvas.height
    return rows


def text_in(canvas, box):
    return "\n".join("".join(chars[box.x : box.right]) for chars, _, _ in canvas.rows[box.y : box.bottom])
