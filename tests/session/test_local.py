from contextlib import ExitStack
from functools import partial

import pytest

import hadronize
from hadronize import BotError
from hadronize.coach.review import review
from hadronize.session.prompts import Command, Decision, GameOver
from hadronize.session.resume import SavedGame
from hadronize.session.updates import (
    Closed,
    Decided,
    Declined,
    Failed,
    Finished,
    Hinted,
    Started,
    Thinking,
    TutorStopped,
    Undone,
    Written,
)
from tests.helpers import lines_of, write
from tests.session.tables import drain, local, only


def saved_lines(home):
    (save,) = home.glob("saves/*")
    return lines_of(save.read_text())


def test_a_turn_is_saved_before_it_is_reported_and_nothing_runs_ahead(cleanup, home):
    session = local(cleanup, "Al:human", "Bo:ev", "Cy:ev")
    assert [type(update) for update in drain(session)] == [Written, Started]
    assert session.prompt == Decision(1, 0, (0, 1, 2), (Command.HINT,))
    session.submit(0)
    for turn in (1, 2, 3):
        assert session.poll() == Written(saved_lines(home)[-1])
        assert session.poll().turn.turn == len(session.match.timeline) == turn
    assert session.poll() is None and session.prompt == Decision(4, 0, (0, 1, 2), (Command.HINT, Command.UNDO))


def test_bots_alone_play_the_seeds_game_and_leave_no_file(cleanup, home):
    updates = drain(local(cleanup, "Al:ev", "Bo:mimic"))
    assert tuple(played.turn for played in only(Decided, updates)) == hadronize.play(["ev", "mimic"], seed=8).timeline
    assert [type(update) for update in updates[-2:]] == [Finished, Closed] and not home.exists()


def test_what_does_not_apply_is_declined_and_changes_nothing(cleanup):
    session = local(cleanup, "Al:human", "Bo:ev")
    drain(session)
    for act in (
        *(partial(session.do, each) for each in Command if each is not Command.HINT),
        lambda: session.submit(7),
    ):
        act()
        assert [type(update) for update in drain(session)] == [Declined]
    session.submit(0)
    session.submit(0)  # It is the bot's turn, which has not been polled for yet.
    session.do(Command.HINT)
    assert len(only(Declined, drain(session))) == 2 and len(session.match.timeline) == 2


def test_a_hint_is_still_marked_after_an_undo_and_a_resume(cleanup, home):
    with ExitStack() as first:
        session = local(first, "Al:human", "Bo:ev")
        session.submit(0)
        drain(session)
        session.do(Command.HINT)
        session.do(Command.UNDO)
        assert [type(update) for update in drain(session)] == [Hinted, Written, Undone]
    session = SavedGame(next(home.glob("saves/*")), None, None, print, cleanup).resume()
    for _ in range(3):
        session.submit(0)
        drain(session)
    assert [turn.turn for turn in session.match.timeline if turn.hinted] == [3]


def test_the_tutor_stops_a_costly_move_until_it_is_repeated(cleanup):
    session = local(cleanup, "Al:human", "Bo:human", tutor=True)
    session.submit(1)
    (stop,) = only(TutorStopped, drain(session))
    assert (stop.advice.chance(0), stop.advice.chance(stop.move)) == hadronize.win_chances(session.match.state)
    assert not session.match.timeline
    session.submit(1)
    assert drain(session)[-1].turn.hinted


def test_a_rematch_has_a_new_save_and_the_next_player_first(cleanup, home):
    session = local(cleanup, "Al:human", "Bo:ev", settings={"turn_limit": 1})
    session.submit(0)
    assert isinstance(drain(session)[-1], Finished) and session.prompt == GameOver(
        commands=(Command.REMATCH,), branches=True
    )
    assert session.how_to_go_on() == ""
    session.do(Command.REMATCH)
    (started,) = only(Started, drain(session))
    assert started.series.order(started.match.table) == (1, 0) and started.series.games == 1
    assert started.people == (1,) and len(list(home.glob("saves/*"))) == 2


def test_a_failing_bot_forfeits_only_where_nobody_could_resume(cleanup, home):
    bad = write("bad.py", "def choose(state): return 9")
    *_, thinking, end, failed = drain(local(cleanup, f"Al:{bad}", "Bo:ev"))
    assert isinstance(thinking, Thinking) and end.line["cause"] == "illegal" and isinstance(failed.error, BotError)

    session = local(cleanup, f"Al:{bad}", "Bo:human")
    while not isinstance(session.poll(), Failed):
        pass
    assert len(saved_lines(home)) == 1 and "hadronize resume" in session.how_to_go_on()


@pytest.mark.parametrize("seats", [2, 6])
def test_the_tutor_stops_just_the_moves_that_the_review_calls_bad(cleanup, seats):
    stopped, bad = [], []
    for seed in range(3):
        session = local(cleanup, "Al:human", *(f"p{seat}:rng" for seat in range(1, seats)), tutor=True, seed=seed)
        while drain(session) and not session.match.result:
            turn = session.match.state.turn
            session.submit(1)
            if session.match.state.turn == turn:
                stopped.append((seed, turn))
                session.submit(1)
        bad += [(seed, move.turn.turn) for move in review(session.match).mistakes(0) if move.grade != "doubtful"]
    assert stopped == bad != []
