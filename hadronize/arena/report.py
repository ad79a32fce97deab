"""What an arena found. Its fields are the keys of `arena --json`, but for those that are only for display."""

import json
from dataclasses import asdict, dataclass, field
from typing import Any, Literal

Stop = Literal["sprt", "forfeits", "interrupted"]


@dataclass(frozen=True)
class Rate:
    win_rate: float
    ci95: tuple[float, float]


@dataclass(frozen=True)
class Failure:
    number: int  # The game's, from 1, as `replay --pick` counts.
    seed: int | None
    seat: int
    turn: int
    cause: str
    message: str
    command: str | None  # A command that reproduces the failure. There is none for a function.


@dataclass(frozen=True)
class MoveTimes:
    """An entrant's time for a move, in seconds."""

    mean: float
    slowest: float


@dataclass(frozen=True)
class PutOut:
    name: str
    kind: str
    reason: Literal["load", "forfeits"]
    message: str
    command: str | None = None


@dataclass(frozen=True)
class Standing:
    kind: str
    games: int
    wins: float
    win_rate: float
    ci95: tuple[float, float]
    forfeits: dict[str, int]
    luck_adjusted: Rate | None
    name: str
    first_failure: Failure | None
    move_times: MoveTimes | None = field(compare=False)


@dataclass(frozen=True)
class Elo:
    difference: float
    ci95: tuple[float, float]
    bounded: tuple[bool, bool]  # Whether each end is a true bound, and not just the most that the games can show.


@dataclass(frozen=True)
class SprtResult:
    elo0: float
    elo1: float
    alpha: float
    beta: float
    llr: float
    accepted: str | None


@dataclass(frozen=True)
class FirstForfeit:
    number: int  # The game's, from 1, as `replay --pick` counts.
    seed: int | None
    entrants: tuple[int, ...]  # By seat.
    seat: int
    turn: int
    cause: str
    message: str = field(compare=False)


@dataclass(frozen=True)
class Report:
    games: int
    seed: int | None
    seats: int
    draws: int
    entrants: tuple[Standing, ...]
    game: str
    settings: dict[str, int | str]
    mods: tuple[str, ...]
    best: int | None  # The entrant shown to be better than the runner-up.
    mean_turns: float
    wins_by_seat: tuple[float, ...]
    elo: Elo | None
    head_to_head: tuple[tuple[float, ...], ...] | None
    sprt: SprtResult | None
    first_forfeit: FirstForfeit | None
    stopped: Stop | None
    put_out: tuple[PutOut, ...]
    wins_with: tuple[tuple[float, ...], ...]  # The row's wins at tables where the column sat too.
    games_with: tuple[tuple[int, ...], ...]  # With more than two entrants, the number of those games.

    def as_dict(self) -> dict[str, Any]:
        """Just what `arena --json` prints."""
        plain: dict[str, Any] = json.loads(json.dumps(asdict(self)))
        del plain["wins_with"], plain["games_with"]
        for entrant in plain["entrants"]:
            del entrant["move_times"]  # They differ from run to run, and nothing else does.
        if self.elo:
            del plain["elo"]["bounded"]
        if self.first_forfeit:
            del plain["first_forfeit"]["message"]
        return plain

    @property
    def ranking(self) -> list[int]:
        """The entrants' indexes, best first."""
        rates = [(entrant.luck_adjusted or entrant).win_rate for entrant in self.entrants]
        return sorted(range(len(rates)), key=lambda index: -rates[index])
