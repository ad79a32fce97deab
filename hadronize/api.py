"""Playing from Python."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import ExitStack
from typing import TYPE_CHECKING, Any, Literal, TypedDict, Unpack, overload

from hadronize.arena.entrants import name_entrants, read_entries
from hadronize.arena.plan import GAMES, MOVE_TIME, STARTUP_TIME, Plan
from hadronize.core.chance import parse_seed, random_seed
from hadronize.core.errors import BadInput, BotError
from hadronize.core.match import Match
from hadronize.core.table import HUMAN, Player, Table
from hadronize.drivers.bots import Entrant, ask_bot, blame, kind_of, load_bot, parse_entrant
from hadronize.drivers.mods import load_rules, parse_mods
from hadronize.games import find_game
from hadronize.games.black_hole import rules as black_hole
from hadronize.games.dreidel import rules as dreidel
from hadronize.games.hadronize.state import State

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from hadronize.arena.report import Report


class _Rules(TypedDict, total=False):
    """For the overloads, which tell a type checker which state each game has."""

    seed: int | None
    settings: Mapping[str, int | str] | None
    mods: Iterable[str]


def _table(game: str, seed: int | None, settings: Mapping[str, int | str] | None, mods: Iterable[str]) -> Table:
    found = find_game(game)
    return Table(
        found,
        seed=random_seed() if seed is None else parse_seed(seed),
        settings=found.parse_settings(settings or {}),
        mods=parse_mods([mods] if isinstance(mods, str) else mods, found),
    )


def _entrants(players: Sequence[Entrant], table: Table) -> list[Entrant]:
    if isinstance(players, str) or callable(players):
        raise BadInput("Give the players as a list, such as ['ev', 'rng'].")
    return [parse_entrant(player, table.game) for player in players]


def _match(table: Table, kinds: Sequence[str]) -> Match:
    table.game.check_seats(len(kinds))
    players = tuple(Player(f"p{seat}", kind) for seat, kind in enumerate(kinds))
    return Match(table._replace(players=players), load_rules(table))


@overload
def new_match(seats: int, *, game: Literal["hadronize"] = ..., **rules: Unpack[_Rules]) -> Match[State]: ...
@overload
def new_match(seats: int, *, game: Literal["black-hole"], **rules: Unpack[_Rules]) -> Match[black_hole.State]: ...
@overload
def new_match(seats: int, *, game: Literal["dreidel"], **rules: Unpack[_Rules]) -> Match[dreidel.State]: ...
@overload
def new_match(seats: int, *, game: str, **rules: Unpack[_Rules]) -> Match[Any]: ...
def new_match(
    seats: int,
    *,
    seed: int | None = None,
    game: str = "hadronize",
    settings: Mapping[str, int | str] | None = None,
    mods: Iterable[str] = (),
) -> Match:
    """Deal a game, to be played a move at a time with `submit`."""
    return _match(_table(game, seed, settings, mods), [HUMAN] * seats)


@overload
def play(players: Sequence[Entrant], *, game: Literal["hadronize"] = ..., **rules: Unpack[_Rules]) -> Match[State]: ...
@overload
def play(
    players: Sequence[Entrant], *, game: Literal["black-hole"], **rules: Unpack[_Rules]
) -> Match[black_hole.State]: ...
@overload
def play(players: Sequence[Entrant], *, game: Literal["dreidel"], **rules: Unpack[_Rules]) -> Match[dreidel.State]: ...
@overload
def play(players: Sequence[Entrant], *, game: str, **rules: Unpack[_Rules]) -> Match[Any]: ...
def play(
    players: Sequence[Entrant],
    *,
    seed: int | None = None,
    game: str = "hadronize",
    settings: Mapping[str, int | str] | None = None,
    mods: Iterable[str] = (),
) -> Match:
    """Play one whole game between kinds or functions. Raises BotError if one of them fails."""
    table = _table(game, seed, settings, mods)
    entrants = _entrants(players, table)
    match = _match(table, [kind_of(entrant) for entrant in entrants])
    with ExitStack() as cleanup:
        bots = [load_bot(entrant, table, match.rules, cleanup) for entrant in entrants]
        drivers = [bot.seat(match, seat) for seat, bot in enumerate(bots)]
        while not match.result:
            try:
                ask_bot(drivers[match.state.active], match.state, match.submit)
            except BotError as error:
                message = f"{blame(match, error)}\nThe seed was {match.seed}."
                raise BotError(message, error.cause) from error.__cause__
    return match


def _named(entrants: Sequence[Entrant] | Mapping[str, Entrant]) -> tuple[list[str | None], Sequence[Entrant]]:
    """The names that were given, and the entrants. A dict with no bots among its values has them as its keys."""
    if isinstance(entrants, Mapping) and any(isinstance(bot, str) or callable(bot) for bot in entrants.values()):
        return list(entrants), list(entrants.values())
    if isinstance(entrants, str) or callable(entrants):
        raise BadInput("Give the entrants as a list, such as ['ev', 'rng'].")
    entries = [entry for bot in entrants for entry in (read_entries([bot]) if isinstance(bot, str) else [(None, bot)])]
    return [name for name, _ in entries], [bot for _, bot in entries]


def run_arena(
    entrants: Sequence[Entrant] | Mapping[str, Entrant],
    *,
    games: int = GAMES,
    seed: int | None = None,
    seats: int | None = None,
    jobs: int | None = None,
    move_time: float = MOVE_TIME,
    startup_time: float = STARTUP_TIME,
    sprt: bool | Mapping[str, float] = False,
    luck_adjusted: bool = False,
    keep_going: bool = False,
    skip_broken: bool = False,
    executor: "Executor | None" = None,
    game: str = "hadronize",
    settings: Mapping[str, int | str] | None = None,
    mods: Iterable[str] = (),
) -> "Report":
    """Play many games, and report who is better. A bot that fails forfeits, and nothing is raised.

    A dict names its entrants. `sprt` is True for the defaults, or any of elo0, elo1, alpha and beta by name.
    """
    from hadronize.arena.run import Arena
    from hadronize.arena.sprt import Sprt

    table = _table(game, seed, settings, mods)
    given, entered = _named(entrants)
    bots = _entrants(entered, table)
    names = name_entrants(given, [kind_of(bot) for bot in bots])
    plan = Plan(
        table, bots, len(bots) if seats is None else seats, games, move_time, startup_time, luck_adjusted, names=names
    )
    if isinstance(sprt, Mapping) and not sprt.keys() <= vars(Sprt()).keys():
        raise BadInput(f"The SPRT's terms are {', '.join(vars(Sprt()))}, not {', '.join(map(str, sprt))}.")
    test = Sprt(**sprt) if isinstance(sprt, Mapping) else Sprt() if sprt else None
    arena = Arena(plan, test, keep_going=keep_going, skip_broken=skip_broken)
    arena.run(jobs, executor)
    return arena.report()
