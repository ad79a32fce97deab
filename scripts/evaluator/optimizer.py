"""The optimizer: Adam, run in the eigenbasis of the gradient's covariance (the method known as SOAP)."""

import numpy as np

MOMENTUM = 0.9
MEMORY = 0.99
STEPS_PER_BASIS = 50
WEIGHT_DECAY = 0.02


class Optimizer:
    """Updates a matrix in place, or a stack of matrices that share their bases."""

    def __init__(self, weights: np.ndarray) -> None:
        self.weights = weights
        self.steps = 0
        self.mean = np.zeros_like(weights)
        self.variance = np.zeros_like(weights)
        self.recent: list[np.ndarray] = []
        self.covariances = [np.zeros((size, size)) for size in weights.shape[-2:]]
        self.left, self.right = (np.eye(size, dtype=np.float32) for size in weights.shape[-2:])

    def step(self, gradient: np.ndarray, rate: float) -> None:
        self.recent.append(gradient)
        if self.steps % STEPS_PER_BASIS == 0:
            self.refresh_bases()
        self.steps += 1
        rotated = self.left.T @ gradient @ self.right
        self.mean += (1 - MOMENTUM) * (rotated - self.mean)
        # The floor keeps unused weights from dividing by zero, or decaying into slow subnormal floats.
        self.variance += (1 - MEMORY) * (rotated**2 + 1e-16 - self.variance)
        direction = self.mean / np.sqrt(self.variance / (1 - MEMORY**self.steps))
        self.weights -= rate * (self.left @ direction @ self.right.T + WEIGHT_DECAY * self.weights)

    def refresh_bases(self) -> None:
        recent = np.array(self.recent).reshape(-1, *self.weights.shape[-2:])
        self.recent.clear()
        for covariance, others in zip(self.covariances, ([0, 2], [0, 1]), strict=True):
            covariance += 0.3 * (np.tensordot(recent, recent, (others, others)) - covariance)
        left, right = (np.linalg.eigh(covariance)[1].astype(np.float32) for covariance in self.covariances)
        # Carry the running averages over to the new bases.
        turn_left, turn_right = left.T @ self.left, self.right.T @ right
        self.mean = turn_left @ self.mean @ turn_right
        self.variance = turn_left**2 @ self.variance @ turn_right**2
        self.left, self.right = left, right
