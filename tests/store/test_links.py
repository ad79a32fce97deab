import json
import random
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from pathlib import Path

import pytest

import hadronize
from hadronize import BadInput
from hadronize.core.match import Match
from hadronize.core.table import Player
from hadronize.store.links import CHALLENGE, DAMAGED, NEWER, REVIEW, make_link, read_link
from tests.helpers import ROOT, write
from tests.mods.tables import at_random

TRAP = "open('ran', 'w').close()\ndef choose(state):\n    return 0\ndef after(event, state):\n    pass\n"


def named(match, *players):
    match.table = match.table._replace(players=tuple(Player(*each.split(":", 1)) for each in players))
    return match


def changed(link, **changes):
    game = json.loads(zlib.decompressobj().decompress(urlsafe_b64decode(link.partition(".")[2]))) | changes
    return "#game=1." + urlsafe_b64encode(zlib.compress(json.dumps(game).encode()) + bytes(3)).decode().rstrip("=")


@pytest.fixture(scope="module")
def link():
    return make_link(REVIEW, named(at_random(2, 5), "You:human", "Bohr:ev"), 0)


@pytest.mark.parametrize(
    "rules", [{}, {"game": "black-hole"}, {"game": "dreidel"}, {"mods": ["bosons"], "settings": {"first_cards": 2}}]
)
@pytest.mark.parametrize("seeded", [True, False])
def test_a_link_gives_the_game_back(rules, seeded):
    match = hadronize.new_match(2, seed=0, **rules)
    match, pick = Match(match.table._replace(seed=0 if seeded else None), match.rules), random.Random(1)
    while not match.result:
        match.submit(pick.choice(match.rules.moves(match.state)))
    text = make_link(REVIEW, match, 1)
    found = read_link(f"https://example.org/quarks/{text}")
    assert (found.match.steps, found.match.result, found.seat) == (match.steps, match.result, 1)
    assert found.fragment == text and text[-1] == "A" and len(text) < (400 if seeded else 2000)


def test_help_and_a_forfeit_are_not_hidden():
    match = hadronize.new_match(2, seed=1)
    match.submit(0), match.undo(1), match.submit(1), match.mark_hinted(), match.forfeit(0)
    found = read_link(make_link(REVIEW, match, 0)).match
    assert found.result == match.result and found.result.undos == 1 and found.timeline[0].hinted


def test_a_challenge_seats_you_against_stock_bots_only():
    match = named(at_random(4, 2), "Al:cmd:rm x", "You:human", "Bo:expert", "Cy:guest")
    found = read_link(make_link(CHALLENGE, match, 1))
    assert [name for name, _ in found.match.players] == ["Al", "Your friend", "Bo", "Cy"]
    assert found.challenge_table.players == (("Al", "ev"), ("You", "human"), ("Bo", "expert"), ("Cy", "ev"))
    assert found.challenge_table.seed == 2


@pytest.mark.parametrize(
    "sent",
    [lambda text: f"<https://x.org/{text}>.", lambda text: f" {text[:60]}\r\n  {text[60:]}\n", lambda text: text[1:]],
)
def test_a_link_is_found_as_people_paste_it(link, sent):
    assert read_link(sent(link)).fragment == link == read_link(link.replace("=", "%3D")).fragment


def test_no_cut_or_changed_letter_gives_another_game(link):
    pick, whole = random.Random(1), read_link(link).match.steps
    for at in range(1, len(link)):
        for damaged in (link[:at], link[:at] + link[at + 1 :], link[:at] + pick.choice("aZ3_-") + link[at + 1 :]):
            try:
                assert read_link(damaged).match.steps == whole
            except BadInput as error:
                assert str(error) in (DAMAGED, NEWER)


def test_no_link_names_outside_code(link):
    trap = write("trap.py", TRAP)
    kinds = [
        {"players": [{"name": "A", "kind": kind}, {"name": "B", "kind": "ev"}]} for kind in (trap, "cmd:x", "guest")
    ]
    for changes in (*kinds, {"mods": [trap]}, {"mods": ["os"]}, {"mods": [trap], "settings": {"x": 1}}):
        with pytest.raises(BadInput, match="damaged"):
            read_link(changed(link, **changes))
    assert not Path("ran").exists()
    with pytest.raises(BadInput, match="never names outside code"):
        make_link(REVIEW, at_random(2, 1, [trap]), 0)


def test_any_value_in_any_place_is_refused_plainly_or_is_harmless(link):
    keys = "game", "seed", "settings", "mods", "players", "seat", "moves", "chance", "hinted", "undos", "forfeited"
    with pytest.raises(BadInput, match="damaged"):  # It is too large to unpack, so its key makes no difference.
        read_link(changed(link, hinted=[0] * 10**6))
    for key in keys:
        for value in (None, True, -1, 10**30, 1.5, "x", [], [None], [[], {}], {"x": []}, [0] * 50_000):
            try:
                assert read_link(changed(link, **{key: value})).match.result
            except BadInput as error:
                assert str(error) in (DAMAGED, NEWER)


def test_a_newer_link_says_so(link):
    for text in (link.replace("=1.", "=2."), changed(link, game="pig")):
        with pytest.raises(BadInput, match="newer Hadronize"):
            read_link(text)


def test_the_links_of_version_1_still_open():
    found = [read_link(line) for line in (ROOT / "tests/fixtures/links-1.txt").read_text().splitlines()]
    assert [(each.purpose, each.match.result.scores) for each in found] == [(REVIEW, (8, 10)), (CHALLENGE, (14, 8, 0))]
    unseeded, cards = (
        read_link(line).match for line in (ROOT / "tests/fixtures/links-1-more-keys.txt").read_text().split()
    )
    assert (unseeded.seed, unseeded.result.forfeited, unseeded.undos, unseeded.timeline[0].hinted) == (None, 0, 1, True)
    assert (cards.table.mods, cards.result.scores) == (("bosons", "particle-zoo"), (8, 46))
