import importlib
import json
import random
from functools import cache
from itertools import combinations
from pathlib import Path

import pytest

import hadronize

numba = pytest.importorskip("numba")

ROOT = Path(__file__).parents[2]
SOLVED = ROOT / "tests" / "fixtures" / "solved-positions.jsonl"


@pytest.fixture(scope="module")
def solve():
    """The script, with each limit solved only once for all the tests."""
    numba.set_num_threads(1)  # In runs this small, more threads only wait for each other.
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(ROOT / "scripts/evaluator")
        module = importlib.import_module("solve")
        patch.setattr(module, "Solution", cache(module.Solution))
        yield module


@pytest.fixture
def run(solve, monkeypatch, capsys):
    def run(*args):
        monkeypatch.setattr("sys.argv", ["solve.py", *map(str, args)])
        solve.main()
        return capsys.readouterr().out

    return run


@cache
def searched(chambers, scores, limit):
    """The mover's bounds by plain recursion on the game's own rules, sharing no code with the solver."""
    if scores[1] >= 10:
        return 0, 0
    if sum(map(sum, chambers)) > limit:
        return 0, 1

    def outcome(observer, flavor):
        after = hadronize.State(chambers, scores).after(observer, flavor)
        pairs = sorted(zip(*after.chambers[::-1], strict=True))
        low, high = searched(tuple(zip(*pairs, strict=True)), after.scores[::-1], limit)
        return 1 - high, 1 - low

    choices = [[outcome(observer, flavor) for flavor in range(6)] for observer in (0, 1)]
    return tuple(
        sum(max(sum(choice[f][bound] for f in trio) for choice in choices) for trio in combinations(range(6), 3)) / 60
        for bound in (0, 1)
    )


def test_bounds_enclose_those_of_a_plain_search(solve):
    solution = solve.Solution(6)
    rng = random.Random(1)
    for _ in range(20):
        chambers = tuple(solve.chamber_of(rng.choices(range(6), k=rng.randrange(5))) for _ in range(2))
        scores = rng.randrange(6, 10), rng.randrange(6, 10)
        low, high = searched(chambers, scores, 6)
        bounds = solution.chance(chambers, scores)
        assert bounds == pytest.approx((low, high), abs=1e-7)
        assert bounds[0] - 1e-12 <= low <= high <= bounds[1] + 1e-12


def test_more_quarks_close_in_on_the_opening(solve):
    loose, tight = (solve.opening_bounds(solve.Solution(limit)) for limit in (10, 13))
    assert loose[0] < tight[0] < 0.5558 < 0.5561 < tight[1] < loose[1]


def test_a_tiny_run_agrees_with_the_full_one_and_writes_positions(run, tmp_path):
    path = tmp_path / "solved.jsonl"
    output = run("--quarks", 13, "--output", path, "--positions", 20, "--check", SOLVED)
    assert "The first player wins" in output
    lines = [json.loads(line) for line in path.read_text().splitlines()]
    assert len(lines) == 20
    for line in lines:
        flavors = tuple(map(hadronize.Flavor, line["superposition"]))
        state = hadronize.State(line["chambers"], line["scores"], flavors)
        assert hadronize.win_chances(state) == pytest.approx(line["win"], abs=0.03)


def test_the_check_fails_on_a_wrong_chance(run, tmp_path):
    path = tmp_path / "wrong.jsonl"
    sure_win = {"scores": [8, 0], "chambers": [[1, 1, 1, 0, 0, 0], [0] * 6], "superposition": [0, 1, 2]}
    path.write_text(json.dumps({**sure_win, "win": [0.9, 0.9]}))
    with pytest.raises(SystemExit, match="tolerance"):
        run("--quarks", 8, "--check", path)


@pytest.mark.parametrize("quarks", [7, 31])
def test_a_limit_that_cannot_work_is_refused(run, capsys, quarks):
    with pytest.raises(SystemExit):
        run("--quarks", quarks)
    assert "from 8 to 30" in capsys.readouterr().err
