"""Black Hole, by Walter Joris: keep your big tokens away from the cell that is left over."""

from hadronize.core.game import Game, Setting
from hadronize.core.language import N_
from hadronize.games.black_hole.bots import BOTS, STARTER
from hadronize.games.black_hole.rules import BlackHoleRules, BlackHoleState

BLACK_HOLE = Game(
    name="black-hole",
    title=N_("Black Hole"),
    about=N_("place tokens on a triangle, for two"),
    seats=range(2, 3),
    rules=BlackHoleRules,
    bots=BOTS,
    view="hadronize.games.black_hole.view:BlackHoleView",
    settings={"tokens": Setting("ordered", ("ordered", "shuffled"), N_("whether tokens come in order, or at random"))},
    labels={"tokens": N_("tokens")},
    board="hadronize.games.black_hole.board:BlackHoleBoard",
    page_board="hadronize.games.black_hole.page:BlackHolePageBoard",
    estimator="hadronize.games.black_hole.estimator:BlackHoleEstimator",
    problems="hadronize.games.black_hole.problems",
    problem_words=(N_("Black Hole endings"), N_("a forced line to the last cell")),
    state=BlackHoleState,
    encoding="hadronize.games.black_hole.rules:BlackHoleEncoding",
    starter=STARTER,
)
