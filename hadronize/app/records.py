"""Opening a recorded game, to replay it or to review it. No bot is run, nor a mod file unless it is trusted."""

from contextlib import suppress
from functools import cache
from pathlib import Path

from hadronize.app.playing import resume_game
from hadronize.coach.advising import why_no_coach
from hadronize.coach.habits import Habits
from hadronize.coach.review import review_json
from hadronize.core.cards import SPECTATOR
from hadronize.core.errors import BadInput
from hadronize.core.language import N_, tr
from hadronize.core.names import fold, translate_you
from hadronize.core.series import Series
from hadronize.core.table import Player, short_name
from hadronize.core.text import Text, heading, say
from hadronize.core.wording import brief, by_count, listed, sentences
from hadronize.games.view import make_view
from hadronize.plugins.games import named_game
from hadronize.plugins.kinds import parse_kind
from hadronize.present.findings import ESTIMATES, costly_move, whole_review
from hadronize.present.frontend import Frontend
from hadronize.present.judging import Judging
from hadronize.present.review import Reviewer, look_over
from hadronize.present.scenes import Bar, Bars, Block, Change, Flow
from hadronize.present.table import opening_scene
from hadronize.shell import command, file_word
from hadronize.store import saves
from hadronize.store.daily import check_reviewable, is_under_way
from hadronize.store.reader import RecordFile, Warn
from hadronize.store.rebuild import Record, needs_trust, open_record, with_its_code
from hadronize.store.text import STDIN

MISTAKES = {
    # Translators: the kinds of mistake in a review of many games. Each labels a bar.
    "steals": N_("Wrong steals"),
    "scoring": N_("Wrong scoring"),
    "picks": N_("Wrong picks"),
    "cards": N_("Wrong cards"),
    "answers": N_("Wrong answers"),
}


def latest_game() -> Path:
    folders = saves.OWN, saves.JOINED
    # A rematch that was left before its first move is not the game that anyone means.
    played = (path for path, last in saves.newest_first(*folders) if last.get("type") != "start")
    if path := next(played, None) or saves.latest(*folders):
        return path
    raise BadInput(tr("There is no saved game yet. Play one with 'hadronize', or name a record."))


def read_game(frontend: Frontend, path: Path, pick: int | None = None, *, trust: bool = False) -> Record:
    file = RecordFile(path, frontend.note)
    saved = _with_code(file.check(file.choose(pick)), frontend.note, trust=trust)
    if saved.match.is_veiled and saved.table.people:
        return _veiled(saved)
    saved.take_seed()
    if is_under_way(path):
        saved.match.table = saved.table._replace(seed=None)
    return saved


def _veiled(saved: Record) -> Record:
    """An unfinished game, with only the secrets of the one person who played it here."""
    from hadronize.mods.seen import ViewerRecord

    if saved.match.rules.viewer is not None:
        return saved
    viewer_record = ViewerRecord(saved.match.rules, saved.people[0] if len(saved.people) == 1 else SPECTATOR)
    start, *rest = (each for line in saved.lines for each in viewer_record.add(line))
    seen = open_record(start, saved.match.rules)
    for line in rest:
        seen.add(line)
    return seen


def _with_code(saved: Record, warn: Warn, *, trust: bool) -> Record:
    """Load the record's outside code, if that is trusted or installed. Without it, the game can still be viewed."""
    if saved.match.rules.is_loaded or (needs_trust(saved.table) and not trust):
        return saved
    try:
        return with_its_code(saved)
    except BadInput as error:
        if trust:
            raise
        warn(str(error))
        return saved


def look_at(
    frontend: Frontend, saved: Record, path: Path, pick: int | None = None, turn: int | None = None
) -> Flow[None]:
    """Review the game, and then play on from one of its turns if the viewer asks to."""
    check_reviewable(path)
    frontend.bookmark = saves.bookmark(path)
    view = make_view(saved.match.table, saved.match.rules, saved.people)
    why_no_play = "" if saved.match.rules.viewer is None else tr("A game with secrets must be finished first.")
    if chosen := (yield from look_over(Reviewer(saved.match, view, turn, why_no_play), frontend)):
        yield from resume_game(frontend, path, own=saves.is_own(path), turn=chosen, pick=pick)


def replay(frontend: Frontend, path: Path, pick: int | None = None, turn: int | None = None) -> Flow[None]:
    saved = read_game(frontend, path, pick)
    saved.check_turn(turn or 1, playable=False)
    if not saved.match.rules.is_loaded and saved.table.game.need:
        frontend.note(tr("This game's code is not run, so its record is shown as it stands."))
    elif not saved.match.rules.is_loaded:
        frontend.note(
            tr("This game has a mod from a file, which is not run: only that the events lead to each state is checked.")
            if needs_trust(saved.table)
            else tr("This game has a mod that is not run: only that the events lead to each state is checked.")
        )
    if frontend.has_board:
        return (yield from look_at(frontend, saved, path, pick, turn))
    if turn:
        frontend.note(tr("--turn is for the screen. This is the whole game."))
    frontend.echo(*saved.lines)
    yield (scene := opening_scene(saved.match, (), Series()))
    yield scene._replace(change=Change.FINISHED, finished=True)
    return None


