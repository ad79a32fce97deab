"""Which guest has which seat, whether they are there, and who runs the room."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from hadronize.core.errors import BadInput
from hadronize.core.language import N_
from hadronize.core.names import fold, parse_name
from hadronize.core.wording import brief
from hadronize.net.admission import Refusal
from hadronize.net.protocol import Peer, Presence, same_secret

OWNER_AWAY = 60  # Seconds for which an owner who has dropped still runs the room.
MOST_REMOVED = 50  # The most keys of removed guests that a room remembers.
MARKS = ("handed_over", "replaced", "unlocked", "missed", "gives_orders")  # What is stored of a seat, with its key.


@dataclass
class Seat:
    key: str
    peer: Peer | None = None
    handed_over: bool = False  # Whether a bot has the seat until its guest is back.
    replaced: bool = False  # Whether a bot has it for the rest of the game.
    unlocked: bool = False  # Whether the next guest with its name gets it, whatever their key.
    missed: bool = False  # Whether a bot has moved for it, and its guest has yet to be told.
    gives_orders: bool = False  # Whether its guest's program can run a room.
    saw_end: bool = False  # Whether the end of the game has been sent to this guest.
    away_since: float = 0

    @property
    def status(self) -> str:
        return "here" if self.peer else "bot" if self.handed_over or self.replaced else "away"


class Seating:
    def __init__(
        self,
        own: Sequence[str],
        places: int,
        keys: Mapping[str, str] | None = None,
        marks: Mapping[str, Sequence[str]] | None = None,
        *,
        standing: bool = False,
    ) -> None:
        """`own` are the host's players, `places` the most guests, and `keys` and `marks` those of a resumed game.

        A `standing` room has no host to run it, and keeps a seat for whoever is away.
        """
        self.own, self.places, self.standing = own, places, standing
        self.guests = {name: Seat(key) for name, key in (keys or {}).items()}
        for name, seat in self.guests.items():
            vars(seat).update({mark: True for mark in (marks or {}).get(name, ()) if mark in MARKS})
        self.started = keys is not None  # Whether a game is under way.
        self.removed: list[str] = []

    @property
    def players(self) -> list[Presence]:
        own, guests = map(Presence, self.own), [Presence(name, seat.status) for name, seat in self.guests.items()]
        return [*guests, *own] if self.standing else [*own, *guests]

    @property
    def marks(self) -> dict[str, list[str]]:
        return {name: [mark for mark in MARKS if getattr(seat, mark)] for name, seat in self.guests.items()}

    def owner(self, now: float) -> str:
        """The earliest guest who is here and can run the room, so that it goes back to its maker on their return."""
        able = {name: seat for name, seat in self.guests.items() if seat.gives_orders and not seat.replaced}
        near = (name for name, seat in able.items() if seat.peer or now < seat.away_since + OWNER_AWAY)
        return next(near, next(iter(able), "")) if self.standing else ""

    def sit(self, peer: Peer, key: str, name: str) -> tuple[str, Peer | None]:
        """Seat a guest, or raise Refusal. Returns the seat's name, and any connection that held it until now."""
        name = next((seated for seated in self.guests if fold(seated) == fold(name)), name)
        seat = self.guests.get(name)
        if seat and seat.replaced:
            told = N_("A bot has that seat for the rest of this game. You can still come with --watch.")
            raise Refusal("started", told)
        if seat and (seat.unlocked or same_secret(key, seat.key)):
            earlier, seat.peer, seat.key, seat.handed_over, seat.unlocked = seat.peer, peer, key, False, False
            return name, earlier
        if seat and self.started:
            told = N_(
                "The seat of {name} is taken back only with its key, and that key is missing here."
                " It is kept where you first joined from. Rejoin from there, ask whoever runs the room to let"
                " you back in, or watch."
            )
            raise Refusal("name", told.format(name=brief(name)))

        # Before a host's game, a seat that waits for a phone gives way to someone who is here.
        away = [] if self.started or self.standing else [each for each, held in self.guests.items() if not held.peer]
        ousted = [name] if name in away else away[-1:] if len(self.guests) >= self.places else []
        staying = {each: held for each, held in self.guests.items() if each not in ousted}
        try:
            name = parse_name(name, [*self.own, *staying])
        except BadInput as error:
            raise Refusal("name", str(error)) from None
        if self.started:
            raise Refusal("started", N_("The game has already started. You can still come with --watch."))
        if len(staying) >= self.places:
            raise Refusal("full", N_("The table is full. You can still come with --watch."))
        self.guests = staying | {name: Seat(key, peer)}
        return name, None

    def leave(self, peer: Peer, name: str, *, expected_back: bool, now: float = 0) -> None:
        """A guest's connection has ended. Their seat is kept during a game, or if they are `expected_back`."""
        if (seat := self.guests.get(name)) and seat.peer is peer:
            seat.peer, seat.away_since = None, now
            if not self.started and not expected_back:
                del self.guests[name]

    def vacate(self, name: str, *, for_good: bool) -> Peer | None:
        """Take a seat from its guest, and return their connection. In a game a bot gets it. `for_good` bars the key."""
        seat = self.guests[name]
        peer, seat.peer, seat.replaced = seat.peer, None, True
        if for_good:
            self.removed = [*self.removed, seat.key][-MOST_REMOVED:]
        if not self.started:
            del self.guests[name]
        return peer

    def end_game(self) -> None:
        self.started = False
        self.guests = {name: seat for name, seat in self.guests.items() if not seat.replaced}
        for seat in self.guests.values():
            seat.handed_over = False
