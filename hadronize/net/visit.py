"""The guest's end of the protocol. It believes nothing that the rules do not confirm."""

import re
from enum import Enum, auto

from hadronize.core import rebuild, record
from hadronize.core.errors import BadInput, ModError, brief
from hadronize.core.game import Game, Json
from hadronize.core.match import Turn
from hadronize.core.names import fold, printable
from hadronize.core.rebuild import Record
from hadronize.games import find_game
from hadronize.net import protocol
from hadronize.net.protocol import Company, NetworkError
from hadronize.store.reader import open_record


class Refused(NetworkError):
    def __init__(self, message: Json) -> None:
        super().__init__(printable(str(message.get("message"))[:300].replace("\n", " ")))
        self.reason = message.get("reason")


class Heard(Enum):
    COMPANY = auto()
    START = auto()
    TURN = auto()
    END = auto()
    BYE = auto()


def hello(code: str, key: str) -> str:
    return record.encode({"type": "hello", "version": protocol.VERSION, "code": code, "key": key})


def entrance(name: str | None) -> str:
    return record.encode({"type": "watch"} if name is None else {"type": "sit", "name": name})


def _broken(cause: object) -> NetworkError:
    return NetworkError(f"The host sent a message that is wrong: {str(cause).rstrip('.')}.")


def read(text: str | bytes) -> Json:
    try:
        message = rebuild.decode(text if isinstance(text, str) else "")
    except BadInput as error:
        raise _broken(error) from None
    if message.get("type") == "refused":
        raise Refused(message)
    return message


def read_welcome(message: Json) -> Game:
    if message.get("type") != "welcome" or message.get("version") != protocol.VERSION:
        raise NetworkError(
            f"The host speaks protocol {brief(message.get('version'))}, not {protocol.VERSION}. Use the same release."
        )
    try:
        return find_game(rebuild.field(message, "game", str))
    except BadInput as error:
        raise _broken(error) from None


class Visit:
    def __init__(self, game: Game, name: str | None) -> None:
        self.game, self.name = game, name
        self.company = Company()
        self.record: Record | None = None
        self.game_id = ""
        self.seat: int | None = None
        self._received = self._backlog = 0  # Lines of the record, on this connection.
        self._sent: tuple[int, int] | None = None  # The last turn that we moved on, and the move.
        self.outbox: list[str] = []

    @property
    def behind(self) -> bool:
        """Whether the lines that are coming are old ones."""
        return self._received < self._backlog

    @property
    def to_move(self) -> bool:
        if not self.record or self.record.match.result or self.behind:
            return False
        state = self.record.match.state
        return state.active == self.seat and not (self._sent and self._sent[0] == state.turn)

    def move(self, move: int) -> None:
        assert self.record
        self._sent = self.record.match.state.turn, move
        self._send_move()

    def _send_move(self) -> None:
        if self._sent:
            self.outbox.append(record.encode({"type": "move", "turn": self._sent[0], "move": self._sent[1]}))

    def was_played_for_us(self, turn: Turn) -> bool:
        """Whether the host has just had a bot make our move."""
        return turn.seat == self.seat and self._received > self._backlog and self._sent != (turn.turn, turn.move)

    def receive(self, message: Json) -> Heard | None:
        try:
            return self._handle(rebuild.field(message, "type", str), message)
        except (BadInput, ModError) as error:
            raise _broken(error) from None

    def _handle(self, kind: str, message: Json) -> Heard | None:
        if kind == "company":
            self.company = Company.read(message)
            return Heard.COMPANY
        if kind == "game":
            self._game(message)
        elif kind in ("start", "turn", "end", "undo"):
            return self._line(kind, message)
        return Heard.BYE if kind == "bye" else None

    def _game(self, message: Json) -> None:
        game_id = rebuild.field(message, "id", str)
        if not re.fullmatch("[0-9a-f]{16}", game_id):  # It becomes a file's name.
            raise BadInput(f"{brief(game_id)} is not a game's id")
        if game_id != self.game_id:
            self.game_id, self.record, self._sent = game_id, None, None
            self.seat = None if self.name is None else rebuild.field(message, "seat", int)
        self._received, self._backlog = 0, rebuild.field(message, "backlog", int)
        self._send_move()  # It may have been lost with the connection. If it was not, it is merely stale.

    def _line(self, kind: str, line: Json) -> Heard | None:
        self._received += 1
        if not self.game_id or kind == "undo":
            raise BadInput(f"a {kind} line is out of place")
        if self.record is None:
            self.record = open_record(line)
            names = dict(enumerate(fold(player.name) for player in self.record.table.players))
            if self.record.table.game is not self.game or (
                self.seat is not None and names.get(self.seat) != fold(self.name or "")
            ):
                raise BadInput("this is not the game or the seat that was joined")
            return Heard.START
        if self._received <= len(self.record.lines):
            rebuild.agree(self.record.lines[self._received - 1], line)
            return None
        self.record.add(line)
        return Heard.TURN if kind == "turn" else Heard.END
