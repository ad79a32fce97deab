"""Which games an arena plays. Each is fixed by its number alone, whoever plays it and whenever."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import combinations, permutations

from hadronize.core.chance import MASK, derive
from hadronize.core.errors import BadInput
from hadronize.core.names import parse_name
from hadronize.core.rules import Json
from hadronize.core.table import Player, Table, short_name
from hadronize.core.wording import brief
from hadronize.drivers.bots import Entrant, kind_of

GAMES = 1000
MOVE_TIME = 1.0
STARTUP_TIME = 10.0


def check_count(what: str, value: object, least: int = 1) -> None:
    if type(value) is not int or value < least:
        raise BadInput(f"{brief(value)} does not work for {what}. Use a whole number, {least} or more.")


@dataclass(frozen=True, eq=False)
class Plan:
    table: Table  # The game, its house rules and the master seed. It has no players.
    entrants: Sequence[Entrant]
    seats: int
    wanted: int = GAMES
    move_time: float = MOVE_TIME
    startup_time: float = STARTUP_TIME
    luck_adjusted: bool = False
    recorded: bool = False

    def __post_init__(self) -> None:
        if len(self.entrants) < 2:
            raise BadInput("An arena needs two or more entrants, such as: bot rng. A kind may enter twice.")
        check_count("games", self.wanted)
        if self.seats not in self.table.game.seats:
            game = self.table.game
            raise BadInput(f"{game.title} takes {game.seat_limits} players, not {brief(self.seats)}. Try --seats 2.")
        for what, seconds in (("the move time", self.move_time), ("the start-up time", self.startup_time)):
            if not isinstance(seconds, int | float) or not seconds > 0:
                raise BadInput(f"{brief(seconds)} does not work for {what}. Use a number of seconds above 0.")
        if self.luck_adjusted:
            self.table.check_coach()

    @cached_property
    def kinds(self) -> list[str]:
        return [kind_of(entrant) for entrant in self.entrants]

    @cached_property
    def guarded(self) -> list[bool]:
        """Which entrants are a user's code, and so are timed and watched."""
        return [not isinstance(entrant, str) or entrant not in self.table.game.bots for entrant in self.entrants]

    @cached_property
    def lineups(self) -> list[tuple[int, ...]]:
        count = len(self.entrants)
        if self.seats < count:
            return list(combinations(range(count), self.seats))
        return [tuple(min(seat, count - 1) for seat in range(self.seats))]

    @cached_property
    def deal_size(self) -> int:
        """The games of one deal: every line-up, in every rotation."""
        return len(self.lineups) * self.seats

    @property
    def games(self) -> int:
        return math.ceil(self.wanted / self.deal_size) * self.deal_size

    def seating(self, number: int) -> tuple[int, ...]:
        """The entrant in each seat."""
        deal, place = divmod(number, self.deal_size)
        ways = self._ways[place]
        return ways[derive("order", self.table.seed, deal) % len(ways) if len(ways) > 1 else 0]

    @cached_property
    def _ways(self) -> list[list[tuple[int, ...]]]:
        """For each game of a deal, its seating under each order round the table."""
        ways = []
        for first, *rest in self.lineups:
            orders = sorted({(first, *order) for order in permutations(rest)})
            ways += [[order[turn:] + order[:turn] for order in orders] for turn in range(self.seats)]
        return ways

    def table_for(self, number: int) -> Table:
        game, _, seed, settings, mods, _ = self.table
        players = _players(self, self.seating(number))
        return Table(game, players, _deal_seed(seed, number // self.deal_size), settings, mods)

    def stamp(self) -> Json:
        """Goes in each start line, so that a run resumes only from its own record."""
        return {"seed": self.table.seed, "entrants": self.kinds, "seats": self.seats}


@lru_cache(maxsize=1)
def _deal_seed(master: int | None, deal: int) -> int:
    return derive("deal", master, deal) & MASK


@lru_cache(maxsize=1024)
def _players(plan: Plan, seating: tuple[int, ...]) -> tuple[Player, ...]:
    return tuple(Player(_name(plan.kinds[entrant], seat), plan.kinds[entrant]) for seat, entrant in enumerate(seating))


def _name(kind: str, seat: int) -> str:
    try:
        return parse_name(f"{short_name(kind).removesuffix('.py')}-{seat + 1}")
    except BadInput:
        return f"bot-{seat + 1}"
