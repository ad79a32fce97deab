"""Intervals, Elo and the SPRT. The unit is the deal, since the games of one deal are not independent."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from hadronize.core.errors import BadInput

Z = 1.959964
# Imagined deals, half of them lost outright and half won, as in Agresti and Coull's interval. They keep
# a run of all wins or all splits from claiming to be certain.
PADDING = Z * Z


class Sample(NamedTuple):
    """Scores from 0 to 1, one for each deal."""

    deals: float
    total: float
    squares: float

    @property
    def mean(self) -> float:
        return self.total / self.deals if self.deals else 0.0

    @property
    def variance(self) -> float:
        return max(0.0, self.squares / self.deals - self.mean**2)

    def padded(self) -> "Sample":
        return Sample(self.deals + PADDING, self.total + PADDING / 2, self.squares + PADDING / 2)

    def interval(self) -> tuple[float, float]:
        padded = self.padded()
        margin = Z * math.sqrt(padded.variance / padded.deals)
        return max(0.0, min(self.mean, padded.mean - margin)), min(1.0, max(self.mean, padded.mean + margin))

    def smooth_interval(self) -> tuple[float, float]:
        """Student's interval, for luck-adjusted scores: they do not bunch at 0 and 1, and padding would drown them."""
        if (freedom := self.deals - 1) < 4:
            return 0.0, 1.0
        t = Z + (Z**3 + Z) / (4 * freedom) + (5 * Z**5 + 16 * Z**3 + 3 * Z) / (96 * freedom**2)
        margin = t * math.sqrt(self.variance / freedom)
        return clamp(self.mean - margin), clamp(self.mean + margin)


def clamp(rate: float, edge: float = 0.0) -> float:
    return max(edge, min(1 - edge, rate))


class Moments:
    """Running sums of each entrant's win rate in a deal, and of their products, in constant memory."""

    def __init__(self, entrants: int) -> None:
        self.deals = 0
        self.sums = [0.0] * entrants
        self.products = [[0.0] * entrants for _ in range(entrants)]

    def add(self, rates: Sequence[float]) -> None:
        self.deals += 1
        for one, rate in enumerate(rates):
            self.sums[one] += rate
            row = self.products[one]
            for other, second in enumerate(rates):
                row[other] += rate * second

    def of(self, entrant: int) -> Sample:
        return Sample(self.deals, self.sums[entrant], self.products[entrant][entrant])

    def lead(self, one: int, other: int) -> Sample:
        """Half of one plus the difference of their rates: 0.5 is level. With two seats, it is the chess score."""
        gap = self.sums[one] - self.sums[other]
        squared = self.products[one][one] - 2 * self.products[one][other] + self.products[other][other]
        return Sample(self.deals, (self.deals + gap) / 2, (self.deals + 2 * gap + squared) / 4)


def elo(lead: float, seats: int, games: int) -> float:
    """The first entrant's Elo over the second, who fills the other seats. A clean sweep counts half a loss."""
    share = clamp((1 + (seats - 1) * (2 * lead - 1)) / seats, 0.5 / max(2, games))
    return 400 * math.log10(share * (seats - 1) / (1 - share))


def expected_score(difference: float) -> float:
    return 1 / (1 + math.pow(10, -difference / 400))


@dataclass(frozen=True)
class Sprt:
    """Tests "the first is elo1 better" against "it is elo0 better", with these rates of false yes and no."""

    elo0: float = 0.0
    elo1: float = 20.0
    alpha: float = 0.05
    beta: float = 0.05

    def __post_init__(self) -> None:
        if not -1000 <= self.elo0 < self.elo1 <= 1000:
            raise BadInput(f"elo0 {self.elo0:g} and elo1 {self.elo1:g} do not work. Use -1000 <= elo0 < elo1 <= 1000.")
        if not (0 < self.alpha < 0.5 and 0 < self.beta < 0.5):
            raise BadInput(f"alpha {self.alpha:g} and beta {self.beta:g} do not work. Use rates above 0 and below 0.5.")

    def llr(self, lead: Sample) -> float:
        """The log-likelihood ratio, by the normal approximation with the variance seen so far."""
        low, high = expected_score(self.elo0), expected_score(self.elo1)
        return lead.deals * (high - low) * (2 * lead.mean - low - high) / (2 * lead.padded().variance)

    def decide(self, lead: Sample) -> Literal["elo0", "elo1"] | None:
        llr = self.llr(lead)
        if llr >= math.log((1 - self.beta) / self.alpha):
            return "elo1"
        return "elo0" if llr <= math.log(self.beta / (1 - self.alpha)) else None
