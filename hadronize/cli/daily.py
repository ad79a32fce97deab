"""`hadronize daily`: today's game against the expert."""

import re
from contextlib import ExitStack, closing, suppress
from datetime import date
from typing import Annotated

import typer

from hadronize.cli import options
from hadronize.cli.records import analyze, read_game
from hadronize.cli.resume import resume_game
from hadronize.cli.start import start_game
from hadronize.core.errors import BadInput
from hadronize.core.match import Match
from hadronize.core.wording import brief
from hadronize.terminal.appearance import Appearance
from hadronize.terminal.choose import make_frontend
from hadronize.terminal.frontend import Frontend


def daily(
    day: Annotated[str | None, typer.Option("--date", metavar="YYYY-MM-DD", help="Play another day's game.")] = None,
    plain: options.Plain = False,
    json: options.Json = False,
    speed: options.Pace = None,
    theme: options.Colors = None,
    ascii_only: options.Ascii = None,
    mouse: options.Mouse = None,
) -> None:
    """Play the one game that everyone gets today, without hints or undo."""
    chosen = date.today() if day is None else _parse_date(day)
    with closing(make_frontend(Appearance(plain, json, speed, theme, ascii_only=ascii_only, mouse=mouse))) as frontend:
        play_daily(frontend, chosen)


def _parse_date(text: str) -> date:
    with suppress(ValueError):
        if re.fullmatch(r"\d{4}-\d\d-\d\d", text.strip()):
            return date.fromisoformat(text.strip())
    raise BadInput(f"{brief(text)} is not a date. Write YYYY-MM-DD, as in {date.today()}.")


def play_daily(frontend: Frontend, day: date) -> None:
    from hadronize.session.daily import DailySession, claim, daily_table, share
    from hadronize.store.daily import daily_save
    from hadronize.terminal.loop import run

    path, table, today = daily_save(day), daily_table(day), date.today()
    if not claim(day, today, frontend.note):  # It cannot be saved, but it can still be played.
        with ExitStack() as cleanup:
            session = DailySession(table, cleanup, day, today)
            session.begin(Match(table, session.rules))
            return run(session, frontend)
    saved = read_game(path, None, frontend)
    if not saved.ended:
        return resume_game(path, frontend, own=True)

    lines = share(saved.match, day, today)
    frontend.echo(*saved.lines)
    frontend.share(lines)
    if not frontend.attended:
        return frontend.note("You have played this one, and the first try counts.")
    if frontend.appearance.on_screen:
        frontend.questions.say("\n".join([*lines, ""]))
    choices = [("Done", "done"), ("Review it", "review"), ("Play it again: this time it does not count", "again")]
    chosen = frontend.questions.select("You have played this one.", choices)
    if chosen == "review":
        analyze(saved, path, frontend)
    elif chosen == "again":
        start_game(table, frontend, tutor=False, shuffle=False, record=None)
    return None
