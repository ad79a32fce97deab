"""`hadronize web`: play in a browser on this machine."""

import time
from contextlib import closing, suppress
from queue import Empty
from threading import Thread
from typing import Annotated

import typer

PORT = 7427  # The same each time, so that the browser keeps its settings.


def web(
    port: Annotated[
        int | None, typer.Option(metavar="N", min=0, max=65535, help=f"{PORT} if it is free. 0 picks any.")
    ] = None,
    browser: Annotated[bool, typer.Option("--open/--no-open", help="Open the page in your browser.")] = True,
) -> None:
    """Play in a browser on this machine, with the same saves."""
    import webbrowser

    from hadronize.net.protocol import NetworkError
    from hadronize.net.server import Server, listen
    from hadronize.web.app import WebApp
    from hadronize.web.door import LOOPBACK, LocalDoor

    try:
        listener = listen(LOOPBACK, PORT if port is None else port, "Try --port 0.")
    except NetworkError:
        if port is not None:
            raise
        listener = listen(LOOPBACK, 0, "")
    door = LocalDoor(listener.getsockname()[1], time.monotonic)
    with closing(Server(door, listener, door.guard)), closing(WebApp(door.send)) as app:
        print(f"Hadronize is at {door.address}\nCtrl-C stops it. Games are saved as you play.", flush=True)
        if browser:
            Thread(target=webbrowser.open, args=(door.address,), daemon=True).start()
        while True:
            with suppress(Empty):
                app.handle(door.inbox.get(timeout=0.2))  # On Windows, only a wait that ends lets Ctrl-C in.
