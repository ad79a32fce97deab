"""The small functions that the campaign's upgrades and rules share."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from hadronize import Added, Badged, Card, Collapsed, Flavor, Hadronized, ModContext, Scored, State, Tunneled
from hadronize.core.language import N_

CHARGE = N_("charge")  # Translators: electric charge, which a player of the campaign stores up and spends.
MOST_POINTS, MOST_COUNT = 1000, 99  # In one event, and on a badge.


def piece_card(
    name: str, look: str, text: str, effect: Callable[..., object], numbers: Mapping[str, tuple[int, int]], **more: Any
) -> tuple[Card, dict[str, int]]:
    """A piece's card, and the numbers of its improved variant.

    `look` is a symbol and then a picture. Each of the `numbers` is a pair: its plain value, and its improved one.
    """
    symbol, _, picture = look.partition(" ")
    plain, improved = ({key: pair[side] for key, pair in numbers.items()} for side in (0, 1))
    return Card(name, text, effect, count=0, numbers=plain, symbol=symbol, picture=picture, **more), improved


def is_mine(event: Collapsed | Hadronized, state: State, seat: int) -> bool:
    return event.seat == seat


def is_my_turn(event: object, state: State, seat: int) -> bool:
    return state.active == seat


def is_my_turn_with_pile(event: object, state: State, seat: int, least: int) -> bool:
    return state.active == seat and max(state.chambers[seat]) >= least


def is_mine_from(event: Hadronized, state: State, seat: int, least: int) -> bool:
    return event.seat == seat and event.count >= least


def is_mine_up_to(event: Hadronized, state: State, seat: int, most: int) -> bool:
    return event.seat == seat and event.count <= most


def i_steal(event: Tunneled, state: State, seat: int, least: int = 0) -> bool:
    return event.to == seat and event.count >= least


def i_miss(event: Collapsed, state: State, seat: int) -> bool:
    """Whether the seat has observed a quark itself, and matched nothing."""
    return event.seat == seat == state.active and state.chambers[seat][event.flavor] == 1


def a_rival_misses(event: Collapsed, state: State, seat: int) -> bool:
    return event.seat != seat == state.active and state.chambers[event.seat][event.flavor] == 1


def largest(chamber: Sequence[int]) -> Flavor:
    return max(Flavor, key=chamber.__getitem__)


def scored(context: ModContext, points: int) -> Scored | None:
    return Scored(context.seat, min(points, MOST_POINTS)) if points else None


def score(event: object, state: State, context: ModContext, points: int) -> Scored | None:
    return scored(context, points)


def points_so_far(event: Hadronized, state: State, context: ModContext) -> int:
    """What the hadron has scored, with the upgrades that have fired already."""
    points = state.worth(event.count)
    for past in reversed(context.events):
        if isinstance(past, Hadronized) and past == event:
            break
        points += past.points if isinstance(past, Scored) and past.seat == event.seat else 0
    return points


def multiply(event: Hadronized, state: State, context: ModContext, times: int) -> Scored | None:
    return scored(context, (times - 1) * points_so_far(event, state, context))


def counted(state: State, seat: int, badge: str, more: int) -> Badged:
    return Badged(badge, seat, min(MOST_COUNT, state.badge(badge, seat) + more))


def charge(event: object, state: State, context: ModContext, charges: int) -> Badged:
    return counted(state, context.seat, CHARGE, charges)


def grow(event: object, state: State, context: ModContext, quarks: int) -> Added:
    """Add quarks to the seat's largest pile."""
    return Added(context.seat, largest(state.chambers[context.seat]), quarks)
