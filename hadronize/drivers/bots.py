"""Loading a bot of any kind, seating it, and taking its move."""

from collections.abc import Callable
from contextlib import ExitStack
from typing import Any, NamedTuple, TypeVar

from hadronize.core.chance import derive, random_seed
from hadronize.core.context import Context
from hadronize.core.errors import BadInput, BotError, IllegalMove
from hadronize.core.game import Game
from hadronize.core.match import Match
from hadronize.core.rules import Rules
from hadronize.core.table import HUMAN, Table
from hadronize.core.tracebacks import user_traceback
from hadronize.core.wording import brief
from hadronize.drivers.files import function_in, load_file, wants_context
from hadronize.drivers.kinds import PROGRAM, parse_kind, split_file
from hadronize.drivers.processes import contained

T = TypeVar("T")
Driver = Callable[[Any], int]  # From a state to a move.
Entrant = str | Callable[..., int]  # A kind, or a function.


class Bot(NamedTuple):
    choose: Callable[..., int]
    wants_context: bool
    is_starting: Callable[[], bool] = lambda: False  # Whether its next move has to wait for it to start.

    def seat(self, match: Match, seat: int) -> Driver:
        choose = self.choose
        if not self.wants_context:
            return choose
        memory: dict[Any, Any] = {}
        key = derive("bot", random_seed() if match.seed is None else match.seed, seat)
        return lambda state: choose(state, Context(match.timeline, memory, key))


def parse_entrant(entrant: object, game: Game) -> Entrant:
    if callable(entrant):
        return entrant
    if not isinstance(entrant, str) and not hasattr(entrant, "__fspath__"):
        raise BadInput(f"{brief(entrant)} is not a bot. Give a function, or a kind such as 'bot'.")
    kind = parse_kind(str(entrant), game)
    if kind == HUMAN:
        raise BadInput(f"{brief(entrant)} cannot play here: only bots can. Use a kind such as 'bot'.")
    return kind


def kind_of(entrant: Entrant) -> str:
    return entrant if isinstance(entrant, str) else getattr(entrant, "__name__", type(entrant).__name__)


def load_bot(entrant: Entrant, table: Table, rules: Rules[Any], cleanup: ExitStack) -> Bot:
    if not isinstance(entrant, str):
        try:
            return Bot(entrant, wants_context(entrant, "state"))
        except TypeError as error:
            raise BadInput(f"The bot {kind_of(entrant)} {error}.") from None
    if entrant.startswith(PROGRAM):
        from hadronize.drivers.program import Program

        program = Program(entrant[len(PROGRAM) :], table, rules)
        cleanup.callback(program.close)
        return Bot(program, True, lambda: not program.warm)
    if file := split_file(entrant):
        return Bot(*function_in(load_file(file[0]), file[1], "state"))
    stock = table.game.bots.get(parse_kind(entrant, table.game))
    if stock is None:
        raise BadInput(f"{brief(entrant)} is not a bot.")
    return load_bot(stock.choose, table, rules, cleanup)


def ask_bot(driver: Driver, state: Any, take: Callable[[int], T]) -> T:
    """Hand the driver's move to one of a match's methods. Raises BotError if it has none, or an illegal one."""
    try:
        move = driver(state)
    except BaseException as error:
        # Ctrl-C never reaches an arena's worker, so there it is the bot's own doing.
        if isinstance(error, BotError) or (isinstance(error, KeyboardInterrupt) and not contained()):
            raise
        raise BotError(user_traceback(error), "crash" if isinstance(error, SystemExit) else "error") from error
    try:
        return take(move)
    except IllegalMove as error:
        raise BotError(f"It returned an illegal move: {error}", "illegal") from None


def blame(match: Match, error: BotError) -> str:
    """Which bot failed, when, and how."""
    name, kind = match.table.players[match.state.active]
    return f"The bot {name} ({kind}) failed on turn {match.state.turn}.\n{error}"
