"""Dreidel as numbers. The one action is to spin."""

from hadronize.core.encoding import Encoding, around
from hadronize.games.dreidel.rules import DreidelState


class DreidelEncoding(Encoding[DreidelState]):
    def actions(self, state: DreidelState) -> int:
        return 1

    def observe(self, state: DreidelState, seat: int) -> list[float]:
        """Each seat's gelt, a 1 for each that is out, and the pot."""
        seats = around(seat, len(state.gelt))
        return [*(state.gelt[each] for each in seats), *(each in state.out for each in seats), state.pot]

    def highest(self, state: DreidelState) -> list[float]:
        seats, all_gelt = len(state.gelt), sum(state.gelt) + state.pot
        return [*[all_gelt] * seats, *[1] * seats, all_gelt]
