"""`hadronize replay`: watch a recorded game."""

from contextlib import closing

from hadronize.cli import options
from hadronize.cli.records import analyze, latest_game, print_replay, read_game
from hadronize.terminal.appearance import Appearance
from hadronize.terminal.choose import make_frontend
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
        saved = read_game(path := file or latest_game(), pick, frontend)
        saved.check_turn(turn or 1, playable=False)
        if not saved.checked:
            frontend.note(
                "This game has a mod from a file, which is not run: only that the events lead to each state is checked."
            )
        if frontend.appearance.on_screen:
            return analyze(saved, path, frontend, pick=pick, turn=turn)
        if turn:
            warn("--turn is for the screen. This is the whole game.")
        return print_replay(saved, frontend)
