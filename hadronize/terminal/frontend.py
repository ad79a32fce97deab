"""What the loop needs of the screen, or of the plain transcript that stands in for it."""

import sys
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from typing import TYPE_CHECKING, Any, NamedTuple

from hadronize.core.match import Match
from hadronize.core.rules import Json
from hadronize.core.series import Series
from hadronize.session.prompts import Command, Prompt
from hadronize.terminal.appearance import Appearance
from hadronize.terminal.invitation import Invitation
from hadronize.terminal.streams import is_dumb, is_terminal, warn

if TYPE_CHECKING:
    from hadronize.core.text import Text
    from hadronize.games.view import View
    from hadronize.terminal.input.questions import Questions


class PlayOn(NamedTuple):
    """From this turn of a game that has been looked over."""

    turn: int


Action = int | Command | PlayOn  # A move, or something else for the session to do.


class Frontend(ABC):
    appearance: Appearance
    questions: "Questions"
    attended: bool  # Whether a person is there to be offered a rematch.
    match: Match
    view: "View[Any]"

    def loading(self) -> AbstractContextManager[None]:
        """For starting bots, which keep the streams that they start with."""
        return nullcontext()

    def echo(self, *lines: Json) -> None:  # noqa: B027
        """Called with each line of the record."""

    def wait_for_bot(self, work: Callable[[], None]) -> None:
        """Return once the work is done. Raises Quit if the person leaves first."""
        work()

    def invite(self, invitation: Invitation) -> None:
        if is_terminal(sys.stderr) and not is_dumb():
            console = self.appearance.console(sys.stderr)
            palette = self.appearance.palette(console)
            if colors := palette.black_on_white:
                for line in invitation.qr_code(console.width):
                    console.print(line, style=palette.style(*colors))
        warn("\n".join(invitation.lines))

    def close(self) -> None:  # noqa: B027
        """Give the terminal back, if it was taken."""

    @abstractmethod
    def open(self, match: Match, people: Sequence[int], series: Series) -> None:
        """Show the match, as it stands, to the people in these seats."""

    @abstractmethod
    def pose(self, match: Match, title: str) -> None:
        """Show a position as an exercise."""

    @abstractmethod
    def explain(self, lines: Sequence["Text"], *, figures: bool) -> None:
        """Say something about the exercise, perhaps with the coach's figures."""

    @abstractmethod
    def share(self, lines: Sequence[str]) -> None:
        """Leave lines where they can be copied."""

    @abstractmethod
    def analyze(self, match: Match, people: Sequence[int], turn: int | None) -> PlayOn | None:
        """Go over a game with the person, from its summary or else from that turn."""

    @abstractmethod
    def ask(self, prompt: Prompt, wait: float) -> Action | None:
        """Show the prompt, and return what the person does within that many seconds. Raises Quit if they leave."""

    @abstractmethod
    def show(self, number: int, *, hurry: bool = False) -> None:
        """Show what came of the match's decision of that number."""

    @abstractmethod
    def undone(self) -> None:
        """The match has been taken back to an earlier turn."""

    @abstractmethod
    def hint(self) -> None:
        """Show the coach's figures for the open decision."""

    @abstractmethod
    def tell(self, lines: Sequence["Text"]) -> None:
        """Answer what the person has just done."""

    @abstractmethod
    def note(self, text: str) -> None:
        """Pass on news or a warning."""

    @abstractmethod
    def finish(self, series: Series) -> None:
        """Leave the final board and the standings where they stay."""

    @abstractmethod
    def print(self, lines: Sequence["Text"]) -> None: ...

    @abstractmethod
    def page(self, title: str, lines: Sequence["Text"]) -> None:
        """Show a text between questions, until it has been read."""

    @abstractmethod
    def settings(self) -> None:
        """Let the person change the appearance."""
