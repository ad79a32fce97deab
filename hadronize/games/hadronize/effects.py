"""A turn event by event, for mods and for the animation."""

from collections.abc import Callable, Iterable
from typing import Any, cast

from hadronize.core.chance import Chance
from hadronize.core.effects import Effects
from hadronize.core.language import N_
from hadronize.core.numbers import number_in
from hadronize.core.rules import Event, Json
from hadronize.games.hadronize.events import (
    Added,
    Appeared,
    Changed,
    Chosen,
    Collapsed,
    Hadronized,
    Removed,
    Scored,
    Shifted,
    Tunneled,
    reaction,
)
from hadronize.games.hadronize.rules import WORDS, check_flavor, check_superposition, superposition
from hadronize.games.hadronize.state import (
    FLAVORS,
    PER_QUARK,
    STANDARD,
    TARGET,
    TURN_LIMIT,
    Energy,
    ExtendedState,
    Flavor,
    State,
    changed,
    extend,
)
from hadronize.mods.extras import new


def _added(state: State, seat: int, flavor: Flavor, count: int = 1) -> State:
    chambers, scores, flavors, active, turn, target, turn_limit = state
    table, chamber = list(chambers), list(chambers[seat])
    chamber[flavor] += count
    table[seat] = tuple(chamber)
    return changed(state, (tuple(table), scores, flavors, active, turn, target, turn_limit))


def _moved(state: State, seat: int, flavor: Flavor, to_seat: int, to_flavor: Flavor, count: int) -> State:
    return _added(_added(state, seat, flavor, -count), to_seat, to_flavor, count)


def _scored(state: State, seat: int, points: int) -> State:
    scores = list(state.scores)
    scores[seat] += points
    return changed(state, (state.chambers, tuple(scores), *state[2:]))


def _hadronized(state: State, seat: int, flavor: Flavor, count: int) -> State:
    return _scored(_added(state, seat, flavor, -count), seat, state.worth(count))


def _next_turn(state: State, seat: int, flavors: tuple[Flavor, ...]) -> State:
    chambers, scores, _, _, turn, target, turn_limit = state
    energy = state.energy
    if waiting := energy.waiting:
        flavors, energy = waiting[0], Energy((*waiting[1:], flavors), energy.scoring)
    return extend((chambers, scores, flavors, seat, turn + 1, target, turn_limit), energy, state.extras.at_rest())


# Each function takes the state and the event's fields. A `match` on the event's class would take twice as long.
APPLY: dict[type, Callable[..., State]] = {
    Chosen: State.taking,
    Collapsed: _added,
    Hadronized: _hadronized,
    Tunneled: lambda state, source, to, flavor, count: _moved(state, source, flavor, to, flavor, count),
    Appeared: _next_turn,
    Added: _added,
    Removed: lambda state, seat, flavor, count: _added(state, seat, flavor, -count),
    Changed: lambda state, seat, flavor, to, count: _moved(state, seat, flavor, seat, to, count),
    Scored: _scored,
    Shifted: lambda state, flavors: changed(state, (*state[:2], flavors, *state[3:])),
}
EVENTS = {kind.__name__.lower(): kind for kind in APPLY}


def _seat(state: State, value: object) -> int:
    return number_in(value, range(len(state.scores)), "a seat")


def _held(state: State, owner: object, flavor: object, count: object) -> tuple[int, Flavor, int]:
    seat, flavor = _seat(state, owner), check_flavor(flavor)
    return seat, flavor, number_in(count, range(1, state.chambers[seat][flavor] + 1), "a count of the quarks there")


def _check_tunneled(state: State, owner: object, to: object, flavor: object, count: object) -> Tunneled:
    if owner == to:
        raise ValueError("quarks tunnel to another chamber")
    return Tunneled(_seat(state, owner), _seat(state, to), *_held(state, owner, flavor, count)[1:])


def _check_changed(state: State, owner: object, flavor: object, to: object, count: object) -> Changed:
    seat, old, number = _held(state, owner, flavor, count)
    return Changed(seat, old, check_flavor(to), number)


def _check_scored(state: State, owner: object, points: object) -> Scored:
    seat = _seat(state, owner)
    return Scored(seat, max(-state.scores[seat], number_in(points, range(-1000, 1001), "a number of points")))


