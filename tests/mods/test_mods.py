import pickle

import pytest

import hadronize
from hadronize import BadInput, Flavor, ModError, State
from hadronize.core.chance import Recorded
from hadronize.mods.events import Modded
from tests.helpers import lines_of, read, record_text, run, write

HEAD = "from hadronize import *\n"
UP = Flavor.UP


def turn(mods, mine, theirs, observer=1):
    """Seat 0 names the observer, and the quark collapses to up."""
    state = State(((mine, 0, 0, 0, 0, 0), (theirs, 0, 0, 0, 0, 0)), (0, 0), (UP, Flavor.DOWN, Flavor.TOP))
    return hadronize.new_match(2, mods=mods).rules.play(state, observer, Recorded([0, 1, 2, 3]))


def test_steal_again_keeps_the_move_only_after_a_tunnel():
    assert turn(["steal-again"], 0, 1)[0].active == 0
    assert turn(["steal-again"], 0, 0)[0].active == 1
    assert turn(["steal-again"], 1, 0, observer=0)[0].active == 1


def test_chain_reaction_scores_only_when_the_flavor_was_already_there():
    state, events = turn(["chain-reaction"], 1, 2)
    assert (state.scores, state.chambers[0][UP]) == ((4, 0), 0)
    assert events[2] == Modded("chain-reaction", "answered", "tunneled")
    assert turn(["chain-reaction"], 0, 2)[0].scores == (0, 0)


def test_confinement_counts_the_quarks_before_the_new_one():
    assert [chamber[UP] for chamber in turn(["confinement"], 0, 4)[0].chambers] == [0, 5]
    assert [chamber[UP] for chamber in turn(["confinement"], 0, 3)[0].chambers] == [4, 0]
    assert turn(["confinement"], 4, 0, observer=0)[0].scores == (5, 0)


def test_a_cancelled_tunnel_gives_no_second_move_and_no_chain():
    state, _ = turn(["steal-again", "chain-reaction", "confinement"], 1, 4)
    assert (state.active, state.scores) == (1, (0, 0))


def test_mods_answer_each_other_in_the_order_given():
    halve = write(
        "halve.py", HEAD + "def before(e, s):\n if isinstance(e, Hadronized): return e._replace(count=e.count // 2)"
    )
    less = write(
        "less.py", HEAD + "def before(e, s):\n if isinstance(e, Hadronized): return e._replace(count=e.count - 1)"
    )
    assert turn(["chain-reaction", halve, less], 3, 2)[0].scores == (2, 0)
    assert turn(["chain-reaction", less, halve], 5, 2)[0].scores == (3, 0)
    assert turn(["chain-reaction", less, halve], 4, 2)[0].scores == (3, 0)
    assert turn(["chain-reaction", halve, less], 4, 2)[0].scores == (2, 0)


def test_the_rules_react_to_a_replaced_collapse():
    mod = write("swap.py", HEAD + "def before(e, s):\n if isinstance(e, Collapsed): return Collapsed(0, e.flavor)")
    assert turn([mod], 2, 1)[0].scores == (3, 0)


def test_a_mod_that_does_nothing_changes_nothing():
    idle = write("idle.py", "def before(event, state): pass\ndef after(event, state): return []")
    for seed in range(20):
        assert (
            hadronize.play(["rng"] * 3, seed=seed, mods=[idle]).timeline
            == hadronize.play(["rng"] * 3, seed=seed).timeline
        )


GIFT = (
    HEAD
    + """
open("ran", "w").close()
def after(event, state, context):
    if isinstance(event, Hadronized):
        yield Collapsed(context.below(len(state.scores)), Flavor(context.below(6)))
"""
)


def test_a_mod_with_chance_repeats_and_replays_without_being_run(tmp_path):
    mod = write("gift.py", GIFT)
    text = record_text(hadronize.play(["ev", "rng"], seed=3, mods=[mod]))
    assert text == record_text(hadronize.play(["ev", "rng"], seed=3, mods=[mod]))
    (tmp_path / "work" / "ran").unlink()
    assert read(text).lines == lines_of(text)
    assert "only that the events lead to each state" in run("replay", "game.jsonl").stderr
    assert not (tmp_path / "work" / "ran").exists()
    with pytest.raises(BadInput, match=r"line \d+"):
        read(text.replace('"count":2', '"count":3', 1))


