import math
from fractions import Fraction
from functools import cache, reduce
from itertools import permutations

import pytest

import hadronize
from hadronize.core.chance import Recorded
from hadronize.games.black_hole.rules import NEIGHBORS
from hadronize.games.black_hole.triangle import move_cursor as press
from hadronize.games.view import Picture, make_view


def test_cells_touch_when_their_centers_are_one_apart():
    centers = [(column + row / 2, row * math.sqrt(3) / 2) for row in range(6) for column in range(6 - row)]
    for one, other in permutations(range(21), 2):
        assert (other in NEIGHBORS[one]) == math.isclose(math.dist(centers[one], centers[other]), 1)


def test_the_lower_sum_around_the_hole_wins():
    match = hadronize.new_match(2, game="black-hole")
    for cell in (18, *range(18), 19):
        match.submit(cell)
    assert match.result[:4] == ("won", 0, 20, (1, 10))
    ending = make_view(match.table, match.rules).ending(match.state)
    assert [line.plain.strip() for line in ending] == [
        "Cell 21 is the black hole. It swallows:",
        "p0  [1] = 1",
        "p1  (10) = 10",
    ]


def test_equal_sums_draw():
    assert hadronize.play([lambda state: state.empty[0]] * 2, game="black-hole").result[:4] == (
        "draw",
        None,
        20,
        (10, 10),
    )


def test_shuffled_tokens_are_shown_first_and_each_used_once():
    match = hadronize.play(["rng", "rng"], game="black-hole", seed=1, settings={"tokens": "shuffled"})
    values = [turn.events[0].value for turn in match.timeline]
    assert values == [match.before(turn.turn).token for turn in match.timeline]
    assert sorted(values[::2]) == sorted(values[1::2]) == list(range(1, 11)) != values[::2]


def test_the_bot_beats_rng_nine_times_in_ten():
    games = [hadronize.play(["bot", "rng"][:: 1 - seed % 2 * 2], game="black-hole", seed=seed) for seed in range(100)]
    assert sum(game.result.winner == seed % 2 for seed, game in enumerate(games)) >= 90


@pytest.mark.parametrize(("tokens", "empty", "seeds"), [("ordered", 8, 1), ("ordered", 7, 4), ("shuffled", 6, 5)])
def test_the_bot_plays_the_end_as_well_as_brute_force(tokens, empty, seeds):
    def worth(state, move):
        draws = max(1, len(state.hands[1 - state.active])) if state.shuffled else 1
        return -Fraction(sum(value(rules.play(state, move, Recorded([draw]))[0]) for draw in range(draws)), draws)

    @cache
    def value(state):
        if rules.over(state):
            return {None: 0, state.active: 1}.get(rules.winner(state), -1)
        return max(worth(state, move) for move in state.empty)

    choices = 0
    for seed in range(seeds):
        match = hadronize.play(["bot", "bot"], game="black-hole", seed=seed, settings={"tokens": tokens})
        rules = match.rules
        for turn in match.timeline[21 - empty :]:
            state = match.before(turn.turn)
            assert worth(state, turn.move) == value(state)
            choices += len({worth(state, move) for move in state.empty}) > 1
    assert choices


def test_arrows_and_digits_move_the_cursor():
    match = hadronize.new_match(2, game="black-hole")
    match.submit(0)
    scene = Picture(match.state, cursor=2)
    for key, cell in (
        ("down", 8),
        ("down", 12),
        ("up", 8),
        ("left", 7),
        ("2", 1),
        ("1", 20),
        ("1", 20),
        ("enter", 20),
        ("7", 6),
    ):
        scene = press(scene, key)
        assert scene.cursor == cell
    assert press(scene, "enter") == 6
    for typed in ("22", "99", "0", "1"):
        assert isinstance(reduce(press, [*typed, "enter"], Picture(match.state, cursor=5)), Picture)


def test_the_cursor_skips_taken_cells_and_reaches_every_empty_one():
    for state in hadronize.play(["rng", "rng"], game="black-hole", seed=1).states[:-1]:
        for cell in state.empty:
            assert {press(Picture(state, cursor=cell), key).cursor for key in ("up", "down", "left")} <= set(
                state.empty
            )
        assert {press(Picture(state, cursor=cell), "right").cursor for cell in state.empty} == set(state.empty)


def test_a_stock_bot_that_is_called_with_a_bare_state_makes_the_moves_of_release_1_1():
    states = hadronize.play(["rng", "rng"], game="black-hole", seed=1).states[:12]
    assert [hadronize.bot("rng")(state) for state in states] == [17, 4, 14, 3, 4, 10, 7, 1, 0, 2, 6, 0]
