"""One run of an arena, from its plan to its report."""

from collections.abc import Callable
from concurrent.futures import Executor
from contextlib import ExitStack, closing
from pathlib import Path

from hadronize.arena import runners
from hadronize.arena.plan import Plan, check_count
from hadronize.arena.referee import Forfeit, Played, summary
from hadronize.arena.report import Report, Stop, make_report
from hadronize.arena.statistics import Sprt
from hadronize.arena.tally import Tally
from hadronize.core.errors import BadInput
from hadronize.store.reader import RecordFile
from hadronize.store.writer import RecordWriter

FORFEIT_LIMIT = 20


class Arena:
    def __init__(self, plan: Plan, sprt: Sprt | None = None, *, keep_going: bool = False) -> None:
        if sprt and (len(plan.entrants), plan.seats) != (2, 2):
            raise BadInput("The SPRT compares two bots. Give it two entrants, in two seats.")
        self.plan, self.sprt, self.keep_going = plan, sprt, keep_going
        self.tally = Tally(plan)
        self.stopped: Stop | None = None

    def run(
        self,
        jobs: int | None = None,
        executor: Executor | None = None,
        open_record: Callable[[], RecordWriter] | None = None,
        progress: Callable[[int], None] | None = None,
    ) -> None:
        if jobs is not None:
            check_count("jobs", jobs)
        with ExitStack() as cleanup:
            runner = runners.start(self.plan, jobs, executor, cleanup)
            writer = cleanup.enter_context(closing(open_record())) if open_record else None
            for played in () if self.stopped else runner(range(self.tally.seen, self.plan.games)):
                if writer:
                    writer.write_text(played.text)
                self._add(played)
                if self.stopped:
                    break
                if progress:
                    progress(self.tally.games)

    def resume(self, file: RecordFile) -> RecordWriter:
        """Count the whole games in a record of this same run, and reopen it after them."""
        with ExitStack() as refused:
            writer = refused.enter_context(closing(RecordWriter.reopen(file.path, file.warn)))
            end, torn = 0, False
            for game in file.games():
                saved, number = file.check(game), self.tally.seen
                if (
                    torn
                    or game[0].content.get("arena") != self.plan.stamp()
                    or saved.table != self.plan.table_for(number)
                ):
                    raise file.refusal(
                        game[0].number, "this game is not from this run. Repeat the arguments that it had"
                    )
                if self.stopped or number >= self.plan.games:
                    raise file.refusal(game[0].number, f"this run ends after {number} games, and the file has more")
                if not (torn := not saved.ended):
                    result, forfeit = saved.match.result, None
                    if result and result.forfeited is not None:
                        forfeit = Forfeit(result.turns + 1, result.forfeited, saved.cause)
                    self._add(summary(self.plan, saved.match, forfeit))
                    end = game[-1].end
            writer.continue_at(end, file.encoding)
            refused.pop_all()
        return writer

    def _add(self, played: Played) -> None:
        tally = self.tally
        if not tally.add(played):
            return
        if self.sprt and self.sprt.decide(tally.best_moments.lead(0, 1)):
            self.stopped = "sprt"
        elif tally.first_forfeit and not self.keep_going and tally.games < self.plan.games:
            most = max(sum(causes.values()) for causes in tally.forfeits)
            self.stopped = "forfeits" if most >= FORFEIT_LIMIT else None

    def report(self) -> Report:
        return make_report(self.tally, self.sprt, self.stopped)


def recorded_seed(path: Path) -> object:
    """The master seed of the run that wrote this record, if it got as far as one game."""
    for game in RecordFile(path, lambda _: None).games():
        stamp = game[0].content.get("arena")
        return stamp.get("seed") if isinstance(stamp, dict) else None
    return None
