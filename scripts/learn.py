"""Train a policy against stock bots, write it as a bot, and enter it in the arena against `charm`.

    python scripts/dev.py run scripts/learn.py [FOLDER] [--rounds N]

The policy is one hidden layer, and the method is actor-critic, in NumPy alone.
"""

import argparse
from pathlib import Path

import numpy as np

import hadronize
from hadronize import rl

GAMES, HIDDEN, STEPS = 1024, 64, 16  # Games at once, units, and steps in a round.
BOT = """\
from pathlib import Path

import numpy as np

from hadronize import rl

first, second = np.load(Path(__file__).with_suffix(".npz")).values()


def policy(seen, mask):
    possible = seen[14:]
    inputs = np.hstack([seen[:14] / 4, seen[:12] * np.tile(possible, 2), (seen[:12] > 0) * np.tile(possible, 2), 1])
    return int(np.maximum(0, inputs @ first) @ second[:, 0] > 0)


choose = rl.as_bot(policy)
"""


def features(seen: np.ndarray) -> np.ndarray:
    """The chambers and scores, and the piles that this quark could match."""
    possible = np.tile(seen[:, 14:], 2)
    return np.hstack(
        [seen[:, :14] / 4, seen[:, :12] * possible, (seen[:, :12] > 0) * possible, np.ones_like(seen[:, :1])]
    )


def train(rounds: int) -> list[np.ndarray]:
    random, envs = np.random.default_rng(1), rl.vector_env(GAMES, opponents=["ev"])
    seen, _ = envs.reset(seed=1)
    first = random.normal(0, 0.05, (features(seen).shape[1], HIDDEN)).astype(np.float32)
    weights, ended = [first, random.normal(0, 0.01, (HIDDEN, 2)).astype(np.float32)], np.zeros(GAMES, bool)
    squares = [np.zeros_like(each) for each in weights]
    for done in range(1, rounds + 1):
        played, left = [], 1.02 - done / rounds
        for _ in range(STEPS):
            hidden = np.maximum(0, (inputs := features(seen)) @ weights[0])
            logits, values = (hidden @ weights[1]).T
            stealing = (1 + np.tanh(logits / 2)) / 2
            actions = (random.random(GAMES) < stealing).astype(int)
            counts = ~ended  # A step after an ending only deals.
            seen, rewards, ended, _, _ = envs.step(actions)
            played.append((inputs, hidden, logits, values, stealing, actions, counts, rewards, ended))

        # A move is as good as what followed it, less what the critic expected. A bonus keeps both moves in use.
        gradients = [np.zeros_like(each) for each in weights]
        later = np.maximum(0, features(seen) @ weights[0]) @ weights[1][:, 1]
        for inputs, hidden, logits, values, stealing, actions, counts, rewards, last in reversed(played):
            advantage = np.where(last, rewards, later) - values
            actor = (actions - stealing) * advantage - 0.1 * left * logits * stealing * (1 - stealing)
            push = (np.stack([actor, advantage], axis=1) * counts[:, None]).astype(np.float32)
            later = values + advantage / 2
            gradients[0] += inputs.T @ (push @ weights[1].T * (hidden > 0))
            gradients[1] += hidden.T @ push
        for weight, gradient, square in zip(weights, gradients, squares, strict=True):  # RMSProp.
            square += (gradient**2 - square) / min(done, 20)
            weight += 0.005 * left * gradient / (np.sqrt(square) + 1e-8)
        if done % 500 == 0:
            wins, games = (sum(np.sum(each[part] > 0) for each in played) for part in (-2, -1))
            print(f"Round {done}: it wins {wins / games:.1%} against ev", flush=True)
    return weights


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", nargs="?", type=Path, default=Path(), help="for learned.py and learned.npz")
    parser.add_argument("--rounds", type=int, default=2000)
    parser.add_argument("--games", type=int, default=2000, help="against charm, to measure it")
    options = parser.parse_args()
    bot = options.folder / "learned.py"
    options.folder.mkdir(parents=True, exist_ok=True)
    np.savez(bot.with_suffix(".npz"), *train(options.rounds))
    bot.write_text(BOT)
    learned = hadronize.run_arena([str(bot), "charm"], games=options.games, seed=1).entrants[0]
    print(f"{bot} wins {learned.win_rate:.1%} against charm ({learned.ci95[0]:.1%} to {learned.ci95[1]:.1%}).")
