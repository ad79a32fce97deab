"""Hadronize: choose who observes each quark, to score or to steal."""

from hadronize.core.game import Game, Preset, Setting
from hadronize.core.language import N_
from hadronize.games.hadronize.bots import BOTS, STARTER
from hadronize.games.hadronize.effects import EFFECTS
from hadronize.games.hadronize.expert import EVALUATOR
from hadronize.games.hadronize.rules import make_rules
from hadronize.games.hadronize.state import MOST_OPENING, PAIRS, STANDARD, TARGET, TURN_LIMIT, State

HADRONIZE = Game(
    name="hadronize",
    title="Hadronize",
    about=N_("collect quarks, to score or to steal"),
    seats=range(2, 7),
    rules=make_rules,
    bots=BOTS,
    view="hadronize.games.hadronize.view:HadronizeView",
    settings={
        "target": Setting(TARGET, range(1, 501), N_("the score that wins")),
        "opening": Setting(4, range(MOST_OPENING + 1), N_("the quarks that each player starts with")),
        "turn_limit": Setting(TURN_LIMIT, range(1, 10_001), N_("the turns before a draw")),
        "beam": Setting(1, range(1, 4), N_("the new quarks that are on offer")),
        "scoring": Setting(STANDARD.scoring, (STANDARD.scoring, PAIRS), N_("a point for each quark, or for each pair")),
    },
    later_settings=("beam", "scoring", "hands"),
    labels={
        "target": N_("target score"),
        "opening": N_("opening quarks"),
        "turn_limit": N_("turn limit"),
        "beam": N_("beam"),  # Translators: a setting, for how many new quarks are on offer.
        "scoring": N_("scoring"),  # Translators: a setting, for how hadrons score.
    },
    presets={
        "duel": Preset(N_("Duel"), N_("the standard rules, for two")),
        "table": Preset(N_("Table"), N_("the standard rules, for four"), seats=4),  # Translators: a game of four.
        "high-energy": Preset(
            N_("High energy"),
            N_("three quarks to choose from, and big scores"),
            2,
            {"target": 25, "beam": 3, "scoring": PAIRS},
        ),
        "cards": Preset(
            N_("Cards"),
            N_("draft a hand, and earn more by scoring"),
            2,
            {"target": 30, "scoring": PAIRS, "first_cards": 0},
            ("bosons", "particle-zoo"),
        ),
    },
    board="hadronize.games.hadronize.drawing.board:HadronizeBoard",
    page_board="hadronize.games.hadronize.page:HadronizePageBoard",
    effects=EFFECTS,
    tactics="hadronize.games.hadronize.tactics:choose",
    rivals="hadronize.bundled_mods.campaign.rivals:BY_KEY",
    evaluator=EVALUATOR,
    estimator="hadronize.games.hadronize.estimator:HadronizeEstimator",
    play_many="hadronize.games.hadronize.batch.play:play_many",
    lesson="hadronize.games.hadronize.lesson:CHAPTERS",
    problems="hadronize.games.hadronize.problems",
    problem_words=(N_("Win this turn"), N_("a forced line with cards")),
    state=State,
    encoding="hadronize.games.hadronize.encoding:HadronizeEncoding",
    starter=STARTER,
)