@pytest.mark.parametrize(
    ("source", "told"),
    [
        ("def after(e, s): 1 / 0", "ZeroDivisionError"),
        ("def after(e, s): raise BadInput('mine')", "mine"),
        ("def after(e, s): raise SystemExit", "SystemExit"),
        ("def after(e, s): return Hadronized(0, Flavor.UP, 99)", "impossible"),
        ("def after(e, s): return Collapsed(7, Flavor.UP)", "not a seat"),
        ("def after(e, s): return Collapsed(0, 'up')", "not a Flavor"),
        ("def after(e, s): return 'banana'", "not an event"),
        ("def after(e, s): return CANCEL", "not an event"),
        ("def after(e, s): return Appeared(0, s.superposition)", "can only replace"),
        ("def after(e, s, c): c.below(0)", "below"),
        ("def after(e, s): return Collapsed(0, Flavor.UP)", "without end"),
        ("def after(e, s):\n while isinstance(e, Collapsed): yield Collapsed(0, Flavor.UP)", "without end"),
        ("def before(e, s): return CANCEL", "ends every turn"),
        ("def before(e, s):\n if isinstance(e, Appeared): return [e, e]", "has ended"),
        ("def before(e, s):\n if isinstance(e, Appeared): return Appeared(0, (0, 0, 1))", "three different"),
    ],
)
def test_a_failing_mod_is_named_and_changes_nothing(source, told):
    match = hadronize.new_match(2, seed=1, mods=[write("bad.py", HEAD + source)])
    with pytest.raises(ModError, match=f"(?s)turn 1, the mod bad.py.*{told}"):
        match.submit(0)
    assert (match.state, match.timeline) == (match.opening, ())


def test_a_match_with_a_mod_from_a_file_can_be_pickled():
    match = hadronize.new_match(2, seed=3, mods=[write("gift.py", GIFT)])
    other = pickle.loads(pickle.dumps(match))
    while not match.result:
        assert other.submit(match.state.active) == match.submit(match.state.active)
    assert any(isinstance(event, Modded) for turn in other.timeline for event in turn.events)


def test_the_save_is_good_up_to_a_mod_failure():
    mod = write("late.py", "def after(event, state):\n    assert state.turn < 5")
    failed = run("-s", 1, "-p", "Al:human", "-p", "Bo:bot", "--mod", mod, typed="1\n" * 9, code=1)
    assert "On turn 5, the mod late.py" in failed.stderr
    write("late.py", "def after(event, state): pass")
    assert lines_of(run("resume", "--json", typed="1\n" * 99).stdout)[-1]["type"] == "end"


@pytest.mark.parametrize(
    ("options", "told"),
    [
        ({"mods": ["confinment"]}, "Did you mean 'confinement'"),
        ({"mods": ["confinement"], "game": "dreidel"}, "takes no mods.*gelt"),
        ({"mods": ["confinement", "Confinement"]}, "twice"),
        ({"mods": ["nowhere.py"]}, "Cannot read"),
        ({"settings": {"targt": 5}}, "Did you mean 'target'"),
        ({"settings": {"target": 0}}, "1 to 500"),
        ({"settings": {"opening": True}}, "0 to 20"),
        ({"settings": {"tokens": "x"}, "game": "black-hole"}, "ordered or shuffled"),
    ],
)
def test_refused_house_rules(options, told):
    with pytest.raises(BadInput, match=told):
        hadronize.new_match(2, **options)


@pytest.mark.parametrize(("default", "told"), [("1", "does not work for big"), ("'x'", "its default is one of them")])
def test_a_word_is_refused_for_a_range_of_a_billion_numbers(default, told):
    source = f"MOD = Mod('x', settings={{'big': Setting({default}, range(10**9), 'y')}})\nstart = print"
    with pytest.raises(BadInput, match=told):
        hadronize.new_match(2, mods=[write("wide.py", HEAD + source)], settings={"big": "x"})


def test_settings_reach_the_state():
    match = hadronize.play(["expert", "ev"], seed=1, settings={"target": 15, "opening": 2, "turn_limit": 200})
    assert (match.state.target, match.state.turn_limit, sum(match.opening.chambers[0])) == (15, 200, 2)
    assert max(match.result.scores) >= 15
    assert hadronize.play(["ev", "ev"], seed=1, settings={"turn_limit": 3}).result[:3] == ("draw", None, 3)
