"""The page as a front end: each scene of the home menu's flow becomes a message, and each reply goes back."""

import json
from collections.abc import Callable
from contextlib import suppress
from itertools import count

from hadronize.app.home import Home
from hadronize.app.playing import Start
from hadronize.core.errors import BadInput
from hadronize.core.language import ENGLISH, N_, find_language, speaking
from hadronize.core.rules import Json
from hadronize.core.table import Table
from hadronize.games import DEFAULT
from hadronize.present.frontend import Frontend
from hadronize.present.scenes import (
    Action,
    Back,
    Change,
    Field,
    Flow,
    Menu,
    Quit,
    Reply,
    ReviewScene,
    Scene,
    TableScene,
)
from hadronize.store.home import report_damage_to
from hadronize.web import messages
from hadronize.web.upload import Upload


class WebApp(Frontend):
    _scene: Scene

    def __init__(self, send: Callable[[str], None]) -> None:
        self._send_text, self._flow, self._upload = send, self._home_flow("", None), Upload()
        self._keys, self._key, self._game_id = map(str, count(1)), "", ""
        self._language = ENGLISH

    def handle(self, message: Json) -> None:
        names_language = message.get("type") == "hello" or "language" in message
        if names_language and (asked := find_language(str(message.get("language"))) or ENGLISH) != self._language:
            self._language, self._key = asked, ""  # The open scene is worded already, so begin again at its place.
        with speaking(self._language):
            self._handle(message)

    def _handle(self, message: Json) -> None:
        if (kind := message.get("type")) == "open" or not self._key:
            self._open(message)
        elif kind == "hello":
            self._send_scene(again=True)
        elif isinstance(reply := messages.read_reply(message, self._key), Back):
            self._show(self._flow.throw(reply))
        elif reply and isinstance(self._scene, Field) and self._scene.file:
            self._receive_file_part(self._scene, reply.value)
        elif reply and not self._is_between_moves:
            self._show(self._flow.send(reply))

    @property
    def is_busy(self) -> bool:
        """Whether there is a step to take without any reply: a bot's move, or some of the coach's work."""
        return bool(self._key) and (self.has_work or self._is_between_moves)

    @property
    def _is_between_moves(self) -> bool:
        return isinstance(self._scene, TableScene) and not self._scene.prompt

    def step(self) -> None:
        """Send the next scene, if one is due. It keeps the last one's key, so that Back works between bots' moves."""
        with speaking(self._language):
            if (scene := self._flow.send(None)) is not self._scene:
                self._scene = scene
                self._send_scene(again=False)

    def release_save(self) -> None:
        """Close an unfinished game while no tab is open, so that a terminal can resume it. A tab keeps its bookmark."""
        if self._key and isinstance(scene := self._scene, TableScene) and not (scene.title or scene.finished):
            self.close()

    def note(self, text: str) -> None:
        self._send(messages.notice(text))

    def download(self, name: str, text: str) -> None:
        self._send({"type": "download", "name": name, "text": text})

    def settings(self) -> None:
        self._send({"type": "settings"})

    def close(self) -> None:
        self._key = ""
        with speaking(self._language):
            self._flow.close()
        self._upload.close()

    def _open(self, message: Json) -> None:
        """Begin at the place that the page asks for: where it was before a reload, or a link."""
        bookmark, turn = message.get("bookmark"), message.get("turn")
        self.close()
        report_damage_to(self.note)
        self._flow = self._home_flow(
            bookmark if isinstance(bookmark, str) else "", turn if type(turn) is int and turn > 0 else None
        )
        self._show(next(self._flow))

    def _receive_file_part(self, asked: Field, part: object) -> None:
        """The page sends a picked file's contents, in parts. It can never name a file on this machine."""
        try:
            if not (path := self._upload.add(part)):
                return
            self._show(self._flow.send(Reply(Action.CHOOSE, str(path))))
        except BadInput as error:
            self._show(asked._replace(problem=str(error)))
        self._upload.close()

    def _home_flow(self, bookmark: str, turn: int | None) -> Flow[None]:
        home = Home(self, Table(DEFAULT), Start())
        while True:
            with suppress(Quit):  # There is nowhere to leave to.
                yield from home.run(bookmark, turn)
            bookmark = ""

    def _show(self, scene: Scene) -> None:
        self._scene, self._key = scene, next(self._keys)
        self._send_scene(again=False)

    def _send_scene(self, *, again: bool) -> None:
        scene = self._scene
        place = {
            "bookmark": self.bookmark,
            "turn": scene.picture.state.turn if isinstance(scene, ReviewScene) else None,
        }
        if not isinstance(scene, TableScene):
            is_home = isinstance(scene, Menu) and scene.is_home
            self._send(messages.general(scene, self._key, place, can_go_back=not is_home))
            return
        self._game_id = next(self._keys) if scene.change is Change.OPENED else self._game_id
        if scene.change is Change.OPENED or again:
            self._send(messages.rules(scene.view, teach=not scene.title))
        self._send(messages.table(scene, self._game_id, self._key) | {"place": place})

    def _send(self, message: Json) -> None:
        self._send_text(messages.encode(message))


class SiteApp(WebApp):
    """The app as the static site's worker runs it, under Pyodide."""

    where_games_are = N_(
        "Your games are kept in this browser alone, and go when its data is cleared. Safari clears it after a week"
        " without a visit, unless the game is on the home screen. An export is a safe copy."
    )

    def handle_text(self, text: str) -> None:
        self.handle(json.loads(text))
