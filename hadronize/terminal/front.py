"""What a game needs of the screen, or of the plain transcript that stands in for it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from enum import Enum
from typing import TYPE_CHECKING, Any, TypeVar

from hadronize.core.errors import BadInput
from hadronize.core.game import Json
from hadronize.core.match import Match, Turn
from hadronize.terminal.look import Look

if TYPE_CHECKING:
    from rich.text import Text

    from hadronize.games.view import View
    from hadronize.terminal.questions import Questions

T = TypeVar("T")
Actions = Mapping[str, tuple[str, Callable[[], None]]]  # By key: what it is called, and what it does.


class Command(Enum):
    HINT = "h"
    UNDO = "u"


class Quit(Exception):
    """A player is leaving on purpose."""


class InputEnded(Exception):
    """There is nobody left to ask."""


class Front(ABC):
    look: Look
    questions: "Questions"
    attended: bool  # Whether a person is there to be offered a rematch.
    match: Match
    view: "View[Any]"

    def loading(self) -> AbstractContextManager[None]:
        """For starting bots, which keep the streams that they start with."""
        return nullcontext()

    def echo(self, line: Json) -> None:  # noqa: B027
        """Hear each line of the record."""

    def busy(self) -> None:  # noqa: B027
        """A user's bot is about to think, for who knows how long, and no key will be read meanwhile."""

    @abstractmethod
    def playing(self, match: Match, people: Sequence[int]) -> AbstractContextManager[None]:
        """Show the match, as it stands, to the people in these seats."""

    @abstractmethod
    def ask(self, offered: Collection[Command], overtaken: Callable[[], bool] | None = None) -> int | Command | None:
        """A legal move or a command from the active seat. None, if the game went on without it."""

    @abstractmethod
    def wait(self, arrival: Callable[[], T | None], status: Callable[[], str], actions: Actions) -> T:
        """Call `arrival`, which should block for a moment, until it brings something."""

    @abstractmethod
    def show(self, turn: Turn, *, hurry: bool = False) -> None: ...

    @abstractmethod
    def rewound(self) -> None:
        """The match has been taken back to an earlier turn."""

    @abstractmethod
    def tell(self, lines: Sequence["Text"]) -> None:
        """Answer the person who is choosing."""

    @abstractmethod
    def note(self, text: str) -> None:
        """Pass on news or a warning, from any thread."""

    @abstractmethod
    def finish(self) -> None:
        """After `playing`: leave the final board and the standings where they stay."""

    @abstractmethod
    def print(self, lines: Sequence["Text"]) -> None: ...

    @abstractmethod
    def listening(self) -> AbstractContextManager[Callable[[], bool]]:
        """Between games: gives a way to ask, without waiting, whether the person wants to leave."""

    @abstractmethod
    def offer(self, choices: Mapping[str, str]) -> str:
        """One of the keys. `q` is always among them."""


def make_front(look: Look) -> Front:
    if look.plain and look.json:
        raise BadInput("--plain and --json do not go together. Use one of them.")
    if look.on_screen:
        from hadronize.terminal.screen import Screen

        return Screen(look)
    from hadronize.terminal.plain import Plain

    return Plain(look)
