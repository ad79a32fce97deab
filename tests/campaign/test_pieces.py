"""What each upgrade, card and rival does."""

from random import Random

import pytest

import hadronize
from hadronize import BadInput, Flavor, Hadronized, Modded, State, Tunneled
from hadronize.campaign.entries import content
from hadronize.games.hadronize.drawing.animation import animate
from hadronize.games.hadronize.preview import outcome
from hadronize.games.hadronize.state import Energy, extend
from hadronize.games.hadronize.words import labels
from hadronize.games.view import make_view
from tests.helpers import read, record_text

RULES = {"beam": 3, "scoring": "pairs", "target": 200}
UP, DOWN, STRANGE, CHARM, TOP, BOTTOM = Flavor
UPGRADES, DECK = list(content().upgrades), list(content().deck)


class Collapse(hadronize.core.chance.Chance):
    def __init__(self, index=0):
        self.index = index

    def below(self, n):
        return self.index

    def trio(self, n):
        return 3, 4, 5


def position(pieces, yours, theirs, quark=(UP, DOWN, STRANGE), active=0, scores=(0, 10)):
    match = hadronize.new_match(2, seed=1, settings=RULES, mods=[f"campaign:{pieces}:"])
    chambers = tuple(tuple(int(count) for count in held.ljust(6, "0")) for held in (yours, theirs))
    fields = State(chambers, scores, quark, active, 1, 200)
    energy = Energy(((CHARM, TOP, BOTTOM),) * 2, "pairs")
    return match.rules, match.rules.begin_at(extend(tuple(fields), energy, match.state.extras.at_rest()), None)


def chambers(state):
    return tuple("".join(map(str, chamber)).rstrip("0") for chamber in state.chambers)


# The quark is up, down or strange, and becomes up. Then: your points, both chambers, and who moves next.
@pytest.mark.parametrize(
    ("pieces", "yours", "theirs", "observer", "expected"),
    [
        ("critical-mass", "4", "", 0, (30, "", "", 1)),
        ("critical-mass", "3", "", 0, (6, "", "", 1)),
        ("critical-mass,monopole", "41", "", 0, (3 * (10 + 12), "01", "", 1)),
        ("remnant", "3", "", 0, (6 + 3 + 3, "", "", 1)),
        ("crucible", "031", "1", 1, (0, "071", "", 1)),
        ("singularity", "3121", "", 0, (15, "002", "", 1)),
        ("toll", "", "2", 1, (3, "3", "", 1)),
        ("lodestone,fence", "1", "2", 1, (15, "", "", 1)),
        ("getaway", "", "3", 1, (0, "4", "", 0)),
        ("siphon+", "", "1", 1, (2, "2", "", 1)),
        ("dragnet", "", "1121", 1, (0, "6", "002", 1)),
        ("decoy,toll", "", "05", 1, (2, "02", "13", 1)),
        ("decoy", "", "02", 1, (0, "", "12", 1)),
        ("mirror", "", "", 1, (0, "3", "1", 1)),
        ("interference", "", "1202", 1, (0, "24", "0002", 1)),
        ("spark,triplet", "2", "", 0, (5 * (3 + 8), "", "", 1)),
        ("encore", "1", "", 0, (1, "", "", 0)),
        ("fission", "11", "", 0, (1, "04", "", 1)),
        ("spectrum", "1111", "", 0, (10, "0111", "", 1)),
        ("shower,cascade", "1124", "", 0, (1 + 3 + 1 + 6 + 3 + 9, "0004", "", 1)),
        ("prism", "1202", "", 0, (1 + 3, "0002", "", 1)),
        ("zeno", "02", "", 0, (3, "", "", 1)),
        ("long-shot", "2", "", 0, (9, "", "", 1)),
        ("long-shot", "21", "", 0, (3, "01", "", 1)),
        ("certainty", "311", "", 0, (6 + 6, "011", "", 1)),
        ("entangle", "1", "21", 0, (1, "4", "01", 1)),
        ("heavy-water", "2", "", 0, (3, "", "", 1)),
    ],
)
def test_an_upgrade_does_what_it_says_and_a_bonus_is_multiplied(pieces, yours, theirs, observer, expected):
    rules, state = position(pieces, yours, theirs)
    after = rules.advance(state, observer, Collapse())
    assert (after.scores[0], *chambers(after), after.active) == expected


