"""`hadronize review`: what was luck, and what was play."""

from contextlib import closing

from hadronize.cli import options
from hadronize.cli.records import analyze, latest_game, print_review, read_game
from hadronize.terminal.appearance import Appearance
from hadronize.terminal.choose import make_frontend


def review(
    file: options.File = None,
    pick: options.Pick = None,
    plain: options.Plain = False,
    json: options.Json = False,
    speed: options.Pace = None,
    theme: options.Colors = None,
    ascii_only: options.Ascii = None,
    mouse: options.Mouse = None,
) -> None:
    """Chart a game, find its costly moves, and tell luck from play."""
    with closing(make_frontend(Appearance(plain, json, speed, theme, ascii_only=ascii_only, mouse=mouse))) as frontend:
        saved = read_game(path := file or latest_game(), pick, frontend)
        if frontend.appearance.on_screen:
            analyze(saved, path, frontend, pick=pick)
        else:
            print_review(saved, frontend)
