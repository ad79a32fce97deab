"""A spin, the ante, and who is out, and the state as numbers for learning."""

from collections.abc import Sequence
from typing import NamedTuple

from hadronize.core.chance import Chance
from hadronize.core.encoding import Encoding, around
from hadronize.core.numbers import AMOUNTS, number_in
from hadronize.core.rules import Event, Rules

STARTING_POT = 5
FACES = ("nun", "gimel", "hey", "shin")


class DreidelState(NamedTuple):
    turn: int
    active: int
    pot: int
    gelt: tuple[int, ...]
    out: tuple[int, ...] = ()  # Seats, in the order that they left. A seat with no gelt is in until it must pay.

    @property
    def playing(self) -> list[int]:
        return [seat for seat in range(len(self.gelt)) if seat not in self.out]


class Spun(NamedTuple):
    seat: int
    face: str


class Took(NamedTuple):
    seat: int
    gelt: int


class Paid(NamedTuple):
    seat: int
    gelt: int


class Anted(NamedTuple):
    seats: tuple[int, ...]


class Out(NamedTuple):
    seat: int


def apply(state: DreidelState, event: Event) -> DreidelState:
    def to_pot(seats: Sequence[int], each: int) -> DreidelState:
        gelt = tuple(held - each * (seat in seats) for seat, held in enumerate(state.gelt))
        return state._replace(pot=state.pot + each * len(seats), gelt=gelt)

    match event:
        case Took(seat, gelt):
            return to_pot([seat], -gelt)
        case Paid(seat, gelt):
            return to_pot([seat], gelt)
        case Anted(seats):
            return to_pot(seats, 1)
        case Out(seat):
            return state._replace(out=(*state.out, seat))
    return state


class DreidelRules(Rules[DreidelState]):
    def start(self, seats: int, chance: Chance) -> DreidelState:
        return DreidelState(1, 0, STARTING_POT, (self.settings["gelt"],) * seats)

    def moves(self, state: DreidelState) -> Sequence[int]:
        return (0,)

    def play(self, state: DreidelState, move: int, chance: Chance) -> tuple[DreidelState, tuple[Event, ...]]:
        seat, face = state.active, FACES[chance.below(4)]
        events: list[Event] = [Spun(seat, face)]
        if face == "shin":
            events.append(Paid(seat, 1) if state.gelt[seat] else Out(seat))
        elif face != "nun":
            events.append(Took(seat, state.pot if face == "gimel" else (state.pot + 1) // 2))
        state = apply(state, events[-1])
        if len(playing := state.playing) > 1:
            payers = tuple(each for each in playing if state.gelt[each])
            for event in (Anted(payers), *(Out(each) for each in playing if each not in payers)):
                state = apply(state, event)
                events.append(event)
        following = min(state.playing or [seat], key=lambda each: (each - seat - 1) % len(state.gelt))
        return state._replace(turn=state.turn + 1, active=following), tuple(events)

    def over(self, state: DreidelState) -> bool:
        return len(state.gelt) - len(state.out) < 2

    def winner(self, state: DreidelState) -> int | None:
        return next(iter(state.playing), None)

    def scores(self, state: DreidelState) -> tuple[int, ...]:
        return state.gelt

    def position(self, state: DreidelState) -> DreidelState:
        pot, *gelt = (number_in(amount, AMOUNTS, "an amount of gelt") for amount in (state.pot, *state.gelt))
        active, *out = (number_in(seat, range(len(gelt)), "a seat") for seat in (state.active, *state.out))
        if len(set(out)) < len(out) or (active in out and len(out) < len(gelt)):
            raise ValueError("a seat goes out once, and then does not move")
        return DreidelState(number_in(state.turn, AMOUNTS[1:], "a turn"), active, pot, tuple(gelt), tuple(out))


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
