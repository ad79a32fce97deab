"""Where the games are played: in this process, in the arena's own workers, or on a caller's executor."""

import math
import multiprocessing
import os
import pickle
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from threading import Lock

from hadronize.arena.batch import FIRST_BATCH, LARGEST_BATCH, Batch, play_batch
from hadronize.arena.plan import Plan
from hadronize.arena.referee import GameResult, Referee
from hadronize.bots.exits import exits_as_errors
from hadronize.plugins.kinds import split_file

Results = Batch | list[GameResult]  # Of consecutive games. An empty list means that no result has come yet.
Runner = Callable[[range], Iterator[Results]]  # From the games' numbers to their results, in order.

MAX_JOBS = 60  # Windows can wait on no more pipes than about this.
FEW_BATCHED = 2000  # Up to this many games are over, in arrays, before a worker could have started.
IN_FLIGHT = 256  # Batches that wait on an executor at once. It does not say how many workers it has.
_ONE_THREAD = Lock()  # Threads share `sys.modules`, which holds the files of one folder at a time.


def start(plan: Plan, jobs: int | None, executor: Executor | None, cleanup: ExitStack) -> Runner:
    """Load the bots, so that one which does not load is refused before any game."""
    # More jobs than cores would only make each wait for the others, with its clock running.
    jobs = min(jobs or MAX_JOBS, cores(), plan.games, MAX_JOBS)
    if executor:
        with exits_as_errors(), ExitStack() as trial:
            Referee(plan, trial)
        return partial(_on_executor, executor, _pack(plan) or plan, plan.batched)
    quick = plan.batched and plan.games <= FEW_BATCHED
    worth_it = (jobs > 1 and not quick) or any(plan.guarded) or plan.has_own_mods
    # A daemon process may have no children.
    if worth_it and not multiprocessing.current_process().daemon and (packed := _pack(plan)):
        from hadronize.arena.pool import Pool
        from hadronize.arena.worker import CannotSend

        with ExitStack() as attempt:
            try:
                pool = Pool(plan, packed, jobs, attempt)
            except CannotSend:
                pass
            else:
                cleanup.enter_context(attempt.pop_all())
                return pool.play
    cleanup.enter_context(exits_as_errors())
    return partial(_in_this_process, Referee(plan, cleanup, owns_streams=True))


def _in_this_process(referee: Referee, numbers: range) -> Iterator[Results]:
    plan, size = referee.plan, FIRST_BATCH
    if not plan.batched:
        yield from ([referee.play(number)] for number in numbers)
        return
    while numbers:  # The first batches are small, in case the SPRT needs few games.
        yield play_batch(plan, numbers[:size])
        numbers, size = numbers[size:], min(2 * size, LARGEST_BATCH)


def _pack(plan: Plan) -> bytes | None:
    import cloudpickle  # Unlike pickle, it carries lambdas and the functions of a script or a notebook.

    try:
        return bytes(cloudpickle.dumps(plan))
    except Exception:
        return None


def _play_some(packed: Plan | bytes, numbers: range) -> Results:
    plan = pickle.loads(packed) if isinstance(packed, bytes) else packed
    if plan.batched:
        return play_batch(plan, numbers)
    with exits_as_errors(), ExitStack() as cleanup:
        if len({Path(file[0]).parent for file in map(split_file, (*plan.kinds, *plan.table.mods)) if file}) > 1:
            cleanup.enter_context(_ONE_THREAD)
        referee = Referee(plan, cleanup)
        return [referee.play(number) for number in numbers]


def _on_executor(executor: Executor, plan: Plan | bytes, batched: bool, numbers: range) -> Iterator[Results]:
    size = max(FIRST_BATCH if batched else 1, min(LARGEST_BATCH if batched else 200, len(numbers) // IN_FLIGHT))
    futures: deque[Future[Results]] = deque()
    try:
        for first in range(0, len(numbers), size):
            futures.append(executor.submit(_play_some, plan, numbers[first : first + size]))
            if len(futures) >= IN_FLIGHT:
                yield futures.popleft().result()
        while futures:
            yield futures.popleft().result()
    finally:
        for future in futures:
            future.cancel()


CGROUPS, OWN_GROUPS = Path("/sys/fs/cgroup"), Path("/proc/self/cgroup")


def cores() -> int:
    """How many processes can really run at once."""
    visible = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return max(1, min([visible, *map(math.floor, _quotas())]))


def _quotas() -> Iterator[float]:
    """A container's limits, in cores: that of this process's control group, and those of the groups above it."""
    groups = {Path()}
    with suppress(OSError):
        for line in OWN_GROUPS.read_text().splitlines():
            own = Path(line.split(":", 2)[-1].lstrip("/"))
            groups |= {own, *own.parents}
    for group in groups:
        with suppress(OSError, ValueError):  # No limit reads as "max".
            quota, period = map(int, (CGROUPS / group / "cpu.max").read_text().split())
            yield quota / period
        with suppress(OSError, ValueError):  # Version 1 of control groups, in which no limit reads as -1.
            quota, period = (
                int((CGROUPS / "cpu" / group / f"cpu.cfs_{part}_us").read_text()) for part in ("quota", "period")
            )
            if quota > 0:
                yield quota / period
