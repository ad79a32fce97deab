"""A turn as a few pictures, made by folding its events."""

from collections.abc import Iterator
from typing import NamedTuple

from hadronize.core.match import Turn
from hadronize.games.hadronize.effects import EFFECTS
from hadronize.games.hadronize.events import Appeared, Collapsed, Hadronized, Tunneled
from hadronize.games.hadronize.state import Flavor, State
from hadronize.games.view import Scene


class Beat(NamedTuple):
    before: State  # The previews stay those of the move while the board changes.
    observer: int
    flavor: Flavor | None = None  # The one that is lit.
    seat: int | None = None  # Whose cell is lit.
    mark: str = ""  # Drawn in that cell, in place of its quarks.
    settled: bool = False


def animate(before: State, turn: Turn) -> Iterator[tuple[Scene, float]]:
    beat = Beat(before, turn.move)
    yield Scene(before, beat=beat), 0.2
    for flavor in before.superposition:
        yield Scene(before, beat=beat._replace(flavor=flavor, seat=turn.move, mark="◌")), 0.09
    state = before
    for event in turn.events:
        if isinstance(event, Appeared):
            return
        earlier, state = state, EFFECTS.apply(state, event)
        match event:
            case Collapsed(seat, flavor):
                beat = beat._replace(flavor=flavor, seat=seat, settled=True)
                yield Scene(state, beat=beat), 0.35
            case Hadronized(seat, flavor, count):
                beat = beat._replace(flavor=flavor, seat=seat)
                yield Scene(earlier, beat=beat._replace(mark="*" * min(count, 3))), 0.15
                yield Scene(state, beat=beat._replace(mark=f"+{count}")), 0.3
            case Tunneled(source, to, flavor, count):
                step, arrow = (1, "↓") if to > source else (-1, "↑")
                for seat in range(source, to, step):
                    flying = beat._replace(flavor=flavor, seat=seat, mark=f"{arrow}{count}")
                    yield Scene(state, beat=flying), 0.2 / abs(to - source)
                beat = beat._replace(flavor=flavor, seat=to)
                yield Scene(state, beat=beat), 0.25
