"""A finished game in a few hundred letters, to go after the # of an address. It can name no outside code."""

import json
import re
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from typing import Any, NamedTuple

from hadronize.core.decoding import decode, field
from hadronize.core.errors import BadInput, HadronizeError
from hadronize.core.language import N_, tr
from hadronize.core.match import Match, ReadOnlyMatch
from hadronize.core.names import fold
from hadronize.core.rules import Json
from hadronize.core.table import HUMAN, Player, Table
from hadronize.games import GAMES
from hadronize.plugins.kinds import parse_kind
from hadronize.plugins.mods import load_rules
from hadronize.store.rebuild import read_draws, read_table

VERSION = 1
MOST_LETTERS = 16_000
MOST_BYTES = 400_000  # Once it is unpacked.
MOST_DECISIONS = 10_000
REVIEW, CHALLENGE = "game", "challenge"  # What a link is for, as it says itself.
PATTERN = re.compile(rf"({REVIEW}|{CHALLENGE})(?:=|%3[Dd])(\d{{1,4}})\.([\w-]*)", re.ASCII)
LEFT_OUT: Json = {"seed": None, "settings": {}, "mods": [], "moves": [], "hinted": []}  # The defaults of omitted keys.
FRIEND = N_("Your friend")  # Translators: the name of whoever has sent you a link. At most 20 cells.
# A challenge's record may hold one of these, so they are translated only where they are shown.
OTHERS = {f"Player {letter}": letter for letter in "ABCDEF"}

DAMAGED = N_("This link is damaged, or a part of it is missing. Ask for it again, and copy all of it.")
NEWER = N_("This link is from a newer Hadronize than this one. Open it again after an update.")


class Link(NamedTuple):
    purpose: str
    match: ReadOnlyMatch[Any]
    seat: int  # The sender's seat.
    fragment: str  # The link itself, without whatever came around it.

    @property
    def shown_table(self) -> Table:
        """The game's table, with the stand-in names such as "Your friend" translated."""
        names = {name: tr("Player {letter}", letter=letter) for name, letter in OTHERS.items()} | {FRIEND: tr(FRIEND)}
        players = tuple(Player(names.get(name, name), kind) for name, kind in self.match.players)
        return self.match.table._replace(players=players)

    @property
    def challenge_table(self) -> Table:
        """The same deal, with you in the sender's seat. The normal bot stands in for any other person."""
        table = self.match.table
        stand_in = parse_kind("bot", table.game)
        players = [Player(name, stand_in if kind == HUMAN else kind) for name, kind in table.players]
        players[self.seat] = Player("You", HUMAN)
        return table._replace(players=tuple(players))


def make_link(purpose: str, match: ReadOnlyMatch[Any], seat: int, seed: int | None = None) -> str:
    """Raises BadInput if the game can have no link. A guest's match lacks the seed, which its host gives at the end."""
    table, steps = match.table if seed is None else match.table._replace(seed=seed), match.steps
    assert match.result
    if not table.is_bundled:
        raise BadInput(
            tr("This game is not a bundled one, and a link never names outside code. Send its record instead.")
            if table.game.need
            else tr(
                "This game has a mod from a file or a package, and a link never names outside code."
                " Send its record instead."
            )
        )
    if purpose == CHALLENGE and table.seed is None:
        raise BadInput(tr("This game was dealt without a seed, so its deal cannot be played again as a challenge."))
    game = {
        "game": table.game.name,
        "seed": table.seed,
        "settings": dict(table.settings),
        "mods": table.mods,
        "players": [
            {"name": name, "kind": kind if table.game.is_stock(kind) else HUMAN} for name, kind in table.players
        ],
        "seat": seat,
        "moves": [step.move for step in steps],
        "chance": [match.opening_chance, *(step.chance for step in steps)] if table.seed is None else [],
        "hinted": [turn.turn for turn in match.timeline if turn.hinted],
        "undos": match.undos,
        "forfeited": match.result.forfeited,
    }
    text = json.dumps({key: value for key, value in game.items() if value or value == 0}, separators=(",", ":"))
    packed = zlib.compress(text.encode(), 9)
    # With zeros after it, a link ends in a letter. A chat takes a last "-" or "=" for punctuation.
    link = f"#{purpose}={VERSION}.{urlsafe_b64encode(packed + bytes(3 - len(packed) % 3)).decode()}"
    if len(link) > MOST_LETTERS or len(text) > MOST_BYTES or len(steps) > MOST_DECISIONS:
        raise BadInput(tr("This game is too long for a link."))
    return link


