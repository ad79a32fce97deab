from functools import reduce
from itertools import product

import pytest

import hadronize
from hadronize import Appeared, Collapsed, Flavor, Hadronized, IllegalMove, State
from hadronize.core.chance import Recorded
from hadronize.games.hadronize import bots, preview
from hadronize.games.hadronize.effects import EFFECTS
from hadronize.games.hadronize.preview import could_win, outcome
from hadronize.games.hadronize.words import hadron
from tests.helpers import lines_of, record_text, write
from tests.mods.tables import at_random

UP, DOWN, STRANGE, CHARM, TOP, BOTTOM = Flavor
UNDECLARED = ["steal-again", "chain-reaction", "confinement"]
MODS = [[], *([mod] for mod in UNDECLARED), UNDECLARED]
TABLE = State(((0, 1, 0, 2, 0, 1), (2, 0, 1, 0, 1, 0)), (0, 0), (CHARM, UP, DOWN))


def games(mods, count=30):
    return (
        hadronize.play([("rng", "ev")[seed % 2], *["rng"] * (1 + seed % 5)], seed=seed, mods=mods)
        for seed in range(count)
    )


def test_seed_8_deals_and_plays_as_the_original():
    start, first, *_, end = lines_of(record_text(hadronize.play(["ev"] * 3, seed=8)))
    assert start["state"]["chambers"][0] == {"up": 0, "down": 1, "strange": 0, "charm": 2, "top": 0, "bottom": 1}
    assert start["state"]["superposition"] == ["charm", "down", "strange"]
    assert first["chance"] == [0, 0, 5, 5, 1]
    assert first["events"] == [
        {"event": "collapsed", "seat": 0, "flavor": "charm"},
        {"event": "hadronized", "seat": 0, "flavor": "charm", "count": 3},
        {"event": "appeared", "seat": 1, "superposition": ["up", "bottom", "down"]},
    ]
    assert end == {"type": "end", "reason": "won", "winner": 0, "turns": 25, "scores": [11, 9, 9]}


def test_the_three_reactions():
    assert TABLE.after(1, CHARM).chambers == ((0, 1, 0, 2, 0, 1), (2, 0, 1, 1, 1, 0))
    assert TABLE.after(0, CHARM) == State(((0, 1, 0, 0, 0, 1), TABLE.chambers[1]), (3, 0), (), 1, 2)
    assert TABLE.after(1, UP)[:2] == (((3, 1, 0, 2, 0, 1), (0, 0, 1, 0, 1, 0)), (0, 0))
    with pytest.raises(IllegalMove):
        TABLE.after(-1, UP)


def test_a_game_with_no_winner_is_drawn_after_turn_300():
    match = hadronize.play([lambda state: 1 - state.active] * 2, seed=1)
    assert match.result[:3] == ("draw", None, 300)


@pytest.mark.parametrize("mods", MODS, ids=str)
def test_quarks_are_conserved_events_fold_and_games_end(mods):
    for match in games(mods):
        assert match.result.turns <= 300
        for turn in match.timeline:
            state = turn.state
            assert sum(map(sum, state.chambers)) + sum(state.scores) == 4 * len(state.scores) + turn.turn
            assert min(map(min, state.chambers)) >= 0
            assert reduce(EFFECTS.apply, turn.events, match.before(turn.turn)) == state
            assert isinstance(turn.events[0], Collapsed) and isinstance(turn.events[-1], Appeared)


@pytest.mark.parametrize("mods", MODS, ids=str)
def test_previews_tell_what_then_happens(mods):
    for match in games(mods, 15):
        for turn in match.timeline:
            before = match.before(turn.turn)
            told = outcome(match.rules, before, turn.move, turn.events[0].flavor)
            scored = sum(event.count for event in turn.events if isinstance(event, Hadronized))
            assert sum(count for _, verb, count in told.deeds if verb == "score") == scored
            assert told.mover == turn.state.active
            assert told.winner == (match.result.winner if turn is match.timeline[-1] else None)


def test_a_preview_does_not_guess_at_a_mods_chance():
    mod = write("dice.py", "def after(event, state, context):\n    context.below(100)")
    match = hadronize.new_match(2, seed=1, mods=[mod])
    assert outcome(match.rules, match.state, 0, match.state.superposition[0]) is None


def test_who_could_win():
    rules = hadronize.new_match(2).rules
    assert could_win(rules, TABLE._replace(scores=(7, 7))) == {0, 1}
    assert could_win(rules, TABLE._replace(scores=(7, 6), superposition=(UP, DOWN, TOP))) == set()


@pytest.mark.parametrize("mods", [["bosons"], ["chain-reaction"], sorted(preview.ONE_HADRON_MODS)], ids=str)
def test_who_could_win_is_the_same_without_the_shortcut_for_bundled_mods(mods, monkeypatch):
    match = at_random(3, 1, mods, settings={"target": 7})
    quick = [could_win(match.rules, state) for state in match.states[:-1]]
    monkeypatch.setattr(preview, "ONE_HADRON_MODS", frozenset())
    assert quick == [could_win.__wrapped__(match.rules, state) for state in match.states[:-1]]
    assert any(quick) and not all(quick)


def test_under_bosons_a_seat_that_is_far_from_the_target_costs_no_preview(monkeypatch):
    match = hadronize.new_match(6, seed=1, mods=["bosons"])
    monkeypatch.setattr(preview, "outcome", None)
    assert not could_win(match.rules, match.state)


def test_a_superposition_skips_repeats():
    _, events = hadronize.new_match(2).rules.play(TABLE, 0, Recorded([0, 4, 4, 1, 4, 1, 2]))
    assert events[-1].superposition == (TOP, DOWN, STRANGE)


def test_hadron_names():
    names = "a meson, a baryon, a tetraquark, an octaquark, a decaquark, a dodecaquark, an icosaquark, a docosaquark"
    assert ", ".join(map(hadron, (2, 3, 4, 8, 10, 12, 20, 22))) == names


def test_kingslayer_and_charm():
    three = State(((0,) * 6, (0, 0, 0, 2, 0, 0), (0, 0, 0, 2, 0, 0)), (3, 5, 1), (CHARM, UP, DOWN), active=2)
    assert bots.kingslayer(three) == 1
    assert bots.kingslayer(three._replace(scores=(5, 5, 5))) == 2
    assert {bots.kingslayer(three._replace(scores=(5, 5, 1), turn=turn)) for turn in range(1, 30)} == {0, 1}
    assert bots.charm(three) == 2
    assert {bots.charm(three._replace(active=0, turn=turn)) for turn in range(1, 30)} == {1, 2}
    assert bots.charm(three._replace(active=0, superposition=(UP, DOWN, TOP))) == 0


def test_mimic_and_dogpile():
    match = hadronize.play(["mimic", "rng", "dogpile"], seed=3)
    assert match.timeline[0].move == bots.rng(match.opening)
    assert {turn.move for turn in match.timeline[2::3]} == {0}
    match = hadronize.play(["rng", "mimic"], seed=3)
    assert all(turn.move == match.timeline[turn.turn - 2].move for turn in match.timeline[1::2])


def test_rng_is_uniform():
    six = hadronize.new_match(6, seed=1).state
    picks = [bots.rng(six._replace(turn=turn, active=seat)) for turn, seat in product(range(1, 501), range(6))]
    assert sum((picks.count(seat) - 500) ** 2 / 500 for seat in range(6)) < 20.5  # Chi-squared, at 99.9%.
