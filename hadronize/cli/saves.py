"""The commands that open your saves, or a record."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from hadronize.cli import options
from hadronize.cli.options import with_appearance
from hadronize.core.errors import BadInput
from hadronize.core.language import tr
from hadronize.core.names import printable
from hadronize.present.scenes import Flow
from hadronize.terminal.appearance import Appearance
from hadronize.terminal.choose import run
from hadronize.terminal.frontend import TerminalFrontend
from hadronize.terminal.streams import warn


def _announced(save: Path) -> Path:
    """Name a save that the user did not, since it may not be the game that they meant."""
    warn(tr("Opening {file}", file=save))
    return save


@with_appearance(bell=True)
def resume(
    appearance: Appearance,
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
) -> None:
    """Resume an unfinished game."""
    from hadronize.app.playing import choose_save, resume_game

    named = options.read_file(file)

    def flow(frontend: TerminalFrontend) -> Flow[None]:
        path = named or _announced((yield from choose_save(frontend, any_game=turn is not None)))
        yield from resume_game(frontend, path, own=not named, trust=trust, turn=turn, pick=pick, tutor=tutor)

    run(appearance, flow)


@with_appearance()
def replay(
    appearance: Appearance, file: options.File = None, turn: options.Turn = None, pick: options.Pick = None
) -> None:
    """Step through a recorded game. No bot or mod file is run."""
    from hadronize.app import records

    named = options.read_file(file)
    run(appearance, lambda frontend: records.replay(frontend, named or _announced(records.latest_game()), pick, turn))


@with_appearance()
def review(
    appearance: Appearance,
    file: options.File = None,
    pick: options.Pick = None,
    every: Annotated[
        bool, typer.Option("--all", help="Sum up one player's mistakes over all the games in FILE.")
    ] = False,
    player: Annotated[
        str | None,
        typer.Option(
            "--player", "-p", metavar="WHO", help="With --all: a name or a kind. You, or the first, by default."
        ),
    ] = None,
    trust: Annotated[bool, typer.Option("--trust", help="Run the game's mod files, which the coach needs.")] = False,
) -> None:
    """Chart a game, find its costly moves, and tell luck from play."""
    from hadronize.app import records

    named = options.read_file(file)
    if every and (pick or not named):
        raise BadInput(tr("--all goes over every game in a FILE. Name one, and leave out --pick."))
    if player and not every:
        raise BadInput(tr("--player says whose games --all sums up. Add --all."))
    path = named or _announced(records.latest_game())
    if every:
        run(appearance, lambda frontend: records.review_all(frontend, path, player, trust=trust))
    else:
        run(appearance, lambda frontend: records.review(frontend, path, pick, trust=trust))


@with_appearance()
def history(
    appearance: Appearance,
    number: Annotated[int | None, typer.Argument(metavar="[N]", min=1, help="Open this game. 1 is the latest.")] = None,
    delete: Annotated[bool, typer.Option("--delete", help="Delete game N, and do not open it.")] = False,
) -> None:
    """List your games, or open or delete one."""
    from hadronize.app.history import browse, open_game, print_list

    if number:
        run(appearance, lambda frontend: open_game(frontend, number, delete=delete))
    elif delete:
        raise BadInput(tr("--delete needs a game's number, as in: {command}", command="hadronize history 3 --delete"))
    else:
        run(appearance, browse if appearance.on_screen else print_list)


@with_appearance(screen=False)
def stats(appearance: Appearance) -> None:
    """Count your wins, and chart your accuracy and your luck."""
    from hadronize.app.stats import print_stats

    run(appearance, print_stats)


def export(
    file: Annotated[str, typer.Argument(metavar="FILE", help="A new file, or - for standard output.")],
    lang: options.Language = None,
) -> None:
    """Write all your games and progress to one file."""
    from hadronize.app.transfer import export_to
    from hadronize.store.export import gather

    options.speak(lang)
    if file == "-":
        sys.stdout.writelines(gather(warn).texts())
    else:
        print(printable(export_to(Path(file), warn)))


def import_(
    file: Annotated[str, typer.Argument(metavar="FILE", help="An export, or - for standard input.")],
    lang: options.Language = None,
) -> None:
    """Add an export's games and progress to yours. Nothing is overwritten, and no code is run."""
    from hadronize.app.transfer import import_from
    from hadronize.store.reader import record_path

    options.speak(lang)
    print(import_from(record_path(file), warn))
