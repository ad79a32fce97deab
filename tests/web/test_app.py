"""What the page is sent and what it may ask for, without a browser."""

import json
import random
from contextlib import closing
from pathlib import Path

import pytest

from hadronize.net.protocol import HOST_MESSAGE_BYTES
from hadronize.store import saves
from hadronize.web.app import WebApp
from tests.helpers import run, write

PLAYERS = [{"name": "You", "kind": "human"}, {"name": "Bohr", "kind": "rng"}]
FORM = {"type": "new", "game": "hadronize", "players": PLAYERS, "settings": {}, "mods": [], "seed": "1"}
TRAP = "open('ran', 'w').close()\ndef choose(state):\n    return 0\ndef after(event, state, context):\n    pass\n"


@pytest.fixture
def ask():
    sent = []

    def answers(message):
        sent.clear()
        app.handle(message)
        assert all(len(text) < HOST_MESSAGE_BYTES for text in sent)
        return [json.loads(text) for text in sent]

    with closing(WebApp(sent.append)) as app:
        yield answers


def test_no_form_names_outside_code(ask):
    trap = write("trap.py", TRAP)
    forms = [{"players": [PLAYERS[0], {"name": "B", "kind": kind}]} for kind in (trap, "trap.py", "cmd:x", "guest")]
    forms += [{"mods": [mod]} for mod in (trap, "trap.py", "trap", ["bosons"])] + [{"game": trap}]
    for form in forms:
        assert [each["type"] for each in ask(FORM | form)] == ["error"]
    assert not Path("ran").exists() and not list(saves.unfinished())


@pytest.mark.parametrize("outside", [("-p", "B:trap.py"), ("-p", "B:rng", "--mod", "trap.py")], ids=str)
def test_a_save_with_outside_code_is_neither_offered_nor_opened(ask, outside):
    write("trap.py", TRAP)
    run("-p", "A:human", *outside, "-s", 1, code=None)
    Path("ran").unlink()
    (save,) = saves.unfinished()
    (home,) = ask({"type": "hello"})
    assert home["saves"] == [] and home["last"] is None
    for name in (save.stem, str(save), f"../{save.parent.name}/{save.stem}"):
        assert [each["type"] for each in ask({"type": "resume", "name": name})] == ["error"]
    assert not Path("ran").exists()


def test_a_game_goes_from_the_terminal_to_the_page_and_back(ask):
    run("-p", "A:human", "-p", "B:ev", "-s", 1, typed="1\n", code=None)
    scene = ask({"type": "resume", "name": ask({"type": "hello"})[0]["saves"][0]["name"]})[-1]
    move = {"type": "move", "scene": scene["scene"], "move": 0}
    assert scene["turn"] == 3 and ask(move)[-1]["turn"] == 5
    assert ask(move) == []
    ask({"type": "home"})
    assert json.loads(run("resume", "--json", typed="1\n" * 200).stdout.splitlines()[-1])["type"] == "end"


@pytest.mark.parametrize("seed", range(3))
def test_any_messages_in_any_order_are_answered_or_ignored(ask, seed):
    rng, scene, ended = random.Random(seed), {"scene": 0, "moves": []}, False
    odd = [None, True, -1, 10**30, 1.5, "", "x", [], [None], {}, {"target": []}, {"\x1b": 1}, [{"name": 1}]]
    form = FORM | {"mods": ["bosons"] * (seed % 2), "settings": {"target": 4}}
    for _ in range(250):
        kind = rng.choice(
            ["move"] * 12 + ["new", "new", "hint", "undo", "hello", "review", "look", "rematch", "resume"]
        )
        message = form | {"type": kind, "scene": scene["scene"], "move": rng.choice(scene["moves"] or [0]), "played": 2}
        if rng.random() < 0.3:
            message[rng.choice([*message, "name"])] = rng.choice(odd)
        scene = next((each for each in reversed(ask(message)) if each["type"] == "scene"), scene)
        if scene.get("ending") and rng.random() < 0.1:
            ended, scene = ask({"type": "home"})[0]["type"] == "home", {"scene": 0, "moves": []}
    assert ended
