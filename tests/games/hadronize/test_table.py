"""The table says what is true, at any size."""

import random
import re
import statistics
from itertools import product

import pytest

import hadronize
from hadronize import Flavor, Hadronized, State, Tunneled
from hadronize.coach.advising import evaluated
from hadronize.core.chance import Recorded
from hadronize.draw.box import Box
from hadronize.draw.canvas import Canvas
from hadronize.games.hadronize.drawing.layout import lay_out
from hadronize.games.hadronize.drawing.piles import pile
from hadronize.games.view import Picture
from tests.helpers import write
from tests.pictures import PALETTES, draw, frame_of, played, rows_of, text_in

LONG = [f"{letter * 19}!" for letter in "ABCDEF"]
WIDE = [f"{'量' * 9}-{seat}" for seat in range(6)]


def cells(frame, state, box, palette, **scene):
    """The text in each cell, by seat and flavor."""
    canvas = Canvas(box.right, box.bottom, palette)
    frame.board.draw(canvas, box, Picture(state, cursor=state.active, **scene))
    layout = lay_out(box, len(state.scores), frame.view.name_width, tuple(sorted(state.superposition)))
    return {
        (seat, flavor): text_in(canvas, layout.cell(place, flavor))
        for place, seat in enumerate(frame.view.order)
        for flavor in Flavor
    }


@pytest.mark.parametrize("mods", [[], ["confinement"], ["chain-reaction", "steal-again"]], ids=str)
def test_every_lit_cell_says_what_playing_it_does(mods):
    pick = random.Random(str(mods))
    for seed in range(40):
        seats = pick.randint(2, 6)
        match = played(seats, seed, mods=mods, settings={"opening": pick.choice((4, 20)), "turn_limit": 20})
        frame = frame_of(match, pick.choice((None, LONG, WIDE)), order=pick.sample(range(seats), seats))
        state = pick.choice(match.states[:-1])
        box = Box(0, 0, pick.choice((40, pick.randint(40, 180))), pick.randint(seats + 2, 50))
        for (seat, flavor), text in cells(frame, state, box, pick.choice(PALETTES)).items():
            said = re.findall(r"score \d+|steal \d+|stays", re.sub(r"(?<=[el])(?=\d)", " ", text))
            if flavor not in state.superposition:
                assert not said
                continue
            events = match.rules.play(state, seat, Recorded([state.superposition.index(flavor), 0, 1, 2]))[1]
            verbs = {Hadronized: "score", Tunneled: "steal"}
            done = [f"{verbs[type(event)]} {event.count}" for event in events if type(event) in verbs] or ["stays"]
            is_short = len(done) > 1 and f"+{done[1].removeprefix('score ')} {done[0]}" in text
            assert is_short or said in (done, done[-1:]), (box, text)


def test_a_cell_does_not_guess_at_a_mods_draw():
    mod = write("coin.py", "def before(event, state, context): context.below(2)")
    match = hadronize.new_match(2, seed=1, mods=[mod])
    assert (
        sum("?" in text for text in cells(frame_of(match), match.state, Box(0, 0, 80, 19), PALETTES[0]).values()) == 6
    )


