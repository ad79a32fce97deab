"""Finding the game that a FILE argument means, and going over it."""

from pathlib import Path

from hadronize.cli.resume import announced, resume_game
from hadronize.core.errors import BadInput
from hadronize.core.series import Series
from hadronize.store import saves
from hadronize.store.daily import check_reviewable, is_under_way
from hadronize.store.reader import RecordFile
from hadronize.store.rebuild import Record
from hadronize.terminal.frontend import Frontend


def latest_game() -> Path:
    folders = saves.OWN, saves.JOINED
    played = (path for path, last in saves.newest_first(*folders) if last.get("type") != "start")
    # A rematch that was left before its first move is not the game that anyone means.
    if path := next(played, None) or saves.latest(*folders):
        return announced(path)
    raise BadInput("There is no saved game yet. Play one with 'hadronize', or name a record.")


def read_game(path: Path, pick: int | None, frontend: Frontend) -> Record:
    """The checked game in the file. It runs no outside code."""
    file = RecordFile(path, frontend.note)
    saved = file.check(file.choose(pick))
    saved.take_seed()
    if is_under_way(path):
        saved.match.table = saved.table._replace(seed=None)
    return saved


def analyze(saved: Record, path: Path, frontend: Frontend, *, pick: int | None = None, turn: int | None = None) -> None:
    """Open the analysis, and then play on from it if that is asked for."""
    check_reviewable(path)
    if chosen := frontend.analyze(saved.match, saved.people, turn):
        resume_game(path, frontend, own=saves.is_own(path), turn=chosen.turn, pick=pick)


def print_review(saved: Record, path: Path, frontend: Frontend) -> None:
    from hadronize.coach.review import review_json
    from hadronize.games.view import make_view
    from hadronize.terminal.pages.review import review_page

    check_reviewable(path)
    match = saved.match
    if frontend.appearance.json:
        frontend.echo(review_json(match))
    else:
        frontend.print(review_page(match, make_view(match.table, match.rules, saved.people)))


def print_replay(saved: Record, frontend: Frontend) -> None:
    frontend.echo(*saved.lines)
    frontend.open(saved.match, (), Series())
    frontend.finish(Series())
