"""Which guest has which seat, and whether they are there."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from hadronize.core.errors import BadInput
from hadronize.core.names import fold, parse_name
from hadronize.core.wording import brief
from hadronize.net.admission import Refusal
from hadronize.net.protocol import Peer, Presence, same_secret


@dataclass
class Seat:
    key: str
    peer: Peer | None = None
    handed_over: bool = False
    saw_end: bool = False  # Whether the end of the game has been sent to this guest.

    @property
    def status(self) -> str:
        return "here" if self.peer else "bot" if self.handed_over else "away"


class Seating:
    def __init__(self, own: Sequence[str], places: int, keys: Mapping[str, str] | None = None) -> None:
        """`own` are the host's players, `places` the most guests, and `keys` those of a resumed game."""
        self.own, self.places = own, places
        self.guests = {name: Seat(key) for name, key in (keys or {}).items()}
        self.started = keys is not None

    @property
    def players(self) -> list[Presence]:
        return [*map(Presence, self.own), *(Presence(name, seat.status) for name, seat in self.guests.items())]

    def sit(self, peer: Peer, key: str, name: str) -> tuple[str, Peer | None]:
        """The seat's name, and the connection that held it until now."""
        name = next((seated for seated in self.guests if fold(seated) == fold(name)), name)
        seat = self.guests.get(name)
        if seat and same_secret(key, seat.key):
            earlier, seat.peer, seat.handed_over = seat.peer, peer, False
            return name, earlier
        if seat and self.started:
            raise Refusal(
                "name",
                f"The seat of {brief(name)} is taken back only with its key, and that key is missing here."
                " It is kept where you first joined from. Rejoin from there, or watch.",
            )

        # Before the start, a seat that waits for a phone gives way to someone who is here.
        away = [] if self.started else [each for each, held in self.guests.items() if not held.peer]
        ousted = [name] if name in away else away[-1:] if len(self.guests) >= self.places else []
        staying = {each: held for each, held in self.guests.items() if each not in ousted}
        try:
            name = parse_name(name, [*self.own, *staying])
        except BadInput as error:
            raise Refusal("name", str(error)) from None
        if self.started:
            raise Refusal("started", "The game has already started. You can still come with --watch.")
        if len(staying) >= self.places:
            raise Refusal("full", "The table is full. You can still come with --watch.")
        self.guests = staying | {name: Seat(key, peer)}
        return name, None

    def leave(self, peer: Peer, name: str, *, expected_back: bool) -> None:
        """Once the game has started, a seat always waits for its guest."""
        if self.guests[name].peer is peer:
            self.guests[name].peer = None
            if not self.started and not expected_back:
                del self.guests[name]
