"""Who sits where in each game, and on which deal. Any game is found from its number alone.

Games come in blocks: one line-up on one deal, in every rotation of the seats.
"""

import math
from functools import cached_property, lru_cache
from itertools import combinations, permutations
from random import Random

from hadronize.core.chance import MASK, derive

ENOUGH_DEALS = 30  # The fewest deals that line-ups may share. Fewer would be too small a sample.
MOST_LISTED = 20_000  # Up to this many line-ups are gone through one by one. With more, they are drawn at random.

Lineup = tuple[int, ...]


def count_lineups(entrants: int, seats: int) -> int:
    return math.comb(entrants, seats) if seats < entrants else 1


def needs_own_deals(entrants: int, seats: int, games: int) -> bool:
    lineups = count_lineups(entrants, seats)
    return lineups > 1 and math.ceil(games / (lineups * seats)) < ENOUGH_DEALS


class Schedule:
    def __init__(self, entrants: int, seats: int, seed: int | None, *, own_deals: bool) -> None:
        """Either every line-up plays each deal, or each block has a deal of its own."""
        self.entrants, self.seats, self.seed, self.own_deals = entrants, seats, seed, own_deals
        self.lineups = count_lineups(entrants, seats)
        self.deal_size = seats if own_deals else seats * self.lineups  # In games.
        self.deal_seed = lru_cache(maxsize=1)(self._deal_seed)
        self.block = lru_cache(maxsize=1)(self._block)
        self._relabelling = lru_cache(maxsize=1)(self._shuffled_entrants)

    def games(self, wanted: int) -> int:
        """The games wanted, rounded up to whole deals, and to enough deals for every entrant to play."""
        return max(math.ceil(wanted / self.deal_size), self.entrants if self.own_deals else 1) * self.deal_size

    def seating(self, number: int) -> Lineup:
        """The entrant in each seat."""
        block, turn = divmod(number, self.seats)
        order = self.block(block)
        return order[turn:] + order[:turn]

    @cached_property
    def varies(self) -> bool:
        """Whether one block's seating can differ from another's."""
        return self.lineups > 1 or len(self._orders) > 1

    def _deal_seed(self, deal: int) -> int:
        return derive("deal", self.seed, deal) & MASK

    def _block(self, block: int) -> Lineup:
        """The block's entrants, in their order round the table. Who follows whom varies from deal to deal."""
        deal, orders = block * self.seats // self.deal_size, self._orders
        order = orders[derive("order", self.seed, deal) % len(orders) if orders[1:] else 0]
        lineup = self._sampled(block) if self.own_deals else self._nth(block % self.lineups)
        return tuple([lineup[place] for place in order])

    @cached_property
    def _orders(self) -> list[Lineup]:
        """Each order round the table, as indexes into a line-up. The last entrant fills any spare seats."""
        first, *rest = (min(seat, self.entrants - 1) for seat in range(self.seats))
        return sorted({(first, *order) for order in permutations(rest)})

    def _nth(self, index: int) -> Lineup:
        """The line-up that `combinations` would come to, without listing those before it."""
        size = min(self.seats, self.entrants)
        lineup: list[int] = []
        for entrant in range(self.entrants):
            if len(lineup) == size:
                break
            with_it = math.comb(self.entrants - entrant - 1, size - len(lineup) - 1)
            if index < with_it:
                lineup.append(entrant)
            else:
                index -= with_it
        return tuple(lineup)

    def _sampled(self, block: int) -> Lineup:
        """The block's line-up. Each is followed by its shifts round the field, so that all entrants play alike."""
        if self.lineups <= MOST_LISTED:
            return self._every_lineup[block % self.lineups]
        cycle, shift = divmod(block, self.entrants)
        field = self._relabelling(cycle)
        return tuple([(entrant + shift) % self.entrants for entrant in field[: self.seats]])

    def _shuffled_entrants(self, cycle: int) -> list[int]:
        return Random(derive("field", self.seed, cycle)).sample(range(self.entrants), self.entrants)

    @cached_property
    def _every_lineup(self) -> list[Lineup]:
        count, field = self.entrants, self._shuffled_entrants(0)
        seen: set[Lineup] = set()
        cycles = []
        for lineup in combinations(range(count), self.seats):
            if lineup not in seen:
                shifts = (tuple(sorted((place + shift) % count for place in lineup)) for shift in range(count))
                cycles.append(list(dict.fromkeys(shifts)))
                seen.update(cycles[-1])
        Random(derive("line-ups", self.seed)).shuffle(cycles)
        return [tuple(field[place] for place in lineup) for cycle in cycles for lineup in cycle]
