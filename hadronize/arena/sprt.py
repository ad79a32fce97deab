"""The generalized sequential probability ratio test, on the first entrant's score in each deal."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from hadronize.arena.statistics import Sample, expected_score
from hadronize.core.errors import BadInput

SCORES = (0, 0.25, 0.5, 0.75, 1)  # That a deal's two games can come to.
UNSEEN = 1e-3  # The count given to a score that has not come up, so that it stays possible.
# A luck-adjusted score is judged only from this many deals on, and as if this much more spread had been seen:
# two bots can go several deals without a move that differs.
FEWEST_SMOOTH, UNSEEN_SPREAD = 10, 0.02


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

    def llr(self, counts: Sequence[int]) -> float:
        """The log-likelihood ratio of the likeliest distributions with the two means. `counts` are by score."""
        seen = [count or UNSEEN for count in counts]
        return _log_likelihood(seen, expected_score(self.elo1)) - _log_likelihood(seen, expected_score(self.elo0))

    def smooth_llr(self, lead: Sample) -> float:
        """The same for luck-adjusted scores, which are near to normal, with a variance that is not known."""
        if lead.deals < FEWEST_SMOOTH:
            return 0.0
        spread = lead.variance + UNSEEN_SPREAD / lead.deals
        low, high = (spread + (lead.mean - expected_score(elo)) ** 2 for elo in (self.elo0, self.elo1))
        return lead.deals / 2 * math.log(low / high)

    def decide(self, llr: float) -> Literal["elo0", "elo1"] | None:
        if llr >= math.log((1 - self.beta) / self.alpha):
            return "elo1"
        return "elo0" if llr <= math.log(self.beta / (1 - self.alpha)) else None


class NormalSprt(Sprt):
    """The test of version 1.0, by the normal approximation. It is kept to resume the records that it made."""

    def normal_llr(self, lead: Sample) -> float:
        low, high = expected_score(self.elo0), expected_score(self.elo1)
        return lead.deals * (high - low) * (2 * lead.mean - low - high) / (2 * lead.padded().variance)


def _log_likelihood(counts: Sequence[float], mean: float) -> float:
    """Of the likeliest distribution with this mean, less that of the counts' own.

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
