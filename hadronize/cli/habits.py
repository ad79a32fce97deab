"""`hadronize review --all`: whose moves are meant, and their review."""

from contextlib import suppress
from functools import cache
from pathlib import Path

from hadronize.coach.habits import Habits
from hadronize.core.errors import BadInput
from hadronize.core.names import fold
from hadronize.core.table import Player, short_name
from hadronize.core.wording import brief, by_count, listed
from hadronize.games import GAMES
from hadronize.plugins.kinds import parse_kind
from hadronize.store.daily import check_reviewable
from hadronize.store.reader import RecordFile
from hadronize.terminal.frontend import Frontend
from hadronize.terminal.pages.habits import habits_page


def review_all(path: Path, who: str | None, frontend: Frontend) -> None:
    check_reviewable(path)
    habits, reasons = None, []
    seen: dict[str, None] = {}
    meant: dict[str, None] = {}
    for number, saved in enumerate(RecordFile(path, frontend.note).records(), 1):
        players = saved.table.players
        who = who or (players[saved.people[0]].name if saved.people else players[0].kind)
        habits = habits or Habits(who)
        seen.update(dict.fromkeys(short_name(player.kind) for player in players))
        seats = [seat for seat, player in enumerate(players) if _is_meant(who, player, saved.table.game.name)]
        seats = seats or [seat for seat, entrant in enumerate(saved.table.entrants) if fold(entrant) == fold(who)]
        meant.update(dict.fromkeys(players[seat].kind for seat in seats if fold(players[seat].name) != fold(who)))
        if seats and (reason := saved.table.why_no_coach):
            reasons.append(reason)
        elif seats:
            habits.add(number, saved.match, seats)

    assert habits
    if len(meant) > 1:
        raise BadInput(f"{brief(who)} could be {listed(meant)}. Give one of those to --player.")
    if not habits.games:
        known = f"{path} has no player or kind {brief(who)}. Its kinds are {listed(seen, 'and')}."
        raise BadInput(reasons[0] if reasons else known)
    if reasons:
        frontend.note(f"Left out: {by_count(len(reasons), '1 game', '{count} games')}. {reasons[0]}")
    if frontend.appearance.json:
        frontend.echo(habits.as_json())
    else:
        frontend.print(habits_page(habits, path))


@cache
def _is_meant(who: str, player: Player, game: str) -> bool:
    with suppress(BadInput):
        if parse_kind(who, GAMES[game]) == player.kind:
            return True
    return fold(who) in (fold(player.name), fold(player.kind), fold(short_name(player.kind)))
