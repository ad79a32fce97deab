"""`hadronize replay`: watch a recorded game."""

from hadronize.cli import options
from hadronize.cli.records import check_turn, read_game
from hadronize.terminal.front import make_front
from hadronize.terminal.look import Look, Speed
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
    front = make_front(Look(plain, json, speed, theme))
    saved = read_game(file, pick)
    match = saved.match
    check_turn(match, turn or 1, playable=False)
    if not saved.checked:
        front.note(
            "This game has a mod from a file, which is not run: only that the events lead to each state is checked."
        )
    match.table = saved.table
    if front.look.on_screen:
        from hadronize.terminal.replay import replay as step_through
        from hadronize.terminal.screen import Screen

        assert isinstance(front, Screen)
        step_through(match, front, turn or 1)
    else:
        if turn:
            warn("--turn is for the screen. This is the whole game.")
        for line in saved.lines:
            front.echo(line)
        with front.playing(match, ()):
            pass
    front.finish()
