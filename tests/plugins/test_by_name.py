"""Mods and games from the user's folder, from a game's file, and from a package that is really installed."""

import json
import random
import subprocess
import sys
from pathlib import Path

import pytest

import hadronize
from hadronize import BadInput, ModError
from hadronize.games.view import Picture
from hadronize.plugins.registry import installed
from hadronize.testing import check_game
from tests.farm import metadata
from tests.helpers import ROOT, lines_of, read, record_text, run, save_files, turns_of, write
from tests.pictures import PALETTES, draw, frame_of, rows_of
from tests.store.test_reader import damage
from tests.web.messages import Viewer
from tests.web.pages import HOST, url_in

DUEL = "-s", 3, "-p", "Al:human", "-p", "Bo:rng"
SHORT = "--set", "goal=10"
FEW_TURNS = {"turn_limit": 6}  # Under a mod, each turn of `check_game` plays many previews.


@pytest.fixture
def pig():
    save_files(ROOT / "docs/adding-a-game.md")
    return str(Path("pig.py").resolve())


def test_a_packages_game_and_mod_play_in_the_terminal_and_the_arena(farm):
    assert "Al rolled a" in run("--game", "pig", *DUEL, *SHORT, typed="roll\nhold\n1\nq\n", env=farm).stdout
    assert "estimated chance to win" in run("resume", typed="h\nq\n", env=farm).stdout
    assert " won in " in run("resume", typed="hold\nroll\n" * 99, env=farm).stdout
    assert "ccuracy" in run("review", env=farm).stdout
    assert "4 games" in run("arena", "bot", "rng", "--game", "pig", *SHORT, "-n", 4, "-s", 1, "-j", 2, env=farm).stdout
    played = run(
        "arena", "ev", "rng", "--mod", "Shield", "--set", "big=2", "-n", 4, "--record", "games.jsonl", env=farm
    )
    start, *_ = lines_of(text := Path("games.jsonl").read_text())
    assert start["needs"] == [{"name": "shield", "package": "hadronize-farm", "version": "1.0"}], played.stderr
    assert '"mod":"shield","action":"cancelled"' in text
    check_game("pig"), check_game(mods=["shield"], settings=FEW_TURNS | {"big": 2})


@pytest.mark.parametrize("has_it", [True, False])
@pytest.mark.parametrize("flags", [("--game", "pig", *SHORT), ("--mod", "shield")])
def test_a_guest_plays_with_the_package_or_without(farm, start, home, flags, has_it):
    host = start(*HOST, "-p", "Al:rng", "--guests", 1, *flags, **farm)
    guest = start(
        "join", url_in(lambda: host.err), "-p", "Bo:rng", "--json", HADRONIZE_HOME=home / "Bo", **farm if has_it else {}
    )
    assert turns_of(guest.wait().lines) == turns_of(host.wait().lines)


@pytest.mark.parametrize("flags", [("--game", "pig"), ("--mod", "shield")])
def test_a_record_says_what_to_install_and_opens_without_it(farm, flags):
    run(*flags, *DUEL, typed="1\n" * 4 + "q\n", env=farm)
    assert "pipx inject hadronize hadronize-farm==1.0" in run("resume", code=2).stderr
    assert "Turn 4: " in (replayed := run("replay")).stdout and "hadronize-farm==1.0" in replayed.stderr
    assert "unfinished" in (listed := run("history")).stdout and not listed.stderr and run("stats").stdout
    for path in Path("site/farm").glob("*.py"):
        path.write_text(path.read_text().replace("1 + below(6)", "6 - below(6)").replace('"used": []', '"used": [9]'))
    assert all(words in run("resume", code=2, env=farm).stderr for words in ("changed", "1.0, which is the version"))


def test_a_broken_plug_in_or_a_clash_stops_nothing_else(farm, home):
    points = "[hadronize.mods]\nbroken = missing_module\nbosons = farm.shield\n[hadronize.games]\nbad = farm.shield\n"
    for name, text in metadata("other", "2", points).items():
        write(f"site/{name}", text)
    write("site/torn-1.dist-info/entry_points.txt", "[hadronize.mods]\nnonsense")
    write(home / "mods/shield.py", "raise SystemExit"), write(home / "mods/typo.py", "def after(:")
    rows = lines_of(run("mods", "--json", env=farm).stdout)
    problems = {(row["name"], Path(row["from"]).name.split()[0]): row["problem"] for row in rows}
    assert not problems["bosons", "bundled"] and "bundled one's" in problems["bosons", "other"]
    assert "missing_module" in problems["broken", "other"] and "not a game" in problems["bad", "other"]
    assert "Line 1" in problems["typo", "typo.py"] and not problems["pig", "hadronize-farm"]
    assert "Remove or rename one" in run("--mod", "shield", *DUEL, code=2, env=farm).stderr
    assert run("--mod", "bosons", *DUEL, typed="q\n", env=farm).stdout
    installed.cache_clear()
    choices = {each["label"]: each["why_not"] for each in Viewer().choose("More games")["choices"]}
    assert "not a game" in choices["bad"] and not choices["Pig"]


