import gc
import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import hadronize
from hadronize import BadInput, BotError
from hadronize.bots.program import split_command
from hadronize.games import DEFAULT
from hadronize.plugins.kinds import parse_players, split_file
from tests.helpers import is_running, lines_of, posix_only, program, record_text, run, turns_of, until, write


def test_kinds():
    players = parse_players(
        [" Al : MANUAL ", "Bo:Bot", "Cy:prng", "Di:mimick", "Ed:cmd:node a:b.js", "Fi:m.py::f"], DEFAULT
    )
    assert [kind for _, kind in players] == [
        "human",
        "ev",
        "rng",
        "mimic",
        "cmd:node a:b.js",
        f"{Path('m.py').resolve()}::f",
    ]
    assert split_file(r"C:\bots\mine.py") == (r"C:\bots\mine.py", "choose")


def test_a_command_splits_on_spaces_and_keeps_backslashes():
    assert split_command(r'"C:\My Bots\go.exe"  a\b --x="1 2" ""') == [r"C:\My Bots\go.exe", r"a\b", "--x=1 2", ""]


@pytest.mark.parametrize(
    ("source", "told"),
    [
        ("x = 1\ndef choose(state:\n", r"mine\.py.*Line 2: SyntaxError"),
        (
            "\nimport nowhere_at_all\n",
            r"mine\.py.*Line 2: ModuleNotFoundError(?s:.*)pipx inject hadronize nowhere_at_all\n.*uvx --with",
        ),
        ("def helper(state): return 0", r"mine\.py has no function 'choose'"),
        ("def choose(): return 0", r"mine\.py.*Line 1: choose must take"),
        ("raise SystemExit(3)", r"mine\.py.*Line 1: SystemExit"),
    ],
)
def test_a_file_that_does_not_load_is_refused(source, told):
    Path("mine.py").write_text(source)
    with pytest.raises(BadInput, match=told):
        hadronize.play(["mine.py", "ev"])


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_bot_file_as_windows_saves_it(encoding):
    Path("mine.py").write_bytes("# é\r\ndef choose(state):\r\n    return 1\r\n".encode(encoding))
    assert hadronize.play(["mine.py", "ev"], seed=1).timeline[0].move == 1


def test_two_bots_each_import_the_files_beside_them():
    for seat in (0, 1):
        write(f"my bots {seat}/beside.py", f"SEAT = {seat}")
        write(f"my bots {seat}/bot.py", "import beside\ndef other(state): return beside.SEAT")
    match = hadronize.play(["my bots 0/bot.py::other", "my bots 1/bot.py::other"], seed=1)
    assert all(turn.move == turn.seat for turn in match.timeline)


LATE_IMPORTS = [
    ("helper.py", "import helper"),
    ("brain/__init__.py", "import brain as helper"),
    ("parts/helper.py", "from parts import helper"),
    ("helper.py", "helper = __import__('importlib').import_module('helper')"),
]


@pytest.mark.parametrize("early", [False, True])
@pytest.mark.parametrize(("file", "statement"), LATE_IMPORTS)
def test_each_gets_its_own_file_when_it_imports_in_mid_game(file, statement, early, monkeypatch):
    write("elsewhere/helper.py", "SEAT = 9")
    monkeypatch.syspath_prepend("elsewhere")
    for seat in (0, 1):
        write(f"{seat}/{file}", f"SEAT = {seat}")
        top = statement if early and seat else ""
        write(f"{seat}/bot.py", f"{top}\ndef choose(state):\n    {statement}\n    return helper.SEAT")
    assert all(turn.move == turn.seat for turn in hadronize.play(["0/bot.py", "1/bot.py"], seed=1).timeline)
    with ThreadPoolExecutor(4) as threads:
        hadronize.run_arena(
            ["0/bot.py", "1/bot.py"],
            games=20,
            seed=1,
            settings={"turn_limit": 10},
            executor=threads,
            record="games.jsonl",
        )
    assert {(row["entrant"], row["move"]) for row in hadronize.decisions("games.jsonl")} == {("0", 0), ("1", 1)}


def test_a_bot_without_that_file_does_not_get_anothers():
    write("0/helper.py", "SEAT = 0")
    bots = [write(f"{seat}/bot.py", "def choose(state):\n    import helper\n    return 0") for seat in (0, 1)]
    with pytest.raises(BotError, match=r"turn 2(?s:.*)No module named 'helper'"):
        hadronize.play(bots, seed=1)


