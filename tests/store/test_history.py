import gzip
import json
import os
import re
from datetime import date
from pathlib import Path

import pytest

from hadronize.app.history import summaries
from hadronize.store import history
from hadronize.store.daily import streak
from hadronize.store.joined import open_joined
from tests.helpers import copy_folder, lines_of, obey_permissions, posix_only, run, until

MOVES = "1\n" * 99


@pytest.fixture(scope="module")
def three_games(tmp_path_factory):
    folder = tmp_path_factory.mktemp("three-games")
    env = {"HADRONIZE_HOME": str(folder)}
    run("-s", 5, "-p", "Al:human", "-p", "Bo:bot", typed=MOVES, env=env)
    run("-s", 8, "-p", "Cy:expert", "-p", "Al:human", typed="me\n" * 99, env=env)
    run("--game", "dreidel", "-p", "Al:human", "-p", "Bo:bot", typed="q\n", env=env)
    return folder


@pytest.fixture
def games(home, three_games):
    copy_folder(three_games, home)


def test_history_lists_your_games_newest_first_and_opens_any(games):
    unfinished, second, first = lines_of(run("history", "--json").stdout)
    assert (unfinished["game"], unfinished["reason"], unfinished["accuracy"]) == ("dreidel", None, None)
    reviewed = json.loads(run("review", second["file"], "--json").stdout)
    assert (second["you"], second["accuracy"], second["luck"]) == (
        1,
        *map(reviewed["players"][1].get, ("accuracy", "luck")),
    )
    assert json.loads(run("history", 2, "--json").stdout) == reviewed

    lines = run("history").stdout.splitlines()
    assert re.fullmatch(
        rf"3  \d{{4}}-\d\d-\d\d \d\d:\d\d  lost +8-10 +{first['accuracy']:.0%}  Bo \(Normal\)", lines[2]
    )
    assert "Dreidel, Bo" in lines[0] and "unfinished" in run("history", 1).stdout
    assert "1 to 3" in run("history", 4, code=2).stderr


def test_stats_charts_accuracy_and_luck(games):
    _, *rated = lines_of(run("history", "--json").stdout)
    stats = json.loads(run("stats", "--json").stdout)
    assert stats["accuracy"] == pytest.approx(sum(game["accuracy"] for game in rated) / 2)
    assert stats["luck"] == pytest.approx(sum(game["luck"] for game in rated))
    text = run("stats").stdout
    assert re.search(r"(?s)Normal.*Expert.*Accuracy +\d+% over 2 games.*█.*Luck to date.*█", text)


def test_the_resume_list_has_dates_and_scores():
    run("-s", 8, "-p", "Al:human", "-p", "Bo:bot", typed="1\nq\n")
    assert re.search(r"Resume: \d{4}-\d\d-\d\d, turn 3, \d-\d, Hadronize", run(typed="resume\nq\n").stdout)


def test_only_new_and_changed_saves_are_read(games, home, monkeypatch):
    before, read = summaries(print), []
    summarize = history._summarize
    monkeypatch.setattr(history, "_summarize", lambda name: read.append(name) or summarize(name))
    assert summaries(print) == before and read == []
    run("resume", typed="s\nq\n")
    before[-1].path.unlink()
    after = summaries(print)
    assert read == [before[0].file] and len(after) == 2 and after[0].turns == 2


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[: len(data) // 2],
        lambda data: data[:40] + bytes([data[40] ^ 1]) + data[41:],
        lambda data: b"[]",
    ],
)
def test_a_damaged_index_is_made_again(games, home, damage):
    whole = summaries(print)
    index = home / history.INDEX
    good = gzip.decompress(index.read_bytes())
    index.write_bytes(damage(index.read_bytes()))
    assert summaries(print) == whole and gzip.decompress(index.read_bytes()) == good


def test_a_damaged_save_is_named_each_time_and_the_rest_are_counted(home):
    run("-s", 5, "-p", "Al:human", "-p", "Bo:bot", typed=MOVES)
    (home / "saves/bad.jsonl").write_text("nonsense\n")
    for _ in range(2):
        done = run("stats")
        assert "bad.jsonl" in done.stderr and "1 finished game" in done.stdout


