"""What host and guest agree on: the version, the limits, and who is at the table."""

import json
import re
import secrets
from collections.abc import Iterable, Sequence
from typing import NamedTuple, Protocol
from urllib.parse import unquote

from hadronize.core.decoding import field
from hadronize.core.errors import BadInput, HadronizeError
from hadronize.core.language import ENGLISH, N_, find_language, tr
from hadronize.core.names import parse_name
from hadronize.core.rules import Json
from hadronize.core.wording import sentences

VERSION = 1

GUEST_MESSAGE_BYTES = 4096
HOST_MESSAGE_BYTES = 256 * 1024
MESSAGES_A_SECOND = 20  # From one guest, not counting the moves that are played.
CONNECTIONS = 100
SPECTATORS = 50
WRONG_CODES_A_MINUTE = 10  # From one address.
SILENCE = 10  # Seconds that a peer may take to introduce itself, to answer a ping, or to take a message.

CODE_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # No two of them look alike.
STATUSES = ("here", "away", "bot")
# Translators: both places are numbers of versions.
OTHER_VERSION = N_("The host speaks protocol {hosts}, not {guests}. Use the same release.")
# Translators: both places are numbers of versions.
SERVERS_OTHER_VERSION = N_("The server speaks protocol {hosts}, not {guests}. Use the same release.")
SHORTEN_MODS = N_("Its mods need fewer cards, or shorter texts.")


class NetworkError(HadronizeError):
    """The other end could not be reached, refused, or broke the protocol."""


class Peer(Protocol):
    """One connection. Neither method may block."""

    address: str

    def send(self, text: str) -> None: ...

    def close(self) -> None: ...


class News(NamedTuple):
    """Something that has happened to a player, or that they have said."""

    kind: str  # One of `orders.NEWS` or `orders.REACTIONS`.
    name: str


class Presence(NamedTuple):
    name: str
    status: str = "here"


class Roster(NamedTuple):
    """Who is in the room."""

    players: Sequence[Presence] = ()
    spectators: int = 0

    def message(self) -> Json:
        return {
            "type": "company",
            "players": [each._asdict() for each in self.players],
            "spectators": self.spectators,
        }

    @classmethod
    def read(cls, message: Json) -> "Roster":
        players = [
            Presence(parse_name(field(each, "name", str)), field(each, "status", str))
            for each in field(message, "players", list)
        ]
        if len(players) > 6 or any(each.status not in STATUSES for each in players):
            raise BadInput("its players are not a table")
        return cls(players, field(message, "spectators", int))

    def waiting_for(self, name: str) -> str:
        away = Presence(name, "away") in self.players
        return tr("Waiting for {name} to come back." if away else "Waiting for {name}.", name=name)

    def news_since(self, earlier: "Roster", cause: News | None = None) -> list[str]:
        """The changes as sentences. Each end words its own, so that no free text crosses the network.

        A change that its `cause` has already told of is left out.
        """
        before, now = dict(earlier.players), dict(self.players)
        words = {
            "here": N_("{name} is back."),
            "away": N_("{name} has left, or lost the connection."),
            "bot": N_("A bot now plays for {name}."),
        }
        news = [tr("{name} has left.", name=name) for name in before if name not in now and cause != ("removed", name)]
        for name, status in now.items():
            if name not in before and status == "here":
                news.append(tr("{name} is at the table.", name=name))
            elif name in before and before[name] != status and cause != ("replaced", name):
                news.append(tr(words[status], name=name))
        if self.spectators != earlier.spectators:
            news.append(self.spectators_in_words)
        return news

    @property
    def spectators_in_words(self) -> str:
        # Translators: how many spectators there are.
        return tr("Watching: {number}.", number=self.spectators)


def page_language(message: Json) -> str:
    """The language that a page asks for if we have it, and otherwise English."""
    return find_language(str(message.get("language"))) or ENGLISH


def wire(line: Json) -> str:
    """A line of the record as it is sent. In UTF-8, most scripts take a third of the room that they do in ASCII."""
    return json.dumps(line, separators=(",", ":"), ensure_ascii=False).encode(errors="backslashreplace").decode()


def too_large(text: str) -> str:
    """Why the text is too large to send to a guest. Empty if it is not."""
    if (size := len(text.encode())) <= HOST_MESSAGE_BYTES:
        return ""
    told = N_("A line of this game takes {size} KiB, and a guest can be sent at most {most}.")
    return sentences(tr(told, size=size // 1024, most=HOST_MESSAGE_BYTES // 1024), tr(SHORTEN_MODS))


def new_code(length: int = 8) -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(length))


def clean_code(typed: str) -> str:
    """A code may be typed in any case, with a dash or a space in it, or be taken with the full stop after it."""
    return re.sub(r"[^A-Z0-9]", "", unquote(typed).upper())


def same_secret(one: str, other: str) -> bool:
    return secrets.compare_digest(one.encode(errors="replace"), other.encode(errors="replace"))


def is_among(secret: str, others: Iterable[str]) -> bool:
    return any(same_secret(secret, each) for each in others)
