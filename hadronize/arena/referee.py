"""Playing an arena's games, in whichever process that happens."""

import sys
from collections.abc import MutableSequence, Sequence
from contextlib import ExitStack, redirect_stderr, redirect_stdout
from functools import partial
from time import monotonic
from typing import Any, NamedTuple, TextIO, cast

from hadronize.arena.balance_games import BalanceFacts, play_game
from hadronize.arena.plan import Plan
from hadronize.arena.stamp import stamp
from hadronize.bots.base import Driver, ask_bot, by_active_seat
from hadronize.bots.labels import LabelledStream
from hadronize.bots.loading import load_bot
from hadronize.core import record
from hadronize.core.errors import BadInput, BotError, Cause, ModError
from hadronize.core.match import Match
from hadronize.core.names import printable
from hadronize.mods.declaration import LoadedMod
from hadronize.mods.rules import ModdedRules
from hadronize.plugins.mods import load_rules

# Indexes into a worker's clock, an array that its parent reads.
# DUE, TURN, SEAT: the current move's deadline (0 between moves), its turn and its seat.
# LOADING, SINCE: the entrant that is being loaded, counting from 1, and since when.
# MOD, MOD_DUE: the index of the mod whose code is running, and its deadline (0 if none is).
DUE, TURN, SEAT, LOADING, SINCE, MOD, MOD_DUE = CLOCK = range(7)

MAX_MESSAGE = 4000  # Characters of a bot's error that are kept.


class Forfeit(NamedTuple):
    turn: int
    seat: int
    cause: Cause
    message: str = ""


class GameResult(NamedTuple):
    winner: int | None
    turns: int
    forfeit: Forfeit | None
    luck: list[float] | None
    text: str  # The record, if one is kept.
    times: list[list[float]] | None = None  # By seat: the moves that were timed, their seconds, and the slowest.
    facts: BalanceFacts | None = None  # In a balance run.


class Unloadable(BadInput):
    def __init__(self, faults: dict[int, str], complete: bool = True) -> None:
        """`faults` are by entrant. Unless they are `complete`, the entrants after the last fault were not tried."""
        super().__init__(faults, complete)
        self.faults, self.complete = faults, complete

    def __str__(self) -> str:
        return "\n".join(self.faults.values())


def too_slow(plan: Plan) -> str:
    return f"It took longer than the move time of {plan.move_time:g} s."


def game_result(
    plan: Plan, match: Match, forfeit: Forfeit | None, text: str = "", times: list[list[float]] | None = None
) -> GameResult:
    assert match.result
    luck = (
        plan.table.evaluator().luck(match.states, [turn.move for turn in match.timeline])
        if plan.luck_adjusted
        else None
    )
    return GameResult(match.result.winner, match.result.turns, forfeit, luck, text, times)


