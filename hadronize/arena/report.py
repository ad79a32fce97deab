"""What an arena found. Its fields are the keys of `arena --json`."""

import json
from dataclasses import asdict, dataclass, field
from typing import Any, Literal

from hadronize.arena.statistics import Sample, Sprt, clamp, elo
from hadronize.arena.tally import Tally

Stop = Literal["sprt", "forfeits", "interrupted"]


@dataclass(frozen=True)
class Rate:
    win_rate: float
    ci95: tuple[float, float]


@dataclass(frozen=True)
class Standing:
    kind: str
    games: int
    wins: float
    win_rate: float
    ci95: tuple[float, float]
    forfeits: dict[str, int]
    luck_adjusted: Rate | None


@dataclass(frozen=True)
class Elo:
    difference: float
    ci95: tuple[float, float]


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
    number: int  # Of the game, from 1, as `replay --pick` counts.
    seed: int | None
    entrants: tuple[int, ...]  # By seat.
    seat: int
    turn: int
    cause: str
    message: str = field(compare=False)  # Not in a record, so it is not in the JSON either.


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

    def as_dict(self) -> dict[str, Any]:
        """Just what `arena --json` prints."""
        plain: dict[str, Any] = json.loads(json.dumps(asdict(self)))
        if self.first_forfeit:
            del plain["first_forfeit"]["message"]
        return plain


def _wins(wins: float) -> float:
    return round(wins) if abs(wins - round(wins)) < 1e-6 else round(wins, 6)


def make_report(tally: Tally, sprt: Sprt | None, stopped: Stop | None) -> Report:
    plan, moments = tally.plan, tally.best_moments
    interval = Sample.smooth_interval if plan.luck_adjusted else Sample.interval
    count = len(plan.entrants)
    first, second, *_ = sorted(range(count), key=lambda entrant: -moments.sums[entrant])
    lead = moments.lead(0, 1)
    rating = None
    if count == 2 and tally.games:
        middle, low, high = (elo(score, plan.seats, tally.games) for score in (lead.mean, *interval(lead)))
        rating = Elo(middle, (low, high))
    forfeit = None
    if tally.first_forfeit:
        number, (turn, seat, cause, message) = tally.first_forfeit
        forfeit = FirstForfeit(
            number + 1, plan.table_for(number).seed, plan.seating(number), seat, turn, cause, message
        )
    return Report(
        games=tally.games,
        seed=plan.table.seed,
        seats=plan.seats,
        draws=tally.draws,
        entrants=tuple(_standing(tally, entrant) for entrant in range(count)),
        game=plan.table.game.name,
        settings=dict(plan.table.settings),
        mods=plan.table.mods,
        best=first if interval(moments.lead(first, second))[0] > 0.5 + 1e-9 else None,
        mean_turns=tally.turns / max(1, tally.games),
        wins_by_seat=tuple(map(_wins, tally.wins_by_seat)),
        elo=rating,
        head_to_head=tuple(tuple(map(_wins, row)) for row in tally.head_to_head) if plan.seats == 2 < count else None,
        sprt=SprtResult(**asdict(sprt), llr=sprt.llr(lead), accepted=sprt.decide(lead)) if sprt else None,
        first_forfeit=forfeit,
        stopped=stopped,
    )


def _standing(tally: Tally, entrant: int) -> Standing:
    games, wins = tally.seats_held[entrant] * tally.plain.deals, _wins(tally.wins[entrant])
    adjusted = tally.adjusted.of(entrant)
    return Standing(
        kind=tally.plan.kinds[entrant],
        games=games,
        wins=wins,
        win_rate=wins / max(1, games),
        ci95=tally.plain.of(entrant).interval(),
        forfeits={str(cause): count for cause, count in tally.forfeits[entrant].items()},
        luck_adjusted=Rate(clamp(adjusted.mean), adjusted.smooth_interval()) if tally.plan.luck_adjusted else None,
    )
