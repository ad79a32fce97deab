"""One run of an arena, from its plan to its report."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import Executor
from contextlib import ExitStack
from dataclasses import asdict, replace
from itertools import islice
from time import monotonic

from hadronize.arena import runners
from hadronize.arena.batch import Batch, gather
from hadronize.arena.defaults import FORFEIT_LIMIT
from hadronize.arena.findings import failure, make_report, sprt_llr
from hadronize.arena.plan import Plan, check_count
from hadronize.arena.recording import Recording
from hadronize.arena.referee import Forfeit, GameResult, Unloadable
from hadronize.arena.report import PutOut, Report, Stop
from hadronize.arena.sprt import NormalSprt, Sprt, UncorrectedSprt
from hadronize.arena.tally import Tally
from hadronize.core.errors import BadInput

GATHER_TIME = 0.05  # Seconds for which single games wait, to be counted together.

Progress = Callable[[int, int], None]  # Called with the games that are done, and all that there will be.


class ForfeitLog:
    """Every entrant's forfeits over a whole tournament, which begins again whenever an entrant is put out."""

    def __init__(self) -> None:
        # By entrant's name, the key of each game. A game that is played again after a new start counts once.
        self.games: defaultdict[str, set[str]] = defaultdict(set)
        self.timeouts: dict[str, tuple[int, int]] = {}  # For `Plan.timeouts`.
        self.first: dict[int, tuple[int, Forfeit]] = {}  # By entrant, its first since the last start, and the game.

    def add(self, plan: Plan, forfeits: Mapping[int, Forfeit]) -> int | None:
        """Log these forfeits, which are by game's number, until an entrant reaches the limit. Returns that entrant."""
        for number, forfeit in forfeits.items():
            entrant, key = plan.seating(number)[forfeit.seat], plan.game_key(number)
            self.first.setdefault(entrant, (number, forfeit))
            self.games[plan.names[entrant]].add(key)
            if forfeit.cause == "timeout":
                self.timeouts[key] = forfeit.turn, forfeit.seat
            if len(self.games[plan.names[entrant]]) >= FORFEIT_LIMIT:
                return entrant
        return None