# Each function takes the state and an event's fields, and returns the checked event or raises ValueError.
CHECK: dict[type, Callable[..., Event]] = {
    Chosen: lambda state, quark: Chosen(number_in(quark, range(len(state.beam)), "a quark of the beam")),
    Collapsed: lambda state, seat, flavor: Collapsed(_seat(state, seat), check_flavor(flavor)),
    Hadronized: lambda *given: Hadronized(*_held(*given)),
    Tunneled: _check_tunneled,
    Appeared: lambda state, seat, flavors: Appeared(_seat(state, seat), check_superposition(flavors)),
    Added: lambda state, seat, flavor, count: Added(
        _seat(state, seat), check_flavor(flavor), number_in(count, range(1, 101), "a count of quarks")
    ),
    Removed: lambda *given: Removed(*_held(*given)),
    Changed: _check_changed,
    Scored: _check_scored,
    Shifted: lambda state, flavors: Shifted(check_superposition(flavors)),
}


def _read_flavors(value: Any) -> Any:
    """A flavor's word as the flavor, and a list of them as a tuple. A number stays as it is."""
    if isinstance(value, list):
        return tuple(map(_read_flavors, value))
    return FLAVORS[WORDS.index(value)] if isinstance(value, str) else value


class HadronizeEffects(Effects[State]):
    closing = Appeared
    own_events = (Chosen, Collapsed, Hadronized, Tunneled, Appeared)
    bundled = {
        # Translators: each mod's name, as it is shown, and then what it does.
        N_("steal-again"): N_("after a steal, the same player moves again"),
        N_("chain-reaction"): N_("stolen quarks that meet their flavor score at once"),
        N_("confinement"): N_("four or more quarks of one flavor cannot be stolen"),
        N_("bosons"): N_("a deck of cards that swap, block, cancel and collide"),
        N_("particle-zoo"): N_("a draft, lasting cards, and cards for scoring"),
    }

    made = ("campaign",)

    def prepare(self, move: int) -> Iterable[Event]:
        return (Chosen(move // PER_QUARK),) if move >= PER_QUARK else ()

    def begin(self, state: State, move: int, chance: Chance) -> Event:
        return new(Collapsed, (move % PER_QUARK, state.superposition[chance.below(3)]))

    def react(self, state: State, event: Event) -> Iterable[Event]:
        if not isinstance(event, Collapsed):
            return ()
        return reaction(state.active, event.seat, event.flavor, state.chambers[event.seat][event.flavor])

    def close(self, state: State, chance: Chance) -> Event:
        return new(Appeared, ((state.active + 1) % len(state.scores), superposition(chance)))

    def opened(self, state: State) -> Event:
        return Appeared(state.active, state.beam[-1])

    def quiet_turn(self, state: State, move: int, chance: Chance, heard: Callable[[type], bool]) -> State | list[int]:
        if heard(Collapsed) or heard(Appeared):
            return []
        (quark, observer), collapse = divmod(move, PER_QUARK), chance.below(3)
        state = state.taking(quark) if quark else state
        flavor = state.superposition[collapse]
        if state.chambers[observer][flavor] and heard(Hadronized if observer == state.active else Tunneled):
            return [collapse]
        if state.energy is STANDARD:
            return changed(state, State.after(state, observer, flavor, superposition(chance)))
        after = state.after(observer, flavor, superposition(chance))
        return extend(after, after.energy, state.extras.at_rest())

    def check(self, state: State, event: object) -> Event:
        for kind in type(event).__mro__:
            if check := CHECK.get(kind):
                return check(state, *cast(Event, event))
        raise ValueError("it is not an event")

    def check_pile(self, value: object) -> Flavor:
        return check_flavor(_read_flavors(value) if value in WORDS else value)

    def apply(self, state: State, event: Event) -> State:
        apply = APPLY.get(type(event))
        return apply(state, *event) if apply else state

    def attach(self, state: State, extras: Any) -> State:
        attached = new(ExtendedState, state)
        attached.energy, attached.extras = state.energy, extras
        return attached

    def read_state(self, described: Json) -> State:
        fields = (
            tuple(tuple(chamber[word] for word in WORDS) for chamber in described["chambers"]),
            described["scores"],
            _read_flavors(described["superposition"]),
            described["active"],
            described["turn"],
            described.get("target", TARGET),
            described.get("turn_limit", TURN_LIMIT),
        )
        waiting = _read_flavors(described.get("beam", []))[1:]
        return extend(fields, Energy(waiting, described.get("scoring", STANDARD.scoring)))

    def read(self, described: Json) -> Event:
        kind: Any = EVENTS[described["event"]]
        return kind(*(_read_flavors(described[key.rstrip("_")]) for key in kind._fields))


EFFECTS = HadronizeEffects()
