"""`hadronize learn`: a guided first game."""

from contextlib import closing

from hadronize.cli import options
from hadronize.games import DEFAULT
from hadronize.terminal.appearance import Appearance
from hadronize.terminal.choose import make_frontend
from hadronize.terminal.frontend import Frontend


def learn(
    plain: options.Plain = False,
    speed: options.Pace = None,
    theme: options.Colors = None,
    ascii_only: options.Ascii = None,
    mouse: options.Mouse = None,
) -> None:
    """Learn the game in two minutes."""
    with closing(make_frontend(Appearance(plain, False, speed, theme, ascii_only=ascii_only, mouse=mouse))) as frontend:
        teach(frontend)


def teach(frontend: Frontend) -> None:
    from hadronize.session.lesson import LessonSession
    from hadronize.terminal.loop import run

    run(LessonSession(DEFAULT), frontend)
