import statistics

import pytest

import hadronize
from hadronize import Flavor, State
from hadronize.coach.advising import evaluated
from hadronize.coach.puzzles import Puzzles, as_puzzle
from hadronize.games.hadronize.bots import ev
from hadronize.games.view import make_view
from tests.helpers import ROOT, lines_of, run


def table(seats):
    return hadronize.new_match(seats).table


def state_of(described):
    chambers = tuple(tuple(chamber.values()) for chamber in described["chambers"])
    flavors = tuple(Flavor[word.upper()] for word in described["superposition"])
    return State(chambers, tuple(described["scores"]), flavors, described["active"], described["turn"])


@pytest.mark.parametrize(("seats", "count"), [(2, 200), (3, 45), (6, 45)])
def test_the_best_choice_leads_clearly_and_no_habit_finds_it(seats, count):
    listed = lines_of(run("puzzles", "--list", count, "-s", 7, "--seats", seats, "--json").stdout)
    states = [state_of(puzzle["state"]) for puzzle in listed]
    assert len(set(states)) == count
    for puzzle, state in zip(listed, states, strict=True):
        *_, second, first = sorted(chances := hadronize.win_chances(state))
        assert puzzle["win_chances"] == pytest.approx(chances)
        assert chances[puzzle["best"]] == first >= second + 0.06 / seats
    answers = [(puzzle["best"], state) for puzzle, state in zip(listed, states, strict=True)]
    assert 0.35 <= statistics.mean(best == state.active for best, state in answers) <= 0.65
    assert statistics.mean(best == ev(state) for best, state in answers) <= 0.6


def test_a_seed_fixes_the_list():
    one, again, other = (run("puzzles", "--list", 3, "-s", seed).stdout for seed in (1, 1, 2))
    assert one == again != other and one.count(" best ") == 3


def test_no_solved_position_that_passes_has_a_wrong_answer():
    passed = 0
    for solved in lines_of((ROOT / "tests/fixtures/solved-positions.jsonl").read_text()):
        state = State(
            tuple(map(tuple, solved["chambers"])), tuple(solved["scores"]), tuple(map(Flavor, solved["superposition"]))
        )
        if puzzle := as_puzzle(table(2), state, dict(enumerate(hadronize.win_chances(state)))):
            passed += 1
            assert solved["win"][puzzle.best] > solved["win"][1 - puzzle.best]
    assert passed > 300


def test_a_higher_rating_gets_closer_calls():
    def leads(rating):
        supply = Puzzles(table(2), 1)
        for _ in range(30):
            for _ in range(12):
                supply.prepare()
            chances = supply.take(rating).chances
            yield abs(chances[0] - chances[1])

    assert statistics.median(leads(700)) > 2 * statistics.median(leads(1700))


UP, DOWN, CHARM = Flavor.UP, Flavor.DOWN, Flavor.CHARM


@pytest.mark.parametrize(
    ("mine", "theirs", "scores", "told"),
    [
        ((2, 0, 0, 0, 0, 0), (0, 1, 0, 1, 0, 0), (7, 0),
         "Observing it yourself has one chance in three to win,"
         " while picking p1 has two chances in three to steal 2."),
        ((1, 0, 0, 0, 0, 0), (1, 1, 0, 3, 0, 0), (0, 8),
         "Picking p1 is sure to steal 2 to 4, while observing it yourself has one chance in three to score 2 up:"
         " the first leaves p1 fewer ways to win."),
        ((0,) * 6, (0,) * 6, (0, 0),
         "Observing it yourself matches nothing, while picking p1 matches nothing: a miss is a gift to p1."),
    ],
    ids=["win", "threat", "miss"],
)  # fmt: skip
def test_the_reason_is_made_from_the_outcomes(mine, theirs, scores, told):
    match, state = hadronize.new_match(2), State((mine, theirs), scores, (UP, DOWN, CHARM))
    chances = hadronize.win_chances(state)
    best = chances.index(max(chances))
    assert (
        make_view(match.table, match.rules, [0]).why(state, evaluated(match.table, state), best, 1 - best).plain == told
    )
