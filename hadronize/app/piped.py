"""The set-up for answers that are piped in. Programs rely on its questions and their order, so neither changes."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from hadronize.app import setup
from hadronize.app.playing import Start, describe, describe_save, resume_game
from hadronize.core.errors import BadInput
from hadronize.core.game import Game
from hadronize.core.language import tr
from hadronize.core.names import NAMES, translate_you
from hadronize.core.table import HUMAN, Player, Table
from hadronize.core.wording import brief
from hadronize.games import GAMES
from hadronize.plugins.kinds import parse_kind
from hadronize.present.frontend import Frontend
from hadronize.present.questions import ask, confirm, select
from hadronize.present.scenes import Choice, Flow
from hadronize.store import saves

FIRST_MODS = 3  # So many mods are listed before "your own", whose number scripts rely on.


def ask_and_play(frontend: Frontend, given: Table, start: Start, *, game_open: bool) -> Flow[None]:
    may_resume = game_open and given.seed is None and not start.record
    chosen = yield from _ask_table(given, game_open=game_open, may_resume=may_resume)
    if isinstance(chosen, Path):
        yield from resume_game(frontend, chosen, own=True, tutor=start.tutor or None)
    else:
        yield from start.play(frontend, chosen, remember=True)


def _ask_table(given: Table, *, game_open: bool, may_resume: bool) -> Flow[Table | Path]:
    """The table to play at, or a save to resume."""
    choices: list[tuple[Choice, Table | Path | Callable[[], Flow[Table | Path]]]] = [
        (Choice(tr("Quick game"), tr("you against a bot")), partial(setup.ask_quick, given, piped=True)),
        (Choice(tr("Custom game"), tr("choose the players and rules")), partial(_custom, given)),
    ]
    if again := setup.last_table_under(given, game_open=game_open):
        choices.append((Choice(tr("Last table again"), describe(again)), again))
    path, saved = next(saves.to_go_on(), (None, None)) if may_resume else (None, None)
    if path and saved:
        # Translators: a menu's entry: continue an unfinished game.
        choices.append((Choice(tr("Resume"), describe_save(saved, path)), path))
    for game in GAMES.values() if game_open else ():
        if game is not given.game:
            other = partial(_ask_table, given._replace(game=game), game_open=False, may_resume=False)
            choices.append((setup.game_choice(game), other))
    chosen = yield from select(tr("{game}: what shall we play?", game=given.game.worded(given.game.title)), choices)
    return (yield from chosen()) if callable(chosen) else chosen


def _custom(table: Table) -> Flow[Table]:
    game = table.game
    table = yield from setup.ask_seed(table)
    count = game.seats[0]
    if len(game.seats) > 1:
        question = tr("How many players ({limits})", limits=game.seat_limits)
        count = yield from ask(question, partial(_parse_count, game), str(count))
    players: list[Player] = []
    for seat in range(count):
        taken = [player.name for player in players]
        default = next(name for name in NAMES[seat:] + NAMES if name.lower() not in map(str.lower, taken))
        question = tr("Name of player {number}", number=seat + 1)
        name = yield from ask(question, partial(setup.parse_player, taken=taken), translate_you(default))
        kind = yield from setup.ask_kind(game, name, parse_kind("bot", game) if seat else HUMAN, own_code=True)
        players.append(Player(name, kind))
    table = yield from setup.ask_length(table._replace(players=tuple(players)))
    return (yield from _ask_house_rules(table))


def _parse_count(game: Game, text: str) -> int:
    if text not in map(str, game.seats):
        raise BadInput(game.why_not_seats(brief(text)))
    return int(text)


def _ask_house_rules(table: Table) -> Flow[Table]:
    game = table.game
    settled = (*table.settings, *game.later_settings)
    keys = [key for key, setting in game.settings.items() if not setting.presets and key not in settled]
    mods_open = game.effects is not None and not table.mods
    if not (keys or mods_open) or not (yield from confirm(tr("Any house rules?"))):
        return table
    for key in keys:
        table = yield from setup.ask_setting(table, key, game.settings[key])
    while mods_open and game.effects:
        bundled = game.effects.bundled.items()
        mods: list[tuple[Choice, str | None]] = [
            (Choice(game.worded(mod), game.worded(about)), mod) for mod, about in bundled
        ]
        mods.insert(FIRST_MODS, (Choice(tr("a mod::your own"), tr("a Python file")), ""))
        mods.insert(0, (Choice(tr("mods::No more" if table.mods else "mods::None")), None))
        if (mod := (yield from select(tr("Add a mod?"), [each for each in mods if each[1] not in table.mods]))) is None:
            break
        table = yield from setup.ask_mod(table, mod)
    return (yield from setup.ask_mod_settings(table, piped=True))
