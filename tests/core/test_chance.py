import pytest

from hadronize import BadInput
from hadronize.core.chance import new_deal, parse_seed


def test_mulberry32_gives_the_published_outputs():
    deal = new_deal(8)
    assert [deal.below(2**32) for _ in range(4)] == [671282643, 2685180315, 1291344547, 2989100903]


def test_a_remembered_draw_leaves_the_deal_where_a_fresh_one_would():
    def pair(chance):
        return chance.below(100), chance.below(100)

    first, second = new_deal(8), new_deal(8)
    assert (first.draw(pair), first.below(100)) == (second.draw(pair), second.below(100)) == ((15, 62), 30)
    assert new_deal(8).draw(lambda chance: chance.below(10)) == 1


@pytest.mark.parametrize("seed", [8, None])
def test_a_deal_taken_back_draws_the_same_again(seed):
    deal = new_deal(seed)
    first = [deal.below(1000) for _ in range(100)]
    del deal.drawn[30:]
    assert [deal.below(1000) for _ in range(70)] == first[30:]


def test_deals_without_a_seed_differ():
    one, other = new_deal(None), new_deal(None)
    assert [one.below(6) for _ in range(60)] != [other.below(6) for _ in range(60)]


@pytest.mark.parametrize(("text", "seed"), [("0", 0), (" 12 ", 12), ("4294967295", 2**32 - 1), ("007", 7), (5, 5)])
def test_seeds(text, seed):
    assert parse_seed(text) == seed


@pytest.mark.parametrize(
    "text",
    ["-1", "1.5", "1e3", "0x10", "4294967296", "", "+1", "1_0", "٣", "9" * 5000, -1, True],
    ids=lambda text: ascii(text)[:12],
)
def test_refused_seeds(text):
    with pytest.raises(BadInput, match="0 to 4294967295"):
        parse_seed(text)
