"""How a room is run: what its people can ask of it, and how it tells them where things stand."""

from typing import NamedTuple

from hadronize.core.decoding import field
from hadronize.core.errors import BadInput
from hadronize.core.game import Game
from hadronize.core.language import N_, tr
from hadronize.core.names import printable
from hadronize.core.rules import Json
from hadronize.core.wording import by_count, commas
from hadronize.net.protocol import Roster
from hadronize.plugins.games import named_game

ORDERS_FOR_ALL = ("react",)  # The other orders are the owner's.
REACTIONS = {
    "hello": N_("reaction::Hello!"),
    "nice": N_("reaction::Nice one!"),
    "ouch": N_("reaction::Ouch!"),
    "thinking": N_("reaction::Thinking…"),
    "thanks": N_("reaction::Thanks!"),
    "good-game": N_("reaction::Good game!"),
}
# Each end words these itself, and the reactions, so that no free text crosses the network.
NEWS = {
    "moved": N_("A bot moved for {name}."),
    "replaced": N_("A bot has the seat of {name} for the rest of the game."),
    "unlocked": N_("The seat of {name} is open to whoever next joins with that name."),
    "removed": N_("{name} has been removed from the room."),
    "too-long": N_("This game has passed the server's limit on size, so {name} forfeits it."),
}
# Translators: in place of a name, before what a host who has no seat says.
THE_HOST = N_("The host")
NO_OWNER = N_("Waiting for a player who can start the game, from a browser or from release 1.2 or later.")
TIME_WAS_UP = N_("Your time was up, so a bot moved for you.")
LONGEST_CLOCK = 7 * 86400  # Seconds.


class Order(NamedTuple):
    name: str
    details: Json = {}

    def message(self) -> Json:
        return {"type": "order", "order": self.name, **self.details}


class RoomState(NamedTuple):
    """A room's state as one person sees it. Between games, the game, its rules and its bots are those of the next."""

    game: Game
    house_rules: tuple[str, ...] = ()
    bots: tuple[tuple[str, str], ...] = ()  # Each one's name and kind.
    clock: float | None = None  # Seconds for a decision.
    starts_at: int = 0  # The number of players at which the game starts by itself, or 0.
    is_standing: bool = False  # Whether a server keeps it, and not a host's terminal.
    is_playing: bool = False
    owner: str = ""  # Empty at a host's table, which the host owns.
    is_owner: bool = False
    you: str = ""  # A spectator and a host have no name here.
    # These are not in the message.
    roster: Roster = Roster()
    hosts: tuple[str, ...] = ()  # The people who sit at a host's own terminal.
    link: str = ""
    key: str = ""  # The key of the viewer's seat.

    def message(self) -> Json:
        told = {name: value for name, value in self._asdict().items() if name not in ("roster", "hosts", "link", "key")}
        return {"type": "room", **told, "game": self.game.name}

    @classmethod
    def read(cls, message: Json) -> "RoomState":
        def text(value: object) -> str:
            return printable(str(value)[:80].replace("\n", " "))

        bots = field(message, "bots", list)[:6]
        if any(not isinstance(bot, list) or len(bot) != 2 for bot in bots):
            raise BadInput("its bots are not names and kinds")
        return cls(
            named_game(field(message, "game", str)),
            tuple(map(text, field(message, "house_rules", list)[:40])),
            tuple((text(name), text(kind)) for name, kind in bots),
            read_seconds(message, "clock"),
            field(message, "starts_at", int),
            field(message, "is_standing", bool),
            field(message, "is_playing", bool),
            text(field(message, "owner", str)),
            field(message, "is_owner", bool),
            text(field(message, "you", str)),
        )

    @property
    def lacks_owner(self) -> bool:
        """Whether it is a server's room in which no player's program can give orders."""
        return self.is_standing and not self.owner

    @property
    def rules_in_words(self) -> str:
        return commas([self.game.worded(self.game.title), *self.game.rule_labels(self.house_rules)])

    @property
    def clock_in_words(self) -> str:
        # Translators: {time} is such as "2 minutes".
        return tr("Each move has {time}.", time=duration(self.clock)) if self.clock else tr("There is no turn clock.")

    @property
    def awaited(self) -> str:
        """A sentence that says what the lobby waits for."""
        if self.starts_at:
            return by_count(
                self.starts_at,
                "The game begins when 1 player is here.",
                "The game begins when {count} players are here.",
            )
        if self.is_owner:
            return tr("Start the game once everyone is here.")
        if self.lacks_owner:
            return tr(NO_OWNER)
        return tr("Waiting for {owner} to start." if self.owner else "Waiting for the host to start.", owner=self.owner)

    def news_since(self, earlier: "RoomState") -> list[str]:
        """The changes as sentences, apart from those of the roster."""
        news = []
        if (self.game, self.house_rules) != (earlier.game, earlier.house_rules):
            # Translators: {rules} is a game's title, and any house rules, between commas.
            news.append(tr("The next game is {rules}.", rules=self.rules_in_words))
        if self.clock != earlier.clock:
            news.append(self.clock_in_words)
        if self.owner and earlier.owner not in ("", self.owner):
            news.append(
                tr("You now run the room." if self.is_owner else "{owner} now runs the room.", owner=self.owner)
            )
        return news


def news_in_words(news: str, name: str) -> str:
    """`news` is a key of `NEWS` or `REACTIONS`."""
    if news in REACTIONS:
        # Translators: a player says one of the reactions, such as "Hello!".
        return tr("reaction::{name}: {words}", name=tr(name) if name == THE_HOST else name, words=tr(REACTIONS[news]))
    return tr(NEWS[news], name=name)


def read_seconds(message: Json, key: str) -> float | None:
    if (seconds := message.get(key)) is not None and not (type(seconds) in (int, float) and 0 <= seconds < 1e300):
        raise BadInput(f'its "{key}" is not a number of seconds')
    return seconds


def duration(seconds: float) -> str:
    if not seconds % 86400:
        return by_count(int(seconds // 86400), "1 day", "{count} days")
    if not seconds % 3600:
        return by_count(int(seconds // 3600), "1 hour", "{count} hours")
    if not seconds % 60:
        return by_count(int(seconds // 60), "1 minute", "{count} minutes")
    return by_count(seconds, "1 second", "{count} seconds", count=f"{seconds:g}")
