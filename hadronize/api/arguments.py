"""Checking the arguments that the public functions share."""

from collections.abc import Iterable, Mapping, Sequence
from typing import SupportsIndex

from hadronize.bots.loading import Entrant, parse_entrant
from hadronize.core.chance import parse_seed, random_seed
from hadronize.core.errors import BadInput
from hadronize.core.table import Table
from hadronize.plugins.functions import chooser
from hadronize.plugins.games import find_game
from hadronize.plugins.mods import parse_mods, parse_settings


def read_table(
    game: str, seed: SupportsIndex | None, settings: Mapping[str, int | str] | None, mods: Iterable[str]
) -> Table:
    found = find_game(game)
    parsed = parse_mods([mods] if isinstance(mods, str) else mods, found)
    return Table(
        found,
        seed=random_seed() if seed is None else parse_seed(seed),
        settings=parse_settings(found, settings or {}, parsed),
        mods=parsed,
    )


def is_bot(value: object) -> bool:
    return isinstance(value, str) or callable(chooser(value))


def read_entrants(bots: Sequence[Entrant], table: Table) -> list[Entrant]:
    check_list(bots)
    return [parse_entrant(bot, table.game) for bot in bots]


def check_list(bots: object) -> None:
    if is_bot(bots):
        raise BadInput("Give the bots as a list, such as ['ev', 'rng'].")
