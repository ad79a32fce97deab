"""The guest's end of the protocol. It believes nothing that the rules do not confirm."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from hadronize.core import record
from hadronize.core.cards import SPECTATOR
from hadronize.core.decoding import agree, decode, field
from hadronize.core.errors import BadInput, ModError, clause
from hadronize.core.game import Game
from hadronize.core.language import tr
from hadronize.core.match import Turn
from hadronize.core.names import fold, parse_name, printable
from hadronize.core.retelling import retold
from hadronize.core.rules import Json
from hadronize.core.wording import brief
from hadronize.net import protocol
from hadronize.net.orders import NEWS, REACTIONS, RoomState, news_in_words, read_seconds
from hadronize.net.protocol import NetworkError, News, Roster
from hadronize.plugins.games import named_game
from hadronize.plugins.mods import mod_files, with_copies
from hadronize.store.rebuild import Record, open_record, rules_to_play
from hadronize.store.rooms import GAME_ID

Arrival = Json | NetworkError | str  # From the connection: a message, its end, or news of it for the player.


class Refused(NetworkError):
    def __init__(self, message: Json) -> None:
        super().__init__(retold(printable(str(message.get("message"))[:300].replace("\n", " "))))
        self.reason = message.get("reason")


def hello(code: str, key: str) -> str:
    able = {"records": record.VERSION, "orders": True}
    return record.encode({"type": "hello", "version": protocol.VERSION, "code": code, "key": key, **able})


def sit_or_watch(name: str | None) -> str:
    return record.encode({"type": "watch"} if name is None else {"type": "sit", "name": name})


def _broken(cause: object) -> NetworkError:
    return NetworkError(tr("The room sent a message that is wrong: {reason}.", reason=clause(cause)))


def read(text: str | bytes) -> Json:
    try:
        message = decode(text if isinstance(text, str) else "")
    except BadInput as error:
        raise _broken(error) from None
    if message.get("type") == "refused":
        raise Refused(message)
    return message


class Welcome(NamedTuple):
    game: Game
    mod_files: tuple[str, ...]  # Their names. A host of 1.1 or earlier sends none.


def read_welcome(message: Json) -> Welcome:
    if message.get("type") != "welcome" or message.get("version") != protocol.VERSION:
        raise NetworkError(tr(protocol.OTHER_VERSION, hosts=brief(message.get("version")), guests=protocol.VERSION))
    try:
        names = field({"mod_files": []} | message, "mod_files", list)[:20]
        return Welcome(named_game(field(message, "game", str)), tuple(printable(str(name))[:80] for name in names))
    except BadInput as error:
        raise _broken(error) from None


class Guest:
    """Call `receive` with each message from the host, and send what gathers in `outbox`."""

    def __init__(self, game: Game, name: str | None, copies: Sequence[str] = ()) -> None:
        """`copies` are the paths of the guest's own copies of the host's mod files."""
        self.game, self.name, self._copies = game, name, copies
        self.copy_error = ""  # Why the copies have been set aside, if they have.
        self.roster = Roster()
        self.room: RoomState | None = None  # A host of 1.1 or earlier sends none.
        self.seconds_left: float | None = None  # On the turn clock, when the host last said.
        self.news: list[str] = []  # Sentences for the player. The caller empties it.
        self.record: Record | None = None  # A new object for a new game, and when the host has gone back.
        self.seen: Record | None = None  # Once a game with secrets is over and whole, what had been shown of it.
        self._whole: Record | None = None  # That game's whole record, while its lines are coming.
        self.game_id = ""
        self.seat: int | None = None
        self.host_left = False
        self.can_take_back = False  # Whether the host lets a card be taken back.
        self.taken_back: tuple[str, int] | None = None  # What the latest `Match.take_back` returned.
        self.outbox: list[str] = []
        self._just_heard: News | None = None  # The previous message, if it was news.
        self._received = self._backlog = 0  # Lines received since the `game` message, and how many are old.
        self._sent: tuple[int, int] | None = None  # The number of our last decision, and the move.

    @property
    def behind(self) -> bool:
        """Whether lines of the game so far are still to come."""
        return self._received < self._backlog

    @property
    def to_move(self) -> bool:
        if not self.record or self.record.match.result or self.behind or self.record.match.is_formality:
            return False
        return self.record.match.seat == self.seat and not self._has_sent_move()

    def _has_sent_move(self) -> bool:
        """Whether we have sent the move for the open decision."""
        return bool(self.record and self._sent and self._sent[0] == len(self.record.match.steps) + 1)

    def move(self, move: int) -> None:
        assert self.record
        match = self.record.match
        self._sent = len(match.steps) + 1, move
        message = {"type": "move", "turn": match.state.turn, "move": move}
        self.outbox.append(record.encode(message | {"decision": self._sent[0]} if match.rules.asks else message))

    def take_back(self) -> None:
        assert self.record
        match = self.record.match
        self.outbox.append(record.encode({"type": "back", "turn": match.state.turn, "decision": len(match.steps) + 1}))

    def was_played_for_us(self, turn: Turn, number: int) -> bool:
        """Whether the host has just had a bot make our move."""
        return turn.seat == self.seat and self._received > self._backlog and self._sent != (number, turn.move)

    def receive(self, message: Json) -> None:
        cause, self._just_heard = self._just_heard, None
        try:
            match kind := field(message, "type", str):
                case "company":
                    before, self.roster = self.roster, Roster.read(message)
                    self.news += self.roster.news_since(before, cause)
                case "room":
                    earlier, self.room = self.room, RoomState.read(message)
                    self.news += self.room.news_since(earlier) if earlier else []
                case "news" if (news := str(message.get("news"))) in NEWS | REACTIONS:
                    name = parse_name(field(message, "name", str))
                    self._just_heard = News(news, name)
                    is_told = news == "moved" and fold(name) == fold(self.name or "")
                    self.news += [] if is_told else [news_in_words(news, name)]
                case "clock":
                    self.seconds_left = read_seconds(message, "seconds")
                case "declined":
                    self.news.append(str(Refused(message)))
                case "game":
                    self._game(message)
                case "start" | "step" | "turn" | "end" | "undo":
                    self._line(kind, message)
                case "bye":
                    self.host_left = True
        except (BadInput, ModError) as error:
            raise _broken(error) from None

    def _game(self, message: Json) -> None:
        game_id = field(message, "id", str)
        if not re.fullmatch(GAME_ID, game_id):  # It becomes a file's name.
            raise BadInput(f"{brief(game_id)} is not a game's id")
        if game_id != self.game_id:
            self.game_id, self.record, self._sent = game_id, None, None
            self.seat = None if self.name is None else field(message, "seat", int)
        self._received, self._backlog, self._whole = 0, field(message, "backlog", int), None
        if self.seen and (not self.record or self._backlog != len(self.seen.lines) + len(self.record.lines)):
            self.seen = self.record = None  # It is not the finished game that we hold.
        self.can_take_back = message.get("back") is True

    def _line(self, kind: str, line: Json) -> None:
        self._received += 1
        if not self.game_id or kind == "undo":
            raise BadInput(f"a {kind} line is out of place")
        if self.seen:  # We have come back, and all of it is sent again.
            return
        if self.record is None:
            self._start(line)
            return
        if self.record.match.rules.viewer is not None and (self._whole or (kind == "start" and self._received > 1)):
            self._unveil(line)
            return

        known = self.record.lines
        if self._received > len(known):
            self._add(line)
        elif self._received == 1:
            agree(known[0], line)
        elif not _agrees(known[self._received - 1], line):
            self._go_back([*known[: self._received - 1], line])

        if self._received == self._backlog:
            match = self.record.match
            taken, before_turn = match.card_to_take_back, 1 + len(match.steps) - len(match.open_steps)
            if taken and self._backlog == before_turn + taken[1]:
                self.taken_back, self._sent = match.take_back(), None
                del self.record.lines[self._backlog :]
            elif self._backlog < len(self.record.lines):
                self._go_back(known[: self._backlog])
            elif self._sent and self._has_sent_move():
                self.move(self._sent[1])  # It was lost with the connection.

    def _start(self, line: Json) -> None:
        self.record = self._open(line)
        table = self.record.table
        names = dict(enumerate(fold(player.name) for player in table.players))
        if (viewer := self.record.match.rules.viewer) not in (None, SPECTATOR if self.seat is None else self.seat):
            raise BadInput(f"it shows the game as seat {viewer} sees it")
        # Only a room that sends its state can change its game.
        is_other = table.game.name != self.game.name and not self.room
        if is_other or (self.seat is not None and names.get(self.seat) != fold(self.name or "")):
            raise BadInput("this is not the game or the seat that was joined")

    def _unveil(self, line: Json) -> None:
        """After a game with secrets, its whole record comes. It must obey the rules, and give all that we saw."""
        from hadronize.mods.secrets import LineFilter
        from hadronize.mods.seen import secrets_of

        if self._whole:
            self._whole = self._added(self._whole, line)
        else:
            self._whole = self._open(line)
        seen, whole = self.record, self._whole
        if whole.ended:
            assert seen and seen.match.rules.viewer is not None
            line_filter = LineFilter(secrets_of(seen.match.rules), seen.match.rules.viewer)
            is_whole = whole.match.rules.has_secrets and whole.match.rules.viewer is None
            if not is_whole or not _agrees(seen.lines, [line_filter.add(each) for each in whole.lines[:-1]]):
                raise BadInput("the whole game is not the one that was shown")
            self.seen, self.record, self._whole = seen, whole, None

    def _go_back(self, lines: list[Json]) -> None:
        """The host has resumed from an earlier save, so its game is not the one that we hold."""
        self.record, self._sent = self._open(lines[0]), None
        for line in lines[1:]:
            self._add(line)

    def _open(self, start: Json) -> Record:
        """A new record. It runs the guest's copies of the mod files and its packages, if all are here and fit."""
        plain = open_record(start)
        table = plain.table
        if not (plain.match.rules.is_loaded or self.copy_error or table.game.file) and (
            self._copies or not mod_files(table.mods)
        ):
            try:
                rules = rules_to_play(table._replace(mods=with_copies(table.mods, self._copies)))
                agree({"sheets": record.sheets(rules, start["version"])} if rules.asks else {}, start)
                return open_record(start, rules)
            except (BadInput, ModError) as error:
                self.copy_error = str(error)
        return plain

    def _add(self, line: Json) -> None:
        assert self.record
        if (added := self._added(self.record, line)) is not self.record:
            self.record, self._sent = added, None

    def _added(self, held: Record, line: Json) -> Record:
        """The record with that line. It is a new one, if the guest's copies of the mods have had to be set aside."""
        try:
            held.add(line)
        except (BadInput, ModError) as error:
            if held.table.is_bundled or not held.match.rules.is_loaded:
                raise
            # The host decides, so the game goes on without the copies.
            # Translators: "it" is the guest's copy of a mod.
            differs = tr("It plays a turn differently from the room's.")
            self.copy_error = str(error) if isinstance(error, ModError) else differs
            start, *rest = held.lines
            held = self._open(start)
            for each in (*rest, line):
                held.add(each)
        return held


def _agrees(known: object, line: object) -> bool:
    try:
        agree(known, line)
    except BadInput:
        return False
    return True
