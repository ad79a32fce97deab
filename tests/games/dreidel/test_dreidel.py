from collections import Counter

import pytest

import hadronize
from hadronize.core.chance import Recorded
from hadronize.games.dreidel.rules import FACES, DreidelState
from hadronize.games.view import make_view
from tests.helpers import run

RULES = hadronize.new_match(2, game="dreidel").rules
GAMES = [hadronize.play(["bot"] * (2 + seed % 4), game="dreidel", seed=seed) for seed in range(120)]


def spin(face, pot, *gelt):
    return RULES.play(DreidelState(1, 0, pot, gelt), 0, Recorded([FACES.index(face)]))[0]


@pytest.mark.parametrize(("face", "pot", "mine"), [("nun", 7, 9), ("gimel", 2, 14), ("hey", 4, 12), ("shin", 8, 8)])
def test_each_face_and_then_the_ante(face, pot, mine):
    assert spin(face, 5, 10, 10) == DreidelState(2, 1, pot, (mine, 9))


def test_going_out():
    assert not RULES.over(spin("nun", 5, 1, 3))  # With nothing left, but not yet asked to pay.
    assert RULES.winner(spin("nun", 5, 0, 3)) == 1
    assert spin("shin", 5, 0, 0) == DreidelState(2, 1, 5, (0, 0), (0,))  # One is left, so there is no ante.
    assert RULES.over(drawn := spin("nun", 5, 0, 0)) and RULES.winner(drawn) is None
    assert spin("nun", 5, 3, 0, 3).active == 2


def test_gelt_is_conserved():
    for match in GAMES:
        assert {turn.state.pot + sum(turn.state.gelt) for turn in match.timeline} == {5 + 10 * len(match.state.gelt)}


def test_the_faces_are_equally_likely():
    counts = Counter(turn.events[0].face for match in GAMES for turn in match.timeline)
    fair = counts.total() / 4
    assert fair > 1000 and sum((counts[face] - fair) ** 2 / fair for face in FACES) < 16.3  # Chi-squared, at 99.9%.


def test_the_spin_and_the_ante_are_told_apart():
    match = GAMES[0]
    first, second = make_view(match.table, match.rules).narrate(match.opening, match.timeline[0])
    assert match.timeline[0].events[0].face in first.plain and second.plain.startswith("Ante")


def test_there_is_no_choice_to_undo():
    done = run("--game", "dreidel", "-s", 1, "-p", "Al:human", "-p", "Bo:bot", typed="s\nu\nh\nq\n")
    assert "no choice of yours to undo" in done.stdout and "no hints" in done.stdout


def test_the_log_and_the_ending_say_why_each_player_is_out():
    causes = set()
    for match in GAMES:
        view = make_view(match.table, match.rules)
        log = " ".join(line.plain for turn in match.timeline for line in view.summary(match.before(turn.turn), turn))
        assert ", ante " in log and log.count("had no gelt to") == len(match.state.out)
        causes |= {cause for cause in ("to ante", "to pay") if cause in log}
        ending = " ".join(line.plain for line in view.ending(match.state))
        assert ("could not pay" if match.result.winner is not None else "no gelt for the ante") in ending
        assert ("last gelt" in ending) == (match.result.winner is not None and not any(match.result.scores))
    assert causes == {"to ante", "to pay"}
