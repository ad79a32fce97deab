"""Records, as matches and as rows."""

import warnings
from collections.abc import Iterable, Iterator
from os import PathLike
from typing import Any

from hadronize.core.errors import BadInput
from hadronize.core.match import Match


def read_records(path: str | PathLike[str]) -> Iterator[Match]:
    """Each game in the file, checked, as it is asked for. No file is run, but an installed game or mod is."""
    from hadronize.store.reader import RecordFile, record_path
    from hadronize.store.rebuild import needs_trust, with_its_code

    for saved in RecordFile(record_path(path), warnings.warn).records():
        if not saved.match.rules.is_loaded and not needs_trust(saved.table):
            try:
                saved = with_its_code(saved)
            except BadInput as error:
                warnings.warn(str(error), stacklevel=2)
        yield saved.match


def decisions(source: str | PathLike[str] | Match | Iterable[Match]) -> Iterator[dict[str, Any]]:
    """One flat row for each decision in a record's file, or in matches. `pandas.DataFrame` takes them as they are."""
    matches = read_records(source) if isinstance(source, str | PathLike) else source
    for number, match in enumerate([matches] if isinstance(matches, Match) else matches, 1):
        state, result = match.opening, match.result
        for turn in match.steps:
            name, kind = match.players[turn.seat]
            yield {
                "game": number,
                "seed": match.seed,
                "turn": turn.turn,
                "seat": turn.seat,
                "name": name,
                "kind": kind,
                "entrant": match.table.entrants[turn.seat] if match.table.entrants else kind,
                "move": turn.move,
                "won": result.winner == turn.seat if result else None,
                **dict(_flat(match.rules.describe(state))),
            }
            state = turn.state


def _flat(value: Any, *path: object) -> Iterator[tuple[str, Any]]:
    if isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _flat(item, *path, key)
    elif value is not None:
        yield "_".join(map(str, path)), value
