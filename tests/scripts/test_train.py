import importlib
import itertools
import json
from pathlib import Path

import pytest

import hadronize
from hadronize.core.packed import PackedNetwork
from hadronize.games.black_hole import network as black_hole
from hadronize.games.black_hole.endgame import margins_of
from hadronize.games.hadronize import evaluator
from hadronize.games.hadronize.network import PlainNetwork
from hadronize.games.hadronize.race_network import RaceNetwork

pytest.importorskip("numba")
np = pytest.importorskip("numpy")

ROOT = Path(__file__).parents[2]
SOLVED = ROOT / "tests" / "fixtures" / "solved-positions.jsonl"
HIGH_ENERGY = {"beam": 3, "scoring": "pairs", "target": 25}


@pytest.fixture
def train(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "scripts/evaluator")
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "1")  # The script sets it; this restores it afterward.
    module = importlib.import_module("train")
    tiny = {players: recipe._replace(games=64, rate=0.005) for players, recipe in module.RECIPES.items()}
    monkeypatch.setattr(module, "RECIPES", tiny)
    monkeypatch.setattr(module, "BATCHES", 2)
    monkeypatch.setattr(module, "WARM_UP", 10)
    return module


def random_positions(players):
    random = np.random.default_rng(0)
    positions = random.choice([0, 0, 1, 1, 2, 8], (20, players, 7)).astype(np.int8)
    positions[:, :, 6] = random.integers(10, size=(20, players))
    return positions


def state_of(position):
    rows = position.tolist()
    return hadronize.State(tuple(tuple(row[:6]) for row in rows), tuple(row[6] for row in rows))


@pytest.mark.parametrize("players", [2, 5])
def test_the_trainer_plays_by_the_rules(train, players):
    positions = random_positions(players)
    after, won = train.successors(positions)
    for game, observer, flavor in np.ndindex(won.shape):
        state = state_of(positions[game]).after(observer, flavor)
        assert won[game, observer, flavor] == (state.scores[0] >= 10)
        if state.scores[0] < 10:
            rows = np.column_stack([np.minimum(state.chambers, 9), state.scores])
            assert after[game, observer, flavor].tolist() == np.roll(rows, -1, axis=0).tolist()


def test_a_tiny_run_learns_the_two_player_game(train, tmp_path, monkeypatch):
    train.write_weights(train.train, 2, 300, 1, tmp_path / "2-players.bin")
    network = PlainNetwork((tmp_path / "2-players.bin").read_bytes()).logits_each
    monkeypatch.setattr(evaluator, "_network", lambda players: network)
    errors, coin_errors = [], []
    for line in map(json.loads, SOLVED.read_text(encoding="utf-8").splitlines()):
        state = hadronize.State(tuple(map(tuple, line["chambers"])), line["scores"])
        outcomes = [state.after(0, flavor) for flavor in line["superposition"]]
        chances = [
            1 if after.scores[0] >= 10 else evaluator.estimate(after.chambers, after.scores, 1)[0] for after in outcomes
        ]
        errors.append(abs(np.mean(chances) - line["win"][0]))
        coin_errors.append(abs(0.5 - line["win"][0]))
    assert np.mean(errors) < np.mean(coin_errors) / 4


def test_the_seed_decides_the_weights(train):
    first, again, other = (train.train(3, 5, seed).export() for seed in (1, 1, 2))
    assert first == again != other


def test_the_evaluator_computes_what_was_trained(train, monkeypatch):
    network = train.train(4, 40, 1)
    exported = PlainNetwork(network.export()).logits_each
    monkeypatch.setattr(evaluator, "_network", lambda players: exported)
    positions = random_positions(4)
    expected = network.chances(positions)
    assert expected.std() > 0.02
    for state, chances in zip(map(state_of, positions), expected, strict=True):
        assert evaluator.estimate(state.chambers, state.scores, 0) == pytest.approx(chances, abs=0.002)


def test_a_weight_too_large_for_the_file_is_refused(train):
    network = train.train(2, 1, 1)
    network.parameters[-1][0, 0] = 8
    with pytest.raises(OverflowError):
        network.export()


def tiny(name, players, monkeypatch):
    """A trainer's module, and the network of a few of its steps."""
    module = importlib.import_module(name)
    monkeypatch.setitem(module.RECIPES, players, module.RECIPES[players]._replace(games=32, rate=0.01))
    return module, module.train(players, 30, 1)


def test_the_race_trainer_plays_by_the_rules_and_the_game_computes_what_it_trained(train, monkeypatch):
    module, trained = tiny("train_race", 3, monkeypatch)
    shipped, match = RaceNetwork(trained.export()), hadronize.play(["rng"] * 3, seed=1, settings=HIGH_ENERGY)

    def position(state):
        rows = [[*state.chambers[seat], state.target - state.scores[seat]] for seat in range(3)]
        last = [*(sum(1 << flavor for flavor in quark) for quark in state.beam[:-1]), 1, 0, 0, 0, 0]
        return np.array([*rows[state.active :], *rows[: state.active], last], np.int8)

    for state, following in itertools.pairwise(match.states[:12]):
        rows = position(state)
        new = np.array([sum(1 << flavor for flavor in state.beam[-1])], np.int8)
        assert position(following)[:3].tolist() in module.successors(rows[None], new)[0][:, :3].tolist()
        odds = np.exp(shipped.logits(rows[:3, :6].tolist(), tuple(rows[:3, 6].tolist()), state.beam[:-1], "pairs"))
        assert odds / odds.sum() == pytest.approx(trained.chances(rows[None])[0], abs=0.01)


def test_black_holes_trainer_plays_by_the_rules_and_the_game_computes_what_it_trained(train, monkeypatch):
    module, trained = tiny("train_black_hole", 2, monkeypatch)
    monkeypatch.setattr(black_hole, "_network", lambda: PackedNetwork(trained.export(), black_hole.ROWS // 2))
    match, positions = (
        hadronize.play(["rng", "rng"], game="black-hole", seed=1),
        module.deal(1, np.random.default_rng(1)),
    )
    positions[:, module.MARGIN, module.SHUFFLED] = 0
    for state, turn in zip(match.states, match.timeline, strict=False):
        assert [(cell, positions[0, module.MARGIN, cell]) for cell in state.empty] == list(margins_of(state))
        assert 1 / (1 + np.exp(-black_hole.lead(state))) == pytest.approx(trained.chances(positions)[0, 0], abs=0.01)
        positions = module.successors(positions, np.zeros(1))[0][state.empty.index(turn.move)][None]
