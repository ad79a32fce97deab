"""The one interface that the presenter has to a game."""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Event
from typing import TYPE_CHECKING

from hadronize.core.language import N_, tr
from hadronize.core.match import Match
from hadronize.session.prompts import Command, GameOver, Prompt
from hadronize.session.updates import Closed, Declined, Notice, Update

if TYPE_CHECKING:
    from hadronize.net.orders import Order, RoomState

Clock = Callable[[], float]

NETWORKED = N_("Hints and undo are off in a game over the network.")
NOT_NOW = N_("That cannot be done now.")
GUESTS_REASONS = {
    Command.TAKE_BACK: N_(
        "A card can be taken back only until something is drawn or another player is asked, and never with secrets."
    ),
    Command.HINT: NETWORKED,
    Command.UNDO: NETWORKED,
    Command.REMATCH: N_("Only the host can call a rematch."),
}


def guests_game_over(room: "RoomState | None") -> GameOver:
    if room and room.is_owner:
        return GameOver(commands=(Command.REMATCH,))
    if room and room.owner:
        return GameOver(tr("{owner} may start a rematch.", owner=room.owner))
    return GameOver(room.awaited if room and room.lacks_owner else tr("The host may start a rematch."))


def who_rematches(room: "RoomState") -> str:
    if room.lacks_owner:
        return room.awaited
    return tr("Only {owner} can call a rematch." if room.owner else GUESTS_REASONS[Command.REMATCH], owner=room.owner)


class Session(ABC):
    """Call `poll` until it gives None. Then `prompt` says what is awaited: act on it, or poll again.

    A command that does not apply changes nothing, and is answered with `Declined`.
    """

    networked = False
    caption = ""  # For the table's scene, such as "Daily #12".
    _followed: Match | None = None
    _followers: dict[int, Callable[[Match], Match]]  # By viewer, what gives their view of `_followed`.

    def __init__(self) -> None:
        self.wake = Event()  # Set from any thread when there is news, for a front end to sleep on.
        self._updates: deque[Update] = deque()
        self._meanwhile: Callable[[str], None] | None = None

    def poll(self) -> Update | None:
        """The next update. The game takes a step only once all earlier ones have been collected."""
        self.wake.clear()
        if not self._updates:
            self._step()
        return self._updates.popleft() if self._updates else None

    @contextmanager
    def news_to(self, meanwhile: Callable[[str], None]) -> Iterator[None]:
        """While nobody polls, as when a bot thinks, have news passed on at once, from the network's thread."""
        self._meanwhile = meanwhile
        try:
            yield
        finally:
            self._meanwhile = None

    def unreported(self) -> list[Update]:
        """The updates that are still due, for a front end that is stopping. The game takes no step."""
        return [self._updates.popleft() for _ in range(len(self._updates))]

    def notify(self, text: str) -> None:
        """Pass on news or a warning, from any thread."""
        if meanwhile := self._meanwhile:
            meanwhile(text)
        else:
            self._report(Notice(text))

    @property
    @abstractmethod
    def prompt(self) -> Prompt: ...

    @abstractmethod
    def submit(self, move: int) -> None:
        """Answer the open `Decision`."""

    def seen_by(self, match: Match, viewer: int) -> Match:
        """A game with secrets as one viewer knows it. That is a seat which is played here, or a spectator."""
        from hadronize.mods.seen import follower_for

        if self._followed is not match:
            self._followed, self._followers = match, {}
        seen: Match = self._followers.setdefault(viewer, follower_for(match.rules, viewer))(match)
        return seen

    @property
    def has_work(self) -> bool:
        """Whether polling gets something done meanwhile, so that a front end should not sleep at the prompt."""
        return False

    @property
    def room_state(self) -> "RoomState | None":
        """The room's state, if the game is over the network."""
        return None

    @property
    def seconds_left(self) -> float | None:
        """The time left on the turn clock, if one is running."""
        return None

    def order(self, order: "Order") -> None:
        """Ask something of the room."""
        self._decline(tr(NOT_NOW))

    def how_to_go_on(self) -> str:
        """What to tell a person who stops now. Empty if no game is under way."""
        return ""

    def why_not(self, command: Command, prompt: Prompt) -> str:
        """Why the command cannot be given at the open prompt. Empty if it can."""
        return "" if command in prompt.commands else self._reason(command)

    def _reason(self, command: Command) -> str:
        """Why the command is not on offer."""
        return tr(GUESTS_REASONS.get(command, NOT_NOW))

    def do(self, command: Command) -> None:
        if reason := self.why_not(command, self.prompt):
            self._decline(reason)
        else:
            getattr(self, f"_{command.value}")()

    def branch(self, turn: int) -> None:
        """Once the game is over, play on from that turn as a new one."""
        self._decline(tr(NOT_NOW))

    def leave(self) -> None:
        """Stop on purpose. Poll on until `Closed`."""
        self._report(Closed())

    def _step(self) -> None:  # noqa: B027
        """Do the next thing that needs no person, if there is one."""

    def _report(self, *updates: Update) -> None:
        self._updates.extend(updates)
        self.wake.set()

    def _decline(self, text: str) -> None:
        self._report(Declined(text))
