"""One game as the guests get it: its lines so far, and the one move that the host would now take."""

from collections.abc import Callable, Sequence
from typing import Any, Literal

from hadronize.core import record
from hadronize.core.cards import SPECTATOR
from hadronize.core.language import ENGLISH, speaking
from hadronize.core.match import Match, ReadOnlyMatch
from hadronize.core.rules import Json, Rules
from hadronize.core.series import Series
from hadronize.net.protocol import too_large, wire

TAKE_BACK = -1  # In place of a guest's move.


class _Stream:
    """The game as one viewer is sent it."""

    def __init__(self, rules: Rules[Any], viewer: int) -> None:
        self.texts: list[str] = []
        self.latest: list[str] = []
        self._tell: Callable[[Json], list[Json]] = lambda line: [line]
        self.watch: Callable[[ReadOnlyMatch], ReadOnlyMatch] = lambda match: match
        if rules.has_secrets:
            from hadronize.mods.seen import ViewerMatch, ViewerRecord

            self._tell, self.watch = ViewerRecord(rules, viewer).add, ViewerMatch(viewer)

    def add(self, line: Json) -> str:
        """Returns why the line is too large, if it is. A refusal replaces it, or a guest would drop at each return."""
        self.latest, fault = [], ""
        for text in map(wire, self._tell(line)):
            fault = (cause := too_large(text)) or fault
            self.latest.append(
                record.encode({"type": "refused", "reason": "size", "message": cause}) if cause else text
            )
        self.texts += self.latest
        return fault


class Relay:
    def __init__(self, game_id: str, match: Match, past: Sequence[Json], series: Series) -> None:
        """`past` are the game's lines so far, and `series` is the tally before this game."""
        self.game_id, self._match, self.series = game_id, match, series
        self._names = [player.name for player in match.table.players]
        self.record_version = match.rules.record_version
        seats = range(len(self._names)) if match.rules.has_secrets else ()  # If not, all are sent what a spectator is.
        self._streams = {viewer: _Stream(match.rules, viewer) for viewer in (SPECTATOR, *seats)}
        self.fault = ""  # Why guests cannot follow this game, if a line has been too large for them. In English.
        for line in past:
            self.add(line)

    def add(self, line: Json) -> None:
        """The match is read here, on the game's thread, and never from the network's."""
        self.match = match = self._match.read_only()  # As it stood at this line.
        self.ended = line["type"] == "end"
        self.move: int | None = None  # The guest's answer, checked, once it has come.
        self._turn, self._mover = match.state.turn, self._names[match.seat]
        self._decision = len(match.steps) + 1 if match.rules.asks else None
        self._moves = () if match.result else match.rules.moves(match.state)

        if line["type"] == "start":  # The seed would give the deal away, so it waits for the end.
            line = line | {"seed": None}
        elif self.ended and match.seed is not None:
            line = line | {"seed": match.seed}
        with speaking(ENGLISH):
            for stream in self._streams.values():
                self.fault = stream.add(line) or self.fault

    def lines(self, seat: int | None) -> list[str]:
        """All the lines that have been sent to a seat, or to spectators."""
        return self._stream(seat).texts

    def latest(self, seat: int | None) -> list[str]:
        """The messages for a seat, or for spectators, that came of the last line added."""
        return self._stream(seat).latest

    def seen_by(self, seat: int | None) -> ReadOnlyMatch:
        return self.match if self.match.result else self._stream(seat).watch(self.match)

    def _stream(self, seat: int | None) -> _Stream:
        return self._streams.get(SPECTATOR if seat is None else seat) or self._streams[SPECTATOR]

    def seat(self, name: str | None) -> int | None:
        return self._names.index(name) if name in self._names else None

    def backlog(self, name: str | None) -> list[str]:
        """The messages that bring a guest or a spectator who comes in now up to date."""
        lines = self.lines(self.seat(name))
        header = {"type": "game", "id": self.game_id, "seat": self.seat(name), "backlog": len(lines)}
        return [record.encode(header | {"back": True} if self.match.rules.asks else header), *lines]

    def is_open(self, turn: int, decision: object) -> bool:
        """Whether those numbers, as the protocol gives them, are of the decision that is awaited."""
        return turn == self._turn and self._decision in (None, decision)

    def offer(self, name: str | None, move: int | Literal["back"]) -> str | None:
        """Take a guest's move for the open decision, or give the protocol's reason for not taking it."""
        if not self._moves or self.move is not None:
            return "stale"
        if name != self._mover:
            return "seat"
        if not (self.match.card_to_take_back if move == "back" else move in self._moves):
            return "illegal"
        self.move = TAKE_BACK if move == "back" else move
        return None
