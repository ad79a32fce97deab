"""The generalized sequential probability ratio test, on the first entrant's score in each deal."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, Literal

from hadronize.arena.statistics import Sample, expected_score
from hadronize.core.errors import BadInput
from hadronize.core.wording import brief

SCORES = (0, 0.25, 0.5, 0.75, 1)  # What a bot can score, on average, in the two games of a deal.
FEWEST_SMOOTH = 10  # Luck-adjusted scores are judged only from this many deals on.


@dataclass(frozen=True)
class Sprt:
    """Tests "the first bot is elo1 better" against "it is elo0 better", with these rates of false passes and fails.

    The test estimates the scores' spread as it goes. A few early deals that happen to be alike would make it too sure,
    so it starts with a prior: one imagined deal that is won or lost outright, and that favors neither bound.
    """

    elo0: float = 0.0
    elo1: float = 20.0
    alpha: float = 0.05
    beta: float = 0.05
    _prior_variance: ClassVar[float] = 0.25  # The variance of the imagined deal's score.

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            if not isinstance(value, int | float):
                raise BadInput(f"{brief(value)} does not work for {name}. Use a number.")
        if not -1000 <= self.elo0 < self.elo1 <= 1000:
            raise BadInput(f"elo0 {self.elo0:g} and elo1 {self.elo1:g} do not work. Use -1000 <= elo0 < elo1 <= 1000.")
        if not (0 < self.alpha < 0.5 and 0 < self.beta < 0.5):
            raise BadInput(f"alpha {self.alpha:g} and beta {self.beta:g} do not work. Use rates above 0 and below 0.5.")

    @property
    def means(self) -> tuple[float, float]:
        """The first bot's mean score at elo0 and at elo1."""
        return expected_score(self.elo0), expected_score(self.elo1)

    @property
    def thresholds(self) -> tuple[float, float]:
        """The ratios that fail and pass a bot. Unlike Wald's closer ones, they bound each error rate by itself."""
        return math.log(self.beta), -math.log(self.alpha)

    def llr(self, counts: Sequence[int]) -> float:
        """The log-likelihood ratio of the likeliest distributions with the two means, from the deals at each score."""
        (low, high), seen = self.means, self._with_prior(counts)
        return _log_likelihood(seen, high) - _log_likelihood(seen, low)

    def smooth_llr(self, lead: Sample) -> float:
        """The log-likelihood ratio for luck-adjusted scores, taken as normal with an unknown variance."""
        if lead.deals < FEWEST_SMOOTH:
            return 0.0
        spread = lead.variance + self._prior_variance / lead.deals
        low, high = (spread + (lead.mean - mean) ** 2 for mean in self.means)
        return lead.deals / 2 * math.log(low / high)

    def decide(self, llr: float) -> Literal["elo0", "elo1"] | None:
        fails, passes = self.thresholds
        return "elo1" if llr >= passes else "elo0" if llr <= fails else None

    def _with_prior(self, counts: Sequence[int]) -> list[float]:
        (lost, *between, won), middle = counts, sum(self.means) / 2
        return [lost + 1 - middle, *between, won + middle]


class UncorrectedSprt(Sprt):
    """The test of release 1.1, for resuming its records. It has Wald's thresholds, and next to no prior."""

    _prior_variance = 0.02

    @property
    def thresholds(self) -> tuple[float, float]:
        return math.log(self.beta / (1 - self.alpha)), math.log((1 - self.beta) / self.alpha)

    def _with_prior(self, counts: Sequence[int]) -> list[float]:
        return [count or 1e-3 for count in counts]


class NormalSprt(UncorrectedSprt):
    """The test of release 1.0, for resuming its records. It uses the normal approximation for all scores."""

    def llr(self, counts: Sequence[int]) -> float:
        sums = (sum(count * score**power for count, score in zip(counts, SCORES, strict=True)) for power in range(3))
        return self.smooth_llr(Sample(*sums))

    def smooth_llr(self, lead: Sample) -> float:
        low, high = self.means
        return lead.deals * (high - low) * (2 * lead.mean - low - high) / (2 * lead.padded().variance)


def _log_likelihood(counts: Sequence[float], mean: float) -> float:
    """The log-likelihood of the likeliest distribution with this mean, less that of the counts' own distribution.

    That distribution divides each count by 1 + x (score - mean), for the one x that makes the mean come out.
    """
    gaps = [score - mean for score in SCORES]
    low, high = -1 / gaps[-1], -1 / gaps[0]
    x = 0.0
    for _ in range(60):  # Newton's method, which halves the bracket when it would leave it.
        terms = [(count, gap / (1 + x * gap)) for count, gap in zip(counts, gaps, strict=True)]
        slope = sum([count * term for count, term in terms])
        step = slope / sum([count * term * term for count, term in terms])
        if slope * step < 1e-12:
            break
        low, high = (x, high) if slope > 0 else (low, x)
        x = x + step if low < x + step < high else (low + high) / 2
    return -sum(count * math.log1p(x * gap) for count, gap in zip(counts, gaps, strict=True))