@posix_only
@pytest.mark.parametrize("pattern", ["saves/*", "saves"])
def test_what_could_not_be_read_is_told_and_comes_back_once_it_is_mended(home, pattern):
    run("-s", 5, "-p", "Al:human", "-p", "Bo:bot", typed=MOVES)
    (path,) = home.glob(pattern)
    path.chmod(0)
    done = run("stats", preexec_fn=obey_permissions)
    assert "Permission denied" in done.stderr and "No finished games" in done.stdout
    path.chmod(0o700)
    assert "1 finished game" in run("stats").stdout


def test_a_copy_of_the_folder_keeps_every_date(home):
    run("daily", typed=MOVES)
    run("daily", "--date", "2024-02-29", typed=MOVES)
    lines = lines_of(run("replay", "--json").stdout)
    open_joined("0" * 16, 0, lines, pytest.fail).close()
    before = {game.file: game.date for game in summaries(pytest.fail)}
    for path in home.rglob("*.jsonl"):
        os.utime(path, (2e9, 2e9))
    assert {game.file: game.date for game in summaries(pytest.fail)} == before
    assert len(before) == 3 and before["saves/daily-2024-02-29.jsonl"] == "2024-02-29 00:00:00"


def test_games_under_house_rules_are_labelled_and_counted_apart():
    table = ("-s", 5, "-p", "Al:human", "-p", "Bo:bot")
    run(*table, typed=MOVES)
    run(*table, "--set", "target=1", "--mod", "confinement", typed=MOVES)
    assert [game["house_rules"] for game in lines_of(run("history", "--json").stdout)] == [
        ["target=1", "confinement"],
        [],
    ]
    assert re.search(r"\(Normal\); target score 1, confinement\n.*\(Normal\)\n", run("history").stdout)
    assert re.search(
        r"Hadronize, against\n.* of 1\n\nHadronize with target score 1 and confinement, against\n.* of 1\n",
        run("stats").stdout,
    )
    stats = json.loads(run("stats", "--json").stdout)
    assert [row["games"] for row in stats["by_rules"] + stats["opponents"]] == [1, 1, 2] and stats["house_ruled"] == 1


def test_a_deleted_game_leaves_history_and_stats_and_can_be_moved_back(games, home):
    listed = run("history", "--json").stdout
    path = Path(lines_of(listed)[1]["file"])
    kept = home / "deleted/saves" / path.name
    assert str(kept) in run("history", 2, "--delete").stderr
    assert "Cy" not in run("history").stdout and "1 finished game" in run("stats").stdout
    kept.rename(path)
    assert run("history", "--json").stdout == listed
    assert "needs a game's number" in run("history", "--delete", code=2).stderr


def test_a_game_that_is_being_played_is_not_deleted(start):
    game = start("-p", "Al:human", "-p", "Bo:bot", "--json")
    until(lambda: game.out)
    assert "open in another game" in run("history", 1, "--delete", code=2).stderr and len(summaries(print)) == 1


@pytest.mark.parametrize("typed", ["1\nq\n", MOVES], ids=["under way", "finished"])
def test_deleting_a_daily_game_gives_no_second_try_and_keeps_the_streak(typed):
    shown, days = run("daily", "--json", typed=typed).stdout, streak(date.today())
    run("history", 1, "--delete")
    assert summaries(print) == [] and streak(date.today()) == days
    assert run("daily", "--json", typed="q\n").stdout == shown


def test_a_game_is_deleted_from_the_list_after_a_question(games, terminal):
    screen = terminal("history", size=(120, 30))
    for answer, then in (("No", "Your games"), ("Yes", "Deleted: ")):
        screen.expect("Delete a game")
        screen.click("Delete a game")
        screen.expect("Delete which game?")
        screen.click("Dreidel")
        screen.expect("Delete this game?")
        screen.click(f" {answer} ")
        screen.expect(then)
    assert [game.game for game in summaries(print)] == ["hadronize"] * 2
