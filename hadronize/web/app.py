"""A session's front end in a browser: each update becomes a message, and each message a command."""

from collections.abc import Callable
from contextlib import ExitStack
from typing import Any

from hadronize.core.decoding import field
from hadronize.core.errors import BadInput, HadronizeError
from hadronize.core.match import Match
from hadronize.core.rules import Json
from hadronize.core.series import Series
from hadronize.games.view import View, make_view
from hadronize.pages.review import PageReview
from hadronize.pages.scene import encode, rules_message, scene_message
from hadronize.plugins.kinds import outside_code
from hadronize.plugins.mods import load_rules
from hadronize.session import updates
from hadronize.session.local import LocalSession
from hadronize.session.own import OwnSession
from hadronize.session.prompts import Command, Decision
from hadronize.session.resume import SavedGame
from hadronize.store.preferences import remember_table
from hadronize.web.form import home_message, openable_saves, read_form

COMMANDS = {command.value: command for command in (Command.HINT, Command.UNDO, Command.REMATCH)}


class WebApp:
    _view: View[Any]
    _series: Series

    def __init__(self, send: Callable[[str], None]) -> None:
        self._send_text = send
        self._session: OwnSession | None = None
        self._cleanup = ExitStack()
        self._review: PageReview | None = None
        self._games = self._scenes = 0  # Each scene is numbered, so that what is sent twice counts once.
        self._hinted: Any = None  # The state that the coach has spoken of.

    def handle(self, message: Json) -> None:
        try:
            self._act(field(message, "type", str), message)
            while self._session and (update := self._session.poll()):
                self._show(update)
                if isinstance(update, updates.Closed):  # A game of bots alone ends so, and can still be reviewed.
                    break
        except HadronizeError as error:
            self._send({"type": "error", "text": str(error)})

    def close(self) -> None:
        self._session = self._review = None
        self._cleanup.close()

    def _act(self, kind: str, message: Json) -> None:
        session = self._session
        if kind == "hello" and session:
            self._send(rules_message(self._view))
            self._send_scene()
        elif kind in ("hello", "home"):
            self.close()
            self._send(home_message())
        elif not session:
            if kind in ("new", "resume"):
                self._open(self._new if kind == "new" else self._resume, message)
        elif kind == "review" and session.match.result:
            self._review = PageReview(session.match, self._view)
            self._send(self._review.summary())
        elif kind == "look" and self._review:
            self._send(self._review.position(field(message, "played", int)))
        elif message.get("scene") == self._scenes and kind == "move":
            session.submit(field(message, "move", int))
        elif message.get("scene") == self._scenes and kind in COMMANDS:
            getattr(session, kind)()

    def _open(self, make: Callable[[Json], OwnSession], message: Json) -> None:
        try:
            self._session = make(message)
        except BaseException:
            self.close()
            raise

    def _new(self, message: Json) -> OwnSession:
        table = read_form(message)
        session = LocalSession(table, load_rules(table), self._cleanup)
        remember_table(table)
        session.begin(Match(table.shuffled() if message.get("shuffle") is True else table, session.rules))
        return session

    def _resume(self, message: Json) -> OwnSession:
        path = next((path for path in openable_saves() if path.stem == field(message, "name", str)), None)
        saved = SavedGame(path, None, None, self._notice, self._cleanup) if path else None
        if not saved or saved.hosted or outside_code(saved.table):
            raise BadInput("That save cannot be opened from the page. Try 'hadronize resume' in a terminal.")
        return saved.resume()

    def _show(self, update: updates.Update) -> None:
        match update:
            case updates.Started(match, people, series):
                self._view = make_view(match.table, match.rules, people, series.order(match.table))
                self._series, self._review, self._hinted = series, None, None
                self._games += 1
                self._send(rules_message(self._view))
                self._send_scene()
            case updates.Decided():
                self._hinted = None
                self._send_scene(played=True)
            case updates.Undone(to):
                self._send_scene()
                self._notice(f"Undone: back to turn {to}.")
            case updates.Hinted(state):
                self._hinted = state
                self._send_scene()
            case updates.TutorStopped():
                self._send_scene()
                self._notice("Tutor: that is costly. Repeat the move to play it anyway.")
            case updates.Declined(text):
                self._send_scene()
                self._notice(text)
            case updates.Notice(text):
                self._notice(text)
            case updates.Shared(lines):
                self._send({"type": "share", "lines": lines})
            case updates.Failed(error):
                raise error

    def _send_scene(self, *, played: bool = False) -> None:
        assert self._session
        match, prompt = self._session.match, self._session.prompt
        offered = prompt.commands if not isinstance(prompt, Decision) or prompt.seat in self._view.people else ()
        scene = scene_message(match, self._view, self._series, played=played, hinted=self._hinted is match.state)
        self._scenes += 1
        commands = [name for name, command in COMMANDS.items() if command in offered]
        self._send(scene | {"id": str(self._games), "scene": self._scenes, "commands": commands})

    def _notice(self, text: str) -> None:
        self._send({"type": "notice", "text": text})

    def _send(self, message: Json) -> None:
        self._send_text(encode(message))
