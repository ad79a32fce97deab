"""Dreidel has one move, so it has one bot."""

from hadronize.games.dreidel.rules import State


def spin(state: State) -> int:
    return 0
