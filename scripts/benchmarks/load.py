"""Load `hadronize serve` on loopback, and exit 1 if it misses a target.

Each room has two connections, and a move every two seconds. A round trip lasts until the move's turn comes back.
"""

import argparse
import asyncio
import gc
import json
import os
import random
import re
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median, quantiles

import aiohttp

MOST_MEGABYTES, MOST_RATIO = 500, 20


class Room:
    def __init__(self, number: int, url: str, http: aiohttp.ClientSession, is_page: bool) -> None:
        # The limits count by address, so each room comes from its own, as if through a proxy.
        self._url, self._http, self._is_page = url, http, is_page
        self._headers = {"X-Forwarded-For": f"10.0.{number // 250}.{number % 250}"}
        self._sockets: dict[str, aiohttp.ClientWebSocketResponse] = {}
        self._inboxes = {name: asyncio.Queue[str]() for name in ("Al", "Bo")}
        self._readers: list[asyncio.Task[None]] = []
        self._random = random.Random(number)

    async def open(self) -> None:
        async with self._http.post(f"{self._url}api/rooms", json={"guests": 2}, headers=self._headers) as answer:
            code = (await answer.json())["code"]
        for name in ("Al", "Bo"):
            self._sockets[name] = socket = await self._http.ws_connect(self._url + code, headers=self._headers)
            self._readers.append(asyncio.create_task(self._read(name)))
            hello = {"version": 1, "code": code, "key": name * 8, "orders": True, "page": self._is_page}
            await socket.send_json({"type": "hello", **hello})
            await socket.send_json({"type": "sit", "name": name})
            await self._until(name, "room")
        await self._begin()

    async def move(self) -> float:
        """The round trip, in seconds."""
        last, observer = self._last, self._random.randrange(2)
        mover = self._names[last["seat"] if self._is_page else last["state"]["active"]]
        reply = {"type": "reply", "key": last.get("key"), "command": "choose", "value": observer}
        move = reply if self._is_page else {"type": "move", "turn": last["state"]["turn"], "move": observer}
        began, kind = time.perf_counter(), "table" if self._is_page else "turn"
        await self._sockets[mover].send_json(move)
        self._last = await self._until(mover, kind)
        took = time.perf_counter() - began
        await self._until("Bo" if mover == "Al" else "Al", kind)
        if self._last["ending"] if self._is_page else max(self._last["state"]["scores"]) >= 10:
            await self._sockets["Al"].send_json({"type": "order", "order": "start"})
            await self._begin()
        return took

    async def close(self) -> None:
        for socket in self._sockets.values():
            await socket.close()

    async def _begin(self) -> None:
        for name in self._sockets:
            self._last = await self._until(name, "table" if self._is_page else "start")
        seats = sorted(self._last["seats"], key=lambda each: each["seat"]) if self._is_page else self._last["players"]
        self._names = [each["name"] for each in seats]

    async def _read(self, name: str) -> None:
        """Only a socket that is being read answers the server's pings."""
        async for message in self._sockets[name]:
            self._inboxes[name].put_nowait(message.data)

    async def _until(self, name: str, kind: str) -> dict:
        while (message := json.loads(await asyncio.wait_for(self._inboxes[name].get(), 60)))["type"] != kind:
            assert message["type"] not in ("refused", "rejected", "declined"), message
        return message


async def play(room: Room, seconds: float, pause: float) -> list[float]:
    """It keeps to its timetable, and time that a move has waited to be sent counts too."""
    trips, start = [], time.perf_counter() + random.random() * pause
    for number in range(int(seconds / pause)):
        late = max(0, time.perf_counter() - (due := start + number * pause))
        await asyncio.sleep(due - time.perf_counter())
        trips.append(late + await room.move())
    return trips


async def measure(url: str, rooms: int, seconds: float, pause: float, pages: bool) -> tuple[list[float], list[float]]:
    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as http:
        alone = Room(rooms, url, http, pages)
        await alone.open()
        idle = await play(alone, 10, 0.1)
        await alone.close()
        crowd = [Room(number, url, http, pages) for number in range(rooms)]
        for first in range(0, rooms, 50):
            await asyncio.gather(*(room.open() for room in crowd[first : first + 50]))
        gc.freeze()  # Or this script's own pauses would be counted.
        loaded = await asyncio.gather(*(play(room, seconds, pause) for room in crowd))
        await asyncio.gather(*(room.close() for room in crowd))
    return idle, [trip for trips in loaded for trip in trips]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rooms", type=int, default=500)
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--pause", type=float, default=2, help="seconds between one room's moves")
    parser.add_argument("--pages", action="store_true", help="be sent scenes, as a browser is, and not the record")
    args = parser.parse_args()
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    with tempfile.TemporaryDirectory() as folder, (Path(folder) / "log").open("w") as log:
        command = [sys.executable, "-m", "hadronize", "serve", "--port", "0", "--trust-proxy"]
        env = os.environ | {"HADRONIZE_HOME": folder}
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=log, text=True, env=env) as server:
            try:
                url = re.search(r"http://\S+", server.stdout.readline())[0]
                idle, loaded = asyncio.run(measure(url, args.rooms, args.seconds, args.pause, args.pages))
            finally:
                server.terminate()
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    megabytes, slow = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10), quantiles(loaded, n=100)[98]
    print(f"Idle: median {1000 * median(idle):.1f} ms")
    print(f"Loaded: {len(loaded):,} moves, median {1000 * median(loaded):.1f} ms, 99th percentile {1000 * slow:.1f} ms")
    print(f"The 99th percentile over the idle median: {slow / median(idle):.1f} (target {MOST_RATIO} or less)")
    print(
        f"Peak memory: {megabytes:.0f} MB (target under {MOST_MEGABYTES}). CPU: {usage.ru_utime + usage.ru_stime:.0f} s"
    )
    sys.exit(slow > MOST_RATIO * median(idle) or megabytes >= MOST_MEGABYTES)


if __name__ == "__main__":
    main()
