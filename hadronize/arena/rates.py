"""Each entrant's win rate in each deal, kept as running sums, and the intervals that follow from them."""

import math
from abc import ABC, abstractmethod

import numpy as np

from hadronize.arena.batch import Array
from hadronize.arena.statistics import Sample, clamp, student, wilson

PRIOR = 2  # Imagined wins in independent games, which steady the variance where wins or losses are few.
FEWEST_FITTED = 10  # Deals that a regression needs.


class Rates(ABC):
    def __init__(self, entrants: int, *, smooth: bool) -> None:
        """Luck-adjusted rates are `smooth`: they do not bunch at 0 and 1."""
        self.smooth = smooth
        # By pair of entrants, over the deals that both played: the count, the first's rates, and the rates' products.
        self._deals, self._sums, self._products = np.zeros((3, entrants, entrants))

    def add(self, entrants: Array, rates: Array) -> None:
        """Both arrays have a row for each deal. The sums are made in order, so batching changes no digit."""
        pairs = (entrants[:, :, None] * len(self._sums) + entrants[:, None, :]).ravel()
        firsts = rates.repeat(rates.shape[1], axis=1).ravel()
        np.add.at(self._deals.ravel(), pairs, 1.0)
        np.add.at(self._sums.ravel(), pairs, firsts)
        np.add.at(self._products.ravel(), pairs, firsts * np.tile(rates, rates.shape[1]).ravel())

    def of(self, entrant: int) -> Sample:
        return Sample(*(float(sums[entrant, entrant]) for sums in (self._deals, self._sums, self._products)))

    @abstractmethod
    def interval(self, entrant: int) -> tuple[float, float]: ...

    @abstractmethod
    def lead_interval(self, one: int, other: int) -> tuple[float, float]:
        """The interval of (1 + one's rate - the other's) / 2, where 0.5 is level. In a duel, that is a chess score."""


class SharedDeals(Rates):
    """The rates of a run in which every entrant plays every deal."""

    def lead(self, one: int, other: int) -> Sample:
        first, second = self.of(one), self.of(other)
        gap = first.total - second.total
        squared = first.squares - 2 * float(self._products[one, other]) + second.squares
        return Sample(first.deals, (first.deals + gap) / 2, (first.deals + 2 * gap + squared) / 4)

    def interval(self, entrant: int) -> tuple[float, float]:
        return self._interval(self.of(entrant))

    def lead_interval(self, one: int, other: int) -> tuple[float, float]:
        return self._interval(self.lead(one, other))

    def _interval(self, sample: Sample) -> tuple[float, float]:
        return sample.smooth_interval() if self.smooth else sample.interval()


class OwnDeals(Rates):
    """The rates of a run in which each deal is played by one line-up, so that an entrant has few deals."""

    def __init__(self, entrants: int, seats: int, *, smooth: bool) -> None:
        super().__init__(entrants, smooth=smooth)
        self._seats = seats

    def interval(self, entrant: int) -> tuple[float, float]:
        """Wilson's interval, for as many independent games as would vary this much."""
        sample = self.of(entrant)
        if sample.deals < (6 if self.smooth else 1):
            return 0.0, 1.0
        explained, imbalance = self._opponents(entrant)
        variance = self._variance(sample, explained) + imbalance**2
        if self.smooth:
            margin = student(sample.deals - 2) * math.sqrt(variance)
            return clamp(sample.mean - margin), clamp(sample.mean + margin)
        return wilson(sample.mean, self._spread(sample) / variance, student(sample.deals + 2 * PRIOR))

    def lead_interval(self, one: int, other: int) -> tuple[float, float]:
        first, second = self.of(one), self.of(other)
        if (fewest := min(first.deals, second.deals)) < 2:
            return 0.0, 1.0
        together = self._together(one)[other] / (first.deals * second.deals)
        variance = self._variance(first) + self._variance(second) - 2 * together
        gap, margin = first.mean - second.mean, student(fewest + PRIOR) * math.sqrt(max(0, variance))
        return clamp((1 + gap - margin) / 2), clamp((1 + gap + margin) / 2)

    def _means(self) -> Array:
        means: Array = self._sums.diagonal() / np.maximum(1, self._deals.diagonal())
        return means

    def _together(self, one: int) -> Array:
        """By other entrant: over their shared deals, the sum of the products of the two rates' deviations."""
        means = self._means()
        mine = self._sums[one] - means[one] * self._deals[one]
        products: Array = self._products[one] - means[one] * self._sums[:, one] - means * mine
        return products

    def _opponents(self, one: int) -> tuple[float, float]:
        """Regress an entrant's rates on its opponents' strength. Returns the squares explained, and the rate's shift.

        An entrant meets the others about equally often, so that part of its scores' spread is not error in its rate.
        """
        others, means, deals = np.arange(len(self._sums)) != one, self._means(), self._deals[one, one]
        strengths, met, count = means[others] - means[others].mean(), self._deals[one, others], len(means) - 1
        spread = (met * strengths**2).sum() * (count - self._seats + 1) / (count - 1)
        if deals < FEWEST_FITTED or spread < 1e-9:
            return 0.0, 0.0
        # The opponents' rates owe a little to these very deals, which is taken out.
        own_part = (self._together(one) / np.maximum(1, self._deals.diagonal()))[others].sum()
        covariance = ((self._sums[one, others] - means[one] * met) * strengths).sum() - own_part
        return float(covariance**2 / spread), float(covariance / spread * (met * strengths).sum() / deals)

    def _spread(self, sample: Sample) -> float:
        """The variance of one game, which is never quite zero."""
        rate = (clamp(sample.mean) * sample.deals * self._seats + 1) / (sample.deals * self._seats + 2)
        return rate * (1 - rate)

    def _variance(self, sample: Sample, explained: float = 0) -> float:
        """The variance of the sample's mean."""
        squares, freedom = sample.variance * sample.deals, sample.deals - 1 - bool(explained)
        squares = max(squares - explained, squares / 20)
        if self.smooth:
            return squares / freedom / sample.deals
        # How much less the deals vary than independent games would. With no win to judge by, it is no less.
        prior, independent = PRIOR / self._seats**2, freedom * sample.mean * (1 - sample.mean) / self._seats
        return (squares + prior) / (independent + prior) * self._spread(sample) / (sample.deals * self._seats)