def test_no_package_is_looked_for_until_one_is_named():
    code = (
        "import sys; from hadronize.cli import main\ntry: main()\nfinally: print('importlib.metadata' in sys.modules)"
    )
    command = sys.executable, "-c", code, "-p", "a:bot", "-p", "b:bot", "--mod", "confinement"
    assert subprocess.run(command, capture_output=True, text=True).stderr == "False\n"


def test_a_new_mod_works_and_overwrites_nothing(home):
    assert "--mod big-bonus" in run("mods", "new", "Big_Bonus").stdout
    for name, told in (("big-bonus", "already"), ("bosons", "already"), ("../up", "cannot name")):
        assert told in run("mods", "new", name, code=2).stderr
    check_game(mods=["big-bonus"], settings=FEW_TURNS)
    assert "A big hadron scores a bonus." in run("mods").stdout


def test_a_record_from_elsewhere_finds_its_mod_in_the_folder_but_asks_first(home):
    run("mods", "new", "theirs/bonus.py", code=2), run("mods", "new", "bonus.py")
    run("--mod", "bonus.py", *DUEL, "--record", "game.jsonl", typed="1\nq\n", env={"HADRONIZE_HOME": "other"})
    source = Path("bonus.py").read_text()
    Path("bonus.py").unlink()
    assert "put a copy in" in run("resume", "game.jsonl", "--trust", code=2).stderr
    own = write(home / "mods/bonus.py", source + "open('ran', 'w').close()")
    assert (
        own in run("resume", "game.jsonl", code=2).stderr and run("replay", "game.jsonl") and not Path("ran").exists()
    )
    assert run("resume", "game.jsonl", "--trust", typed="q\n") and Path("ran").exists()


def test_a_games_file_runs_only_from_its_own_save_or_with_trust(pig):
    write("mine.py", "def choose(state):\n    return int(state.pot > 9)")
    write(pig, Path(pig).read_text() + "open('ran', 'w').close()")
    run(
        "--game",
        "pig.py",
        "-s",
        1,
        "-p",
        "Al:human",
        "-p",
        "Bo:mine.py",
        "--record",
        "game.jsonl",
        typed="1\n2\n" * 3 + "q\n",
    )
    Path("ran").unlink()
    assert run("replay", "game.jsonl").stdout and run("history").stdout and "--trust" in run("review", code=2).stderr
    assert pig in run("resume", "game.jsonl", code=2).stderr
    assert not next(hadronize.read_records("game.jsonl")).result and not Path("ran").exists()
    assert "The pot has" in run("resume", typed="q\n").stdout and Path("ran").exists()


def test_a_damaged_record_of_such_a_game_is_refused_or_shown(pig):
    text, pick, refused = (
        record_text(hadronize.play(["rng", "rng"], game=pig, seed=1, settings={"goal": 10})),
        random.Random(1),
        0,
    )
    for _ in range(150):
        try:
            match = read(damage(text, pick)).match
        except BadInput:
            refused += 1
        else:
            rows_of(draw(frame_of(match), Picture(match.state, match.timeline), (80, 24), PALETTES[0]))
    assert refused > 50
    start = lines_of(text)[0]
    for need in ({"name": "pig", "package": "a; rm -rf", "version": "1"}, {"name": "pig"}, "pig"):
        with pytest.raises(BadInput):
            read(json.dumps(start | {"needs": [need]}))


