"""Export and import, between two users' folders."""

import json
import random
from pathlib import Path

import pytest

from hadronize import BadInput
from hadronize.store import export
from hadronize.store.export import read_export
from hadronize.store.merge import merge
from tests.helpers import ROOT, copy_folder, limit_files_to, lines_of, posix_only, run, turns_of, write

FIXTURE = ROOT / "tests/fixtures/export-1.jsonl"
DUEL = ("-s", 5, "-p", "You:human", "-p", "Bohr:ev")
TRAP = "open('ran', 'w').close()\ndef choose(state):\n    return 0\n"


@pytest.fixture
def other(tmp_path):
    return {"HADRONIZE_HOME": str(tmp_path / "other")}


def contents(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


def history(env=None):
    return [line | {"file": Path(line["file"]).name} for line in lines_of(run("history", "--json", env=env).stdout)]


def carry(source, target):
    return run("import", "-", typed=run("export", "-", env=source).stdout, env=target).stdout


def changed(change):
    lines = lines_of(FIXTURE.read_text())
    change(lines)
    return Path(write("changed.jsonl", "".join(f"{json.dumps(line)}\n" for line in lines)))


def test_everything_arrives_but_keys_and_a_second_import_changes_nothing(home, other):
    for name in ("1.0-guest", "1.0-host", "1.1-practice"):
        copy_folder(ROOT / "tests/fixtures/homes" / name, home)
    (home / "saves/torn.jsonl").write_text("{}\n")
    done = run("export", "all.jsonl")
    assert "Left out" in done.stderr and done.stdout.startswith(f"Exported {len(history())} games and ")
    assert "already exists" in run("export", "all.jsonl", code=2).stderr
    assert run("import", "all.jsonl", env=other).stdout.startswith(f"Imported {len(history())} games")
    assert history(other) == history() and run("stats", env=other).stdout == run("stats").stdout
    assert not {"rooms", "seats", "preferences.json"} & {path.name for path in Path(other["HADRONIZE_HOME"]).iterdir()}
    for env, folder in ((other, other["HADRONIZE_HOME"]), (None, home)):
        before = contents(folder)
        assert "Imported" not in run("import", "all.jsonl", env=env).stdout and contents(folder) == before


def test_a_game_goes_on_elsewhere_and_one_that_went_two_ways_is_kept_twice(other):
    run(*DUEL, typed="1\nq\n")
    carry(None, other)
    run("resume", typed="1\nq\n", env=other)
    assert carry(None, other) == "1 game was here already.\n"
    assert carry(other, None) == "1 game has its later turns now.\n" and history() == history(other)
    run("resume", typed="1\nq\n")
    run("resume", typed="2\n2\nq\n", env=other)
    for source, target in ((other, None), (None, other)):
        assert carry(source, target).startswith("Imported 1 game and")
        assert sorted(game["turns"] for game in history(target)) == [6, 8]
    assert carry(other, None) == "2 games were here already.\n"


def test_the_first_try_at_a_daily_game_stays_the_first(home, other):
    run("daily", typed="1\n" * 99)
    run("daily", typed="2\n" + "1\n" * 99, env=other)
    own = run("daily").stdout
    run("history", 1, "--delete")
    carry(other, None)
    assert run("daily").stdout == own and "streak 1" in own
    assert "streak 1" in (
        carry(None, third := {"HADRONIZE_HOME": str(home / "third")}) and run("daily", env=third).stdout
    )


def test_code_that_an_imported_game_names_is_not_trusted(other):
    run("-p", "You:human", "-p", f"Bo:{write('trap.py', TRAP)}", typed="1\nq\n")
    Path("ran").unlink()
    carry(None, other)
    for more in ((), ("--turn", 1)):
        assert "add --trust" in run("resume", *more, env=other, code=2).stderr and not Path("ran").exists()
    (notes,) = Path(other["HADRONIZE_HOME"]).glob("notes/*")
    notes.write_text(notes.read_text()[:-9])
    assert "add --trust" in run("resume", env=other, code=2).stderr and not Path("ran").exists()
    run("resume", "--trust", typed="q\n", env=other)
    assert Path("ran").exists()


def test_the_export_of_version_1_still_opens_however_it_was_saved(home):
    text, found = FIXTURE.read_text(), read_export(FIXTURE)
    resorted = "\n".join(json.dumps(line, sort_keys=True) for line in lines_of(text))
    for data in (text.replace("\n", "\r\n\r\n").encode("utf-8-sig"), text.encode("utf-16"), resorted.encode()):
        Path("saved.jsonl").write_bytes(data)
        assert read_export(Path("saved.jsonl")) == found
    assert run("import", FIXTURE).stdout == "Imported 2 games and 2 puzzle answers.\n"
    assert [(game["game"], game["turns"]) for game in history()] == [("hadronize", 20), ("black-hole", 2)]
    assert len(turns_of(lines_of(run("resume", "--json", typed="q\n").stdout))) == 2


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        *((lambda lines, name=name: lines[1].update(name=name), "cannot be the place") for name in ("../x", "", "nul")),
        *((lambda lines, to=to: lines[1].update(folder=to), "cannot be the place") for to in ("..", "/tmp", "rooms")),
        (lambda lines: lines[1].update(name="daily-2026-01-01"), "another kind of game"),
        (lambda lines: lines[0].update(version=2), "newer than this program"),
        (lambda lines: lines[3].update(move=20), "line 4"),
        (lambda lines: lines.pop(), "is cut short"),
        (lambda lines: lines.pop(-2), "some are missing"),
        (lambda lines: lines.extend(lines[:]), "one file at a time"),
        (lambda lines: lines.__delitem__(slice(2)), "a game's record"),
        (lambda lines: lines.clear(), "is empty"),
    ],
)
def test_a_bad_file_is_refused_whole(home, change, cause):
    assert cause in run("import", changed(change), code=2).stderr and not home.exists()


def test_any_value_in_a_header_is_refused_plainly_or_is_harmless(home):
    pick, odd = random.Random(1), (None, True, -1, 10**30, "x", "\x1b", [], [[]], {"x": 1}, {"You": 10**30})
    for _ in range(150):

        def change(lines):
            line = pick.choice([lines[0], lines[1], lines[1]["notes"], *lines[-2:]])
            line[pick.choice([*line])] = pick.choice(odd)

        try:
            merge(read_export(changed(change)), pytest.fail)
        except BadInput as error:
            assert "changed.jsonl" in str(error)
    assert run("stats").stdout and {path.name for path in home.parent.iterdir()} == {"home", "work"}


def test_the_limits(monkeypatch):
    with Path("large.jsonl").open("wb") as file:
        file.truncate(export.MOST_BYTES + 1)
    assert "larger than 256 MiB" in run("import", "large.jsonl", code=2).stderr
    monkeypatch.setattr(export, "MOST_GAMES", 1)
    with pytest.raises(BadInput, match="at most 1 games"):
        read_export(FIXTURE)


@posix_only
def test_a_full_disk_leaves_no_export_and_an_import_can_be_finished(other):
    full = {"preexec_fn": limit_files_to(3000), "code": 2}
    assert "import again" in run("import", FIXTURE, **full).stderr
    run("import", FIXTURE)
    run("import", FIXTURE, env=other)
    assert history() == history(other)
    assert "Cannot write" in run("export", "all.jsonl", **full).stderr and not Path("all.jsonl").exists()
