"""A small network that rates a position from its empty cells: each one's margin, and those of its empty neighbors."""

import pkgutil
from functools import cache

from hadronize.core.packed import PackedNetwork
from hadronize.games.black_hole.endgame import margins_of
from hadronize.games.black_hole.rules import NEIGHBORS, PLACES, BlackHoleState

MOST_MARGIN = 18  # A wider margin counts as this.
MARGINS = 2 * MOST_MARGIN + 1
# The table has a cell's margin for each count of empty neighbors, 0 to 6. These are where its other parts start.
NEIGHBOR = 7 * MARGINS  # An empty neighbor's margin.
STAGE = NEIGHBOR + MARGINS  # The count of empty cells, for ordered tokens and then for shuffled ones.
HANDS = STAGE + 2 * len(PLACES)  # A hand's mean token, 0 to 10, for the mover and then for the rival.
ROWS = HANDS + 2 * 11


def lead(state: BlackHoleState) -> float:
    """The log-odds of the seat that is to move, before its token is drawn. A draw counts as half a win."""
    network = _network()
    table, rows = network.table, network.table.rows
    margins = {cell: MOST_MARGIN + max(-MOST_MARGIN, min(margin, MOST_MARGIN)) for cell, margin in margins_of(state)}
    mine, theirs = (
        sum(hand) // max(1, len(hand)) for hand in (state.hands[state.active], state.hands[1 - state.active])
    )
    shared = (
        rows[STAGE + state.shuffled * len(PLACES) + len(margins) - 1] + rows[HANDS + mine] + rows[HANDS + 11 + theirs]
    )
    total = 0
    for cell, margin in margins.items():
        around = [rows[NEIGHBOR + margins[other]] for other in NEIGHBORS[cell] if other in margins]
        total += table.magnitudes(sum(around, shared + rows[len(around) * MARGINS + margin]))
    own, other = network.layers([value // 4 for value in table.unpack(total)])
    return own - other


@cache
def _network() -> PackedNetwork:
    """The weights that scripts/evaluator/train_black_hole.py wrote."""
    return PackedNetwork(pkgutil.get_data(__name__, "weights/2-players.bin") or b"", ROWS // 2)