def read_link(text: str) -> Link:
    """Read a whole address or its fragment, even if a terminal or a mail has broken it into lines."""
    if len(text) > 2 * MOST_LETTERS:
        raise BadInput(
            tr("This is too long to be a link to a game, which has at most {most:,} letters.", most=MOST_LETTERS)
        )
    if not (found := PATTERN.search("".join(text.rpartition("#")[2].split()))):
        told = DAMAGED if "#" in text else N_("This is not a link to a game. One has {review} or {challenge} in it.")
        raise BadInput(tr(told, review=f"#{REVIEW}=", challenge=f"#{CHALLENGE}="))
    if int(found[2]) > VERSION:
        raise BadInput(tr(NEWER))
    try:
        unpacker = zlib.decompressobj()  # Its checksum catches any letter that has changed.
        content = unpacker.decompress(urlsafe_b64decode(found[3][: len(found[3]) // 4 * 4]), MOST_BYTES)
        game = LEFT_OUT | decode(content.decode())
        is_known = field(game, "game", str) in GAMES
        if unpacker.eof and is_known:
            match, seat = _replay(game), field(game, "seat", int)
            if match.result and seat in range(len(match.players)) and (found[1] == REVIEW or match.seed is not None):
                match.table = match.table._replace(players=_as_others(match.players, seat))
                return Link(found[1], match.read_only(), seat, f"#{found[1]}={found[2]}.{found[3]}")
    except (HadronizeError, ValueError, zlib.error):
        raise BadInput(tr(DAMAGED)) from None
    raise BadInput(tr(DAMAGED if is_known else NEWER))


def _replay(game: Json) -> Match[Any]:
    """Every move is played, so a link cannot claim a result that its moves do not give."""
    table = read_table(game | {"type": "start", "version": 1})
    if not table.is_bundled or any(kind != HUMAN and not table.game.is_stock(kind) for _, kind in table.players):
        raise BadInput("it names outside code")
    moves, hinted = field(game, "moves", list), set(map(str, field(game, "hinted", list)))
    chance: list[list[int] | None] = [None] * (len(moves) + 1)
    if table.seed is None:
        chance = [read_draws({"chance": draws}) for draws in field(game, "chance", list)]
    if len(moves) > MOST_DECISIONS or len(chance) != len(moves) + 1:
        raise BadInput("its moves are too many")
    match = Match(table, load_rules(table), chance[0])
    match.undos = max(0, field(game, "undos", int))
    for move, draws in zip(moves, chance[1:], strict=True):
        turn = match.submit(move) if draws is None else match.resubmit(move, draws)
        if str(turn.turn) in hinted and match.state.turn > turn.turn:
            match.mark_hinted()
    if "forfeited" in game and not match.result and field(game, "forfeited", int) in range(len(table.players)):
        match.forfeit(game["forfeited"])
    return match


def _as_others(players: tuple[Player, ...], sender: int) -> tuple[Player, ...]:
    """The players with "You" renamed, since that is someone else to the link's reader."""
    taken = {fold(name) for name, _ in players}
    spare = [name for name in (FRIEND, *OTHERS) if fold(name) not in taken]
    return tuple(
        Player(spare[seat != sender] if fold(name) == "you" else name, kind)
        for seat, (name, kind) in enumerate(players)
    )
