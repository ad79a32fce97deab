import re
import statistics
from itertools import combinations

import pytest

import hadronize
from hadronize import BadInput, Flavor, State
from hadronize.coach.review import review
from tests.helpers import lines_of, run

HUMAN = ("-s", 5, "-p", "Al:human", "-p", "Bo:bot")


def test_win_chances_are_exact_where_every_outcome_wins():
    state = State(((1, 1, 1, 0, 0, 0), (0,) * 6), (8, 0), (Flavor.UP, Flavor.DOWN, Flavor.STRANGE))
    mine, theirs = hadronize.win_chances(state)
    assert mine == 1 > theirs > 0


@pytest.mark.parametrize(
    "change", [{"target": 15}, {"superposition": ()}, {"active": 2}, {"scores": (10, 0)}, {"scores": (0,)}]
)
def test_win_chances_refuses_what_it_cannot_rate(change):
    with pytest.raises(BadInput):
        hadronize.win_chances(hadronize.new_match(2, seed=1).state._replace(**change))


def luck(match):
    return match.table.evaluator().luck(match.states, [turn.move for turn in match.timeline])


def luck_of_the_draws(match):
    """Seat 0's, with two players: what each superposition and each collapse gave, less its average."""

    def chance(state, move):
        return abs(state.active - hadronize.win_chances(state)[move])

    def under_best_play(state):
        return abs(state.active - max(hadronize.win_chances(state)))

    def before_the_draw(state):
        if max(state.scores) >= 10:
            return state.scores[0] >= 10
        return statistics.mean(under_best_play(state._replace(superposition=trio)) for trio in combinations(Flavor, 3))

    total = 0
    for state, turn in zip(match.states, match.timeline, strict=False):
        total += under_best_play(state) - before_the_draw(state)
        total += before_the_draw(turn.state) - chance(state, turn.move)
    return total


def test_the_luck_that_an_arena_subtracts_is_what_the_draws_gave():
    for seed in range(3):
        match, total = hadronize.play(["ev", "rng", "charm"], seed=seed), 0
        coach = match.table.evaluator()
        for state, turn in zip(match.states, match.timeline, strict=False):
            draws = [coach.best(state._replace(superposition=trio))[1][0] for trio in combinations(Flavor, 3)]
            total += coach.best(state)[1][0] - statistics.mean(draws)
            total += coach.standing(turn.state)[0] - coach.choices(state)[turn.move][0]
        assert luck(match)[0] == pytest.approx(total, abs=1e-9)


def test_the_luck_in_a_review_is_what_the_draws_gave():
    games = [hadronize.play(["expert", "rng"][:: 1 - seed % 2 * 2], seed=seed) for seed in range(4)]
    for match in games:
        # They differ only by how far the estimate of the opening is from that of its twenty draws.
        assert review(match).accounts[0].luck == pytest.approx(luck_of_the_draws(match), abs=0.01)


@pytest.mark.parametrize("seats", [2, 4])
def test_a_review_charges_each_seat_for_its_own_moves(seats):
    match = hadronize.play(["expert", *["rng"] * (seats - 1)], seed=2)
    found = review(match)
    for seat, account in enumerate(found.accounts):
        rated = [(hadronize.win_chances(match.before(turn.turn)), turn) for turn in match.timeline if turn.seat == seat]
        assert account.own_play == pytest.approx(sum(chances[turn.move] - max(chances) for chances, turn in rated))
        assert account.result == (seat == match.result.winner)
        assert account.luck == pytest.approx(luck(match)[seat], abs=0.05)
    assert found.accounts[0].own_play == 0 > found.accounts[1].own_play
    assert all((move.grade is not None) == (move.loss >= 0.03 / seats) for move in found.moves)


def test_accuracy_halves_for_each_three_and_a_half_percent_lost_a_move():
    match = hadronize.play(["expert", "rng"], seed=2)
    rated = [(hadronize.win_chances(match.before(turn.turn)), turn.move) for turn in match.timeline[1::2]]
    lost = statistics.mean(max(chances) - chances[move] for chances, move in rated)
    assert (review(match).accuracy(0), review(match).accuracy(1)) == (1, pytest.approx(0.5 ** (lost / 0.035)))
    assert review(hadronize.new_match(2)).accuracy(0) is None


def test_luck_averages_zero_and_explains_most_of_a_result():
    games = [hadronize.play(["ev", "ev"], seed=seed) for seed in range(60)]
    lucks = [luck(game)[0] for game in games]
    assert abs(statistics.mean(lucks)) < 3 * statistics.stdev(lucks) / len(lucks) ** 0.5
    assert statistics.correlation(lucks, [game.result.winner == 0 for game in games]) > 0.9


def test_a_hint_is_shown_and_recorded():
    done = run(*HUMAN, "--json", typed="h\n1\n1\nq\n")
    assert [line.get("hinted") for line in lines_of(done.stdout)[1:]] == [True, None, None, None]
    chance = hadronize.win_chances(hadronize.new_match(2, seed=5).state)[0]
    assert f"{chance:.1%}" in done.stderr


def test_the_tutor_stops_a_costly_move_once():
    match = hadronize.new_match(2, seed=8)
    good, bad = hadronize.win_chances(match.state)
    assert good - bad > 0.03
    table = ("-s", 8, "-p", "Al:human", "-p", "Bo:human", "--tutor", "--json")
    for typed, moves in (("2\nq\n", []), ("2\n2\nq\n", [1]), ("2\n1\nq\n", [0]), ("1\nq\n", [0])):
        done = run(*table, typed=typed)
        assert [line["move"] for line in lines_of(done.stdout)[1:]] == moves
        assert ("Tutor:" in done.stderr) == typed.startswith("2")


def test_luck_is_adjusted_only_under_the_standard_rules():
    refused = run("arena", "ev", "rng", "--mod", "confinement", "--luck-adjusted", code=2)
    assert "only the standard rules" in refused.stderr


def test_review_in_words_and_json():
    run("-s", 5, "-p", "Al:rng", "-p", "Bo:expert", "--record", "game.jsonl")
    text = run("review", "game.jsonl").stdout
    assert "Bo played flawlessly" in text and "Better to pick" in text and "100% " in text
    (found,) = lines_of(run("review", "game.jsonl", "--json").stdout)
    assert len(found["chances"]) == len(found["moves"]) + 1 == found["turns"] + 1
    drawn = luck_of_the_draws(hadronize.play(["rng", "expert"], seed=5))
    assert [player["luck"] for player in found["players"]] == pytest.approx([drawn, -drawn], abs=0.01)


def test_the_review_of_a_large_table_has_a_row_for_each_player():
    table = ("-s", 8, "-p", "a:bot", "-p", "b:bot", "-p", "c:bot", "--record", "game.jsonl")
    run(*table)
    rows = re.findall(r"^(.) [▁-█]{25}(.) +(\d+)%$", run("review", "game.jsonl").stdout, re.MULTILINE)
    assert rows == [("a", "█", "100"), ("b", "▁", "0"), ("c", "▁", "0")]
