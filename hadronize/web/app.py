"""The page as a front end: each scene of the home menu's flow becomes a message, and each reply goes back."""

from collections.abc import Callable
from contextlib import suppress
from itertools import count

from hadronize.app.home import Home
from hadronize.app.playing import Start
from hadronize.core.rules import Json
from hadronize.core.table import Table
from hadronize.games import DEFAULT
from hadronize.present.frontend import Frontend
from hadronize.present.scenes import Back, Change, Flow, Menu, Quit, Scene, TableScene
from hadronize.store.home import report_damage_to
from hadronize.web import messages


class WebApp(Frontend):
    _scene: Scene

    def __init__(self, send: Callable[[str], None]) -> None:
        self._send_text, self._flow = send, self._at_home()
        self._keys, self._key, self._game = map(str, count(1)), "", ""

    def handle(self, message: Json) -> None:
        if not self._key:
            report_damage_to(self.note)
            self._show(next(self._flow))
        elif message.get("type") == "hello":
            self._send_scene(again=True)
        elif isinstance(reply := messages.read_reply(message, self._key), Back):
            self._show(self._flow.throw(reply))
        elif reply and not self.is_busy:
            self._show(self._flow.send(reply))

    @property
    def is_busy(self) -> bool:
        """Whether another scene is due without any reply, as when a bot is to move."""
        return bool(self._key) and isinstance(self._scene, TableScene) and not self._scene.prompt

    def step(self) -> None:
        """Send the scene that is due. It keeps the key of the last, so that a viewer can leave from any of them."""
        self._scene = self._flow.send(None)
        self._send_scene(again=False)

    def note(self, text: str) -> None:
        self._send({"type": "notice", "text": text})

    def settings(self) -> None:
        self._send({"type": "settings"})

    def close(self) -> None:
        self._flow.close()

    def _at_home(self) -> Flow[None]:
        home = Home(self, Table(DEFAULT), Start())
        while True:
            with suppress(Quit):  # There is nowhere to leave to.
                yield from home.run()

    def _show(self, scene: Scene) -> None:
        self._scene, self._key = scene, next(self._keys)
        self._send_scene(again=False)

    def _send_scene(self, *, again: bool) -> None:
        if not isinstance(scene := self._scene, TableScene):
            is_home = isinstance(scene, Menu) and not scene.question
            self._send(messages.general(scene) | {"key": self._key, "back": not is_home})
            return
        self._game = next(self._keys) if scene.change is Change.OPENED else self._game
        if scene.change is Change.OPENED or again:
            self._send(messages.rules(scene.view, teach=not scene.title))
        self._send(messages.table(scene, self._game, self._key))

    def _send(self, message: Json) -> None:
        self._send_text(messages.encode(message))
