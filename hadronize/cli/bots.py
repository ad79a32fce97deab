"""`hadronize bots` and `hadronize bots new`."""

from pathlib import Path
from typing import Annotated

import typer

from hadronize.cli import options
from hadronize.core.errors import BadInput
from hadronize.core.names import printable
from hadronize.core.wording import brief
from hadronize.games import DEFAULT
from hadronize.terminal.appearance import Appearance
from hadronize.terminal.choose import make_frontend

app = typer.Typer(rich_markup_mode=None)


@app.callback(invoke_without_command=True)
@options.with_appearance(json=False, screen=False, translated=False)
def bots(appearance: Appearance, context: typer.Context, game: options.GameName = None) -> None:
    """List the kinds of player, or start a bot of your own."""
    from hadronize.present.manual import kinds_text

    make_frontend(appearance).print(kinds_text(options.read_table(game).game))


@app.command()
def new(
    file: Annotated[Path, typer.Argument(metavar="FILE.py", readable=False)], game: options.GameName = None
) -> None:
    """Write a short bot to start from. It never overwrites a file."""
    from hadronize.app.plugins import write_new_file
    from hadronize.shell import command, file_word

    found = options.read_table(game).game
    if file.suffix.lower() != ".py":
        raise BadInput(f"{brief(str(file))} does not end in .py. Use a name such as mine.py.")
    write_new_file(file, found.starter)
    flags = [] if found is DEFAULT else ["--game", found.file or found.name]
    print(printable(f"Wrote {file}. Edit it, then:"))
    print(printable(f"  play it:     {command(*flags, '-p', 'You:human', '-p', f'Mine:{file}')}"))
    print(printable(f"  measure it:  {command('arena', *flags, file_word(file), 'bot')}"))
