"""`hadronize replay`: watch a recorded game."""

from contextlib import closing

from hadronize.cli import options
from hadronize.cli.records import read_game
from hadronize.core.series import Series
from hadronize.store.rebuild import Record
from hadronize.terminal.appearance import Appearance
from hadronize.terminal.choose import make_frontend
from hadronize.terminal.frontend import Frontend
from hadronize.terminal.streams import warn


def replay(
    file: options.File = None,
    turn: options.Turn = None,
    pick: options.Pick = None,
    plain: options.Plain = False,
    json: options.Json = False,
    speed: options.Pace = None,
    theme: options.Colors = None,
    ascii_only: options.Ascii = None,
    mouse: options.Mouse = None,
) -> None:
    """Step through a recorded game. No bot or mod file is run."""
    with closing(make_frontend(Appearance(plain, json, speed, theme, ascii_only=ascii_only, mouse=mouse))) as frontend:
        replay_game(read_game(file, pick), frontend, turn)


def replay_game(saved: Record, frontend: Frontend, turn: int | None = None) -> None:
    match = saved.match
    saved.check_turn(turn or 1, playable=False)
    if not saved.checked:
        frontend.note(
            "This game has a mod from a file, which is not run: only that the events lead to each state is checked."
        )
    match.table = saved.table
    if frontend.appearance.on_screen:
        from hadronize.games.view import make_view
        from hadronize.terminal.screen.frontend import Screen
        from hadronize.terminal.screen.replay import replay as step_through
        from hadronize.terminal.screen.table import TableScreen

        assert isinstance(frontend, Screen)
        screen = TableScreen(frontend.display, match, make_view(match.table, match.rules))
        step_through(screen, turn or 1)
        frontend.leave_result(screen.frame)
        return
    if turn:
        warn("--turn is for the screen. This is the whole game.")
    for line in saved.lines:
        frontend.echo(line)
    frontend.open(match, (), Series())
    frontend.finish(Series())
