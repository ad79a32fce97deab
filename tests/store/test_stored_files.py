"""Users' folders as releases left them, and the same with damage. Never remake these fixtures."""

import json
import os
import shutil
import socket
from contextlib import ExitStack
from datetime import date
from pathlib import Path

import pytest

from hadronize.app.history import summaries
from hadronize.core.series import Series
from hadronize.store import history, preferences, reviews, runs, saves
from hadronize.store import home as folder
from hadronize.store.daily import daily_save
from hadronize.store.feats import Feats, add_feats, read_feats
from hadronize.store.links import read_link
from hadronize.store.notes import Notes, read_notes, write_notes
from hadronize.store.progress import PuzzleProgress
from hadronize.store.rooms import read_room, seat_key
from hadronize.terminal.appearance import OPTIONS
from tests.helpers import ROOT, lines_of, run, turns_of, until
from tests.store.resaving import FORMS, resave

FIXTURES = ROOT / "tests/fixtures"
CODE = "W2YRTGMA"
RUN_SAVE = Path("run-2027-01-01_06-55-01_4a93-1.jsonl")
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


def test_a_name_a_folder_a_tally_and_a_mended_mistake_of_1_1_open(home):
    restore("1.1-rematch", home)
    table, save = preferences.last_table(), Path("2026-12-25_21-30-00_5c1e77d2.jsonl")
    assert (preferences.last_name(), table.folder, table.players[1].kind) == ("Pia", "/bots", "cmd:node bot.js")
    assert read_notes(save) == Notes("/bots", series=Series({"Pia": 2, "Bo": 1}, 3))
    assert PuzzleProgress(pytest.fail).mended == {f"saves/{save}#5"}


@pytest.fixture
def warnings(monkeypatch):
    """The warnings about damaged files."""
    monkeypatch.setattr(folder, "_warn", (told := []).append)
    monkeypatch.setattr(folder, "_damaged", set())
    return told


def test_a_folder_of_1_2_opens_whole(home, warnings):
    restore("1.2-everything", home)
    challenged, reviewed, imported, hosted, table = paths = sorted(home.glob("saves/*"))
    (joined,) = home.glob("joined/*")
    assert [len(saves.read_save(path).match.timeline) for path in (*paths, joined)] == [3, 6, 0, 1, 2, 1]

    assert read_link(read_notes(challenged).challenge).match.seed == saves.read_save(challenged).table.seed == 5
    assert read_notes(imported).imported and saves.date_of(joined) == "2027-01-01 06:55:01"
    assert read_room(hosted, ["Bo", "Cy"]).marks == {"Bo": ["gives_orders"], "Cy": ["replaced", "gives_orders"]}
    ((name, state),) = runs.all_runs().items()
    assert (state.seed, state.picks, len(state.locked), runs.table_save(name, state)) == (5, ("cascade",), 9, table)
    assert read_feats() == ({"strange meson"}, {"quarks in one hadron": 2, "points in one turn": 1})
    progress = PuzzleProgress(pytest.fail)
    assert (progress.answered, progress.best_rush, progress.seen) == (1, 1, {"34e23ea47614aec7"})
    assert preferences.read_options({"language": ["es"]}) == {"language": "es"}
    assert preferences.last_table().mods == ("bosons", "particle-zoo")

    # A kept review is a cache, so a later version of it need only be passed over.
    advice = reviews.read_review(saves.read_save(reviewed).match)
    assert [each.seat for each in advice] == ([0, 1] * 3 if reviews.VERSION == 1 else []) and not warnings


def test_the_index_of_1_2_says_what_its_saves_do_and_spares_reading_them(home, monkeypatch):
    restore("1.2-everything", home)
    for number, path in enumerate(sorted(home.glob("*/*.jsonl"))):  # The times that the index has.
        os.utime(path, (1798700000 + number,) * 2)
    with monkeypatch.context() as patch:
        patch.setattr(history, "_summarize", pytest.fail)
        indexed = summaries(pytest.fail)
    (home / history.INDEX).unlink()
    assert len(indexed) == 6 and summaries(pytest.fail) == indexed


def test_an_arenas_record_with_deals_of_their_own_resumes():
    whole = (FIXTURES / "arena-own-deals.jsonl").read_bytes()
    Path("games.jsonl").write_bytes(whole[: len(whole) // 2])
    run(
        "arena", "ev", "rng", "charm", "-n", 4, "--seats", 2, "--set", "target=2", "--record", "games.jsonl", "--resume"
    )
    assert Path("games.jsonl").read_bytes() == whole


@pytest.mark.parametrize("pattern", ["rooms/*.json", "seats/*.json", "notes/2026*.json", "preferences.json"])
def test_any_damage_to_a_small_file_is_one_warning_that_names_it(home, warnings, pattern):
    for name in ("1.0-host", "1.0-guest", "1.1-practice"):
        restore(name, home)
    stored = json.loads((FIXTURES / "preferences-v1.json").read_text()) | {"options": {"theme": "light"}}
    (home / "preferences.json").write_text(json.dumps(stored))
    (path,) = home.glob(pattern)
    sound = json.loads(path.read_text())

    def warnings_for(text):
        warnings.clear(), folder._damaged.clear()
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


def hosted_save():
    return next(path for path in saves.unfinished() if path.stem.endswith("d5772324"))


def new_seat_key():
    with ExitStack() as cleanup:
        return seat_key(CODE, "Pia", cleanup)


@pytest.mark.parametrize(
    ("pattern", "is_read", "change"),
    [
        ("preferences.json", preferences.last_table, lambda: preferences.remember_name("Al")),
        ("feats.json", lambda: read_feats().made, lambda: add_feats(Feats(frozenset({"up meson"})))),
        ("runs/*.json", runs.all_runs, lambda: None),
        ("rooms/*.json", lambda: read_room(hosted_save()), lambda: None),
        ("seats/*.json", lambda: new_seat_key().stored, new_seat_key),
        ("notes/run-*", lambda: read_notes(RUN_SAVE).began, lambda: write_notes(RUN_SAVE, Notes(tutor=True))),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_of_a_later_release_is_neither_misread_nor_replaced(home, warnings, pattern, is_read, change):
    restore("1.2-everything", home), restore("1.0-guest", home)
    (path,) = home.glob(pattern)
    assert is_read()
    path.write_text(later := json.dumps(json.loads(path.read_text()) | {"version": 2}))
    assert not is_read()
    change()
    assert path.read_text() == later and ["newer than this program" in each for each in warnings] == [True]


def test_an_answer_of_a_later_release_is_not_counted(home):
    path = restore("1.2-everything", home) / "puzzles.jsonl"
    path.write_text(path.read_text().replace('"version": 1', '"version": 2', 1))
    assert PuzzleProgress((told := []).append).answered == 0 and "not counted" in told[0]


@pytest.mark.parametrize("change", [{"version": 2}, {"tutor": 1}], ids=str)
def test_an_imported_game_stays_untrusted_when_the_rest_of_its_notes_are_ignored(home, warnings, change):
    (path,) = restore("1.2-everything", home).glob("notes/*0e8f911c.json")
    path.write_text(json.dumps(json.loads(path.read_text()) | change))
    assert read_notes(path) == Notes(imported=True) and warnings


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
