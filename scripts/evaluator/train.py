"""Train the evaluator by self-play. With no arguments, this remakes the shipped weights.

Many games run side by side. At each step, every game's position is trained toward its exact
one-turn expectation: the mean, over all 20 superpositions, of the chances after the mover's best
choice. Then every game plays a turn.
"""

import os

# Table sizes train in parallel instead. This must be set before NumPy loads.
os.environ["OPENBLAS_NUM_THREADS"] = "1"

import argparse
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

import numpy as np
from network import FLAVORS, MAX_COUNT, SCORE, TARGET, Network
from numba import njit
from optimizer import Optimizer

WEIGHTS = Path(__file__).parents[2] / "hadronize" / "games" / "hadronize" / "weights"
SUPERPOSITIONS = np.array(list(combinations(range(FLAVORS), 3)))
OPENING_QUARKS = 4
BATCHES = 32
WARM_UP = 500

Trainer = Callable[[int, int, int], Network]  # From the players, the steps and the seed.


class Recipe(NamedTuple):
    widths: tuple[int, ...]
    steps: int
    games: int = 256  # In a batch.
    rate: float = 0.002
    care: int = 3  # One move in care + 1 is random.


# At large tables a move changes the chances very little, so they need longer and gentler training.
RECIPES = {
    2: Recipe((64, 96, 48), 50_000),
    3: Recipe((32, 48, 32), 40_000),
    4: Recipe((32, 48, 32), 35_000),
    5: Recipe((32, 48, 32), 120_000, games=128, rate=0.0007, care=8),
    6: Recipe((32, 48, 32), 140_000, games=128, rate=0.0007, care=8),
}


def deal(games: int, players: int, random: np.random.Generator) -> np.ndarray:
    positions = np.zeros((games, players, FLAVORS + 1), np.int8)
    positions[:, :, :FLAVORS] = random.multinomial(OPENING_QUARKS, [1 / FLAVORS] * FLAVORS, (games, players))
    return positions


@njit
def successors(positions: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """By game, observer and flavor: the position as the next mover sees it, and whether the turn won."""
    games, players, columns = positions.shape
    after = np.empty((games, players, FLAVORS, players, columns), np.int8)
    won = np.zeros((games, players, FLAVORS), np.bool_)
    mover = players - 1
    for game in range(games):
        for observer in range(players):
            observer_row = (observer + mover) % players
            for flavor in range(FLAVORS):
                position = after[game, observer, flavor]
                for seat in range(players):
                    for column in range(FLAVORS + 1):
                        position[seat - 1, column] = positions[game, seat, column]
                quarks = position[observer_row, flavor] + 1
                position[observer_row, flavor] = 1 if quarks == 1 else 0
                if quarks == 1:
                    continue
                if observer_row != mover:
                    position[mover, flavor] = min(position[mover, flavor] + quarks, MAX_COUNT)
                elif position[mover, SCORE] + quarks < TARGET:
                    position[mover, SCORE] += quarks
                else:
                    won[game, observer, flavor] = True
    return after, won


@njit
def look_ahead(chances: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each game's expected chances, and its best observer for each superposition.

    `chances` is by game, observer, flavor and seat, and the seat that moved is the last.
    """
    games, players = chances.shape[:2]
    expected = np.zeros((games, players), np.float32)
    best = np.zeros((games, len(SUPERPOSITIONS)), np.int64)
    for game in range(games):
        for index in range(len(SUPERPOSITIONS)):
            highest = -1.0
            for observer in range(players):
                total = 0.0
                for outcome in range(3):
                    total += chances[game, observer, SUPERPOSITIONS[index, outcome], -1]
                if total > highest:
                    highest, best[game, index] = total, observer
            for outcome in range(3):
                for seat in range(players):
                    flavor = SUPERPOSITIONS[index, outcome]
                    expected[game, seat] += chances[game, best[game, index], flavor, seat - 1]
    return expected / np.float32(SUPERPOSITIONS.size), best


@njit
def best_moves(chances: np.ndarray, starts: np.ndarray) -> np.ndarray:
    """For each game, the index of its best move. A game's moves run from its start to the next game's."""
    best = starts[:-1].copy()
    for game in range(len(best)):
        best[game] += chances[starts[game] : starts[game + 1]].argmax()
    return best


def learn(optimizers: list[Optimizer], gradients: list[np.ndarray], recipe: Recipe, step: int, steps: int) -> None:
    """Take one step. The rate warms up, and then falls to nothing by the last step."""
    rate = recipe.rate * min((step + 1) / WARM_UP, 1 - step / steps)
    for optimizer, gradient in zip(optimizers, gradients, strict=True):
        optimizer.step(gradient, rate)


def train(players: int, steps: int, seed: int) -> Network:
    random = np.random.default_rng([seed, players])
    recipe = RECIPES[players]
    network = Network(players, recipe.widths, random)
    optimizers = [Optimizer(weights) for weights in network.parameters]
    # Batches take turns, because consecutive positions of one game teach much the same thing.
    batches = deque(deal(recipe.games, players, random) for _ in range(BATCHES))
    # The first games start at random scores, so that there are wins to learn from at once.
    for positions in batches:
        positions[:, :, SCORE] = random.integers(TARGET, size=(recipe.games, players))
    games = np.arange(recipe.games)
    # Most games are played well and a few at random, because the coach must rate anyone's positions.
    carelessness = np.linspace(0, 1, recipe.games) ** recipe.care

    for step in range(steps):
        positions = batches.popleft()
        after, won = successors(positions)
        chances = network.chances(after.reshape(-1, *positions.shape[1:])).reshape(*won.shape, players)
        chances[won] = np.eye(players)[-1]
        expected, best = look_ahead(chances)

        learn(optimizers, network.gradients(positions, expected), recipe, step, steps)

        drawn = random.integers(len(SUPERPOSITIONS), size=recipe.games)
        flavors = SUPERPOSITIONS[drawn, random.integers(3, size=recipe.games)]
        careless = random.random(recipe.games) < carelessness
        observers = np.where(careless, random.integers(players, size=recipe.games), best[games, drawn])
        positions = after[games, observers, flavors]
        over = won[games, observers, flavors]
        positions[over] = deal(over.sum(), players, random)
        batches.append(positions)
    return network


def write_weights(trainer: Trainer, players: int, steps: int, seed: int, path: Path) -> None:
    start = time.process_time()
    path.write_bytes(trainer(players, steps, seed).export())
    print(f"{path.name}: {steps:,} steps in {time.process_time() - start:.0f} s of CPU time", flush=True)


def main(about: str, trainer: Trainer, recipes: dict[int, Recipe], folder: Path, prefix: str = "") -> None:
    parser = argparse.ArgumentParser(description=about)
    parser.add_argument("--players", type=int, nargs="+", choices=recipes, default=list(recipes))
    parser.add_argument("--steps", type=int, help="for each table size (default: as for the shipped weights)")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=2, help="table sizes to train at once")
    parser.add_argument("--output", type=Path, default=folder, help="a folder (default: the package's)")
    args = parser.parse_args()

    args.output.mkdir(parents=True, exist_ok=True)
    with ProcessPoolExecutor(args.jobs) as executor:
        jobs = []
        for players in sorted(args.players, reverse=True):  # The slowest first.
            steps, path = args.steps or recipes[players].steps, args.output / f"{prefix}{players}-players.bin"
            jobs.append(executor.submit(write_weights, trainer, players, steps, args.seed, path))
    for job in jobs:
        job.result()


if __name__ == "__main__":
    main(__doc__, train, RECIPES, WEIGHTS)
