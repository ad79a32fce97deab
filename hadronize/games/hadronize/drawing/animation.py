"""A turn as a few beats, made by folding its events."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from hadronize.core.match import Turn
from hadronize.core.rules import Event, Rules
from hadronize.games.board import Step
from hadronize.games.hadronize.effects import EFFECTS
from hadronize.games.hadronize.events import Collapsed, Hadronized, Tunneled
from hadronize.games.hadronize.preview import outcome
from hadronize.games.hadronize.state import Flavor, State
from hadronize.mods.hooks import Modded

# A full table is brisker, so that the wait for your next turn does not grow as fast as the table.
PACE = {2: 1.3, 3: 1.1, 4: 0.9, 5: 0.8, 6: 0.72}
SUSPENSE = 1.3  # Seconds for a spin that could end the game.


class Beat(NamedTuple):
    kind: Literal["pick", "spin", "drop", "steal", "fuse", "bank", "block", "appear", "rest"]
    before: State  # The turn's first state, whose flavors stay lit while the board changes.
    observer: int
    flavor: Flavor | None  # What the quark collapses to.
    event: Event = None
    done: tuple[Event, ...] = ()
    suspense: bool = False


def animate(rules: Rules[State], before: State, turn: Turn[State], *, by_person: bool) -> Iterator[Step]:
    """In a step's state, quarks that are on the move are in no chamber."""
    pace = PACE[len(before.scores)]
    collapsed = next((event.flavor for event in turn.events if isinstance(event, Collapsed)), None)
    outcomes = (outcome(rules, before, turn.move, flavor) for flavor in before.superposition)
    beat = Beat(
        "pick", before, turn.move, collapsed, suspense=any(each and each.winner is not None for each in outcomes)
    )
    if not by_person:
        yield Step(before, beat, 0.26 * pace)
    yield Step(before, beat._replace(kind="spin"), (SUSPENSE if beat.suspense else 0.3) * pace)

    state = before
    for index, event in enumerate(turn.events):
        earlier, state = state, EFFECTS.apply(state, event)
        beat = beat._replace(event=event, done=turn.events[:index])
        match event:
            case Collapsed():
                yield Step(earlier, beat._replace(kind="drop"), 0.24 * pace)
            case Tunneled(_, to, _, count):
                chambers = (*state.chambers[:to], earlier.chambers[to], *state.chambers[to + 1 :])
                yield Step(state._replace(chambers=chambers), beat._replace(kind="steal"), _grown(0.4, count) * pace)
            case Hadronized(_, _, count):
                yield Step(state._replace(scores=earlier.scores), beat._replace(kind="fuse"), _grown(0.3, count) * pace)
                yield Step(state._replace(scores=earlier.scores), beat._replace(kind="bank"), 0.2 * pace)
            case Modded(_, "cancelled"):
                yield Step(state, beat._replace(kind="block"), 0.45 * pace)
    if not rules.over(state):
        yield Step(state, Beat("appear", state, state.active, None, done=turn.events), 0.08 * pace)


def _grown(seconds: float, count: int) -> float:
    return seconds + 0.07 * (min(count, 8) - 2)
