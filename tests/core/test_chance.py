import pytest

from hadronize import BadInput
from hadronize.core.chance import Deal, mulberry32, parse_seed


def test_mulberry32_gives_the_published_outputs_from_any_start():
    assert mulberry32(8, 0, 4) == [671282643, 2685180315, 1291344547, 2989100903]
    assert mulberry32(8, 2, 2) == [1291344547, 2989100903]


@pytest.mark.parametrize("seed", [8, None])
def test_a_deal_taken_back_draws_the_same_again(seed):
    deal = Deal(seed)
    first = [deal.below(1000) for _ in range(100)]
    del deal.drawn[30:]
    assert [deal.below(1000) for _ in range(70)] == first[30:]


def test_deals_without_a_seed_differ():
    one, other = Deal(None), Deal(None)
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
