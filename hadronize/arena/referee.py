"""Playing an arena's games, in whichever process that happens."""

from collections.abc import MutableSequence
from contextlib import ExitStack
from time import monotonic
from typing import Any, NamedTuple

from hadronize.arena.plan import Plan
from hadronize.coach.luck import luck
from hadronize.core import record
from hadronize.core.errors import BotError, Cause, ModError
from hadronize.core.match import Match
from hadronize.drivers.bots import Bot, Driver, ask_bot, load_bot
from hadronize.drivers.mods import load_rules

# A clock is three numbers that a parent process can read: when the move is due (0 between moves), and whose it is.
DUE, TURN, SEAT = range(3)


class Forfeit(NamedTuple):
    turn: int
    seat: int
    cause: Cause
    message: str = ""


class Played(NamedTuple):
    winner: int | None
    turns: int
    forfeit: Forfeit | None
    luck: list[float] | None
    text: str  # The record, if one is kept.


def too_slow(plan: Plan) -> str:
    return f"It took longer than the move time of {plan.move_time:g} s."


def summary(plan: Plan, match: Match, forfeit: Forfeit | None, text: str = "") -> Played:
    assert match.result
    fortune = luck(plan.table.coach(), match) if plan.luck_adjusted else None
    return Played(match.result.winner, match.result.turns, forfeit, fortune, text)


class Referee:
    def __init__(self, plan: Plan, cleanup: ExitStack, clock: MutableSequence[float] | None = None) -> None:
        self.plan, self.rules = plan, load_rules(plan.table)
        self.bots = [load_bot(entrant, plan.table, self.rules, cleanup) for entrant in plan.entrants]
        self.keeps_timeline = plan.recorded or plan.luck_adjusted or any(bot.wants_context for bot in self.bots)
        self.clock = [0.0] * 3 if clock is None else clock

    def play(self, number: int, forfeit: Forfeit | None = None) -> Played:
        """With a forfeit, the game has killed a worker already, and is played again only up to there."""
        plan = self.plan
        match = Match(plan.table_for(number), self.rules)
        drivers = []
        for seat, entrant in enumerate(plan.seating(number)):
            driver = self.bots[entrant].seat(match, seat)
            drivers.append(self._timed(self.bots[entrant], driver) if plan.guarded[entrant] else driver)
        take = match.submit if self.keeps_timeline or forfeit else match.advance
        try:
            while not match.result and not (forfeit and match.state.turn >= forfeit.turn):
                state = match.state
                ask_bot(drivers[state.active], state, take)
        except BotError as error:
            forfeit = Forfeit(match.state.turn, match.state.active, error.cause, str(error))
        except ModError as error:
            raise ModError(f"{error}\nIt was game {number + 1}, with the seed {match.seed}.") from None
        if forfeit:
            if match.result:  # A bot that does not repeat itself cannot escape by finishing sooner.
                match.rewind(len(match.timeline))
            match.forfeit(forfeit.seat)
        return summary(plan, match, forfeit, self._record(match, forfeit) if plan.recorded else "")

    def _record(self, match: Match, forfeit: Forfeit | None) -> str:
        assert match.result
        start, *turns, _ = record.lines(match)
        end = record.end_line(match.result, forfeit.cause if forfeit else None)
        return record.text([start | {"arena": self.plan.stamp()}, *turns, end])

    def _timed(self, bot: Bot, driver: Driver) -> Driver:
        clock, plan = self.clock, self.plan

        def timed(state: Any) -> int:
            clock[TURN], clock[SEAT] = state.turn, state.active
            clock[DUE] = due = monotonic() + plan.move_time + (plan.startup_time if bot.is_starting() else 0)
            try:
                move = driver(state)
            finally:
                clock[DUE] = 0
            if monotonic() > due:
                raise BotError(too_slow(plan), "timeout")
            return move

        return timed