class Arena:
    def __init__(
        self,
        plan: Plan,
        sprt: Sprt | None = None,
        *,
        keep_going: bool = False,
        skip_broken: bool = False,
        recording: Recording | None = None,
    ) -> None:
        if sprt and (len(plan.entrants), plan.seats) != (2, 2):
            raise BadInput("The SPRT compares two bots. Give it two entrants, in two seats.")
        self.sprt, self.keep_going, self.skip_broken, self.recording = sprt, keep_going, skip_broken, recording
        self.put_out: list[PutOut] = []
        self._forfeits = ForfeitLog()
        self._start(plan)
        if recording and recording.run:
            self._adopt_record(recording)

    def run(self, jobs: int | None = None, executor: Executor | None = None, progress: Progress | None = None) -> None:
        """Whenever an entrant is put out, the rest begin again, so that its games count for nobody."""
        if jobs is not None:
            check_count("jobs", jobs)
        while True:
            with ExitStack() as cleanup:
                runner = self._load(jobs, executor, cleanup)
                if self.recording:
                    self._recount(self.recording)
                broken = self._play(runner, progress)
                if self.recording:
                    self.recording.sync()
            if not self._put_out_forfeiters(broken):
                return

    def report(self) -> Report:
        return make_report(self.tally, self.sprt, self.stopped, tuple(self.put_out))

    def _start(self, plan: Plan) -> None:
        self.plan, self.tally = plan, Tally(plan)
        self.stopped: Stop | None = None

    def _adopt_record(self, recording: Recording) -> None:
        """Take up the field and the schedule that the record was made with."""
        for out in recording.put_out() if self.skip_broken else ():
            entered = list(zip(self.plan.names, self.plan.kinds, strict=True))
            if (out.name, out.kind) in entered and len(entered) > 2:
                self._leave_out({entered.index((out.name, out.kind)): out})
        names = recording.names if len(recording.names) == len(self.plan.names) else []
        self._start(replace(self.plan, own_deals=recording.run.get("own_deals") is True, recorded_names=names))
        self._forfeits.games.update(recording.forfeited())
        recording.check_files(self.plan)

    def _leave_out(self, outs: dict[int, PutOut]) -> None:
        self.put_out += outs.values()
        self._forfeits.first.clear()
        self._start(replace(self.plan.without(outs), timeouts=dict(self._forfeits.timeouts)))

    def _load(self, jobs: int | None, executor: Executor | None, cleanup: ExitStack) -> runners.Runner:
        """Start a runner. Every entrant that does not load is found before any is reported."""
        faults: list[str] = []
        entered = len(self.plan.entrants)
        while True:
            try:
                runner = runners.start(self.plan, jobs, executor, cleanup)
            except Unloadable as error:
                plan = self.plan
                faults += error.faults.values()
                if len(plan.entrants) - len(error.faults) < 2 or (error.complete and not self.skip_broken):
                    break
                outs = {at: PutOut(plan.names[at], plan.kinds[at], "load", why) for at, why in error.faults.items()}
                self._leave_out(outs)
            else:
                if self.skip_broken or not faults:
                    return runner
                break
        if self.skip_broken:
            faults.append("Fewer than two entrants are left.")
        elif entered - len(faults) >= 2:
            faults.append("With --skip-broken, the others play on.")
        raise BadInput("\n".join(dict.fromkeys(faults)))

    @property
    def _puts_out(self) -> bool:
        """Whether an entrant that reaches the limit of forfeits is put out."""
        return self.skip_broken and not self.keep_going and len(self.plan.entrants) > 2

    def _put_out_forfeiters(self, broken: int | None) -> bool:
        """Put out the entrants with too many forfeits. False if there are none, or if fewer than two would be left."""
        plan, outs = self.plan, {}
        in_record = (index for index, counts in enumerate(self.tally.totals.forfeits) if counts.sum() >= FORFEIT_LIMIT)
        for index in [broken] if broken is not None else in_record if self._puts_out and self.stopped else ():
            first = failure(plan, *self._forfeits.first[index])
            message = (
                f"It forfeited {FORFEIT_LIMIT} games, the first on turn {first.turn} ({first.cause}).\n{first.message}"
            )
            outs[index] = PutOut(plan.names[index], plan.kinds[index], "forfeits", message, first.command)
        if possible := bool(outs) and len(plan.entrants) - len(outs) >= 2:
            self._leave_out(outs)
        return possible

    def _recount(self, recording: Recording) -> None:
        recorded = recording.begin(self.plan, self.put_out, self._forfeits.games)
        if self.sprt and not self.plan.names_in_record:
            games = list(recorded)
            self.sprt, recorded = self._earlier_test(games, self.sprt), iter(games)
        if not self._count_recorded(recorded):
            raise recording.too_long(self.tally.seen)
        if not self.stopped and self.tally.seen < self.plan.games:
            recording.start_writing()

    def _earlier_test(self, games: list[GameResult], sprt: Sprt) -> Sprt:
        """The test that made a record of 1.0 or 1.1. The record does not say, but its own test stops where it ends."""

        def fit(test: Sprt) -> tuple[bool, bool]:
            trial = Arena(self.plan, test, keep_going=True)
            return (holds_all := trial._count_recorded(iter(games))), holds_all and trial.stopped == "sprt"

        return max(UncorrectedSprt(**asdict(sprt)), NormalSprt(**asdict(sprt)), key=fit)

    def _count_recorded(self, recorded: Iterator[GameResult]) -> bool:
        """Count a record's games. False if the run ends before they do."""
        while games := list(islice(recorded, 1000)):
            wanted = games[: self.plan.games - self.tally.seen]
            if not wanted or self._count(batch := gather(self.plan, self.tally.seen, wanted)) < len(games):
                return False
            for number in batch.forfeits if self._puts_out else ():
                self._forfeits.add(self.plan, {number: batch.forfeits[number]})
        return True

    def _play(self, runner: runners.Runner, progress: Progress | None) -> int | None:
        """Play the remaining games. If an entrant is to be put out, stop at once and return its index."""
        for results in () if self.stopped else _gathered(runner(range(self.tally.seen, self.plan.games))):
            batch = results if isinstance(results, Batch) else gather(self.plan, self.tally.seen, results)
            if self._puts_out and (broken := self._forfeits.add(self.plan, batch.forfeits)) is not None:
                return broken
            counted = self._count(batch)
            if self.recording and not isinstance(results, Batch):
                self.recording.write(results[:counted])
            if self.stopped:
                break
            if progress:
                progress(self.tally.totals.games, self.plan.games)
        return None

    def _count(self, batch: Batch) -> int:
        """Tally the batch's games until there is a reason to stop, and return how many that was."""
        tally, counted = self.tally, 0
        watching = self.sprt or (not self.keep_going and (batch.forfeits or tally.seen > tally.totals.games))
        while counted < len(batch) and not self.stopped:
            stop = min(len(batch), counted + tally.deal_size - tally.seen % tally.deal_size) if watching else len(batch)
            tally.add(batch.part(counted, stop))
            counted = stop
            if tally.seen == tally.totals.games:
                self.stopped = self._reason_to_stop()
                watching = self.sprt or (watching and batch.forfeits)
        return counted

    def _reason_to_stop(self) -> Stop | None:
        totals = self.tally.totals
        if self.sprt and self.sprt.decide(sprt_llr(self.tally, self.sprt)):
            return "sprt"
        if self.keep_going or not (self.skip_broken or totals.games < self.plan.games):
            return None
        return "forfeits" if totals.forfeits.sum(axis=1).max() >= FORFEIT_LIMIT else None


def _gathered(results: Iterable[runners.Results]) -> Iterator[runners.Results]:
    """Counting costs much the same for one game as for hundreds, so results that come close together are joined.

    A forfeit is passed on at once, since it may end the run.
    """
    games: list[GameResult] = []
    due = 0.0
    for more in results:
        if isinstance(more, Batch):
            yield more
            continue
        games += more
        if games and (monotonic() > due or any(game.forfeit for game in more)):
            yield games
            games, due = [], monotonic() + GATHER_TIME
    if games:
        yield games
