"""Dreidel has one move, so its bots are all the same."""

from hadronize.games.dreidel.rules import DreidelState


def spin(state: DreidelState) -> int:
    return 0