@pytest.mark.parametrize(
    ("pieces", "yours", "observer", "expected"),
    [
        ("vault", "4", 0, (0, "5", 0)),
        ("recoil", "2", 0, (9, "", 0)),
        ("accretion", "02", 1, (0, "03", 0)),
        ("dividend", "332", 1, (8, "332", 0)),
        ("pressure", "03", 1, (0, "03", 1)),
    ],
)
def test_what_fires_in_a_rivals_turn_or_as_yours_begins(pieces, yours, observer, expected):
    rules, state = position(pieces, yours, "", active=1)
    after = rules.advance(state, observer, Collapse())
    assert (after.scores[0], chambers(after)[0], sum(badge.count for badge in after.extras.badges)) == expected


@pytest.mark.parametrize(
    ("pieces", "yours", "theirs", "observer"),
    [
        ("spark,relay,remnant,entangle,heavy-water,cascade,spectrum,triplet,shower", "142144", "346562", 0),
        ("relay,interference,fence,monopole,shower,remnant,cascade,spectrum,spark", "312124", "433265", 1),
    ],
)
def test_the_longest_chains_end_within_a_turns_limit(pieces, yours, theirs, observer):
    rules, state = position(pieces.replace(",", "+,") + "+", yours, theirs)
    assert 100 < len(rules.play(state, observer, Collapse())[1]) < 200


def test_a_steal_stalls_a_rivals_power_for_one_turn():
    match = hadronize.new_match(2, seed=1, settings={**RULES, "opening": 9}, mods=["campaign::power-7"])
    gains = set()
    while match.state.turn < 30:
        before, turn = match.state, match.submit(1)
        if turn.seat == 0:
            gains.add(
                (any(isinstance(each, Tunneled) for each in turn.events), turn.state.scores[1] - before.scores[1])
            )
    assert gains == {(True, 0), (False, 7)}


def random_table(seed):
    random = Random(seed)
    seats = [random.sample(UPGRADES + DECK, count) for count in (10, 2)]
    named = (",".join(name + "+" * random.randrange(2) for name in names) for names in seats)
    match = hadronize.new_match(
        2, seed=seed, settings={**RULES, "turn_limit": 24}, mods=[":".join(["campaign", *named])]
    )
    while not match.result:
        match.submit(random.choice(match.rules.moves(match.state)))
    return match


