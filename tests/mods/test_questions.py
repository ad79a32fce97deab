"""Games in which a turn holds several decisions."""

import json
import pickle
import random
from pathlib import Path

import pytest

import hadronize
from hadronize import BadInput, Model, ModError
from hadronize.core import record
from hadronize.games.hadronize.preview import outcome
from hadronize.games.view import Picture
from hadronize.mods.turn import MAX_EVENTS
from hadronize.store.rebuild import open_record
from tests.helpers import lines_of, program, read, record_text, run, write
from tests.mods.tables import MOD_SETS, UP, Position, at_random, mod_sets
from tests.pictures import PALETTES, draw, frame_of, rows_of

HEAD = "from hadronize import *\n"


@pytest.fixture(params=MOD_SETS)
def mods(request):
    return mod_sets()[request.param]


def test_random_games_end_keep_their_cards_and_replay_without_the_mod(mods):
    for seed in range(5):
        match = at_random(2 + seed % 5, seed, mods)
        cards = {tuple(sorted(card for _, held in step.state.extras.zones for card in held)) for step in match.steps}
        assert len(cards) == 1
        assert all(len(step.state.question.options) > 1 for step in match.steps if step.state.question)
        assert [turn.turn for turn in match.timeline] == list(range(1, match.result.turns + 1))
        assert [event for turn in match.timeline for event in turn.events] == [e for s in match.steps for e in s.events]
        text = record_text(match)
        assert read(text).lines == lines_of(text) and lines_of(text)[0]["version"] == 2
        assert read(text).match.result == match.result


def test_a_game_resumes_from_every_line_with_or_without_its_seed(mods):
    whole = at_random(3, 1, mods)
    start, *lines, _ = record.lines(whole)
    for seed in (whole.seed, None):
        saved = open_record(start | {"seed": seed}, whole.rules)
        for number, line in enumerate(lines, 1):
            saved.add(line)
            assert saved.match.state == whole.steps[number - 1].state
            if seed is not None and number < len(lines):
                assert saved.match.__copy__().submit(whole.steps[number].move) == whole.steps[number]


def test_any_decision_can_be_undone_and_goes_the_same_way_again(mods):
    match, pick = at_random(2, 2, mods), random.Random(1)
    steps = match.steps
    for index in pick.sample(range(len(steps)), 8):
        match.undo(steps[index].turn, sum(step.turn == steps[index].turn for step in steps[:index]))
        assert match.steps == steps[:index]
        assert [match.submit(step.move) for step in steps[index:]] == list(steps[index:])


def test_a_state_with_an_open_question_can_be_pickled_and_started_from(mods):
    whole = at_random(2, 3, mods)
    step = next(step for step in whole.steps if step.state.question)
    state = pickle.loads(pickle.dumps(step.state))
    assert state == step.state != hadronize.State(*state) and hash(state) == hash(step.state)
    assert hadronize.new_match(2, state=state, mods=mods).submit(0).seat == state.question.seat
    with pytest.raises(BadInput, match="other mods"):
        hadronize.new_match(2, state=state, mods=[write("other.py", HEAD + "MOD = Mod('x')\nstart = print")])


