"""A game from a file or a package. It brings only its rules and a few words, and all the rest is made here."""

from collections.abc import Callable, Mapping
from random import Random
from typing import Any

from hadronize.core.context import Context
from hadronize.core.errors import BadInput
from hadronize.core.game import Game, StockBot
from hadronize.core.language import N_, tr
from hadronize.core.model import rules_of
from hadronize.core.rules import Rules

QUICK_STEPS = 400
STARTER = '''def choose(state, context):
    """Return a legal move."""
    return context.random.choice(context.model.moves(state))
'''


def at_random(state: Any, context: Context) -> int:
    return context.random.choice(context.model.moves(state))


def quick_search(state: Any, context: Context) -> int:
    from hadronize.games.plain.estimator import PlainEstimator
    from hadronize.search.trial import finish
    from hadronize.search.weighing import Weighing

    if not (moves := context.model.moves(state))[1:]:
        return moves[0]
    estimator, random = PlainEstimator(rules_of(context.model)), Random(context.random.getrandbits(64))
    advice = finish(Weighing(estimator, state, QUICK_STEPS, random, thorough=False).advice())
    return advice.best if advice else at_random(state, context)


def plain_game(name: str, rules: Callable[[Mapping[str, Any]], Rules[Any]] | None = None, **more: Any) -> Game:
    """A `Game` with the plain board and bots. Without rules it is only a name, for a list of games or a room."""

    def missing(settings: object) -> Rules[Any]:
        raise BadInput(tr("The game {game} is not installed here.", game=name))

    return Game(
        name=name,
        title=name.replace("-", " ").replace("_", " ").title(),
        about="",
        seats=range(2, 7),
        rules=rules or missing,
        bots={
            "rng": StockBot(at_random, N_("moves at random"), level="easy"),
            "bot": StockBot(quick_search, N_("takes a quick look ahead"), level="normal"),
        },
        view="hadronize.games.plain.view:PlainView",
        estimator="hadronize.games.plain.estimator:PlainEstimator",
        starter=STARTER,
    )._replace(**more)
