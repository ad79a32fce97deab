"""Who may speak to a room: the version, the room's code, and the limits on trying."""

from collections import deque
from collections.abc import Iterable
from threading import Lock

from hadronize.core.decoding import field
from hadronize.core.errors import BadInput
from hadronize.core.language import N_
from hadronize.core.rules import Json
from hadronize.core.wording import brief
from hadronize.net import protocol
from hadronize.net.protocol import is_among, same_secret
from hadronize.store.rooms import is_key

MOST_ADDRESSES = 20_000  # The most addresses that one quota remembers.


class Refusal(Exception):
    """Raised to end one connection. The reason is the protocol's word, and the message is for a person, in English."""

    def __init__(self, reason: str, message: str) -> None:
        self.reason, self.message = reason, message


class RateLimit:
    """The limit on one connection's messages in a second."""

    def __init__(self, *, is_standing: bool) -> None:
        self._is_standing = is_standing
        self._recent: deque[float] = deque(maxlen=protocol.MESSAGES_A_SECOND)

    def count(self, now: float) -> None:
        if len(self._recent) == self._recent.maxlen and now - self._recent[0] < 1:
            told = N_(
                "The server takes at most {most} messages a second."
                if self._is_standing
                else "The host takes at most {most} messages a second."
            )
            raise Refusal("limit", told.format(most=protocol.MESSAGES_A_SECOND))
        self._recent.append(now)


class Quota:
    """Something that each address may do only so often."""

    def __init__(self, most: int, seconds: float) -> None:
        self._most, self._seconds, self._lock = most, seconds, Lock()
        self._times: dict[str, list[float]] = {}  # By address, with the most recent address last.

    def is_spent(self, address: str, now: float) -> bool:
        times = self._times.get(address, [])
        return len(times) >= self._most and now - times[0] < self._seconds

    def spend(self, address: str, now: float) -> None:
        with self._lock:
            self._times[address] = [*self._times.pop(address, ()), now][-self._most :]
            if len(self._times) > MOST_ADDRESSES:
                del self._times[next(iter(self._times))]


class WrongCodes(Quota):
    def __init__(self, *, is_standing: bool) -> None:
        super().__init__(protocol.WRONG_CODES_A_MINUTE, 60)
        self._is_standing = is_standing

    def check(self, hello: Json, address: str, seat_keys: Iterable[str], now: float, *, is_right: bool) -> None:
        code, key = field(hello, "code", str), field(hello, "key", str)
        # Behind a tunnel all share one address, so a seat's key gets in regardless.
        if self.is_spent(address, now) and not is_among(key, seat_keys):
            raise Refusal("limit", N_("Too many wrong codes have come from this address. Wait a minute."))
        if not is_right:
            self.spend(address, now)
            told = N_(
                "The room code {code} is wrong, or its room has expired. Copy the whole link."
                if self._is_standing
                else "The room code {code} is wrong, or its room has closed. Copy the whole address from the host."
            )
            raise Refusal("code", told.format(code=brief(code)))


class Admission:
    def __init__(self, code: str, record_version: int, *, is_standing: bool = False) -> None:
        self._code, self.record_version, self._is_standing = code, record_version, is_standing
        self._wrong_codes = WrongCodes(is_standing=is_standing)

    def check_hello(self, hello: Json, address: str, seat_keys: Iterable[str], now: float) -> str:
        """Returns the guest's key. Raises Refusal or BadInput unless the hello is good."""
        if (version := field(hello, "version", int)) != protocol.VERSION:
            told = protocol.SERVERS_OTHER_VERSION if self._is_standing else protocol.OTHER_VERSION
            raise Refusal("version", told.format(hosts=protocol.VERSION, guests=brief(version)))
        code, key = protocol.clean_code(field(hello, "code", str)), field(hello, "key", str)
        if not is_key(key):
            raise BadInput("its key is shorter than 16 characters")
        self._wrong_codes.check(hello, address, seat_keys, now, is_right=same_secret(code, self._code))
        if field({"records": 1} | hello, "records", int) < self.record_version:
            told = N_(
                "This game has secret cards or answers that your release cannot show. Upgrade Hadronize."
                if self.record_version > 3
                else "This game has rules or cards that your release cannot show. Upgrade Hadronize."
            )
            raise Refusal("version", told)
        return key
