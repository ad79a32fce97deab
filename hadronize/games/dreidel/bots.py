"""Dreidel has one move, so its bots are all the same."""

from hadronize.games.dreidel.rules import State


def spin(state: State) -> int:
    return 0
