"""The stock bots, for a program to call."""

from typing import Any

from hadronize.bots.loading import stock_bot
from hadronize.bots.python import PythonBot
from hadronize.core.chance import derive
from hadronize.core.context import Context
from hadronize.core.errors import BadInput, IllegalMove
from hadronize.core.game import SEARCH, SEARCH_KIND, Game
from hadronize.core.model import Model, rules_of
from hadronize.core.table import Table
from hadronize.core.wording import brief, listed, nearest
from hadronize.games import GAMES
from hadronize.plugins.games import find_game
from hadronize.plugins.kinds import parse_kind


class _SeedText:
    """A state's repr, with its class named State. That text seeds a bot's draws, so no class's name may change it."""

    def __init__(self, state: Any) -> None:
        self._text = repr(state).replace(type(state).__name__, "State", 1)

    def __repr__(self) -> str:
        return self._text


class CallableBot:
    def __init__(self, kind: str, games: list[Game]) -> None:
        self.__name__, self._games = kind, [game.file or game.name for game in games]
        self._loaded: dict[type, tuple[PythonBot, Game, Model[Any]]] = {}

    def __call__(self, state: Any, context: Context | None = None) -> int:
        """The bot's move. Without a context, it plays no cards, and its random draws are fixed by the state."""
        bot, game, model = self._loaded.get(type(state)) or self._load(state)
        question = getattr(state, "question", None)  # A question may follow the winning score, within its turn.
        if not question and model.over(state):
            raise IllegalMove("The game is over, so there is no move to choose.")
        if context is None and bot.reads_timeline:
            if question:
                return int(question.default)
            state = state._replace()  # That leaves no card playable.
            if SEARCH_KIND.fullmatch(self.__name__):  # `search` needs a model with the state's settings.
                model = Model(Table(game, settings=rules_of(model).settings_in(state)).unmodded_rules())
            context = Context((), {}, derive(_SeedText(state)), model)
        return bot.decide(state, context)

    answer_question = __call__

    def _load(self, state: Any) -> tuple[PythonBot, Game, Model[Any]]:
        games = list(map(find_game, self._games))
        game = next((game for game in games if isinstance(state, game.state)), None)
        if game is None:
            titles = listed(game.title for game in games)
            raise BadInput(f"The bot {self.__name__} takes a state of {titles}, not {brief(state)}.")
        bot = stock_bot(game, parse_kind(self.__name__, game))
        return self._loaded.setdefault(type(state), (bot, game, Model(Table(game).unmodded_rules())))


def bot(kind: str, *, game: str | None = None) -> CallableBot:
    """A stock bot, to call with a state and perhaps a context. It plays each game that has a bot of that kind."""
    games = list(GAMES.values()) if game is None else [find_game(game)]
    kinds = {each.name: [word for name, bot in each.bots.items() for word in (name, *bot.aliases)] for each in games}
    kind = str(kind).strip().lower()
    if not (played := [each for each in games if kind in kinds[each.name] or each.is_stock(kind)]):
        known = dict.fromkeys([*(word for words in kinds.values() for word in words), SEARCH])
        raise BadInput(f"There is no stock bot {brief(kind)}.{nearest(kind, known)} Use {listed(known)}.")
    return CallableBot(kind, played)
