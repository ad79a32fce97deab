"""The next game's table, as a room's owner changes it. An order can name only stock bots and bundled mods."""

from collections.abc import Iterable, Sequence

from hadronize.core.decoding import field
from hadronize.core.errors import BadInput
from hadronize.core.names import NAMES, fold, parse_name
from hadronize.core.rules import Json
from hadronize.core.table import HUMAN, Player, Table
from hadronize.core.wording import brief, by_count, listed
from hadronize.games import find_game
from hadronize.net.orders import RoomState
from hadronize.plugins.mods import parse_mods, parse_settings


def rules_of(table: Table) -> Json:
    """As `with_rules` takes them."""
    return {"game": table.game.name, "settings": dict(table.settings), "mods": list(table.mods)}


def with_rules(table: Table, rules: Json) -> Table:
    """Each bot keeps its level, since another game, or another rule, may have other bots."""
    game, rules = find_game(field(rules, "game", str)), {"settings": {}, "mods": []} | rules
    offered = list(game.effects.bundled) if game.effects else []
    for mod in (mod for mod in field(rules, "mods", list) if mod not in offered):
        raise BadInput(
            f"A room cannot load the mod {brief(mod)}. {game.title} has {listed(offered or ['none'], 'and')}."
        )
    mods = parse_mods(rules["mods"], game)
    changed = Table(game, settings=parse_settings(game, field(rules, "settings", dict), mods), mods=mods)
    labels = (*table.game.levels.items(), *table.levels.items())
    levels = {kind: changed.levels.get(label, "") for label, kind in labels}

    def kind_now(kind: str) -> str:
        is_kept = kind == HUMAN or not table.game.is_stock(kind) or kind in game.kinds
        return levels.get(kind) or (kind if is_kept else changed.levels["Normal"])

    players = tuple(Player(name, kind_now(kind)) for name, kind in table.players)
    return changed._replace(players=players, seed=table.seed, folder=table.folder)


def with_bot(table: Table, details: Json, taken: Sequence[str], most: int) -> Table:
    """`taken` are the names of everyone at the table."""
    kind = field(details, "kind", str)
    if (kind := table.levels.get(kind.title(), kind)) not in (known := [*table.game.kinds, *table.levels.values()]):
        raise BadInput(f"A room cannot seat the bot {brief(kind)}. It has {listed(dict.fromkeys(known), 'and')}.")
    if len(taken) >= most:
        raise BadInput(f"The table is full: {table.game.title} takes {table.game.seat_limits} players.")
    free = next(name for name in NAMES[1:] if fold(name) not in map(fold, taken))
    name = parse_name(field({"name": free} | details, "name", str), taken)
    return table._replace(players=(*table.players, Player(name, kind)))


def after(previous: Table, players: Iterable[Player]) -> tuple[Player, ...]:
    """The first turn moves on by one, and newcomers sit last."""
    places = {player.name: place for place, player in enumerate(previous.rematch(None).players)}
    return tuple(sorted(players, key=lambda player: places.get(player.name, len(places))))


def why_no_start(room: RoomState, guest_counts: Sequence[int], *, all_here: bool) -> str:
    """The room has none of those numbers of guests. With `all_here`, any who are away do not count."""
    away = [name for name, status in room.roster.players if status != "here" and all_here]
    guests = len(room.roster.players) - len(away) - len(room.bots) - len(room.hosts)
    if (least := next((count for count in guest_counts if count > guests), None)) is None:
        return f"There are too many players for {room.rules_in_words}. Remove one first."
    if away:
        told = "To deal them in, choose 'Start with everyone' in the room's menu."
        return f"Not yet: there are too few players without {listed(away, 'and')}. {told}"
    if room.is_standing:
        more = by_count(least - guests, "1 more player", "{count} more players")
        return f"Not yet: the game needs {more}. Send a friend the link, or add a bot."
    return f"Not yet: the game needs {by_count(least, '1 guest', '{count} guests')}. Start once they are here."
