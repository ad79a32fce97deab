"""What the presenter promises, whatever the front end."""

import ast
import re
import subprocess
import sys
from collections import Counter

import pytest

import hadronize
from hadronize.core.series import Series
from hadronize.games.view import make_view
from hadronize.present.review import Reviewer
from hadronize.present.table import opening_scene
from tests.helpers import ROOT, run


def test_the_page_plays_and_reviews_without_a_terminal_library():
    code = """
import sys
sys.path.append('scripts')
from tests.web.messages import Viewer
page = Viewer()
page.choose("Quick game", "Easy"), page.play_out(), page.reply("review"), page.reply("back"), page.reply("back")
page.choose("Stats"), page.reply("back"), page.reply("back"), page.choose("The lesson")
print(*{"rich", "typer", "questionary", "prompt_toolkit"} & sys.modules.keys())
"""
    assert subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, check=True).stdout.strip() == b""


def test_a_scene_cannot_move_its_game_and_does_not_change_when_the_game_does():
    match = hadronize.new_match(2, seed=1)
    scene = opening_scene(match, [0], Series())
    match.submit(0)
    assert not hasattr(scene.match, "submit") and not scene.match.timeline and scene.match.state.turn == 1


def test_luck_is_never_said_to_take_or_give_more_than_the_whole_chance():
    for seed in (67, 70, 426, 1373):
        match = hadronize.play(["rng", "rng"], seed=seed)
        reviewer = Reviewer(match, make_view(match.table, match.rules))
        summary = reviewer.scene().summary
        words = " ".join([*(line.plain for line in summary.lines[1:]), *(bar.figure for bar in summary.parts.bars)])
        assert all(int(size) < 100 for size in re.findall(r"(\d+)%", words)) and "draws" not in words
        assert abs(reviewer.found.accounts[0].luck) > 1


@pytest.mark.parametrize(
    ("table", "key", "reason"),
    [
        (("-p", "Bo:bot"), "u", "no choice of yours to undo"),
        (("-p", "Bo:human"), "u", "one person against bots"),
    ],
)
def test_a_command_that_is_not_offered_says_why_in_plain_text_and_on_the_screen(terminal, table, key, reason):
    assert reason in run("-p", "Al:human", *table, typed=f"{key}\nq\n").stdout
    screen = terminal("-p", "Al:human", *table, size=(120, 30))
    screen.expect("Who observes it?")
    assert reason in screen.press(key, reason)


def test_no_two_classes_have_one_name():
    trees = (ast.parse(path.read_bytes()) for path in (ROOT / "hadronize").rglob("*.py"))
    names = Counter(node.name for tree in trees for node in tree.body if isinstance(node, ast.ClassDef))
    assert [name for name, count in names.items() if count > 1] == []
