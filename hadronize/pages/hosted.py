"""What a host sends to the guests who have come by the page."""

from typing import Any

from hadronize.core.match import Match
from hadronize.core.rules import Rules
from hadronize.core.series import Series
from hadronize.core.table import Table
from hadronize.games.view import make_view
from hadronize.pages.scene import encode, rules_message, scene_message


class HostedScenes:
    def __init__(self, table: Table, rules: Rules[Any]) -> None:
        self._table, self._rules = table._replace(players=()), rules
        self.series = Series()  # As it stood before the game.

    def rules(self) -> str:
        return encode(rules_message(make_view(self._table, self._rules)))

    def scene(self, game_id: str, match: Match, seat: int | None, *, played: bool) -> str:
        view = make_view(match.table, match.rules, [] if seat is None else [seat], self.series.order(match.table))
        return encode(scene_message(match, view, self.series, played=played) | {"id": game_id, "commands": []})
