"""Where everything goes, at whatever size the window allows."""

from functools import lru_cache
from typing import Literal, NamedTuple

from hadronize.draw.box import Box
from hadronize.games.hadronize.state import FLAVORS, Flavor

LABEL = 8  # The cells that "steal 12" takes.
# The stage's height, and the rows a player must have for the stage to be given that.
STAGES = ((11, 9), (9, 6), (7, 6), (5, 6), (6, 5), (5, 4), (4, 3), (1, 2))
MAX_STAGE = 13

# Chambers have frames of their own, or share them with their neighbors, or are single rows.
Style = Literal["framed", "stacked", "rows"]


class Layout(NamedTuple):
    style: Style
    stage: Box  # The new quark, and the words about it.
    header: Box  # The flavors' names.
    chambers: tuple[Box, ...]  # From the top down.
    columns: tuple[tuple[int, int], ...]  # Each flavor's x and width.

    def cell(self, place: int, flavor: Flavor) -> Box:
        (x, width), chamber = self.columns[flavor], self.chambers[place]
        return Box(x, chamber.y, width, chamber.height).inset(0, self.style != "rows")


@lru_cache(maxsize=16)
def lay_out(box: Box, players: int, name_width: int, lit: tuple[Flavor, ...]) -> Layout:
    """With no flavor lit, the game is over, and a small box is all given to the chambers."""
    stages = STAGES if box.width >= 48 else STAGES[-1:]
    for stage, least in stages if lit or box.height > 2 * players + 2 else ((0, 2),):
        room = box.height - stage - 1
        pitch = room // players if room // players >= 5 else (room - 1) // players
        if pitch >= least:
            break
    else:
        return _rows(box, players, name_width, lit)

    pitch = min(pitch, max(6, box.width // 8))
    stacked = pitch < 5
    stage = min(MAX_STAGE, box.height - 1 - players * pitch - stacked)
    box = box.centered(box.width, stage + 1 + players * pitch + stacked)
    chambers = tuple(box.rows(stage + 1 + place * pitch, pitch + stacked) for place in range(players))
    columns = _columns(box.inset(1), lit)
    return Layout("stacked" if stacked else "framed", box.rows(0, stage), box.rows(stage), chambers, columns)


def _rows(box: Box, players: int, name_width: int, lit: tuple[Flavor, ...]) -> Layout:
    stage = max(0, min(2, box.height - players - 1))
    box = box.centered(box.width, stage + 1 + players)
    # A row is a key, a name, the cells and a score. The name is cut only as far as the cells need.
    left = 3 + max(3, min(name_width + 4, box.width - 36))
    columns = _columns(Box(box.x + left, box.y, box.width - left - 3, 1), lit)
    chambers = tuple(box.rows(stage + 1 + place) for place in range(players))
    return Layout("rows", box.rows(0, stage), box.rows(stage), chambers, columns)


def _columns(box: Box, lit: tuple[Flavor, ...]) -> tuple[tuple[int, int], ...]:
    """Each flavor's x and width. The widths are equal, unless the lit columns need more for their labels."""
    widths = [box.width // 6] * 6
    if lit and widths[0] < LABEL:
        wide = min(LABEL, box.width // 3 - 2)
        widths = [wide if flavor in lit else box.width // 3 - wide for flavor in FLAVORS]
    x = box.x + (box.width - sum(widths)) // 2
    gap = widths[0] >= 15
    return tuple((x + sum(widths[:flavor]), widths[flavor] - gap) for flavor in FLAVORS)
