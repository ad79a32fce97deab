from datetime import date

import hadronize
from hadronize.app.calendar import calendar_text
from hadronize.draw.chart import line_chart
from hadronize.games.view import make_view
from hadronize.present.highlights import claim_feats, highlights
from tests.helpers import run


def told(match, people=(0,), lines=highlights):
    return [line.plain for line in lines(match, make_view(match.table, match.rules, people))]


def test_the_turning_point_is_the_turn_that_raised_the_winners_chance_most():
    match = hadronize.play(["ev", "ev"], seed=4)
    winner, estimator = match.result.winner, match.table.game.make_estimator(match.rules)
    chances = [estimator.chances(state)[winner] for state in match.states[:-1]]
    turn = max(range(1 + winner, len(chances), 2), key=lambda turn: chances[turn] - chances[turn - 1])
    first, second = told(match)
    assert first.startswith(f"Winning move, turn {match.result.turns}: ") and " scored " in first
    assert second.startswith(f"Turning point, turn {turn}: ")


def test_every_game_has_them_with_or_without_people():
    for game in ("hadronize", "black-hole", "dreidel"):
        match = hadronize.play(["bot", "rng"], game=game, seed=2)
        assert all("move, turn" in told(match, people)[0] for people in ((), (0,)))


def test_a_hadron_is_new_once_and_a_best_needs_an_earlier_one_to_beat():
    small, large = (
        hadronize.play(["ev", "ev"], seed=1, settings=each) for each in ({}, {"scoring": "pairs", "target": 60})
    )
    (first,) = told(small, lines=claim_feats)
    assert first.startswith("New in your collection: ") and not told(small, lines=claim_feats)
    assert "points in one turn" in told(large, lines=claim_feats)[-1] and not told(large, (), claim_feats)


def test_the_daily_game_has_its_number_and_its_place_in_the_calendar():
    played = run("daily", "--date", "2026-02-03", typed="1\n" * 99).stdout
    run("daily", "--date", "2026-02-04", typed="1\nq\n")
    cells = [cell.plain.strip() for row in calendar_text(date(2026, 2, 9), 1)[1].rows for cell in row]
    assert "Daily #34" in played and played.count("Hadronize daily, 2026-02-03") == 1
    assert {"2", "3●" if "You won" in played else "3×", "4…"} <= set(cells)


def test_a_chart_is_solid_under_its_last_curve():
    rows = [line.plain[6:] for line in line_chart([((0, 0.5, 1), "gold")], 11, 2)]
    assert rows == ["   ▄█", "▁▄███"]
