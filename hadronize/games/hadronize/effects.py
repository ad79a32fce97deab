"""A turn event by event, for mods and for the animation."""

from collections.abc import Iterable
from typing import Any

from hadronize.core.chance import Chance
from hadronize.core.effects import Effects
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
    Flavor,
    State,
    changed,
    extend,
)


def _added(state: State, seat: int, flavor: Flavor, count: int) -> State:
    chambers, chamber = list(state.chambers), list(state.chambers[seat])
    chamber[flavor] += count
    chambers[seat] = tuple(chamber)
    return changed(state, (tuple(chambers), *state[1:]))


def _scored(state: State, seat: int, points: int) -> State:
    scores = list(state.scores)
    scores[seat] += points
    return changed(state, (state.chambers, tuple(scores), *state[2:]))


def _next_turn(state: State, seat: int, flavors: tuple[Flavor, ...]) -> State:
    chambers, scores, _, _, turn, target, turn_limit = state
    energy = state.energy
    if waiting := energy.waiting:
        flavors, energy = waiting[0], Energy((*waiting[1:], flavors), energy.scoring)
    return extend((chambers, scores, flavors, seat, turn + 1, target, turn_limit), energy, state.extras.at_rest())


def _read_flavors(value: Any) -> Any:
    """A flavor's word as the flavor, and a list of them as a tuple. A number stays as it is."""
    if isinstance(value, list):
        return tuple(map(_read_flavors, value))
    return FLAVORS[WORDS.index(value)] if isinstance(value, str) else value


EVENTS = {
    kind.__name__.lower(): kind
    for kind in (Chosen, Collapsed, Hadronized, Tunneled, Appeared, Added, Removed, Changed, Scored, Shifted)
}


class HadronizeEffects(Effects[State]):
    closing = Appeared
    own_events = (Chosen, Collapsed, Hadronized, Tunneled, Appeared)
    bundled = {
        "steal-again": "after a steal, the same player moves again",
        "chain-reaction": "stolen quarks that meet their flavor score at once",
        "confinement": "four or more quarks of one flavor cannot be stolen",
        "bosons": "a deck of cards that swap, block, cancel and collide",
    }

    def prepare(self, move: int) -> Iterable[Event]:
        return (Chosen(move // PER_QUARK),) if move >= PER_QUARK else ()

    def begin(self, state: State, move: int, chance: Chance) -> Event:
        return Collapsed(move % PER_QUARK, state.superposition[chance.below(3)])

    def react(self, state: State, event: Event) -> Iterable[Event]:
        if not isinstance(event, Collapsed):
            return ()
        return reaction(state.active, event.seat, event.flavor, state.chambers[event.seat][event.flavor])

    def close(self, state: State, chance: Chance) -> Event:
        return Appeared((state.active + 1) % len(state.scores), superposition(chance))

    def check(self, state: State, event: object) -> Event:
        def seat(value: Any) -> int:
            return number_in(value, range(len(state.scores)), "a seat")

        def held(owner: int, flavor: Flavor, count: int) -> tuple[Flavor, int]:
            there = state.chambers[seat(owner)][check_flavor(flavor)]
            return check_flavor(flavor), number_in(count, range(1, there + 1), "a count of the quarks there")

        match event:
            case Collapsed(owner, flavor):
                return Collapsed(seat(owner), check_flavor(flavor))
            case Hadronized(owner, flavor, count):
                return Hadronized(seat(owner), *held(owner, flavor, count))
            case Tunneled(owner, to, flavor, count):
                if owner == to:
                    raise ValueError("quarks tunnel to another chamber")
                return Tunneled(seat(owner), seat(to), *held(owner, flavor, count))
            case Appeared(mover, flavors):
                return Appeared(seat(mover), check_superposition(flavors))
            case Added(owner, flavor, count):
                return Added(seat(owner), check_flavor(flavor), number_in(count, range(1, 101), "a count of quarks"))
            case Removed(owner, flavor, count):
                return Removed(seat(owner), *held(owner, flavor, count))
            case Changed(owner, flavor, to, count):
                flavor, count = held(owner, flavor, count)
                return Changed(seat(owner), flavor, check_flavor(to), count)
            case Scored(owner, points):
                least = -state.scores[seat(owner)]
                return Scored(seat(owner), max(least, number_in(points, range(-1000, 1001), "a number of points")))
            case Shifted(flavors):
                return Shifted(check_superposition(flavors))
            case Chosen(quark):
                return Chosen(number_in(quark, range(len(state.beam)), "a quark of the beam"))
        raise ValueError("it is not an event")

    def apply(self, state: State, event: Event) -> State:
        match event:
            case Collapsed(seat, flavor):
                return _added(state, seat, flavor, 1)
            case Appeared(seat, flavors):
                return _next_turn(state, seat, flavors)
            case Hadronized(seat, flavor, count):
                return _scored(_added(state, seat, flavor, -count), seat, state.worth(count))
            case Tunneled(source, to, flavor, count):
                return _added(_added(state, source, flavor, -count), to, flavor, count)
            case Added(seat, flavor, count):
                return _added(state, seat, flavor, count)
            case Removed(seat, flavor, count):
                return _added(state, seat, flavor, -count)
            case Changed(seat, flavor, to, count):
                return _added(_added(state, seat, flavor, -count), seat, to, count)
            case Scored(seat, points):
                return _scored(state, seat, points)
            case Shifted(flavors):
                return changed(state, (*state[:2], flavors, *state[3:]))
            case Chosen(quark):
                return state.taking(quark)
        return state

    def attach(self, state: State, extras: Any) -> State:
        return extend(state, state.energy, extras)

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
