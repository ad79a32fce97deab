"""The full screen as a front end. What should outlast it is printed when it is given back."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, suppress
from functools import partial

from hadronize.core.match import Match
from hadronize.core.names import printable
from hadronize.core.series import Series
from hadronize.core.text import Text
from hadronize.draw.canvas import Canvas
from hadronize.games.view import make_view
from hadronize.present.standings import standings
from hadronize.session.prompts import Prompt
from hadronize.terminal.appearance import Appearance
from hadronize.terminal.frontend import Action, Frontend, PlayOn
from hadronize.terminal.input.errors import Quit
from hadronize.terminal.invitation import Invitation
from hadronize.terminal.screen.analysis import Analysis
from hadronize.terminal.screen.display import Display
from hadronize.terminal.screen.exercise import ExerciseScreen
from hadronize.terminal.screen.frame import Frame
from hadronize.terminal.screen.game import GameScreen
from hadronize.terminal.screen.lobby import LobbyScreen
from hadronize.terminal.screen.printing import print_board, print_lines
from hadronize.terminal.screen.questions import ScreenQuestions, draw_around
from hadronize.terminal.screen.reading import Reading, run_overlay
from hadronize.terminal.screen.settings import Settings
from hadronize.terminal.screen.title import draw_title
from hadronize.terminal.streams import warn


class Screen(Frontend):
    attended = True

    def __init__(self, appearance: Appearance) -> None:
        self.appearance = appearance
        self.display = Display(appearance)
        self.questions = ScreenQuestions(self.display)
        self._game: GameScreen | None = None
        self._early: list[str] = []  # Notes that the board is about to cover.
        self._due: list[Callable[[], None]] = []  # Printing that waits for the screen to be given back.
        self._lobby = LobbyScreen(self.display)

    def loading(self) -> AbstractContextManager[None]:
        return self.display.prints.diverted()

    def open(self, match: Match, people: Sequence[int], series: Series) -> None:
        self.match, self.view = match, make_view(match.table, match.rules, people, series.order(match.table))
        self._game = GameScreen(self.display, match, self.view, series)
        for text in self._early[-2:]:
            self.note(text)
        self._early = []
        self._game.draw()

    def pose(self, match: Match, title: str) -> None:
        self.match, self.view = match, make_view(match.table, match.rules, [match.state.active])
        self._game = ExerciseScreen(self.display, match, self.view, title)
        if self._early:
            self._game.notify(self._early.pop())
        self._early = []

    def explain(self, lines: Sequence[Text], *, figures: bool) -> None:
        assert isinstance(self._game, ExerciseScreen)
        self._game.explain(lines, figures=figures)

    def share(self, lines: Sequence[str]) -> None:
        if self._game:
            self._game.share(lines)
        self.print([Text(line, "copy") for line in lines])

    def analyze(self, match: Match, people: Sequence[int], turn: int | None) -> PlayOn | None:
        board = Analysis(self.display, match, make_view(match.table, match.rules, people), turn)
        with suppress(Quit):
            while not (chosen := board.poll(60)):
                pass
            return chosen
        self._leave_result(board.frame)
        return None

    def close(self) -> None:
        self._game, self._lobby, self._early = None, LobbyScreen(self.display), []
        self.display.release()
        self.display.prints.show()
        while self._due:
            self._due.pop(0)()

    def ask(self, prompt: Prompt, wait: float) -> Action | None:
        return (self._game or self._lobby).ask(prompt, wait)

    def invite(self, invitation: Invitation) -> None:
        self.close()  # It is printed as well, for a resumed game, which has no lobby.
        super().invite(invitation)
        self._lobby.invitation = invitation

    def wait_for_bot(self, work: Callable[[], None]) -> None:
        assert self._game
        self._game.wait_for_bot(work)

    def show(self, number: int, *, hurry: bool = False) -> None:
        assert self._game
        self._game.show(number, hurry=hurry)

    def undone(self) -> None:
        assert self._game
        self._game.undone()

    def hint(self) -> None:
        assert self._game
        self._game.hint()

    def tell(self, lines: Sequence[Text]) -> None:
        if self._game:
            self._game.tell(lines)
        else:
            self._lobby.add_news(" ".join(line.plain for line in lines))

    def note(self, text: str) -> None:
        if isinstance(self._game, ExerciseScreen):  # It has no log.
            self._game.notify(text)
            self._when_free(partial(warn, text))
        elif game := self._game:
            game.frame.log.notes.append((len(game.picture.past), Text(printable(text), "accent")))
            self.display.stale = True
        else:
            self._when_free(partial(warn, text))
            self._early.append(text)
            self._lobby.add_news(text)
            if self.display.taken and not self._lobby.is_open:  # A menu is waiting on whatever has this to say.
                self.display.draw(lambda canvas: draw_around(canvas, [Text(printable(text))], 0, 1, []))

    def finish(self, series: Series) -> None:
        assert self._game
        self._leave_result(self._game.frame, series)
        self._game.finish(series)

    def _leave_result(self, frame: Frame, series: Series | None = None) -> None:
        """Have the final board and the standings stay in the scrollback."""
        match, view = frame.match, frame.view
        self._when_free(partial(print_board, self.display, frame))
        last = [line for turn in match.timeline[-1:] for line in view.narrate(match.before(turn.turn), turn)]
        self.print([Text(), *last, Text(), *standings(match, view, series), Text()])

    def print(self, lines: Sequence[Text]) -> None:
        self._when_free(partial(print_lines, self.display, lines))

    def page(self, title: str, lines: Sequence[Text]) -> None:
        page, self._early = Reading(title, lines), []
        run_overlay(self.display, page, page.draw)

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
