"""A run: its seed and tier, and all that has been chosen and played in it."""

from typing import NamedTuple

from hadronize.core.language import N_

IMPROVED = "+"  # It ends the name of a piece's better variant.
STAGES, LIVES = 8, 3
STARTING_CARD = "tractor"
LIFE_POINTS = 50  # For each life that is left at the end of a won run.
TIERS = (  # Each tier keeps the hardships of the tiers before it.
    N_("the campaign"),  # Translators: what tier 1 is like, after its name in a menu. The other tiers follow.
    N_("you have no head starts"),
    N_("every rival has an upgrade"),
    N_("the later rivals have more power"),
    N_("bosses' rules are improved, and you start with no card"),
)


class TableResult(NamedTuple):
    """How one table went."""

    rivals: tuple[str, ...]
    won: bool
    points: int  # Without any head start.
    best_turn: int


class Run(NamedTuple):
    """A run goes from a pick to the choice of a table, to that table's result, and after a win to the next pick."""

    seed: int
    tier: int
    locked: tuple[str, ...] = ()  # The upgrades that were not unlocked yet when it began.
    picks: tuple[str, ...] = ()
    tables: tuple[int, ...] = ()  # Which of the two tables on offer was chosen, each time.
    results: tuple[TableResult, ...] = ()

    @property
    def wins(self) -> int:
        return sum(result.won for result in self.results)

    @property
    def lives(self) -> int:
        return LIVES - len(self.results) + self.wins

    @property
    def hearts(self) -> str:
        return "♥" * self.lives + "♡" * (LIVES - self.lives)

    @property
    def is_won(self) -> bool:
        return self.wins >= STAGES

    @property
    def is_over(self) -> bool:
        return self.is_won or self.lives <= 0

    @property
    def is_picking(self) -> bool:
        return len(self.picks) <= self.wins and not self.is_over

    @property
    def is_at_a_table(self) -> bool:
        return len(self.tables) > len(self.results)

    @property
    def build(self) -> list[str]:
        """The upgrades and cards that are held. A better variant takes the place of a plain one."""
        held = [STARTING_CARD] if self.tier < len(TIERS) else []
        for pick in self.picks:
            if pick.endswith(IMPROVED) and (plain := pick.removesuffix(IMPROVED)) in held:
                held[held.index(plain)] = pick
            else:
                held.append(pick)
        return held

    @property
    def best_turn(self) -> int:
        return max((result.best_turn for result in self.results), default=0)

    @property
    def score(self) -> int:
        """The points at the tables that were won, and a bonus for a won run's lives, times the tier."""
        points = sum(result.points for result in self.results if result.won)
        return self.tier * (points + LIFE_POINTS * self.lives * self.is_won)

    def leads_to(self, later: "Run") -> bool:
        """Whether `later` is this same run, as it is or further on."""
        pairs = (self.picks, later.picks), (self.tables, later.tables), (self.results, later.results)
        return self[:3] == later[:3] and all(theirs[: len(ours)] == ours for ours, theirs in pairs)

    def picking(self, name: str) -> "Run":
        return self._replace(picks=(*self.picks, name))

    def sitting_at(self, index: int) -> "Run":
        return self._replace(tables=(*self.tables, index))

    def after(self, result: TableResult) -> "Run":
        return self._replace(results=(*self.results, result))
