"""The one server of HTTP and WebSockets. It has a thread of its own, so that no peer can hold up a game."""

import asyncio
import logging
import os
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from ipaddress import ip_address, ip_network
from pathlib import Path
from threading import Event, Thread
from typing import Any

from aiohttp import WSMsgType, web

from hadronize.core.language import tr
from hadronize.core.wording import sentences
from hadronize.net import protocol
from hadronize.net.door import Entrance
from hadronize.net.http import Request, Respond, Response
from hadronize.net.protocol import NetworkError

BACKLOG = 50_000  # Messages that one peer may fall behind. The longest game has a fifth of that.
FAREWELL = 3  # Seconds for the last messages to get out.
DOWNLOAD = 120  # Seconds for an answer in plain HTTP to get out.


def listen(bind: str, port: int, advice: str) -> socket.socket:
    try:
        listener = socket.create_server((bind, port), family=socket.AF_INET6 if ":" in bind else socket.AF_INET)
    except (OSError, TypeError, ValueError) as error:
        number = getattr(error, "errno", None)
        reason = os.strerror(number) if number and 0 < number < 1000 else error
        told = tr("Cannot listen on {address}, port {port}: {reason}.", address=bind, port=port, reason=reason)
        raise NetworkError(sentences(told, advice)) from None
    # Connections inherit it. Without it, each small message waits 40 ms for the one before to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def counted_address(remote: str | None, forwarded: str = "") -> str:
    """The address that limits are counted by.

    Only a proxy's own entry, the last, is believed. One home has a whole /64 of IPv6.
    """
    for text in (forwarded.rpartition(",")[2].strip(), remote or ""):
        with suppress(ValueError):
            address = getattr(ip_address(text), "ipv4_mapped", None) or ip_address(text)
            return str(address if address.version == 4 else ip_network((int(address), 64), strict=False))
    return "unknown"


class _Peer:
    def __init__(self, connection: web.WebSocketResponse, transport: asyncio.Transport, address: str) -> None:
        self.address, self._connection, self._transport = address, connection, transport
        self._loop = asyncio.get_running_loop()
        self._outbox: asyncio.Queue[str | None] = asyncio.Queue()

    def send(self, text: str | None) -> None:
        with suppress(RuntimeError):  # The server has stopped.
            self._loop.call_soon_threadsafe(self._queue, text)

    def close(self) -> None:
        self.send(None)

    def _queue(self, text: str | None) -> None:
        if self._outbox.qsize() < BACKLOG:
            self._outbox.put_nowait(text)
        else:
            self._transport.abort()

    async def write(self) -> None:
        try:
            while (text := await self._outbox.get()) is not None:
                async with asyncio.timeout(protocol.SILENCE):
                    await self._connection.send_str(text)
            async with asyncio.timeout(FAREWELL):
                await self._connection.close()
        except (TimeoutError, ConnectionError):
            self._transport.abort()


class _Sockets(web.Server):
    """An entrance sees only open WebSockets, so handshakes and plain HTTP are limited here."""

    most_unfinished = 0

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.transports: dict[object, asyncio.Transport] = {}
        self._deadlines: dict[object, asyncio.TimerHandle] = {}  # By unfinished connection, oldest first.

    def connection_made(self, handler: Any, transport: asyncio.Transport) -> None:
        super().connection_made(handler, transport)
        self.transports[handler] = transport
        self.allow(handler, protocol.SILENCE)
        if len(self._deadlines) > self.most_unfinished:
            self.allow(oldest := next(iter(self._deadlines)), None)
            self.transports[oldest].abort()

    def connection_lost(self, handler: Any, exc: BaseException | None = None) -> None:
        self.allow(handler, None)
        self.transports.pop(handler, None)
        super().connection_lost(handler, exc)

    def allow(self, handler: object, seconds: float | None) -> None:
        """Give the connection that long to finish, or with None, as long as it likes."""
        if deadline := self._deadlines.pop(handler, None):
            deadline.cancel()
        if seconds and (transport := self.transports.get(handler)):
            self._deadlines[handler] = asyncio.get_running_loop().call_later(seconds, transport.abort)


