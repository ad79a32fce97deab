"""A position, and the one rule that changes it."""

from enum import IntEnum
from typing import Any, NamedTuple

from hadronize.core.cards import Question
from hadronize.core.errors import IllegalMove
from hadronize.core.wording import brief
from hadronize.mods.extras import NO_EXTRAS, Extras

TARGET = 10
TURN_LIMIT = 300
MOST_OPENING = 20  # Quarks that a player can start with.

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

    @property
    def extras(self) -> Extras:
        return NO_EXTRAS

    @property
    def question(self) -> Question | None:
        """The one that a mod or a card is waiting on."""
        return self.extras.question

    @property
    def playable(self) -> dict[str, int]:
        """The cards that the active seat can play before it picks, and the move that plays each."""
        return dict(self.extras.playable)

    @property
    def memory(self) -> dict[str, dict[str, Any]]:
        """A copy of each mod's, by its name."""
        return self.extras.memories()

    def cards(self, zone: str, seat: int | None = None) -> tuple[str, ...]:
        """Those in a shared zone, or in a seat's. There are none in a game without cards."""
        return self.extras.cards(zone if seat is None else (zone, seat)) if self.extras.zones else ()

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


class ExtendedState(State):
    """A state with what mods keep. It unpacks to the same seven fields, for the bots that know no more."""

    _extras = NO_EXTRAS

    @property
    def extras(self) -> Extras:
        return self._extras

    def _replace(self, **changes: Any) -> "ExtendedState":
        """A changed position has no question open, and its turn starts afresh."""
        return attach(new(State, self)._replace(**changes), self._extras.at_rest())

    __replace__ = _replace

    def __eq__(self, other: object) -> bool:
        return isinstance(other, State) and tuple.__eq__(self, other) and self._extras == other.extras

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash((*self, self._extras))

    def __repr__(self) -> str:
        return f"{new(State, self)!r} with {self._extras.describe()}"

    def __reduce__(self) -> tuple[Any, ...]:
        return attach, (new(State, self), self._extras)


def attach(state: State, extras: Extras) -> ExtendedState:
    modded = new(ExtendedState, state)
    modded._extras = extras
    return modded
