"""A game and its rematches."""

from typing import NamedTuple

from hadronize.core.match import ReadOnlyMatch
from hadronize.core.table import Table


class Series(NamedTuple):
    wins: dict[str, int] = {}  # By name, in the order that the players sat for the first game.
    games: int = 0

    def at(self, table: Table) -> "Series":
        """This series if it is between these players, and otherwise a new one."""
        names = [player.name for player in table.players]
        return self if self.wins.keys() == set(names) else Series(dict.fromkeys(names, 0))

    def order(self, table: Table) -> tuple[int, ...]:
        """The seats, in the places that their players had in the first game."""
        names = [player.name for player in table.players]
        return tuple(map(names.index, self.at(table).wins))

    def after(self, match: ReadOnlyMatch) -> "Series":
        seat = match.result.winner if match.result else None
        winner = None if seat is None else match.table.players[seat].name
        return Series({name: wins + (name == winner) for name, wins in self.wins.items()}, self.games + 1)
