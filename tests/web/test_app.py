"""What the page is sent and what it may ask for, without a browser."""

import json
import random
import shutil
import subprocess
from pathlib import Path

import pytest

from hadronize.games.hadronize.lesson import STEPS
from hadronize.store import saves
from hadronize.web.messages import COMMANDS
from tests.helpers import ROOT, lines_of, run, turns_of, write
from tests.web.messages import DUEL, labels, plain
from tests.web.pages import finish_game, give_up, saved_game

TRAP = "open('ran', 'w').close()\ndef choose(state):\n    return 0\ndef after(event, state, context):\n    pass\n"


def test_no_question_takes_outside_code_and_the_network_says_why_not(page):
    for entry in ("Host", "Join"):
        assert "host" in page.choose(entry)["problem"]
    page.reply("back")
    assert "your own" not in labels(page.choose("Custom game", "Al", "1", "Choose each"))
    assert "your own mod" not in labels(page.choose("rng")) and "bosons" in labels(page.scene)


@pytest.mark.parametrize("outside", [("-p", "B:trap.py"), ("-p", "B:rng", "--mod", "trap.py")], ids=str)
def test_a_save_with_outside_code_is_not_run(open_page, outside):
    write("trap.py", TRAP)
    run("-p", "A:human", *outside, "-s", 1, typed="1\n", code=None)
    Path("ran").unlink()
    page = open_page()
    assert "in a terminal" in page.choose("Resume")["problem"]
    assert page.choose("History", "20")["type"] == "review"
    assert "in a terminal" in plain(*page.reply("play_on")["blocks"]) and not Path("ran").exists()


def test_a_game_goes_from_the_terminal_to_the_page_and_back_and_a_stale_move_is_not_played(open_page):
    run("-p", "A:human", "-p", "B:ev", "-s", 1, typed="1\n", code=None)
    page = open_page()
    scene = page.choose("Resume")
    assert scene["turn"] == 3 and page.reply("choose", 0)["turn"] == 5
    page.send({"type": "reply", "key": scene["key"], "command": "choose", "value": 0})
    assert page.scene["turn"] == 5
    page.reply("back")
    assert "hadronize resume" not in str(page.heard)
    assert lines_of(run("resume", "--json", typed="1\n" * 200).stdout)[-1]["type"] == "end"


def test_back_undoes_one_answer_and_a_bad_one_says_why(page):
    assert "is not a seed" in page.choose(*DUEL, [], "many")["problem"] and page.scene["typed"] == "many"
    assert [page.reply("back")["question"][:8] for _ in range(6)] == [
        "Any hous",
        "How good",
        "How many",
        "Who is p",
        "More gam",
        "",
    ]
    assert not page.scene["back"]
    assert "does not work for turn limit" in page.choose(*DUEL, ["turn limit"], "0")["problem"]


def test_it_is_not_your_turn_while_a_bot_drafts(page):
    page.choose("Cards")
    while page.scene["question"]:
        page.reply("choose", page.scene["moves"][0])
    tables = [each for each in page.heard if each["type"] == "table"]
    captions = [plain(*each["board"]["caption"]) for each in tables if each["question"] and each["seat"] == 1]
    assert len(captions) == 3 and all(caption.startswith("Bohr is asked.") for caption in captions)


def test_the_lesson_is_played_through(page):
    page.choose("The lesson")
    for number, step in enumerate(STEPS, 1):
        assert page.scene["exercise"].startswith(f"Lesson {number} of") and page.why_not("undo")
        page.reply("choose", 1 - step.move)
        assert "Try again." in plain(*page.scene["told"], *page.heard[-2]["reply"])
        assert not page.reply("choose", step.move)["moves"]
        page.reply("go_on")
    assert page.scene["type"] == "menu" and not page.scene["lead"]


def test_a_puzzle_hides_its_figures_until_it_is_answered_and_counts_in_the_stats(page):
    asked = page.choose("Puzzles", "Best move")
    assert "%" not in json.dumps(asked) and page.why_not("hint")
    assert "%" in json.dumps(page.reply("choose", 0)["board"])
    assert page.reply("go_on")["exercise"].startswith("Puzzle 2")
    page.reply("back")
    assert "Puzzles: 1 tried" in plain(*page.choose("Stats")["blocks"])


def test_the_daily_game_is_the_terminals_and_has_one_try(page):
    page.choose("Daily game")
    assert page.why_not("hint") == page.why_not("undo") == "The daily game has no hints and no undo."
    shared = page.play_out()["ending"]["shared"]
    assert page.why_not("rematch") and "\n".join(shared) in run("daily").stdout
    page.reply("back")
    assert shared[0] in plain(*page.choose("Daily game")["lead"])
    assert page.choose("Review it")["type"] == "review"


