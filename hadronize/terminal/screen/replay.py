"""Stepping through a recorded game."""

from contextlib import suppress

from rich.text import Text

from hadronize.games.board import Scene
from hadronize.terminal.input.decoder import Key
from hadronize.terminal.input.errors import Quit
from hadronize.terminal.pages.standings import verdict
from hadronize.terminal.screen.table import ALWAYS, TableScreen


def replay(screen: TableScreen, turn: int) -> None:
    """Start with that turn about to be played."""
    match = screen.match
    last = len(match.timeline)
    played, running, typed = turn - 1, False, ""
    with suppress(Quit):
        while True:
            running = running and played < last
            playing = ("space", "pause" if running else "play")
            screen.keys = [("←", "back"), ("→", "step"), playing, ("g", "go to turn"), ("home end", "ends"), *ALWAYS]
            screen.message = [verdict(match, screen.view)] if played == last else []
            if typed:
                screen.message = [Text(f"Go to turn {typed[1:]}_ (1-{last + 1}, then Enter)", "accent")]
            screen.scene = Scene(match.before(played + 1), match.timeline[:played])
            screen.draw()

            event = screen.event(0.15 if running else 60)
            if played < last and not screen.overlay and (event == Key("right") or (running and event is None)):
                played += 1
                event = screen.animate(match.timeline[played - 1])
            if not isinstance(event, Key) or event.pasted:
                continue
            key = event.name
            if key == "escape" and not typed:
                return
            if key == "g" or (key.isascii() and key.isdigit()):
                typed = ((typed or "g") + key.strip("g"))[:7]
                continue
            if key == "enter" and typed[1:]:
                played = max(0, min(int(typed[1:]) - 1, last))
            played = {"left": max(0, played - 1), "right": min(last, played + 1), "home": 0, "end": last}.get(
                key, played
            )
            running, typed = key == "space" and not running, typed[:-1] if key == "backspace" else ""
