import json
import random
import shutil
import sys
import time
from pathlib import Path

import pytest

from tests.helpers import ROOT, limit_files_to, lines_of, posix_only, run, turns_of, until, write
from tests.store.resaving import FORMS, resave

TABLE = ("-s", 12, "-p", "Al:human", "-p", "Bo:mimic", "-p", "Cy:rng")
MOVES = "1\n" * 200


def saves(home):
    return sorted((home / "saves").glob("*.jsonl"))


def test_a_game_killed_at_many_moments_resumes_to_the_same_ending(start, home):
    dice = write("dice.py", "def choose(state, context): return context.random.randrange(4)")
    table = (*TABLE, "-p", f"Di:{dice}", "--set", "target=60", "--json")
    whole = run(*table, typed=MOVES, env={"HADRONIZE_HOME": str(home / "other")}).stdout
    pick, arguments, shown = random.Random(1), table, ""
    for _ in range(7):
        game = start(*arguments)
        game.type("1\n" * 3)
        # Each time a little further on, and at no particular point of a turn.
        until(lambda game=game, shown=shown: len(game.out) > len(shown), pause=0.0005)
        time.sleep(pick.random() * 0.005)
        shown, arguments = game.kill().out, ("resume", "--json")
        assert whole.startswith(shown) and saves(home)[0].read_text().startswith(shown)
    assert len(shown.splitlines()) > 5
    assert run("resume", "--json", typed=MOVES).stdout == whole == saves(home)[0].read_text()
    assert "no unfinished game" in run("resume", code=2).stderr


def test_a_game_cut_off_just_before_its_end_line_resumes(home):
    whole = run(*TABLE, "--json", typed=MOVES).stdout
    saves(home)[0].write_bytes(whole.encode()[:-20])
    assert run("resume", "--json").stdout == whole == saves(home)[0].read_text()


def test_bot_games_write_nothing_unless_recorded(home):
    bots = ("-s", 1, "-p", "a:bot", "-p", "b:bot", "--record", "game.jsonl")
    assert run(*bots, "--json").stdout == Path("game.jsonl").read_text()
    assert not home.exists()
    assert "already exists" in run(*bots, code=2).stderr


def test_two_games_do_not_collide_and_one_save_is_not_resumed_twice(start, home):
    games = [start(*TABLE, "--json") for _ in range(2)]
    until(lambda: all(game.out for game in games))
    assert len(saves(home)) == 2
    assert "open in another game" in run("resume", code=2).stderr
    assert run("replay", "--json").stdout == games[0].out


def test_with_nowhere_to_save_it_says_so_once_and_plays_on(home):
    home.write_text("a file where the folder should be")
    done = run(*TABLE, typed=MOVES)
    assert done.stderr.count("Cannot save") == 1 and " won in " in done.stdout


@posix_only
def test_a_disk_that_fills_up():
    done = run(*TABLE, typed=MOVES, preexec_fn=limit_files_to(3000))
    assert done.stderr.count("Cannot save") == 1 and " won in " in done.stdout
    assert " won in " in run("resume", typed=MOVES).stdout


def test_undo_goes_back_to_the_last_decision_with_the_same_deal():
    plain = lines_of(run(*TABLE, "--json", typed=MOVES).stdout)
    run(*TABLE, typed="u\n1\n2\nu\nq\n")
    undone = lines_of(run("resume", "--json", typed=MOVES).stdout)
    assert undone[7] == {"type": "undo", "to": 4}
    assert undone[:4] + undone[8:-1] == plain[:-1] and undone[-1] == plain[-1] | {"undos": 1}
    assert "Undo was used 1 time." in run("replay").stdout
    assert "one person" in run("-p", "Al:human", "-p", "Bo:human", typed="1\n1\nu\nq\n").stdout


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_a_file_is_resumed_in_place_in_its_own_encoding(encoding):
    whole = run(*TABLE, "--json", typed=MOVES).stdout
    Path("sent.jsonl").write_bytes(("\ufeff" + "\r\n".join(whole.splitlines()[:4])).encode(encoding))
    assert run("resume", "sent.jsonl", "--json", typed=MOVES).stdout == whole
    assert Path("sent.jsonl").read_text(encoding) == "\ufeff" + whole
    assert "is over" in run("resume", "sent.jsonl", code=2).stderr


