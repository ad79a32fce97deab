"""A flow that a room runs for one guest's page, in place of the table."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import count

from hadronize.core.language import language, speaking, tr
from hadronize.core.rules import Json
from hadronize.net.orders import Order
from hadronize.present.frontend import Frontend
from hadronize.present.scenes import Back, Flow, Scene
from hadronize.web import messages

_keys = count(1)
_review_thread = ThreadPoolExecutor(1)  # All reviews take turns on one thread, so that they cannot crowd out the games.


class PageAside(Frontend):
    """Runs the flow from `make`, and then calls `end` with its result. A slow flow runs on the review thread."""

    def __init__(
        self,
        make: Callable[["PageAside"], Flow[Order | None]],
        send: Callable[[str], None],
        end: Callable[[Order | None], None],
        *,
        is_slow: bool = False,
    ) -> None:
        self._flow, self._send, self._end, self._is_slow = make(self), send, end, is_slow
        self._language = language()  # The guest's. Steps run on other threads, which have the host's language.
        self._scene: Scene | None = None
        self._key, self._is_open, self._is_queued = "", True, False
        self._inbox: deque[Json] = deque(maxlen=1)  # Only the latest reply can be to the latest scene.

    def handle(self, message: Json) -> None:
        self._inbox.append(message)
        if not self._is_slow:
            self._step()
        elif not self._is_queued:
            self._queue()

    def close(self) -> None:
        self._is_open = False

    def note(self, text: str) -> None:
        self._send(messages.encode(messages.notice(text)))

    def _queue(self) -> None:
        self._is_queued = True
        with suppress(RuntimeError):  # The program is ending.
            _review_thread.submit(self._run_queued)

    def _run_queued(self) -> None:
        self._is_queued = False
        self._step()
        if self._is_open and self.has_work and not self._is_queued:
            self._queue()

    def _step(self) -> None:
        if self._is_open:
            with speaking(self._language):
                self._advance()

    def _advance(self) -> None:
        reply = messages.read_reply(self._inbox.pop(), self._key) if self._inbox else None
        try:
            scene = self._flow.throw(reply) if isinstance(reply, Back) else self._flow.send(reply)
        except Exception as stop:  # Nobody else is there to catch a fault, and the guest needs the table back.
            if not isinstance(stop, StopIteration):
                self.note(tr("That could not be done."))
            self._end(stop.value if isinstance(stop, StopIteration) else None)
            return
        if reply or not self._key:
            self._key = f"aside {next(_keys)}"
        if (reply or scene is not self._scene) and self._is_open:
            self._scene, place = scene, {"bookmark": "", "turn": None}
            self._send(messages.encode(messages.general(scene, self._key, place, can_go_back=True)))
