"""Your finished games, counted from the saves."""

from collections import Counter

from hadronize.core.errors import BadInput
from hadronize.core.rules import Json
from hadronize.store import saves
from hadronize.store.reader import RecordFile, Warn


def gather(warn: Warn) -> Json:
    """Wins are counted where one seat was yours: among several people, none is "you"."""
    totals: Counter[str] = Counter(finished=0, shared=0, wins=0, draws=0, helped=0)
    against: dict[tuple[str, str], Counter[str]] = {}
    for path in saves.newest_first(saves.OWN, saves.JOINED):
        file = RecordFile(path, lambda _: None)
        try:
            lines, _ = file.pick(None)
            saved = file.check(lines)
        except BadInput as error:
            warn(f"Skipped {error}")
            continue
        table, result = saved.table, saved.match.result
        seats = range(len(table.players))
        yours = table.humans if saves.is_own(path) else [seat for seat in seats if seat == lines[0].content.get("you")]
        if not result or not yours:
            continue
        totals.update(finished=1, shared=len(yours) > 1)
        if len(yours) == 1:
            won = result.winner == yours[0]
            helped = bool(result.undos) or any(turn.hinted for turn in saved.match.timeline)
            totals.update(wins=won, draws=result.reason == "draw", helped=helped)
            for kind in {table.players[seat].kind for seat in seats if seat != yours[0]}:
                against.setdefault((table.game.name, kind), Counter(games=0, wins=0)).update(games=1, wins=won)
    opponents = [{"game": game, "kind": kind, **counts} for (game, kind), counts in sorted(against.items())]
    return {**totals, "opponents": opponents}
