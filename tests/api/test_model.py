import gc
import random

import numpy as np
import pytest

import hadronize
from hadronize import BadInput, Flavor, IllegalMove, State, TooManyOutcomes
from hadronize.core.chance import Deal
from tests.helpers import write

STATE = State(((1, 0, 0, 0, 0, 0), (2, 0, 0, 0, 0, 0)), (0, 0), (Flavor.TOP, Flavor.UP, Flavor.DOWN))


def outcomes(source=None, move=1):
    mods = [write("mod.py", f"from hadronize import *\n{source}")] if source else []
    return hadronize.new_match(2, mods=mods).model.outcomes(STATE, move)


def test_superpositions_that_differ_only_in_order_are_one_outcome():
    assert [chance for chance, _ in outcomes()] == pytest.approx([1 / 60] * 60)
    assert all(list(after.superposition) == sorted(after.superposition) for _, after in outcomes())


def test_a_mod_that_reads_the_order_gets_every_order():
    source = "def before(e, s):\n if isinstance(e, Appeared) and e.superposition[0] == 5: return e._replace(seat=0)"
    assert sum(chance for chance, after in outcomes(source) if after.active == 0) == pytest.approx(1 / 6)


def test_a_mods_draws_are_listed_or_said_to_be_too_many():
    gift = "def after(e, s, c):\n if isinstance(e, Tunneled) and c.below({}) == 0: return Hadronized(0, Flavor.UP, 4)"
    assert sum(chance for chance, after in outcomes(gift.format(4)) if after.scores[0]) == pytest.approx(1 / 12)
    for source in (gift.format(10**9), "def after(e, s, c):\n while c.below(2) == 0: pass"):
        with pytest.raises(TooManyOutcomes, match="step"):
            outcomes(source)


@pytest.mark.parametrize("mods", [[], ["steal-again"]])
def test_no_deal_can_be_reached_from_a_bots_context(mods):
    contexts = []
    hadronize.play([lambda state, context: contexts.append(context) or 0, "ev"], seed=987654321, mods=mods)
    seen, todo = set(), [contexts[-1]]
    while todo:
        value = todo.pop()
        assert not isinstance(value, Deal | hadronize.Match) and value != 987654321
        if id(value) not in seen and not callable(value):
            seen.add(id(value))
            todo += gc.get_referents(value)
    assert len(seen) > 20


def test_step_takes_its_chance_from_the_generator_alone():
    first, second = (hadronize.new_match(2, seed=seed).model for seed in (1, 2))
    assert first.step(STATE, 1, random.Random(5)) == second.step(STATE, np.int64(1), random.Random(5))


@pytest.mark.parametrize(
    ("state", "options", "told"),
    [
        (STATE, {"seats": 3}, "2 seats, not 3"),
        (STATE, {"game": "dreidel"}, "not a state of Dreidel"),
        (STATE, {"settings": {"target": 12}}, "target=10"),
        (STATE._replace(superposition=()), {}, "three different"),
        (STATE._replace(active=2), {}, "not a seat"),
        (STATE._replace(scores=(0, -1)), {}, "not a score"),
        (STATE._replace(chambers=((1,), (2,))), {}, "six counts"),
        (STATE._replace(chambers=None), {}, "cannot be"),
        (STATE._replace(target=501), {}, "1 to 500"),
        (hadronize.DreidelState(1, 0, 5, (1, 1), (0,)), {"game": "dreidel"}, "does not move"),
        (hadronize.BlackHoleState(1, 0, (None,) * 21, ((1,), (1,)), 1), {"game": "black-hole"}, "fill all"),
    ],
)
def test_a_position_that_cannot_be_is_refused(state, options, told):
    with pytest.raises(BadInput, match=told):
        hadronize.new_match(**{"seats": 2} | options, state=state)


def test_a_position_may_be_written_with_lists_and_arrays():
    loose = State(np.array(STATE.chambers), [0, 0], [4, 0, 1], turn=40)
    match = hadronize.new_match(2, seed=1, state=loose)
    assert hash(match.state) == hash(STATE._replace(turn=40)) and match.submit(0).turn == 40


def test_numpys_numbers_are_taken():
    three = np.int64(3)
    assert hadronize.new_match(three, seed=three).state == hadronize.new_match(3, seed=3).state
    plain = hadronize.run_arena(["ev", "rng"], games=3, seats=3, seed=3, jobs=1, settings={"target": 3})
    options = {"jobs": np.uint8(1), "move_time": np.float32(1), "settings": {"target": three}}
    assert hadronize.run_arena(["ev", "rng"], games=three, seats=three, seed=three, **options) == plain
    tested = hadronize.run_arena(["ev", "rng"], games=2, sprt={"elo1": three, "beta": np.float32(0.25)}).as_dict()
    assert (tested["sprt"]["elo1"], tested["sprt"]["beta"]) == (3, 0.25)
    for seed in (True, np.True_, np.float64(3), np.int64(-1)):
        with pytest.raises(BadInput, match="not a seed"):
            hadronize.new_match(2, seed=seed)


@pytest.mark.parametrize(("seat", "flavor"), [(0, -1), (0, 6), (-1, 0), (2, 0)])
def test_after_refuses_what_is_not_there(seat, flavor):
    with pytest.raises(IllegalMove, match="There is no"):
        STATE.after(seat, flavor)


def test_a_stock_bot_says_what_it_cannot_do():
    with pytest.raises(BadInput, match="Did you mean 'expert'"):
        hadronize.bot("expret")
    with pytest.raises(BadInput, match="no stock bot"):
        hadronize.bot("ev", game="dreidel")
    with pytest.raises(BadInput, match="takes a state of Hadronize"):
        hadronize.bot("ev")(hadronize.new_match(2, game="dreidel").state)
    with pytest.raises(IllegalMove, match="over"):
        hadronize.bot("expert")(STATE._replace(scores=(10, 0)))
