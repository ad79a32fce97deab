"""`hadronize puzzles`: who should observe?"""

from contextlib import closing, suppress
from typing import Annotated

import typer

from hadronize.cli import options
from hadronize.core.chance import parse_seed, random_seed
from hadronize.core.errors import BadInput
from hadronize.core.table import HUMAN, Player, Table
from hadronize.games import DEFAULT
from hadronize.terminal.appearance import Appearance
from hadronize.terminal.choose import make_frontend
from hadronize.terminal.frontend import Frontend
from hadronize.terminal.input.errors import InputEnded


def puzzles(
    seats: Annotated[int | None, typer.Option(metavar="N", help="Players at the table. Two by default.")] = None,
    count: Annotated[
        int | None, typer.Option("--list", metavar="N", min=1, help="Print this many, with their answers.")
    ] = None,
    seed: Annotated[str | None, typer.Option("--seed", "-s", metavar="N", help="Fix the positions.")] = None,
    plain: options.Plain = False,
    json: options.Json = False,
    speed: options.Pace = None,
    theme: options.Colors = None,
    ascii_only: options.Ascii = None,
    mouse: options.Mouse = None,
) -> None:
    """Find the best move, in new positions and in those that you got wrong."""
    if json and not count:
        raise BadInput("--json prints puzzles, and does not ask them. Add --list N.")
    DEFAULT.check_seats(2 if seats is None else seats)
    number = random_seed() if seed is None else parse_seed(seed)
    with closing(make_frontend(Appearance(plain, json, speed, theme, ascii_only=ascii_only, mouse=mouse))) as frontend:
        if count:
            _list(_table(seats), number, count, frontend)
        else:
            solve(frontend, seats, number)


def solve(frontend: Frontend, seats: int | None, seed: int) -> None:
    """Unless a size of table is asked for, your own mistakes come from tables of any size."""
    from hadronize.session.puzzles import PuzzleSession
    from hadronize.store.history import summaries
    from hadronize.terminal.loop import run

    games = [game for game in summaries(frontend.note) if seats in (None, len(game.names))]
    with suppress(InputEnded):  # There is always another puzzle, so that is one way to stop.
        run(PuzzleSession(_table(seats), seed, games), frontend)


def _table(seats: int | None) -> Table:
    from hadronize.pages.tables import NAMES

    return Table(DEFAULT, (Player(NAMES[0], HUMAN), *(Player(name, "expert") for name in NAMES[1 : seats or 2])))


def _list(table: Table, seed: int, count: int, frontend: Frontend) -> None:
    from hadronize.coach.puzzles import Puzzles
    from hadronize.core.text import Text
    from hadronize.games.view import make_view

    supply, rules = Puzzles(table, seed), table.unmodded_rules()
    view = make_view(table, rules)
    for number in range(1, count + 1):
        state, chances, best, *_ = supply.take()
        if frontend.appearance.json:
            frontend.echo({"state": rules.describe(state), "best": best, "win_chances": list(chances.values())})
        else:
            frontend.print(
                [Text(f"Puzzle {number}", "accent"), *map(Text, view.position(state)), *view.hint(state), Text()]
            )
