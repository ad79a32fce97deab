"""A room's sockets, served by a thread of their own so that no peer can hold up the game."""

import asyncio
import os
import socket
from collections.abc import Callable
from contextlib import suppress
from threading import Event, Thread

from websockets.asyncio.server import ServerConnection, serve
from websockets.exceptions import ConnectionClosed
from websockets.http11 import Request, Response

from hadronize.net import protocol
from hadronize.net.door import Door
from hadronize.net.protocol import NetworkError

BACKLOG = 50_000  # Messages that one peer may fall behind. The longest game has a fifth of that.
FAREWELL = 3  # Seconds for the last messages to get out.


def listen(bind: str, port: int, advice: str) -> socket.socket:
    try:
        listener = socket.create_server((bind, port), family=socket.AF_INET6 if ":" in bind else socket.AF_INET)
    except (OSError, TypeError, ValueError) as error:
        number = getattr(error, "errno", None)
        reason = os.strerror(number) if number and 0 < number < 1000 else error
        raise NetworkError(f"Cannot listen on {bind}, port {port}: {reason}. {advice}") from None
    # Connections inherit it. Without it, each small message waits 40 ms for the one before to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


class _Peer:
    def __init__(self, connection: ServerConnection) -> None:
        self.address = str((connection.remote_address or ["unknown"])[0])
        self.connection = connection
        self._loop = asyncio.get_running_loop()
        self._outbox: asyncio.Queue[str | None] = asyncio.Queue()

    def send(self, text: str | None) -> None:
        self._loop.call_soon_threadsafe(self._queue, text)

    def close(self) -> None:
        self.send(None)

    def _queue(self, text: str | None) -> None:
        if self._outbox.qsize() < BACKLOG:
            self._outbox.put_nowait(text)
        else:
            self.connection.transport.abort()

    async def write(self) -> None:
        try:
            while (text := await self._outbox.get()) is not None:
                async with asyncio.timeout(protocol.SILENCE):
                    await self.connection.send(text)
            async with asyncio.timeout(FAREWELL):
                await self.connection.close()
        except (TimeoutError, ConnectionClosed):
            self.connection.transport.abort()


class Server:
    def __init__(self, room: Door, listener: socket.socket, respond: Callable[[Request], Response | None]) -> None:
        """`respond` answers plain HTTP, and gives None to let a WebSocket open."""
        self._room, self._listener, self._respond = room, listener, respond
        self._ready = Event()
        self._sockets: dict[ServerConnection, None] = {}  # Oldest first.
        self._writers: set[asyncio.Task[None]] = set()
        self._thread = Thread(target=self._run, daemon=True)
        self._thread.start()
        self._ready.wait()

    def close(self) -> None:
        self._room.close()
        self._loop.call_soon_threadsafe(self._stop.set)
        self._thread.join(FAREWELL + 2)

    def _run(self) -> None:
        # Windows' default loop can close the listener when a client resets during an accept.
        with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
            runner.run(self._serve())

    async def _serve(self) -> None:
        self._loop, self._stop = asyncio.get_running_loop(), asyncio.Event()
        self._loop.set_exception_handler(lambda loop, context: None)  # A peer's reset is nobody's error.
        sockets = self._sockets

        class Counted(ServerConnection):
            """The room sees only open WebSockets, so handshakes and plain HTTP are limited here."""

            def connection_made(self, transport: asyncio.BaseTransport) -> None:
                super().connection_made(transport)
                sockets[self] = None
                unfinished = [each for each in sockets if not each.response or each.response.status_code != 101]
                if len(unfinished) > protocol.CONNECTIONS:
                    del sockets[unfinished[0]]
                    unfinished[0].transport.abort()

            def connection_lost(self, exc: Exception | None) -> None:
                sockets.pop(self, None)
                super().connection_lost(exc)

        async with serve(
            self._attend,
            sock=self._listener,
            create_connection=Counted,
            process_request=lambda _, request: self._respond(request),
            compression=None,
            max_size=self._room.most_bytes,
            open_timeout=protocol.SILENCE,
            ping_interval=protocol.SILENCE,
            ping_timeout=protocol.SILENCE,
            close_timeout=FAREWELL,
            server_header=None,
            logger=protocol.NO_LOG,
        ):
            self._ready.set()
            await self._stop.wait()
            if self._writers:
                await asyncio.wait(self._writers, timeout=FAREWELL)
            for connection in list(sockets):
                connection.transport.abort()

    async def _attend(self, connection: ServerConnection) -> None:
        peer = _Peer(connection)
        writer = asyncio.create_task(peer.write())
        self._writers.add(writer)
        self._room.connect(peer)
        deadline = self._loop.call_later(protocol.SILENCE, self._room.dismiss_if_silent, peer)
        try:
            with suppress(ConnectionClosed):
                async for text in connection:
                    self._room.receive(peer, text)
        finally:
            self._room.disconnect(peer)
            deadline.cancel()
            writer.cancel()
            self._writers.discard(writer)
