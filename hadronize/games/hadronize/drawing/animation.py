"""A turn as a few beats, made by folding its events."""

from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

from hadronize.core.match import Turn
from hadronize.core.rules import Event, Rules, Said
from hadronize.games.hadronize.effects import EFFECTS
from hadronize.games.hadronize.events import (
    Added,
    Appeared,
    Changed,
    Collapsed,
    Hadronized,
    Removed,
    Scored,
    Shifted,
    Tunneled,
)
from hadronize.games.hadronize.narration import is_routine
from hadronize.games.hadronize.preview import outcome
from hadronize.games.hadronize.state import PER_QUARK, Flavor, State
from hadronize.games.hadronize.words import is_big
from hadronize.games.view import Step
from hadronize.mods.events import Badged, Modded, Moved, Picked, Played
from hadronize.mods.rules import ModdedRules

# A full table is brisker, so that the wait for your next turn does not grow as fast as the table.
PACE = {2: 1.3, 3: 1.1, 4: 0.9, 5: 0.8, 6: 0.72}
SUSPENSE = 1.3  # Seconds for a spin that could end the game.


class Beat(NamedTuple):
    kind: Literal[
        "card", "fire", "change", "ask", "pick", "spin", "drop", "steal", "fuse", "bank", "block", "appear", "rest"
    ]
    before: State  # The state at the pick, whose flavors stay lit while the board changes.
    observer: int | None  # None until there has been a pick.
    flavor: Flavor | None  # What the quark collapses to.
    event: Event = None
    done: tuple[Event, ...] = ()
    suspense: bool = False
    quark: int = 0  # Which quark of the beam has been picked.
    fired: str = ""  # The lasting card whose turn it is to act.


def animate(rules: Rules[State], before: State, turn: Turn[State], *, by_person: bool) -> Iterator[Step]:
    """The turn's steps. In a step's state, quarks that are on the move are in no chamber."""
    pace = PACE[len(before.scores)]
    apply = rules.mod_set.apply if isinstance(rules, ModdedRules) else EFFECTS.apply
    state, beat = before, Beat("pick", before, None, None)
    lasting, firings = {face.name for info in rules.mod_infos for face in info.cards if face.lasting}, 0
    for index, event in enumerate(turn.events):
        beat = beat._replace(event=event, done=turn.events[:index])
        if isinstance(event, Picked) or (not index and not rules.asks):
            beat = _picked(rules, state, event.move if rules.asks else turn.move, turn.events[index:], beat)
            if not by_person:
                yield Step(state, beat, (0.5 if state.beam[1:] else 0.26) * pace, index)
            yield Step(state, beat._replace(kind="spin"), (SUSPENSE if beat.suspense else 0.3) * pace, index)

        earlier, state = state, apply(state, event)
        beat = beat._replace(event=event, before=state if beat.observer is None else beat.before)
        parts = () if is_routine(earlier, event) else _event_beats(earlier, state, event)
        if fired := _fired(turn.events, index, lasting):
            # A long chain gathers speed. What acts at the start of every turn is brief.
            seconds, firings = (max(0.3, 0.7 * 0.88**firings) if state.turn == before.turn else 0.35), firings + 1
            yield Step(state, beat._replace(kind="fire", fired=fired), seconds * pace, index)
            parts = () if isinstance(event, Scored) else parts
        for shown, kind, seconds in parts:
            yield Step(shown, beat._replace(kind=kind), seconds * pace, index)
        if isinstance(event, Appeared):  # What follows is the start of the next turn.
            beat = Beat("pick", state, None, None)
    if state.turn != before.turn and not rules.over(turn.state):
        appear = Beat("appear", turn.state, state.active, None, done=turn.events)
        yield Step(turn.state, appear, 0.08 * pace, len(turn.events))


def _fired(events: tuple[Event, ...], index: int, lasting: set[str]) -> str:
    """The lasting card that is shown at this event: at its note, or at the points that come right after that."""
    note, event, following = (events[at] if 0 <= at < len(events) else None for at in (index - 1, index, index + 1))
    if not isinstance(event, Scored):
        note = None if isinstance(following, Scored) else event
    return note.mod if isinstance(note, Modded) and note.mod in lasting and note.action != "cancelled" else ""


def while_asking(state: State, past: tuple[Turn[State], ...]) -> Beat:
    """The still picture of a turn that waits on a question."""
    events = past[-1].events if past and past[-1].turn == state.turn else ()
    return Beat("ask", state._replace(), None, _collapsed(events), state.question and state.question.event)


def _picked(rules: Rules[State], state: State, move: int, events: tuple[Event, ...], beat: Beat) -> Beat:
    quark, observer = divmod(move, PER_QUARK)
    outcomes = (outcome(rules, state, move, flavor) for flavor in state.beam[quark])
    suspense = any(each and each.winner is not None for each in outcomes)
    return Beat("pick", state, observer, _collapsed(events), None, beat.done, suspense, quark)


def _collapsed(events: tuple[Event, ...]) -> Flavor | None:
    return next((event.flavor for event in events if isinstance(event, Collapsed)), None)


def _event_beats(earlier: State, state: State, event: Event) -> Iterator[tuple[State, Any, float]]:
    """One event's beats: each one's state, kind and seconds."""
    match event:
        case Collapsed():
            yield earlier, "drop", 0.24
        case Tunneled(_, to, _, count):
            chambers = (*state.chambers[:to], earlier.chambers[to], *state.chambers[to + 1 :])
            yield state._replace(chambers=chambers), "steal", _longer_for(0.4, count)
        case Hadronized(_, _, count):
            big = 2.2 if is_big(state, count) else 1
            yield state._replace(scores=earlier.scores), "fuse", big * _longer_for(0.3, count)
            yield state._replace(scores=earlier.scores), "bank", big * 0.2
        case Modded(_, "cancelled"):
            yield state, "block", 0.45
        case Played():
            yield state, "card", 0.9
        case Said(_, words):
            yield state, "change", min(2.5, 0.6 + len(words) / 40)
        case Added() | Removed() | Changed() | Scored() | Shifted() | Moved() | Badged():
            yield state, "change", 0.3 if isinstance(event, Added) else 0.6


def _longer_for(seconds: float, count: int) -> float:
    return seconds + 0.07 * (min(count, 8) - 2)
