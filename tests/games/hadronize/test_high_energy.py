"""The beam, and scoring by pairs."""

import pickle
import random
from functools import reduce

import pytest

import hadronize
from hadronize import BadInput, Flavor, IllegalMove, State
from hadronize.core.chance import Recorded
from hadronize.games.hadronize.effects import EFFECTS
from tests.helpers import lines_of, program, read, record_text, run, write
from tests.mods.tables import at_random

HIGH = {"beam": 3, "scoring": "pairs", "target": 25}


def test_the_quarks_that_are_passed_over_wait_in_order_and_a_new_one_joins_them():
    for move in (0, 1, 10, 11, 20, 21):
        match = hadronize.new_match(2, seed=4, settings=HIGH)
        beam, turn = list(match.state.beam), match.submit(move)
        collapsed = next(event for event in turn.events if isinstance(event, hadronize.Collapsed))
        assert collapsed.seat == move % 10 and collapsed.flavor in beam.pop(move // 10)
        assert match.state.beam == (*beam, turn.events[-1].superposition) and match.state.superposition == beam[0]
    for move in (2, 12, 30):
        with pytest.raises(IllegalMove):
            match.submit(move)
    with pytest.raises(IllegalMove, match="no quark 3"):
        match.state.taking(3)


@pytest.mark.parametrize(("held", "points"), [(1, 1), (2, 3), (3, 6), (4, 10), (5, 15), (6, 21)])
def test_a_hadron_scores_its_pairs(held, points):
    start = State(((held,) * 6, (0,) * 6), (0, 0), tuple(Flavor)[:3], target=25)
    match = hadronize.new_match(2, state=start, settings=HIGH)
    assert match.state.worth(held + 1) == points == match.state.after(0, Flavor.UP).scores[0]
    assert match.submit(20).state.scores == (points, 0) and len(match.opening.beam) == 3


@pytest.mark.parametrize("settings", [HIGH, {"beam": 2}, {"scoring": "pairs"}], ids=str)
def test_playing_folding_and_a_mod_that_does_nothing_agree(settings):
    idle = write("idle.py", "def after(event, state): pass")
    for seats in range(2, 7):
        match, modded = (at_random(seats, seats, mods, settings=settings) for mods in ([], [idle]))
        assert match.timeline == modded.timeline == read(record_text(modded)).match.timeline
        assert lines_of(record_text(match))[0]["version"] == 3
        for turn in match.timeline:
            before = match.before(turn.turn)
            assert reduce(EFFECTS.apply, turn.events, before) == turn.state == pickle.loads(pickle.dumps(turn.state))
            assert match.rules.advance(before, turn.move, Recorded(turn.chance)) == turn.state


def test_the_model_lists_outcomes_and_a_state_carries_its_rules():
    match = hadronize.new_match(2, seed=1, settings=HIGH)
    outcomes = match.model.outcomes(match.state, 11)
    assert len(outcomes) == 60 and sum(chance for chance, _ in outcomes) == pytest.approx(1)
    stepped = match.model.step(match.state, 11, random.Random(1))
    assert match.rules.canonical(stepped) in [state for _, state in outcomes]
    again = hadronize.new_match(2, state=stepped._replace(scores=(3, 0)))
    assert (again.state.beam, again.state.scoring, again.state.target) == (stepped.beam, "pairs", 25)
    with pytest.raises(BadInput, match="standard rules"):
        hadronize.win_chances(hadronize.new_match(2, settings={"beam": 2}).state)


def test_a_bot_that_knows_only_seats_takes_the_first_quark():
    def old(state):
        _chambers, _scores, _superposition, active, _turn, _target, _limit = state
        return active

    first = program("first.py", "import sys\nfor line in sys.stdin: print(0, flush=True)")
    match = hadronize.play([old, first, "mimic"], seed=2, settings=HIGH)
    assert all(turn.events[0].flavor in match.before(turn.turn).superposition for turn in match.timeline)


def test_choices_count():
    def selfish(state):
        piles = state.chambers[state.active]
        values = [sum(state.worth(piles[flavor] + 1) for flavor in quark) for quark in state.beam]
        return 10 * values.index(max(values)) + state.active

    def wins(kind, games):
        seatings = [([kind, "bot"], 0), (["bot", kind], 1)]
        return sum(
            hadronize.play(players, seed=seed, settings=HIGH).result.winner == seat
            for seed in range(games // 2)
            for players, seat in seatings
        )

    assert wins(selfish, 200) < 10 and wins(lambda state: state.active, 200) < 10 and wins("expert", 100) > 50


@pytest.mark.parametrize("given", [(), ("--set", "beam=7", "--set", "scoring=double")])
def test_a_mod_keeps_its_own_settings_of_those_names(given):
    mod = write(
        "older.py",
        """
        from hadronize import *
        scoring = Setting("pairs", ("pairs", "double"), "x")
        MOD = Mod("x", settings={"beam": Setting(2, range(9), "x"), "scoring": scoring})
        def start(state, context):
            yield Scored(0, context.settings["beam"])
        """,
    )
    text = run("-p", "a:ev", "-p", "b:ev", "-s", 1, "--mod", mod, *given, "--json").stdout
    start = lines_of(text)[0]
    assert (start["version"], start["state"]["scores"][0]) == (2, 7 if given else 2)
    assert not {"beam", "scoring"} & start["state"].keys() and read(text).ended
