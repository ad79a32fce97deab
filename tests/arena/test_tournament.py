"""A class's tournament: names, broken entrants, reports as files, and a gate for a build."""

import csv
import json
import os
import shlex
import sys
import threading
from html.parser import HTMLParser
from pathlib import Path

import pytest
from typer.testing import CliRunner

from hadronize import BadInput, BotError, decisions, run_arena
from hadronize.arena import runners
from hadronize.arena.defaults import FORFEIT_LIMIT
from hadronize.arena.entrants import name_entrants
from hadronize.arena.plan import Plan
from hadronize.arena.referee import Forfeit
from hadronize.arena.run import ForfeitLog
from hadronize.arena.text import labels
from hadronize.cli import app
from hadronize.core.table import Table
from hadronize.games import DEFAULT
from hadronize.store.text import CHUNK, TextFile
from tests.helpers import limit_files_to, lines_of, obey_permissions, posix_only, program, run, write
from tests.store.resaving import resave

KEEPER = "def choose(state): return state.active"


def student(name, source=KEEPER):
    Path("class", name).mkdir(parents=True, exist_ok=True)
    return write(f"class/{name}/bot.py", source)


def arena(*words, code=0):
    return json.loads(run("arena", *words, "--json", code=code).stdout)


def names(report):
    return [entrant["name"] for entrant in report["entrants"]]


@pytest.mark.parametrize(
    ("kinds", "expected"),
    [
        ("ana/bot.py ben/bot.py ev", "ana,ben,ev"),
        ("c/ana/src/bot.py c/ben/src/bot.py c/other.py", "ana,ben,other.py"),
        ("a/x/bot.py a/y/bot.py b/x/bot.py", "a/x,y,b"),
        ("bot.py old/bot.py", "bot.py,old"),
        ("rng ev rng", "rng #1,ev,rng #3"),
    ],
)
def test_a_name_is_the_shortest_part_that_differs(kinds, expected):
    assert name_entrants([None] * len(kinds.split()), kinds.split()) == expected.split(",")


def test_names_and_patterns():
    student("ana"), student("ben"), student("lr=0.1")
    assert names(arena("class/*/bot.py", "Teacher=expert", "-n", 4)) == ["ana", "ben", "lr=0.1", "Teacher"]
    assert "3 files" in run("arena", "All=class/*/bot.py", "ev", code=2).stderr
    assert "Two entrants are named" in run("arena", "a=ev", "A=rng", code=2).stderr
    assert "cannot name" in run("arena", "=ev", "rng", code=2).stderr
    assert "nobody" in run("arena", "nobody/*/bot.py", "ev", code=2).stderr


def test_python_names_its_entrants_too():
    def entered(entrants):
        return [(entrant.name, entrant.kind) for entrant in run_arena(entrants, games=2, jobs=1).entrants]

    assert entered({"Old": "rng", "New": "ev"}) == entered(["Old=rng", "New=ev"]) == [("Old", "rng"), ("New", "ev")]
    assert entered(dict.fromkeys(["ev", "rng"])) == [("ev", "ev"), ("rng", "rng")]
    with pytest.raises(BadInput, match="cannot name"):
        run_arena({1: "ev", 2: "rng"})


def test_a_long_name_is_cut_by_its_width_on_the_screen():
    report = run_arena({"量" * 13: "ev", "a" * 30: "ev", "b" * 24: "ev"}, games=3)
    assert labels(report) == ["…" + "量" * 11, "…" + "a" * 23, "b" * 24]


def broken_class():
    student("ana"), student("ben", "def choose(:"), student("cy", "import os; os._exit(4)"), student("di", "x = 1")
    student("ed", "def choose(state): raise ValueError('no idea')"), student("flo")


def test_every_file_that_does_not_load_is_reported_at_once():
    broken_class()
    told = run("arena", "class/*/bot.py", code=2).stderr
    assert all(part in told for part in ("ben", "exit code 4", "di", "--skip-broken")) and "ana" not in told


