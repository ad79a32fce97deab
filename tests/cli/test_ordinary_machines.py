"""What a machine can do to the command: Ctrl-C, a full disk, damaged files, odd paths."""

import errno
import gzip
import json
import os
import shlex
import signal
import subprocess
import sys
import threading
from contextlib import ExitStack, closing
from pathlib import Path
from types import SimpleNamespace

import pytest

from hadronize import BadInput, HadronizeError, folder, play, run_arena
from hadronize.session.resume import SavedGame
from hadronize.store.notes import Notes
from hadronize.store.writer import RecordWriter
from hadronize.terminal.input import lines as typed_lines
from tests.helpers import PATIENCE, lines_of, posix_only, read, record_text, run, write

BOTS = ("-s", 1, "-p", "a:ev", "-p", "b:rng")
PERSON = ("-s", 1, "-p", "Al:human", "-p", "Bo:ev")
ONES = "1\n" * 200


def with_files_of_at_most(size):
    import resource

    return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


def failing(number):
    def fail(*_):
        raise OSError(number, os.strerror(number))

    return fail


@posix_only
@pytest.mark.parametrize(
    "module", ["signal", "hadronize.cli", "typer", "hadronize.core.match", "hadronize.app.playing", "numpy"]
)
def test_ctrl_c_while_a_module_loads_is_quiet(module):
    code = f"""
import os, runpy, sys
sys.modules.pop("signal", None)
sys.addaudithook(lambda event, given: event == "import" and given[0] == {module!r} and os.kill(os.getpid(), 2))
sys.argv[1:] = ["-p", "a:expert", "-p", "b:ev", "--json"]
runpy.run_module("hadronize", run_name="__main__")
"""
    done = subprocess.run(
        [sys.executable, "-c", code],
        capture_output=True,
        timeout=PATIENCE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    assert (done.returncode, done.stderr) == (130, b"")


@posix_only
def test_the_screen_opens_on_a_full_disk(terminal):
    bot = write("loud.py", "def choose(state):\n    print('thinking hard')\n    return 0\n")
    screen = terminal("-p", "Al:human", "-p", f"Bo:{bot}", "--speed", "instant", preexec_fn=with_files_of_at_most(0))
    screen.expect("Who observes it?")
    screen.press("1", "turn 3")
    screen.press("q")
    assert "thinking hard" in screen.wait() and b"Play goes on without saving" in screen.raw


@posix_only
def test_an_arena_that_cannot_write_its_record_stops_and_can_be_resumed():
    arguments = ("arena", "ev", "rng", "-s", 1, "-j", 1, "--json", "--record", "games.jsonl", "-n")
    done = run(*arguments, 10_000_000, code=1, preexec_fn=with_files_of_at_most(50_000))
    assert "Cannot write games.jsonl" in done.stderr and not done.stdout
    assert json.loads(run(*arguments, 20, "--resume").stdout) == run_arena(["ev", "rng"], games=20, seed=1).as_dict()


def test_a_failed_fsync_is_reported_once(monkeypatch):
    warnings = []
    with closing(RecordWriter.create(Path("game.jsonl"), warnings.append)) as writer:
        monkeypatch.setattr(os, "fsync", failing(errno.EINVAL))
        writer.write({})
        assert not warnings
        monkeypatch.setattr(os, "fsync", failing(errno.EIO))
        writer.write({})
        writer.write({})
    assert len(warnings) == 1 and "did not confirm game.jsonl" in warnings[0]
    with pytest.raises(HadronizeError, match="The arena has stopped"):
        run_arena(["ev", "rng"], games=2, jobs=1, record="arena.jsonl")


def test_a_dash_is_standard_input_and_an_unnamed_save_is_announced():
    run(*PERSON, typed="q\n")
    game = run(*BOTS, "--json").stdout
    Path("-").write_text(run(*BOTS, "--json", "-s", 2).stdout)
    assert run("replay", "-", "--json", typed=game).stdout == game
    assert lines_of(run("replay", "./-", "--json", typed=game).stdout)[0]["seed"] == 2
    assert json.loads(run("review", "-", "--all", "--json", typed=game * 2).stdout)["games"] == 2
    assert run("resume", "-", "--json", typed="".join(game.splitlines(True)[:4])).stdout == game
    assert "Standard input is empty" in run("review", "-", code=2).stderr
    for command in ("review", "replay", "resume"):
        assert f"Opening {folder.home() / 'saves'}" in run(command, typed="q\n").stderr


def test_a_record_in_another_form_is_told_its_cure():
    text = record_text(play(["ev", "ev"], seed=1))
    lines = lines_of(text)
    for data, cure in (
        ("\n".join(json.dumps(line, indent=2) for line in lines), r"pretty-printed.* jq -c \. "),
        (json.dumps(lines, indent=2), r"list.* jq -c '\.\[\]'"),
        (json.dumps(lines), r"list.* jq -c '\.\[\]'"),
        (gzip.compress(text.encode()), "compressed.* gunzip -c"),
        (text.replace("p0", "Zoë").encode("cp1252"), "not UTF-8.* iconv -f cp1252"),
    ):
        with pytest.raises(BadInput, match=cure):
            read(data)


@posix_only
def test_a_path_that_looks_like_a_flag_is_printed_so_that_it_works():
    advice = run(*PERSON, "--record", "./-x.jsonl", typed="1\nq\n").stderr
    assert "won" in run(*shlex.split(advice.partition("To go on: hadronize")[2]), typed=ONES).stdout
    assert "arena ./-y.py bot" in run("bots", "new", "./-y.py").stdout


@pytest.mark.skipif(sys.platform != "linux", reason="other systems have no such paths")
def test_a_path_that_is_not_utf8_resumes_and_one_with_a_control_character_is_refused(monkeypatch):
    for name, code in ((os.fsdecode(b"caf\xe9"), 0), ("a\nb", 2)):
        monkeypatch.chdir(Path(write(f"{name}/bot.py", "def choose(state):\n    return 0\n")).parent)
        write("mod.py", "from hadronize import Mod\nMOD = Mod('none')\ndef after(event, state):\n    pass\n")
        mods = () if code else ("--mod", "mod.py")
        done = run("-p", "Al:human", "-p", "Bo:bot.py", *mods, typed="1\nq\n", code=code)
        assert "control character" in done.stderr if code else "won" in run("resume", typed=ONES).stdout
        monkeypatch.chdir("..")


@pytest.mark.skipif(os.name != "nt", reason="only Windows has .cmd files")
def test_a_program_that_is_a_cmd_file_starts(monkeypatch):
    bot = write("bot.py", "import sys\nfor line in sys.stdin:\n    print(0, flush=True)\n")
    write("tools/runner.cmd", f'@"{sys.executable}" "{bot}"\n')
    monkeypatch.setenv("PATH", str(Path("tools").resolve()), prepend=os.pathsep)
    assert "won" in run("-p", "a:cmd:runner", "-p", "b:ev").stdout


def test_a_locked_save_is_read_through_its_own_descriptor(monkeypatch):
    run(*PERSON, typed="1\nq\n")
    (path,) = (folder.home() / "saves").iterdir()
    reopen = RecordWriter.reopen

    def lock_as_smb_does(*given):
        writer = reopen(*given)
        monkeypatch.setattr(Path, "open", failing(errno.EACCES))
        return writer

    monkeypatch.setattr(RecordWriter, "reopen", lock_as_smb_does)
    monkeypatch.setattr("hadronize.session.resume.read_notes", lambda save: Notes())
    monkeypatch.setattr("hadronize.session.resume.read_room", lambda *_: None)
    with ExitStack() as cleanup:
        assert SavedGame(path, None, None, pytest.fail, cleanup).table.seed == 1


def test_a_stray_key_does_not_hold_up_a_lobby(monkeypatch):
    """Windows says that there is input at the first key, long before there is a line."""
    enter = threading.Event()
    monkeypatch.setattr(typed_lines, "_has_input", lambda wait: True)
    monkeypatch.setattr(typed_lines, "is_terminal", lambda stream: True)
    monkeypatch.setattr(sys, "stdin", SimpleNamespace(readline=lambda: enter.wait(PATIENCE) and "x\n"))
    lines = typed_lines.Lines(sys.stdout)
    assert lines.poll(0) is None
    enter.set()
    assert lines.poll(PATIENCE) == "x"


def test_saves_in_the_old_place_on_macos_are_still_found(monkeypatch, tmp_path):
    monkeypatch.delenv("HADRONIZE_HOME")
    monkeypatch.setattr("platformdirs.user_data_path", lambda *_, **__: tmp_path / "xdg")
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    monkeypatch.setattr(folder, "sys", SimpleNamespace(platform="darwin"))
    assert folder.home() == tmp_path / "xdg"
    (old := tmp_path / "Library/Application Support/hadronize").mkdir(parents=True)
    assert folder.home() == old
    (tmp_path / "xdg").mkdir()
    assert folder.home() == tmp_path / "xdg"
