"""Each way that a bot can fail, in a real child process. The arena always starts them by spawn."""

import json
import signal
from pathlib import Path

import pytest

from hadronize import BadInput, ModError, run_arena
from tests.helpers import is_running, lines_of, posix_only, program, run, until, write

FILES = {
    "error": "raise (ValueError, KeyboardInterrupt)[sum(state.superposition) % 2]",
    "illegal": "return 9",
    "timeout": "while True: pass",
    "crash": "import os; os._exit(3)",
}
PROGRAMS = {"illegal": "print('pass', flush=True)", "timeout": "sys.stdin.read()", "crash": "raise SystemExit(3)"}
PID = "import os; open(f'{os.getpid()}.pid', 'w').close()\n"


def pids():
    return [int(path.stem) for path in Path().glob("*.pid")]


def check_forfeits(kind, cause):
    """The bot fails on turn 3, so in the first seat only."""
    report = run_arena([kind, "ev"], games=4, seed=1, jobs=2, move_time=0.5)
    assert report.games == 4 and report.entrants[1].wins >= 2
    assert report.entrants[0].forfeits == {"error": 0, "illegal": 0, "timeout": 0, "crash": 0} | {cause: 2}
    assert (report.first_forfeit.number, report.first_forfeit.turn) == (1, 3)
    assert pids()
    until(lambda: not any(map(is_running, pids())))


@pytest.mark.parametrize("cause", FILES)
def test_a_python_bot_forfeits(cause):
    check_forfeits(
        write("bad.py", f"{PID}def choose(state):\n if state.turn == 3:\n  {FILES[cause]}\n return 0"), cause
    )


@pytest.mark.parametrize("cause", PROGRAMS)
def test_a_program_forfeits(cause):
    source = f"{PID}import json, sys\nfor line in sys.stdin:\n"
    source += f" if json.loads(line)['state']['turn'] == 3:\n  {PROGRAMS[cause]}\n print(0, flush=True)"
    check_forfeits(program("bad.py", source), cause)


def test_start_up_has_its_own_allowance():
    slow = write("slow.py", "import time; time.sleep(1)\ndef choose(state): return 0")
    late = program("late.py", "import sys, time; time.sleep(1)\nfor line in sys.stdin: print(0, flush=True)")
    assert run_arena([slow, late], games=2, seed=1, jobs=1, move_time=0.5).first_forfeit is None


@pytest.mark.parametrize(("source", "told"), [("def choose(:", "Line 1"), ("import os; os._exit(4)", "exit code 4")])
def test_a_bot_that_does_not_load_is_refused_before_any_game(source, told):
    assert told in run("arena", write("bad.py", source), "ev", "--record", "games.jsonl", code=2).stderr
    assert not Path("games.jsonl").exists()


def test_a_failing_mod_stops_the_run():
    with pytest.raises(ModError, match=r"bad\.py"):
        run_arena(["ev", "rng"], jobs=2, mods=[write("bad.py", "def after(event, state): 1 / 0")])
    with pytest.raises(BadInput, match="not a mod"):
        run_arena(["ev", "rng"], jobs=2, mods=[write("none.py", "")])


def test_a_mod_that_fails_in_the_deal_is_reported_with_its_game_and_seed():
    mod = write("bad.py", "from hadronize import Mod\nMOD = Mod('Fails.')\ndef start(state, context): 1 / 0")
    assert "It was game 1, with the seed" in run("arena", "ev", "rng", "--mod", mod, code=1).stderr


def test_twenty_forfeits_stop_the_run_and_the_others_share_the_wins():
    bad = write("bad.py", "def choose(state):\n    print('noise')\n    return None")
    done = run("arena", bad, "ev", "--seats", 4, "-n", 100, "--json", "--record", "games.jsonl", code=1)
    report = json.loads(done.stdout)
    assert (report["games"], report["stopped"]) == (20, "forfeits")
    assert [(entrant["games"], entrant["wins"]) for entrant in report["entrants"]] == [(20, 0), (60, 20)]
    assert "To reproduce it: hadronize -s" in done.stderr and "None" in done.stderr
    assert lines_of(run("replay", "games.jsonl", "--json").stdout)[-1]["reason"] == "forfeit"
    report = run_arena([bad, "ev", "rng"], games=33, keep_going=True)
    assert [entrant.wins for entrant in report.entrants] == [0, 16.5, 16.5]


@posix_only
def test_ctrl_c_reports_and_leaves_no_process(start):
    kind = program("bot.py", PID + "import sys\nfor line in sys.stdin: print(0, flush=True)")
    arena = start("arena", kind, "ev", "-n", 10**6, "-j", 2, "--json", "--record", "games.jsonl")
    until(lambda: Path("games.jsonl").exists() and Path("games.jsonl").stat().st_size > 100_000)
    arena.process.send_signal(signal.SIGINT)
    (report,) = arena.wait(130).lines
    assert report["stopped"] == "interrupted" and report["games"] > 0
    until(lambda: not any(map(is_running, pids())))


@pytest.mark.parametrize("stuck", ["while True: pass", "import re; re.match('(a+)+b', 'a' * 80)"])
@pytest.mark.parametrize("is_program", [False, True])
def test_stuck_bots_do_not_outlive_a_killed_arena(start, stuck, is_program):
    body = f"{PID}{stuck}"
    kind = program("stuck.py", body) if is_program else write("stuck.py", f"def choose(state): exec({body!r})")
    arena = start("arena", kind, "ev", "-j", 1, "--move-time", 60)
    until(pids)
    arena.kill()
    until(lambda: not any(map(is_running, pids())))
