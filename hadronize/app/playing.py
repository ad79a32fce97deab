"""Starting a game at this front end, and going on with a saved one."""

from contextlib import ExitStack
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from hadronize.core.chance import random_seed
from hadronize.core.errors import BadInput
from hadronize.core.language import N_, cache_by_language, tr
from hadronize.core.match import Match
from hadronize.core.names import NAMES, translate_you
from hadronize.core.punctuation import bracketed
from hadronize.core.table import GUEST, HUMAN, Player, Table, short_name
from hadronize.core.text import Text
from hadronize.core.wording import commas
from hadronize.games import DEFAULT
from hadronize.plugins.games import named_game
from hadronize.plugins.kinds import needs_shell, outside_code, program_folder, programs
from hadronize.plugins.mods import load_rules
from hadronize.present.frontend import Frontend
from hadronize.present.questions import as_lines, confirm, select
from hadronize.present.scenes import Choice, Flow, Quit
from hadronize.present.table import play
from hadronize.session.local import LocalSession
from hadronize.shell import command_for
from hadronize.store import saves
from hadronize.store.rebuild import Record
from hadronize.store.rooms import read_room

LISTED = 9  # The most unfinished games in a menu.
NEEDS_SHELL = N_("That game has guests, or runs a file or a program. Go on with it in a terminal: hadronize resume")


class Start(NamedTuple):
    """How a new game is to be played."""

    tutor: bool = False
    shuffle: bool = False
    record: Path | None = None
    challenge: str = ""  # The challenge link that this game answers.

    def play(self, frontend: Frontend, table: Table, *, remember: bool = False) -> Flow[None]:
        """With `remember`, the table is kept for "Last table again", and the command that sets it up is printed."""
        if remember:
            from hadronize.store.preferences import remember_table

            remember_table(table)
            command = command_for(table) + " --shuffle" * self.shuffle
            frontend.print([Text(tr("To skip these questions next time: {command}", command=command), "copy")])
        table.game.check_seats(len(table.players))
        if table.seed is None:
            table = table._replace(seed=random_seed())
        with ExitStack() as cleanup:
            with frontend.loading():
                session = LocalSession(table, load_rules(table), cleanup, tutor=self.tutor, record_path=self.record)
            session.begin(Match(table.shuffled() if self.shuffle else table, session.rules), self.challenge)
            yield from play(session, frontend)


@cache_by_language(1024)
def describe_player(game: str, name: str, kind: str) -> str:
    label = name if kind in (HUMAN, GUEST) else short_name(named_game(game).opponent(kind))
    shown = translate_you(Player(name, kind).shown_name)
    return shown if label in (name, shown) else shown + bracketed(label).plain


def describe(table: Table, *, briefly: bool = False) -> str:
    """The game, its players and its rules. `briefly` leaves out the title Hadronize, and the player "You"."""
    title = [] if briefly and table.game is DEFAULT else [table.game.worded(table.game.title)]
    named = (player for player in table.players if not (briefly and player == (NAMES[0], HUMAN)))
    return commas([*title, *(describe_player(table.game.name, *player) for player in named), *table.rule_labels])


def describe_save(saved: Record, path: Path, *, briefly: bool = False) -> str:
    """A save's date, turn, score and table. `briefly` leaves out the date."""
    match = saved.match
    score = "-".join(map(str, match.rules.scores(match.state)))
    table = tr("the daily game") if saves.day_of(path) else describe(saved.table, briefly=briefly)
    if briefly:
        return commas([tr("turn {turn}", turn=match.state.turn), score, table])
    # Translators: a saved game. {table} is its game, players and rules.
    told = N_("{date}, turn {turn}, {score}, {table}")
    return tr(told, date=saves.date_of(path)[:10], turn=match.state.turn, score=score, table=table)


def choose_save(frontend: Frontend, *, any_game: bool = False) -> Flow[Path]:
    """A person chooses a save. A program gets the latest, which may be a game that it has just dealt."""
    latest = saves.latest(saves.OWN) if any_game else next(saves.unfinished(), None)
    if not latest:
        raise BadInput(tr("There is no unfinished game to resume. Start one with 'hadronize', or name a record."))
    if any_game or not frontend.attended:
        return latest
    choices = []
    for path, saved in islice(saves.to_go_on(), LISTED):
        barred = not frontend.has_shell and saved and (needs_shell(saved.table) or read_room(path))
        label = describe_save(saved, path) if saved else tr("{file} (damaged)", file=path.name)
        choices.append((Choice(label, why_not=tr(NEEDS_SHELL) if barred else ""), path))
    return (yield from select(tr("Resume which game?"), choices)) if choices[1:] else latest


def resume_game(
    frontend: Frontend,
    path: Path,
    *,
    own: bool,
    trust: bool = False,
    turn: int | None = None,
    pick: int | None = None,
    tutor: bool | None = None,
) -> Flow[None]:
    from hadronize.session.resume import SavedGame

    with ExitStack() as cleanup:
        saved = SavedGame(path, pick, turn, frontend.note, cleanup)
        if not frontend.has_shell and (saved.hosted or needs_shell(saved.table)):
            raise BadInput(tr(NEEDS_SHELL))
        if warning := saved.where_programs_run:
            frontend.note(warning)
        # Your own save is trusted, unless it was imported, but not to run another folder's files.
        if not trust and (not own or saved.imported or saved.lost_folder):
            yield from _ask_trust(frontend, path, saved.table)
        with frontend.loading():
            session = saved.resume(tutor=tutor, page=frontend.guest_page)
        if saved.hosted:
            from hadronize.app.room import room_menu

            return (yield from play(session, frontend, room_menu))
        yield from play(session, frontend)


def _ask_trust(frontend: Frontend, path: Path, table: Table) -> Flow[None]:
    if not (code := outside_code(table)):
        return
    placed = {
        each: tr("{program} (in {folder})", program=each, folder=program_folder(table)) for each in programs(table)
    }
    listing = (f"  {placed.get(each, each)}" for each in code)
    told = "\n".join([tr("{file} would run this, with all your rights:", file=path), *listing])
    if not frontend.can_ask:
        raise BadInput(told + "\n" + tr("If you trust it, add --trust."))
    if not (yield from confirm(tr("Run it?"), as_lines(told))):
        raise Quit
