"""Which games an arena plays. Each game is fixed by its number alone, whoever plays it and whenever."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cached_property, lru_cache
from typing import Any

from hadronize.arena.defaults import GAMES, MOVE_TIME, STARTUP_TIME
from hadronize.arena.entrants import name_entrants
from hadronize.arena.schedule import Schedule, needs_own_deals
from hadronize.bots.loading import Entrant, kind_of
from hadronize.core.chance import derive
from hadronize.core.errors import BadInput
from hadronize.core.names import parse_name
from hadronize.core.table import Player, Table, short_name
from hadronize.core.wording import brief


def check_count(what: str, value: object, least: int = 1) -> None:
    if type(value) is not int or value < least:
        raise BadInput(f"{brief(value)} does not work for {what}. Use a whole number, {least} or more.")


@dataclass(frozen=True, eq=False)
class Plan:
    table: Table  # The game, its house rules and the master seed. It has no players.
    entrants: Sequence[Entrant]
    seats: int
    wanted: int = GAMES  # The games that were asked for. `games` rounds that up to whole deals.
    move_time: float = MOVE_TIME
    startup_time: float = STARTUP_TIME
    luck_adjusted: bool = False
    recorded: bool = False
    names: Sequence[str] = ()
    own_deals: bool | None = None  # Whether each line-up has deals of its own. By default, only in a large field.
    one_game: bool = False  # The entrants sit as they are listed, and the seed is the game's own.
    recorded_names: Sequence[str] | None = None  # The names in a resumed record. Those of 1.0 and 1.1 have none.
    # By `game_key`, the turn and seat of each timeout before an entrant was put out. These are not waited for again.
    timeouts: Mapping[str, tuple[int, int]] = field(default_factory=dict)
    is_balance: bool = False  # If so, the first entrant plays itself, and every game has a deal of its own.

    def __post_init__(self) -> None:
        if len(self.entrants) < 2:
            raise BadInput("An arena needs two or more entrants, such as: bot rng. A kind may enter twice.")
        check_count("games", self.wanted)
        if not self.names:
            object.__setattr__(self, "names", name_entrants([None] * len(self.entrants), self.kinds))
        if type(self.seats) is not int or self.seats not in self.table.game.seats:
            game = self.table.game
            raise BadInput(f"{game.title} takes {game.seat_limits} players, not {brief(self.seats)}. Try --seats 2.")
        for what, seconds in (("the move time", self.move_time), ("the start-up time", self.startup_time)):
            if not isinstance(seconds, int | float) or not seconds > 0:
                raise BadInput(f"{brief(seconds)} does not work for {what}. Use a number of seconds above 0.")
        if self.luck_adjusted:
            self.table.evaluator()

    @cached_property
    def kinds(self) -> list[str]:
        return [kind_of(entrant) for entrant in self.entrants]

    @cached_property
    def guarded(self) -> list[bool]:
        """Which entrants are a user's code, and so are timed and watched."""
        return [not self.table.game.is_stock(entrant) for entrant in self.entrants]

    @property
    def has_own_mods(self) -> bool:
        return not all(map(self.table.game.is_bundled, self.table.mods))

    @property
    def hook_time(self) -> float:
        """The seconds that one call into a user's mod may take."""
        return self.move_time + self.startup_time

    @cached_property
    def schedule(self) -> Schedule:
        count = len(self.entrants)
        own_deals = needs_own_deals(count, self.seats, self.wanted) if self.own_deals is None else self.own_deals
        return Schedule(count, self.seats, self.table.seed, own_deals=own_deals and not self.one_game)

    @property
    def games(self) -> int:
        return 1 if self.one_game else self.schedule.games(self.wanted)

    @property
    def batched(self) -> bool:
        """Whether the games can be played many at a time, in arrays."""
        game = self.table.game
        all_in_arrays = not any(self.guarded) and all(kind in game.bots for kind in self.kinds)  # `search` cannot.
        return (
            bool(game.play_many)
            and all_in_arrays
            and not (self.table.mods or self.recorded or self.one_game or self.is_balance)
        )

    def seating(self, number: int) -> tuple[int, ...]:
        return tuple(range(self.seats)) if self.one_game else self.schedule.seating(number)

    def table_for(self, number: int) -> Table:
        game, _, seed, settings, mods, *_ = self.table
        deal = number if self.is_balance else number // self.schedule.deal_size
        seed = seed if self.one_game else self.schedule.deal_seed(deal)
        players, entrants = _seated(self, self.seating(number))
        return Table(game, players, seed, settings, mods, "", entrants)

    def game_key(self, number: int) -> str:
        """A key for the game, which is the same for the same bots on the same deal, whoever else has entered."""
        seated = [self.names[entrant] for entrant in self.seating(number)]
        return f"{derive(self.table_for(number).seed, seated) % 2**64:016x}"

    @property
    def names_in_record(self) -> Sequence[str]:
        return self.names if self.recorded_names is None else self.recorded_names

    def without(self, out: Collection[int]) -> "Plan":
        """A plan for the other entrants, as if these had never entered."""
        staying = [index for index in range(len(self.entrants)) if index not in out]
        return replace(
            self,
            entrants=[self.entrants[index] for index in staying],
            names=[self.names[index] for index in staying],
            seats=min(self.seats, len(staying)) if self.seats <= len(self.entrants) else self.seats,
            own_deals=None,
            recorded_names=None,
        )

    def __reduce__(self) -> tuple[Any, ...]:
        return Plan, tuple(getattr(self, each.name) for each in fields(self))  # Without what it has cached.


@lru_cache(maxsize=1024)
def _seated(plan: Plan, seating: tuple[int, ...]) -> tuple[tuple[Player, ...], tuple[str, ...]]:
    """The players, and the names under which they have entered."""
    kinds, names = plan.kinds, plan.names_in_record
    players = tuple(Player(_name(kinds[entrant], seat), kinds[entrant]) for seat, entrant in enumerate(seating))
    return players, tuple(names[entrant] for entrant in seating if names)


def _name(kind: str, seat: int) -> str:
    try:
        return parse_name(f"{short_name(kind).removesuffix('.py')}-{seat + 1}")
    except BadInput:
        return f"bot-{seat + 1}"
