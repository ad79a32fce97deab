"""The results of consecutive games, as arrays. Stock bots play straight into them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from pkgutil import resolve_name
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hadronize.arena.plan import Plan
from hadronize.arena.referee import Forfeit, GameResult
from hadronize.core.game import PlayMany

Array = NDArray[Any]
FIRST_BATCH, LARGEST_BATCH = 512, 16_384  # Games. A larger batch would not fit the processor's cache.


@dataclass
class Batch:
    first: int  # The first game's number.
    seating: Array  # The entrant, by game and seat.
    winners: Array  # Each game's winning seat, or -1.
    turns: Array
    luck: Array | None = None  # By game and seat.
    times: Array | None = None  # Each game's `GameResult.times`.
    forfeits: dict[int, Forfeit] = field(default_factory=dict)  # By game's number.

    def __len__(self) -> int:
        return len(self.winners)

    def part(self, start: int, stop: int) -> "Batch":
        numbers = range(self.first + start, self.first + stop)
        luck, times = (None if array is None else array[start:stop] for array in (self.luck, self.times))
        forfeits = (
            {number: self.forfeits[number] for number in numbers if number in self.forfeits} if self.forfeits else {}
        )
        seating, winners, turns = self.seating[start:stop], self.winners[start:stop], self.turns[start:stop]
        return Batch(numbers.start, seating, winners, turns, luck, times, forfeits)


def gather(plan: Plan, first: int, games: Sequence[GameResult]) -> Batch:
    """A batch of games that were played one by one. `first` is the first one's number."""
    untimed = [[0.0] * 3] * plan.seats
    return Batch(
        first,
        _seating(plan, range(first, first + len(games))),
        np.array([-1 if game.winner is None else game.winner for game in games]),
        np.array([game.turns for game in games]),
        np.array([game.luck for game in games]) if plan.luck_adjusted else None,
        np.array([game.times or untimed for game in games]) if any(plan.guarded) else None,
        {number: game.forfeit for number, game in enumerate(games, first) if game.forfeit},
    )


def play_batch(plan: Plan, numbers: range) -> Batch:
    _reuse_memory()
    schedule, seating = plan.schedule, _seating(plan, numbers)
    deals = np.arange(numbers.start, numbers.stop) // schedule.deal_size
    seeds = np.array([schedule.deal_seed(deal) for deal in range(int(deals[0]), int(deals[-1]) + 1)])[deals - deals[0]]
    play_many: PlayMany = resolve_name(plan.table.game.play_many)
    settings = plan.table.unmodded_rules().settings
    return Batch(numbers.start, seating, *play_many(seeds, seating, plan.kinds, settings, luck=plan.luck_adjusted))


@cache
def _reuse_memory() -> None:
    """Once it has freed a block this large, glibc keeps smaller ones for reuse. Games go half again as fast."""
    np.empty(1 << 24, np.uint8)


def _seating(plan: Plan, numbers: range) -> Array:
    schedule, seats = plan.schedule, plan.seats
    if plan.one_game:
        return np.array([plan.seating(0)])
    blocks, turns = np.divmod(np.arange(numbers.start, numbers.stop), seats)
    blocks *= schedule.varies
    orders = np.array([schedule.block(block) for block in range(int(blocks[0]), int(blocks[-1]) + 1)])
    seating: Array = orders[(blocks - blocks[0])[:, None], (turns[:, None] + np.arange(seats)) % seats]
    return seating