@pytest.mark.parametrize("box", [Box(0, 0, 40, 4), Box(0, 0, 80, 12), Box(0, 0, 80, 19), Box(0, 0, 154, 50)], ids=str)
def test_a_pile_of_any_size_can_be_counted(box):
    frame = frame_of(hadronize.new_match(2))
    for palette in PALETTES[::4]:
        for count in (*range(1, 13), 25, 99):
            state = State(((count, 0, 0, 0, 0, 0), (0,) * 6), (0, 0), (Flavor.TOP, Flavor.DOWN, Flavor.CHARM))
            cell = lay_out(box, 2, 2, tuple(sorted(state.superposition))).cell(0, Flavor.UP)
            cell = cell.columns(1, cell.width - 1) if cell.width <= 8 else cell
            if (found := pile(count, cell, palette)).counted:
                assert str(count) in cells(frame, state, box, palette)[0, Flavor.UP]
            else:
                assert len(set(found.places)) == count <= 9
                assert all(cell.holds(int(place.real), int(place.imag) // 2) for place in found.places)


@pytest.mark.parametrize("palette", PALETTES[::3])
def test_a_pile_never_looks_smaller_for_growing(palette):
    for width, height in product(range(5, 30, 2), range(1, 11)):
        piles = [pile(count, Box(0, 0, width, height), palette) for count in range(1, 14)]
        assert len({each.size for each in piles}) == 1
        assert [len(set(each.places)) for each in piles] == sorted(len(set(each.places)) for each in piles)
        widths = [max(at.real for at in each.places) - min(at.real for at in each.places) for each in piles]
        assert widths[:6] == sorted(widths[:6]), (width, height)


@pytest.mark.parametrize("box", [Box(0, 0, 80, 10), Box(0, 0, 80, 19), Box(0, 0, 154, 50)], ids=str)
def test_under_pairs_each_pile_shows_its_worth_and_the_labels_follow_the_quark_in_hand(box):
    settings = {"beam": 2, "scoring": "pairs", "target": 99}
    start = State(((1, 2, 3, 4, 5, 6), (6, 5, 4, 3, 2, 1)), (0, 0), tuple(Flavor)[:3], target=99)
    match = hadronize.new_match(2, seed=1, state=start, settings=settings)
    for quark, flavors in enumerate(match.state.beam):
        canvas, frame = Canvas(box.right, box.bottom, PALETTES[-4]), frame_of(match)
        frame.board.draw(canvas, box, Picture(match.state, cursor=10 * quark))
        layout = lay_out(box, 2, 2, tuple(sorted(flavors)))
        for seat, flavor in product(range(2), Flavor):
            text, held = text_in(canvas, layout.cell(seat, flavor)), start.chambers[seat][flavor]
            assert ("score" in text or "steal" in text) == (flavor in flavors)
            worth, rows = held * (held + 1) // 2, text.splitlines()
            if "steal" in text:  # Points beside the word would read as the thief's gain.
                assert rows[-1].strip(" ●┊") in (f"steal {held + 1}", f"{held} steal {held + 1}"), text
                assert len(rows) < 3 or f"{worth}pt" in rows[0], text
                assert len(rows) < 3 or held < 3 or f"×{held}" in text, text  # The worth may hide a quark.
            else:
                assert re.search(rf"(worth |score |=){worth}\b|{worth}pt", text), text


@pytest.mark.parametrize("width", range(40, 64, 3))
def test_under_pairs_a_pile_too_narrow_for_its_worth_still_shows_its_quarks(width):
    start = State(((1, 2, 3, 4, 5, 6), (6, 5, 4, 3, 2, 1)), (0, 0), tuple(Flavor)[:3], target=99)
    match = hadronize.new_match(2, seed=1, state=start, settings={"scoring": "pairs", "target": 99})
    for (seat, flavor), text in cells(frame_of(match), match.state, Box(0, 0, width, 4), PALETTES[-4]).items():
        held = start.chambers[seat][flavor]
        assert flavor in start.superposition or text.count("●") == held or str(held) in text, text


def test_a_pile_that_a_badge_covers_shows_its_count():
    source = """
from hadronize import Badged, Flavor, Mod
def start(state, context):
    yield Badged("guard", 0, 1, Flavor.UP)
MOD = Mod("A guard", badges={"guard": ()})
"""
    start = State(((3, 0, 0, 0, 0, 0), (0,) * 6), (0, 0), tuple(Flavor)[3:])
    match = hadronize.new_match(2, seed=1, state=start, mods=[write("guard.py", source)])
    text = cells(frame_of(match), match.state, Box(0, 0, 80, 19), PALETTES[-4])[0, Flavor.UP]
    assert "guard" in text
    assert "×3" in text


@pytest.mark.parametrize("names", [LONG, WIDE])
def test_six_long_names_and_a_whole_round_fit_80_by_24(names):
    match = played(6, 2)
    rows = rows_of(draw(frame_of(match, names), Picture(match.before(13), match.timeline[:12], 0), (80, 24)))
    assert all(any(f"{key}  {name}" in row for row in rows) for key, name in enumerate(names, 1))
    assert [int(row.split()[0]) for row in rows[-7:-1]] == [7, 8, 9, 10, 11, 12]


@pytest.mark.parametrize(("seats", "size"), [(2, (80, 24)), (3, (80, 24)), (2, (160, 48)), (6, (160, 48))])
def test_the_chambers_are_real_and_fill_the_window(seats, size):
    match = played(seats, 2)
    canvas = draw(frame_of(match), Picture(match.opening, cursor=0), size)
    chambers = [box for box, target in canvas.targets if isinstance(target, int)]
    assert all(box.height >= 5 and box.width >= 0.68 * size[0] for box in chambers)
    assert chambers[-1].bottom >= size[1] - 5


def test_a_hint_says_whose_chance_it_is_and_marks_the_best():
    match = hadronize.new_match(2, seed=8)
    good, bad = hadronize.win_chances(match.state)
    hinted = Picture(match.state, cursor=0, advice=evaluated(match.table, match.state))
    for people, whose in (((0,), "your"), ((0, 1), "Al's")):
        text = "\n".join(rows_of(draw(frame_of(match, ["Al", "Bo"], people), hinted, (100, 24))))
        assert f"{whose} chance to win" in text and f"Al  {good:.1%} ★ best" in text and f"Bo  {bad:.1%} ─" in text


@pytest.mark.parametrize("people", [(), (0,), (1,), (0, 1)])
def test_the_name_you_always_reads_as_english(people):
    match = played(2, 3, mods=["steal-again", "chain-reaction"])
    frame = frame_of(match, ["You", "Bohr"], people)
    text = ""
    for turn in match.timeline:
        before = match.before(turn.turn)
        text += " ".join(line.plain for line in frame.view.narrate(before, turn))
        for state, beat, *_ in [(before, None, 0), *frame.board.animate(before, turn)]:
            text += " ".join(rows_of(draw(frame, Picture(state, match.timeline[: turn.turn - 1], beat=beat), (80, 24))))
    assert not re.search(r"You's|[a-z] You\b|[Yy]ou (observe|steal|score|pick|keep|win)s", text.replace("You won", ""))
    assert ("made you observe" in text) == (people != (1,))


def seconds(frame, match, turn):
    return sum(step.seconds for step in frame.board.animate(match.before(turn.turn), turn))


def test_a_round_of_five_bots_takes_no_longer_than_in_the_first_release():
    ratios = []
    for seed in range(20):
        match = hadronize.play(["ev"] * 6, seed=seed)
        frame = frame_of(match)
        for first in range(1, len(match.timeline) - 4, 6):
            turns = match.timeline[first : first + 5]
            then = sum(0.82 if len(turn.events) == 2 else 1.27 for turn in turns)
            ratios.append(sum(seconds(frame, match, turn) for turn in turns) / then)
    assert statistics.mean(ratios) < 0.9 and sum(ratio > 1 for ratio in ratios) < len(ratios) / 20


def test_bigger_events_and_a_spin_that_could_end_the_game_take_longer():
    def length(held, score):
        match = hadronize.new_match(2, seed=1)
        match.state = match.opening = State(((held,) * 6, (0,) * 6), (score, 0), match.state.superposition)
        return seconds(frame_of(match), match, match.submit(0))

    assert length(0, 0) < length(1, 0) < length(4, 0) < length(1, 8) - 0.5
