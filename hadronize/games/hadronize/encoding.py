"""Hadronize as numbers. Action 0 is to observe the quark oneself, and action k picks the player k seats on."""

from hadronize.core.encoding import Encoding, around
from hadronize.games.hadronize.state import FLAVORS, State


class HadronizeEncoding(Encoding[State]):
    def actions(self, state: State) -> int:
        return len(state.scores)

    def observe(self, state: State, seat: int) -> list[float]:
        """The chambers, the points that each seat still needs, and a 1 for each possible flavor."""
        seats = around(seat, len(state.scores))
        return [
            *(count for each in seats for count in state.chambers[each]),
            *(max(0, state.target - state.scores[each]) for each in seats),
            *(flavor in state.superposition for flavor in FLAVORS),
        ]

    def action(self, state: State, move: int) -> int:
        return (move - state.active) % len(state.scores)