def test_from_the_history_to_a_mistake_its_better_move_and_playing_on(open_page):
    finish_game(5)
    moves = lines_of(run("review", "--json").stdout)[0]["moves"]
    mistake, page = next(move for move in moves if move["grade"] and not move["seat"]), open_page()
    page.choose("History", "20")
    assert page.why_not("reveal")
    asked = page.reply("next_mistake", 0)
    assert asked["played"] == mistake["turn"] - 1 and "%" not in json.dumps([asked["board"], asked["lines"]])
    assert plain(*page.reply("choose", mistake["move"])["lines"]).startswith("Not that one.")
    assert plain(*page.reply("choose", mistake["best"])["lines"]).startswith("Yes!") and not page.scene["moves"]
    assert page.reply("play_on")["turn"] == mistake["turn"]
    page.reply("choose", mistake["best"])
    assert turns_of(saved_game())[mistake["turn"] - 1]["move"] == mistake["best"]


def test_a_game_of_bots_alone_keeps_its_ending_up(page):
    assert page.choose("Custom game", "nobody", "2", "Easy", [], "1")["ending"]
    assert page.reply("review")["type"] == "review" and page.reply("back")["ending"]
    first = next(message for message in page.heard if message["type"] == "table")
    assert first["key"] == next(message for message in page.heard if message.get("ending"))["key"]
    assert page.reply("back")["type"] == "menu"


def test_a_viewer_can_leave_between_two_bots_moves_but_cannot_move(page):
    page.choose("Custom game", "nobody", "2", "Easy", [])
    page.app.handle({"type": "reply", "key": page.scene["key"], "command": "choose", "value": "1"})
    page.app.step()
    reply = {"type": "reply", "key": page.scene["key"], "value": 0}
    page.app.handle(reply | {"command": "choose"})
    assert page.scene["turn"] == 2
    page.send(reply | {"command": "back"})
    assert page.scene["type"] == "menu" and not any(each.get("ending") for each in page.heard)


def wander(page, rng, steps):
    """Replies that make sense, with some that make none."""
    odd = [None, True, -1, 10**30, 1.5, "", "x", [], [None], [0, 0], {}, {"\x1b": 1}, "\x1b[2J"]
    for _ in range(steps):
        scene = page.scene
        command, value = "choose", rng.choice(scene.get("moves") or [0])
        if scene["type"] == "menu":
            value = rng.randrange(len(scene["choices"]))
            value = [value] if scene["several"] else value
        elif scene["type"] == "field":
            command, value = "back" if scene["problem"] else "choose", ""
        elif not scene.get("moves") or rng.random() < 0.1:
            command = rng.choice([*(each["name"] for each in scene.get("commands", ())), "look", "back"])
        message = {"type": "reply", "key": scene["key"], "command": command, "value": value}
        if rng.random() < 0.2:
            message[rng.choice([*message])] = rng.choice([*odd, *COMMANDS, "hello"])
        page.send(message)


@pytest.mark.parametrize("start", [(), ("More games", "Cards")], ids=["home", "table"])
def test_any_replies_in_any_order_are_answered_or_ignored(page, start, monkeypatch):
    monkeypatch.setattr("os.urandom", random.Random(0).randbytes)  # It seeds the games.
    page.choose(*start)
    wander(page, random.Random(0), 120)
    assert {"menu", "table"} <= {message["type"] for message in page.heard}
    for _ in range(9):
        page.reply("back")
    assert page.choose("Quick game", "Easy")["moves"] and list(saves.unfinished())


def test_the_pages_types_are_those_of_the_messages(page):
    if not (node := shutil.which("node")) or not (tsc := ROOT / "node_modules/typescript/bin/tsc").exists():
        give_up("TypeScript is not installed: run npm install")
    for rules, seed in (([], "5"), ([], "6"), (["bosons"], "1")):
        page.choose(*DUEL, rules, *["No"] * len(rules), seed)
        page.play_out()
        page.reply("review")
        page.reply("next_mistake", 0)
        page.reply("back")
        page.reply("back")
    page.choose("Stats")
    page.reply("back")
    page.reply("back")
    page.choose("Settings", "The lesson")

    def shape(value):
        if isinstance(value, dict):
            return frozenset((key, shape(each)) for key, each in value.items() if key != "board")
        return frozenset(map(shape, value)) if isinstance(value, list) else type(value)

    def thinned(value):
        """Keeps one object of each shape in a list, so that the type checker has less to read."""
        if isinstance(value, dict):
            return {key: thinned(each) for key, each in value.items()}
        if isinstance(value, list) and all(isinstance(each, dict) for each in value):
            return list(map(thinned, {shape(each): each for each in value}.values()))
        return value

    samples = thinned(page.heard)
    assert {"menu", "field", "document", "table", "review", "rules", "settings"} <= {each["type"] for each in samples}
    types = (ROOT / "hadronize/web/static/types.js").read_text(encoding="utf-8")
    write("types.js", types.replace("HTMLElement", "object"))  # Reading the browser's types is most of the work.
    write("heard.js", f'/** @type {{import("./types.js").Message[]}} */\nexport const all = {json.dumps(samples)};')
    options = (
        "--allowJs",
        "--checkJs",
        "--noEmit",
        "--strict",
        "--skipLibCheck",
        "--lib",
        "es5",
        "--pretty",
        "false",
    )
    done = subprocess.run([node, tsc, *options, "heard.js"], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[:3000]
