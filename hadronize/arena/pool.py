"""The arena's own workers. The parent watches their clocks, and replaces any that hangs or dies."""

import multiprocessing
import signal
import sys
from collections import deque
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from multiprocessing.connection import wait
from time import monotonic
from types import ModuleType

from hadronize.arena.batch import FIRST_BATCH, LARGEST_BATCH, Batch
from hadronize.arena.plan import Plan
from hadronize.arena.referee import (
    CLOCK,
    DUE,
    LOADING,
    MOD,
    MOD_DUE,
    SEAT,
    SINCE,
    TURN,
    Forfeit,
    GameResult,
    Unloadable,
    too_slow,
)
from hadronize.arena.worker import work
from hadronize.bots import processes
from hadronize.core.errors import BadInput, BotError, ModError
from hadronize.core.table import short_name
from hadronize.core.wording import listed

POLL_TIME = 0.05  # Seconds between looks at the clocks.
JOB_TIME = 0.1  # Seconds of work in a job: long enough to hide the pipe, short enough to share evenly.
MOST_AHEAD = 5000  # How many games play may run ahead of a stalled game. It keeps memory flat.
BOOT_TIME = 20  # For Python itself to start on a busy machine, on top of the bots' own allowance.
SPAWN = multiprocessing.get_context("spawn")  # The one method that every system has.

Job = tuple[range, Forfeit | None]  # The games' numbers, and a forfeit to apply, as `Referee.play` takes it.


@contextmanager
def _clean_start() -> Iterator[None]:
    """Start a child that neither runs the caller's script again nor hears Ctrl-C while it loads."""
    with ExitStack() as restore:
        restore.callback(sys.modules.__setitem__, "__main__", sys.modules["__main__"])
        sys.modules["__main__"] = ModuleType("__main__")
        if sys.platform != "win32":
            from multiprocessing import resource_tracker

            resource_tracker.ensure_running()  # Or it would lift the mask when it starts.
            mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
            restore.callback(signal.pthread_sigmask, signal.SIG_SETMASK, mask)
        yield


class Worker:
    def __init__(self, packed: bytes) -> None:
        self.pipe, theirs = SPAWN.Pipe()
        self.clock = SPAWN.RawArray("d", len(CLOCK))
        self.process = SPAWN.Process(target=work, args=(theirs, self.clock))
        with _clean_start():
            self.process.start()
        assert self.process.pid
        processes.adopt(self.process.pid)
        theirs.close()
        with suppress(OSError):  # If the worker has died, `Pool.watch` finds out.
            self.pipe.send_bytes(packed)
        self.started, self.ready = monotonic(), False
        self.jobs: deque[Job] = deque()

    def give(self, job: Job) -> None:
        self.jobs.append(job)
        with suppress(OSError):
            self.pipe.send(job)

    def collect(self, done: dict[int, Batch | list[GameResult]]) -> None:
        while True:
            try:
                if not self.pipe.poll():
                    return None
                message = self.pipe.recv()
            except (EOFError, OSError):
                return self.process.join(POLL_TIME)
            if isinstance(message, Exception):
                raise message
            self.ready = True
            if message:
                numbers, forfeit = self.jobs.popleft()
                done[numbers.start] = message
                if rest := numbers[len(message) :]:
                    self.jobs.appendleft((rest, forfeit))

    @property
    def overdue(self) -> bool:
        return bool(0 < self.clock[DUE] < monotonic() - POLL_TIME)

    @property
    def stuck_in_mod(self) -> bool:
        return bool(0 < self.clock[MOD_DUE] < monotonic())

    def kill(self) -> None:
        assert self.process.pid
        self.process.kill()
        processes.kill_group(self.process.pid)
        self.process.join()


