"""Black Hole's bots. The search is a fixed amount of work, so a seed fixes the game."""

from hadronize.core.context import Context
from hadronize.core.game import StockBot
from hadronize.core.language import N_
from hadronize.games.black_hole.endgame import Endgame, Margins, margins_of, place, without
from hadronize.games.black_hole.rules import BlackHoleState

SOLVED_CELLS = 8  # With this many empty cells or fewer, the search reaches the end.


def rng(state: BlackHoleState, context: Context) -> int:
    return context.random.choice(state.empty)


def two_moves_ahead(state: BlackHoleState, context: Context) -> int:
    me, token = state.active, state.token
    assert token is not None
    margins = margins_of(state)
    mine, theirs = without(state.hands[me], token), state.hands[1 - me]
    reply = 0 if not theirs else sum(theirs) // len(theirs) if state.shuffled else theirs[0]

    def after_best_reply(cell: int) -> int:
        after = place(margins, cell, token)
        return min(_heuristic(place(after, other, reply)) for other, _ in after)

    cells = context.random.sample(state.empty, len(state.empty))  # The sort keeps this order among ties.
    cells.sort(key=after_best_reply, reverse=True)
    if len(cells) > SOLVED_CELLS:
        return cells[0]
    return Endgame(state.shuffled).best_cell(margins, cells, token, mine, theirs)


def _heuristic(margins: Margins) -> int:
    """A position's value. Many small leads are worth more than one large lead, since any cell can be filled."""
    return sum(1000 * margin // (abs(margin) + 4) for _, margin in margins)


BOTS = {
    "rng": StockBot(rng, N_("picks any empty cell"), ("prng",), level="easy"),
    "bot": StockBot(two_moves_ahead, N_("looks two moves ahead, and solves the last eight cells"), level="normal"),
}


STARTER = '''\
"""A Black Hole bot. Measure it with: hadronize arena --game black-hole THIS_FILE rng"""


def choose(state, context):
    """Return the empty cell, 0 to 20, for your token.

    state.active, state.token      your seat, and the token that you place now
    state.empty                    the empty cells
    state.touching(cell, seat)     the values of that seat's tokens around a cell
    """

    def danger(cell):
        return sum(state.touching(cell, state.active)) - sum(state.touching(cell, 1 - state.active))

    # Fill the cell that would hurt most as the black hole.
    return max(state.empty, key=danger)
'''
