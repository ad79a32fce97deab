"""Going on from a record, also one that an earlier release made under another test."""

import gzip
import json
from pathlib import Path

import pytest

from hadronize.plugins.imports import imported_files
from tests.helpers import ROOT, obey_permissions, posix_only, run, write
from tests.store.resaving import FORMS, resave

RESUME = ("--record", "games.jsonl", "--resume", "--json")
# Records of 1.0.0. Its test stops later than that of 1.1.0 in one, and earlier in the other.
LATE = "late", ("ev", "ev", "--set", "target=1"), 16
EARLY = "early", ("ev", "rng", "--set", "target=2", "--set", "opening=1"), 14


def resume_sprt(words):
    return json.loads(run("arena", *words, "--sprt", "--elo1", 200, *RESUME).stdout)


@pytest.mark.parametrize(("fixture", "words", "games"), [LATE, EARLY])
def test_a_finished_run_of_the_first_release_gives_its_report(fixture, words, games):
    Path("games.jsonl").write_bytes(whole := (ROOT / f"tests/fixtures/arena-1-sprt-{fixture}.jsonl").read_bytes())
    report = resume_sprt(words)
    assert (report["games"], report["stopped"]) == (games, "sprt") and Path("games.jsonl").read_bytes() == whole


def test_a_cut_off_record_that_only_the_first_releases_test_explains_goes_on_under_that_test():
    whole = (ROOT / "tests/fixtures/arena-1-sprt-late.jsonl").read_bytes()
    Path("games.jsonl").write_bytes(whole[: len(whole) * 7 // 8])
    assert round(resume_sprt(LATE[1])["sprt"]["llr"], 2) == -3.33 and Path("games.jsonl").read_bytes() == whole


@pytest.mark.parametrize("is_cut_off", [False, True])
@pytest.mark.parametrize(
    ("fixture", "words", "found"),
    [
        ("sprt.jsonl", "ev ev --set target=1 --set opening=1 --elo1 200", (10, "elo0", -3.658318)),
        ("sprt-adjusted.jsonl.gz", "ev rng --luck-adjusted --elo1 50", (40, "elo1", 3.031737)),
    ],
)
def test_a_record_of_the_second_release_resumes_under_its_own_test(fixture, words, found, is_cut_off):
    stored = (ROOT / f"tests/fixtures/arena-1.1-{fixture}").read_bytes()
    whole = gzip.decompress(stored) if fixture.endswith(".gz") else stored
    Path("games.jsonl").write_bytes(whole[: len(whole) // 2] if is_cut_off else whole)
    report = json.loads(run("arena", *words.split(), "--sprt", *RESUME).stdout)
    assert (report["games"], report["sprt"]["accepted"], round(report["sprt"]["llr"], 6)) == found
    assert Path("games.jsonl").read_bytes() == whole


def test_a_new_record_is_never_taken_for_one_of_an_earlier_release():
    report = resume_sprt((*EARLY[1], "-s", 7))
    games = Path("games.jsonl").read_text().split('{"type":"start"')
    Path("games.jsonl").write_text('{"type":"start"'.join(games[: 1 + EARLY[2]]))
    assert resume_sprt(EARLY[1]) == report and report["games"] == 16


@pytest.mark.parametrize("form", FORMS)
def test_a_record_that_was_saved_again_resumes(form):
    whole = run("arena", "ev", "rng", "-s", 1, "-n", 8, "--json").stdout
    run("arena", "ev", "rng", "-s", 1, "-n", 4, *RESUME)
    resave(Path("games.jsonl"), form)
    assert [run("arena", "ev", "rng", "-n", 8, *RESUME).stdout for _ in range(2)] == [whole] * 2


def test_a_record_that_is_refused_keeps_even_its_unfinished_game():
    run("arena", "ev", "rng", "-n", 6, *RESUME)
    Path("games.jsonl").write_bytes(kept := Path("games.jsonl").read_bytes()[:-500])
    assert "ends after 2 games" in run("arena", "ev", "rng", "-n", 2, *RESUME, code=2).stderr
    assert Path("games.jsonl").read_bytes() == kept


@posix_only
def test_a_finished_record_gives_its_report_though_it_is_read_only():
    report = run("arena", "ev", "rng", "-n", 4, *RESUME).stdout
    Path("games.jsonl").chmod(0o444)
    assert run("arena", "ev", "rng", "-n", 4, *RESUME, preexec_fn=obey_permissions).stdout == report
    assert "Cannot write" in run("arena", "ev", "rng", "-n", 6, *RESUME, preexec_fn=obey_permissions, code=2).stderr


@pytest.mark.parametrize(
    ("source", "changed"),
    [
        ("import helper", "helper.py"),
        ("import helper", "deeper.py"),
        ("def late(): from brain import net", "brain/net.py"),
        ("import importlib; importlib.import_module('deeper')", "deeper.py"),
    ],
)
def test_resume_refuses_a_change_in_a_file_that_a_bot_imports(source, changed):
    write("mine/helper.py", "import deeper"), write("mine/deeper.py", ""), write("mine/brain/net.py", "")
    arguments = ("arena", write("mine/bot.py", f"{source}\ndef choose(state): return 0"), "ev", *RESUME)
    run(*arguments, "-n", 2)
    write("mine/unused.py", "x = 1"), write(f"mine/{changed}", "x = 1")
    refusal = run(*arguments, "-n", 4, code=2).stderr
    assert f"{Path(changed)} changed" in refusal and "unused" not in refusal


def test_a_scripts_own_files_are_found_too():
    write("bot.js", "const a = require('./a'); import { b } from \"./lib/b.mjs\"; require('fs')")
    files = [write("a.js", ""), write("c.js", "import './bot.js'"), write("lib/b.mjs", "await import('../c.js')")]
    assert imported_files(Path("bot.js").resolve()) == list(map(Path, files))
