"""Hints and the tutor, where they rest on a search."""

from hadronize.coach.review import review
from hadronize.session.prompts import Command, Decision
from hadronize.session.updates import Decided, Hinted, TutorStopped
from tests.helpers import read, record_text
from tests.search.mods import draft
from tests.session.tables import drain, local, only


def worked(session):
    updates = drain(session)
    while session.has_work:
        updates += drain(session)
    return updates


def test_a_hint_is_worked_out_in_slices_and_a_move_need_not_wait_for_it(cleanup):
    session = local(cleanup, "Al:human", "Bo:human", mods=(draft(),))
    drain(session)
    session.do(Command.HINT)
    assert drain(session) == [Hinted(None)] and session.has_work and isinstance(session.prompt, Decision)
    session.submit(0)
    assert not only(Decided, drain(session))[0].turn.hinted and not session.has_work

    session.do(Command.HINT)
    advice = only(Hinted, worked(session))[-1].advice
    assert session.match.state.question.options[advice.best] == "score" and advice.loss(0) > 0.1
    session.submit(advice.best)
    session.submit(0)
    again = read(record_text(session.match)).match
    assert [step.hinted for step in again.steps] == [False, True, False] and again.timeline[0].hinted


def test_the_tutor_stops_just_the_answers_and_cards_that_the_review_calls_bad(cleanup):
    session, stopped = local(cleanup, "Al:human", "Bo:human", tutor=True, settings={"target": 6}, mods=("bosons",)), []
    while not session.match.result:
        drain(session)
        session.submit(move := session.prompt.moves[-1])
        stopped.append(bool(only(TutorStopped, drain(session))))
        if stopped[-1]:
            session.submit(move)
    assert any(stopped) and stopped == [move.grade in ("bad", "very bad") for move in review(session.match).moves]
