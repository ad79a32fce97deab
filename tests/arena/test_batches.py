"""Games played many at a time are just those that `Match` plays one by one."""

import random
import tomllib
from contextlib import ExitStack
from itertools import pairwise

import numpy as np
import pytest
from packaging.requirements import Requirement

import hadronize
from hadronize.arena.batch import play_batch
from hadronize.arena.findings import make_report
from hadronize.arena.plan import Plan
from hadronize.arena.referee import Referee
from hadronize.arena.tally import Tally
from hadronize.core.table import Table
from hadronize.games import DEFAULT
from hadronize.games.hadronize.batch.bots import BOTS
from tests.helpers import ROOT, run


def test_every_stock_bot_has_a_batched_twin():
    assert BOTS.keys() == DEFAULT.bots.keys()


@pytest.mark.parametrize("seed", range(44))
def test_winners_and_lengths_are_those_of_match(seed):
    pick = random.Random(seed)
    kinds = pick.choices(sorted(BOTS), k=pick.randint(2, 8))
    house = {"target": pick.randint(2, 25), "opening": pick.randint(0, 12), "turn_limit": pick.choice([7, 30, 400])}
    if seed >= 30:
        house |= {"beam": pick.randint(2, 3), "scoring": "pairs", "turn_limit": 40}
        kinds = ["ev", *pick.sample(sorted(BOTS.keys() - {"expert"}), 2), *["expert"] * (seed < 33)]
    settings = {name: value for name, value in house.items() if (seed % 2 or seed >= 30) and pick.random() < 0.7}
    plan = Plan(Table(DEFAULT, seed=seed, settings=settings), kinds, pick.randint(2, 6))
    first = pick.randrange(500)
    numbers = range(first, first + (6 if 30 <= seed < 33 else 40))  # High energy's `expert` is slow.
    batch = play_batch(plan, numbers)
    for row, number in enumerate(numbers):
        table = plan.table_for(number)
        result = hadronize.play([player.kind for player in table.players], seed=table.seed, settings=settings).result
        assert tuple(batch.seating[row]) == plan.seating(number)
        assert (batch.winners[row], batch.turns[row]) == (-1 if result.winner is None else result.winner, result.turns)


@pytest.mark.parametrize(("kinds", "seats"), [(["expert", "rng"], 2), (["ev", "charm", "mimic"], 5)])
def test_luck_is_the_same_either_way(kinds, seats):
    plan = Plan(Table(DEFAULT, seed=3), kinds, seats, luck_adjusted=True)
    referee = Referee(plan, ExitStack())
    one_by_one = [referee.play(number).luck for number in range(10)]
    assert play_batch(plan, range(10)).luck == pytest.approx(np.array(one_by_one), abs=1e-12)
    assert np.abs(one_by_one).max() > 0.1


@pytest.mark.parametrize("words", [("ev", "rng", "--sprt"), ("ev", "rng", "charm", "mimic", "--seats", 3, "-n", 90)])
def test_a_recorded_run_reports_what_a_batched_one_does(words):
    arguments = ("arena", *words, "-s", 2, "--json", "--luck-adjusted")
    assert run(*arguments, "--record", "games.jsonl").stdout == run(*arguments).stdout


def test_a_tally_does_not_depend_on_how_games_were_batched():
    plan = Plan(Table(DEFAULT, seed=3), ["ev", "rng", "charm"], 2, 300, luck_adjusted=True)
    whole, parts, batch = Tally(plan), Tally(plan), play_batch(plan, range(300))
    whole.add(batch)
    cuts = [0, *sorted(random.Random(1).sample(range(1, 300), 60)), 300]
    for start, stop in pairwise(cuts):
        parts.add(batch.part(start, stop))
    assert make_report(parts, None, None, ()) == make_report(whole, None, None, ())


def test_the_numpy_that_is_asked_for_takes_wide_indexes_on_32_bit_systems():
    wanted = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
    (numpy,) = (each for each in map(Requirement, wanted) if each.name == "numpy")
    assert "2.0.2" not in numpy.specifier and "2.1.0" in numpy.specifier