class Pool:
    def __init__(self, plan: Plan, packed: bytes, jobs: int, cleanup: ExitStack) -> None:
        """Returns once every worker has loaded the bots."""
        self.plan, self.packed = plan, packed
        self.workers: list[Worker] = []
        self.done: dict[int, Batch | list[GameResult]] = {}
        self.unexplained_deaths = 0
        self.playing = False
        cleanup.callback(self.close)
        for _ in range(jobs):
            self.workers.append(Worker(packed))
        while not all(worker.ready for worker in self.workers):
            self.watch()
        self.playing = True

    def play(self, numbers: range) -> Iterator[Batch | list[GameResult]]:
        """The games' results, in order."""
        count, least = len(self.workers), FIRST_BATCH if self.plan.batched else 1
        lead = 4 * count * LARGEST_BATCH if self.plan.batched else MOST_AHEAD
        started, wanted, given = monotonic(), numbers.start, numbers.start
        while wanted < numbers.stop:
            pace = (
                (wanted - numbers.start + sum(map(len, self.done.values())))
                / count
                / (monotonic() - started + POLL_TIME)
            )
            for worker in sorted(self.workers * 2, key=lambda worker: len(worker.jobs)):
                if len(worker.jobs) < 2 and given < min(numbers.stop, wanted + lead):
                    size = min(int(pace * JOB_TIME), (numbers.stop - given) // (2 * count), LARGEST_BATCH)
                    worker.give((job := range(given, min(given + max(least, size), numbers.stop)), None))
                    given = job.stop
            self.watch()
            yield []
            while results := self.done.pop(wanted, None):
                wanted += len(results)
                yield results

    def watch(self) -> None:
        wait([worker.pipe for worker in self.workers], POLL_TIME)
        for index, worker in enumerate(self.workers):
            alive = worker.process.is_alive()
            worker.collect(self.done)
            late = (
                not worker.ready
                and monotonic() > max(worker.started, worker.clock[SINCE]) + BOOT_TIME + self.plan.startup_time
            )
            if worker.stuck_in_mod or (not alive and worker.clock[MOD_DUE]):
                mod = short_name(self.plan.table.mods[int(worker.clock[MOD])])
                slow = f"did not answer within {self.plan.hook_time:g} s, which is the move time and the start-up time"
                raise ModError(f"The mod {mod} {slow if alive else 'ended its process'}.")
            if not alive or worker.overdue or late:
                self.workers[index] = self.replace(worker, alive)

    def replace(self, worker: Worker, was_alive: bool) -> Worker:
        worker.kill()
        worker.collect(self.done)  # Only now do the pipe and the clock hold still.
        worker.pipe.close()
        code, jobs = worker.process.exitcode, worker.jobs
        if not worker.ready:
            fault = "took too long. Raise --startup-time" if was_alive else f"ended the process with exit code {code}"
            if not (loading := int(worker.clock[LOADING])):
                raise BadInput(f"Loading {listed(self.plan.table.mods or ['the arena'], 'and')} {fault}.")
            message = f"Loading {self.plan.kinds[loading - 1]} {fault}."
            raise BadInput(message) if self.playing else Unloadable({loading - 1: message}, complete=False)
        if worker.overdue if was_alive else worker.clock[DUE]:
            turn, seat = int(worker.clock[TURN]), int(worker.clock[SEAT])
            if was_alive:
                forfeit = Forfeit(turn, seat, "timeout", too_slow(self.plan))
            else:
                forfeit = Forfeit(turn, seat, "crash", f"It ended its process, with exit code {code}.")
            numbers, _ = jobs.popleft()
            jobs.extendleft(job for job in [(numbers[1:], None), (numbers[:1], forfeit)] if job[0])
        elif not was_alive:
            self.unexplained_deaths += 1
            if self.unexplained_deaths > 5:
                raise BotError(f"Workers keep dying between moves, the last with exit code {code}.", "crash")
        successor = Worker(self.packed)
        for job in jobs:
            successor.give(job)
        return successor

    def close(self) -> None:
        try:
            for worker in self.workers:
                worker.pipe.close()
            for worker in self.workers:
                if not worker.jobs:  # An idle worker gets a moment to let its bots finish.
                    worker.process.join(1)
        finally:
            for worker in self.workers:
                worker.kill()
