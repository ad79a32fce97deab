"""What mods can do in record version 3: speak, show badges, draft, open a turn, and keep decks and lasting cards."""

import random
import re

import pytest

import hadronize
from hadronize import Added, Badged, BadInput, ModError, Moved, Scored
from hadronize.games.hadronize.encoding import HadronizeEncoding
from hadronize.games.view import make_view
from tests.helpers import ROOT, lines_of, read, record_text, run, save_files, write
from tests.mods.tables import UP, Position, at_random

# It asks and speaks in `start` and at the start of each turn, where it may also end the game.
UPKEEP = """
    from hadronize import *

    def spark(event, state, context, points):
        yield Scored(context.seat, points)
        yield Badged("hot", context.seat, 2, Flavor(context.below(6)))
        yield Moved("spark+", None, ("own-discard", 0))

    def start(state, context):
        context.say(f"Welcome, {context.name(0)}.")
        for seat in reversed(range(len(state.scores))):
            yield Scored(seat, context.ask(seat, "How many?", {"none": 0, "one": 1}))
            yield context.draw(seat)

    def upkeep(state, context):
        context.say("A new turn.")
        if context.ask((state.active + 1) % len(state.scores), "A gift?", {"no": False, "yes": True}):
            yield Scored(state.active, 2)
            yield context.draw(state.active)

    card = Card("spark", "Score {points}.", spark, count=3, numbers={"points": 1})
    tick = Card("tick", "Score at each turn.", lambda e, s, c: Scored(c.seat, 1), lasting=True, after=Appeared, count=2)
    MOD = Mod(
        "Upkeep.",
        cards=[card, card.variant("spark+", {"points": 3}), tick],
        decks={0: ["spark+", "tick"]},
        badges={"hot": ()},
        turn_start=upkeep,
    )
"""


@pytest.fixture
def manual():
    save_files(ROOT / "docs/mods.md")


@pytest.mark.parametrize("mods", [["upkeep.py"], ["perks.py", "aegis.py"], ["bosons", "upkeep.py"]], ids=str)
def test_a_game_is_the_same_played_read_without_its_mods_and_rewound(manual, mods):
    write("upkeep.py", UPKEEP)
    for seed in range(8):
        match = at_random(2 + seed % 3, seed, mods, settings={"beam": 1 + seed % 2})
        text, view = record_text(match), make_view(match.table, match.rules)
        followed = read(text)
        assert lines_of(text)[0]["version"] == 3 and followed.lines == lines_of(text)
        assert [turn.events for turn in followed.match.timeline] == [turn.events for turn in match.timeline]
        assert all(turn.seat == match.before(turn.turn).active for turn in match.timeline)
        assert match.steps[-1].state is match.timeline[-1].state
        assert all(view.narrate(match.before(turn.turn), turn) for turn in match.timeline[:-1])
        steps, back = match.steps, random.Random(seed).randrange(len(match.steps))
        match.rewind(steps[back].turn, sum(step.turn == steps[back].turn for step in steps[:back]))
        assert [match.submit(step.move) for step in steps[back:]] == list(steps[back:])


def test_a_draft_is_saved_and_resumed_and_what_a_mod_says_is_told():
    table = "-s", 1, "-p", "Al:human", "-p", "Bo:human", "--mod", write("upkeep.py", UPKEEP)
    first = run(*table, typed="2\nq\n").stdout
    assert first.index("upkeep.py: Welcome, Al.") < first.index("Bo, your answer") < first.index("Al, your answer")
    again = run("resume", typed="1\nq\n").stdout
    assert "Bo gained 1 point" in again and "upkeep.py: A new turn." in again and "A gift?" in again


def test_a_mod_that_only_speaks_keeps_the_events_that_an_older_reader_knows():
    mod = write("talk.py", "def after(event, state, context): context.say('Hi\\x1b {1}')")
    match = hadronize.play(["ev", "ev"], seed=1, mods=[mod])
    start, turn, *_ = lines_of(record_text(match))
    assert start["version"] == 1 and "said" not in {event["event"] for event in turn["events"]}
    assert turn["said"][0] == {"at": 1, "mod": "talk.py", "text": "Hi\\x1b {1}"}
    assert read(record_text(match)).match.timeline == match.timeline


def test_the_manuals_shield_holds_for_its_turns_and_is_seen(manual):
    table = Position(["aegis", "aegis+"], mods=["aegis.py"])
    assert table.play("aegis").badge("shield", 0) == 2
    plain = HadronizeEncoding().observe(Position(["", "aegis+"], mods=["aegis.py"]).state, 0)
    assert HadronizeEncoding().observe(table.state, 0) != plain
    assert table.play(1, "aegis+", 0).chambers[0][UP] == 5 and table.state.badge("shield", 0) == 1
    assert table.state.badge("shield", 1) == 4 and table.play(1, 1).badge("shield", 0) == 0
    assert [face.text[-8:] for face in table.rules.mod_infos[0].cards] == ["2 turns.", "4 turns."]


