"""`hadronize resume`: go on with a saved game."""

import sys
from contextlib import ExitStack, closing, suppress
from itertools import islice
from pathlib import Path
from typing import Annotated

import typer

from hadronize.cli import options
from hadronize.cli.records import check_turn, open_game
from hadronize.core.errors import BadInput, listed
from hadronize.core.table import Table
from hadronize.drivers.kinds import is_code, outside_code
from hadronize.drivers.mods import load_rules
from hadronize.store import saves
from hadronize.store.journal import CannotWrite, Journal
from hadronize.store.keys import recall_room
from hadronize.terminal.front import Front, Quit, make_front
from hadronize.terminal.look import Look, Speed
from hadronize.terminal.streams import is_terminal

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
    tutor: options.Tutor = False,
    plain: options.Plain = False,
    json: options.Json = False,
    speed: options.Pace = Speed.normal,
    theme: options.Colors = None,
    bell: options.Bell = True,
) -> None:
    """Go on with an unfinished game."""
    front = make_front(Look(plain, json, speed, theme, tutor))
    resume_game(
        file or _choose_save(front, any_game=turn is not None),
        front,
        trusted=trust or not file,
        turn=turn,
        pick=pick,
        bell=bell,
    )


def _choose_save(front: Front, *, any_game: bool) -> Path:
    paths = saves.newest_first(saves.OWN)[:1] if any_game else list(islice(saves.unfinished(), LISTED))
    if not paths:
        raise BadInput("There is no unfinished game to resume. Start one with 'hadronize', or name a record.")
    if len(paths) == 1 or not front.attended:
        return paths[0]
    from hadronize.terminal.setup import describe_save

    choices = [
        (describe_save(saved) if (saved := saves.read_save(path)) else f"{path.name} (damaged)", path) for path in paths
    ]
    return front.questions.select("Resume which game? The latest is first.", choices)


def _ask_trust(path: Path, table: Table, front: Front) -> None:
    if not (code := outside_code(table)):
        return
    told = f"{path} would run this, with all your rights:\n" + "\n".join(f"  {each}" for each in code)
    if not (front.attended or (front.look.json and is_terminal(sys.stdin) and is_terminal(sys.stderr))):
        raise BadInput(f"{told}\nIf you trust it, add --trust.")
    front.questions.say(told)
    if not front.questions.confirm("Run it?"):
        raise Quit


def resume_game(
    path: Path,
    front: Front,
    *,
    trusted: bool,
    turn: int | None = None,
    pick: int | None = None,
    bell: bool = True,
) -> None:
    from hadronize.terminal.sitting import Sitting

    with ExitStack() as cleanup:

        def lock(path: Path) -> Journal | None:
            with suppress(CannotWrite):
                return cleanup.enter_context(closing(Journal.reopen(path, front.note)))
            return None

        # The lock comes before the reading, or another game could add a turn in between.
        journal = lock(path) if turn is None and pick is None and path.is_file() else None
        file, lines, count = open_game(path, pick, front.note)
        saved, own = file.check(lines), saves.is_own(path)
        twin = path if own else saves.twin(saved.lines)
        room = recall_room(twin) if twin and turn is None else None
        if turn is not None:
            check_turn(saved.match, turn, playable=True)
        elif saved.ended and not room:
            raise BadInput(f"The game in {path} is over. See it with 'replay', or play on from a turn with --turn N.")
        if not trusted:
            _ask_trust(path, saved.table, front)
        sitting = Sitting(saved.table, load_rules(saved.table), front, cleanup)
        if not saved.checked:
            try:
                saved = file.check(lines, lambda _: sitting.rules)  # Again, now that its mods are loaded.
            except BadInput as error:
                mods = listed(mod for mod in saved.table.mods if is_code(mod))
                raise BadInput(
                    f"{error}\nHas {mods} changed, or does it take chance from outside context.below?"
                ) from None
        if turn is not None:
            return sitting.play(saved.branch(turn))
        save = None
        if journal and count == 1:
            journal.continue_at(lines[-1].end, file.encoding)
            save, sitting.kept = (journal, None) if own else (lock(twin) if twin else None, journal)
            if save and not own:
                save.continue_at(save.path.stat().st_size, "utf-8")
        if room:
            from hadronize.terminal.hosting import Hosting

            front.look = front.look._replace(bell=bell)
            sitting.hosting = Hosting(saved.table, room, 0, front, cleanup)
        return sitting.play(saved.match, saved.lines, save, kept_has_past=True)
