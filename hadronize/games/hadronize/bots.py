"""The stock bots."""

from collections.abc import Sequence

from hadronize.core.chance import MASK, Mulberry32
from hadronize.core.context import Context
from hadronize.core.game import StockBot
from hadronize.core.language import N_
from hadronize.games.hadronize import high_energy
from hadronize.games.hadronize.expert import expert
from hadronize.games.hadronize.state import PER_QUARK, STANDARD, Flavor, State


def _any_of(seats: Sequence[int], state: State) -> int:
    """A pick that looks random, but that the state alone decides."""
    numbers = [state.turn, state.active, *map(int, state.superposition), *state.scores]
    text = " ".join(map(str, numbers + [count for chamber in state.chambers for count in chamber]))
    djb2 = 5381
    for byte in text.encode():
        djb2 = (djb2 * 33 + byte) & MASK
    return seats[Mulberry32(djb2, {}).below(len(seats))]


def _leader(amounts: Sequence[int], state: State) -> int:
    leaders = [seat for seat, amount in enumerate(amounts) if amount == max(amounts)]
    return state.active if state.active in leaders else _any_of(leaders, state)


def dogpile(state: State) -> int:
    return 0


def rng(state: State) -> int:
    return _any_of(range(len(state.scores)), state)


def ev(state: State) -> int:
    if type(state) is not State and state.energy is not STANDARD:
        return high_energy.ev(state)
    first, second, third = state.superposition
    active = state.active
    best, most, seat = 0, -2.0, 0
    for chamber in state.chambers:
        a, b, c = chamber[first], chamber[second], chamber[third]
        # Added left to right, as the original does: rounding decides some ties. Its * 1.5 / 3 is just / 2.
        if seat == active:
            value = ((a + 1) / 2 if a else 1 / 3) + ((b + 1) / 2 if b else 1 / 3) + ((c + 1) / 2 if c else 1 / 3)
        else:
            value = ((a + 1) / 3 if a else -1 / 3) + ((b + 1) / 3 if b else -1 / 3) + ((c + 1) / 3 if c else -1 / 3)
        if value > most:
            best, most = seat, value
        seat += 1  # noqa: SIM113 (enumerate is slower, and the arena's speed is measured on this bot)
    return best


def mimic(state: State, context: Context) -> int:
    return context.timeline[-1].move % PER_QUARK if context.timeline else rng(state)


def kingslayer(state: State) -> int:
    return _leader(state.scores, state)


def charm(state: State) -> int:
    if Flavor.CHARM not in state.superposition:
        return state.active
    return _leader([chamber[Flavor.CHARM] for chamber in state.chambers], state)


BOTS = {
    "rng": StockBot(rng, N_("picks any seat"), ("prng",), level="easy"),
    "ev": StockBot(ev, N_("picks the most quarks on average, this turn"), ("bot",), level="normal"),
    "expert": StockBot(expert, N_("picks the best estimated chance to win"), level="expert"),
    "kingslayer": StockBot(kingslayer, N_("picks the top scorer")),
    "charm": StockBot(charm, N_("chases charm quarks")),
    "mimic": StockBot(mimic, N_("picks the last turn's observer"), ("mimick",)),
    "dogpile": StockBot(dogpile, N_("always picks the first seat")),
}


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
