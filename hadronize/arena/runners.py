"""Where the games are played: in this process, in the arena's own workers, or on a caller's executor."""

import multiprocessing
import os
import pickle
import sys
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future
from contextlib import ExitStack, redirect_stdout
from functools import partial

from hadronize.arena.plan import Plan
from hadronize.arena.referee import Played, Referee

Runner = Callable[[range], Iterator[Played]]  # From the games' numbers to their results, in order.

MAX_JOBS = 60  # Windows can wait on no more pipes than about this.
IN_FLIGHT = 256  # Batches on an executor, whose size we cannot ask.


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def start(plan: Plan, jobs: int | None, executor: Executor | None, cleanup: ExitStack) -> Runner:
    """Load the bots, so that one which does not load is refused before any game."""
    jobs = min(jobs or cores(), plan.games, MAX_JOBS)
    if executor:
        with ExitStack() as trial:
            Referee(plan, trial)
        return partial(_on_executor, executor, _pack(plan) or plan)
    worth_it = jobs > 1 or any(plan.guarded)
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
    cleanup.enter_context(redirect_stdout(sys.stderr))
    return partial(map, Referee(plan, cleanup).play)


def _pack(plan: Plan) -> bytes | None:
    import cloudpickle  # Unlike pickle, it carries lambdas and the functions of a script or a notebook.

    try:
        return bytes(cloudpickle.dumps(plan))
    except Exception:
        return None


def _play_batch(plan: Plan | bytes, numbers: range) -> list[Played]:
    with ExitStack() as cleanup:
        referee = Referee(pickle.loads(plan) if isinstance(plan, bytes) else plan, cleanup)
        return [referee.play(number) for number in numbers]


def _on_executor(executor: Executor, plan: Plan | bytes, numbers: range) -> Iterator[Played]:
    size = max(1, min(200, len(numbers) // IN_FLIGHT))
    futures: deque[Future[list[Played]]] = deque()
    try:
        for first in range(0, len(numbers), size):
            futures.append(executor.submit(_play_batch, plan, numbers[first : first + size]))
            if len(futures) >= IN_FLIGHT:
                yield from futures.popleft().result()
        while futures:
            yield from futures.popleft().result()
    finally:
        for future in futures:
            future.cancel()