def test_a_lasting_card_stays_and_each_copy_answers(manual):
    table = Position(["greed greed", "higgs"], mods=["perks.py", "bosons"])
    table.play("greed", "Pass", "greed", "higgs")
    assert table.state.cards("in-play", 0) == ("greed",) and table.state.cards("discard") == ("greed", "higgs")
    both = Position(["greed greed", ""], mods=["perks.py"])
    assert both.play("greed", "greed", 1).chambers[0][UP] == 6 and both.events.count(Added(0, UP, 1)) == 2


def test_a_seat_draws_from_its_own_deck_and_gets_its_cards_back():
    match = hadronize.new_match(2, seed=3, mods=[write("upkeep.py", UPKEEP)])
    for answer in (0, 0, 1):
        match.submit(answer)
    assert sorted(match.state.cards("hand", 0)) == ["spark+", "tick"] and "spark+" not in match.state.cards("deck")
    events = match.submit(match.state.playable["spark+"]).events
    assert Scored(0, 3) in events and events[-1] == Moved("spark+", "discard", ("own-discard", 0))
    assert match.state.cards("own-discard", 0) == ("spark+", "spark+") and isinstance(events[2], Badged)


def test_whoever_a_mod_makes_the_winner_is_placed_first():
    source = "from hadronize import *\nMOD = Mod('x', hears=[Collapsed])\n"
    source += "def after(event, state): return [Scored(1, 5), Ended(0)]"
    told = run("-p", "a:ev", "-p", "b:ev", "-s", 1, "--mod", write("ender.py", source)).stdout
    assert re.search(r"1st a .*\n *2nd b", told)


def test_what_happens_as_a_turn_starts_is_told_as_that_turns():
    source = "from hadronize import *\nMOD = Mod('x', turn_start=lambda state, context: Scored(state.active, 1))"
    told = run("-p", "a:ev", "-p", "b:ev", "-s", 1, "--mod", write("tick.py", source)).stdout
    assert "  b's turn began.\n  tick.py: b gained 1 point.\nTurn 2: b" in told


def test_under_a_beam_the_first_event_that_a_mod_sees_is_still_the_collapse():
    source = "from hadronize import *\ndef after(event, state, context): assert type(context.events[0]) is Collapsed"
    match = hadronize.new_match(2, seed=1, settings={"beam": 3}, mods=[write("first.py", source)])
    assert match.submit(21).events[0] == (2,)


def test_a_mod_says_how_many_may_play(manual):
    with pytest.raises(BadInput, match=r"perks\.py takes 2, 3 or 4 players, not 5"):
        hadronize.new_match(5, mods=["perks.py"])
    assert "not 5" in run("arena", "ev", "rng", "--seats", 5, "--mod", "perks.py", code=2).stderr
    assert "not 5" in run("host", "--bind", "127.0.0.1", "--port", 0, "--guests", 5, "--mod", "perks.py", code=2).stderr
    three = write("three.py", "from hadronize import *\nMOD = Mod('x', seats=[3])\ndef start(state): pass")
    assert "3. Curie" in run("--mod", three, typed="1\n2\nq\n").stdout


CARD = "card = Card('zap', 'x', lambda event, state, context: context.draw(0){})\n"
DEALS = "def deal(c): return c.draw(0) if c.state.cards('deck') else None\ndef start(state, c): return deal(c)\n"


@pytest.mark.parametrize(
    ("source", "told"),
    [
        (
            "MOD = Mod('x')\ndef on_turn_start(state, context): pass",
            "line 3: .* turn_start=on_turn_start",
        ),
        ("def turn_end(state): pass", "at the end of each turn, answer Appeared"),
        (CARD.format("") + "MOD = Mod('x', cards=[card])\ndef start(state, c): c.draw(0)", "line 4: .* deals no card"),
        (
            CARD.format(", numbers={'n': 1}").replace("'x'", "'Score {m}'") + DEALS + "MOD = Mod('x', cards=[card])",
            "zap has no number m",
        ),
        ("def befor(event, state): pass", "befor is never called. Did you mean before"),
        ("def on_steal(event, state): pass", "The hooks are before, after and start"),
        ("def start(state, context): pass", "It needs a declaration"),
        ("MOD = Mod('x', hears=[Appeared])", "slip.py: after is never called for Appeared"),
        ("MOD = Mod('x', hears=[Tunneled, Appeared])", "after is never called for Appeared"),
        ("MOD = Mod('x', hears=[Appeared])\ndef before(event, state): pass", "after is never called for Appeared"),
        ("mod = Mod('x')", "declaration is named MOD"),
        (CARD.format("") + "MOD = Mod('x', cards=[card])", "zap can never be dealt. Give one with context.draw"),
        (CARD.format("") + DEALS + "MOD = Mod('x')", "zap can never be dealt. List it"),
        (CARD.format(", count=0") + DEALS + "MOD = Mod('x', cards=[card])", "Its count is 0"),
        (CARD.format(", after=Appeared") + DEALS + "MOD = Mod('x', cards=[card])", "zap can never be played"),
    ],
)
def test_a_likely_slip_is_told_and_the_mod_still_runs(source, told):
    mod = write("slip.py", f"from hadronize import *\n{source}\ndef after(event, state): pass")
    with pytest.warns(UserWarning, match=told):
        assert hadronize.play(["ev", "ev"], seed=1, mods=[mod]).result


