from collections import Counter

import pytest

import hadronize
from hadronize import Played
from hadronize.core.chance import Recorded
from hadronize.games.hadronize.preview import outcome
from tests.mods.tables import DOWN, STRANGE, TOP, UP, Position, at_random


def ups(state):
    return [chamber[UP] for chamber in state.chambers]


def test_a_card_to_start_one_for_being_robbed_and_two_at_most():
    assert [len(hand) for hand in hadronize.new_match(6, seed=1, mods=["bosons"]).state.extras.hands] == [1] * 6
    assert len(Position(["", "photon"]).play(1).cards("hand", 1)) == 2
    assert Position(["", "photon w-boson"]).play(1).cards("hand", 1) == ("photon", "w-boson")
    assert Position(["", "photon"]).play(0).cards("hand", 1) == ("photon",)


def test_photon():
    state = Position(["photon", ""]).play("photon", "down", "strange")
    assert (state.superposition, state.turn, state.question) == ((UP, STRANGE, TOP), 1, None)
    assert (state.cards("hand", 0), state.cards("discard")) == ((), ("photon",))


def test_w_boson_does_not_ask_which_of_one_flavor():
    assert Position(["w-boson", ""]).play("w-boson", "down").chambers[0][:2] == (0, 1)
    assert not Position(["w-boson", ""], ((0,) * 6, (1,) * 6)).state.playable


def test_antiquark():
    assert ups(Position(["antiquark", ""]).play("antiquark", "{1}", "2 up")) == [1, 0]
    assert ups(Position(["antiquark", ""]).play("antiquark", "{1}", "1 up")) == [1, 1]
    assert ups(Position(["antiquark", ""]).play("antiquark", "{0}")) == [0, 2]


def test_collider():
    position = Position(["collider", ""])
    question = position.play("collider").question
    assert (question.seat, question.options) == (1, ("2 up | 3 up", "up | 4 up"))
    assert position.play("up | 4 up").question.seat == 0
    assert ups(position.play("4 up")) == [5, 3] and position.state.scores == (0, 0)


def test_gluon():
    assert Position(["gluon", ""]).play(1, "gluon").scores == (4, 0)
    assert ups(Position(["gluon", ""]).play(1, "Pass")) == [4, 0]
    assert Position(["gluon", "gluon"]).play(0).turn == 2
    assert Position(["gluon", ""], mods=["chain-reaction", "bosons"]).play(1).turn == 2


def test_z_boson():
    position = Position(["z-boson", "z-boson"])
    assert position.play(1).question[:4] == (1, "Play a card?", ("Pass", "z-boson"), 0)
    state = position.play("z-boson")
    assert (ups(state), state.cards("hand", 1), state.turn) == ([1, 3], (), 2)


def test_a_chain_resolves_last_in_first_out():
    assert ups(Position(["higgs", "z-boson"]).play(1, "z-boson", "higgs")) == [4, 0]
    assert ups(Position(["higgs", "z-boson higgs"]).play(1, "z-boson", "higgs", "higgs")) == [1, 3]
    position = Position(["higgs higgs", "z-boson higgs"])
    assert ups(position.play(1, "z-boson", "higgs", "higgs", "higgs")) == [4, 0]
    assert [event.seat for event in position.events if isinstance(event, Played)] == [1, 0, 1, 0]
    state = Position(["photon", "higgs"]).play("photon", "higgs")
    assert (state.superposition, state.cards("discard"), state.turn) == ((UP, DOWN, TOP), ("photon", "higgs"), 1)


def test_a_preview_says_who_could_answer_and_changes_nothing():
    position = Position(["", "z-boson"])
    ahead = outcome(position.rules, position.state, 1, UP)
    assert (ahead.deeds, ahead.contested_by) == (((0, "steal", 3),), 1)
    assert outcome(position.rules, position.state, 0, UP).contested_by is None


def test_stock_bots_block_a_big_steal_and_take_a_win():
    def chosen(position):
        context = hadronize.Context((), {}, 1, hadronize.Model(position.rules))
        return hadronize.bot("ev")(position.state, context)

    robbed = Position(["", "z-boson"], ((0,) * 6, (5, 0, 0, 0, 0, 0)))
    assert robbed.play(1).question.options[chosen(robbed)] == "z-boson"
    thief = Position(["gluon", ""], ((7, 0, 0, 0, 0, 0), (2, 0, 0, 0, 0, 0)))
    assert thief.play(1).question.options[chosen(thief)] == "gluon"
    idle = Position(["antiquark", ""], ((3, 0, 0, 0, 0, 0), (0,) * 6))
    assert chosen(idle) == 0


def test_stock_bots_play_every_card():
    matches = [hadronize.play(["ev", "rng", "charm"], seed=seed, mods=["bosons"]) for seed in range(12)]
    played = Counter(
        each.card for match in matches for turn in match.timeline for each in turn.events if type(each) is Played
    )
    assert len(played) == 7


@pytest.mark.parametrize("mods", [["bosons"], ["confinement"], ["bosons", "steal-again", "chain-reaction"]], ids=str)
@pytest.mark.parametrize("settings", [{}, {"beam": 2, "scoring": "pairs"}], ids=str)
def test_the_models_short_cut_past_quiet_picks_changes_nothing(mods, settings):
    for seats in (2, 5):
        match = at_random(seats, seats, mods, settings=settings)
        for before, step in zip([match.opening, *(step.state for step in match.steps)], match.steps, strict=False):
            assert match.rules.advance(before, step.move, chance := Recorded(step.chance)) == step.state
            assert chance.spent()
