import json
import subprocess
import sys
import threading
from collections import Counter
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import pytest

import hadronize
from hadronize import BadInput, run_arena
from hadronize.arena.plan import Plan
from hadronize.core.table import Table
from hadronize.games import DEFAULT
from tests.helpers import lines_of, run, until, write


def test_ev_beats_rng_as_in_the_original():
    report = run_arena(["ev", "rng"], games=3000, seed=1, jobs=1)
    low, high = report.entrants[0].ci95
    assert low < report.entrants[0].win_rate == pytest.approx(0.836, abs=0.025)
    assert high < low + 0.03 and report.best == 0
    assert report.wins_by_seat[0] > report.wins_by_seat[1]


@pytest.mark.parametrize(
    ("entrants", "seats", "games"), [(2, 2, 8), (3, 3, 9), (2, 4, 8), (3, 4, 8), (4, 2, 360), (4, 3, 360)]
)
def test_every_entrant_takes_every_seat_equally_in_each_deal(entrants, seats, games):
    plan = Plan(Table(DEFAULT, seed=1), ["rng"] * entrants, seats, games - 1)
    assert plan.games == games
    for deal in range(5):
        numbers = range(deal * plan.schedule.deal_size, (deal + 1) * plan.schedule.deal_size)
        assert len({plan.table_for(number).seed for number in numbers}) == 1
        by_seat = [Counter(plan.seating(number)[seat] for number in numbers) for seat in range(seats)]
        assert by_seat == [by_seat[0]] * seats
    report = run_arena(["rng"] * entrants, seats=seats, games=games - 1, seed=1, jobs=1)
    assert sum(entrant.games for entrant in report.entrants) == games * seats
    assert sum(entrant.wins for entrant in report.entrants) == games


def test_who_follows_whom_varies():
    plan = Plan(Table(DEFAULT, seed=1), ["ev", "rng", "mimic"], 3)
    assert {plan.seating(3 * deal) for deal in range(20)} == {(0, 1, 2), (0, 2, 1)}


def test_the_report_is_the_same_however_it_is_run():
    def choose(state, context):
        return context.random.randrange(len(state.scores))

    options = {"games": 120, "seed": 4, "seats": 2}
    entrants = [choose, "ev", "mimic"]
    expected = run_arena(entrants, jobs=1, **options)
    assert run_arena(entrants, jobs=3, **options) == expected
    with ThreadPoolExecutor(2) as threads, ProcessPoolExecutor(1, get_context("spawn")) as processes:
        assert run_arena(entrants, executor=threads, **options) == expected
        assert run_arena(entrants, executor=processes, **options) == expected
    assert sum(map(sum, expected.head_to_head)) == 120


def test_a_function_that_cannot_be_sent_runs_here():
    lock, turns = threading.Lock(), []
    report = run_arena([lambda state: lock and (turns.append(state.turn) or 0), "ev"], games=10, seed=1, jobs=2)
    assert report.games == 10 and turns


def test_a_script_needs_no_main_guard():
    source = """
        import hadronize
        print("once")
        def choose(state): return state.active
        print(hadronize.run_arena([choose, "ev"], games=20, seed=1, jobs=2).games)
    """
    done = subprocess.run([sys.executable, write("script.py", source)], capture_output=True, text=True, timeout=90)
    assert (done.stdout.split(), done.stderr) == (["once", "20"], "")


@pytest.mark.parametrize(
    "options",
    [
        {"games": 0},
        {"seats": 7},
        {"seats": 2.0},
        {"jobs": 0},
        {"move_time": float("nan")},
        {"seed": -1},
        {"sprt": {"elo1": -5}},
        {"sprt": {"elo": 3}},
        {"sprt": {"elo1": "30"}},
        {"sprt": True, "seats": 3},
    ],
)
def test_refused_options(options):
    with pytest.raises(BadInput):
        run_arena(["ev", "rng"], **options)


def test_the_command_in_words_and_json():
    arguments = ("arena", "bot", "rng", "-n", 199, "-s", 1)
    text = run(*arguments, "-j", 1).stdout
    assert all(part in text for part in ("200 games", "seed 1", "Wins by seat", "Elo:", "ev is better than rng"))
    assert (
        json.loads(run(*arguments, "-j", 2, "--json").stdout)
        == run_arena(["ev", "rng"], games=200, seed=1, jobs=1).as_dict()
    )
    text = run("arena", "ev", "ev", "rng", "--seats", 2, "-n", 60, "-j", 1, "-s", 1).stdout
    assert "Head to head" in text and "too close to call after 60 games" in text


def test_a_killed_run_resumes_to_the_same_report_and_record(start):
    gate = """
        import os, time
        def choose(state):
            while state.turn == 1 and os.path.exists("gate") and os.path.getsize("cut.jsonl") > 100_000:
                time.sleep(0.01)
            return 7 if state.scores == (2, 7) else state.active
    """
    arguments = ("arena", write("gate.py", gate), "ev", "-n", 300, "--json", "--keep-going", "--move-time", 60, "-j", 2)
    whole = run(*arguments, "-s", 9, "--record", "whole.jsonl", code=1).stdout
    Path("gate").touch()
    cut = start(*arguments, "-s", 9, "--record", "cut.jsonl")
    until(lambda: Path("cut.jsonl").exists() and Path("cut.jsonl").stat().st_size > 100_000)
    cut.kill()
    Path("gate").unlink()
    kept = Path("cut.jsonl").read_bytes()[:-700]  # As if it died in the middle of a write.
    Path("cut.jsonl").write_bytes(kept)
    assert "not from this run" in run(*arguments, "-s", 10, "--record", "cut.jsonl", "--resume", code=2).stderr
    assert "already exists" in run(*arguments, "--record", "cut.jsonl", code=2).stderr
    assert Path("cut.jsonl").read_bytes() == kept
    assert run(*arguments, "--record", "cut.jsonl", "--resume", code=1).stdout == whole
    assert Path("cut.jsonl").read_bytes() == Path("whole.jsonl").read_bytes()
    third = lines_of(run("replay", "whole.jsonl", "--pick", 3, "--json").stdout)
    kinds = [player["kind"] for player in third[0]["players"]]
    assert hadronize.play(kinds, seed=third[0]["seed"]).result.turns == third[-1]["turns"]
