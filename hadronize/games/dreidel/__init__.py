"""Dreidel: spin the top, and be the last with any gelt."""

from hadronize.core.game import Game, Setting, StockBot
from hadronize.games.dreidel.rules import DreidelRules, DreidelState

LENGTHS = (("short", 5), ("standard", 10), ("long", 15))


def spin(state: DreidelState) -> int:
    """Dreidel has one move, so its bots are all the same."""
    return 0


DREIDEL = Game(
    name="dreidel",
    title="Dreidel",
    about="spin the top for gelt, all luck",
    seats=range(2, 6),
    rules=DreidelRules,
    bots={"rng": StockBot(spin, "spins", ("prng",)), "bot": StockBot(spin, "spins just as well", level="normal")},
    view="hadronize.games.dreidel.view:DreidelView",
    settings={"gelt": Setting(10, range(1, 51), "the gelt that each player starts with", LENGTHS)},
    labels={"gelt": "starting gelt"},
    board="hadronize.games.dreidel.board:DreidelBoard",
    page_board="hadronize.games.dreidel.page:DreidelPageBoard",
    has_choices=False,
    state=DreidelState,
    encoding="hadronize.games.dreidel.rules:DreidelEncoding",
)