def test_a_mod_and_a_bot_that_calls_into_it_each_get_their_own():
    write("mod/helper.py", "POINTS = 2"), write("bot/helper.py", "SEAT = 1")
    mod = """
        from hadronize import *
        MOD = Mod("Gifts.")
        def after(event, state):
            import helper
            if isinstance(event, Collapsed):
                yield Scored(0, helper.POINTS)
    """
    bot = """
        def choose(state, context):
            context.model.step(state, 0, context.random)
            import helper
            return helper.SEAT
    """
    turn = hadronize.play([write("bot/bot.py", bot), "ev"], seed=1, mods=[write("mod/mod.py", mod)]).timeline[0]
    assert turn.move == 1 and hadronize.Scored(0, 2) in turn.events


def test_the_context():
    seen = []

    def choose(state, context):
        context.memory["moves"] = context.memory.get("moves", 0) + 1
        seen.append((len(context.timeline), context.memory["moves"], context.random.random()))
        assert 987654321 not in gc.get_referents(context)
        hash(context.timeline)
        context.timeline = ()
        return state.active

    match = hadronize.play([choose, "ev"], seed=987654321)
    first, seen = seen, []
    hadronize.play([choose, "ev"], seed=987654321)
    assert first == seen and len({draw for *_, draw in seen}) == len(seen)
    assert [entry[:2] for entry in seen] == [(turn.turn - 1, turn.turn // 2 + 1) for turn in match.timeline[::2]]


def test_a_default_argument_is_not_taken_for_the_context():
    assert hadronize.play([lambda state, seat=1: seat, "ev"], seed=1).timeline[0].move == 1


def test_a_failure_in_python_keeps_its_cause():
    with pytest.raises(BotError, match="turn 2") as failure:
        hadronize.play(["ev", lambda state: 1 / 0], seed=1)
    assert isinstance(failure.value.__cause__, ZeroDivisionError)


def test_prints_do_not_spoil_json():
    source = """
        import atexit, os, sys
        print("loading")
        atexit.register(print, "leaving")
        def choose(state):
            print("x" * 100_000), print("y" * 100_000, file=sys.stderr), os.write(1, b"raw")
            return 0
    """
    done = run("-s", 1, "-p", f"Al:{write('loud.py', source)}", "-p", "Bo:ev", "--json")
    assert lines_of(done.stdout)[-1]["type"] == "end" and "raw" in done.stderr and "leaving" in done.stderr


@posix_only
@pytest.mark.parametrize(("body", "told"), [("return [][state.turn]", "line 3, in choose"), ("return 'two'", "'two'")])
def test_a_failing_bot_is_explained_and_reproduced(body, told):
    write("my bot.py", f"def choose(state):\n    if state.turn > 3:\n        {body}\n    return 0")
    done = run("-p", "Al:ev", "-p", "Bo:my bot.py", "--shuffle", "--json", code=1)
    assert "The bot Bo" in done.stderr and told in done.stderr and "drivers" not in done.stderr
    end = lines_of(done.stdout)[-1]
    assert (end["reason"], end["winner"]) == ("forfeit", 1 - end["forfeited"])
    again = shlex.split(done.stderr.partition("To reproduce it: hadronize")[2])
    assert run(*again, "--json", code=1).stdout == done.stdout


def test_a_program_is_started_once_and_told_every_turn():
    kind = program(
        "log.py",
        """
        import sys
        with open("asked", "x") as asked:
            for line in sys.stdin:
                print(line, end="", file=asked, flush=True)
                print("e" * 100_000, file=sys.stderr)
                print(" 1 \\r", flush=True)
    """,
    )
    match = hadronize.play(["ev", kind], seed=1)
    requests = [json.loads(line) for line in Path("asked").read_text().splitlines()]
    turns = turns_of(lines_of(record_text(match)))
    assert requests[0] == {
        "game": "hadronize",
        "seat": 1,
        "moves": [0, 1],
        "state": turns[0]["state"],
        "history": turns[:1],
        "settings": {"target": 10, "opening": 4, "turn_limit": 300},
        "mods": [],
        "move_time": None,
    }
    assert [line for request in requests for line in request["history"]] == turns[: 2 * len(requests) - 1]


def test_a_program_that_is_missing_dies_or_babbles():
    with pytest.raises(BadInput, match="Cannot run"):
        hadronize.play(["ev", "cmd:no-such-program-here"])
    with pytest.raises(BotError, match="exit code 7"):
        hadronize.play(["ev", program("dies.py", "raise SystemExit(7)")])
    with pytest.raises(BotError, match="'hello'"):
        hadronize.play(["ev", program("talks.py", "input(); print('hello')")])


def test_bots_new_never_overwrites():
    write("mine.py", "# mine")
    assert "already exists" in run("bots", "new", "mine.py", code=2).stderr
    assert Path("mine.py").read_text() == "# mine"


def test_a_program_is_told_the_house_rules_and_its_time():
    source = "import sys\nfor line in sys.stdin:\n open('asked', 'w').write(line)\n print(0, flush=True)"
    rules = {"settings": {"target": 3}, "mods": ["confinement"], "move_time": 50}
    hadronize.run_arena([program("log.py", source), "ev"], games=2, jobs=1, **rules)
    asked = json.loads(Path("asked").read_text())
    assert (asked["settings"]["target"], asked["mods"], asked["move_time"]) == (3, ["confinement"], 50)


CLASSES = """
    class Bot:
        def __init__(self, seat=1, note=None):
            self.seat = seat
        def choose(self, state, context):
            return self.seat
    class Called:
        def __call__(self, state):
            return 1
    def make(seats):
        return lambda state: seats[-1]
    def nothing():
        pass
"""
CALLS = [
    ("Bot", 1),
    ("Bot()", 1),
    ("Bot(0)", 0),
    ("Bot(seat=0, note='a/b.py::c=')", 0),
    ("Called", 1),
    ("make([1, 0])", 0),
]


@pytest.mark.parametrize(("wanted", "move"), CALLS)
def test_a_class_or_factory_is_called(wanted, move):
    write("mine.py", CLASSES)
    assert hadronize.play([f"mine.py::{wanted}", "ev"], seed=1).timeline[0].move == move


def test_an_arena_calls_a_class_or_factory_and_names_the_entrant_by_the_call():
    write("mine.py", CLASSES)
    kinds = [f"mine.py::{wanted}" for wanted, _ in CALLS]
    report = hadronize.run_arena(kinds, seats=2, games=2, jobs=1)
    assert ([entrant.name for entrant in report.entrants], report.first_forfeit) == (kinds, None)
    assert all(entrant.games for entrant in report.entrants)


@pytest.mark.parametrize(
    ("wanted", "told"),
    [
        ("Bot(open('ran', 'w'))", "literal"),
        ("Bot(seat=x)", "literal"),
        ("Bot(**{})", "literal"),
        ("Bot(1", "literal"),
        ("Bot().choose()", "literal"),
        ("Bot(sate=1)", "unexpected keyword argument 'sate'"),
        ("nothing()", "gives no bot"),
    ],
)
def test_a_bad_call_is_refused_before_any_game(wanted, told):
    write("mine.py", CLASSES)
    with pytest.raises(BadInput, match=told):
        hadronize.play([f"mine.py::{wanted}", "ev"])
    assert not Path("ran").exists()


def test_a_class_or_an_object_can_be_given_from_python():
    class Bot:
        def choose(self, state):
            return 1

    assert {turn.move for turn in hadronize.play([Bot, Bot()], seed=1).timeline} == {1}


PICKLER = """
    import pickle
    class Table:
        seat = {}
    early = pickle.dumps(Table())
    def choose(state):
        assert type(pickle.loads(early)) is Table and pickle.loads(pickle.dumps(Table())) and __name__ == "{}"
        return Table.seat
"""


@pytest.mark.parametrize(("file", "module"), [("brain", "brain"), ("random", "random_file"), ("v1.2", "v1_2")])
def test_each_bot_is_a_module_of_its_own_name_wherever_it_sits(file, module):
    first, second = (write(f"team{seat}/{file}.py", PICKLER.format(seat, module)) for seat in (0, 1))
    hadronize.play([first, second], seed=1)
    loaded = set(sys.modules)
    assert [turn.move for turn in hadronize.play([second, first, second], seed=1).timeline[:3]] == [1, 0, 1]
    assert set(sys.modules) == loaded and sys.modules["random"].Random


def test_a_programs_own_module_of_the_same_name_is_left_as_it_was(monkeypatch):
    monkeypatch.setitem(sys.modules, "brain", json)
    hadronize.play([write("brain.py", PICKLER.format(0, "brain")), "ev"], seed=1)
    assert sys.modules["brain"] is json


def test_a_bot_that_imports_a_seated_one_gets_its_own_copy():
    write("older.py", "calls = []\ndef choose(state):\n    calls.append(state.active)\n    return len(set(calls)) - 1")
    match = hadronize.play(["older.py", write("newer.py", "from older import choose")], seed=1)
    assert {turn.move for turn in match.timeline} == {0}


def test_files_beside_a_bot_do_not_hide_the_libraries_that_the_api_needs():
    for library in ("numbers", "random", "glob"):
        write(f"mine/{library}.py", "raise SystemExit('not the library')")
    bot = write("mine/bot.py", "from hadronize import State\ndef choose(state: State):\n    return 0\n")
    assert "won" in run("-s", 1, "-p", f"a:{bot}", "-p", "b:ev").stdout


ENDINGS = ["os._exit(3)", "os.abort()", "os.kill(os.getpid(), signal.SIGTERM)", "signal.raise_signal(signal.SIGTERM)"]


@pytest.mark.parametrize("ending", [ENDINGS[0], "ctypes.string_at(0)", "raise KeyboardInterrupt"])
def test_in_plain_text_a_bot_cannot_end_the_game_with_its_process(ending):
    write("bad.py", f"import ctypes, os\ndef choose(state): {ending}")
    done = run("-p", "Al:human", "-p", "Bo:bad.py", typed="1\n", code=1)
    assert "The bot Bo" in done.stderr and "failed on turn 2" in done.stderr and "The game is saved" in done.stderr
    write("bad.py", f"import ctypes, os\n{ending}")
    assert "does not load" in run("-p", "Al:ev", "-p", "Bo:bad.py", code=2).stderr


def test_a_breakpoint_still_works_in_plain_text():
    write("mine.py", "def choose(state):\n    if state.turn == 1: breakpoint()\n    return 0")
    done = run("-s", 1, "-p", "Al:mine.py", "-p", "Bo:ev", typed="p state.turn + 4241\nc\n")
    assert "4242" in done.stderr and " won in " in done.stdout


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_bot_does_not_end_the_program_that_plays_it(ending):
    write("bad.py", f"import os, signal\ndef choose(state): {ending}")
    script = """
        import bad, hadronize, os
        from concurrent.futures import ThreadPoolExecutor
        usual = os._exit
        for bot in ("bad.py", bad.choose):
            try:
                hadronize.play([bot, "ev"])
            except hadronize.BotError as error:
                print(error.cause)
        report = hadronize.run_arena(["bad.py", "ev"], games=4, executor=ThreadPoolExecutor(2))
        print(report.entrants[0].forfeits["crash"])
        print(os._exit is usual)
    """
    done = subprocess.run([sys.executable, write("script.py", script)], capture_output=True, text=True)
    assert done.stdout.split() == ["crash", "crash", "4", "True"], done.stderr


@posix_only
def test_a_process_that_a_bot_forks_may_end_itself():
    def forks(state):
        if not (child := os.fork()):
            os._exit(1)
        return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])

    assert hadronize.play([forks, "ev"], seed=1, settings={"turn_limit": 2}).timeline[0].move == 1


