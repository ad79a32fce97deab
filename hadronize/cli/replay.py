"""`hadronize replay`: watch a recorded game."""

from hadronize.cli import options
from hadronize.cli.records import read_game
from hadronize.terminal.appearance import Appearance, Speed
from hadronize.terminal.choose import make_frontend
from hadronize.terminal.streams import warn


def replay(
    file: options.File = None,
    turn: options.Turn = None,
    pick: options.Pick = None,
    plain: options.Plain = False,
    json: options.Json = False,
    speed: options.Pace = Speed.normal,
    theme: options.Colors = None,
) -> None:
    """Step through a recorded game. No bot or mod file is run."""
    frontend = make_frontend(Appearance(plain, json, speed, theme))
    saved = read_game(file, pick)
    match = saved.match
    saved.check_turn(turn or 1, playable=False)
    if not saved.checked:
        frontend.note(
            "This game has a mod from a file, which is not run: only that the events lead to each state is checked."
        )
    match.table = saved.table
    if frontend.appearance.on_screen:
        from hadronize.terminal.screen.frontend import Screen
        from hadronize.terminal.screen.replay import replay as step_through

        assert isinstance(frontend, Screen)
        step_through(match, frontend, turn or 1)
    else:
        if turn:
            warn("--turn is for the screen. This is the whole game.")
        for line in saved.lines:
            frontend.echo(line)
        frontend.open(match, ())
    frontend.finish()
