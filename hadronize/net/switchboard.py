"""A server's entrance: it hands each connection to the room whose code it gives."""

from collections import Counter
from collections.abc import Callable
from threading import Lock

from hadronize.core.decoding import decode, field
from hadronize.core.errors import BadInput
from hadronize.core.language import ENGLISH
from hadronize.net import protocol
from hadronize.net.admission import Refusal, WrongCodes
from hadronize.net.door import SERVER_HEARD_NOTHING, SERVER_IS_BUSY, refuse
from hadronize.net.protocol import Peer, clean_code
from hadronize.net.room import Room

CONNECTIONS, FROM_ONE_ADDRESS = 5000, 200


class Switchboard:
    most_bytes, most_strangers = protocol.GUEST_MESSAGE_BYTES, 2000
    has_many_rooms = True

    def __init__(
        self, find: Callable[[str], Room | None], clock: Callable[[], float], log: Callable[[str], None]
    ) -> None:
        """`find` gives the room with a code. It may take a while, and may raise Refusal."""
        self._find, self._clock, self._log = find, clock, log
        self._lock, self._wrong_codes = Lock(), WrongCodes(is_standing=True)
        self._rooms: dict[Peer, Room | None] = {}  # None until its hello.
        self._addresses = Counter[str]()

    def connect(self, peer: Peer) -> None:
        with self._lock:
            if self._addresses[peer.address] >= FROM_ONE_ADDRESS or len(self._rooms) >= CONNECTIONS:
                refuse(peer, Refusal("limit", SERVER_IS_BUSY))
            else:
                self._rooms[peer] = None
                self._addresses[peer.address] += 1

    def receive(self, peer: Peer, text: str | bytes) -> None:
        if peer in self._rooms and (room := self._rooms.get(peer) or self._route(peer, text)):
            room.receive(peer, text)

    def disconnect(self, peer: Peer) -> None:
        with self._lock:
            if peer not in self._rooms:
                return
            room = self._rooms.pop(peer)
            self._addresses[peer.address] -= 1
            if not self._addresses[peer.address]:
                del self._addresses[peer.address]
        if room:
            room.disconnect(peer)

    def dismiss_if_silent(self, peer: Peer) -> None:
        if room := self._rooms.get(peer):
            room.dismiss_if_silent(peer)
        elif peer in self._rooms:
            self._refuse(peer, Refusal("limit", SERVER_HEARD_NOTHING))

    def close(self) -> None:
        """Close every connection with no goodbye, so that everyone comes back once the server does."""
        with self._lock:
            rooms, self._rooms = self._rooms, {}
        for peer, room in rooms.items():
            (room or peer).close()

    def _route(self, peer: Peer, text: str | bytes) -> Room | None:
        language = ENGLISH
        try:
            hello = decode(text if isinstance(text, str) else "")
            language = protocol.page_language(hello) if hello.get("page") is True else ENGLISH
            room = self._find(clean_code(field(hello, "code", str)))
            keys = room.keys.values() if room else ()
            self._wrong_codes.check(hello, peer.address, keys, self._clock(), is_right=room is not None)
        except BadInput as error:
            return self._refuse(peer, Refusal("malformed", f"The server could not read a message: {error}."))
        except Refusal as refusal:
            if refusal.reason == "code":
                self._log(f"A wrong code came from {peer.address}.")
            return self._refuse(peer, refusal, language)
        with self._lock:
            if not room or peer not in self._rooms:
                return None
            self._rooms[peer] = room
        room.connect(peer)
        return room

    def _refuse(self, peer: Peer, refusal: Refusal, language: str = ENGLISH) -> Room | None:
        refuse(peer, refusal, language)
        self.disconnect(peer)
        return None
