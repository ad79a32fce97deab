"""Starting a game at this keyboard, for the command line and the home menu alike."""

from contextlib import ExitStack
from pathlib import Path

from hadronize.core.chance import random_seed
from hadronize.core.match import Match
from hadronize.core.table import Table
from hadronize.plugins.mods import load_rules
from hadronize.terminal.frontend import Frontend


def remember(table: Table, frontend: Frontend, *, shuffle: bool) -> None:
    """Keep a table that questions have laid, and say how to skip them."""
    from hadronize.core.text import Text
    from hadronize.shell import command_for
    from hadronize.store.preferences import remember_table

    remember_table(table)
    frontend.print(
        [
            Text(
                f"To skip these questions next time: {command_for(table)}{' --shuffle' if shuffle else ''}",
                "copy",
            )
        ]
    )


def start_game(table: Table, frontend: Frontend, *, tutor: bool, shuffle: bool, record: Path | None) -> None:
    from hadronize.session.local import LocalSession
    from hadronize.terminal.loop import run

    table.game.check_seats(len(table.players))
    if table.seed is None:
        table = table._replace(seed=random_seed())
    with ExitStack() as cleanup:
        with frontend.loading():
            session = LocalSession(
                table,
                load_rules(table),
                cleanup,
                tutor=tutor,
                record_path=record,
            )
        session.begin(Match(table.shuffled() if shuffle else table, session.rules))
        run(session, frontend)
