"""The command line. Each command parses, calls, and leaves errors to `exits`."""

import gc

import typer

from hadronize.bots.processes import keep_blas_to_one_thread
from hadronize.cli import arena, balance, bots, mods, network, play, saves
from hadronize.cli.exits import Guarded
from hadronize.store.home import report_damage_to
from hadronize.terminal import streams

app = typer.Typer(
    cls=Guarded,
    context_settings={"help_option_names": ["-h", "--help"]},
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.callback(invoke_without_command=True, epilog=play.EXAMPLES)(play.play)
for command in (play.learn, play.rules, play.campaign, play.daily, play.puzzles):
    app.command()(command)
for command in (saves.resume, saves.replay, saves.review, saves.history, saves.stats, saves.export):
    app.command()(command)
app.command("import")(saves.import_)
app.add_typer(bots.app, name="bots")
app.add_typer(mods.app, name="mods")
app.command(epilog=arena.EXAMPLES)(arena.arena)
app.command(epilog=balance.EXAMPLES)(balance.balance)
app.command(epilog=network.HOST_EXAMPLES)(network.host)
app.command(epilog=network.JOIN_EXAMPLES)(network.join)
app.command()(network.serve)
app.command()(network.web)


def main() -> None:
    gc.freeze()  # All that is loaded by now lasts to the end, so no collection need look at it again.
    gc.set_threshold(20_000)  # Reading a long history makes many lists and no garbage.
    gc.enable()
    keep_blas_to_one_thread()
    streams.prepare()
    report_damage_to(streams.warn)
    app(prog_name="hadronize", windows_expand_args=False)
