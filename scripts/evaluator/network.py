"""The evaluator's network in trainable form: NumPy floats, gradients, and export to the shipped format.

A position is an int8 array with a row for each seat, the mover first: six counts, then the score.
"""

from itertools import pairwise

import numpy as np
from numba import njit

FLAVORS = 6
SCORE = 6  # The column after the counts.
TARGET = 10
MAX_COUNT = 9  # Nine quarks already win when they hadronize, so more change nothing.
FRACTION_BITS = 12


def holding_features() -> np.ndarray:
    """Describes each holding, a (score, count), by itself and by what it shares with others.

    Its vector is the sum of its features' vectors, so rare holdings learn from common ones.
    """
    score, count = np.divmod(np.arange(TARGET * (MAX_COUNT + 1)), MAX_COUNT + 1)
    reach = np.where(count > 0, np.minimum(score + count + 1, TARGET), 0)
    steps = [value[:, None] > np.arange(value.max()) for value in (score, count, reach)]
    return np.hstack([0.5 * np.eye(len(score)), *steps, np.ones((len(score), 1))]).astype(np.float32) / 2


FEATURES = holding_features()


def block_diagonal(blocks: list[np.ndarray]) -> np.ndarray:
    """The features of a table whose parts have nothing in common."""
    features = np.zeros(np.sum([block.shape for block in blocks], axis=0), np.float32)
    row = column = 0
    for block in blocks:
        features[row : row + len(block), column : column + block.shape[1]] = block
        row, column = row + len(block), column + block.shape[1]
    return features


@njit(fastmath=True, inline="always")
def sum_holdings(holdings: np.ndarray, position: np.ndarray, flavor: int, total: np.ndarray) -> None:
    for unit in range(len(total)):
        total[unit] = 0
    for seat in range(len(position)):
        holding = np.uint64(position[seat, SCORE] * (MAX_COUNT + 1) + position[seat, flavor])
        for unit in range(len(total)):
            total[unit] += holdings[seat, holding, unit]


@njit(fastmath=True)
def pool(holdings: np.ndarray, positions: np.ndarray) -> np.ndarray:
    """For each position, the sum over flavors of the absolute value of the sum over seats.

    With a ReLU here, up to half of the units die in training at larger tables.
    """
    pooled = np.zeros((len(positions), holdings.shape[2]), np.float32)
    total = np.empty(holdings.shape[2], np.float32)
    for index in range(len(positions)):
        for flavor in range(FLAVORS):
            sum_holdings(holdings, positions[index], flavor, total)
            for unit in range(len(total)):
                pooled[index, unit] += abs(total[unit])
    return pooled


@njit(fastmath=True)
def pool_gradient(holdings: np.ndarray, positions: np.ndarray, error: np.ndarray) -> np.ndarray:
    gradient = np.zeros_like(holdings)
    total = np.empty(holdings.shape[2], np.float32)
    for index in range(len(positions)):
        position = positions[index]
        for flavor in range(FLAVORS):
            sum_holdings(holdings, position, flavor, total)
            for unit in range(len(total)):
                total[unit] = error[index, unit] * np.float32(1 if total[unit] > 0 else -1)
            for seat in range(len(position)):
                holding = np.uint64(position[seat, SCORE] * (MAX_COUNT + 1) + position[seat, flavor])
                for unit in range(len(total)):
                    gradient[seat, holding, unit] += total[unit]
    return gradient


@njit(fastmath=True)
def add_bias_relu(values: np.ndarray, bias: np.ndarray) -> np.ndarray:
    for row in range(len(values)):
        for unit in range(len(bias)):
            values[row, unit] = max(values[row, unit] + bias[unit], np.float32(0))
    return values


class Network:
    features = FEATURES
    more_inputs = 0  # What pooling gives the first layer, beyond its width.
    pool, pool_gradient = staticmethod(pool), staticmethod(pool_gradient)

    def __init__(self, players: int, widths: tuple[int, ...], random: np.random.Generator) -> None:
        self.widths = (*widths, players)
        features = random.normal(0, 0.15 / players**0.5, (players, self.features.shape[1], widths[0]))
        shapes = pairwise((widths[0] + self.more_inputs, *self.widths[1:]))
        # A layer's last row is its bias.
        layers = [random.normal(0, inputs**-0.5, (inputs + 1, outputs)) for inputs, outputs in shapes]
        layers[-1][:] = 0  # Start from even chances.
        self.parameters = [array.astype(np.float32) for array in (features, *layers)]

    def holdings(self) -> np.ndarray:
        return self.features @ self.parameters[0]

    def shipped_holdings(self) -> np.ndarray:
        return self.holdings()

    def forward(self, holdings: np.ndarray, positions: np.ndarray) -> list[np.ndarray]:
        """The input of every layer, then the chances."""
        *hidden, output = self.parameters[1:]
        values = [self.pool(holdings, positions)]
        for layer in hidden:
            values.append(add_bias_relu(values[-1] @ layer[:-1], layer[-1]))
        # Seats lie along the first axis here, because NumPy is slow to reduce a short last one.
        logits = output[:-1].T @ values[-1].T + output[-1][:, None]
        odds = np.exp(logits - logits.max(axis=0))
        return [*values, (odds / odds.sum(axis=0)).T]

    def chances(self, positions: np.ndarray) -> np.ndarray:
        return self.forward(self.holdings(), positions)[-1]

    def gradients(self, positions: np.ndarray, targets: np.ndarray) -> list[np.ndarray]:
        """The gradient of the mean cross-entropy, for each of the parameters."""
        holdings = self.holdings()
        *inputs, chances = self.forward(holdings, positions)
        error = (chances - targets) / len(positions)
        gradients = []
        for layer, values in zip(self.parameters[:0:-1], inputs[::-1], strict=True):
            gradients.append(np.vstack([values.T @ error, error.sum(axis=0)]))
            error = (error @ layer[:-1].T) * (values > 0)
        gradients.append(self.features.T @ self.pool_gradient(holdings, positions, error))
        return gradients[::-1]

    def export(self) -> bytes:
        """Little-endian int16s: how many widths, the widths, then the holdings and layers in fixed point."""
        weights = np.concatenate([array.ravel() for array in (self.shipped_holdings(), *self.parameters[1:])])
        numbers = np.concatenate([[len(self.widths), *self.widths], np.rint(weights * 2**FRACTION_BITS)])
        if not np.abs(numbers).max() < 2**15:
            raise OverflowError(f"a weight of {np.abs(weights).max():.1f} does not fit the file format")
        return numbers.astype("<i2").tobytes()
