"""What a question's labels stand for, and what each answer is said to do."""

import pytest

import hadronize
from hadronize.core.match import Match
from hadronize.games import DEFAULT
from hadronize.games.cards import asked
from hadronize.games.hadronize.drawing.animation import animate
from hadronize.games.view import Picture, Spot, make_view
from hadronize.store.saves import unfinished
from tests.helpers import run, write
from tests.mods.tables import Position, at_random
from tests.pictures import PALETTES, draw, frame_of, rows_of

CARDS = {"mods": DEFAULT.presets["cards"].mods, "settings": DEFAULT.presets["cards"].settings}


def question_of(labels):
    mod = write("ask.py", f"from hadronize import *\nMOD = Mod('x')\ndef start(s, c): c.ask(0, 'Well?', {labels!r})")
    match = hadronize.new_match(3, mods=[mod])
    return asked(make_view(match.table, match.rules), match.state)


@pytest.mark.parametrize(
    ("labels", "spots"),
    [
        (["{2}", "{1}", "Nobody"], [Spot(2, None), Spot(1, None), None]),
        (["2 top", "1 top", "up"], [Spot(None, 4), None, Spot(None, 0)]),
        (["Burn {1}'s up", "Burn {0}'s charm"], [Spot(1, 0), Spot(0, 3)]),
        (["Hit {1}", "Spare {2}"], [None, None]),
        (["Keep top", "Score top"], [None, None]),
        (["up, down", "top"], [None, None]),
        (["{7}", "{1}"], [None, None]),
    ],
)
def test_only_labels_that_are_alike_are_pointed_at(labels, spots):
    assert [option.spot for option in question_of(labels).options] == spots


def test_a_split_is_known_by_its_labels_either_way_round():
    split = question_of(["up | 2 top", "top | up, top"]).split
    assert (split.pieces, split.sides) == ((0, 4, 4), (0, 1, 1))
    assert [split.move(sides) for sides in ((0, 1, 1), (1, 0, 0), (1, 0, 1), (0, 0, 1), (1, 1, 1))] == [
        0,
        0,
        1,
        1,
        None,
    ]
    assert not question_of(["up | top", "up | down"]).split and not question_of(["a | b", "b | a"]).split


def test_an_outcome_is_told_as_far_as_it_is_sure_and_no_further():
    match = hadronize.new_match(2, mods=CARDS["mods"])
    view, table = make_view(match.table, match.rules, [0]), Position(["graviton tachyon", ""], mods=CARDS["mods"])
    state = table.play("tachyon")
    assert view.outcome(state, 1).plain == "The rest is up to chance."
    state = Position(["", "z-boson"], mods=CARDS["mods"]).play(1)
    assert [view.outcome(state, answer).plain for answer in (0, 1)] == ["You steal 3 up.", "The steal fails."]


@pytest.mark.parametrize("seats", [2, 4, 6])
def test_every_moment_of_a_game_of_cards_is_drawn_at_any_size(seats):
    match = at_random(seats, seats, CARDS["mods"], settings={**CARDS["settings"], "target": 12, "beam": seats // 2})
    frame, sizes = frame_of(match, people=range(seats)), [(40, 12), (60, 20), (80, 24), (150, 45)]
    for number in range(0, len(match.steps), seats // 2):
        state, past = match.after_steps(number)
        cursor = state.question.default if state.question else state.active
        canvas = draw(frame, Picture(state, past, cursor), sizes[number % 4], PALETTES[number % len(PALETTES)])
        rows = rows_of(canvas)
        assert frame.view.names[match.steps[number].seat] in rows[0]
        assert not canvas.palette.ascii_only or "".join(rows).isascii()
        turn, shown = match.turn_up_to(number + 1)
        for state, beat, _, index in frame.board.animate(match.before(turn.turn), turn):
            if index >= shown:
                rows_of(draw(frame, Picture(state, past, beat=beat, progress=number % 7 / 6), (80, 24)))


def test_a_skilled_bot_does_not_steal_from_a_trap():
    table = Position(["", "trap"], ((0, 0, 0, 0, 0, 0), (4, 0, 0, 0, 0, 0)), mods=["particle-zoo"])
    table.play(0, "trap", 0)
    state = table.rules.effects.apply(table.state, hadronize.Shifted(tuple(hadronize.Flavor)[:3]))
    match = Match(hadronize.new_match(2).table, table.rules, opening=state)
    bot = hadronize.bot("ev")
    assert state.active == 0 and (bot(state), bot(state, hadronize.Context((), {}, 1, match.model))) == (1, 0)


def test_plain_text_names_the_quarks_and_takes_a_card_back():
    text = run("--preset", "high-energy", "-s", 5, typed="b\nc2\nb me\nq\n").stdout
    assert "Quark c is" in text and "  c2. If Bohr observes" in text and "'b' could be" in text and "(worth 3)" in text
    assert [turn.move for turn in next(hadronize.read_records(next(unfinished()))).timeline[::2]] == [21, 10]
    text = run("--preset", "cards", "-s", 3, typed="1\n1\n1\ntachyon\nback\nback\nq\n").stdout
    assert "You took tachyon back." in text and "can be taken back only until" in text


def test_a_preset_fills_its_seats_and_takes_other_flags_on_top():
    assert "4. Dirac (ev)" in run("--preset", "Table", "-p", "Al:human", typed="q\n").stdout
    text = run("--preset", "cards", "--set", "target=3", "--mod", "bosons", "-p", "a:ev", "-p", "b:ev").stdout
    assert "first to 3" in text and "took" in text
    assert "cards, confinement" in run("--preset", "cards", "--mod", "confinement", typed="q\n").stdout
    assert "4 seats" in run("arena", "ev", "rng", "--preset", "table", "-n", 8).stdout
    assert "Did you mean 'cards'" in run("--preset", "card", code=2).stderr
    assert "It has none" in run("--preset", "duel", "--game", "dreidel", code=2).stderr


def test_a_turn_is_animated_after_an_opening_question_that_changed_nothing():
    source = """
        from hadronize import Mod
        MOD = Mod("Asks.", turn_start=lambda state, context: context.ask(0, "Well?", {"a": None, "b": None}))
    """
    match = hadronize.new_match(2, seed=1, mods=[write("asks.py", source)])
    match.submit(0), match.submit(0)
    assert "drop" in [step.beat.kind for step in animate(match.rules, match.opening, match.timeline[0], by_person=True)]


@pytest.mark.parametrize(
    ("text", "flavors"),
    [
        ("Every hand is face up.", []),
        ("Face up, face-up or face down.", []),
        ("Draw up to half, rounded up, with spin-up.", []),
        ("Put the top card on the bottom of the deck.", []),
        ("Change up to which?", ["up"]),
        ("Change up to down, and give a top to a rival.", ["up", "down", "top"]),
    ],
)
def test_a_flavors_word_in_another_sense_is_not_colored(text, flavors):
    match = hadronize.new_match(2, seed=1)
    assert [words for words, role in make_view(match.table, match.rules).worded(text).spans if role] == flavors
