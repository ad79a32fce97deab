"""Playing from Python."""

import warnings
from collections.abc import Iterable, Mapping, Sequence
from contextlib import ExitStack
from typing import Any, Literal, SupportsIndex, TypedDict, Unpack, overload

from hadronize.api.arguments import read_entrants, read_table
from hadronize.bots.base import ask_bot, by_active_seat, failure_message
from hadronize.bots.exits import exits_as_errors
from hadronize.bots.loading import Entrant, kind_of, load_bot
from hadronize.core.errors import BadInput, BotError
from hadronize.core.match import Match
from hadronize.core.rules import Rules
from hadronize.core.table import HUMAN, Player, Table
from hadronize.core.wording import brief
from hadronize.games.black_hole import rules as black_hole
from hadronize.games.dreidel import rules as dreidel
from hadronize.games.hadronize.state import State
from hadronize.plugins.mods import load_rules, stored_settings


class _TableOptions(TypedDict, total=False):
    """The keywords that the overloads share. The overloads tell a type checker which state each game has."""

    seed: SupportsIndex | None
    settings: Mapping[str, int | str] | None
    mods: Iterable[str]


def _load(table: Table) -> Rules[Any]:
    rules = load_rules(table)
    for doubt in rules.new_doubts():
        warnings.warn(doubt, stacklevel=4)
    return rules


def _match(table: Table, kinds: Sequence[str], state: Any = None) -> Match:
    table.game.check_seats(len(kinds))
    table = table._replace(players=tuple(Player(f"p{seat}", kind) for seat, kind in enumerate(kinds)))
    if state is None:
        return Match(table, _load(table))

    game = table.game
    if not isinstance(state, game.state):
        raise BadInput(f"{brief(state)} is not a state of {game.title}. For another game's, pass game=.")
    carried = Table(game).unmodded_rules().settings_in(state)
    for key in carried.keys() & table.settings.keys():
        if carried[key] != table.settings[key]:
            raise BadInput(f"That state has {key}={carried[key]}, and the settings have {table.settings[key]}.")
    table = table._replace(settings=stored_settings(game, {**table.settings, **carried}, table.mods))
    rules = _load(table)
    try:
        plain = rules.position(state)
    except (ValueError, TypeError, IndexError) as error:
        raise BadInput(f"That state cannot be: {error}.") from None
    if (seats := len(rules.scores(plain))) != len(kinds):
        raise BadInput(f"That state has {seats} seats, not {len(kinds)}.")
    return Match(table, rules, opening=plain)


@overload
def new_match(
    seats: SupportsIndex, *, game: Literal["hadronize"] = ..., state: State | None = ..., **rules: Unpack[_TableOptions]
) -> Match[State]: ...
@overload
def new_match(
    seats: SupportsIndex,
    *,
    game: Literal["black-hole"],
    state: black_hole.BlackHoleState | None = ...,
    **rules: Unpack[_TableOptions],
) -> Match[black_hole.BlackHoleState]: ...
@overload
def new_match(
    seats: SupportsIndex,
    *,
    game: Literal["dreidel"],
    state: dreidel.DreidelState | None = ...,
    **rules: Unpack[_TableOptions],
) -> Match[dreidel.DreidelState]: ...
@overload
def new_match(seats: SupportsIndex, *, game: str, state: Any = ..., **rules: Unpack[_TableOptions]) -> Match[Any]: ...
def new_match(
    seats: SupportsIndex,
    *,
    seed: SupportsIndex | None = None,
    game: str = "hadronize",
    settings: Mapping[str, int | str] | None = None,
    mods: Iterable[str] = (),
    state: Any = None,
) -> Match:
    """Deal a game, or start from a state, to be played a move at a time with `submit`."""
    return _match(read_table(game, seed, settings, mods), [HUMAN] * seats, state)


@overload
def play(
    players: Sequence[Entrant], *, game: Literal["hadronize"] = ..., **rules: Unpack[_TableOptions]
) -> Match[State]: ...
@overload
def play(
    players: Sequence[Entrant], *, game: Literal["black-hole"], **rules: Unpack[_TableOptions]
) -> Match[black_hole.BlackHoleState]: ...
@overload
def play(
    players: Sequence[Entrant], *, game: Literal["dreidel"], **rules: Unpack[_TableOptions]
) -> Match[dreidel.DreidelState]: ...
@overload
def play(players: Sequence[Entrant], *, game: str, **rules: Unpack[_TableOptions]) -> Match[Any]: ...
def play(
    players: Sequence[Entrant],
    *,
    seed: SupportsIndex | None = None,
    game: str = "hadronize",
    settings: Mapping[str, int | str] | None = None,
    mods: Iterable[str] = (),
) -> Match:
    """Play one whole game between kinds or functions. Raises BotError if one of them fails."""
    table = read_table(game, seed, settings, mods)
    entrants = read_entrants(players, table)
    with ExitStack() as cleanup:
        if table.mods or not all(map(table.game.is_stock, entrants)):
            cleanup.enter_context(exits_as_errors())
        match = _match(table, [kind_of(entrant) for entrant in entrants])
        bots = [load_bot(entrant, table, cleanup) for entrant in entrants]
        drivers = by_active_seat(match, [bot.seat(match, seat) for seat, bot in enumerate(bots)])
        while not match.result:
            try:
                ask_bot(drivers[match.state.active], match.state, match.submit)
            except BotError as error:
                message = f"{failure_message(match, error)}\nThe seed was {match.seed}."
                raise BotError(message, error.cause) from error.__cause__
    for doubt in match.rules.new_doubts():
        warnings.warn(doubt, stacklevel=2)
    return match
