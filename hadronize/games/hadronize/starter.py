"""The file that `hadronize bots new` writes."""

STARTER = '''\
"""A Hadronize bot. Measure it with: hadronize arena THIS_FILE ev"""


def choose(state, context):
    """Return the seat that observes the new quark: your own to score, another to steal.

    state.active                   your seat, counting from 0
    state.superposition            the three flavors that the quark may become
    state.chambers[seat][flavor]   how many of that flavor the seat holds
    state.scores[seat]             the first to state.target wins
    state.after(seat, flavor)      the position after one outcome
    context.timeline, context.memory, context.random: past turns, a dict, a seeded generator
    """

    def average_worth(observer):
        return sum(worth(state.after(observer, flavor), state.active) for flavor in state.superposition) / 3

    return max(range(len(state.scores)), key=average_worth)


def worth(state, me):
    """How good a position is for me. Improve this: what is a quark in a chamber worth?"""
    if state.scores[me] >= state.target:
        return 100
    return state.scores[me] + 0.5 * sum(state.chambers[me])
'''
