import json
from contextlib import ExitStack

import pytest

from hadronize.arena.balance import make_balance_report
from hadronize.arena.balance_games import BalanceFacts, Variation, play_game
from hadronize.arena.referee import GameResult
from hadronize.bots.loading import load_bot
from hadronize.core.cards import FIRST_CARD
from hadronize.core.table import Player, Table
from hadronize.games import DEFAULT
from hadronize.plugins.mods import load_rules
from tests.helpers import run, write
from tests.search.mods import draft

LOPSIDED = """
    from hadronize import Card, Mod, Moved, Scored

    def start(state, context):
        yield Moved("dud", "deck", ("hand", 0))
        yield Moved("jackpot", "deck", ("hand", 1))

    def scoring(points):
        return lambda event, state, context: Scored(context.seat, points)

    NEVER = Card("dud", "Nothing.", scoring(0), when=lambda event, state, seat: False)
    MOD = Mod("Unfair.", cards=[Card("jackpot", "Score 4.", scoring(4)), NEVER, Card("spare", "Score 1.", scoring(1))])
"""


def test_it_names_what_is_wrong_with_a_mod_and_is_the_same_on_any_number_of_workers():
    flags = ("balance", "--mod", write("lopsided.py", LOPSIDED), "--bot", "ev", "-s", 1)
    report = json.loads(run(*flags, "-n", 400, "-j", 1, "--json").stdout)
    alone, shared = (run(*flags, "-n", 32, "-j", jobs, "--json").stdout for jobs in (1, 2))
    assert alone == shared and report["games"] == 400
    jackpot, dud, spare = report["cards"]
    assert [card["verdicts"] for card in report["cards"]] == [["too strong"], ["never played"], ["never dealt"]]
    assert (jackpot["held"]["value"], jackpot["plays"], spare["held"]["value"]) == (1, 1, 0)
    assert dud["adds"]["low"] < 0 < dud["adds"]["high"] and jackpot["adds"]["low"] > 0.15
    first, second = report["seat_leads"]
    assert first["high"] < -0.1 and second["value"] == pytest.approx(-first["value"], abs=1e-4)
    assert report["random_wins"]["high"] < 0.5 and report["shortest"] < report["turns"]["value"] < report["longest"]
    text = run(*flags, "-n", 96, "-j", 1).stdout
    assert all(words in text for words in ("Too strong: jackpot.", "Never played: dud.", "Never dealt: spare.", "●"))


def test_its_own_bot_plays_a_mod_that_it_has_never_seen():
    report = json.loads(run("balance", "--mod", draft(), "--set", "target=5", "-n", 8, "-s", 1, "--json").stdout)
    assert report["bot"] == "search:100" and [card["held"]["value"] for card in report["cards"]] == [0, 1]


def test_without_luck_the_lead_of_the_first_seat_is_the_known_one():
    """Under perfect play, it wins 55.6%."""
    report = json.loads(run("balance", "--bot", "expert", "-n", 400, "-s", 1, "-j", 1, "--json").stdout)
    lead = report["seat_leads"][0]
    assert lead["low"] < 0.056 < lead["high"] < lead["low"] + 0.06 and not report["cards"]


@pytest.mark.parametrize("games", [0, 1, 4])
def test_too_few_games_give_no_interval_and_no_verdict(games):
    facts = BalanceFacts(Variation.GIFT, 0, "card", (1, 0), frozenset({"card"}), ())
    report = make_balance_report([GameResult(0, 9, None, None, "", facts=facts)] * games, ["card"], 2)
    assert report.cards[0].adds is None and not report.cards[0].verdicts


@pytest.mark.parametrize(
    ("flags", "told"),
    [
        (("-n", 0), "1 or more"),
        (("--bot", "human"), "not a stock bot"),
        (("--seats", 9), "2 to 6"),
        (("-j", 0), "jobs"),
    ],
)
def test_bad_flags_are_refused(flags, told):
    assert told in run("balance", "--mod", "bosons", *flags, code=2).stderr


def test_a_seat_that_plays_its_cards_at_random_does_not_get_its_bots_help_with_them():
    """The bot would play the jackpot at once in every game."""
    table = Table(DEFAULT, (Player("A", "ev"), Player("B", "ev")), mods=(write("mine.py", LOPSIDED),))
    rules, at_once = load_rules(table), set()
    with ExitStack() as cleanup:
        bot = load_bot("ev", table, cleanup)
        for seed in range(12):
            match, facts = play_game(table._replace(seed=seed), rules, bot, 15)
            assert (facts.variation, facts.seat) == (Variation.RANDOM_CARDS, 1)
            at_once.add(match.steps[1].move >= FIRST_CARD)
    assert at_once == {True, False}
