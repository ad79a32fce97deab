"""What a player's runs have earned between them. It is all worked out from the runs, so there is nothing to merge."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from hadronize.campaign.entries import content
from hadronize.campaign.run import LIVES, TIERS, Run
from hadronize.core.language import N_

PURIST_UPGRADES = 4  # Upgrades of one family.


class Progress:
    def __init__(self, runs: Sequence[Run]) -> None:
        self.runs, self.won = runs, [run for run in runs if run.is_won]
        self.tables_won = sum(run.wins for run in runs)
        self.tiers = min(len(TIERS), 1 + max((run.tier for run in self.won), default=0))  # How many are open.
        self.beaten = {name for run in runs for result in run.results if result.won for name in result.rivals}
        self.best_turn = max((run.best_turn for run in runs), default=0)

    @property
    def locked(self) -> tuple[str, ...]:
        return tuple(name for name, piece in content().upgrades.items() if piece.unlock > self.tables_won)

    @property
    def achieved(self) -> list["Achievement"]:
        return [each for each in ACHIEVEMENTS if each.test(self)]

    def best_score(self, tier: int) -> int:
        return max((run.score for run in self.runs if run.tier == tier and run.is_over), default=0)


class Achievement(NamedTuple):
    name: str
    about: str
    test: Callable[[Progress], object]


def families_of(run: Run) -> Counter[str]:
    """The run's upgrades, counted by the name of their family."""
    pieces = (content().piece(name) for name in run.build)
    return Counter(piece.family.name for piece in pieces if piece.family)


def _purist(name: str, family: str) -> Achievement:
    about = N_("Win a run with {number} {family} upgrades.").format(number=PURIST_UPGRADES, family=family)
    return Achievement(name, about, lambda done: any(families_of(run)[family] >= PURIST_UPGRADES for run in done.won))


ACHIEVEMENTS = (
    # Translators: each achievement here has a name, most of them from physics, and then what earns it.
    Achievement(N_("First beam"), N_("Win a table."), lambda done: done.tables_won),
    Achievement(N_("Machine stopper"), N_("Beat a boss."), lambda done: any(run.wins >= 3 for run in done.runs)),
    Achievement(N_("Discovery"), N_("Win a run."), lambda done: done.won),
    Achievement(N_("Five sigma"), N_("Win a run at tier 5."), lambda done: any(run.tier == 5 for run in done.won)),
    Achievement(
        N_("Stable"), N_("Win a run with every life."), lambda done: any(run.lives == LIVES for run in done.won)
    ),
    Achievement(
        N_("Half-life"), N_("Win a run on your last life."), lambda done: any(run.lives == 1 for run in done.won)
    ),
    Achievement(N_("Resonance"), N_("Score 100 in one turn."), lambda done: done.best_turn >= 100),
    Achievement(N_("Big bang"), N_("Score 500 in one turn."), lambda done: done.best_turn >= 500),
    Achievement(N_("Particle zoo"), N_("Beat every rival."), lambda done: done.beaten >= set(content().rivals)),
    _purist(N_("Dragon"), "hoarding"),
    _purist(N_("Cat burglar"), "thieving"),
    _purist(N_("Locust"), "swarming"),
    _purist(N_("Loaded dice"), "bending"),
)
