"""A bot in Python, in this process."""

from collections.abc import Callable
from typing import Any, Self

from hadronize.core.context import Context
from hadronize.core.errors import BadInput
from hadronize.core.match import Match
from hadronize.core.tracebacks import user_traceback
from hadronize.drivers.base import Bot, Driver, seat_key
from hadronize.drivers.files import UserFile
from hadronize.drivers.functions import Function, callable_in, chooser, function_of, wants_context
from hadronize.drivers.kinds import parse_call


class PythonBot(Bot):
    def __init__(self, choose: Function) -> None:
        self._choose, self.reads_timeline = choose

    @classmethod
    def of(cls, bot: Any, name: str) -> Self:
        """From a function, an object that has `choose`, or its class."""
        try:
            made = bot() if isinstance(bot, type) else bot
        except Exception as error:
            raise BadInput(f"The bot {name} cannot be made with no arguments.\n{user_traceback(error)}") from error
        choose = _chooser(made, f"The bot {name}")
        try:
            return cls(Function(choose, wants_context(choose, "state")))
        except TypeError as error:
            raise BadInput(f"The bot {name} {error}.") from None

    @classmethod
    def from_file(cls, path: str, wanted: str) -> Self:
        file, call = UserFile(path), parse_call(wanted)
        bot = found = callable_in(file, call.name, "state")
        if call.arguments is not None or isinstance(found, type):
            bot = file.run(lambda: found(*call.arguments or (), **call.keywords))
        return cls(function_of(file, _chooser(bot, f"{path}::{wanted}"), call.name, "state"))

    def seat(self, match: Match, seat: int) -> Driver:
        if not self.reads_timeline:
            return self._choose
        memory: dict[Any, Any] = {}
        choose, key, model = self._choose, seat_key(match, seat), match.model
        return lambda state: choose(state, Context(match.timeline, memory, key, model))

    def decide(self, state: Any, context: Context | None) -> int:
        move: int = self._choose(state, context) if self.reads_timeline else self._choose(state)
        return move


def _chooser(bot: Any, what: str) -> Callable[..., int]:
    choose: Callable[..., int] | None = chooser(bot)
    if not callable(choose):
        raise BadInput(f"{what} gives no bot: a {type(bot).__name__} can neither be called nor has a choose method.")
    return choose