def review(frontend: Frontend, path: Path, pick: int | None = None, *, trust: bool = False) -> Flow[None]:
    """With `trust`, a mod from a file is run, so that the coach can look ahead under it."""
    saved = read_game(frontend, path, pick, trust=trust)
    check_reviewable(path)
    if frontend.has_board:
        return (yield from look_at(frontend, saved, path, pick))
    match = saved.match
    if not (found := Judging(match).finish(frontend.note)):
        raise BadInput(why_no_coach(match))
    if frontend.json:
        frontend.echo(review_json(match, found))
    else:
        frontend.print(whole_review(match, found, make_view(match.table, match.rules, saved.people)))
    return None


def review_all(frontend: Frontend, path: Path, who: str | None, *, trust: bool = False) -> None:
    """Sum up one player's mistakes over all the games in the file."""
    check_reviewable(path)
    habits, reasons, warn_once = None, [], cache(frontend.note)
    seen: dict[str, None] = {}
    meant: dict[str, None] = {}
    for number, saved in enumerate(RecordFile(path, frontend.note).records(), 1):
        players = saved.table.players
        who = who or (players[saved.people[0]].name if saved.people else players[0].kind)
        habits = habits or Habits(who)
        seen.update(dict.fromkeys(short_name(player.kind) for player in players))
        seats = [seat for seat, player in enumerate(players) if _is_meant(who, player, saved.table.game.name)]
        seats = seats or [seat for seat, entrant in enumerate(saved.table.entrants) if fold(entrant) == fold(who)]
        meant.update(dict.fromkeys(players[seat].kind for seat in seats if fold(players[seat].name) != fold(who)))
        saved = _with_code(saved, warn_once, trust=trust) if seats else saved
        if seats and (reason := why_no_coach(saved.match)):
            reasons.append(reason)
        elif seats:
            if not saved.table.has_evaluator and habits.games % 10 == 0:
                frontend.note(tr("The coach is judging game {number}…", number=number))
            habits.add(number, saved.match, seats)
    assert habits
    if len(meant) > 1:
        told = N_("{name} could be {kinds}. Give one of those to --player.")
        raise BadInput(tr(told, name=brief(who), kinds=listed(meant)))
    if not habits.games:
        told = N_("{file} has no player or kind {name}. Its kinds are {kinds}.")
        known = tr(told, file=path, name=brief(who), kinds=listed(seen, "and"))
        raise BadInput(reasons[0] if reasons else known)
    if reasons:
        frontend.note(sentences(by_count(len(reasons), "Left out: 1 game.", "Left out: {count} games."), reasons[0]))
    if frontend.json:
        frontend.echo(habits.as_json())
    else:
        frontend.print(_habits_text(habits, path))


@cache
def _is_meant(who: str, player: Player, game: str) -> bool:
    with suppress(BadInput):
        if parse_kind(who, named_game(game)) == player.kind:
            return True
    return fold(who) in (fold(player.name), fold(player.kind), fold(short_name(player.kind)))


def _aim_bar(habits: Habits, aim: str) -> Bar:
    share, wrong = habits.share(aim), habits.wrong[aim]
    told = by_count(
        wrong, "{share} of the loss, in 1 move", "{share} of the loss, in {count} moves", share=f"{share:4.0%}"
    )
    return Bar(tr(MISTAKES[aim]), share, told)


def _habits_text(habits: Habits, path: Path) -> list[Block]:
    played = say(
        # Translators: as in "40 moves in 2 games."
        "{moves} in {games}. A move loses [bold]{loss:.2%}[/] of win chance on average.",
        moves=by_count(habits.moves, "1 move", "{count} moves"),
        games=by_count(habits.games, "1 game", "{count} games"),
        loss=habits.mean_loss,
    )
    bars = tuple(_aim_bar(habits, aim) for aim in habits.lost)
    title = heading(tr("Review of {name}", name=translate_you(short_name(habits.player)))) + Text(
        f"  {tr(ESTIMATES)}", "faint"
    )
    blocks: list[Block] = [Text(), title, played, Text(), Bars(bars), Text(), heading(tr("The worst positions"))]
    for number, match, move in habits.worst:
        see = command(
            "replay", "-" if path is STDIN else file_word(path), "--pick", str(number), "--turn", str(move.turn.turn)
        )
        blocks += [*costly_move(move, make_view(match.table, match.rules)), Text(f"  {see}", "copy")]
    return [*blocks, *([] if habits.worst else [Text(tr("None: every move was the best."))]), Text()]