def test_every_moment_can_be_told_and_drawn_and_every_option_clicked(mods):
    match, pick = at_random(3, 4, mods), random.Random(1)
    frame = frame_of(match, ["You", "量子" * 5, "[b]x"], people=(0, 1, 2))
    for number in range(1, min(len(match.steps), 12)):
        (state, past), (turn, shown) = match.after_steps(number), match.turn_up_to(number)
        before, size = match.before(turn.turn), pick.choice([(40, 12), (80, 24), (132, 38), (60, 18)])
        lines = [line.plain for line in frame.view.narrate(before, turn)]
        earlier = [line.plain for line in frame.view.narrate(before, match.turn_up_to(number - 1)[0])] if shown else []
        assert lines[: len(earlier)] == earlier and "{" not in "".join(lines)
        for step in frame.board.animate(before, turn):
            if step.event >= shown:
                rows_of(draw(frame, Picture(step.state, past[:-1], beat=step.beat, progress=pick.random()), size))
        cursor = pick.randrange(len(state.question.options)) if state.question else state.active
        canvas = draw(frame, Picture(state, past, cursor), size, pick.choice(PALETTES))
        assert "{" not in "".join(rows_of(canvas))
        box = next(box for box, target in canvas.targets if target == cursor)
        assert canvas.target_at(box.x + box.width // 2, box.y + box.height // 2) == cursor


def test_the_manuals_three_mods():
    mod_sets()
    shield = Position(["", ""], mods=["shield.py"])
    assert outcome(shield.rules, shield.state, 1, UP).deeds == ((1, "keep", 1),)
    assert shield.play(1).memory == {"shield.py": {"used": [1]}} and shield.state.chambers[1][UP] == 3
    shield.state = shield.state._replace(active=0)
    assert shield.play(1).chambers[1][UP] == 0

    assert Position(["", ""], mods=["cash_in.py"]).play(1, "Keep them").chambers[0][UP] == 4
    state = Position(["", ""], mods=["cash_in.py"]).play(1, "Score 1")
    assert (state.chambers[0][UP], state.scores) == (1, (1, 0))

    card = Position(["neutrino", "neutrino"], mods=["neutrino.py"])
    assert not card.state.playable and card.play(0, "neutrino").scores == (1, 1)


def test_a_mods_settings_are_known_everywhere():
    mod_sets()
    page = run("rules", "--mod", "shield.py", "--mod", "neutrino.py", "--mod", "afterglow.py", "--set", "big=4").stdout
    assert all(words in page for words in ("stops one big steal", "--set big=3: the", "big 4", "take a point from"))
    assert "Use 2 to 9" in run("--mod", "shield.py", "--set", "big=1", code=2).stderr
    assert "Did you mean 'big'" in run("--mod", "shield.py", "--set", "bug=4", code=2).stderr
    answers = ["custom", "1", "2", "", "", "", "", "y", "", "", "", "bosons", "1", "y", "2", "3", "q"]
    start = lines_of(run("--json", typed="\n".join(answers) + "\n").stdout)[0]
    assert start["settings"] == {"first_cards": 2, "hand_size": 3} and len(start["state"]["zones"]["hand"][0]) == 2
    assert lines_of(run("--json", typed="last\nq\n").stdout)[0]["settings"] == start["settings"]


@pytest.mark.parametrize(
    "body",
    [
        "used = []\ndef before(e, s):\n if isinstance(e, Tunneled) and not used:\n  used.append(1)\n  return CANCEL",
        *(
            f"n = []\ndef before(e, s):\n if type(e) is Tunneled:\n  n.append(1)\n  if len(n) {test}: return CANCEL"
            for test in ("% 3 == 0", "<= 2", "<= 3", "<= 4", "> 3", "> 6")
        ),
        "import random\nr = random.Random(1)\n"
        "def after(e, s):\n if isinstance(e, Tunneled): return Collapsed(0, r.randrange(6))",
        "MOD = Mod('x')\nn = []\ndef after(e, s, c):\n n.append(1)\n c.ask(0, f'{len(n)}?', ['a', 'b'])",
    ],
)
@pytest.mark.parametrize("previews", [False, True])
def test_a_mod_whose_answers_do_not_repeat_is_named(body, previews):
    steady = write("steady.py", "calls = []\ndef after(event, state): calls.append(event)")
    match = hadronize.new_match(2, seed=1, mods=[steady, write("moody.py", HEAD + body)])
    with pytest.raises(ModError, match=r"moody\.py gave two answers"):
        while not match.result:
            state = match.state
            for flavor in state.superposition if previews and not state.question else ():
                outcome(match.rules, state, 1 - state.active, flavor)
            match.submit(1 - state.active)


@pytest.mark.parametrize(
    ("source", "told"),
    [
        ("def after(e, s, c): c.ask(0, 'a?', ['b', 'c'])", "needs a declaration"),
        ("def after(e, s, c): c.memory", "needs a declaration"),
        ("def after(e, s): return Scored(0, 1)", "needs a declaration"),
        ("MOD = Mod('x')\ndef after(e, s, c): c.ask(5, 'a?', ['b', 'c'])", "not a seat"),
        ("MOD = Mod('x')\ndef after(e, s, c): c.ask(0, 'a?', [])", "1 to 100 options"),
        ("MOD = Mod('x')\ndef after(e, s, c): c.ask(0, 'a?', ['b'], default='z')", "not among"),
        ("MOD = Mod('x')\ndef after(e, s, c): c.ask(0, 'a?', [1, 2])", "label is a text"),
        ("MOD = Mod('x')\ndef after(e, s, c):\n while 1: c.ask(0, 'a?', ['b', 'c'])", "without end"),
        ("MOD = Mod('x')\ndef after(e, s, c):\n while 1: yield", "without end"),
        ("MOD = Mod('x')\ndef after(e, s, c): c.memory[1] = 2", "text for keys"),
        ("MOD = Mod('x')\ndef after(e, s, c): c.memory['a'] = 'b' * 10_000", "at most"),
        ("MOD = Mod('x')\ndef after(e, s, c): return c.draw(0)", "no zone 'deck'"),
        ("MOD = Mod('x')\ndef after(e, s): return Played(0, 'a')", "no mod gives"),
        ("MOD = Mod('x')\ndef after(e, s): return Removed(0, 0, 99)", "impossible"),
    ],
)
def test_a_misuse_is_named(source, told):
    with pytest.raises(ModError, match=f"(?s)the mod bad.py.*{told}"):
        hadronize.play([lambda state: 0] * 2, seed=1, mods=[write("bad.py", HEAD + source)])


@pytest.mark.parametrize(
    ("declared", "told"),
    [
        ("Mod('')", "Line 2.*text of 1 to"),
        ("Mod('x', memory={'a': (1,)})", "memory holds"),
        ("Mod('x', settings={'target': Setting(1, range(3), 'y')})", "so has the game"),
        ("Mod('x', settings={'a': Setting(7, range(3), 'y')})", "default is one"),
        ("Mod('x', cards=[Card('Big One', 'y', print)])", "cannot name a card"),
        ("Mod('x', cards=[Card('a', 'y', print, before='steal')])", "event's class"),
        ("Mod('x', cards=[Card('photon', 'y', print)])", "two cards named photon"),
        ("Mod('x', zones='box')", "are lists"),
    ],
)
def test_a_bad_declaration_is_refused(declared, told):
    with pytest.raises(BadInput, match=told):
        hadronize.new_match(2, mods=["bosons", write("bad.py", f"{HEAD}MOD = {declared}\nstart = print")])


def test_a_question_gets_out_of_a_bare_except_and_its_words_stay_text():
    body = "def after(e, s, c):\n try: c.memory['a'] = c.ask(1, 'x\\x1b[2J\\ny', ['b', 'c'])\n"
    body += " except: c.memory['a'] = 'lost'"
    position = Position(["", ""], ((0,) * 6,) * 2, [write("greedy.py", f"{HEAD}MOD = Mod('x')\n{body}")])
    assert position.play(0).question.text == "x\\x1b[2J y" and position.state.memory == {"greedy.py": {}}
    assert position.play("c").memory == {"greedy.py": {"a": "c"}}


def test_an_undeclared_mod_sees_only_the_events_that_it_knows():
    source = "MOD = 3\ndef before(event, state, context):\n start, events, below = context\n"
    source += " assert {type(each) for each in (event, *events)} <= {Collapsed, Hadronized, Tunneled, Appeared}"
    assert at_random(3, 1, ["bosons", write("old.py", HEAD + source)]).timeline == at_random(3, 1, ["bosons"]).timeline


@pytest.mark.parametrize(
    ("body", "told"), [("while True: pass", "did not answer within"), ("os._exit(1)", "ended its")]
)
def test_a_hook_that_hangs_or_dies_stops_the_arena(body, told):
    mod = write("stuck.py", f"import os\ndef after(event, state):\n    {body}")
    times = ("--move-time", 0.1, "--startup-time", 0.1)
    assert (
        f"stuck.py {told}"
        in run("arena", "ev", "rng", "--mod", "confinement", "--mod", mod, *times, "-j", 1, code=1).stderr
    )


def test_bots_that_know_nothing_of_questions_get_the_defaults():
    def old(state, context):
        _, _, _, active, turn, _, _ = state
        assert not state.question and len(context.timeline) == turn - 1
        return 1 - active

    source = "import json, sys\nfor line in sys.stdin:\n ask = json.loads(line)\n assert ask['moves'] == [0, 1]\n"
    source += " assert ask['state']['active'] == ask['seat'] and not ask['state']['question']\n print(0, flush=True)"
    match = hadronize.play([old, program("old.py", source)], seed=11, mods=["bosons"], settings={"turn_limit": 30})
    answers = [
        (asked.state.question.default, step.move)
        for asked, step in zip(match.steps, match.steps[1:], strict=False)
        if asked.state.question
    ]
    assert answers and all(default == move for default, move in answers)


def test_a_function_and_a_program_can_play_cards_and_answer():
    source = "import json, sys\nfor line in sys.stdin: print(json.loads(line)['moves'][-1], flush=True)"
    last = write(
        "last.py", "def choose(state, context): return context.model.moves(state)[-1]\nanswer_question = choose"
    )
    table = {"seed": 2, "mods": ["bosons"], "settings": {"turn_limit": 40}}
    match = hadronize.play([program("p.py", source) + "::questions"] * 2, **table)
    assert match.steps == hadronize.play([last] * 2, **table).steps and len(match.steps) > len(match.timeline)
    assert len(list(hadronize.decisions(match))) == len(match.steps)


def test_a_bot_that_fails_at_a_question_is_the_one_that_forfeits():
    mod = write("ask.py", HEAD + "MOD = Mod('x')\ndef after(e, s, c): c.ask(1 - s.active, 'a?', ['b', 'c'])")
    bad = write("bad.py", "def choose(state): return 0\ndef answer_question(state): return 5")
    report = hadronize.run_arena([bad, "ev"], games=2, mods=[mod], jobs=1, record="games.jsonl")
    assert [entrant.wins for entrant in report.entrants] == [0, 2]
    assert [match.result.forfeited for match in hadronize.read_records("games.jsonl")] == [0, 1]


def test_typed_cards_answers_and_undo_and_a_resume_at_the_question():
    seed = next(
        seed
        for seed in range(99)
        if hadronize.new_match(2, seed=seed, mods=["bosons"]).state.extras.hands == (("collider",), ("photon",))
    )
    table = ("-s", seed, "-p", "Al:human", "-p", "Bo:bot", "--mod", "bosons")
    first = run(*table, "--record", "game.jsonl", typed="cards\ncoll\nu\nplay collider\n7\n", code=1).stdout
    assert "Bo's hand" in first and "Undone" in first and "'7' is not a move" in first
    asked = first[first.rindex("collider: Take which pile?") :].partition("Al, your answer")[0]
    assert asked in run("resume", "game.jsonl", typed="1\nq\n").stdout
    *_, last = map(json.loads, Path("game.jsonl").read_text().splitlines())
    assert last["type"] == "step" and sum(event.get("count", 0) for event in last["events"]) == 5


@pytest.mark.parametrize(
    "asking",
    [
        "c.ask(0, 'a?', ['b', 'c'])",
        "c.ask(c.below(2), 'a?', list('bcdefg'))",
        "c.ask(0, 'a?', ['only'])",
        "try: c.ask(1, 'a?', ['b', 'c'])\n  except Exception: pass",
    ],
)
def test_a_mod_that_asks_without_end_costs_stock_bots_one_search(asking, monkeypatch):
    steps, step = [], Model.step
    monkeypatch.setattr(Model, "step", lambda *given: steps.append(1) or step(*given))
    mod = write("m.py", f"from hadronize import *\nMOD = Mod('x')\ndef after(e, s, c):\n while 1:\n  {asking}")
    with pytest.raises(ModError, match="asks without end"):
        hadronize.play(["ev", "ev"], seed=1, mods=[mod])
    assert len(steps) <= 2 * MAX_EVENTS
