"""The lesson and the daily game."""

from contextlib import ExitStack
from datetime import date

from hadronize.app.playing import Start, resume_game
from hadronize.app.records import look_at, read_game
from hadronize.app.setup import fill_seats, with_preset
from hadronize.core.match import Match
from hadronize.core.table import Table
from hadronize.core.text import Text
from hadronize.games import DEFAULT
from hadronize.present.frontend import Frontend
from hadronize.present.questions import select
from hadronize.present.scenes import Choice, Flow
from hadronize.present.sharing import with_site
from hadronize.present.table import play
from hadronize.session.daily import DailySession, claim, daily_table, share
from hadronize.session.lesson import LessonSession, chapters
from hadronize.store.daily import daily_save


def learn(frontend: Frontend, preset: str | None = None) -> Flow[None]:
    """Each chapter ends by offering a real game, and the other chapters. A pipe's answers are for one chapter only."""
    names = list(chapters(DEFAULT))
    wanted = DEFAULT.find_preset(names[0] if preset is None else preset)
    name = next((each for each in names if DEFAULT.presets[each] is wanted), names[0])
    while True:
        yield from play(session := LessonSession(DEFAULT, name), frontend)
        if not (session.is_finished and frontend.attended):
            return
        taught, at = DEFAULT.presets[name], names.index(name)
        others = [(DEFAULT.presets[each], each) for each in names[at + 1 :] + names[1:at]]
        choices: list[tuple[Choice, str | None]] = [
            (Choice("Play a real game", f"against a bot: {taught.about}"), name),
            *((Choice(f"Learn {other.title.lower()}", other.about), each) for other, each in others),
            (Choice("Done"), None),
        ]
        if (chosen := (yield from select("Well played. What now?", choices))) is None:
            return
        if chosen == name:
            table = fill_seats(with_preset(Table(DEFAULT), taught), taught.seats)
            return (yield from Start().play(frontend, table, remember=True))
        name = chosen


def play_daily(frontend: Frontend, day: date) -> Flow[None]:
    path, table, today = daily_save(day), daily_table(day), date.today()
    if not claim(day, today, frontend.note):  # It cannot be saved, but it can still be played.
        with ExitStack() as cleanup:
            session = DailySession(table, cleanup, day, today)
            session.begin(Match(table, session.rules))
            return (yield from play(session, frontend))
    saved = read_game(frontend, path)
    if not saved.ended:
        return (yield from resume_game(frontend, path, own=True))
    lines = [Text(line, "copy") for line in with_site(share(saved.match, day, today))]
    frontend.echo(*saved.lines)
    frontend.print([Text(), *lines])
    if not frontend.attended:
        return frontend.note("You have played this one, and the first try counts.")
    choices: list[tuple[Choice, Flow[None] | None]] = [
        (Choice("Done"), None),
        (Choice("Review it"), look_at(frontend, saved, path)),
        (Choice("Play it again", "this time it does not count"), Start().play(frontend, table)),
    ]
    chosen = yield from select("You have played this one.", choices, lead=[*lines, Text()] * frontend.has_board)
    return (yield from chosen) if chosen else None
