"""What a flow may know of the front end that it serves, and what it can hand over without awaiting a reply."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from typing import TYPE_CHECKING

from hadronize.core.rules import Json
from hadronize.core.text import Text
from hadronize.present.scenes import Block

if TYPE_CHECKING:
    from hadronize.net.audience import GuestPage


class Frontend(ABC):
    """The defaults are those of the page, which has no terminal around it."""

    attended = True  # Whether a person is there, and not a program.
    can_ask = True  # Whether a person can at least be asked if they trust a file.
    has_board = True  # If not, a review is in words, and a long list is cut short.
    has_shell = False  # Whether it is in a terminal, where users name files, use the network and keep what is printed.
    json = False
    can_copy = False  # Whether it has `copy`. A page has a button of its own beside any lines to copy.
    bookmark = ""  # Where the person is, for a reload: a save, a link, or an entry of the home menu.
    has_work = False  # Whether the flow has work to do between replies, so the front end should not sleep.
    where_games_are = ""  # A warning, if games are kept somewhere that may be cleared.
    behind: Callable[[], None] | None = None  # A flow sets it while a game goes on behind its menu.
    _printed: tuple[tuple[Text, ...], ...] = ()

    @abstractmethod
    def note(self, text: str) -> None:
        """Pass on news or a warning. It may be called from any thread."""

    def meanwhile(self) -> None:
        """Call this often while a menu or a document is up. It raises CalledAway if a game needs the screen."""
        if self.behind:
            self.behind()

    def part(self, last_words: Sequence[str]) -> None:
        """The viewer has left the table. Show the last notices."""
        for text in last_words:
            self.note(text)

    def print(self, blocks: Sequence[Block]) -> None:  # noqa: B027
        """Leave the blocks where they can be copied, as in a terminal's scrollback."""

    def print_once(self, lines: Sequence[Text]) -> None:
        """As `print`, unless the same lines have been printed already."""
        if (lines := tuple(lines)) not in self._printed:
            self._printed = (*self._printed, lines)
            self.print(lines)

    def copy(self, lines: Sequence[str]) -> str:
        """Put the lines on the clipboard, and return a sentence that says so."""
        raise NotImplementedError

    def download(self, name: str, text: str) -> None:  # noqa: B027
        """Without a shell, hand the person a file."""

    def echo(self, *lines: Json) -> None:  # noqa: B027
        """Called with each line that `--json` prints."""

    def loading(self) -> AbstractContextManager[None]:
        """A context to start bots in, since they keep the streams that they start with."""
        return nullcontext()

    def wait_for_bot(self, work: Callable[[], None]) -> None:
        """Return once the work is done. Raises Quit if the person leaves first."""
        work()

    def invite(self, heading: str, addresses: Sequence[str]) -> None:  # noqa: B027
        """Show how guests can come."""

    def guest_page(self) -> "GuestPage | None":
        """The page that a host here serves to guests in a browser."""
        return None

    def open_browser(self) -> None:  # noqa: B027
        """With a shell, serve the page on this machine until the person stops it."""

    def settings(self) -> None:  # noqa: B027
        """Let the person change how things look here."""
