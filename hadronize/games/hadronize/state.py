"""A position, and the one rule that changes it."""

from enum import IntEnum
from typing import NamedTuple

from hadronize.core.errors import IllegalMove
from hadronize.core.wording import brief

TARGET = 10
TURN_LIMIT = 300

new = tuple.__new__  # Makes a named tuple in half the time that its own constructor takes.


class Flavor(IntEnum):
    UP = 0
    DOWN = 1
    STRANGE = 2
    CHARM = 3
    TOP = 4
    BOTTOM = 5

    @property
    def word(self) -> str:
        return self.name.lower()


FLAVORS = tuple(Flavor)


class State(NamedTuple):
    """Everything on the table. `chambers[seat][flavor]` is a count of quarks."""

    chambers: tuple[tuple[int, ...], ...]
    scores: tuple[int, ...]
    superposition: tuple[Flavor, ...] = ()
    active: int = 0
    turn: int = 1
    target: int = TARGET
    turn_limit: int = TURN_LIMIT

    def after(self, observer: int, flavor: Flavor, superposition: tuple[Flavor, ...] = ()) -> "State":
        """The next state, if the quark collapses to `flavor` in the observer's chamber. It knows no mods."""
        chambers, scores, _, active, turn, target, turn_limit = self
        if not 0 <= observer < len(scores):
            raise IllegalMove(f"There is no seat {brief(observer)}. The seats are 0 to {len(scores) - 1}.")
        if not 0 <= flavor < 6:
            raise IllegalMove(f"There is no flavor {brief(flavor)}. The flavors are 0 to 5.")
        table = list(chambers)
        chamber = list(chambers[observer])
        held = chamber[flavor]
        chamber[flavor] = 0 if held else 1
        table[observer] = tuple(chamber)
        if held and observer == active:
            points = list(scores)
            points[active] += held + 1
            scores = tuple(points)
        elif held:
            chamber = list(chambers[active])
            chamber[flavor] += held + 1
            table[active] = tuple(chamber)
        following = (active + 1) % len(scores)
        return new(State, (tuple(table), scores, tuple(superposition), following, turn + 1, target, turn_limit))
