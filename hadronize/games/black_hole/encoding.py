"""Black Hole as numbers. An action is a cell."""

from hadronize.core.encoding import Encoding, around
from hadronize.games.black_hole.rules import PLACES, TOKENS, BlackHoleState


class BlackHoleEncoding(Encoding[BlackHoleState]):
    def actions(self, state: BlackHoleState) -> int:
        return len(PLACES)

    def observe(self, state: BlackHoleState, seat: int) -> list[float]:
        """Each seat's value in every cell, a 1 for each token in its hand, and the token to place."""
        seats = around(seat, 2)
        return [
            *(token.value if token and token.seat == each else 0 for each in seats for token in state.cells),
            *(value in state.hands[each] for each in seats for value in TOKENS),
            state.token or 0,
        ]

    def highest(self, state: BlackHoleState) -> list[float]:
        return [*[max(TOKENS)] * (2 * len(PLACES)), *[1] * (2 * len(TOKENS)), max(TOKENS)]
