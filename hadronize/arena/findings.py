"""Working out an arena's report and verdicts from its tally."""

from dataclasses import asdict
from typing import Literal

from hadronize.arena.defaults import MOVE_TIME, STARTUP_TIME
from hadronize.arena.plan import Plan
from hadronize.arena.rates import SharedDeals
from hadronize.arena.referee import Forfeit
from hadronize.arena.report import (
    Elo,
    Failure,
    FirstForfeit,
    MoveTimes,
    PutOut,
    Rate,
    Report,
    SprtResult,
    Standing,
    Stop,
)
from hadronize.arena.sprt import Sprt
from hadronize.arena.statistics import allowing_for_rare, clamp, elo, expected_score
from hadronize.arena.tally import WIN_PARTS, Tally
from hadronize.core.errors import CAUSES
from hadronize.shell import command, command_for, game_flags

LEVEL = 0.5 + 1e-9  # The score of equal bots, with room for rounding.
NOT_WORSE = -20  # Elo. No number of games can show that a bot is not worse at all, so this much is allowed.


def sprt_llr(tally: Tally, sprt: Sprt) -> float:
    if tally.plan.luck_adjusted:
        assert isinstance(tally.adjusted, SharedDeals)
        return sprt.smooth_llr(tally.adjusted.lead(0, 1))
    return sprt.llr(tally.scores.tolist()) if tally.totals.games else 0.0


def is_shown(tally: Tally, sprt: Sprt | None, claim: Literal["better", "not-worse"]) -> bool:
    """Whether the claim has been shown of the first entrant, against each of the others."""
    if sprt:
        return sprt.decide(sprt_llr(tally, sprt)) == "elo1"
    least = LEVEL if claim == "better" else expected_score(NOT_WORSE)
    return all(tally.best_rates.lead_interval(0, other)[0] > least for other in range(1, len(tally.plan.entrants)))


def make_report(tally: Tally, sprt: Sprt | None, stopped: Stop | None, put_out: tuple[PutOut, ...]) -> Report:
    plan, totals, rates, count = tally.plan, tally.totals, tally.best_rates, len(tally.plan.entrants)
    first, second, *_ = sorted(range(count), key=lambda entrant: -rates.of(entrant).mean)
    rating = None
    if count == 2 and totals.games and isinstance(rates, SharedDeals):
        scores = (rates.lead(0, 1).mean, *rates.lead_interval(0, 1), 0, 1)
        middle, low, high, lowest, highest = (elo(score, plan.seats, totals.games) for score in scores)
        rating = Elo(middle, (low, high), (low > lowest, high < highest))
    forfeit = None
    if totals.failures:
        number, (turn, seat, cause, message) = min(totals.failures.values())
        forfeit = FirstForfeit(
            number + 1, plan.table_for(number).seed, plan.seating(number), seat, turn, cause, message
        )

    wins_with = tuple(
        tuple(0 if one == other else _wins(wins) for other, wins in enumerate(row))
        for one, row in enumerate(totals.wins_with)
    )
    if count == 2:
        wins_with = (0, _wins(totals.wins[0])), (_wins(totals.wins[1]), 0)
    llr = sprt_llr(tally, sprt) if sprt else 0
    return Report(
        games=totals.games,
        seed=plan.table.seed,
        seats=plan.seats,
        draws=int(totals.draws),
        entrants=tuple(_standing(tally, entrant) for entrant in range(count)),
        game=plan.table.game.name,
        settings=dict(plan.table.settings),
        mods=plan.table.mods,
        best=first if rates.lead_interval(first, second)[0] > LEVEL else None,
        mean_turns=totals.turns / max(1, totals.games),
        wins_by_seat=tuple(map(_wins, totals.wins_by_seat)),
        elo=rating,
        head_to_head=wins_with if plan.seats == 2 < count else None,
        sprt=SprtResult(**asdict(sprt), llr=llr, accepted=sprt.decide(llr)) if sprt else None,
        first_forfeit=forfeit,
        stopped=stopped,
        put_out=put_out,
        wins_with=wins_with,
        games_with=tuple(tuple(map(int, row)) for row in totals.games_with),
    )


def failure(plan: Plan, number: int, forfeit: Forfeit) -> Failure:
    seed, to_reproduce = plan.table_for(number).seed, _command_to_reproduce(plan, number, forfeit)
    return Failure(number + 1, seed, forfeit.seat, forfeit.turn, forfeit.cause, forfeit.message, to_reproduce)


def _command_to_reproduce(plan: Plan, number: int, forfeit: Forfeit) -> str | None:
    """A single game has no clock and no guard, so a timeout or a crash is played again in an arena."""
    table = plan.table_for(number)
    if not all(isinstance(plan.entrants[entrant], str) for entrant in plan.seating(number)):
        return None
    if forfeit.cause in ("error", "illegal"):
        return command_for(table)
    flags = [*game_flags(table._replace(players=()))]
    for flag, seconds, default in (
        ("--move-time", plan.move_time, MOVE_TIME),
        ("--startup-time", plan.startup_time, STARTUP_TIME),
    ):
        flags += [flag, repr(seconds)] if seconds != default else []
    return command("arena", *(player.kind for player in table.players), "--one-game", *flags)


def _wins(parts: float) -> float:
    return int(parts) // WIN_PARTS if parts % WIN_PARTS == 0 else round(float(parts) / WIN_PARTS, 6)


def _standing(tally: Tally, entrant: int) -> Standing:
    plan, totals = tally.plan, tally.totals
    games, wins, moves = int(totals.held[entrant]), _wins(totals.wins[entrant]), totals.moves[entrant]
    adjusted = None
    if plan.luck_adjusted:
        interval = allowing_for_rare(tally.adjusted.interval(entrant), wins, games)
        adjusted = Rate(clamp(tally.adjusted.of(entrant).mean), interval)
    return Standing(
        kind=plan.kinds[entrant],
        games=games,
        wins=wins,
        win_rate=wins / max(1, games),
        ci95=tally.plain.interval(entrant),
        forfeits=dict(zip(CAUSES, totals.forfeits[entrant].tolist(), strict=True)),
        luck_adjusted=adjusted,
        name=plan.names[entrant],
        first_failure=failure(plan, *totals.failures[entrant]) if entrant in totals.failures else None,
        move_times=MoveTimes(float(totals.seconds[entrant] / moves), float(totals.slowest[entrant])) if moves else None,
    )
