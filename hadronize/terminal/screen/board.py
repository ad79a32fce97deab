"""A game on the screen: its picture, its animation, and the keys that work at any time."""

import time
from collections.abc import Callable, Sequence
from typing import Any

from hadronize.core.language import N_, language, tr
from hadronize.core.match import ReadOnlyMatch, Turn
from hadronize.core.names import printable
from hadronize.core.series import Series
from hadronize.core.text import Text, cell_len, fit, heading
from hadronize.draw.canvas import Canvas
from hadronize.games.view import Picture, View
from hadronize.present.manual import cards_text, rules_text
from hadronize.present.scenes import Quit
from hadronize.present.sharing import SHARE_KEY, links_text
from hadronize.terminal.input.decoder import Key
from hadronize.terminal.screen.display import Display, Event
from hadronize.terminal.screen.frame import Frame
from hadronize.terminal.screen.keybar import Keys
from hadronize.terminal.screen.reading import WIDEST, Reading
from hadronize.terminal.screen.settings import Settings

# Translators: a "key" message follows its key in the bottom row, as in "q quit". Keep it to a word or two.
ALWAYS: Keys = (("l", N_("key::log")), ("?", N_("key::rules")), ("o", N_("key::settings")), ("q", N_("key::quit")))
FRAME = 1 / 32  # Seconds. Waking up late costs a little, so this comes to 30 a second.
NOTICE = 3.0  # Seconds for which a notice shows.
STAYING = N_("These lines stay when you leave, to paste.")


class BoardScreen:
    def __init__(self, display: Display, match: ReadOnlyMatch, view: View[Any], series: Series | None = None) -> None:
        self.display, self.match, self.view = display, match, view
        self.frame = Frame(match, view, series)
        self.board = self.frame.board
        self.picture = Picture(*match.after_steps(len(match.steps)))
        self.keys: Keys = ALWAYS
        self._language = language()  # The language of the keys' labels. The settings may change it.
        self.message: Sequence[Text] = ()
        self.overlay: Reading | Settings | None = None
        self._notice: tuple[Text, float] | None = None  # A notice, and the time until which it shows.
        self.links: Sequence[Text] = ()  # The game's links, once they have been asked for. They stay in the scrollback.
        self._leaving = False  # What is still to be shown is then not animated.
        display.take()

    @property
    def can_share(self) -> bool:
        return bool(self.match.result)

    def draw(self) -> None:
        self.display.draw(self._picture)

    def draw_table(self, canvas: Canvas, message: Sequence[Text]) -> None:
        self.frame.draw(canvas, self.picture, self.keys, message)

    def notify(self, words: str) -> None:
        """Show a brief notice."""
        self._notice, self.display.stale = (Text(printable(words), "bad"), time.monotonic() + NOTICE), True

    def event(self, wait: float) -> Event | None:
        """The next event that the rules, the log and the settings do not take. Raises Quit."""
        event = self.display.event(wait if self._notice is None else min(wait, NOTICE))
        if self._notice and (isinstance(event, Key) or time.monotonic() > self._notice[1]):
            self._notice, self.display.stale = None, True
        if event is None:
            return None
        if self.overlay:
            self.display.stale = True
            if not self.overlay.handle(event):
                self.overlay = None
                self.display.guard.note("click" if isinstance(event, Key) and event.by_mouse else event.name)
            return None
        return None if isinstance(event, Key) and event.burst == 1 and self._common(event.name) else event

    def animate(self, turn: Turn, shown: int = 0) -> Event | None:
        """Show a turn happen, from that event on. A key or a click cuts it short, and is returned."""
        past, interruption = self.match.timeline[: turn.turn - 1], None
        steps = self.board.animate(self.match.before(turn.turn), turn) if self.display.appearance.pace else ()
        for state, beat, seconds, _ in (step for step in steps if step.event >= shown):
            if self.frame.title and state.turn != turn.turn:  # An exercise stops short of the next turn.
                break
            self.picture = Picture(state, past, beat=beat)
            if interruption := self.run(seconds, self._set_progress):
                break
        self.picture = Picture(turn.state, (*past, turn))
        return interruption

    def run(self, seconds: float, set_progress: Callable[[float], None]) -> Event | None:
        """Draw frames for that long at normal speed. It goes by the clock, so a slow terminal only gets fewer."""
        start, seconds = time.monotonic(), seconds * self.display.appearance.pace
        while not (self.overlay or self._leaving) and (now := time.monotonic()) < start + seconds:
            set_progress(min(1, (now - start + FRAME / 2) / seconds))
            self.draw()
            next_frame = min(now + FRAME, start + seconds)
            while True:
                event = self.event(max(0, next_frame - time.monotonic()))
                if event and (not event.pasted if isinstance(event, Key) else event.clicked):
                    return event
                if time.monotonic() >= next_frame:
                    break
        return None

    def _set_progress(self, progress: float) -> None:
        self.picture = self.picture._replace(progress=progress)

    def _picture(self, canvas: Canvas) -> None:
        if not isinstance(self.overlay, Reading):
            self.draw_table(canvas, [self._notice[0]] if self._notice else self.message)
        if self.overlay:
            self.overlay.draw(canvas)

    def _common(self, key: str) -> bool:
        log = self.frame.log
        if key == "q":
            self._leaving = True
            raise Quit
        if key == "?":
            listed = [
                Text.assemble("  ", (fit(name, max(11, cell_len(name) + 1)), "bold"), tr(does))
                for name, does in self.keys
            ]
            self.overlay = Reading(
                tr("Rules"), [*rules_text(self.view), Text(), heading(tr("keyboard::Keys")), *listed]
            )
        elif key == "l":
            width = min(WIDEST, self.display.size[0] - 2)
            self.overlay = Reading(tr("Log"), log.whole(self.picture.past, width), from_end=True)
        elif key == "c" and self.match.rules.hands(self.picture.state):
            self.overlay = Reading(tr("Cards"), cards_text(self.view, self.picture.state))
        elif key == SHARE_KEY and self.can_share:
            self.links = links_text(self.match, self.view)
            self.overlay = Reading(tr("verb::Share"), [*self.links, Text(), Text(tr(STAYING), "faint")])
        elif key == "o":
            self.overlay = Settings(self.display, player_colors=self.view.player_colors)
        elif key in ("wheelup", "pageup", "wheeldown", "pagedown"):
            log.scrolled = max(0, log.scrolled + (1 if key.endswith("up") else -1))
        else:
            return False
        self.display.stale = True
        return True