class Server:
    def __init__(self, door: Entrance, listener: socket.socket, respond: Respond, *, trust_proxy: bool = False) -> None:
        self._door, self._listener, self._respond, self._trust_proxy = door, listener, respond, trust_proxy
        self._ready = Event()
        self._writers: set[asyncio.Task[None]] = set()
        self._thread = Thread(target=self._run, daemon=True)
        self._thread.start()
        self._ready.wait()

    def close(self) -> None:
        self._door.close()
        self._loop.call_soon_threadsafe(self._stop.set)
        self._thread.join(FAREWELL + 2)

    def _run(self) -> None:
        # Windows' default loop can close the listener when a client resets during an accept.
        with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
            runner.run(self._serve())

    async def _serve(self) -> None:
        self._loop, self._stop = asyncio.get_running_loop(), asyncio.Event()
        self._loop.set_default_executor(ThreadPoolExecutor(32))
        self._loop.set_exception_handler(lambda loop, context: None)  # A peer's reset is nobody's error.
        unheard = logging.Logger("unheard", logging.CRITICAL + 1)  # Or a bad request would print a traceback.
        self._sockets = _Sockets(self._handle, logger=unheard, access_log=None, auto_decompress=False)
        self._sockets.most_unfinished = self._door.most_strangers
        listening = await self._loop.create_server(self._sockets, sock=self._listener, backlog=1024)
        self._ready.set()
        await self._stop.wait()
        listening.close()
        if self._writers:
            await asyncio.wait(self._writers, timeout=FAREWELL)
        for transport in list(self._sockets.transports.values()):
            transport.abort()
        await asyncio.sleep(0)  # An aborted socket closes in the loop's next round.

    async def _handle(self, raw: web.BaseRequest) -> web.StreamResponse:
        headers = {name.lower(): ", ".join(raw.headers.getall(name)) for name in raw.headers}
        address = counted_address(raw.remote, headers.get("x-forwarded-for", "") if self._trust_proxy else "")
        body = await raw.clone(client_max_size=protocol.GUEST_MESSAGE_BYTES).read() if raw.method == "POST" else b""
        response = await asyncio.to_thread(self._respond, Request(raw.method, raw.path, headers, address, body))
        if response is None:
            return await self._attend(raw, address)
        self._sockets.allow(raw.protocol, DOWNLOAD)
        return _as_sent(response)

    async def _attend(self, raw: web.BaseRequest, address: str) -> web.WebSocketResponse:
        door = self._door
        # A ping's answer is due in half of the heartbeat.
        connection = web.WebSocketResponse(
            timeout=FAREWELL, heartbeat=2 * protocol.SILENCE, compress=False, max_msg_size=door.most_bytes + 1
        )
        connection.headers["Server"] = "hadronize"
        await connection.prepare(raw)
        self._sockets.allow(raw.protocol, None)
        assert raw.transport
        peer = _Peer(connection, raw.transport, address)
        self._writers.add(writer := asyncio.create_task(peer.write()))
        door.connect(peer)
        deadline = self._loop.call_later(protocol.SILENCE, door.dismiss_if_silent, peer)
        try:
            async for message in connection:
                if message.type is WSMsgType.ERROR:
                    break
                if door.has_many_rooms:
                    await asyncio.to_thread(door.receive, peer, message.data)
                else:
                    door.receive(peer, message.data)
        finally:
            deadline.cancel()
            await asyncio.to_thread(door.disconnect, peer)
            if connection.closed:  # The writer may be in the middle of its farewell.
                peer.close()
                await asyncio.wait([writer], timeout=FAREWELL)
            writer.cancel()
            self._writers.discard(writer)
        return connection


def _as_sent(response: Response) -> web.StreamResponse:
    status, body, headers = response.status, response.body, {"Server": "hadronize", **response.headers}
    sent = (
        web.FileResponse(body, headers=headers)
        if isinstance(body, Path)
        else web.Response(status=status, body=body, headers=headers)
    )
    sent.force_close()
    return sent
