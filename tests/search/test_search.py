from collections import Counter
from itertools import pairwise
from random import Random

import pytest

import hadronize
from hadronize import BadInput, Flavor, Played, State
from hadronize.core.table import Table
from hadronize.games import DEFAULT, GAMES
from hadronize.games.hadronize.estimator import HadronizeEstimator
from hadronize.search.trial import SLICE, Luck, Trial, finish
from hadronize.search.weighing import Weighing
from tests.helpers import lines_of, record_text, run, write
from tests.search.mods import draft, shield

CARDS, HIGH_ENERGY = (
    {"settings": DEFAULT.presets[name].settings, "mods": DEFAULT.presets[name].mods}
    for name in ("cards", "high-energy")
)


def played(match, seat):
    events = (event for turn in match.timeline for event in turn.events)
    return [event.card for event in events if isinstance(event, Played) and event.seat == seat]


def test_it_plays_a_shield_whose_effect_comes_turns_later():
    games = [hadronize.play(["search:300", "ev"], seed=seed, mods=[shield()]) for seed in range(5)]
    assert sum(bool(played(game, 0)) for game in games) >= 4 and not any(played(game, 1) for game in games)


@pytest.mark.parametrize("steps", [50, 1000])
def test_it_drafts_the_better_card(steps):
    class Drafter:
        choose, answer_question = hadronize.bot("ev"), hadronize.bot(f"search:{steps}")

    for seed in range(3):
        match = hadronize.play([Drafter, Drafter], seed=seed, mods=[draft()])
        assert match.steps[1].state.extras.hands == (("score",), ("score",))


def test_under_the_standard_rules_it_finds_the_evaluators_figures():
    match = hadronize.play(["rng", "ev", "rng"], seed=3)
    for state in match.states[:-1]:
        advice = finish(Weighing(HadronizeEstimator(match.rules), state, 100, Random(1), thorough=True).advice())
        assert tuple(map(advice.chance, range(3))) == pytest.approx(hadronize.win_chances(state), abs=1e-5)


def test_it_finds_a_win_that_takes_two_cards():
    match = hadronize.new_match(2, seed=1, **CARDS)
    state = State(
        ((0, 0, 0, 2, 0, 0), (0, 0, 0, 2, 0, 0)), (20, 29), (Flavor.UP, Flavor.DOWN, Flavor.STRANGE), target=30
    )
    state = match.rules.begin_at(
        match.rules.holding(match.rules.rules.begin_at(state, None), [["pion", "graviton+"]]), None
    )
    advice = finish(Weighing(HadronizeEstimator(match.rules), state, 1000, Random(1), thorough=False).advice())
    assert advice.best == state.playable["graviton+"] and advice.chance(advice.best) == 1
    assert advice.lines[advice.best][0] == state.playable["pion"]


@pytest.mark.parametrize("rules", [CARDS, HIGH_ENERGY, {"game": "black-hole", "settings": {"tokens": "shuffled"}}])
def test_a_seed_fixes_its_game_in_any_process(rules):
    flags = [f"--set={key}={value}" for key, value in rules["settings"].items()]
    flags += [*(f"--mod={mod}" for mod in rules.get("mods", ())), f"--game={rules.get('game', 'hadronize')}"]
    printed = run("-s", 4, "-p", "p0:search:60", "-p", "p1:bot", *flags, "--json", env={"PYTHONHASHSEED": "5"}).stdout
    assert printed == record_text(hadronize.play(["search:60", "bot"], seed=4, **rules))


def test_it_keeps_near_its_budget_under_questions_without_end():
    source = """
        from hadronize import Card, Mod
        def start(state, context):
            yield context.draw(0)
        def quiz(event, state, context):
            for _ in range(8):
                context.ask(context.seat, "Which?", [str(number) for number in range(40)])
        MOD = Mod("Questions.", cards=[Card("quiz", "Answer.", quiz)])
    """
    match = hadronize.new_match(2, seed=1, mods=[write("quiz.py", source)])
    weighing = Weighing(HadronizeEstimator(match.rules), match.state, 700, Random(1), thorough=False)
    assert finish(weighing.advice()) and weighing._trial.steps < 4 * 700


