import json
import random
from pathlib import Path
from statistics import fmean

import pytest

import hadronize
from hadronize.games.hadronize import evaluator
from hadronize.games.hadronize.array_network import array_network
from hadronize.games.hadronize.evaluator import estimate
from hadronize.games.hadronize.network import PlainNetwork, weights

SOLVED = Path(__file__).parents[2] / "fixtures" / "solved-positions.jsonl"
EMPTY = (0,) * 6

every_table = pytest.mark.parametrize("players", range(2, 7))


def positions(players):
    rng = random.Random(players)
    for _ in range(50):
        chambers = tuple(tuple(rng.choices((0, 0, 0, 1, 1, 2, 3, 7), k=6)) for _ in range(players))
        yield chambers, tuple(rng.choices(range(10), k=players)), rng.randrange(players)


@every_table
def test_chances_are_shares_of_one(players):
    for position in positions(players):
        chances = estimate(*position)
        assert len(chances) == players
        assert min(chances) >= 0
        assert sum(chances) == pytest.approx(1)


@every_table
def test_plain_python_gives_the_very_logits_that_numpy_does(players):
    plain = PlainNetwork(weights(players))
    for chambers, scores, active in positions(players):
        asked = [(chambers, scores)], [(active + place) % players for place in range(players)]
        assert plain.logits_each(*asked) == array_network(players).logits_each(*asked)


@every_table
def test_the_order_of_flavors_changes_nothing(players):
    rng = random.Random(0)
    for chambers, scores, active in positions(players):
        order = rng.sample(range(6), 6)
        shuffled = tuple(tuple(chamber[flavor] for flavor in order) for chamber in chambers)
        assert estimate(shuffled, scores, active) == estimate(chambers, scores, active)


@every_table
def test_chances_follow_their_seats_around_the_table(players):
    def moved(by_seat):
        return by_seat[-1:] + by_seat[:-1]

    for chambers, scores, active in positions(players):
        expected = moved(estimate(chambers, scores, active))
        assert estimate(moved(chambers), moved(scores), (active + 1) % players) == expected


@every_table
def test_counts_past_nine_are_as_good_as_nine(players):
    def chances(count):
        return estimate(((count, 1, 0, 0, 0, 0), *[(0, 1, 1, 1, 0, 0)] * (players - 1)), (0,) * players, 0)

    assert chances(10**30) == chances(10) == chances(9) != chances(8)


@every_table
def test_a_mover_who_cannot_miss_is_all_but_certain(players):
    for active in range(players):
        chambers = tuple((1,) * 6 if seat == active else (1, 1, 0, 0, 0, 0) for seat in range(players))
        scores = tuple(8 if seat == active else 5 for seat in range(players))
        assert estimate(chambers, scores, active)[active] > 0.95


@every_table
def test_a_lead_helps_whichever_seat_has_it(players):
    chambers = ((1, 1, 0, 2, 0, 0),) * players
    level = estimate(chambers, (2,) * players, 0)
    for leader in range(players):
        scores = tuple(7 if seat == leader else 2 for seat in range(players))
        assert estimate(chambers, scores, 0)[leader] > level[leader] + 0.1


def test_two_player_moves_are_nearly_perfect():
    losses, errors = [], []
    for line in map(json.loads, SOLVED.read_text(encoding="utf-8").splitlines()):
        flavors = tuple(map(hadronize.Flavor, line["superposition"]))
        state = hadronize.State(tuple(map(tuple, line["chambers"])), tuple(line["scores"]), flavors)
        chances, truth = hadronize.win_chances(state), line["win"]
        losses.append(max(truth) - truth[chances.index(max(chances))])
        errors += [abs(chance - true) for chance, true in zip(chances, truth, strict=True)]
    assert fmean(losses) < 0.0001
    assert fmean(errors) < 0.0025


def test_only_the_table_size_asked_for_is_loaded():
    evaluator._network.cache_clear()
    estimate((EMPTY,) * 3, (0, 0, 0), 0)
    estimate((EMPTY,) * 3, (0, 4, 0), 1)
    assert evaluator._network.cache_info().misses == 1


def test_the_weights_are_small():
    assert 0 < sum(len(weights(players)) for players in range(2, 7)) < 500_000
