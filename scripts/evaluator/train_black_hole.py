"""Train Black Hole's network by self-play, with ordered and shuffled tokens. With no arguments, this remakes it.

Each position is trained toward the chances after the mover's best cell. It never sees the endgame's exact results.
"""

import os

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # As in train.py.

from collections import deque

import numpy as np
import train as standard
from network import Network, block_diagonal
from numba import njit
from optimizer import Optimizer
from train import Recipe

from hadronize.games.black_hole.network import HANDS, MARGINS, MOST_MARGIN, NEIGHBOR, ROWS, STAGE
from hadronize.games.black_hole.rules import NEIGHBORS

RECIPES = {2: Recipe((32, 32, 16), 40_000, games=128, care=2)}
WEIGHTS = standard.WEIGHTS.parents[1] / "black_hole" / "weights"
CELLS = len(NEIGHBORS)
# Each cell's neighbors, padded to six with a cell that is never empty.
AROUND = np.array([[*near, *[CELLS] * (6 - len(near))] for near in NEIGHBORS])
# A position's rows: each cell's margin for the mover, whether it is empty, and the two hands, with a 1 for each token.
MARGIN, EMPTY, MINE, THEIRS = range(4)
SHUFFLED = CELLS  # The column of the first row that says whether tokens are shuffled.


