"""How `ev` and `expert` pick under the high-energy settings. They count in whole numbers, so ties fall alike anywhere.

A point counts twice, and a pile counts once for the points that one more quark would score with it.
"""

from itertools import combinations

from hadronize.games.hadronize.state import FLAVORS, PER_QUARK, State

WINNING = 30  # What a win counts for, in points beyond the target.
TRIOS: tuple[tuple[int, ...], ...] = tuple(combinations(FLAVORS, 3))

Gains = list[list[int]]  # By observer and flavor: how the mover's lead changes, times the number of rivals.


def gains(state: State) -> Gains:
    active, rivals, own = state.active, len(state.scores) - 1, state.chambers[state.active]
    needs = [state.target - score for score in state.scores]

    def pile(seat: int, held: int) -> int:
        return min(state.worth(held + 1), needs[seat]) if held else 0

    def scoring(held: int) -> int:
        points = state.worth(held + 1)
        return 2 * (needs[active] + WINNING if points >= needs[active] else points) - pile(active, held)

    return [
        [rivals * (scoring(held) if held else pile(active, 1)) for held in own]
        if seat == active
        else [
            rivals * (pile(active, mine + held + 1) - pile(active, mine)) + pile(seat, held) if held else -pile(seat, 1)
            for mine, held in zip(own, chamber, strict=True)
        ]
        for seat, chamber in enumerate(state.chambers)
    ]


def ev(state: State) -> int:
    """The move that gains most on average."""
    table = gains(state)
    values = {
        PER_QUARK * quark + seat: row[first] + row[second] + row[third]
        for quark, (first, second, third) in enumerate(state.beam)
        for seat, row in enumerate(table)
    }
    return max(values, key=values.__getitem__)


def expert(state: State) -> int:
    """The move that gains most, less what the next player stands to gain from a waiting quark or a new one."""
    table, rivals, beam = gains(state), len(state.scores) - 1, state.beam
    values = dict.fromkeys((PER_QUARK * quark + seat for quark in range(len(beam)) for seat in range(rivals + 1)), 0)
    for seat, row in enumerate(table):
        for flavor in {flavor for flavors in beam for flavor in flavors}:
            after = state.after(seat, flavor)
            best = _best_gains(after) if max(after.scores) < state.target else dict.fromkeys(TRIOS, 0)
            for quark in (quark for quark, flavors in enumerate(beam) if flavor in flavors):
                left = [best[tuple(sorted(flavors))] for flavors in beam[:quark] + beam[quark + 1 :]]
                reply = sum(max([gain, *left]) for gain in best.values())
                values[PER_QUARK * quark + seat] += 3 * len(TRIOS) * rivals * row[flavor] - reply
    return max(values, key=values.__getitem__)


def _best_gains(state: State) -> dict[tuple[int, ...], int]:
    """For each quark that there can be, what the mover's best observer gains over its three flavors."""
    table = gains(state)
    return {(a, b, c): max([row[a] + row[b] + row[c] for row in table]) for a, b, c in TRIOS}
