"""Stepping through a recorded game."""

from contextlib import closing, suppress

from rich.text import Text

from hadronize.core.match import Match
from hadronize.games.view import Scene
from hadronize.terminal.input.errors import Quit
from hadronize.terminal.pages.standings import verdict
from hadronize.terminal.screen.frame import Keys
from hadronize.terminal.screen.frontend import ALWAYS, Screen


def replay(match: Match, screen: Screen, turn: int) -> None:
    """Start with that turn about to be played."""
    last = len(match.timeline)
    played, running, typed = turn - 1, False, ""
    with suppress(Quit), closing(screen):
        screen.open(match, ())
        while True:
            keys: Keys = [
                ("←→", "step"),
                ("space", "pause" if running else "play"),
                ("g", "go to turn"),
                ("home end", "ends"),
                *ALWAYS,
            ]
            message = [Text(f"Go to turn {typed[1:]}_ (1-{last + 1}, then Enter)", "accent")] if typed else []
            screen.logged = played
            screen.draw(
                Scene(match.before(played + 1)),
                keys,
                message or [verdict(match, screen.view)] * (played == last),
            )
            running = running and played < last
            key = screen.display.key(0.15 if running else 60)
            if played < last and (key == "right" or (running and key is None)):
                played += 1
                key = screen.animate(match.timeline[played - 1], keys)
                while key == "right" and played < last:  # Held down, it runs ahead of the animation.
                    played, screen.logged = played + 1, played + 1
                    screen.draw(Scene(match.before(played + 1)), keys)
                    key = screen.display.key(0.2)
            if key is None or screen.common(key, keys):
                continue
            if key == "g" or (key.isascii() and key.isdigit()):
                typed = ((typed or "g") + key.strip("g"))[:7]
                continue
            if key == "enter" and typed[1:]:
                played = max(0, min(int(typed[1:]) - 1, last))
            played = {"left": max(0, played - 1), "home": 0, "end": last}.get(key, played)
            running, typed = key == " " and not running, typed[:-1] if key == "backspace" else ""
