"""An arena from Python."""

import warnings
from collections.abc import Iterable, Mapping, Sequence
from contextlib import closing, nullcontext
from numbers import Real
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, SupportsIndex

from hadronize.api.arguments import check_list, is_bot, read_entrants, read_table
from hadronize.arena.defaults import GAMES, MOVE_TIME, STARTUP_TIME
from hadronize.arena.entrants import name_entrants, read_entries
from hadronize.arena.plan import Plan
from hadronize.arena.report import Report
from hadronize.bots.loading import Entrant, kind_of
from hadronize.core.errors import BadInput
from hadronize.core.numbers import plain_int

if TYPE_CHECKING:
    from concurrent.futures import Executor


def _split_names(entrants: Sequence[Entrant] | Mapping[str, Entrant]) -> tuple[list[str | None], Sequence[Entrant]]:
    """The names that were given, and the entrants. A dict with no bots among its values has them as its keys."""
    if isinstance(entrants, Mapping) and any(map(is_bot, entrants.values())):
        return list(entrants), list(entrants.values())
    check_list(entrants)
    entries = [entry for bot in entrants for entry in (read_entries([bot]) if isinstance(bot, str) else [(None, bot)])]
    return [name for name, _ in entries], [bot for _, bot in entries]


def _plain_float(value: float) -> float:
    """NumPy's numbers as Python's own. Anything that is no number is left to be refused."""
    return float(value) if isinstance(value, Real) else value


def run_arena(
    entrants: Sequence[Entrant] | Mapping[str, Entrant],
    *,
    games: int = GAMES,
    seed: SupportsIndex | None = None,
    seats: int | None = None,
    jobs: int | None = None,
    move_time: float = MOVE_TIME,
    startup_time: float = STARTUP_TIME,
    sprt: bool | Mapping[str, float] = False,
    luck_adjusted: bool = False,
    keep_going: bool = False,
    skip_broken: bool = False,
    executor: "Executor | None" = None,
    record: str | PathLike[str] | None = None,
    game: str = "hadronize",
    settings: Mapping[str, int | str] | None = None,
    mods: Iterable[str] = (),
) -> Report:
    """Play many games, and report who is better. A bot that fails forfeits, and nothing is raised.

    A dict names its entrants. `sprt` is True for the defaults, or any of elo0, elo1, alpha and beta by name.
    """
    from hadronize.arena.recording import Recording
    from hadronize.arena.run import Arena
    from hadronize.arena.sprt import Sprt

    table = read_table(game, seed, settings, mods)
    given, entered = _split_names(entrants)
    bots = read_entrants(entered, table)
    names = name_entrants(given, [kind_of(bot) for bot in bots])
    seated = len(bots) if seats is None else plain_int(seats)
    move_time, startup_time = _plain_float(move_time), _plain_float(startup_time)
    plan = Plan(
        table, bots, seated, plain_int(games), move_time, startup_time, luck_adjusted, record is not None, names
    )
    test = Sprt() if sprt else None
    if isinstance(sprt, Mapping):
        if not sprt.keys() <= (terms := vars(Sprt()).keys()):
            raise BadInput(f"The SPRT's terms are {', '.join(terms)}, not {', '.join(map(str, sprt))}.")
        test = Sprt(**{name: _plain_float(value) for name, value in sprt.items()})
    recording = None if record is None else Recording(Path(record), warnings.warn, resume=False)
    arena = Arena(plan, test, keep_going=keep_going, skip_broken=skip_broken, recording=recording)
    with closing(recording) if recording else nullcontext():
        arena.run(plain_int(jobs), executor)
    return arena.report()
