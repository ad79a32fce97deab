"""Intervals and Elo. The unit is the deal, since the games of one deal are not independent."""

import math
from typing import NamedTuple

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
        margin = student(freedom) * math.sqrt(self.variance / freedom)
        return clamp(self.mean - margin), clamp(self.mean + margin)


def student(freedom: float) -> float:
    """The 97.5% point of Student's t. From 4 degrees of freedom on, it is right to within 1%."""
    return Z + (Z**3 + Z) / (4 * freedom) + (5 * Z**5 + 16 * Z**3 + 3 * Z) / (96 * freedom**2)


def wilson(rate: float, trials: float, z: float) -> tuple[float, float]:
    middle = (rate * trials + z * z / 2) / (trials + z * z)
    margin = z * math.sqrt(rate * (1 - rate) * trials + z * z / 4) / (trials + z * z)
    return clamp(min(rate, middle - margin)), clamp(max(rate, middle + margin))


def allowing_for_rare(interval: tuple[float, float], wins: float, games: int) -> tuple[float, float]:
    """Widen a luck-adjusted interval to Wilson's where wins or losses are too few to show the true spread."""

    def rare(count: float) -> bool:
        return count < 5 and 15 * (count + 1) < games

    low, high = wilson(wins / max(1, games), games, Z)
    return min(interval[0], low if rare(games - wins) else 1), max(interval[1], high if rare(wins) else 0)


def clamp(rate: float, edge: float = 0.0) -> float:
    return max(edge, min(1 - edge, rate))


def elo(lead: float, seats: int, games: int) -> float:
    """The first entrant's Elo over the second, who fills the other seats. A clean sweep counts half a loss."""
    share = clamp((1 + (seats - 1) * (2 * lead - 1)) / seats, 0.5 / max(2, games))
    return 400 * math.log10(share * (seats - 1) / (1 - share))


def expected_score(difference: float) -> float:
    return 1 / (1 + math.pow(10, -difference / 400))
