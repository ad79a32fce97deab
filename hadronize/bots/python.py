"""A bot in Python, in this process."""

from collections.abc import Callable
from functools import cache, partial
from pkgutil import resolve_name
from typing import Any

from hadronize.bots.base import Bot, Driver, seat_key, step_key
from hadronize.core.context import Context
from hadronize.core.errors import BadInput, user_traceback
from hadronize.core.game import Game
from hadronize.core.match import Match
from hadronize.plugins.files import UserFile
from hadronize.plugins.functions import Function, callable_in, chooser, function_of, wants_context
from hadronize.plugins.kinds import parse_call

ANSWER = "answer_question"

_resolved = cache(resolve_name)


class PythonBot(Bot):
    def __init__(self, choose: Function, answer: Callable[[], Function] | None = None) -> None:
        """`answer` gives the bot's `answer_question`. It is lazy, since a bot may use that name for something else."""
        self._choose, self.reads_timeline = choose, choose.wants_context
        self._answer = answer and cache(answer)

    @staticmethod
    def of(bot: Any, name: str) -> "PythonBot":
        """Make a bot from a function, from an object that has `choose`, or from such an object's class."""

        def function(call: Callable[..., int]) -> Function:
            try:
                return Function(call, wants_context(call, "state"))
            except TypeError as error:
                raise BadInput(f"The bot {name} {error}.") from None

        try:
            made = bot() if isinstance(bot, type) else bot
        except Exception as error:
            raise BadInput(f"The bot {name} cannot be made with no arguments.\n{user_traceback(error)}") from error
        answer = getattr(made, ANSWER, None)
        return PythonBot(function(_chooser(made, f"The bot {name}")), partial(function, answer) if answer else None)

    @staticmethod
    def from_file(path: str, wanted: str) -> "PythonBot":
        file, call = UserFile(path), parse_call(wanted)
        bot = found = callable_in(file, call.name, "state")
        if call.arguments is not None or isinstance(found, type):
            bot = file.run(lambda: found(*call.arguments or (), **call.keywords))
        answer = getattr(bot, ANSWER, None) or getattr(file.module, ANSWER, None)
        return PythonBot(
            function_of(file, _chooser(bot, f"{path}::{wanted}"), call.name, "state"),
            partial(function_of, file, answer, ANSWER, "state") if answer else None,
        )

    def _driver(self, match: Match, seat: int, seed: int | None) -> Driver:
        if not self.reads_timeline and not match.rules.asks:
            return self._choose.call
        memory: dict[Any, Any] = {}
        choose, key, model = self._choose.call, seat_key(seed, seat), match.model
        if match.rules.asks:
            return lambda state: self.decide(state, Context(match.timeline, memory, step_key(key, match), model))
        return lambda state: choose(state, Context(match.timeline, memory, key, model))

    def decide(self, state: Any, context: Context | None) -> int:
        function = self._choose
        if question := getattr(state, "question", None):
            if not self._answer:
                return int(question.default)
            function = self._answer()
        move: int = function.call(state, context) if function.wants_context else function.call(state)
        return move


class RunningStockBot(PythonBot):
    """A stock bot. It picks in its own way, but plays cards and answers as all the game's stock bots do."""

    def __init__(self, game: Game, kind: str) -> None:
        choose = game.bots[kind].choose
        super().__init__(_stock_function(choose))
        self._tactics, self._is_skilled = game.tactics, game.bots[kind].level in ("normal", "expert")

    def decide(self, state: Any, context: Context | None) -> int:
        move: int | None = None
        if self._tactics and context and (state.question or state.playable or state.extras.badges):
            move = _resolved(self._tactics)(state, context, is_skilled=self._is_skilled)
        return super().decide(state, context) if move is None else move


@cache
def _stock_function(choose: Callable[..., int]) -> Function:
    return Function(choose, wants_context(choose, "state"))


def _chooser(bot: Any, what: str) -> Callable[..., int]:
    choose: Callable[..., int] | None = chooser(bot)
    if not callable(choose):
        raise BadInput(f"{what} gives no bot: a {type(bot).__name__} can neither be called nor has a choose method.")
    return choose
