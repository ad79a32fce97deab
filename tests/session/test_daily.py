import re
from contextlib import ExitStack
from datetime import date, timedelta

import pytest

from hadronize.core.match import Match
from hadronize.session.daily import daily_table, share
from hadronize.session.files import claim
from hadronize.session.resume import SavedGame
from hadronize.store.daily import daily_save, streak
from hadronize.store.notes import Notes
from tests.helpers import lines_of, obey_permissions, posix_only, run, turns_of, until
from tests.session.tables import drain
from tests.store.resaving import FORMS, resave

DAY = ("daily", "--date", "2024-02-29")
LEAP_DAY, SEED = date(2024, 2, 29), 2336968820
MOVES = "1\n" * 99


def test_a_date_fixes_the_game_on_every_machine():
    assert daily_table(date(2024, 2, 29)).seed == SEED
    assert daily_table(date(2024, 3, 1)).seed != SEED
    start = lines_of(run(*DAY, "--json", typed="q\n").stdout)[0]
    assert start["seed"] == SEED and [player["kind"] for player in start["players"]] == ["human", "expert"]


def test_it_resumes_like_any_game_and_never_with_help(home):
    whole = run(*DAY, "--json", typed=MOVES, env={"HADRONIZE_HOME": "elsewhere"}).stdout
    assert run(*DAY, typed="1\nh\nu\nq\n").stdout.count("no hints and no undo") == 2
    assert "Finish it first" in run("resume", "--turn", 1, code=2).stderr
    resumed = run("resume", "--tutor", typed="h\n1\nq\n").stdout
    assert "no hints and no undo" in resumed and "%" not in resumed
    assert run(*DAY, "--json", typed=MOVES).stdout == whole and len(list(home.glob("saves/*"))) == 1


def test_the_first_try_counts_and_its_lines_spoil_nothing():
    first = run(*DAY, typed=MOVES).stdout
    title, facts, marks = first.splitlines()[-3:]
    assert title == "Hadronize daily, 2024-02-29" and re.fullmatch(r"(Beat|Lost to) the expert, accuracy \d+%", facts)
    own = [turn for turn in turns_of(lines_of(run("replay", "--json").stdout)) if turn["seat"] == 0]
    assert len(marks) == len(own) and set(marks) <= set("🟩🟡🔶❌")
    second = run(*DAY, typed="2\n" * 99)
    assert second.stdout.split() == " ".join((title, facts, marks)).split() and "first try counts" in second.stderr


def test_a_second_window_is_refused_and_a_kill_loses_nothing(start):
    game = start(*DAY, "--json")
    game.type("1\n")
    until(lambda: len(game.lines) == 3)
    assert "open in another game" in run(*DAY, code=2).stderr
    shown = game.kill().out
    assert run(*DAY, "--json", typed="q\n").stdout == shown


def test_a_save_that_a_kill_left_with_half_a_line_is_begun_again(home):
    (home / "saves").mkdir(parents=True)
    daily_save(date(2024, 2, 29)).write_text('{"type":"sta')
    assert lines_of(run(*DAY, "--json", typed="q\n").stdout)[0]["seed"] == SEED


def play(day, today, moves=99):
    table = daily_table(day)
    assert claim(daily_save(day), Match(table, table.unmodded_rules()), Notes(off_day=day != today), print)
    with ExitStack() as cleanup:
        session = SavedGame(daily_save(day), None, None, print, cleanup).resume(today=today)
        while drain(session) and not session.match.result and (moves := moves - 1) >= 0:
            session.submit(0)
    return session.match


def test_the_streak_counts_days_that_were_played_on_the_day():
    days = [date(2023, 12, 29) + timedelta(count) for count in range(6)]
    play(days[0], days[0])
    play(days[1], days[2])  # A day late.
    play(days[2], days[2])
    match = play(days[3], days[3])
    play(days[4], days[4], moves=0)
    assert [streak(day) for day in days] == [1, 1, 1, 2, 2, 0]
    assert share(match, days[3], days[3])[1].endswith("streak 2")


@pytest.mark.parametrize("text", ["2023-02-29", "20240229", "1/2/2024", "../x", ""])
def test_a_wrong_date_is_refused(text, home):
    assert "YYYY-MM-DD" in run("daily", "--date", text, code=2).stderr and not home.exists()


@pytest.mark.parametrize("form", FORMS)
def test_a_finished_game_that_was_saved_again_stays_whole_and_in_the_streak(form):
    play(LEAP_DAY, LEAP_DAY)
    resave(save := daily_save(LEAP_DAY), form)
    kept = save.read_bytes()
    assert "first try counts" in run(*DAY).stderr
    assert save.read_bytes() == kept and streak(LEAP_DAY) == 1


@pytest.mark.parametrize("content", [b"my notes", b'{"type":"start","version":9', b"\x1f\x8b\x08"])
def test_a_file_that_is_not_understood_is_left_as_it_is(home, content):
    (home / "saves").mkdir(parents=True)
    (save := daily_save(LEAP_DAY)).write_bytes(content)
    assert str(save) in run(*DAY, code=2).stderr and save.read_bytes() == content


@posix_only
@pytest.mark.parametrize("typed", ["1\nq\n", MOVES], ids=["under way", "finished"])
def test_in_a_read_only_folder_the_day_is_not_dealt_again(home, typed):
    shown = run(*DAY, "--json", typed=typed).stdout
    for path in home.rglob("*"):
        path.chmod(0o555)
    assert run(*DAY, "--json", typed="q\n", preexec_fn=obey_permissions).stdout == shown


@pytest.mark.parametrize(("early_moves", "days"), [(0, 2), (1, 0)])
def test_a_look_at_tomorrows_game_does_not_begin_it(early_moves, days):
    today, tomorrow = LEAP_DAY, LEAP_DAY + timedelta(1)
    play(today, today)
    play(tomorrow, today, early_moves)
    play(tomorrow, tomorrow)
    assert streak(tomorrow + timedelta(1)) == days


def test_until_it_is_over_it_has_no_review_and_shows_no_seed(terminal):
    assert str(SEED) not in run(*DAY, typed="2\nq\n").stdout
    for review in (["review"], ["review", "--json"], ["review", daily_save(LEAP_DAY), "--all"]):
        assert "Finish it first" in run(*review, code=2).stderr
    for shown in (run("replay").stdout, run("history", 1).stdout):
        assert "Turn 2" in shown and str(SEED) not in shown and "%" not in shown
    assert "Finish it first" in terminal("replay", size=(200, 24)).wait(2)
    screen = terminal("history")
    screen.expect("unfinished")
    screen.press("\r", "no review until")
    screen = terminal(*DAY)
    assert "seed" not in screen.expect("Who observes it?")
    screen.press("q")
    screen.wait()
    assert f"Seed {SEED}." in run(*DAY, typed=MOVES).stdout and "accuracy" in run("review").stdout
