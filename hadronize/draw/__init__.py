"""A grid of colored cells and the means to draw on it. It knows no game, and no terminal."""
