"""Who may speak to a room: the version, the room's code, and the limits on trying."""

from collections import deque
from collections.abc import Iterable

from hadronize.core.decoding import field
from hadronize.core.errors import BadInput
from hadronize.core.rules import Json
from hadronize.core.wording import brief
from hadronize.net import protocol
from hadronize.net.protocol import same_secret
from hadronize.store.rooms import is_key


class Refusal(Exception):
    """It ends one connection. The reason is the protocol's word, and the message is for a person."""

    def __init__(self, reason: str, message: str) -> None:
        self.reason, self.message = reason, message


class RateLimit:
    """One connection's messages."""

    def __init__(self) -> None:
        self._recent: deque[float] = deque(maxlen=protocol.MESSAGES_A_SECOND)

    def count(self, now: float) -> None:
        if len(self._recent) == self._recent.maxlen and now - self._recent[0] < 1:
            raise Refusal("limit", f"The host takes at most {protocol.MESSAGES_A_SECOND} messages a second.")
        self._recent.append(now)


class Admission:
    def __init__(self, code: str, record_version: int) -> None:
        self._code, self._record_version = code, record_version
        self._wrong_codes: deque[tuple[float, str]] = deque(maxlen=1000)  # When, and from which address.

    def check_hello(self, hello: Json, address: str, seat_keys: Iterable[str], now: float) -> str:
        """The key that a good hello gives."""
        if (version := field(hello, "version", int)) != protocol.VERSION:
            raise Refusal(
                "version", f"The host speaks protocol {protocol.VERSION}, not {brief(version)}. Use the same release."
            )
        code, key = field(hello, "code", str), field(hello, "key", str)
        if not is_key(key):
            raise BadInput("its key is shorter than 16 characters")

        tries = sum(source == address and now - when < 60 for when, source in self._wrong_codes)
        # Behind a tunnel all share one address, so a seat's key gets in regardless.
        if tries >= protocol.WRONG_CODES_A_MINUTE and not any(same_secret(key, each) for each in seat_keys):
            raise Refusal("limit", "Too many wrong codes have come from this address. Wait a minute.")
        if not same_secret(code.upper(), self._code):
            self._wrong_codes.append((now, address))
            raise Refusal("code", f"The room code {brief(code)} is wrong. Copy the whole command from the host.")
        if field({"records": 1} | hello, "records", int) < self._record_version:
            raise Refusal("version", "This game has rules or cards that your release cannot show. Upgrade Hadronize.")
        return key
