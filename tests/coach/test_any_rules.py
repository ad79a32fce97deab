"""The coach where it rests on a search: under house rules and mods, and in Black Hole."""

import json
from random import Random

import pytest

import hadronize
from hadronize.coach.advising import Study, advise
from hadronize.coach.review import grade, positions, review
from hadronize.core.advice import Advice, Basis
from hadronize.games import DEFAULT
from hadronize.games.view import make_view
from hadronize.present.findings import seat_review
from hadronize.present.judging import Judging
from hadronize.present.review import Reviewer
from hadronize.present.scenes import Action, Reply
from hadronize.search.trial import finish
from tests.helpers import lines_of, record_text, run, write
from tests.mods.tables import at_random
from tests.search.mods import draft

SHORT_CARDS = {"settings": {**DEFAULT.presets["cards"].settings, "target": 15}, "mods": DEFAULT.presets["cards"].mods}


def test_a_gap_within_the_noise_is_no_loss():
    advice = Advice(0, {0: (0.6, 0.4), 1: (0.55, 0.45), 2: (0.5, 0.5)}, 0, Basis.SEARCH, {1: 0.08, 2: 0.08})
    assert [advice.loss(move) for move in range(3)] == [0, 0, pytest.approx(0.1)] and advice.figure(1) == "~55%"


@pytest.mark.parametrize(
    "rules", [SHORT_CARDS, {"settings": {"beam": 3, "target": 8}, "mods": ["chain-reaction"]}, {"game": "black-hole"}]
)
def test_every_decision_gets_advice_and_reasons_of_its_own(rules):
    match = at_random(2, 2, **rules)
    view, reasons = make_view(match.table, match.rules, [0]), []
    for state in positions(match):
        advice = finish(advise(match.table, match.rules, state, 150))
        assert list(advice.chances) == list(match.rules.moves(state)) and advice.seat == match.rules.seat(state)
        assert advice.chance(advice.best) == max(map(advice.chance, advice.chances))
        assert all(view.prospect(state, advice, move) for move in advice.chances)
        reasons.append(view.why(state, advice, advice.best, advice.ranked[-1]).plain)
    assert len(set(reasons)) > 0.8 * len(reasons) and not any("{" in reason for reason in reasons)


def test_black_holes_endgame_is_exact():
    match = at_random(2, 1, game="black-hole")

    def result(state):
        if match.model.over(state):
            return {0: 1, 1: 0, None: 0.5}[match.model.winner(state)]
        return (min if state.active else max)(result(match.model.step(state, move, Random())) for move in state.empty)

    state = match.states[14]
    advice = Study(match.table, match.rules, state).finish()
    assert advice.basis is Basis.EXACT
    assert {move: row[0] for move, row in advice.chances.items()} == {
        move: result(match.model.step(state, move, Random())) for move in state.empty
    }


def test_the_reply_that_a_reason_names_does_punish_the_move():
    named = 0
    for seed in range(6):
        match = at_random(2, seed, game="black-hole")
        state, view = match.states[13], make_view(match.table, match.rules, [])
        advice = Study(match.table, match.rules, state).finish()
        if advice.loss(worst := advice.ranked[-1]):
            reply = int(view.why(state, advice, advice.best, worst).plain.rstrip(".").rpartition(" with ")[2]) - 1
            after = Study(match.table, match.rules, match.model.step(state, worst, Random())).finish()
            assert after.chances[reply] == advice.chances[worst]
            named += 1
    assert named


def test_a_game_without_chance_is_not_put_down_to_luck():
    match = at_random(2, 1, game="black-hole")
    advice = [finish(advise(match.table, match.rules, state, 20)) for state in positions(match)]
    summary = seat_review(match, review(match, advice), make_view(match.table, match.rules, [0]), 0)
    assert "has no luck" in summary.lines[1].plain and summary.parts.bars[0].label == "Unexplained"


def test_a_review_fills_in_goes_on_where_it_was_left_and_is_kept(home):
    match = at_random(2, 3, settings={"beam": 2, "target": 6})
    first = Judging(match)
    assert not first.found.moves and f"1 of {len(match.steps)}" in first.progress
    while len(first.found.moves) < 3:
        first.work()
    first.keep()
    second = Judging(match)
    assert second.found == first.found and "decision 4 " in second.progress
    assert second.finish(print) == review(match) == Judging(match).found and not Judging(match).progress
    for account in second.found.accounts:
        assert sum(account[:4]) == pytest.approx(account.result) and account.result in (0, 1)


@pytest.mark.parametrize("damage", [{"best": 99}, {"basis": "guess"}, {"moves": [[0, [2, 0], 0, []]]}, {"moves": None}])
def test_a_damaged_review_is_found_again(home, damage):
    write("game.jsonl", record_text(at_random(2, 3, settings={"target": 4})))
    whole = run("review", "game.jsonl", "--json").stdout
    (path,) = home.glob("reviews/*.json")
    kept = json.loads(path.read_text())
    kept["decisions"][1] |= damage
    path.write_text(json.dumps(kept))
    again = run("review", "game.jsonl", "--json")
    assert again.stdout == whole and "damaged" in again.stderr
    assert not run("review", "game.jsonl", "--json").stderr


def test_a_mod_file_is_run_only_if_trusted_and_its_review_then_needs_it_no_more(tmp_path):
    mod = draft()
    short = {"target": 4, "turn_limit": 2}
    write("game.jsonl", record_text(hadronize.play(["ev", "ev"], seed=1, settings=short, mods=[mod])))
    assert "--trust" in run("review", "game.jsonl", code=2).stderr
    (found,) = lines_of(run("review", "game.jsonl", "--trust", "--json").stdout)
    first = found["moves"][0]
    assert (first["move"], first["best"], first["basis"]) == (0, 1, "search") and first["grade"] == grade(
        first["loss"], 2
    )
    write(mod, "raise SystemExit")
    assert "Picked lose" in run("review", "game.jsonl").stdout


def test_the_better_move_can_be_a_card_or_an_answer():
    match = hadronize.play(["ev", "ev"], seed=1, settings={"target": 6}, mods=[draft()])
    reviewer = Reviewer(match, make_view(match.table, match.rules, [0]))
    while not reviewer.found.moves:
        reviewer.judging.work()
    reviewer.follow(Reply(Action.NEXT_MISTAKE, -1))
    assert reviewer.scene().asking and not reviewer.scene().advice and reviewer.scene().keys[Action.REVEAL] == "h"
    reviewer.follow(Reply(Action.CHOOSE, 1))
    told = " ".join(line.plain for line in reviewer.scene().lines)
    assert told.startswith("Yes!") and "The card score says “Score”, while the card lose says “Lose 1”." in told


def test_a_hint_in_plain_text_comes_before_the_next_line_is_read():
    table = ("--preset", "cards", "--set", "draft_rounds=1", "-s", 3, "-p", "Bo:bot", "-p", "Al:human")
    done = run(*table, "--json", typed="h\n1\nq\n")
    assert lines_of(done.stdout)[1]["hinted"] and "Estimate" in done.stderr and done.stderr.count("~") >= 3
