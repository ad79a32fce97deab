"""Loading a bot of any kind."""

from collections.abc import Callable
from contextlib import ExitStack, closing
from typing import Any, Protocol, cast

from hadronize.bots.base import Bot
from hadronize.bots.python import PythonBot, RunningStockBot
from hadronize.core.errors import BadInput
from hadronize.core.game import Game
from hadronize.core.language import tr
from hadronize.core.table import HUMAN, Table
from hadronize.core.wording import brief
from hadronize.plugins.functions import chooser
from hadronize.plugins.kinds import PROGRAM, parse_kind, split_file


class Chooses(Protocol):
    @property
    def choose(self) -> Callable[..., int]: ...


Entrant = str | Callable[..., int] | Chooses | type  # A kind, or a bot in Python.


def parse_entrant(entrant: Any, game: Game) -> Entrant:
    if callable(chooser(entrant)):
        return cast(Entrant, entrant)
    if not isinstance(entrant, str) and not hasattr(entrant, "__fspath__"):
        raise BadInput(f"{brief(entrant)} is not a bot. Give a function, or a kind such as 'bot'.")
    kind = parse_kind(str(entrant), game)
    if kind == HUMAN:
        raise BadInput(
            tr("{name} cannot play here: only bots can. Use a kind such as '{kind}'.", name=brief(entrant), kind="bot")
        )
    return kind


def kind_of(entrant: Entrant) -> str:
    return entrant if isinstance(entrant, str) else getattr(entrant, "__name__", type(entrant).__name__)


def load_bot(
    entrant: Entrant,
    table: Table,
    cleanup: ExitStack,
    *,
    move_time: float | None = None,
    isolated: bool = False,
    label: str = "",
) -> Bot:
    """With `isolated`, a user's file runs in a process of its own. A program's stderr lines get the `label`."""
    if not isinstance(entrant, str):
        return PythonBot.of(entrant, kind_of(entrant))
    if entrant.startswith(PROGRAM):
        from hadronize.bots.program import Program

        return cleanup.enter_context(closing(Program(entrant[len(PROGRAM) :], table, move_time, label)))
    if (file := split_file(entrant)) and isolated:
        from hadronize.bots.isolated import IsolatedBot

        return cleanup.enter_context(closing(IsolatedBot(*file)))
    if file:
        return PythonBot.from_file(*file)
    if not table.game.is_stock(kind := parse_kind(entrant, table.game)):
        raise BadInput(f"{brief(entrant)} is not a bot.")
    return stock_bot(table.game, kind)


def stock_bot(game: Game, kind: str) -> PythonBot:
    if kind in game.bots:
        return RunningStockBot(game, kind)
    if choose := game.rival(kind):
        return PythonBot.of(choose, kind)
    from hadronize.bots.search import SearchBot

    _, _, steps = kind.partition(":")
    return SearchBot(game, int(steps) if steps else None)