@pytest.mark.parametrize(
    ("old", "new", "error", "told"),
    [
        ("def winner", "def victor", BadInput, "it needs winner"),
        ("range(2, 5)", "range(1, 9)", BadInput, "within 2 to 6"),
        ("(BaseGame)", "", BadInput, "one subclass"),
        ("(0,) * seats", "[0] * seats", ModError, "only numbers, text"),
        ("(me + 1) %", "(me + 9) +", ModError, "active is a seat"),
        (', f"{player} rolled a {die}."', "", ModError, "and a sentence"),
        ("1 + below(6)", "1 + __import__('random').randrange(6)", AssertionError, "Take all chance from below"),
        ('["roll", "hold"]', '["roll", "roll"]', AssertionError, "different names"),
        (">= state.goal", "< 0", AssertionError, "must end"),
        ("state.scores.index(max(state.scores))", "'Al'", ModError, "a seat that wins"),
    ],
)
def test_the_suite_names_an_authors_slip(pig, old, new, error, told):
    source = Path(pig).read_text()
    assert old in source
    with pytest.raises(error, match=told):
        check_game(write(pig, source.replace(old, new)))


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ("def describe", "def descibe", r"pig.py, line \d+: descibe is never called. Did you mean describe"),
        ("def describe", "def description", "description is never called. The methods are .* and describe"),
        ("seats = range", "seat = range", "seat is never used. Did you mean seats"),
        ("settings = {", "Settings = {", "Settings is never used. Did you mean settings"),
    ],
)
def test_a_misspelt_optional_name_is_told_and_the_game_still_runs(pig, old, new, told):
    write(pig, Path(pig).read_text().replace(old, new).replace('settings["goal"]', "10"))
    with pytest.warns(UserWarning, match=told):
        assert hadronize.play(["rng", "rng"], game=pig, seed=1).result


def test_a_games_slip_is_told_once_by_every_command(pig):
    write(pig, Path(pig).read_text().replace("def describe", "def descibe"))
    for words in (("-p", "a:rng", "-p", "b:rng"), ("arena", "rng", "rng", "-n", 2), ("rules",)):
        done = run(*words, "--game", pig, *SHORT)
        assert (done.stdout + done.stderr).count("descibe is never called") == 1


def test_a_games_helpers_draw_no_doubt(pig):
    helpers = """
    seat = 2
    most = seat + 1

    def _describe(self, state): ...
    def describe_pot(self, state): ...
    def odds(self, die): ...
    def lines(self, state):
        self.describe_pot(state)"""
    source = Path(pig).read_text().replace("\n    def describe(self, state):", helpers)
    source = source.replace("    seats = range(2, 5)\n", "") + "    describe = lines\n"
    assert not hadronize.new_match(2, game=write(pig, source)).rules.doubts


def test_a_games_file_may_hold_a_callable_that_cannot_be_hashed(pig):
    bot = "class Bot:\n    __hash__ = None\n    __call__ = lambda self, state: 0\nbot, Alias = Bot(), Pig\n"
    assert hadronize.new_match(2, game=write(pig, Path(pig).read_text() + bot)).state.goal == 40


def test_a_damaged_catalog_is_named_however_its_mods_file_is_spelled(home):
    write(home / "mods/Big_Bonus.py", "def after(event, state): pass")
    catalog = write(home / "mods/Big_Bonus.es.mo", "damaged")
    assert f"{catalog} cannot be read" in run("mods").stdout


@pytest.mark.parametrize("size", [(36, 8), (40, 12), (80, 24), (150, 45)])
def test_each_move_of_the_plain_board_can_be_clicked(pig, size):
    many = '[f"move {number}" for number in range(40)]'
    match = hadronize.new_match(
        4, seed=1, game=write(pig, Path(pig).read_text().replace('else ["roll"]', f"else {many}"))
    )
    frame = frame_of(match)
    for move in (0, 17, 39):
        canvas = draw(frame, Picture(match.state, cursor=move), size, PALETTES[0])
        (box,) = (box for box, target in canvas.targets if target == move)
        assert f"move {move}" in rows_of(canvas)[box.y + box.height // 2]
    assert frame.board.press(Picture(match.state, cursor=0), "1") is None  # It could be the start of 17.


MATCHES = """
    from collections import namedtuple
    from hadronize import BaseGame

    class Matches(BaseGame):
        "Take the last match."
        start = lambda self, *_: namedtuple("State", "turn active scores left")(1, 0, (0, 0), 21)
        moves = lambda self, state: ["1", "2", "3"][: state.left]
        winner = lambda self, state: 1 - state.active

        def play(self, state, move, below):
            return state._replace(active=1 - state.active, left=state.left - move - 1), "Some went."
"""


def test_a_small_game_without_luck_is_solved():
    for seed in range(3):
        match = hadronize.play(["search", "rng"], game=write("matches.py", MATCHES), seed=seed)
        assert all(turn.state.left % 4 == 0 for turn in match.timeline if turn.seat == 0)


def test_a_game_that_keeps_no_score_ends_with_places_and_no_points():
    ending = run("--game", write("matches.py", MATCHES), "-s", 1, "-p", "Al:search", "-p", "Bo:rng").stdout
    assert "  1st Al\n  2nd Bo\n" in ending and "point" not in ending
