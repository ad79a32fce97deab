import json
from pathlib import Path

import pytest

import hadronize
from hadronize import BadInput, ModError
from tests.helpers import record_text, run, write


def test_an_arenas_record_is_read_back_as_its_games():
    report = hadronize.run_arena([lambda state: 0, "ev"], games=6, seed=1, jobs=1, record="games.jsonl")
    matches = list(hadronize.read_records(Path("games.jsonl")))
    assert len(matches) == 6
    assert sum(match.players[match.result.winner].kind == "ev" for match in matches) == report.entrants[1].wins
    with pytest.raises(BadInput, match="already exists"):
        hadronize.run_arena(["ev", "ev"], record="games.jsonl")


def test_reading_is_lazy_and_checks_each_game():
    good = record_text(hadronize.play(["ev", "rng"], seed=1))
    write("games.jsonl", good + good.replace('"move":0', '"move":1', 1) + good)
    matches = hadronize.read_records("games.jsonl")
    assert record_text(next(matches)) == good
    with pytest.raises(BadInput, match=r"line \d+"):
        next(matches)
    with pytest.raises(BadInput, match="empty"):
        next(hadronize.read_records(write("none.jsonl", "")))


def test_reading_runs_no_code():
    source = "open('ran', 'w').close()\ndef after(event, state): pass\ndef choose(state): return 0"
    played = hadronize.play([write("code.py", source), "ev"], seed=1, mods=["code.py"])
    Path("ran").unlink()
    (match,) = hadronize.read_records(write("game.jsonl", record_text(played)))
    assert (match.timeline, match.seed) == (played.timeline, 1)
    with pytest.raises(ModError, match="not run here"):
        match.model.outcomes(match.opening, 0)
    assert not Path("ran").exists()


@pytest.mark.parametrize("game", ["hadronize", "black-hole", "dreidel"])
def test_a_row_is_flat_and_holds_the_state_before_its_move(game):
    match = hadronize.play(["bot", "rng"], seed=1, game=game)
    rows = list(hadronize.decisions(write("game.jsonl", record_text(match) * 2)))
    assert rows == list(hadronize.decisions([match, match])) and rows[-1]["game"] == 2
    for row, turn in zip(rows, match.timeline, strict=False):
        assert all(isinstance(value, int | str) for value in row.values())
        assert (row["turn"], row["active"], row["move"]) == (turn.turn, turn.seat, turn.move)
        assert row["won"] == (turn.seat == match.result.winner)


def test_the_review_of_many_games_is_the_sum_of_their_reviews():
    mine = write("bots/mine.py", "def choose(state): return state.turn // 3 % 2")
    hadronize.run_arena([mine, "ev"], games=4, seed=1, jobs=1, record="games.jsonl")
    lost = {True: [], False: []}
    for match in hadronize.read_records("games.jsonl"):
        for state, turn in zip(match.states, match.timeline, strict=False):
            if match.players[turn.seat].kind == mine:
                chances = hadronize.win_chances(state)
                lost[turn.move == turn.seat].append(max(chances) - chances[turn.move])
    every = lost[True] + lost[False]

    found = json.loads(run("review", "games.jsonl", "--all", "--player", "mine.py", "--json").stdout)
    assert set(found) == {"player", "games", "moves", "mean_loss", "wrong_steals", "wrong_scoring", "worst"}
    assert (found["games"], found["moves"]) == (4, len(every))
    assert found["mean_loss"] == pytest.approx(sum(every) / len(every))
    assert found["wrong_scoring"]["share"] == pytest.approx(sum(lost[True]) / sum(every))
    assert found["wrong_steals"]["moves"] == sum(loss > 0 for loss in lost[False]) > 0
    assert [move["loss"] for move in found["worst"]] == pytest.approx(sorted(set(every), reverse=True)[:5])

    page = run("review", "games.jsonl", "--all").stdout
    assert "Review of mine.py" in page and f"--pick {found['worst'][0]['game']} --turn" in page
    assert json.loads(run("review", "games.jsonl", "--all", "-p", "bot", "--json").stdout)["games"] == 4
    assert "mine.py and ev" in run("review", "games.jsonl", "--all", "-p", "rng", code=2).stderr


def test_the_review_of_many_leaves_out_games_without_a_coach():
    idle = write("idle.py", "def after(event, state): ...")
    modded = record_text(hadronize.play(["ev", "rng"], seed=1, mods=[idle], settings={"target": 3}))
    assert "--trust" in run("review", write("one.jsonl", modded), "--all", code=2).stderr
    assert "Wrong picks" in run("review", "one.jsonl", "--all", "--trust").stdout
    both = write("two.jsonl", modded + record_text(hadronize.play(["ev", "rng"], seed=1)))
    assert "Left out: 1 game" in run("review", both, "--all").stderr