def test_any_build_plays_and_every_piece_acts_and_the_previews_count_them():
    acted = set()
    for seed in range(60):
        match = random_table(seed)
        for state, step in zip([match.opening, *(each.state for each in match.steps)], match.steps, strict=False):
            acted |= {event.mod for event in step.events if isinstance(event, Modded)}
            acted |= {event.card for event in step.events if isinstance(event, hadronize.Played)}
            if seed < 12 and not state.question and step.move < 100 and step.state.turn > state.turn:
                flavor = state.beam[step.move // 10][step.chance[0]]
                ahead, me = outcome(match.rules, state, step.move, flavor), state.active
                if ahead and ahead.contested_by is None and step.state.active != me:
                    gain = sum(count for *deed, count in ahead.deeds if deed == [me, "score"])
                    assert gain == step.state.scores[me] - state.scores[me]
    assert {name.rstrip("+") for name in acted} >= {*UPGRADES, *DECK}
    assert read(record_text(match)).match.state == match.state


def test_each_upgrade_is_seen_to_fire_in_turn():
    rules, state = position("triplet,spark,spectrum,fission", "21", "")
    after, events = rules.play(state, 0, Collapse())
    steps = animate(rules, state, hadronize.Turn(1, 0, 0, (), events, after), by_person=True)
    fired = [(step.beat.fired, step.state.scores[0]) for step in steps if step.beat.kind == "fire"]
    assert fired == [("spark", 11), ("spectrum", 14), ("triplet", 70), ("fission", 70)]


def test_there_are_enough_and_each_has_a_better_variant_that_differs():
    known = content()
    assert len(UPGRADES) >= 30 and len(known.rivals) >= 8 and len({each.emblem for each in known.rivals.values()}) >= 8
    assert all(known.cards[name].face.text != known.cards[f"{name}+"].face.text for name in UPGRADES + DECK)
    assert all(
        sum(each.family is family and not each.unlock for each in known.upgrades.values()) >= 6
        for family in known.families
    )


@pytest.mark.parametrize(("mod", "told"), [("campaign:vault", "2 to 6 seats"), ("campaign:nope:", "no piece 'nope'")])
def test_a_bad_table_is_refused(mod, told):
    with pytest.raises(BadInput, match=told):
        hadronize.new_match(2, mods=[mod])


def picks_of(rival, seats=2):
    """Each of the rival's picks in three games, as the match, the state, the observer and the quark."""
    for seed in range(3):
        match = hadronize.play([f"rival:{rival}", *["ev"] * (seats - 1)], seed=seed, settings={**RULES, "target": 25})
        for state, turn in zip(match.states, match.timeline, strict=False):
            if turn.seat == 0:
                yield match, state, turn.move % 10, state.beam[turn.move // 10]


def pile(state, seat, quark):
    return max(state.chambers[seat][flavor] for flavor in quark)


STYLES = {
    "neutrino": lambda match, state, seat, quark: seat == 0 or pile(state, seat, quark) >= 3,
    "proton": lambda match, state, seat, quark: seat != 0 or pile(state, 0, quark) not in (1, 2, 3, 4),
    "axion": lambda match, state, seat, quark: seat != 0 or all(pile(state, 1, each) < 2 for each in state.beam),
    "kaon": lambda match, state, seat, quark: (seat == 0) == (state.turn % 4 == 3),
    "charmonium": lambda match, state, seat, quark: CHARM in quark or all(CHARM not in each for each in state.beam),
    "phonon": lambda match, state, seat, quark: state.turn == 1 or seat != match.timeline[state.turn - 2].move % 10,
}


@pytest.mark.parametrize("rival", STYLES)
def test_a_rival_plays_as_it_declares(rival):
    assert all(STYLES[rival](*pick) for pick in picks_of(rival))
    assert not all(STYLES[rival](*pick) for pick in picks_of("cyclotron"))


def test_the_styles_that_are_only_leanings_show():
    def count(rival, kind):
        matches = {id(match): match for match, *_ in picks_of(rival)}.values()
        turns = [turn for match in matches for turn in match.timeline if turn.seat == 0]
        return sum(isinstance(event, kind) for turn in turns for event in turn.events) / len(turns)

    assert count("positron", Tunneled) > 1.2 * count("lambda", Tunneled)
    assert count("lambda", Hadronized) > 1.2 * count("cyclotron", Hadronized)
    assert all(seat == 0 or state.scores[seat] == max(state.scores[1:]) for _, state, seat, _ in picks_of("tokamak", 3))


def test_a_finish_by_power_is_told_and_a_label_hides_neither_a_score_nor_a_steal():
    match = hadronize.new_match(2, seed=1, settings={**RULES, "target": 9}, mods=["campaign::power-9"])
    turn = match.submit(0)
    assert (
        make_view(match.table, match.rules).gist(match, turn).plain.endswith(f", and {match.players[1].name} scored 9.")
    )
    rules, state = position("entangle", "1", "3")
    assert "+1 steal 5" in [form.plain for form in labels(outcome(rules, state, 0, UP), 0, int)]