def test_the_rest_play_as_if_the_broken_had_never_entered():
    broken_class()
    rest = ("ev", "--seats", 2, "-n", 150, "-s", 1)
    arguments = ("class/*/bot.py", *rest, "--skip-broken", "--record", "games.jsonl")
    report = arena(*arguments, "-j", 2)
    assert sorted((out["name"], out["reason"]) for out in report["put_out"]) == [
        *[(name, "load") for name in ("ben", "cy", "di")],
        ("ed", "forfeits"),
    ]
    assert "no idea" in report["put_out"][-1]["message"]
    assert report | {"put_out": []} == arena("class/ana/bot.py", "class/flo/bot.py", *rest)

    whole = Path("games.jsonl").read_bytes()
    Path("games.jsonl").write_bytes(whole[: len(whole) // 2])
    assert arena(*arguments, "--resume") == report
    assert Path("games.jsonl").read_bytes() == whole


@posix_only
@pytest.mark.parametrize(
    ("fault", "cause", "told"),
    [
        ("raise ValueError('no idea')", "error", "no idea"),
        ("return 9", "illegal", "9"),
        ("time.sleep(60)", "timeout", "move time of 0.5 s"),
        ("os._exit(3)", "crash", "exit code 3"),
    ],
)
def test_a_first_failure_comes_with_a_command_that_reproduces_it(fault, cause, told):
    student("a b", f"import os, time\ndef choose(state):\n if state.turn == 4: {fault}\n return state.active")
    report = arena("class/a b/bot.py", "ev", "-n", 2, "-s", 1, "--move-time", 0.5, code=1)
    failure = report["entrants"][0]["first_failure"]
    assert (failure["number"], failure["turn"], failure["cause"]) == (2, 4, cause) and told in failure["message"]
    assert report["entrants"][1]["first_failure"] is None
    again = run(*shlex.split(failure["command"])[1:], code=1)
    assert told in again.stderr and "turn 4" in again.stderr


def test_each_entrants_failure_and_move_times_are_in_the_text():
    student("ana", "def choose(state): return 1 / (state.turn < 5) and 0"), student("ben", "def choose(s): return 'x'")
    done = run("arena", "class/*/bot.py", "ev", "--seats", 2, "-n", 6, "-s", 1, code=1)
    assert all(part in done.stderr for part in ("forfeit by ana", "ZeroDivisionError", "forfeit by ben", "'x'"))
    assert "slowest" in done.stdout and done.stdout.count(" ms") == 6


def test_names_and_messages_stay_text_in_a_spreadsheet_and_a_page():
    bad = student("ana", "def choose(state): raise ValueError('<script>alert(1)</script>')")
    words = (f"<img src>={bad}", "@SUM(A1)=ev", '-1;"é",=rng', "-n", 3, "--csv", "out.csv", "--html", "out.html")
    report = json.loads(run("arena", "--json", *words[3:], "--", *words[:3], code=1).stdout)
    with Path("out.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = {row["name"]: row for row in csv.DictReader(file)}
    assert rows.keys() == {"<img src>", "'@SUM(A1)", '\'-1;"é",'}
    assert float(rows["'@SUM(A1)"]["win_rate"]) == pytest.approx(report["entrants"][1]["win_rate"])
    assert (rows["<img src>"]["place"], rows["<img src>"]["error"]) == ("3", "3")

    tags, texts, page = set(), [], HTMLParser()
    page.handle_starttag, page.handle_data = lambda tag, _: tags.add(tag), texts.append
    page.feed(Path("out.html").read_text("utf-8"))
    assert "table" in tags and not tags & {"script", "img", "link"}
    assert "<img src>" in texts and "<script>alert(1)</script>" in "".join(texts)


@pytest.mark.parametrize("flag", ["--csv", "--html"])
def test_a_report_replaces_only_an_earlier_report(flag):
    run("arena", "ev", "rng", "-n", 2, flag, "out")
    run("arena", "ev", "charm", "-n", 2, flag, "out")
    assert "charm" in Path("out").read_text("utf-8")
    assert "already exists" in run("arena", "ev", "rng", flag, write("mine.py", KEEPER), code=2).stderr
    assert Path("mine.py").read_text().strip() == KEEPER
    assert "Cannot write" in run("arena", "ev", "rng", flag, "nowhere/out", code=2).stderr


@pytest.mark.parametrize("test", [(), ("--sprt",)])
@pytest.mark.parametrize(
    ("kinds", "better", "not_worse"), [(("ev", "rng"), 0, 0), (("ev", "ev"), 3, 0), (("rng", "ev"), 3, 3)]
)
def test_require_gates_a_build(kinds, better, not_worse, test):
    arguments = ("arena", *kinds, "-s", 1, "-n", 1000, *test)
    run(*arguments)
    assert ("not shown" in run(*arguments, "--require", "better", code=better).stderr) == bool(better)
    run(*arguments, "--require", "not-worse", code=not_worse)


def test_an_entrant_that_was_put_out_passes_no_gate():
    run("arena", write("bad.py", "def choose(:"), "ev", "rng", "--skip-broken", "--require", "better", code=3)


@pytest.mark.parametrize("changed", ["bot.py", "mod.py"])
def test_resume_refuses_a_changed_file(changed):
    write("bot.py", KEEPER), write("mod.py", "def after(event, state): pass")
    arguments = ("arena", "bot.py", "ev", "--mod", "mod.py", "--record", "games.jsonl", "--resume")
    run(*arguments, "-n", 4)
    kept, source = Path("games.jsonl").read_bytes(), Path(changed).read_bytes()
    Path(changed).write_bytes(source + b"\n# Improved.")
    assert f"{changed} changed" in run(*arguments, "-n", 8, code=2).stderr
    assert Path("games.jsonl").read_bytes() == kept
    Path(changed).write_bytes(source)
    assert "8 games" in run(*arguments, "-n", 8).stdout


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"cpu.max": "max 100000"}, 16),
        ({"cpu.max": "50000 100000"}, 1),
        ({"pod/cpu.max": "350000 100000", "pod/box/cpu.max": "max 100000"}, 3),
        ({"cpu/cpu.cfs_quota_us": "200000", "cpu/cpu.cfs_period_us": "100000"}, 2),
        ({"cpu/cpu.cfs_quota_us": "-1", "cpu/cpu.cfs_period_us": "100000"}, 16),
    ],
)
def test_a_containers_quota_limits_the_cores(files, expected, monkeypatch):
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text)
    monkeypatch.setattr(runners, "CGROUPS", Path())
    monkeypatch.setattr(runners, "OWN_GROUPS", Path(write("own", "0::/pod/box")))
    monkeypatch.setattr("os.sched_getaffinity", lambda _: range(16), raising=False)
    assert runners.cores() == expected


