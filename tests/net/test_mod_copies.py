"""A guest's bot at a table whose mod is a file."""

import re

import pytest

from tests.helpers import lines_of, run, until, write
from tests.search.mods import draft

PLANNER = "def choose(state, context):\n    context.model.step(state, 0, context.random)\n    return 0\n"


@pytest.fixture
def address(start):
    table = ("-p", "H:ev", "--guests", 1, "--set", "target=6", "--mod", draft("host/draft.py"), "-s", 1)
    host = start("host", *table, "--bind", "127.0.0.1", "--port", 0, "--json")
    return until(lambda: re.search(r"hadronize join (\S+)", host.err))[1]


def guests_cards(done):
    events = (event for line in lines_of(done.stdout) for event in line.get("events", ()))
    return [event["card"] for event in events if event["event"] == "played" and event["seat"] == 1]


def test_without_a_copy_it_is_warned_first_and_plays_no_cards(address):
    done = run("join", address, "-p", "G:search:50", "--json")
    assert done.stderr.startswith("The room plays with draft.py") and done.stderr.count("--mod draft.py") == 1
    assert not guests_cards(done) and lines_of(done.stdout)[-1]["type"] == "end"


def test_with_a_copy_it_drafts_and_plays(address):
    done = run("join", address, "-p", "G:search:50", "--mod", draft(), "--json")
    assert guests_cards(done) == ["score"] and "draft.py" not in done.stderr


def test_a_bot_that_needs_the_model_is_told_how_to_get_it_and_can_come_back(address):
    bot = write("planner.py", PLANNER)
    assert "It used the model, which needs the room's draft.py" in run("join", address, "-p", f"G:{bot}", code=1).stderr
    assert lines_of(run("join", address, "-p", f"G:{bot}", "--mod", draft(), "--json").stdout)[-1]["type"] == "end"


def test_a_copy_that_plays_otherwise_is_set_aside_and_the_game_goes_on(address):
    done = run("join", address, "-p", "G:search:50", "--mod", draft(points=4), "--json")
    assert "set aside" in done.stderr and lines_of(done.stdout)[-1]["type"] == "end"


def test_a_copy_by_another_name_is_refused_before_a_seat_is_taken(address):
    assert "needs the same name" in run("join", address, "-p", "G:ev", "--mod", draft("other.py"), code=2).stderr
    assert lines_of(run("join", address, "-p", "K:ev", "--json").stdout)[-1]["type"] == "end"
