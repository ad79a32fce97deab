"""The lesson and the daily game."""

from contextlib import ExitStack
from datetime import date

from hadronize.app.calendar import calendar_text
from hadronize.app.playing import Start, resume_game
from hadronize.app.records import look_at, read_game
from hadronize.app.setup import fill_seats, with_preset
from hadronize.core.game import Preset
from hadronize.core.language import tr
from hadronize.core.match import Match
from hadronize.core.table import Table
from hadronize.core.text import Text
from hadronize.games import DEFAULT
from hadronize.present.frontend import Frontend
from hadronize.present.questions import read, select
from hadronize.present.scenes import Choice, Flow
from hadronize.present.sharing import with_site
from hadronize.present.table import play
from hadronize.session.daily import DailySession, daily_table, share
from hadronize.session.files import claim
from hadronize.session.lesson import LessonSession, chapters
from hadronize.store.daily import daily_save
from hadronize.store.notes import Notes
from hadronize.store.saves import now


def learn(frontend: Frontend, preset: str | None = None) -> Flow[None]:
    """Each chapter ends by offering a real game, and the other chapters. A pipe's answers are for one chapter only."""
    names = list(chapters(DEFAULT))
    wanted = DEFAULT.find_preset(names[0] if preset is None else preset)
    name = next((each for each in names if DEFAULT.presets[each] is wanted), names[0])
    while True:
        yield from play(session := LessonSession(DEFAULT, name), frontend)
        if not (session.is_finished and frontend.attended):
            return
        taught = DEFAULT.presets[name]
        choices: list[tuple[Choice, str | None]] = [
            (Choice(tr("Play a real game"), tr("against a bot: {rules}", rules=DEFAULT.worded(taught.about))), name),
            *((choice, each) for choice, each in later_chapters() if each != name),
            (Choice(tr("Done")), None),
        ]
        if (chosen := (yield from select(tr("Well played. What now?"), choices))) is None:
            return
        if chosen == name:
            table = fill_seats(with_preset(Table(DEFAULT), taught), taught.seats)
            return (yield from Start().play(frontend, table, remember=True))
        name = chosen


def later_chapters() -> list[tuple[Choice, str]]:
    """The lesson's chapters after the first, each with the name of the preset that it teaches."""
    return [(_chapter_choice(DEFAULT.presets[name]), name) for name in list(chapters(DEFAULT))[1:]]


def _chapter_choice(preset: Preset) -> Choice:
    # Translators: {rules} is the name of a set of rules, such as High energy.
    return Choice(tr("Learn {rules}", rules=DEFAULT.preset_name(preset)), DEFAULT.worded(preset.about))


def play_daily(frontend: Frontend, day: date) -> Flow[None]:
    path, table, today = daily_save(day), daily_table(day), date.today()
    notes = Notes(off_day=day != today, began=now())
    if not claim(path, Match(table, table.unmodded_rules()), notes, frontend.note):
        # It cannot be saved, but it can still be played.
        with ExitStack() as cleanup:
            session = DailySession(table, cleanup, day, today)
            session.begin(Match(table, session.rules))
            return (yield from play(session, frontend))
    saved = read_game(frontend, path)
    if not saved.ended:
        return (yield from resume_game(frontend, path, own=True))
    shared = with_site(share(saved.match, day, today))
    lines, told = [Text(line, "copy") for line in shared], ""
    frontend.echo(*saved.lines)
    frontend.print_once([Text(), *lines])
    if not frontend.attended:
        return frontend.note(tr("You have played this one, and the first try counts."))
    choices = [
        (Choice(tr("Done")), ""),
        (Choice(tr("Review it")), "review"),
        (Choice(tr("Play it again"), tr("this time it does not count")), "again"),
        (Choice(tr("Calendar"), tr("the days that you have played")), "calendar"),
        *[(Choice(tr("Copy the lines"), tr("to paste to a friend"), key="y"), "copy")] * frontend.can_copy,
    ]
    while True:
        lead = [*lines, Text(told, "good")] * frontend.has_board
        match (yield from select(tr("You have played this one."), choices, lead=lead)):
            case "copy":
                told = frontend.copy(shared)
            case "calendar":
                yield from read(tr("Calendar"), calendar_text(today))
            case "review":
                return (yield from look_at(frontend, saved, path))
            case "again":
                return (yield from Start().play(frontend, table))
            case _:
                return None