def test_no_more_workers_start_than_there_are_cores(monkeypatch):
    monkeypatch.setattr("hadronize.arena.runners.cores", lambda: 2)
    bot = write("bot.py", f"import os; open(f'{{os.getpid()}}.pid', 'w').close()\n{KEEPER}")
    assert run_arena([bot, "ev"], games=40, jobs=16).games == 40
    assert len(list(Path().glob("*.pid"))) == 2


def test_any_game_is_picked_from_a_large_record():
    run("arena", "ev", "rng", "-n", 96, "-s", 1, "--record", "games.jsonl")
    text = Path("games.jsonl").read_text("utf-8")
    Path("games.jsonl").write_text(text * 25, "utf-8", newline="")
    seeds = [(line["seed"], line["players"]) for line in lines_of(text) if line["type"] == "start"] * 25
    assert len(text) * 25 > 3 * CHUNK
    edge = TextFile(Path("games.jsonl")).skip_games(1200).games
    for number in (1, edge, edge + 1, 2400):
        start = lines_of(run("replay", "games.jsonl", "--pick", number, "--json").stdout)[0]
        assert (start["seed"], start["players"]) == seeds[number - 1]
    assert "2400" in run("replay", "games.jsonl", "--pick", 2401, code=2).stderr.replace(",", "")


def test_a_record_names_each_seats_entrant_and_keeps_those_names_when_it_is_resumed():
    student("ana", "def choose(state): return 0"), student("ben", "def choose(state): return 1")
    arguments = ("--record", "games.jsonl", "--resume", "-s", 1)
    arena("class/*/bot.py", "-n", 2, *arguments)
    arena("A=class/ana/bot.py", "B=class/ben/bot.py", "-n", 4, *arguments)
    assert {(row["entrant"], row["move"]) for row in decisions("games.jsonl")} == {("ana", 0), ("ben", 1)}
    start = lines_of(run("replay", "games.jsonl", "--json").stdout)[0]
    assert [(player["name"], player["entrant"]) for player in start["players"]] == [("bot-1", "ben"), ("bot-2", "ana")]
    assert json.loads(run("review", "games.jsonl", "--all", "-p", "ana", "--json").stdout)["games"] == 4


@pytest.mark.parametrize("games", [400, 2000], ids=["deals of their own", "shared deals"])
def test_a_hanging_bot_is_waited_for_twenty_times_however_many_are_put_out_before_it(games):
    waits = []

    def hangs(state):
        waits.append(state)
        raise BotError("It took too long.", "timeout")  # As the referee would, with no test having to wait.

    hangs.lock = threading.Lock()  # It cannot be sent to a worker, so it plays here, a game at a time.
    broken = dict.fromkeys(("ana", "ben", "cy"), lambda state: None)
    report = run_arena(
        broken | {"zed": hangs, "ev": "ev", "rng": "rng"}, seats=2, games=games, skip_broken=True, seed=1
    )
    assert sorted(out.name for out in report.put_out) == ["ana", "ben", "cy", "zed"] and len(waits) == 20


def test_a_forfeit_that_is_played_again_after_a_new_start_counts_once():
    plan, forfeits = Plan(Table(DEFAULT, seed=1), ["ev", "rng", "charm", "mimic"], 2), ForfeitLog()
    for _ in range(FORFEIT_LIMIT):
        for field in (plan, plan.without([3])):
            assert forfeits.add(field, {0: Forfeit(1, 0, "error")}) is None
    assert len(forfeits.games["ev"]) == 1