class Referee:
    def __init__(
        self, plan: Plan, cleanup: ExitStack, clock: MutableSequence[float] | None = None, *, owns_streams: bool = False
    ) -> None:
        """Load the bots. With `owns_streams`, all that is printed goes to stderr, under its bot's name."""
        self.output = LabelledStream(sys.stderr)
        if owns_streams:
            cleanup.enter_context(redirect_stdout(cast(TextIO, self.output)))
            cleanup.enter_context(redirect_stderr(cast(TextIO, self.output)))
        self.plan, self.rules = plan, load_rules(plan.table)
        if reason := self.rules.why_not_seats(plan.seats):
            raise BadInput(f"{reason} Set that with --seats.")
        self._first_doubts = self.rules.new_doubts()  # Every worker finds these, and only one prints them.
        self.clock = [0.0] * len(CLOCK) if clock is None else clock
        self.bots, faults = [], {}
        for index, entrant in enumerate(plan.entrants):
            self.clock[LOADING], self.clock[SINCE] = index + 1, monotonic()
            self.output.label = name = printable(plan.names[index])
            try:
                self.bots.append(load_bot(entrant, plan.table, cleanup, move_time=plan.move_time, label=name))
            except BadInput as error:
                faults[index] = str(error)
            self.output.end_line()
        if faults:
            raise Unloadable(faults)
        read = self.rules.asks or any(bot.reads_timeline for bot in self.bots)
        self.keeps_timeline = plan.recorded or plan.luck_adjusted or read
        if plan.has_own_mods and isinstance(self.rules, ModdedRules):
            self.rules.mod_set.watch = partial(self._time_mod, self.rules.mod_set.mods)
        self.timed = any(plan.guarded)  # Among stock bots alone, timing would only slow them down.

    def play(self, number: int, forfeit: Forfeit | None = None) -> GameResult:
        """A `forfeit` is for a game that has killed a worker: it is played again up to that turn, and forfeited."""
        plan = self.plan
        if plan.timeouts and (timeout := plan.timeouts.get(plan.game_key(number))):
            forfeit = forfeit or Forfeit(*timeout, "timeout", too_slow(plan))
        if number == 0 and not forfeit:
            self._print_doubts(self._first_doubts)
        try:
            result = self._play_for_balance(number) if plan.is_balance else self._play_match(number, forfeit)
        except ModError as error:
            raise ModError(f"{error}\nIt was game {number + 1}, with the seed {plan.table_for(number).seed}.") from None
        self._print_doubts(self.rules.new_doubts())
        return result

    def _play_match(self, number: int, forfeit: Forfeit | None) -> GameResult:
        plan = self.plan
        match = Match(plan.table_for(number), self.rules)
        drivers = []
        times = [[0.0] * 3 for _ in range(plan.seats)] if self.timed else None
        for seat, entrant in enumerate(plan.seating(number)):
            driver = self.bots[entrant].seat(match, seat)
            drivers.append(self._timed(entrant, seat, driver, times[seat]) if times else driver)
        drivers = by_active_seat(match, drivers)
        take = match.submit if self.keeps_timeline or forfeit else match.advance
        try:
            while not match.result and not (forfeit and match.state.turn >= forfeit.turn):
                state = match.state
                ask_bot(drivers[state.active], state, take)
        except BotError as error:
            forfeit = Forfeit(match.state.turn, match.seat, error.cause, str(error)[:MAX_MESSAGE])
        if forfeit:
            if match.result:  # A bot that does not repeat itself cannot escape by finishing sooner.
                match.rewind(len(match.timeline))
            match.forfeit(forfeit.seat)
        return game_result(plan, match, forfeit, self._record(match, forfeit) if plan.recorded else "", times)

    def _play_for_balance(self, number: int) -> GameResult:
        match, facts = play_game(self.plan.table_for(number), self.rules, self.bots[0], number)
        return game_result(self.plan, match, None)._replace(facts=facts)

    def _print_doubts(self, doubts: Sequence[str]) -> None:
        for doubt in doubts:
            self.output.label = ""
            print(printable(doubt), file=sys.stderr)

    def _time_mod(self, mods: Sequence[LoadedMod], running: LoadedMod | None) -> None:
        if running:
            self.clock[MOD] = mods.index(running)
        self.clock[MOD_DUE] = monotonic() + self.plan.hook_time if running else 0

    def _record(self, match: Match, forfeit: Forfeit | None) -> str:
        assert match.result
        start, *turns, _ = record.lines(match)
        end = record.end_line(match.result)
        if forfeit:
            end |= {"cause": forfeit.cause, "message": forfeit.message}
        return record.text([start | {"arena": stamp(self.plan)}, *turns, end])

    def _timed(self, entrant: int, seat: int, driver: Driver, times: list[float]) -> Driver:
        clock, plan, is_starting = self.clock, self.plan, self.bots[entrant].is_starting
        output, name = self.output, printable(plan.names[entrant])

        def measured(state: Any) -> int:
            began = monotonic()
            move = driver(state)
            note(monotonic() - began)
            return move

        def guarded(state: Any) -> int:
            began, starting = monotonic(), is_starting()
            clock[TURN], clock[SEAT], output.label = state.turn, seat, name
            clock[DUE] = due = began + plan.move_time + (plan.startup_time if starting else 0)
            try:
                move = driver(state)
            finally:
                clock[DUE] = 0
                output.end_line()
            now = monotonic()
            if not starting:
                note(now - began)
            if now > due:
                raise BotError(too_slow(plan), "timeout")
            return move

        def note(seconds: float) -> None:
            times[0] += 1
            times[1] += seconds
            if seconds > times[2]:
                times[2] = seconds

        return guarded if plan.guarded[entrant] else measured
