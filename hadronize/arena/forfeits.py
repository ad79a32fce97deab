"""Each entrant's forfeits over a whole tournament, which begins again whenever one is put out."""

from collections import defaultdict
from collections.abc import Mapping

from hadronize.arena.plan import Plan
from hadronize.arena.referee import Forfeit

FORFEIT_LIMIT = 20


class Forfeits:
    def __init__(self) -> None:
        # By entrant's name, the key of each game. A game that is played again after a new start counts once.
        self.games: defaultdict[str, set[str]] = defaultdict(set)
        self.timeouts: dict[str, tuple[int, int]] = {}  # As a plan has them.
        self.first: dict[int, tuple[int, Forfeit]] = {}  # Since the last start: by entrant, with its game's number.

    def add(self, plan: Plan, forfeits: Mapping[int, Forfeit]) -> int | None:
        """Take these, by game's number, as far as the first entrant that reaches the limit, and return that one."""
        for number, forfeit in forfeits.items():
            entrant, key = plan.seating(number)[forfeit.seat], plan.game_key(number)
            self.first.setdefault(entrant, (number, forfeit))
            self.games[plan.names[entrant]].add(key)
            if forfeit.cause == "timeout":
                self.timeouts[key] = forfeit.turn, forfeit.seat
            if len(self.games[plan.names[entrant]]) >= FORFEIT_LIMIT:
                return entrant
        return None
