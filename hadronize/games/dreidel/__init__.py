"""Dreidel: spin the top, and be the last with any gelt."""

from hadronize.core.game import Game, Setting, StockBot
from hadronize.core.language import N_
from hadronize.games.dreidel.rules import DreidelRules, DreidelState

# Translators: a length of game.
LENGTHS = ((N_("short"), 5), (N_("standard"), 10), (N_("long"), 15))


def spin(state: DreidelState) -> int:
    """Dreidel has one move, so its bots are all the same."""
    return 0


DREIDEL = Game(
    name="dreidel",
    title=N_("Dreidel"),
    about=N_("spin the top for gelt, all luck"),
    seats=range(2, 6),
    rules=DreidelRules,
    bots={
        "rng": StockBot(spin, N_("spins"), ("prng",)),  # Translators: what a bot does in dreidel.
        "bot": StockBot(spin, N_("spins just as well"), level="normal"),
    },
    view="hadronize.games.dreidel.view:DreidelView",
    settings={"gelt": Setting(10, range(1, 51), N_("the gelt that each player starts with"), LENGTHS)},
    labels={"gelt": N_("starting gelt")},
    board="hadronize.games.dreidel.board:DreidelBoard",
    page_board="hadronize.games.dreidel.page:DreidelPageBoard",
    has_choices=False,
    state=DreidelState,
    encoding="hadronize.games.dreidel.rules:DreidelEncoding",
)
