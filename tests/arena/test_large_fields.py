import json
import tracemalloc
from collections import Counter
from itertools import combinations
from pathlib import Path

import pytest

from hadronize import run_arena
from hadronize.arena.schedule import Schedule, needs_own_deals
from tests.helpers import ROOT, run

CLASS = ["ev", *["rng", "kingslayer", "dogpile", "mimic"] * 3][:12]


def test_a_class_of_twelve_has_a_winner():
    report = run_arena(CLASS, seats=4, seed=1)
    low, high = report.entrants[0].ci95
    assert (report.games, report.best) == (1000, 0) and high - low < 0.12


def test_line_ups_share_their_deals_while_there_are_thirty():
    assert not needs_own_deals(4, 2, 29 * 12 + 1) and needs_own_deals(4, 2, 29 * 12)
    assert not needs_own_deals(3, 3, 3) and not needs_own_deals(2, 4, 4)


@pytest.mark.parametrize(("entrants", "seats"), [(3, 2), (12, 4), (13, 2), (20, 6), (50, 3), (200, 6)])
def test_everyone_plays_alike_in_every_seat_on_deals_of_their_own(entrants, seats):
    schedule = Schedule(entrants, seats, 1, own_deals=True)
    games = schedule.games(2000)
    assert 2000 <= games < 2000 + seats
    by_seat = [Counter(schedule.seating(number)[seat] for number in range(games)) for seat in range(seats)]
    assert by_seat == [by_seat[0]] * seats and len(by_seat[0]) == entrants
    assert max(by_seat[0].values()) - min(by_seat[0].values()) <= seats
    assert all(len(set(schedule.seating(number))) == seats for number in range(games))
    assert len({schedule.deal_seed(deal) for deal in range(games // seats)}) == games // seats


def test_no_line_up_plays_again_until_all_have_played():
    schedule = Schedule(8, 4, 1, own_deals=True)
    assert sorted(tuple(sorted(schedule.block(block))) for block in range(70)) == list(combinations(range(8), 4))


def test_memory_does_not_grow_with_the_line_ups():
    run_arena(["rng"] * 7, seats=6, games=60, jobs=1)  # For what it imports.
    tracemalloc.start()
    try:
        report = run_arena(["rng"] * 60, seats=6, games=600, jobs=1)  # Fifty million line-ups.
        assert report.games == 600 and tracemalloc.get_traced_memory()[1] < 30e6
    finally:
        tracemalloc.stop()


def test_a_record_of_the_first_release_resumes_under_its_own_schedule():
    lines = (ROOT / "tests/fixtures/arena-1.jsonl").read_text("utf-8").splitlines(keepends=True)
    Path("games.jsonl").write_text("".join(lines[: len(lines) // 2]), "utf-8", newline="")
    report = run("arena", "ev", "rng", "charm", "--seats", 2, "-n", 7, "--record", "games.jsonl", "--resume", "--json")
    assert json.loads(report.stdout)["games"] == 12
    assert Path("games.jsonl").read_text("utf-8") == "".join(lines)
