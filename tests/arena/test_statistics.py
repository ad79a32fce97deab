import json
import math
import random
import threading
from collections import Counter

import numpy as np
import pytest

import hadronize
from hadronize.arena.rates import SharedDeals
from hadronize.arena.sprt import SCORES, Sprt
from hadronize.arena.statistics import Sample, elo, expected_score
from tests.helpers import run, write


@pytest.mark.parametrize(("rate", "together", "deals"), [(0.5, 0.0, 50), (0.6, 0.9, 100), (0.84, 0.5, 200)])
def test_intervals_cover_the_true_rate_95_times_in_100(rate, together, deals):
    """`together` is how often a deal's two games have the same winner by luck, which fools an interval over games."""
    pick, covered = random.Random(1), 0
    for _ in range(1000):
        scores = []
        for _ in range(deals):
            first = pick.random() < rate
            scores.append((first + (first if pick.random() < together else pick.random() < rate)) / 2)
        low, high = Sample(deals, sum(scores), sum(score * score for score in scores)).interval()
        covered += low <= rate <= high
    assert 930 <= covered <= 975


@pytest.mark.parametrize(("score", "accepted"), [(1, "elo1"), (0, "elo0"), (0.5, "elo0")])
def test_all_wins_all_losses_and_all_splits(score, accepted):
    rates, deals = SharedDeals(2, smooth=False), 0
    while not (decision := Sprt().decide(Sprt().llr([deals * (each == score) for each in SCORES]))):
        rates.add(np.array([[0, 1]]), np.array([[score, 1.0 - score]]))
        deals += 1
        assert deals < 200
    low, high = rates.interval(0)
    assert decision == accepted and 0 <= low <= score <= high <= 1 and 0 < high - low < 0.25
    assert abs(elo(rates.lead(0, 1).mean, 2, 2 * deals)) < 1000


@pytest.mark.parametrize(("won", "lost"), [(300, 200), (40, 90)])
def test_with_only_sweeps_the_ratio_is_walds_for_a_coin(won, lost):
    low, high = expected_score(0), expected_score(60)
    middle = (low + high) / 2  # The prior is one more deal, with this score.
    wald = (won + middle) * math.log(high / low) + (lost + 1 - middle) * math.log((1 - high) / (1 - low))
    assert Sprt(0, 60).llr([lost, 0, 0, 0, won]) == pytest.approx(wald)


@pytest.mark.parametrize(
    ("test", "splits"), [(Sprt(0, 100), 0.95), (Sprt(0, 200, 0.2, 0.2), 1), (Sprt(200, 400, beta=0.3), 0)]
)
def test_the_error_rates_hold_where_few_deals_decide(test, splits):
    """It follows the chance of every count of lost, split and won deals. What stays undecided counts as an error."""
    for mean, right, allowed in zip(test.means, ("elo0", "elo1"), (test.alpha, test.beta), strict=True):
        split = splits * 2 * min(mean, 1 - mean)
        deals = {(1, 0, 0): 1 - mean - split / 2, (0, 1, 0): split, (0, 0, 1): mean - split / 2}
        undecided, error = Counter({(0, 0, 0): 1.0}), 1.0
        while undecided and error > allowed:
            earlier, undecided = undecided, Counter()
            for counts, chance in earlier.items():
                for deal, share in deals.items():
                    undecided[tuple(map(sum, zip(counts, deal, strict=True)))] += chance * share
            for (lost, level, won), chance in list(undecided.items()):
                if (decision := test.decide(test.llr([lost, 0, level, 0, won]))) or chance < 1e-7:
                    del undecided[lost, level, won]
                    error -= chance * (decision == right)
        assert error <= allowed


def test_a_run_of_level_luck_adjusted_deals_does_not_fail_a_bot_that_seldom_differs():
    """One that gains 20 Elo in a tenth of the deals begins with 28 level ones more than 5 times in 100."""
    assert Sprt().decide(Sprt().smooth_llr(Sample(28, 28 / 2, 28 / 4))) is None


def test_a_clean_sweep_has_no_upper_end_but_its_json_has_numbers():
    thief = "def choose(state): return 1 - state.active"
    arguments = ("arena", "ev", write("thief.py", thief), "-n", 40, "-s", 1)
    report = json.loads(run(*arguments, "--json").stdout)
    assert report["entrants"][0]["win_rate"] == 1
    assert [type(end) for end in report["elo"]["ci95"]] == [float, float]
    assert f"Elo: ev is at least {report['elo']['ci95'][0]:+.0f} against thief.py." in run(*arguments).stdout


def test_elo():
    assert elo(expected_score(100), 2, 1000) == pytest.approx(100)
    assert elo(0.5, 4, 1000) == pytest.approx(0)


def test_the_sprt_stops_a_real_match_early():
    report = hadronize.run_arena(["ev", "rng"], games=10_000, seed=1, jobs=1, sprt={"elo1": 30})
    assert (report.stopped, report.sprt.accepted, report.sprt.elo1) == ("sprt", "elo1", 30) and report.games < 200


def test_a_bot_against_itself_is_too_close_to_call():
    report = hadronize.run_arena(["ev", "ev"], games=100, seed=1, jobs=1)
    assert report.best is None and report.elo.difference == 0
    json.dumps(report.as_dict(), allow_nan=False)


def test_luck_adjustment_narrows_the_interval_and_agrees():
    entrant = hadronize.run_arena(
        ["ev", lambda state: state.active], games=80, seed=1, jobs=1, luck_adjusted=True
    ).entrants[0]
    (low, high), (plain_low, plain_high) = entrant.luck_adjusted.ci95, entrant.ci95
    assert high - low < 0.7 * (plain_high - plain_low)
    assert plain_low < entrant.luck_adjusted.win_rate < plain_high


@pytest.mark.parametrize("adjusted", [False, True])
@pytest.mark.parametrize(("entrants", "seats", "games"), [(6, 2, 300), (6, 4, 150), (2, 2, 100)])
def test_no_wins_in_100_games_allows_a_rate_of_several_in_100(entrants, seats, games, adjusted):
    def quits(state):
        return -1

    quits.lock = threading.Lock()  # It plays in this process.
    field = [quits, *["ev"] * (entrants - 1)]
    report = hadronize.run_arena(field, seats=seats, games=games, seed=1, keep_going=True, luck_adjusted=adjusted)
    loser = report.entrants[0]
    low, high = (loser.luck_adjusted or loser).ci95
    assert (loser.wins, round(loser.games, -1), low) == (0, 100, 0) and 0.035 < high < 0.09
    if entrants == 2:
        assert (report.entrants[1].luck_adjusted or report.entrants[1]).ci95[0] == pytest.approx(1 - high)
