"""A turn event by event, for mods and for the animation."""

from collections.abc import Iterable
from typing import Any

from hadronize.core.chance import Chance
from hadronize.core.effects import Effects
from hadronize.core.numbers import number_in
from hadronize.core.rules import Event, Json
from hadronize.games.hadronize.events import Appeared, Collapsed, Hadronized, Tunneled, reaction
from hadronize.games.hadronize.rules import WORDS, check_flavor, check_superposition, superposition
from hadronize.games.hadronize.state import FLAVORS, Flavor, State


def _changed(state: State, seat: int, flavor: Flavor, by: int) -> State:
    chambers = [list(chamber) for chamber in state.chambers]
    chambers[seat][flavor] += by
    return state._replace(chambers=tuple(map(tuple, chambers)))


class HadronizeEffects(Effects[State]):
    closing = Appeared
    bundled = {
        "steal-again": "after a steal, the same player moves again",
        "chain-reaction": "stolen quarks that meet their flavor score at once",
        "confinement": "four or more quarks of one flavor cannot be stolen",
    }

    def begin(self, state: State, move: int, chance: Chance) -> Event:
        return Collapsed(move, state.superposition[chance.below(3)])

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
        raise ValueError("it is not an event")

    def apply(self, state: State, event: Event) -> State:
        match event:
            case Collapsed(seat, flavor):
                return _changed(state, seat, flavor, 1)
            case Hadronized(seat, flavor, count):
                scores = tuple(score + count * (each == seat) for each, score in enumerate(state.scores))
                return _changed(state, seat, flavor, -count)._replace(scores=scores)
            case Tunneled(source, to, flavor, count):
                return _changed(_changed(state, source, flavor, -count), to, flavor, count)
            case Appeared(seat, flavors):
                return state._replace(active=seat, superposition=flavors, turn=state.turn + 1)
        return state

    def read(self, described: Json) -> Event:
        if described["event"] == "appeared":
            flavors = tuple(FLAVORS[WORDS.index(word)] for word in described["superposition"])
            return Appeared(described["seat"], flavors)
        flavor = FLAVORS[WORDS.index(described["flavor"])]
        if described["event"] == "tunneled":
            return Tunneled(described["from"], described["to"], flavor, described["count"])
        if described["event"] == "hadronized":
            return Hadronized(described["seat"], flavor, described["count"])
        return Collapsed(described["seat"], flavor)


EFFECTS = HadronizeEffects()
