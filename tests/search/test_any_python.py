"""A seed plays the same game on every Python, though `sum` rounds floats differently from 3.12 on."""

import builtins
import math
import sys
from functools import reduce
from operator import add

import pytest

import hadronize
from hadronize.campaign.run import Run
from hadronize.games import DEFAULT
from hadronize.session.unattended import play_run

CARDS, HIGH_ENERGY = (
    {"settings": DEFAULT.presets[name].settings, "mods": DEFAULT.presets[name].mods}
    for name in ("cards", "high-energy")
)


@pytest.fixture
def rounded_sums(monkeypatch):
    """The places where Hadronize calls `sum` on floats whose order matters."""
    places = set()

    def checked_sum(values, start=0):
        total = reduce(add, values := [start, *values])
        if isinstance(total, float) and total != math.fsum(values):
            places.add(f"{(frame := sys._getframe(1)).f_code.co_filename}:{frame.f_lineno}")
        return total

    monkeypatch.setattr(builtins, "sum", checked_sum)
    return places


@pytest.mark.parametrize(
    ("players", "rules"),
    [
        (["expert", "ev", "search:20"], {}),
        (["expert", "ev", "search:20", "ev"], {"mods": ["bosons"]}),
        (["expert", "ev", "search:20"], CARDS),
        (["expert", "ev", "search:20", "rival:axion"], HIGH_ENERGY),
        (["bot", "search:50"], {"game": "black-hole"}),
    ],
    ids=["standard", "bosons", "cards", "high energy", "black hole"],
)
def test_no_stock_bot_depends_on_how_sum_rounds(rounded_sums, players, rules):
    assert hadronize.play(players, seed=1, **rules).result and not rounded_sums


def test_no_rival_does(rounded_sums):
    assert list(play_run(Run(1, 5), "ev")) and not rounded_sums
