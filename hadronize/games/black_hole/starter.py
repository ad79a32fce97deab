"""The file that `hadronize bots new` writes."""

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
