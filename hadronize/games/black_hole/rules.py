"""The triangle, a turn, and the count at the end, and the state as numbers for learning."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from hadronize.core.chance import Chance
from hadronize.core.encoding import Encoding, around
from hadronize.core.numbers import AMOUNTS, number_in
from hadronize.core.rules import Event, Rules

PLACES = [(row, column) for row in range(6) for column in range(6 - row)]
STEPS = ((0, -1), (0, 1), (1, -1), (1, 0), (-1, 0), (-1, 1))
NEIGHBORS = tuple(
    tuple(PLACES.index((row + down, column + right)) for down, right in STEPS if (row + down, column + right) in PLACES)
    for row, column in PLACES
)
TOKENS = tuple(range(1, 11))


class Token(NamedTuple):
    seat: int
    value: int


class BlackHoleState(NamedTuple):
    turn: int
    active: int
    cells: tuple[Token | None, ...]
    hands: tuple[tuple[int, ...], ...]  # The tokens that each seat has yet to place.
    token: int | None  # The token that the active seat places now.
    shuffled: bool = False

    @property
    def empty(self) -> tuple[int, ...]:
        return tuple(cell for cell, token in enumerate(self.cells) if token is None)

    def touching(self, cell: int, seat: int) -> list[int]:
        """The values of the seat's tokens around a cell."""
        around = (self.cells[other] for other in NEIGHBORS[cell])
        return sorted(token.value for token in around if token and token.seat == seat)


class Placed(NamedTuple):
    seat: int
    cell: int
    value: int


def _next_token(hand: tuple[int, ...], shuffled: bool, chance: Chance) -> int | None:
    if not hand:
        return None
    return hand[chance.below(len(hand)) if shuffled else 0]


class BlackHoleRules(Rules[BlackHoleState]):
    def start(self, seats: int, chance: Chance) -> BlackHoleState:
        shuffled = self.settings["tokens"] == "shuffled"
        return BlackHoleState(
            1, 0, (None,) * len(PLACES), (TOKENS, TOKENS), _next_token(TOKENS, shuffled, chance), shuffled
        )

    def moves(self, state: BlackHoleState) -> Sequence[int]:
        return state.empty

    def play(self, state: BlackHoleState, move: int, chance: Chance) -> tuple[BlackHoleState, tuple[Event, ...]]:
        seat, value = state.active, state.token
        assert value is not None
        cells = (*state.cells[:move], Token(seat, value), *state.cells[move + 1 :])
        hands = list(state.hands)
        hands[seat] = tuple(other for other in hands[seat] if other != value)
        token = _next_token(hands[1 - seat], state.shuffled, chance)
        after = BlackHoleState(state.turn + 1, 1 - seat, cells, tuple(hands), token, state.shuffled)
        return after, (Placed(seat, move, value),)

    def over(self, state: BlackHoleState) -> bool:
        return state.token is None

    def winner(self, state: BlackHoleState) -> int | None:
        first, second = self.scores(state)
        return None if first == second else int(second < first)

    def scores(self, state: BlackHoleState) -> tuple[int, ...]:
        if not self.over(state):
            return (0, 0)
        return tuple(sum(state.touching(state.empty[0], seat)) for seat in (0, 1))

    def position(self, state: BlackHoleState) -> BlackHoleState:
        def value(number: object) -> int:
            return number_in(number, range(1, 11), "a token")

        def seat(number: object) -> int:
            return number_in(number, range(2), "a seat")

        cells = tuple(None if cell is None else Token(seat(cell[0]), value(cell[1])) for cell in state.cells)
        hands, active = tuple(tuple(sorted(set(map(value, hand)))) for hand in state.hands), seat(state.active)
        left = cells.count(None) - 1
        if len(cells) != len(PLACES) or len(hands) != 2:
            raise ValueError(f"there are {len(PLACES)} cells and two hands")
        if (len(hands[active]), len(hands[1 - active])) != ((left + 1) // 2, left // 2):
            raise ValueError("the hands must fill all the empty cells but one, turn about")
        token = value(state.token) if left else None
        if left and token not in hands[active]:
            raise ValueError("the token to place is one of the active seat's")
        return BlackHoleState(
            number_in(state.turn, AMOUNTS[1:], "a turn"), active, cells, hands, token, bool(state.shuffled)
        )

    def settings_in(self, state: BlackHoleState) -> Mapping[str, str]:
        return {"tokens": "shuffled" if state.shuffled else "ordered"}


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
