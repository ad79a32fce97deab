import pytest

import hadronize
from hadronize.core.match import Match
from hadronize.games import DEFAULT
from hadronize.games.hadronize.lesson import STEPS
from hadronize.session.lesson import LessonSession
from hadronize.session.prompts import Command, Decision, Pause
from hadronize.session.updates import Closed, Decided, Explained
from tests.helpers import run
from tests.session.tables import drain, only


@pytest.mark.parametrize("step", STEPS, ids=lambda step: step.title)
def test_each_answer_is_the_best_move(step):
    chances = hadronize.win_chances(step.state)
    assert chances[step.move] > chances[1 - step.move] + 0.015


def test_a_wrong_move_is_explained_and_tried_again_and_each_turn_comes_out_as_told():
    session, outcomes = LessonSession(DEFAULT, "duel"), []
    for step in STEPS:
        drain(session)
        session.submit(1 - step.move)
        (told,) = drain(session)
        assert (
            isinstance(told, Explained)
            and step.if_wrong in told.lines[0].plain
            and isinstance(session.prompt, Decision)
        )
        session.submit(step.move)
        (played,) = only(Decided, drain(session))
        outcomes.append([(type(event).__name__, event.count) for event in played.turn.events[1:-1]])
        assert isinstance(session.prompt, Pause)
        session.do(Command.GO_ON)
    assert isinstance(session.poll(), Closed) and played.turn.state.scores[0] >= 10
    assert outcomes == [
        [("Hadronized", 3)],
        [("Tunneled", 4)],
        [],
        [("Tunneled", 3)],
        [("Tunneled", 3)],
        [("Hadronized", 5)],
    ]


def test_it_works_in_plain_text_and_leaves_nothing(home):
    text = run("learn", typed="2\n1\n2\n1\n2\n2\n1\n").stdout
    assert text.count("Try again.") == 1 and "Lesson 6 of 6" in text and "that is the whole game" in text
    assert not home.exists()


@pytest.mark.parametrize(
    ("preset", "typed", "told"),
    [
        ("high-energy", "1\nb1\nc bohr\nb me\n", ["scored 3", "stole 3", "scored 21"]),
        ("cards", "1\ngraviton\n2\n1\nmagnet\n2\n2\ngluon\n", ["scored 10", "magnet: you got 1 down", "scored 21"]),
    ],
)
def test_each_new_preset_has_a_chapter(preset, typed, told):
    text = run("learn", "--preset", preset, typed=typed).stdout
    assert text.count("Try again.") == 1 and "3 of 3" in text and all(each in text for each in told)


def test_a_match_can_start_from_a_position():
    whole = hadronize.play(["ev", "ev"], seed=1)
    match = Match(whole.table._replace(seed=None), whole.rules, opening=whole.before(6))
    for turn in whole.timeline[5:]:
        match.resubmit(turn.move, turn.chance)
    assert (match.timeline, match.result, match.before(8)) == (whole.timeline[5:], whole.result, whole.before(8))
    match.rewind(8)
    assert (match.state, match.timeline) == (whole.before(8), whole.timeline[5:7])
