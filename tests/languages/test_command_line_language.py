"""Which language the command speaks, and what is the same in all of them."""

import json
import shutil
from pathlib import Path

import pytest

from hadronize.games import DEFAULT
from hadronize.store.preferences import remember_option
from tests.helpers import run
from tests.languages.made_up import translated, untranslated

PLAYERS = "-p", "You:human", "-p", "Bohr:ev"
KINDS = " ".join([*DEFAULT.kinds, "human cmd COMMAND"])
STRERROR = "No such file or directory"  # The system's words.
SETTINGS = "target opening turn limit beam scoring standard pairs"


def test_the_flag_comes_first_then_the_setting_and_then_the_system(made_up, terminal, monkeypatch):
    def is_made_up(*flags, system="en"):
        monkeypatch.setenv("LANGUAGE", system)
        return "Error" not in terminal("--seed", "x", *flags).wait(2)

    monkeypatch.setenv("LC_ALL", "C.UTF-8")  # In the plain C locale, LANGUAGE does not count.
    system = f"xx:{made_up}_XX"
    assert [is_made_up(), is_made_up(system=system), is_made_up("--lang", "en", system=system)] == [False, True, False]
    remember_option("language", "en")
    assert [is_made_up(system=system), is_made_up("--lang", made_up)] == [False, True]
    remember_option("language", "xx")  # Its catalog is gone.
    assert [is_made_up(), is_made_up(system=system)] == [False, True]
    remember_option("language", made_up)
    assert [is_made_up(), is_made_up("--lang", "en")] == [True, False]


def test_a_pipe_gets_english_unless_the_flag_is_given(made_up):
    remember_option("language", made_up)
    assert "House rules" in run("rules").stdout
    assert translated("House rules") in run("rules", "--lang", made_up).stdout


@pytest.mark.parametrize(
    ("arguments", "typed"),
    [("--lang xx", "xx en eo"), ("replay -", ""), ("--seed 1 rules", "rules"), ("import 1.jsonl", "")],
)
def test_an_early_error_is_in_the_saved_language(made_up, terminal, arguments, typed):
    remember_option("language", made_up)
    assert not untranslated(terminal(*arguments.split(), size=(200, 24)).wait(2), f"{typed} {STRERROR}")


@pytest.mark.parametrize(
    ("arguments", "typed"),
    [
        ("--seed x", ""),
        ("-p Al:x -p Bo:bot", KINDS),
        ("-p Al:human", ""),
        ("--set x", SETTINGS),
        ("--set bean=1", f"bean {SETTINGS}"),
        ("--set beam=9", "beam"),
        ("--preset duet", "duet duel table high energy cards"),
        ("--game dreidel --tutor -p Al:human -p Bo:bot", ""),
        ("daily --date x", ""),
        ("puzzles --rush --lines", ""),
        ("review --all", ""),
        ("resume", ""),
        ("export .", ""),
    ],
)
def test_bad_input_is_refused_in_translation(made_up, arguments, typed):
    assert not untranslated(run(*arguments.split(), "--lang", made_up, code=2).stderr, typed)


def test_typers_own_words_stay_english(made_up):
    assert run("rules", "--lang", made_up, "--x", code=2).stderr.startswith("Error: No such option")
    assert "Show the rules" in run("rules", "--lang", made_up, "--help").stdout


def test_json_and_stored_files_are_the_same_in_every_language(made_up, home):
    def everything(code):
        game = "--preset", "high-energy", "--set", "target=3", "-s", 4, *PLAYERS, "--record", "game.jsonl"
        printed = [run(*game, "--json", "--lang", code, typed="h\n" + "1\n" * 50).stdout]
        for command in ("review", "review game.jsonl --all", "replay", "puzzles --list 1 -s 1 --lines"):
            printed.append(run(*command.split(), "--json", "--lang", code).stdout)
        stored = sorted(path.read_text(encoding="utf-8") for path in home.rglob("*.json*"))
        printed.append(Path("game.jsonl").read_bytes())
        shutil.rmtree(home), Path("game.jsonl").unlink()
        return printed, stored

    assert everything("en") == everything(made_up)


def test_a_game_that_is_saved_in_one_language_resumes_in_another(made_up):
    game = "--preset", "cards", "-s", 2, *PLAYERS
    run(*game, "--record", "whole.jsonl", typed="1\n" * 9 + "q\n")
    run(*game, "--record", "parts.jsonl", "--lang", made_up, typed="1\n" * 3 + "q\n")
    run("resume", "parts.jsonl", typed="1\n" * 3 + "q\n")
    run("resume", "parts.jsonl", "--lang", made_up, typed="1\n" * 3 + "q\n")
    whole, parts = (Path(name).read_bytes() for name in ("whole.jsonl", "parts.jsonl"))
    assert whole == parts and json.loads(whole.splitlines()[0])["players"][0]["name"] == "You"