def row_features() -> np.ndarray:
    """A margin's vector is the sum of a step for each smaller one, and a cell's has coarser steps for its neighbors."""
    steps, coarse = (
        np.tri(MARGINS) / 2,
        np.clip(np.arange(MARGINS)[:, None] / 3 - np.arange(-1, MARGINS // 3), 0, 1) / 2,
    )
    cells = np.hstack([np.tile(steps, (7, 1)), np.kron(np.eye(7), coarse)])
    return block_diagonal([cells, steps, np.eye(ROWS - STAGE)]) / 2


@njit(inline="always")
def margin_row(position: np.ndarray, cell: int) -> int:
    return MOST_MARGIN + max(-MOST_MARGIN, min(position[MARGIN, cell], MOST_MARGIN))


@njit(inline="always")
def shared_rows(position: np.ndarray, rows: np.ndarray) -> None:
    """The first three rows, which every cell has."""
    rows[0] = STAGE + position[MARGIN, SHUFFLED] * CELLS + position[EMPTY].sum() - 1
    for hand in range(2):
        total = count = 0
        for token in range(1, 11):
            total, count = total + token * position[MINE + hand, token], count + position[MINE + hand, token]
        rows[1 + hand] = HANDS + 11 * hand + total // max(1, count)


@njit(fastmath=True, inline="always")
def sum_cell(table: np.ndarray, position: np.ndarray, cell: int, rows: np.ndarray, total: np.ndarray) -> int:
    """Adds the cell's own rows to the shared ones, sums their vectors, and returns how many there are."""
    count = 4
    for other in AROUND[cell]:
        if position[EMPTY, other]:
            rows[count] = NEIGHBOR + margin_row(position, other)
            count += 1
    rows[3] = (count - 4) * MARGINS + margin_row(position, cell)
    for unit in range(len(total)):
        total[unit] = 0
    for index in range(count):
        for unit in range(len(total)):
            total[unit] += table[rows[index], unit]
    return count


@njit(fastmath=True)
def pool(holdings: np.ndarray, positions: np.ndarray) -> np.ndarray:
    table, rows = holdings[0], np.empty(10, np.uint64)
    pooled, total = np.zeros((len(positions), table.shape[1]), np.float32), np.empty(table.shape[1], np.float32)
    for index in range(len(positions)):
        shared_rows(positions[index], rows)
        for cell in range(CELLS):
            if positions[index, EMPTY, cell]:
                sum_cell(table, positions[index], cell, rows, total)
                for unit in range(len(total)):
                    pooled[index, unit] += abs(total[unit]) * np.float32(0.25)
    return pooled


@njit(fastmath=True)
def pool_gradient(holdings: np.ndarray, positions: np.ndarray, error: np.ndarray) -> np.ndarray:
    table, rows, gradient = holdings[0], np.empty(10, np.uint64), np.zeros_like(holdings)
    total = np.empty(table.shape[1], np.float32)
    for index in range(len(positions)):
        shared_rows(positions[index], rows)
        for cell in range(CELLS):
            if positions[index, EMPTY, cell]:
                for row in rows[: sum_cell(table, positions[index], cell, rows, total)]:
                    for unit in range(len(total)):
                        gradient[0, row, unit] += error[index, unit] * np.float32(0.25 if total[unit] > 0 else -0.25)
    return gradient


class BlackHoleNetwork(Network):
    features = row_features()
    pool, pool_gradient = staticmethod(pool), staticmethod(pool_gradient)

    def __init__(self, widths: tuple[int, ...], random: np.random.Generator) -> None:
        super().__init__(2, widths, random)
        self.parameters[0] = self.parameters[0][:1]  # The seats share one table.


def deal(games: int, random: np.random.Generator) -> np.ndarray:
    positions = np.zeros((games, 4, CELLS + 1), np.int8)
    positions[:, EMPTY, :CELLS] = positions[:, MINE:, 1:11] = 1
    positions[:, MARGIN, SHUFFLED] = random.random(games) < 0.4
    return positions


@njit
def successors(positions: np.ndarray, draws: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The position after each move, as the next mover sees it, and where each game's moves start."""
    after = np.empty((len(positions) * CELLS, 4, CELLS + 1), np.int8)
    starts, count = np.zeros(len(positions) + 1, np.int64), 0
    for game in range(len(positions)):
        position = positions[game]
        hand = np.flatnonzero(position[MINE])
        token = hand[int(draws[game] * len(hand)) * position[MARGIN, SHUFFLED]]
        for cell in np.flatnonzero(position[EMPTY]):
            new = after[count]
            for column in range(CELLS + 1):
                new[MARGIN, column], new[EMPTY, column] = -position[MARGIN, column], position[EMPTY, column]
                new[MINE, column], new[THEIRS, column] = position[THEIRS, column], position[MINE, column]
            for other in AROUND[cell]:
                new[MARGIN, other] += token
            new[MARGIN, SHUFFLED], new[EMPTY, cell], new[THEIRS, token] = position[MARGIN, SHUFFLED], 0, 0
            count += 1
        starts[game + 1] = count
    return after[:count], starts


def train(players: int, steps: int, seed: int) -> BlackHoleNetwork:
    random, recipe = np.random.default_rng(seed), RECIPES[players]
    network = BlackHoleNetwork(recipe.widths, random)
    optimizers = [Optimizer(weights) for weights in network.parameters]
    batches = deque(deal(recipe.games, random) for _ in range(standard.BATCHES))
    carelessness = 0.05 + 0.6 * np.linspace(0, 1, recipe.games) ** recipe.care

    for step in range(steps):
        positions = batches.popleft()
        after, starts = successors(positions, random.random(recipe.games))
        chances, over = network.chances(after), after[:, EMPTY].sum(axis=1) == 1
        result = np.sign((after[over, MARGIN] * after[over, EMPTY]).sum(axis=1))
        chances[over] = (1 + result[:, None] * [1, -1]) / 2
        best = standard.best_moves(chances[:, 1], starts)

        standard.learn(optimizers, network.gradients(positions, chances[best, ::-1]), recipe, step, steps)

        careless = random.random(recipe.games) < carelessness
        played = np.where(careless, random.integers(starts[:-1], starts[1:]), best)
        # A few games start again early, or all of a batch would stay at the same stage.
        positions, again = after[played], over[played] | (random.random(recipe.games) < 0.01)
        positions[again] = deal(again.sum(), random)
        batches.append(positions)
    return network


if __name__ == "__main__":
    standard.main(__doc__, train, RECIPES, WEIGHTS)