def test_a_card_that_fails_only_where_bots_try_it_is_told_of_once():
    source = CARD.format("").replace("context.draw(0)", "context.seet") + DEALS + "MOD = Mod('x', cards=[card])"
    mod = write("slip.py", f"from hadronize import *\n{source}")
    with pytest.warns(UserWarning, match="A bot avoided a move that fails.*slip.py.*seet"):
        assert hadronize.play(["ev", "ev"], seed=1, mods=[mod]).result
    for words in (("-p", "a:ev", "-p", "b:ev"), ("arena", "ev", "ev", "-n", 4, "-j", 1)):
        done = run(*words, "--mod", mod)
        assert (done.stdout + done.stderr).count("no attribute 'seet'") == 1


def test_a_slip_is_told_by_every_command_and_sound_mods_draw_no_doubt(manual):
    mod = write("slip.py", "def after(event, state): pass\ndef on_turn_start(state): pass")
    for words in (("-p", "a:ev", "-p", "b:ev"), ("arena", "ev", "ev", "-n", 4), ("rules",)):
        done = run(*words, "--mod", mod)
        assert (done.stdout + done.stderr).count("on_turn_start is never called") == 1
    assert "on_turn_start" in run("rules", "--mod", write("only.py", "def on_turn_start(state): pass"), code=2).stderr
    helper = write("helper.py", "def turn_start(state): 1 / 0\ndef after(event, state): state or turn_start(state)")
    both = "from hadronize import *\nMOD = Mod('x', hears=[Tunneled, Appeared])\nbefore = after = lambda e, s: None"
    for sound in (
        helper,
        write("both.py", both),
        "shield.py",
        "cash_in.py",
        "neutrino.py",
        "afterglow.py",
        "aegis.py",
        "perks.py",
    ):
        assert not hadronize.play(["ev", "ev"], seed=1, mods=[sound]).rules.doubts


@pytest.mark.parametrize(
    ("source", "told"),
    [
        ("Mod('x', seats=2)", "seats is a list"),
        ("Mod('x', badges={'a': 'turns'})", "needs what it counts"),
        ("Mod('x', decks={0: ['zap']})", "no mod has that card"),
        ("Mod('x', hears=Tunneled)", "hears is a list"),
        ("Mod('x', cards=[Card('a', 'b', print, color='mauve')])", "not a card's color"),
        ("Mod('x', cards=[Card('a', 'b', print, symbol='\\x1b')])", "one or two characters"),
        ("Mod('x', cards=[Card('a', 'b', print, picture='<svg>')])", "not a picture"),
        ("Mod('x', cards=[Card('a', 'b', print).variant('c', {'n': 1})])", "has no number 'n'"),
    ],
)
def test_a_wrong_declaration_is_refused(source, told):
    with pytest.raises(BadInput, match=told):
        hadronize.new_match(2, mods=[write("bad.py", f"from hadronize import *\nMOD = {source}\ndef start(s): pass")])


@pytest.mark.parametrize(
    ("body", "told"),
    [
        ("return Badged('cold', 0, 1)", "no mod has declared a badge 'cold'"),
        ("return Moved('zap', None, 'deck')", "no zone"),
        ("while True: context.say('hi')", "speaks without end"),
    ],
)
def test_a_wrong_start_is_named(body, told):
    mod = write("bad.py", f"from hadronize import *\nMOD = Mod('x')\ndef start(state, context):\n    {body}")
    with pytest.raises(ModError, match=told):
        hadronize.new_match(2, mods=[mod])


def test_a_stock_bot_answers_a_question_that_follows_the_winning_score():
    source = "def after(event, state, context):\n    if max(state.scores): context.ask(0, 'Well?', ['a', 'b'])"
    mod = write("late.py", f"from hadronize import *\nMOD = Mod('x')\n{source}")
    assert hadronize.play([hadronize.bot("ev")] * 2, seed=1, mods=[mod], settings={"target": 1}).result.reason == "won"