def test_resuming_a_recorded_game_keeps_its_save_in_step(home):
    assert "hadronize resume mine.jsonl" in run(*TABLE, "--record", "mine.jsonl", typed="1\nq\n").stderr
    run("resume", "mine.jsonl", typed=MOVES)
    assert [path.read_text() for path in saves(home)] == [Path("mine.jsonl").read_text()]


def test_resume_from_a_turn_is_a_new_game():
    whole = run(*TABLE, "--json", "--record", "old.jsonl", typed=MOVES).stdout
    branch = turns_of(lines_of(run("resume", "old.jsonl", "--turn", 4, "--json", typed="2\nq\n").stdout))
    assert branch[:3] == turns_of(lines_of(whole))[:3] and branch[3]["move"] == 1
    assert Path("old.jsonl").read_text() == whole
    assert "no turn 999" in run("resume", "old.jsonl", "--turn", 999, code=2).stderr


@pytest.mark.parametrize("flags", [("-p", "Bo:code.py"), ("-p", "Bo:ev", "--mod", "code.py")])
def test_a_file_runs_no_code_until_it_is_trusted(flags):
    write("code.py", "open('ran', 'w').close()\ndef choose(state): return 0\ndef after(event, state): pass")
    run("-s", 1, "-p", "Al:human", *flags, "--record", "sent.jsonl", typed="1\nq\n")
    Path("ran").unlink()
    run("replay", "sent.jsonl")
    refusal = run("resume", "sent.jsonl", typed="yes\n", code=2).stderr
    assert "code.py" in refusal and "--trust" in refusal and not Path("ran").exists()
    run("resume", "sent.jsonl", "--trust", typed="q\n")
    assert Path("ran").exists()


def test_on_a_terminal_it_asks_before_running_code(terminal):
    write("code.py", "open('ran', 'w').close()\ndef choose(state): return 0")
    run("-p", "Al:human", "-p", "Bo:code.py", "--record", "sent.jsonl", typed="q\n")
    Path("ran").unlink()
    screen = terminal("resume", "sent.jsonl", size=(200, 24))
    assert "code.py" in screen.expect("Run it?")
    screen.press("\r")
    screen.wait()
    assert not Path("ran").exists()


def test_picking_the_only_game_goes_on_with_it(home):
    run(*TABLE, typed="1\nq\n")
    run("resume", "--pick", 1, typed=MOVES)
    assert len(saves(home)) == json.loads(run("stats", "--json").stdout)["finished"] == 1
    assert "no unfinished game" in run("resume", code=2).stderr


def test_a_game_picked_from_many_goes_on_in_a_new_save(home):
    text = run(*TABLE, "--json", typed="1\nq\n", env={"HADRONIZE_HOME": "elsewhere"}).stdout * 2
    run("resume", write("two.jsonl", text), "--pick", 1, typed=MOVES)
    assert Path("two.jsonl").read_text() == text and len(saves(home)) == 1


def test_a_hint_and_the_tutor_outlast_a_quit():
    table = ("-s", 8, "-p", "Al:human", "-p", "Bo:human")
    run(*table, typed="h\nq\n")
    assert [turn.get("hinted") for turn in lines_of(run("resume", "--json", typed="1\n1\nq\n").stdout)[1:]] == [
        True,
        None,
    ]
    run(*table, "--tutor", typed="q\n")
    assert "Tutor:" in run("resume", typed="2\nq\n").stdout
    run("resume", "--no-tutor", typed="q\n")
    assert "Tutor:" not in run("resume", typed="2\nq\n").stdout


