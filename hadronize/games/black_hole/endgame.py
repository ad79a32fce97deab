"""The last cells, played exactly: alpha-beta, which averages over the draw when tokens are shuffled."""

from collections.abc import Sequence
from functools import cache

from hadronize.games.black_hole.rules import NEIGHBORS, BlackHoleState

WIN = 36  # Two hands of three come in 3! * 3! orders, so every average of results is a whole number.
SETTLED = 999  # A margin that the tokens left cannot turn.
NEIGHBOR_BITS = [sum(1 << other for other in near) for near in NEIGHBORS]

Hand = tuple[int, ...]
# Each empty cell, and by how much the player to move would win if it were the hole. Nothing else matters.
Margins = tuple[tuple[int, int], ...]


@cache
def without(hand: Hand, token: int) -> Hand:
    return tuple(other for other in hand if other != token)


@cache
def _largest_sums(hand: Hand) -> tuple[int, ...]:
    """The most that the hand can put on 0 to 6 cells."""
    return tuple(sum(hand[::-1][:cells]) for cells in range(7))


def margins_of(state: BlackHoleState) -> Margins:
    me = state.active
    signed = [token and (-token.value if token.seat == me else token.value) for token in state.cells]
    return tuple(
        [(cell, sum([signed[near] or 0 for near in NEIGHBORS[cell]])) for cell, token in enumerate(signed) if not token]
    )


def place(margins: Margins, cell: int, token: int) -> Margins:
    """The margins as the other player sees them, once the token is on the cell."""
    near = NEIGHBORS[cell]
    return tuple([(other, token - lead if other in near else -lead) for other, lead in margins if other != cell])


def _sign(lead: int) -> int:
    return WIN if lead > 0 else -WIN if lead < 0 else 0


def _last_three(margins: Margins, mine: int, theirs: int) -> int:
    """Most of the search ends here, so the last two moves are worked out directly."""
    (one, a), (two, b), (three, c) = margins
    ab, ac, bc = NEIGHBOR_BITS[one] >> two & 1, NEIGHBOR_BITS[one] >> three & 1, NEIGHBOR_BITS[two] >> three & 1
    return _sign(
        max(
            min(b - mine * ab, c - mine * ac) + theirs * bc,
            min(a - mine * ab, c - mine * bc) + theirs * ac,
            min(a - mine * ac, b - mine * bc) + theirs * ab,
        )
    )


class Endgame:
    def __init__(self, shuffled: bool) -> None:
        self._shuffled = shuffled
        self._bounds: dict[tuple[Margins, Hand, Hand], tuple[int, int]] = {}

    def best_cell(self, margins: Margins, cells: Sequence[int], token: int, mine: Hand, theirs: Hand) -> int:
        """The first of the cells with the best result."""
        best, most = cells[0], -WIN
        for cell in cells:
            if most < WIN and (result := -self.result(place(margins, cell, token), theirs, mine, -WIN, -most)) > most:
                best, most = cell, result
        return best

    def result(self, margins: Margins, mine: Hand, theirs: Hand, low: int = -WIN, high: int = WIN) -> int:
        """The mover's average result before their token is drawn. It is exact between low and high."""
        if len(margins) == 3:
            return _last_three(margins, mine[0], theirs[0])
        if len(margins) == 1:
            return _sign(margins[0][1])
        # Margins that can no longer turn are made alike, so that many more positions meet in the table.
        empty = sum([1 << cell for cell, _ in margins])
        harm, gain = _largest_sums(mine), _largest_sums(theirs)
        settled, won, lost = [], 0, 0
        for cell, lead in margins:
            around = (NEIGHBOR_BITS[cell] & empty).bit_count()
            if lead > harm[around]:
                lead, won = SETTLED, won + 1
            elif lead < -gain[around]:
                lead, lost = -SETTLED, lost + 1
            settled.append((cell, lead))
        if won > len(theirs) or lost > len(mine):  # More such cells than the other side can fill.
            return WIN if won > len(theirs) else -WIN
        key = (tuple(settled), mine, theirs)
        least, most = self._bounds.get(key, (-WIN, WIN))
        if least >= high or most <= low or least == most:
            return least if least >= high else most
        low, high = max(low, least), min(high, most)
        result = self._average(*key, low, high)
        self._bounds[key] = (result if result > low else least, result if result < high else most)
        return result

    def _average(self, margins: Margins, mine: Hand, theirs: Hand, low: int, high: int) -> int:
        cells = [cell for cell, _ in sorted(margins, key=lambda pair: pair[1])]  # The worst is usually the one to fill.
        tokens = mine if self._shuffled else mine[:1]
        total = 0
        for done, token in enumerate(tokens, 1):
            # What this token must bring for the average to matter, however the rest turn out.
            slack = (len(tokens) - done) * WIN
            floor, ceiling = low * len(tokens) - total - slack, high * len(tokens) - total + slack
            rest, best, enough = without(mine, token), max(floor, -WIN), min(ceiling, WIN)
            for cell in cells:
                if best < enough:
                    best = max(best, -self.result(place(margins, cell, token), theirs, rest, -enough, -best))
            if best <= floor or best >= ceiling:
                return low if best <= floor else high
            total += best
        return total // len(tokens)
