"""`hadronize history`: your games, and a way into each."""

import os
from contextlib import closing, suppress
from itertools import islice
from typing import Annotated

import typer

from hadronize.cli import options
from hadronize.cli.records import analyze, print_replay, print_review, read_game
from hadronize.core.errors import BadInput
from hadronize.core.names import printable
from hadronize.store import saves
from hadronize.store.daily import is_under_way
from hadronize.store.history import Summary, summaries
from hadronize.store.home import home
from hadronize.terminal.appearance import Appearance
from hadronize.terminal.choose import make_frontend
from hadronize.terminal.frontend import Frontend
from hadronize.terminal.input.errors import Back

NONE_YET = "No games yet. Play one with 'hadronize'."
LISTED = 20  # In a menu that is printed whole.


def history(
    number: Annotated[int | None, typer.Argument(metavar="[N]", min=1, help="Open this game. 1 is the latest.")] = None,
    delete: Annotated[bool, typer.Option("--delete", help="Delete game N, and do not open it.")] = False,
    plain: options.Plain = False,
    json: options.Json = False,
    speed: options.Pace = None,
    theme: options.Colors = None,
    ascii_only: options.Ascii = None,
    mouse: options.Mouse = None,
) -> None:
    """List your games, or open or delete one."""
    from hadronize.terminal.pages.history import history_json, history_line

    if delete and number is None:
        raise BadInput("--delete needs a game's number, as in: hadronize history 3 --delete")
    with closing(make_frontend(Appearance(plain, json, speed, theme, ascii_only=ascii_only, mouse=mouse))) as frontend:
        if number is None and frontend.appearance.on_screen:
            return browse(frontend)
        games = summaries(frontend.note)
        if number is not None:
            if number > len(games):
                raise BadInput(f"There is no game {number}. Pick from 1 to {len(games)}." if games else NONE_YET)
            if delete:
                return frontend.note(told) if (told := _delete(games[number - 1], frontend)) else None
            saved = read_game(path := games[number - 1].path, None, frontend)
            if frontend.appearance.on_screen:
                return analyze(saved, path, frontend)
            if saved.table.why_no_coach or is_under_way(path):
                return print_replay(saved, frontend)
            return print_review(saved, path, frontend)

        if json:
            folder = f"{home()}{os.sep}"
            found = (history_json(number, game, folder) for number, game in enumerate(games, 1))
            while some := list(islice(found, 200)):  # Holding thousands at once is slower.
                frontend.echo(*some)
            return None
        width = len(str(len(games)))
        lines = (f"{number:>{width}}  {'  '.join(history_line(game))}" for number, game in enumerate(games, 1))
        return frontend.questions.say("\n".join([*lines, "To open one: hadronize history N" if games else NONE_YET]))


def _delete(game: Summary, frontend: Frontend) -> str:
    """What to say afterward. It is empty if the person thought better of it."""
    from hadronize.terminal.pages.history import history_line

    described = " ".join(", ".join(history_line(game)).split())
    if frontend.attended:
        frontend.questions.say(described)
        if not frontend.questions.confirm("Delete this game?"):
            return ""
    return f"Deleted: {described}. It is kept in {saves.delete(game.path)} until you remove that."


def browse(frontend: Frontend) -> None:
    from hadronize.core.text import Text
    from hadronize.terminal.pages.history import history_line

    ask, chosen = frontend.questions, 0
    with suppress(Back):
        while games := summaries(frontend.note)[: None if frontend.appearance.on_screen else LISTED]:
            choices = [(": ".join(history_line(game)), index) for index, game in enumerate(games)]
            question = "Your games, with the score and your accuracy"
            chosen = ask.select(question, [*choices, ("Delete a game", -1)], max(0, chosen))
            try:
                if chosen >= 0:
                    analyze(read_game(games[chosen].path, None, frontend), games[chosen].path, frontend)
                    continue
                with suppress(Back):
                    if told := _delete(games[ask.select("Delete which game?", choices)], frontend):
                        ask.say(told)
            except BadInput as error:
                frontend.page("History", [Text(printable(str(error)))])
        frontend.page("History", [Text(NONE_YET)])
