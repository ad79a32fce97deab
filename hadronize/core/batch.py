"""What a game must offer to be played many games at a time."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, Protocol

Array = Any  # One of NumPy's, which is not loaded here.


class Outcomes(NamedTuple):
    """By game."""

    winners: Array  # The seat, or -1 for a draw.
    turns: Array
    luck: Array | None  # By game and seat.


class PlayMany(Protocol):
    def __call__(
        self, seeds: Array, seating: Array, kinds: Sequence[str], settings: Mapping[str, Any], *, luck: bool
    ) -> Outcomes:
        """Play just the games that `Match` would, without mods. `seating` picks a stock kind by game and seat."""
