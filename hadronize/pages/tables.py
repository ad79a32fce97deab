"""A table or a save in a line."""

from functools import cache
from pathlib import Path

from hadronize.core.table import GUEST, HUMAN, Table, short_name
from hadronize.games import GAMES
from hadronize.store.rebuild import Record
from hadronize.store.saves import date_of, day_of

NAMES = ("You", "Bohr", "Curie", "Dirac", "Fermi", "Meitner", "Noether")  # For seats that nobody has named.


@cache
def describe_player(game: str, name: str, kind: str) -> str:
    return name if kind in (HUMAN, GUEST) else f"{name} ({short_name(GAMES[game].opponent(kind))})"


def describe(table: Table) -> str:
    players = [describe_player(table.game.name, *player) for player in table.players]
    return f"{table.game.title}, " + ", ".join(players + table.rule_labels)


def describe_save(saved: Record, path: Path) -> tuple[str, str]:
    """How far it has come, and its table."""
    match = saved.match
    score = "-".join(map(str, match.rules.scores(match.state)))
    table = "the daily game" if day_of(path) else describe(saved.table)
    return f"{date_of(path)[:10]}, turn {match.state.turn}, {score}", table
