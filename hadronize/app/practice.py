"""The lesson, the puzzles and the daily game."""

from contextlib import ExitStack
from datetime import date

from hadronize.app.history import summaries
from hadronize.app.playing import Start, resume_game
from hadronize.app.records import look_at, read_game
from hadronize.app.setup import NAMES, fill_seats, with_preset
from hadronize.coach.puzzles import Puzzles
from hadronize.core.match import Match
from hadronize.core.table import HUMAN, Player, Table
from hadronize.core.text import Text, heading
from hadronize.games import DEFAULT
from hadronize.games.view import make_view
from hadronize.present.frontend import Frontend
from hadronize.present.questions import select
from hadronize.present.scenes import Choice, Flow
from hadronize.present.sharing import with_site
from hadronize.present.table import play
from hadronize.session.daily import DailySession, claim, daily_table, share
from hadronize.session.lesson import LessonSession, chapters
from hadronize.session.puzzles import PuzzleSession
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


def solve(frontend: Frontend, seats: int | None, seed: int) -> Flow[None]:
    """Unless a size of table is asked for, your own mistakes come from tables of any size."""
    games = [game for game in summaries(frontend.note) if seats in (None, len(game.names))]
    yield from play(PuzzleSession(_puzzle_table(seats), seed, games), frontend)


def list_puzzles(frontend: Frontend, seats: int | None, seed: int, count: int) -> None:
    table = _puzzle_table(seats)
    supply, view = Puzzles(table, seed), make_view(table, rules := table.unmodded_rules())
    for number in range(1, count + 1):
        state, chances, best, *_ = supply.take()
        if frontend.json:
            frontend.echo({"state": rules.describe(state), "best": best, "win_chances": list(chances.values())})
        else:
            frontend.print([heading(f"Puzzle {number}"), *map(Text, view.position(state)), *view.hint(state), Text()])


def _puzzle_table(seats: int | None) -> Table:
    return Table(DEFAULT, (Player(NAMES[0], HUMAN), *(Player(name, "expert") for name in NAMES[1 : seats or 2])))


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
