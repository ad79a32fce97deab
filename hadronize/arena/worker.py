"""A worker process: it plays the games that it is sent, and dies with its parent."""

import multiprocessing
import os
import pickle
import sys
from collections.abc import MutableSequence
from contextlib import ExitStack, suppress
from multiprocessing.connection import Connection

from hadronize.arena.plan import Plan
from hadronize.arena.referee import Referee
from hadronize.bots import processes
from hadronize.core.errors import HadronizeError


class CannotSend(Exception):
    """An entrant cannot be carried to another process."""


def work(pipe: Connection, clock: MutableSequence[float]) -> None:
    processes.contain()
    processes.keep_blas_to_one_thread()
    if parent := multiprocessing.parent_process():
        processes.die_with(parent.sentinel)
    with suppress(OSError):
        os.dup2(2, 1)  # The parent's stdout is for the report.
    sys.stdout = sys.stderr
    # This loads NumPy: after it is kept to one thread, and not on the clock of a bot that asks for win_chances.
    from hadronize.arena.batch import play_batch

    with suppress(EOFError, OSError), ExitStack() as cleanup:
        try:
            plan = _unpack(pipe.recv_bytes())
            referee = Referee(plan, cleanup, clock, owns_streams=True)
            pipe.send([])
            while True:
                numbers, forfeit = pipe.recv()
                if any(plan.guarded):  # One at a time, so that the parent knows which game killed us.
                    for number in numbers:
                        pipe.send([referee.play(number, forfeit)])
                elif plan.batched:
                    pipe.send(play_batch(plan, numbers))
                else:
                    pipe.send([referee.play(number) for number in numbers])
        except (HadronizeError, CannotSend) as error:
            pipe.send(error)


def _unpack(packed: bytes) -> Plan:
    try:
        plan: Plan = pickle.loads(packed)
    except Exception as error:
        raise CannotSend(str(error)) from None
    return plan
