"""The running totals of an arena. They never depend on who played the games, or on how those were batched."""

import numpy as np

from hadronize.arena.batch import Array, Batch
from hadronize.arena.plan import Plan
from hadronize.arena.rates import OwnDeals, Rates, SharedDeals
from hadronize.arena.referee import Forfeit
from hadronize.arena.sprt import SCORES
from hadronize.core.errors import CAUSES

WIN_PARTS = 60  # A win, in parts that two to five seats can share exactly.
LUCK_STEP = 2.0**-30  # Luck is rounded to this, so that its sums are exact in any order.


class Totals:
    """The sums over some games. Wins are in parts of WIN_PARTS."""

    def __init__(self, entrants: int, seats: int) -> None:
        self.games = self.draws = self.turns = 0
        self.held, self.wins, self.luck = np.zeros((3, entrants))  # `held` counts the seats that an entrant had.
        self.wins_by_seat = np.zeros(seats)
        self.wins_with, self.games_with = np.zeros((2, entrants, entrants))  # By entrant, and by who else played.
        self.forfeits = np.zeros((entrants, len(CAUSES)), int)
        self.failures: dict[int, tuple[int, Forfeit]] = {}  # Each entrant's first, and its game's number.
        self.moves, self.seconds, self.slowest = np.zeros((3, entrants))

    def add(self, batch: Batch, shares: Array) -> None:
        count, seating = len(self.wins), batch.seating.ravel()
        self.games += len(batch)
        forfeited = [number - batch.first for number in batch.forfeits]
        self.draws += int(np.count_nonzero(batch.winners < 0) - np.count_nonzero(batch.winners[forfeited] < 0))
        self.turns += int(batch.turns.sum())
        self.held += np.bincount(seating, minlength=count)
        self.wins += np.bincount(seating, shares.ravel(), count)
        self.wins_by_seat += np.ones(len(batch)) @ shares
        if batch.luck is not None:
            self.luck += np.bincount(seating, _rounded(batch.luck).ravel(), count)
        if count > 2:
            pairs = (batch.seating[:, :, None] * count + batch.seating[:, None, :]).ravel()
            np.add.at(self.wins_with.ravel(), pairs, shares.repeat(shares.shape[1], axis=1).ravel())
            np.add.at(self.games_with.ravel(), pairs, 1.0)
        if batch.times is not None:
            self.moves += np.bincount(seating, batch.times[..., 0].ravel(), count)
            self.seconds += np.bincount(seating, batch.times[..., 1].ravel(), count)
            np.maximum.at(self.slowest, seating, batch.times[..., 2].ravel())
        for number, forfeit in batch.forfeits.items():
            entrant = int(batch.seating[number - batch.first, forfeit.seat])
            self.forfeits[entrant, CAUSES.index(forfeit.cause)] += 1
            self.failures.setdefault(entrant, (number, forfeit))

    def merge(self, later: "Totals") -> None:
        for name in vars(self).keys() - {"failures", "slowest"}:
            setattr(self, name, getattr(self, name) + getattr(later, name))
        self.failures, self.slowest = later.failures | self.failures, np.maximum(self.slowest, later.slowest)


class Tally:
    """A run's totals and rates, over whole deals only, so that no entrant has had more than its share of good seats."""

    def __init__(self, plan: Plan) -> None:
        self.plan, self._count = plan, len(plan.entrants)
        self.deal_size = 1 if plan.one_game else plan.schedule.deal_size
        self.totals = self._new_totals()
        self._open = self._new_totals()  # The totals of the deal that is not yet whole.
        self.plain, self.adjusted = self._new_rates(smooth=False), self._new_rates(smooth=True)
        self.scores = np.zeros(len(SCORES), int)  # With two seats and entrants: the deals by the first one's score.

    @property
    def seen(self) -> int:
        return self.totals.games + self._open.games

    @property
    def best_rates(self) -> Rates:
        return self.adjusted if self.plan.luck_adjusted else self.plain

    def add(self, batch: Batch) -> None:
        size, shares = self.deal_size, _shares(batch)
        start = min(len(batch), -self._open.games % size)
        stop = start + (len(batch) - start) // size * size
        if start:
            self._open.add(batch.part(0, start), shares[:start])
        if self._open.games == size:
            self._close_deal()
        if stop > start:
            self._add_deals(batch.part(start, stop), shares[start:stop])
        if len(batch) > stop:
            self._open.add(batch.part(stop, len(batch)), shares[stop:])

    def _close_deal(self) -> None:
        deal, self._open = self._open, self._new_totals()
        self.totals.merge(deal)
        self._add_rates(deal.held[None], deal.wins[None], deal.luck[None])

    def _add_deals(self, batch: Batch, shares: Array) -> None:
        self.totals.add(batch, shares)
        deals = len(batch) // self.deal_size
        cells = (batch.seating + (np.arange(len(batch)) // self.deal_size * self._count)[:, None]).ravel()

        def by_deal(values: Array | None) -> Array:
            sums = np.bincount(cells, None if values is None else values.ravel(), deals * self._count)
            return sums.reshape(deals, -1)

        held = by_deal(None)
        self._add_rates(held, by_deal(shares), 0 * held if batch.luck is None else by_deal(_rounded(batch.luck)))

    def _add_rates(self, held: Array, wins: Array, luck: Array) -> None:
        """Each array is by deal and entrant."""
        played = np.nonzero(held)
        entrants, held, wins, luck = (
            array.reshape(len(held), -1) for array in (played[1], held[played], wins[played], luck[played])
        )
        rates = wins / WIN_PARTS / held
        self.plain.add(entrants, rates)
        if self.plan.luck_adjusted:
            self.adjusted.add(entrants, (wins / WIN_PARTS - luck) / held)
        if (self._count, self.deal_size) == (2, 2):
            self.scores += np.bincount((2 + 2 * (rates[:, 0] - rates[:, 1])).astype(int), minlength=len(SCORES))

    def _new_totals(self) -> Totals:
        return Totals(self._count, self.plan.seats)

    def _new_rates(self, *, smooth: bool) -> Rates:
        if self.plan.schedule.own_deals:
            return OwnDeals(self._count, self.plan.seats, smooth=smooth)
        return SharedDeals(self._count, smooth=smooth)


def _shares(batch: Batch) -> Array:
    """Each seat's part of each game's win. After a forfeit, the other seats share it."""
    seats = batch.seating.shape[1]
    shares: Array = (batch.winners[:, None] == np.arange(seats)) * float(WIN_PARTS)
    for number, forfeit in batch.forfeits.items():
        shares[number - batch.first] = WIN_PARTS // (seats - 1) * (np.arange(seats) != forfeit.seat)
    return shares


def _rounded(luck: Array) -> Array:
    rounded: Array = np.round(luck / LUCK_STEP) * LUCK_STEP
    return rounded
