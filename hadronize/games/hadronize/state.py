"""A position, and the one rule that changes it."""

from enum import IntEnum
from typing import Any, NamedTuple

from hadronize.core.cards import Question
from hadronize.core.errors import IllegalMove
from hadronize.core.wording import brief
from hadronize.mods.extras import NO_EXTRAS, Extras, new

TARGET = 10
TURN_LIMIT = 300
MOST_OPENING = 20  # Quarks that a player can start with.
PER_QUARK = 10  # A move is the observer's seat, plus this for each quark of the beam that is passed over.
PAIRS = "pairs"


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
Superposition = tuple[Flavor, ...]


class Energy(NamedTuple):
    """What the high-energy settings add to a state."""

    waiting: tuple[Superposition, ...] = ()  # The quarks on offer after the first.
    scoring: str = "standard"


STANDARD = Energy()


def worth(count: int, scoring: str) -> int:
    return count * (count - 1) // 2 if scoring == PAIRS else count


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
    def energy(self) -> Energy:
        return STANDARD

    @property
    def beam(self) -> tuple[Superposition, ...]:
        """The quarks on offer. The first is `superposition`."""
        return self.superposition, *self.energy.waiting

    @property
    def scoring(self) -> str:
        return self.energy.scoring

    def worth(self, count: int) -> int:
        """The points that a hadron of that many quarks scores."""
        return worth(count, self.energy.scoring)

    def taking(self, quark: int) -> "State":
        """The same position with that quark of the beam in front, where `after` takes it from."""
        if not quark:
            return self
        beam = list(self.beam)
        if not 0 < quark < len(beam):
            raise IllegalMove(f"There is no quark {brief(quark)}. The beam has {len(beam)}, counted from 0.")
        taken = beam.pop(quark)
        return extend((*self[:2], taken, *self[3:]), Energy(tuple(beam), self.scoring), self.extras.at_rest())

    @property
    def question(self) -> Question | None:
        """The question that a mod or a card is waiting on, if any."""
        return self.extras.question

    @property
    def playable(self) -> dict[str, int]:
        """The cards that the active seat can play before it picks, and the move that plays each."""
        return dict(self.extras.playable)

    @property
    def memory(self) -> dict[str, dict[str, Any]]:
        """A copy of each mod's memory, by the mod's name."""
        return self.extras.memories()

    def cards(self, zone: str, seat: int | None = None) -> tuple[str, ...]:
        """The cards in a shared zone, or in a seat's zone. There are none in a game without cards."""
        return self.extras.cards(zone if seat is None else (zone, seat)) if self.extras.zones else ()

    def badge(self, name: str, seat: int, flavor: Flavor | None = None) -> int:
        """A badge's count on that seat, or on the seat's pile of that flavor. 0 if it is not there."""
        return self.extras.badge(name, seat, flavor)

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
    """A state under mods or high energy. It still unpacks to seven fields, for bots that expect just those."""

    extras: Extras = NO_EXTRAS
    energy: Energy = STANDARD

    def after(self, observer: int, flavor: Flavor, superposition: tuple[Flavor, ...] = ()) -> State:
        """The waiting quarks move up, and the new `superposition` joins the end of the beam."""
        if self.energy is STANDARD:
            return State.after(self, observer, flavor, superposition)
        waiting = self.energy.waiting
        return observed(self, observer, flavor, (*waiting, superposition) if superposition or not waiting else waiting)

    def _replace(self, **changes: Any) -> Any:
        """A changed position has no question open, and its turn starts afresh."""
        return changed(self, new(State, self)._replace(**changes))

    __replace__ = _replace

    def __eq__(self, other: object) -> bool:
        same = isinstance(other, State) and (self.extras, self.energy) == (other.extras, other.energy)
        return same and tuple.__eq__(self, other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash((*self, self.extras, self.energy))

    def __repr__(self) -> str:
        parts = [self.energy] * (self.energy != STANDARD), [self.extras.describe()] * (self.extras is not NO_EXTRAS)
        return " with ".join(map(repr, [new(State, self), *parts[0], *parts[1]]))

    def __reduce__(self) -> tuple[Any, ...]:
        return extend, (tuple(self), self.energy, *[self.extras] * (self.extras is not NO_EXTRAS))


def observed(state: State, observer: int, flavor: Flavor, beam: tuple[Superposition, ...]) -> State:
    """`State.after` under high energy, with the quarks that are on offer next."""
    plain, scoring = State.after(state, observer, flavor, beam[0]), state.energy.scoring
    if plain.scores is state.scores or scoring != PAIRS:
        after = new(ExtendedState, plain)
    else:
        scores = list(state.scores)
        scores[observer] += worth(state.chambers[observer][flavor] + 1, scoring)
        after = new(ExtendedState, (plain.chambers, tuple(scores), *plain[2:]))
    after.energy = new(Energy, (beam[1:], scoring))
    return after


def extend(fields: tuple[Any, ...], energy: Energy, extras: Extras = NO_EXTRAS) -> State:
    """The state that has these seven fields. It is a plain `State` if it has no high energy and no extras."""
    if energy is STANDARD or energy == STANDARD:
        if extras is NO_EXTRAS:
            return new(State, fields)
        energy = STANDARD
    state = new(ExtendedState, fields)
    state.energy, state.extras = energy, extras
    return state


def changed(state: State, fields: tuple[Any, ...]) -> State:
    """The state with other fields, and no question open."""
    if type(state) is not ExtendedState:
        return new(State, fields)
    after = new(ExtendedState, fields)
    after.energy, after.extras = state.energy, state.extras.at_rest()
    return after
