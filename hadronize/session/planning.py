"""The next game's table, as a room's owner changes it. An order can name only stock bots, and no file."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from hadronize.core import record
from hadronize.core.chance import random_seed
from hadronize.core.decoding import field
from hadronize.core.errors import BadInput
from hadronize.core.language import N_, tr
from hadronize.core.names import NAMES, fold, parse_name
from hadronize.core.rules import Json, Rules
from hadronize.core.table import GUEST, HUMAN, Player, Table
from hadronize.core.wording import brief, listed, sentences
from hadronize.net.orders import Order, RoomState
from hadronize.net.protocol import too_large, wire
from hadronize.plugins.games import find_game
from hadronize.plugins.mods import load_rules, name_of, parse_mods, parse_settings, seat_counts
from hadronize.plugins.registry import by_name, mod_plugins


class NextGame(NamedTuple):
    table: Table  # Without its guests.
    rules: Rules[Any]
    guests: int | None = None  # It starts by itself once that many have come.
    shuffle: bool = False

    @property
    def guest_counts(self) -> list[int]:
        """The numbers of guests that it can be played with."""
        own = len(self.table.players)
        return [count - own for count in seat_counts(self.table, self.rules) if count > own]

    def changed(self, order: Order, taken: Sequence[str]) -> "NextGame":
        """The next game after an order to set the rules, or to add or remove a bot. `taken` are the names in use."""
        table, details = self.table, order.details
        if order.name == "rules":
            check_size(rules := load_rules(table := with_rules(table, details)))
            return NextGame(table, rules, self.guests, details.get("shuffle") is True)
        if order.name == "bot":
            return self._replace(table=with_bot(table, details, taken, table.game.seats[-1]))
        staying = tuple(each for each in table.players if each.name != details["name"])
        return self._replace(table=table._replace(players=staying))

    def seated(self, names: Iterable[str], previous: Table | None) -> Table:
        """The table with these players. After a `previous` game, the first turn moves on, and newcomers sit last."""
        kinds = dict(self.table.players)
        table = self.table._replace(players=tuple(Player(name, kinds.get(name, GUEST)) for name in names))
        if previous:
            places = {player.name: place for place, player in enumerate(previous.rematch(None).players)}
            players = sorted(table.players, key=lambda player: places.get(player.name, len(places)))
            table = table._replace(players=tuple(players), seed=None)
        if self.shuffle:
            seed = random_seed() if table.seed is None else table.seed
            table = table._replace(players=table._replace(seed=seed).shuffled().players)
        return table


def check_size(rules: Rules[Any]) -> None:
    if cause := too_large(wire({"sheets": record.sheets(rules, rules.record_version)})):
        raise BadInput(cause)


def rules_of(table: Table) -> Json:
    """A table's game, settings and mods, in the form that `with_rules` takes."""
    return {"game": table.game.name, "settings": dict(table.settings), "mods": list(map(name_of, table.mods))}


def with_rules(table: Table, rules: Json) -> Table:
    """The table under the rules of an order. Each bot keeps its level, which may now be another kind."""
    is_same = rules.get("game") == table.game.name  # A host's own may be from a file.
    game = table.game if is_same else find_game(field(rules, "game", str), files=False)
    rules = {"settings": {}, "mods": []} | rules
    for mod in field(rules, "mods", list):
        if any(mod == plugin.name for plugin in mod_plugins(game)):
            continue
        offered = list(by_name(mod_plugins(game)))
        told = N_(
            "A room cannot load the mod {mod}. {game} has {mods}."
            if offered
            else "A room cannot load the mod {mod}. {game} has none."
        )
        raise BadInput(tr(told, mod=brief(mod), game=game.worded(game.title), mods=listed(offered or [""], "and")))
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
    """The table with the bot that an order asks for. `taken` are the names of everyone at the table."""
    kind = field(details, "kind", str)
    if (kind := table.levels.get(kind.title(), kind)) not in (known := [*table.game.kinds, *table.levels.values()]):
        kinds = listed(dict.fromkeys(known), "and")
        raise BadInput(tr("A room cannot seat the bot {kind}. It has {kinds}.", kind=brief(kind), kinds=kinds))
    if len(taken) >= most:
        game, limits = table.game.worded(table.game.title), table.game.seat_limits
        raise BadInput(tr("The table is full: {game} takes {limits} players.", game=game, limits=limits))
    free = next(name for name in NAMES[1:] if fold(name) not in map(fold, taken))
    name = parse_name(field({"name": free} | details, "name", str), taken)
    return table._replace(players=(*table.players, Player(name, kind)))


def why_no_start(room: RoomState, guest_counts: Sequence[int], *, all_here: bool) -> str:
    """Why a room whose number of guests is not in `guest_counts` cannot start. `all_here` counts nobody who is away."""
    away = [name for name, status in room.roster.players if status != "here" and all_here]
    guests = len(room.roster.players) - len(away) - len(room.bots) - len(room.hosts)
    if (least := next((count for count in guest_counts if count > guests), None)) is None:
        return tr("There are too many players for {rules}. Remove one first.", rules=room.rules_in_words)
    if away:
        return sentences(
            tr("Not yet: there are too few players without {names}.", names=listed(away, "and")),
            tr("To deal them in, choose 'Start with everyone' in the room's menu."),
        )
    # These are no plurals, since a guest's copy has to recognize them in English.
    if room.is_standing:
        more = least - guests
        told = N_(
            "Not yet: the game needs 1 more player." if more == 1 else "Not yet: the game needs {count} more players."
        )
        return sentences(tr(told, count=more), tr("Send a friend the link, or add a bot."))
    told = N_("Not yet: the game needs 1 guest." if least == 1 else "Not yet: the game needs {count} guests.")
    return sentences(tr(told, count=least), tr("Start once they are here."))
