"""The full screen as a front end. What should outlast it is printed when it is given back."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from functools import partial

from hadronize.core.names import printable
from hadronize.core.series import Series
from hadronize.core.text import Text
from hadronize.draw.canvas import Canvas
from hadronize.present.scenes import (
    Action,
    Block,
    Change,
    Document,
    Field,
    Menu,
    Quit,
    Reply,
    ReviewScene,
    Scene,
    TableScene,
)
from hadronize.present.standings import standings
from hadronize.present.table import TICK
from hadronize.session.prompts import Lobby
from hadronize.terminal.appearance import Appearance
from hadronize.terminal.blocks import as_text
from hadronize.terminal.frontend import TerminalFrontend
from hadronize.terminal.invitation import Invitation
from hadronize.terminal.screen.board import BoardScreen
from hadronize.terminal.screen.display import Display
from hadronize.terminal.screen.exercise import ExerciseScreen
from hadronize.terminal.screen.frame import Frame
from hadronize.terminal.screen.game import GameScreen
from hadronize.terminal.screen.lobby import LobbyScreen
from hadronize.terminal.screen.printing import print_board, print_lines
from hadronize.terminal.screen.questions import ScreenQuestions, draw_around
from hadronize.terminal.screen.reading import Reading, run_overlay
from hadronize.terminal.screen.review import ReviewScreen
from hadronize.terminal.screen.settings import Settings
from hadronize.terminal.screen.title import draw_title
from hadronize.terminal.streams import warn


class Screen(TerminalFrontend):
    can_copy = True

    def __init__(self, appearance: Appearance) -> None:
        self.appearance = appearance
        self.display = Display(appearance)
        self._game: GameScreen | None = None
        self._review: ReviewScreen | None = None
        self._early: list[str] = []  # Notes that the board is about to cover.
        self._due: list[Callable[[], None]] = []  # Printing that waits for the screen to be given back.
        self._lobby = LobbyScreen(self.display)
        self._is_covered = False  # Whether a menu was the last thing shown, as the room's is over a table.

    def show(self, scene: Scene) -> Reply | None:
        if self._review and not isinstance(scene, ReviewScene):
            self._leave_links(self._review)
            self._review = None
            if self._game:
                self._game.draw()
        was_covered, self._is_covered = self._is_covered, isinstance(scene, Menu | Field | Document)
        if was_covered and isinstance(scene, Lobby):
            self._lobby.come_back()
        elif was_covered and self._game and isinstance(scene, TableScene) and scene.change is not Change.OPENED:
            self._game.come_back()
        match scene:
            case TableScene():
                return self._at_table(scene)
            case ReviewScene():
                return self._in_review(scene)
            case Lobby():
                return self._lobby.ask(scene)
            case Document():
                reading, self._early = Reading(scene.title, as_text(scene.blocks)), []
                run_overlay(self.display, reading, reading.draw, self.meanwhile)
                return None
        ask = ScreenQuestions(self.display, self.meanwhile)
        return Reply(Action.CHOOSE, ask.menu(scene) if isinstance(scene, Menu) else ask.field(scene))

    def _at_table(self, scene: TableScene) -> Reply | None:
        if scene.change is Change.OPENED:
            self._leave_links(self._game)
            self._game = game = (ExerciseScreen if scene.title else GameScreen)(self.display, scene)
            early, self._early = self._early, []
            for text in early[-2:]:
                game.note(text)
            if not scene.title:  # An exercise is drawn once its words have come.
                game.draw()
            return None
        assert self._game
        self._game.follow(scene)
        if scene.change is Change.FINISHED:
            self._leave_result(self._game.frame, scene.series, scene.highlights)
            self.print(scene.compared)
        elif scene.change is Change.SHARED:
            self.print_once([Text(), *(Text(line, "copy") for line in scene.shared)])
        return self._game.show(scene, 0 if self.has_work else TICK)

    def _in_review(self, scene: ReviewScene) -> Reply | None:
        self._review = review = self._review or ReviewScreen(self.display, scene)
        try:
            return review.show(scene)
        except Quit:
            if not self._game:
                self._leave_result(review.frame)
            raise

    def loading(self) -> AbstractContextManager[None]:
        return self.display.bot_output.diverted()

    def close(self) -> None:
        self._leave_links(self._review)
        self._leave_links(self._game)
        self._game = self._review = None
        self._lobby, self._early = LobbyScreen(self.display), []
        self.display.release()
        self.display.bot_output.show()
        while self._due:
            self._due.pop(0)()

    def invite(self, heading: str, addresses: Sequence[str]) -> None:
        self.close()  # It is printed as well, for a resumed game, which has no lobby.
        super().invite(heading, addresses)
        self._lobby.invitation = Invitation(heading, addresses)

    def wait_for_bot(self, work: Callable[[], None]) -> None:
        assert self._game
        self._game.wait_for_bot(work)

    def note(self, text: str) -> None:
        if not self._game or isinstance(self._game, ExerciseScreen):  # There is no log to keep it.
            self._when_free(partial(warn, text))
        if self._game:
            self._game.note(text)
            return
        self._early.append(text)
        self._lobby.add_news(text)
        if self.display.taken and not self._lobby.is_open:  # A menu is waiting on whatever has this to say.
            self.display.draw(lambda canvas: draw_around(canvas, [Text(printable(text))], 0, 1, []))

    def _leave_result(self, frame: Frame, series: Series | None = None, highlights: Sequence[Text] = ()) -> None:
        """Have the final board and the standings stay in the scrollback."""
        match, view = frame.match, frame.view
        self._when_free(partial(print_board, self.display, frame))
        last = [line for turn in match.timeline[-1:] for line in view.narrate(match.before(turn.turn), turn)]
        self.print([Text(), *last, Text(), *standings(match, view, series), *highlights, Text()])

    def _leave_links(self, board: BoardScreen | None) -> None:
        if board and board.links:
            self.print([*board.links, Text()])

    def print(self, blocks: Sequence[Block]) -> None:
        self._when_free(partial(print_lines, self.display, as_text(blocks)))

    def copy(self, lines: Sequence[str]) -> str:
        return self.display.copy(lines)

    def settings(self) -> None:
        settings = Settings(self.display)

        def picture(canvas: Canvas) -> None:
            draw_title(canvas, canvas.height * 2 // 3)
            settings.draw(canvas)

        run_overlay(self.display, settings, picture)

    def _when_free(self, printing: Callable[[], None]) -> None:
        if self.display.taken:
            self._due.append(printing)
        else:
            printing()
