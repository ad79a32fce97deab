"""`hadronize mods` and `hadronize mods new`."""

from typing import Annotated

import typer

from hadronize.cli import options
from hadronize.core.names import printable
from hadronize.terminal.appearance import Appearance
from hadronize.terminal.choose import make_frontend

app = typer.Typer(rich_markup_mode=None)


@app.callback(invoke_without_command=True)
@options.with_appearance(screen=False, translated=False)
def mods(appearance: Appearance, context: typer.Context) -> None:
    """List the mods and games, or start a mod of your own."""
    from hadronize.app.plugins import print_plugins

    print_plugins(make_frontend(appearance))


@app.command()
def new(name: Annotated[str, typer.Argument(metavar="NAME")]) -> None:
    """Write a small mod to start from, in your mods folder, or in FILE.py. It never overwrites a file."""
    from hadronize.app.plugins import write_starter
    from hadronize.shell import command

    path, mod = write_starter(name)
    print(printable(f"Wrote {path}. Edit it, then:"))
    print(printable(f"  play it:     {command('--mod', mod)}"))
    print(printable(f"  measure it:  {command('balance', '--mod', mod)}"))
