"""Train the race network by self-play, under many targets, both scorings and every beam.

With no arguments, this remakes the shipped weights. At each step, every game gets a new quark, and its position is
trained toward the chances after the mover's best choice.
"""

import os

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # As in train.py.

from collections import deque

import numpy as np
import train as standard
from network import FLAVORS
from numba import njit
from optimizer import Optimizer
from race import BY_PAIRS, NEED, RaceNetwork, points
from train import SUPERPOSITIONS, Recipe

from hadronize.games.hadronize.race_network import COUNTS

QUARKS = (1 << SUPERPOSITIONS).sum(axis=1).astype(np.int8)  # Every superposition, with a bit for each flavor.
RECIPES = {
    2: Recipe((48, 48, 24), 120_000, care=6),
    3: Recipe((32, 40, 24), 40_000, care=6),
    4: Recipe((32, 40, 24), 35_000, care=6),
    5: Recipe((24, 32, 24), 25_000, rate=0.0012, care=8),
    6: Recipe((24, 32, 24), 25_000, rate=0.0012, care=8),
}


def deal(games: int, players: int, random: np.random.Generator) -> np.ndarray:
    """Most games are near the presets' rules, and the rest are spread over all that the settings allow."""
    positions = np.zeros((games, players + 1, FLAVORS + 1), np.int8)
    by_pairs, is_usual = random.random(games) < 0.7, random.random(games) < 0.8
    opening = np.where(is_usual, standard.OPENING_QUARKS, random.integers(13, size=games)).repeat(players)
    chambers = random.multinomial(opening, [1 / FLAVORS] * FLAVORS).reshape(games, players, FLAVORS)
    positions[:, :-1, :FLAVORS] = np.minimum(chambers, COUNTS - 1)
    usual = np.where(by_pairs, random.integers(20, 33, games), random.integers(10, 21, games))
    positions[:, :-1, NEED] = np.where(is_usual, usual, 100 ** random.uniform(0.3, 1, games) + 0.5)[:, None]
    waiting = random.choice(3, games, p=[0.4, 0.1, 0.5])
    positions[:, -1, :2] = random.choice(QUARKS, (games, 2)) * (np.arange(2) < waiting[:, None])
    positions[:, -1, BY_PAIRS] = by_pairs
    return positions


@njit
def successors(positions: np.ndarray, new: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each move's three outcomes as the next mover sees them, whether each won, and where each game's moves start."""
    games, players = len(positions), positions.shape[1] - 1
    after = np.empty((games * 9 * players, players + 1, FLAVORS + 1), np.int8)
    won, starts = np.zeros(len(after), np.bool_), np.zeros(games + 1, np.int64)
    mover, count = players - 1, 0
    for game in range(games):
        beam = (new[game], positions[game, -1, 0], positions[game, -1, 1])
        for quark in range(3):
            for observer in range(players if beam[quark] else 0):
                for flavor in range(FLAVORS):
                    if not beam[quark] >> flavor & 1:
                        continue
                    position = after[count]
                    for column in range(FLAVORS + 1):
                        for seat in range(players):
                            position[(seat + mover) % players, column] = positions[game, seat, column]
                        position[-1, column] = positions[game, -1, column]
                    if quark:
                        position[-1, quark - 1] = beam[0]
                    held = position[observer, flavor]
                    position[observer, flavor] = 0 if held else 1
                    if held and observer != mover:
                        position[mover, flavor] = min(position[mover, flavor] + held + 1, COUNTS - 1)
                    elif held:
                        scored = points(held, position[-1, BY_PAIRS])
                        won[count] = scored >= position[mover, NEED]
                        position[mover, NEED] = max(1, position[mover, NEED] - scored)
                    count += 1
        starts[game + 1] = count // 3
    return after[:count], won[:count], starts


def train(players: int, steps: int, seed: int) -> RaceNetwork:
    random, recipe = np.random.default_rng([seed, players]), RECIPES[players]
    network = RaceNetwork(players, recipe.widths, random)
    optimizers = [Optimizer(weights) for weights in network.parameters]
    batches = deque(deal(recipe.games, players, random) for _ in range(standard.BATCHES))
    for positions in batches:
        positions[:, :-1, NEED] = random.integers(positions[:, :-1, NEED]) + 1
    carelessness = np.linspace(0, 1, recipe.games) ** recipe.care

    for step in range(steps):
        positions = batches.popleft()
        after, won, starts = successors(positions, random.choice(QUARKS, recipe.games))
        chances = network.chances(after)
        chances[won] = np.eye(players)[-1]
        by_move = (chances[::3] + chances[1::3] + chances[2::3]) / 3
        best = standard.best_moves(by_move[:, -1], starts)

        gradients = network.gradients(positions, np.roll(by_move[best], 1, axis=1))
        standard.learn(optimizers, gradients, recipe, step, steps)

        careless = random.random(recipe.games) < carelessness
        played = 3 * np.where(careless, random.integers(starts[:-1], starts[1:]), best)
        played += random.integers(3, size=recipe.games)
        positions, over = after[played], won[played]
        positions[over] = deal(over.sum(), players, random)
        batches.append(positions)
    return network


if __name__ == "__main__":
    standard.main(__doc__, train, RECIPES, standard.WEIGHTS, "race-")