def test_it_avoids_a_card_that_fails_and_says_so():
    source = """
        from hadronize import Card, Mod
        def start(state, context):
            yield context.draw(0)
        MOD = Mod("Broken.", cards=[Card("dud", "Fail.", lambda event, state, context: 1 / 0)])
    """
    done = run("-s", 1, "-p", "a:search:50", "-p", "b:ev", "--mod", write("dud.py", source), "--json")
    assert lines_of(done.stdout)[-1]["reason"] == "won" and "ZeroDivisionError" in done.stderr


def test_three_samples_cover_a_draw_from_three_and_any_trio_is_as_likely():
    trial = Trial(HadronizeEstimator(Table(DEFAULT).unmodded_rules()), Random(1))
    assert all(
        [Luck(trial.numbers, (key, 0), sample).below(3) for sample in range(3)] == [0, 1, 2] for key in range(50)
    )
    trios = Counter(Luck(trial.numbers, (key, 0)).trio(6) for key in range(6000))
    assert len(trios) == 120 and all(len(set(trio)) == 3 and 20 < count < 90 for trio, count in trios.items())


@pytest.mark.parametrize("seats", range(2, 7))
@pytest.mark.parametrize("settings", [{"target": 100}, {"target": 2, "beam": 2}, HIGH_ENERGY["settings"]])
def test_its_estimate_is_a_chance_for_each_seat_and_favors_the_winner(seats, settings):
    winners = []
    for seed in range(6):
        match = hadronize.play(["ev"] * seats, seed=seed, settings={"turn_limit": 2000, **settings})
        rows = [HadronizeEstimator(match.rules).chances(state) for state in match.states[:-1]]
        assert all(len(row) == seats and sum(row) == pytest.approx(1, abs=1e-4) for row in rows)
        winners.append(rows[-1][match.result.winner])
    assert sum(winners) / len(winners) > 1.2 / seats


def test_a_program_can_call_it_without_a_context_under_the_states_own_settings():
    match = hadronize.new_match(2, seed=1, **HIGH_ENERGY)
    while not match.result:
        match.submit(hadronize.bot("search")(match.state))
    assert any(turn.move >= 10 for turn in match.timeline)


@pytest.mark.parametrize("kind", ["search:0", "search:", "search:1e3", "search:100000", "search:٣"])
def test_a_budget_is_a_whole_number_of_steps(kind):
    with pytest.raises(BadInput, match="1 to 99999 steps"):
        hadronize.play([kind, "ev"])


def test_it_is_the_expert_wherever_there_is_an_estimator_and_no_evaluator():
    assert Table(DEFAULT).levels["Expert"] == "expert"
    for table in (Table(DEFAULT, mods=("bosons",)), Table(DEFAULT, settings={"beam": 2}), Table(GAMES["black-hole"])):
        assert table.levels["Expert"] == "search"
    assert "Expert" not in Table(GAMES["dreidel"]).levels


def test_in_piped_answers_the_third_level_is_the_bot_expert_under_any_mod():
    start = lines_of(run("--mod", "confinement", "-s", 1, "--json", typed="1\n3\nq\n").stdout)[0]
    assert start["players"][1]["kind"] == "expert"


def test_it_pauses_often_even_inside_one_card_with_many_answers():
    match = hadronize.new_match(2, seed=1, mods=["bosons"])
    plain = match.rules.rules.begin_at(State(((1, 1, 2, 0, 0, 1), (0, 2, 0, 1, 1, 0)), (3, 3), tuple(Flavor)[:3]), None)
    state = match.rules.begin_at(match.rules.holding(plain, [["collider", "w-boson"]]), None)
    weighing = Weighing(HadronizeEstimator(match.rules), state, 4000, Random(1), thorough=True)
    pauses = [0, *(weighing._trial.steps for _ in weighing.advice())]
    assert len(pauses) > 10 and max(later - earlier for earlier, later in pairwise(pauses)) < 2 * SLICE
