"""A bot's run of the campaign. Nothing is saved."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack

from hadronize.bots.base import ask_bot, failure_message
from hadronize.bots.loading import load_bot
from hadronize.campaign import autoplay
from hadronize.campaign.offers import lay_table, result_of
from hadronize.campaign.run import Run
from hadronize.core.errors import BotError
from hadronize.core.match import Match
from hadronize.core.table import Table
from hadronize.plugins.mods import load_rules


def play_table(table: Table, *, isolated: bool = False) -> Match:
    """Play a table of bots to its end. With `isolated`, a bot's file runs in a process of its own."""
    with ExitStack() as cleanup:
        match = Match(table, load_rules(table))
        bots = (load_bot(kind, table, cleanup, isolated=isolated) for _, kind in table.players)
        drivers = [bot.seat(match, seat) for seat, bot in enumerate(bots)]
        while not match.result:
            try:
                ask_bot(drivers[match.seat], match.state, match.submit)
            except BotError as error:
                raise BotError(failure_message(match, error), error.cause) from None
    return match


def play_run(
    run: Run, kind: str, choose_reward: Callable[[Run], str] = autoplay.choose_reward, *, isolated: bool = False
) -> Iterator[tuple[Run, Match | None]]:
    """The run after each pick, and after each table with its game."""
    while not run.is_over:
        if run.is_picking:
            yield (run := run.picking(choose_reward(run))), None
        run = run.sitting_at(autoplay.choose_table(run))
        match = play_table(lay_table(run, kind), isolated=isolated)
        yield (run := run.after(result_of(match))), match