def test_a_bot_in_its_own_process_has_the_whole_timeline_through_an_undo():
    bot = write(
        "past.py", "def choose(state, context):\n    print([turn.move for turn in context.timeline])\n    return 1"
    )
    told = run("-s", 1, "-p", "Al:human", "-p", f"Bo:{bot}", "--json", typed="1\n1\nu\nu\n2\n1\nq\n").stderr
    assert re.findall(r"\[[\d, ]+\]", told) == ["[0]", "[0, 1, 0]", "[1]", "[1, 1, 0]"]


def test_in_its_own_process_a_bot_that_takes_the_context_only_to_answer_has_the_timeline():
    source = """
        def choose(state):
            return next(iter(state.playable.values()), state.active)
        def answer_question(state, context):
            print("turns missed:", state.turn - 1 - len(context.timeline))
            return 0
    """
    printed = run("-s", 1, "-p", f"Al:{write('asked.py', source)}", "-p", "Bo:ev", "--mod", "bosons", "--json").stderr
    assert set(printed.splitlines()) == {"turns missed: 0"}


def test_a_bot_that_is_thinking_does_not_outlive_a_killed_game(start):
    source = """
        import os, time
        from hadronize.bots import isolated
        isolated.GRACE = 0
        def choose(state):
            print(os.getpid())
            time.sleep(100)
    """
    game = start("-p", f"Al:{write('slow.py', source)}", "-p", "Bo:ev", "--json")
    pid = int(until(lambda: game.err))
    game.kill()
    until(lambda: not is_running(pid))