@pytest.mark.parametrize("separator", ",;")
def test_no_cell_is_a_formula_whatever_a_spreadsheet_splits_on(separator):
    student("ann;=1+1;x", "def choose(state): raise ValueError('a; -1;\\n@b;\"=2')"), student("ben")
    arena("class/*/bot.py", "-n", 2, "--csv", "out.csv", code=1)
    with Path("out.csv").open(encoding="utf-8-sig", newline="") as file:
        cells = [cell.strip(' "') for row in csv.reader(file, delimiter=separator) for cell in row]
    assert any("1+1" in cell for cell in cells) and not any(cell.startswith(tuple("=+-@")) for cell in cells)


def test_the_csv_says_why_a_bot_was_put_out_and_why_the_run_stopped(monkeypatch):
    def interrupted(self, *_):
        raise KeyboardInterrupt

    monkeypatch.setattr("hadronize.arena.run.Arena._play", interrupted)
    words = ["arena", write("bad.py", "def choose(:"), "ev", "rng", "--skip-broken", "--csv", "out.csv"]
    monkeypatch.setattr("hadronize.terminal.plain.transcript.claim_stdout", lambda: sys.stdout)
    assert CliRunner().invoke(app, words).exit_code == 130
    with Path("out.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert [row["stopped"] for row in rows] == ["interrupted"] * 3
    assert rows[2]["put_out"] == "load" and "Line 1: SyntaxError" in rows[2]["failure"]


@posix_only
def test_a_report_that_cannot_be_written_spoils_neither_the_earlier_one_nor_the_other():
    run("arena", "ev", "rng", "-n", 2, "--html", "out.html")
    earlier = Path("out.html").read_bytes()
    reports = ("--html", "out.html", "--csv", "out.csv")
    done = run("arena", "ev", "charm", "-n", 2, *reports, preexec_fn=limit_files_to(1000), code=1)
    assert "Cannot write out.html" in done.stderr and "charm" in Path("out.csv").read_text("utf-8")
    assert Path("out.html").read_bytes() == earlier and len(list(Path().iterdir())) == 2


@posix_only
@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_csv_that_fails_does_not_skip_the_page():
    run("arena", "ev", "rng", "-n", 2, "--csv", "/dev/full", "--html", "out.html", code=1)
    assert Path("out.html").exists()


@posix_only
@pytest.mark.parametrize("name", ["locked.csv", "x" * 300, "file/out.csv"], ids=["locked", "too long", "in a file"])
def test_a_report_that_cannot_be_opened_is_found_before_any_game(name):
    Path("locked.csv").touch(0o444), Path("file").touch(0o777)
    done = run("arena", "ev", "rng", "--csv", name, preexec_fn=obey_permissions, code=2)
    assert "Cannot write" in done.stderr and not done.stdout


@pytest.mark.parametrize("flag", ["--csv", "--html"])
def test_a_report_that_was_saved_again_is_still_replaced(flag):
    run("arena", "ev", "rng", "-n", 2, flag, "out")
    resave(Path("out"), "UTF-16")
    run("arena", "ev", "charm", "-n", 2, flag, "out")
    assert "charm" in Path("out").read_text("utf-8")


def test_each_line_that_a_bot_prints_has_its_name():
    student("ana", "import sys\nprint('ready')\ndef choose(state):\n print('a', end='', file=sys.stderr)\n return 0")
    student("ben", "import logging\ndef choose(state):\n logging.warning('b\\nc')\n return 0")
    talker = program("talk.py", "import sys\nfor line in sys.stdin: print('d', file=sys.stderr), print(0, flush=True)")
    printed = set(run("arena", "class/*/bot.py", f"cy={talker}", "-n", 6).stderr.splitlines())
    assert printed == {"[ana] ready", "[ana] a", "[ben] WARNING:root:b", "[ben] c", "[cy] d"}


@pytest.mark.parametrize(
    ("given", "threads"), [({}, "1"), ({"OMP_NUM_THREADS": "3,2"}, "3"), ({"MKL_NUM_THREADS": "2"}, "2")], ids=str
)
def test_workers_keep_to_one_thread_unless_the_user_names_a_number(given, threads, monkeypatch):
    for name in [name for name in os.environ if name.endswith("_THREADS")]:
        monkeypatch.delenv(name)
    student("ana", f"import os\nprint(os.environ['OPENBLAS_NUM_THREADS'])\n{KEEPER}")
    assert run("arena", "ana=class/ana/bot.py", "ev", "-n", 2, "-j", 1, env=given).stderr == f"[ana] {threads}\n"
