"""The campaign's runs, a small file each. Each table of a run is a save that is named for it."""

import os
import re
import time
from pathlib import Path
from typing import Any

from hadronize.campaign.entries import content
from hadronize.campaign.run import IMPROVED, LIVES, STAGES, TIERS, Run, TableResult
from hadronize.core.chance import MASK
from hadronize.core.decoding import check_version, field
from hadronize.core.errors import BadInput
from hadronize.core.rules import Json
from hadronize.core.wording import brief
from hadronize.folder import home
from hadronize.store import saves
from hadronize.store.home import damaged, read_json, write_json

VERSION = 1
FOLDER = "runs"
NAME = re.compile(r"[0-9a-z_~-]{1,60}")


def new_name() -> str:
    """Names sort by when the runs began."""
    return f"{time.strftime('%Y-%m-%d_%H-%M-%S')}_{os.urandom(2).hex()}"


def table_save(name: str, run: Run) -> Path:
    """The path of the save of the run's latest table."""
    return home() / saves.OWN / f"{saves.RUN}{name}-{len(run.tables)}.jsonl"


def as_stored(run: Run) -> Json:
    return {"version": VERSION, **run._asdict(), "results": [result._asdict() for result in run.results]}


def keep_run(name: str, run: Run) -> bool:
    return write_json(f"{FOLDER}/{name}.json", as_stored(run))


def read_run(name: str) -> Run | None:
    if (stored := read_json(file := f"{FOLDER}/{name}.json")) is None:
        return None
    try:
        return parse_run(stored)
    except BadInput as error:
        damaged(file, error)
        return None


def all_runs() -> dict[str, Run]:
    """The runs by name, the oldest first."""
    names = sorted(path.stem for path in (home() / FOLDER).glob("*.json") if NAME.fullmatch(path.stem))
    return {name: run for name in names if (run := read_run(name))}


def parse_run(stored: Json) -> Run:
    """Raises BadInput unless it is a run that could have been played."""
    check_version(field(stored, "version", int), VERSION)
    seed, tier = field(stored, "seed", int), field(stored, "tier", int)
    locked, picks = (_list_of(str, stored, key) for key in ("locked", "picks"))
    tables, results = _list_of(int, stored, "tables"), tuple(map(_result, _list_of(dict, stored, "results")))
    run, known = Run(seed, tier, locked, picks, tables, results), content()
    for pick in picks:
        if (plain := pick.removesuffix(IMPROVED)) not in known.upgrades and plain not in known.deck:
            raise BadInput(f"there is no piece {brief(pick)}")
    before_last = run._replace(results=results[:-1])
    is_in_step = len(tables) - len(results) in (0, not run.is_over) and len(picks) in _picks_due(run)
    if not (0 <= seed <= MASK and 1 <= tier <= len(TIERS) and {*tables} <= {0, 1} and len(locked) < STAGES * LIVES):
        raise BadInput("its seed, its tier or its choices are out of range")
    if before_last.is_over or not is_in_step:
        raise BadInput("its picks, tables and results are out of step")
    return run


def _picks_due(run: Run) -> tuple[int, ...]:
    """The numbers of picks that a run with these results may have made."""
    has_just_won = not run.is_at_a_table and (not run.results or run.results[-1].won)
    return (run.wins,) if run.is_won else (run.wins, run.wins + 1) if has_just_won else (run.wins + 1,)


def _list_of(kind: type, stored: Json, key: str) -> tuple[Any, ...]:
    if any(type(each) is not kind for each in field(stored, key, list)):
        raise BadInput(f'its "{key}" holds something else')
    return tuple(stored[key])


def _result(stored: Json) -> TableResult:
    rivals = _list_of(str, stored, "rivals")
    points, best = field(stored, "points", int), field(stored, "best_turn", int)
    if not rivals or not set(rivals) <= content().rivals.keys() or not (0 <= points < 10**9 and 0 <= best < 10**9):
        raise BadInput("one of its results has a rival or a score that cannot be")
    return TableResult(rivals, field(stored, "won", bool), points, best)
