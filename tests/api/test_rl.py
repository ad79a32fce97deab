import os
import subprocess
import sys

import numpy as np
import pytest

import hadronize
from hadronize import BadInput, IllegalMove
from hadronize.games import DEFAULT
from hadronize.games.hadronize.encoding import HadronizeEncoding
from tests.helpers import ROOT

pettingzoo_tests = pytest.importorskip("pettingzoo.test")
rl = pytest.importorskip("hadronize.rl")

TABLES = [
    {},
    {"seats": 5, "settings": {"target": 4}, "mods": ["steal-again"]},
    {"seats": 3, "mods": ["bosons"]},
    {"game": "black-hole", "settings": {"tokens": "shuffled"}},
    {"game": "dreidel", "seats": 3},
]


@pytest.mark.filterwarnings("ignore:Observation:UserWarning")  # It would rather not have masks in a dict.
@pytest.mark.parametrize("table", TABLES, ids=str)
def test_pettingzoos_own_tests(table):
    pettingzoo_tests.api_test(rl.env(**table), num_cycles=300)
    pettingzoo_tests.seed_test(lambda: rl.env(**table))


@pytest.mark.parametrize("table", TABLES, ids=str)
def test_an_episode_is_the_game_that_the_policy_plays_as_a_bot(table):
    def policy(seen, mask):
        legal = np.flatnonzero(mask)
        return legal[int(seen.sum()) % len(legal)]

    env, rewards = rl.env(**table, render_mode="ansi"), {}
    env.reset(seed=7)
    with pytest.raises(IllegalMove):
        env.step(999)
    for agent in env.agent_iter():
        seen, rewards[agent], ended, _, info = env.last()
        env.step(None if ended else policy(seen["observation"], seen["action_mask"]))
    rules = {key: value for key, value in table.items() if key != "seats"}
    match = hadronize.play([rl.as_bot(policy, game=table.get("game", "hadronize"))] * len(rewards), seed=7, **rules)
    assert info["state"] == match.state and env.render()
    assert rewards == {f"player_{seat}": 1 if seat == match.result.winner else -1 for seat in range(len(rewards))}


@pytest.mark.parametrize(
    ("opponents", "settings"),
    [
        (["ev"], {}),
        (list(DEFAULT.bots)[:5], {"target": 6}),
        (["mimic", "dogpile", "rng"], {"turn_limit": 9}),
        (["ev", "ev"], {"target": 1, "opening": 9}),
        (["ev", "mimic"], {"beam": 3, "scoring": "pairs"}),
    ],
    ids=str,
)
def test_each_game_of_the_vector_is_one_that_a_match_plays(opponents, settings):
    envs, seats = rl.vector_env(12, opponents=opponents, settings=settings), len(opponents) + 1
    envs.action_space.seed(1)
    seen, _ = envs.reset(seed=1)
    played, ended, checked = [[] for _ in seen], np.zeros(12, bool), 0
    for _ in range(40):
        actions = envs.action_space.sample()
        for row in range(12):
            played[row] = [] if ended[row] else [*played[row], (seen[row].tolist(), actions[row])]
        seen, rewards, ended, _, _ = envs.step(actions)
        assert envs.observation_space.contains(seen) and not rewards[~ended].any()
        for row in np.flatnonzero(ended):
            steps, me = played[row].copy(), envs.games.learners[row]

            def learner(state, steps=steps):
                was, action = steps.pop(0)
                assert was == HadronizeEncoding().observe(state, state.active)
                return 10 * (action // seats) + (state.active + action) % seats

            players = [[learner, *opponents][seat - me] for seat in range(seats)]
            winner = hadronize.play(players, seed=envs.games.seeds[row], settings=settings).result.winner
            assert not steps and rewards[row] == (0 if winner is None else 1 if winner == me else -1)
            checked += 1
    assert checked > 12


def test_the_vector_repeats_with_its_seed_and_refuses_what_it_cannot_do():
    envs = rl.vector_env(4)
    assert (envs.reset(seed=3)[0] == rl.vector_env(4).reset(seed=3)[0]).all()
    for actions in ([0, 1, 2, 0], [0, -1, 0, 0], [0], [0.5] * 4):
        with pytest.raises(IllegalMove):
            envs.step(actions)
    with pytest.raises(BadInput, match="in arrays"):
        rl.vector_env(4, opponents=["mine.py"])


def test_the_training_script_learns_to_beat_charm():
    command = [sys.executable, ROOT / "scripts/learn.py", "--rounds", "80", "--games", "600"]
    told = subprocess.run(
        command, capture_output=True, text=True, check=True, env=os.environ | {"OPENBLAS_NUM_THREADS": "1"}
    ).stdout
    assert float(told.rpartition("(")[2].partition("%")[0]) > 50


def test_a_reset_mask_deals_only_its_games_again():
    envs, mask = rl.vector_env(64), np.arange(64) % 2 == 0
    envs.reset(seed=1)
    before = envs.step(np.zeros(64, int))[0]
    after, _ = envs.reset(options={"reset_mask": mask})
    assert (after[~mask] == before[~mask]).all() and (after[mask] != before[mask]).any(axis=1).all()
    assert (envs.games.turns[mask] <= 2).all() and (envs.games.turns[~mask] > 2).all()
    with pytest.raises(BadInput, match="64 booleans"):
        envs.reset(options={"reset_mask": [0, 1]})


def test_observations_can_be_rescaled_by_their_bounds():
    from gymnasium.wrappers.vector import RescaleObservation

    seen, _ = rl.vector_env(8).reset(seed=1)
    scaled, _ = RescaleObservation(rl.vector_env(8), np.float32(-1), np.float32(1)).reset(seed=1)
    assert set(scaled[:, -6:].ravel()) == {-1, 1} and ((scaled > -1) == (seen > 0)).all()
    assert rl.env().observation_space("player_0")["observation"] == rl.vector_env(1).single_observation_space


@pytest.mark.parametrize("seed", [0, np.uint32(7), "12", 2**32, np.uint64(2**63), 2**100, -1, 1.5, True], ids=repr)
def test_both_take_the_same_seeds(seed):
    def first_seen(env):
        env.reset(seed=seed)
        return env.last()[0]["observation"] if hasattr(env, "last") else env.games.observations()

    for make in (rl.env, lambda: rl.vector_env(2)):
        if seed in (-1, 1.5, True):
            with pytest.raises(BadInput, match="not a seed"):
                first_seen(make())
        else:
            assert (first_seen(make()) == first_seen(make())).all()