@pytest.fixture
def two_folders():
    """Each has a bot.py that leaves a mark. A game has begun in the first."""
    for folder in ("first", "second"):
        write(f"{folder}/bot.py", "import sys\nopen('ran', 'w').close()\nfor line in sys.stdin: print(0, flush=True)")
    kind = f'Bo:cmd:"{sys.executable}" bot.py'
    run("-s", 1, "-p", "Al:human", "-p", kind, "--record", "../game.jsonl", typed="1\nq\n", cwd="first")
    Path("first/ran").unlink()
    return lambda: [path.parent.name for path in Path().glob("*/ran")]


@pytest.mark.parametrize("arguments", [(), ("--turn", 2), ("../game.jsonl", "--trust")])
def test_a_program_runs_in_the_folder_where_the_game_began(two_folders, arguments):
    done = run("resume", *arguments, typed="1\n1\nq\n", cwd="second")
    assert two_folders() == ["first"] and "current folder" not in done.stderr


def test_a_save_that_names_no_folder_says_what_it_runs_and_where(two_folders, home):
    shutil.rmtree(home / "notes")
    told = run("resume", typed="1\nq\n", cwd="second").stderr
    assert f"bot.py in the current folder, {Path('second').resolve()}." in told and two_folders() == ["second"]


def test_when_that_folder_is_gone_it_asks_before_running_anothers_files(two_folders):
    shutil.rmtree("first")
    refusal = run("resume", cwd="second", code=2).stderr
    assert "is gone" in refusal and "--trust" in refusal and two_folders() == []
    run("resume", "--trust", typed="1\nq\n", cwd="second")
    assert two_folders() == ["second"]


def test_stats():
    assert "No finished games" in run("stats").stdout
    winner = lines_of(run(*TABLE, "--json", typed=MOVES).stdout)[-1]["winner"]
    run(*TABLE, typed="q\n")
    found = json.loads(run("stats", "--json").stdout)
    assert found["finished"] == 1
    assert found["opponents"] == [
        {"game": "hadronize", "kind": kind, "games": 1, "wins": winner == 0} for kind in ("mimic", "rng")
    ]
    assert f"won {int(winner == 0)} of 1" in run("stats").stdout


def test_version_1_preferences_open(home):
    home.mkdir()
    (home / "preferences.json").write_bytes((ROOT / "tests/fixtures/preferences-v1.json").read_bytes())
    start = lines_of(run("--json", typed="last\nq\n").stdout)[0]
    assert start["players"] == [{"name": "Zoë", "kind": "human"}, {"name": "Bohr", "kind": "expert"}]
    assert (start["settings"], start["mods"]) == ({"target": 15}, ["steal-again"])


@pytest.mark.parametrize("form", FORMS)
def test_a_finished_save_that_was_saved_again_is_not_the_one_to_resume(home, form):
    shown = run(*TABLE, "--json", typed="1\nq\n").stdout
    (unfinished,) = saves(home)
    run("-s", 5, "-p", "Al:human", "-p", "Bo:bot", typed=MOVES)
    for path in saves(home):
        resave(path, form)
    resumed = run("resume", "--json", typed="q\n")
    assert resumed.stdout == shown and str(unfinished) in resumed.stderr


@pytest.mark.parametrize("form", FORMS)
def test_a_save_that_was_saved_again_is_kept_in_step_with_its_record(home, form):
    run(*TABLE, "--record", "mine.jsonl", typed="1\nq\n")
    resave(saves(home)[0], form)
    run("resume", "mine.jsonl", typed=MOVES)
    assert [run("replay", path, "--json").stdout for path in saves(home)] == [Path("mine.jsonl").read_text()]


def test_a_latest_save_that_is_damaged_is_named_and_not_passed_over(home):
    run(*TABLE, typed="1\nq\n")
    damaged = Path(write(home / "saves/later.jsonl", json.dumps({"type": "start"}, indent=1)))
    assert f"{damaged}, line 1: it is pretty-printed" in run("resume", code=2).stderr


def test_a_whole_last_line_with_a_slip_in_it_is_not_taken_for_one_that_was_cut_short(home):
    run(*TABLE, typed="1\nq\n")
    (save,) = saves(home)
    save.write_text(slipped := save.read_text().rstrip()[:-1] + ",}\n")
    assert "line 4: it is not JSON" in run("resume", code=2).stderr and save.read_text() == slipped
