"""What every kind of bot offers, and how its move is taken."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, TypeVar

from hadronize.bots.processes import contained
from hadronize.core.chance import derive, random_seed
from hadronize.core.errors import BotError, IllegalMove, user_traceback
from hadronize.core.language import tr
from hadronize.core.match import Match

T = TypeVar("T")
Driver = Callable[[Any], int]  # From a state to a move.


class Bot(ABC):
    reads_timeline = True  # Whether the match must keep a timeline for this bot.

    def seat(self, match: Match, seat: int) -> Driver:
        """The bot's driver for one seat. With secrets, it sees only that seat's match, updated before each move."""
        if not match.rules.has_secrets:
            return self._driver(match, seat, match.seed)
        from hadronize.mods.seen import follower_for

        driver = self._driver((watch := follower_for(match.rules, seat))(match), seat, match.seed)
        return lambda _: driver(watch(match).state)

    @abstractmethod
    def _driver(self, match: Match, seat: int, seed: int | None) -> Driver: ...

    def is_starting(self) -> bool:
        """Whether the bot's next move must wait for its program to start."""
        return False


def seat_key(seed: int | None, seat: int) -> int:
    """The key that seeds a bot's own generator."""
    return derive("bot", random_seed() if seed is None else seed, seat)


def step_key(key: int, match: Match) -> int:
    """The key for the current decision, so that each decision of a turn gets a generator of its own."""
    return derive(key, len(match.open_steps)) if match.open_steps else key


def by_active_seat(match: Match, drivers: list[Driver]) -> list[Driver]:
    """Drivers that a tight loop can index with `state.active`, even where a question is for another seat."""
    rules = match.rules
    return [lambda state: drivers[rules.seat(state)](state)] * len(drivers) if rules.asks else drivers


class PendingMove:
    """A driver's move in one state. Any thread can work it out, and nothing changes until it is taken."""

    def __init__(self, driver: Driver, state: Any) -> None:
        self._driver, self.state = driver, state
        self._outcome: tuple[int] | BotError | None = None

    def work_out(self) -> None:
        try:
            self._outcome = ask_bot(self._driver, self.state, lambda move: (move,))
        except BotError as error:
            self._outcome = error

    def __call__(self, state: Any) -> int:
        if isinstance(self._outcome, BotError):
            raise self._outcome
        return self._outcome[0] if self._outcome else self._driver(state)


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


def failure_message(match: Match, error: BotError) -> str:
    """A message that says which bot failed, when, and how."""
    name, kind = match.table.players[match.seat]
    return (
        tr("The bot {name} ({kind}) failed on turn {turn}.", name=name, kind=kind, turn=match.state.turn) + f"\n{error}"
    )
