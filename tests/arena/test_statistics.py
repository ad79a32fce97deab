import json
import random

import pytest

import hadronize
from hadronize.arena.statistics import Moments, Sprt, elo, expected_score


@pytest.mark.parametrize(("rate", "together", "deals"), [(0.5, 0.0, 50), (0.6, 0.9, 100), (0.84, 0.5, 200)])
def test_intervals_cover_the_true_rate_95_times_in_100(rate, together, deals):
    """`together` is how often a deal's two games have the same winner by luck, which fools an interval over games."""
    pick, covered = random.Random(1), 0
    for _ in range(1000):
        moments = Moments(1)
        for _ in range(deals):
            first = pick.random() < rate
            moments.add([(first + (first if pick.random() < together else pick.random() < rate)) / 2])
        low, high = moments.of(0).interval()
        covered += low <= rate <= high
    assert 930 <= covered <= 975


@pytest.mark.parametrize(("rates", "accepted"), [((1, 0), "elo1"), ((0, 1), "elo0"), ((0.5, 0.5), "elo0")])
def test_all_wins_all_losses_and_all_splits(rates, accepted):
    moments = Moments(2)
    while not (decision := Sprt().decide(moments.lead(0, 1))):
        moments.add(rates)
        assert moments.deals < 200
    low, high = moments.of(0).interval()
    assert decision == accepted and 0 <= low <= rates[0] <= high <= 1 and 0 < high - low < 0.25
    assert abs(elo(moments.lead(0, 1).mean, 2, 2 * moments.deals)) < 1000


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
