"""Users' folders as releases left them, and the same with damage. Never remake these fixtures."""

import json
import os
import shutil
import socket
from contextlib import ExitStack
from datetime import date
from pathlib import Path

import pytest

from hadronize.store import home as folder
from hadronize.store import preferences, saves
from hadronize.store.daily import daily_save
from hadronize.store.notes import read_notes
from hadronize.store.progress import PuzzleProgress
from hadronize.store.rooms import read_room, seat_key
from hadronize.terminal.appearance import OPTIONS
from tests.helpers import ROOT, lines_of, run, turns_of, until
from tests.store.resaving import FORMS, resave

FIXTURES = ROOT / "tests/fixtures"
CODE = "W2YRTGMA"
WRONG = [None, True, -1, 1.5, "", "x y", [], [1], {"a": []}]


def restore(name, to):
    return Path(shutil.copytree(FIXTURES / "homes" / name, to, copy_function=shutil.copyfile, dirs_exist_ok=True))


def read_everything():
    with ExitStack() as cleanup:
        seat_key(CODE, "Pia", cleanup)
    for save in list(saves.unfinished()):
        read_room(save), read_notes(save)
    preferences.read_options({name: option.values for name, option in OPTIONS.items()})
    preferences.last_name(), preferences.last_table()


def test_a_room_and_a_seat_of_the_first_release_bring_its_game_back(start, home, tmp_path):
    (room,) = (restore("1.0-host", home) / "rooms").iterdir()
    assert read_room(next(saves.unfinished()))[:4] == ("127.0.0.1", 7426, CODE, 600)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    room.write_text(room.read_text().replace("7426", str(port), 1))
    guest_home = restore("1.0-guest", tmp_path / "guest")
    (joined,) = (guest_home / "joined").iterdir()
    before = lines_of(joined.read_text())

    host = start("resume", "--json")
    until(lambda: CODE in host.err)
    guest = start("join", f"127.0.0.1:{port}/{CODE}", "-p", "Pia:ev", "--json", HADRONIZE_HOME=guest_home)
    assert turns_of(guest.wait().lines) == turns_of(host.wait().lines) == turns_of(lines_of(joined.read_text()))
    assert turns_of(host.lines)[:5] == turns_of(before)


@pytest.mark.parametrize("indexed", [True, False])
def test_practice_and_notes_open_whole(home, indexed):
    restore("1.1-practice", home)
    if not indexed:
        (home / "index.json").unlink()
    stats = json.loads(run("stats", "--json").stdout)
    assert (stats["finished"], stats["wins"], round(stats["accuracy"], 3)) == (1, 1, 0.966)
    progress = PuzzleProgress(pytest.fail)
    assert (progress.answered, progress.best_streak, round(progress.rating)) == (3, 3, 1069)
    assert read_notes(daily_save(date(2026, 12, 24))).off_day
    assert "You have played this one" in run("daily", "--date", "2026-12-24").stderr
    assert preferences.read_options({"theme": ["light"]}) == {"theme": "light"}
    assert read_notes(next(saves.unfinished())).tutor
    # The position had a hint before the game was left.
    assert turns_of(lines_of(run("resume", "--no-tutor", "--json", typed="1\n" * 99).stdout))[2]["hinted"]


def test_an_arenas_record_with_deals_of_their_own_resumes():
    whole = (FIXTURES / "arena-own-deals.jsonl").read_bytes()
    Path("games.jsonl").write_bytes(whole[: len(whole) // 2])
    run(
        "arena", "ev", "rng", "charm", "-n", 4, "--seats", 2, "--set", "target=2", "--record", "games.jsonl", "--resume"
    )
    assert Path("games.jsonl").read_bytes() == whole


@pytest.mark.parametrize("pattern", ["rooms/*.json", "seats/*.json", "notes/2026*.json", "preferences.json"])
def test_any_damage_to_a_small_file_is_one_warning_that_names_it(home, monkeypatch, pattern):
    for name in ("1.0-host", "1.0-guest", "1.1-practice"):
        restore(name, home)
    stored = json.loads((FIXTURES / "preferences-v1.json").read_text()) | {"options": {"theme": "light"}}
    (home / "preferences.json").write_text(json.dumps(stored))
    (path,) = home.glob(pattern)
    sound = json.loads(path.read_text())

    def warnings_for(text):
        warnings = []
        monkeypatch.setattr(folder, "_warn", warnings.append)
        monkeypatch.setattr(folder, "_damaged", set())
        path.write_text(text)
        read_everything(), read_everything()
        return [str(path) in each for each in warnings]

    assert warnings_for(json.dumps(sound)) == []
    for text in ("", "{", "[]", "[" * 100_000):
        assert warnings_for(text) == [True]
    for key in sound.keys() - {"version"}:
        for value in WRONG:
            found = warnings_for(json.dumps(sound | {key: value}))
            may_be_sound = type(value) is type(sound[key]) or (key, value) == ("bot_after", None)
            assert found == [True] or (may_be_sound and not found), (key, value)


def test_damage_is_told_on_stderr_and_the_file_is_kept(home):
    (room,) = (restore("1.0-host", home) / "rooms").iterdir()
    room.write_text(room.read_text().replace("Pia", "Pat"))
    assert run("resume", typed="q\n").stderr.count(f"{room} is damaged") == 1
    (home / "preferences.json").write_text("{,}")
    assert run(typed="1\n1\nq\n").stderr.count("preferences.json is damaged") == 1
    assert (home / "preferences.damaged").read_text() == "{,}" and preferences.last_table()
    (home / "preferences.json").write_text("{;}")
    run(typed="1\n1\nq\n")
    assert sorted(path.read_text() for path in home.glob("preferences*.damaged")) == ["{,}", "{;}"]


READERS = [
    ("history", "--json"),
    ("stats",),
    ("review",),
    ("replay", "--json"),
    ("daily", "--date", "2026-12-24"),
    ("puzzles", "-s", 2),
    ("resume", "--json"),
    ("--json",),
]


def test_every_file_saved_again_gives_the_same_results_through_every_command(home):
    def results(form):
        shutil.rmtree(home, ignore_errors=True)
        restore("1.1-practice", home)
        for order, path in enumerate(sorted(path for path in home.rglob("*") if path.is_file())):
            os.utime(path, (1.8e9 - order,) * 2)
            if form:
                resave(path, form)
        done = [run(*words, typed="1\n1\nq\n") for words in READERS]
        return [(each.stdout, each.stderr) for each in done[:-1]], done[-1].stderr.partition("Your choice")[0]

    clean = results(None)
    for form in FORMS:
        assert results(form) == clean, form
