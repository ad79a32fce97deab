"""`hadronize resume`: go on with a saved game."""

import sys
from contextlib import ExitStack, closing
from itertools import islice
from pathlib import Path
from typing import Annotated

import typer

from hadronize.cli import options
from hadronize.core.errors import BadInput
from hadronize.core.table import Table
from hadronize.plugins.kinds import outside_code, program_folder, programs
from hadronize.store import saves
from hadronize.terminal.appearance import Appearance
from hadronize.terminal.choose import make_frontend
from hadronize.terminal.frontend import Frontend
from hadronize.terminal.input.errors import Quit
from hadronize.terminal.streams import is_terminal, warn

LISTED = 9


def resume(
    file: options.File = None,
    turn: Annotated[
        int | None, typer.Option("--turn", metavar="N", min=1, help="Play on from this turn, as a new game.")
    ] = None,
    pick: options.Pick = None,
    trust: Annotated[
        bool, typer.Option("--trust", help="Run the files and programs that FILE names, without asking.")
    ] = False,
    tutor: Annotated[
        bool | None, typer.Option("--tutor/--no-tutor", help="Turn the tutor on or off. It stays as it was by default.")
    ] = None,
    plain: options.Plain = False,
    json: options.Json = False,
    speed: options.Pace = None,
    theme: options.Colors = None,
    ascii_only: options.Ascii = None,
    mouse: options.Mouse = None,
    bell: options.Bell = True,
) -> None:
    """Go on with an unfinished game."""
    with closing(make_frontend(Appearance(plain, json, speed, theme, ascii_only=ascii_only, mouse=mouse))) as frontend:
        path = file or announced(choose_save(frontend, any_game=turn is not None))
        resume_game(path, frontend, own=not file, trust=trust, turn=turn, pick=pick, tutor=tutor, bell=bell)


def announced(save: Path) -> Path:
    """For a save that was not named: it may not be the game that was meant."""
    warn(f"Opening {save}")
    return save


def choose_save(frontend: Frontend, *, any_game: bool = False) -> Path:
    """A program gets the latest, which may be one that it has just dealt. A person chooses."""
    from hadronize.pages.tables import describe_save

    latest = saves.latest(saves.OWN) if any_game else next(saves.unfinished(), None)
    if not latest:
        raise BadInput("There is no unfinished game to resume. Start one with 'hadronize', or name a record.")
    if any_game or not frontend.attended:
        return latest
    choices = [
        (", ".join(describe_save(saved, path)) if saved else f"{path.name} (damaged)", path)
        for path, saved in islice(saves.to_go_on(), LISTED)
    ]
    return frontend.questions.select("Resume which game?", choices) if choices[1:] else latest


def _ask_trust(path: Path, table: Table, frontend: Frontend) -> None:
    if not (code := outside_code(table)):
        return
    where = f" (in {program_folder(table)})"
    listing = "\n".join(f"  {each}{where if each in programs(table) else ''}" for each in code)
    told = f"{path} would run this, with all your rights:\n{listing}"
    if not (frontend.attended or (frontend.appearance.json and is_terminal(sys.stdin) and is_terminal(sys.stderr))):
        raise BadInput(f"{told}\nIf you trust it, add --trust.")
    frontend.questions.say(told)
    if not frontend.questions.confirm("Run it?"):
        raise Quit


def resume_game(
    path: Path,
    frontend: Frontend,
    *,
    own: bool,
    trust: bool = False,
    turn: int | None = None,
    pick: int | None = None,
    tutor: bool | None = None,
    bell: bool = True,
) -> None:
    from hadronize.session.resume import SavedGame
    from hadronize.terminal.loop import run

    with ExitStack() as cleanup:
        saved = SavedGame(path, pick, turn, frontend.note, cleanup)
        if warning := saved.where_programs_run:
            frontend.note(warning)
        # Your own save is trusted, but not to run another folder's files.
        if not trust and (not own or saved.lost_folder):
            _ask_trust(path, saved.table, frontend)
        frontend.appearance.bell = bell and saved.hosted
        with frontend.loading():
            session = saved.resume(tutor=tutor)
        run(session, frontend)
