"""What a move would do. The rules in force play it out, so it stays true under any mod."""

from functools import lru_cache
from itertools import pairwise
from math import inf
from typing import NamedTuple

from hadronize.core.chance import Chance
from hadronize.core.errors import ModError
from hadronize.core.rules import Rules
from hadronize.games.hadronize.events import Added, Collapsed, Hadronized, Removed, Scored, Tunneled
from hadronize.games.hadronize.state import FLAVORS, Flavor, State
from hadronize.mods.events import DECK, DISCARD, Modded, Moved

MOST_ASKED = 20  # Questions that a preview answers. Each plays the turn again, so more would freeze the screen.


class Outcome(NamedTuple):
    deeds: tuple[tuple[int, str, int], ...]  # Seat, verb and count.
    mover: int
    winner: int | None
    mods: tuple[str, ...]
    contested_by: int | None  # A rival who will be asked something on the way. Every question is given its default.


class _Rigged(Chance):
    """Collapses the quark as told, and counts the draws that are not for the next quark."""

    def __init__(self, collapse: int, offset: int) -> None:
        self.collapse, self.offset, self.draws = collapse, offset, 0

    def below(self, n: int) -> int:
        self.draws += 1
        return self.collapse % n if self.draws == 1 else (self.offset + self.draws) % n

    def trio(self, n: int) -> tuple[int, ...]:
        return tuple((self.offset + draw) % n for draw in (2, 3, 4))


@lru_cache(maxsize=1024)
def outcome(rules: Rules[State], state: State, observer: int, flavor: Flavor) -> Outcome | None:
    """None if it cannot be told: a mod draws chance, looks at the next quark, fails, or is not loaded."""
    if not rules.is_loaded:
        return None
    # Twice, with next quarks that share no flavor.
    first, second = (_played(rules, state, observer, _Rigged(state.superposition.index(flavor), n)) for n in (0, 3))
    return first if first and second and first[:-1] == second[:-1] else None


def _played(rules: Rules[State], state: State, observer: int, chance: _Rigged) -> Outcome | None:
    rival, asked = None, 0
    try:
        after, events = rules.play(state, observer, chance)
        while question := rules.question(after):
            if (asked := asked + 1) > MOST_ASKED:
                return None
            rival = question.seat if rival is None and question.seat != state.active else rival
            after, more = rules.play(after, question.default, chance)
            events += more
    except ModError:
        return None
    # Which card is drawn changes nothing in this turn's preview.
    if chance.draws > 1 + sum(isinstance(event, Moved) and event.from_ in (DECK, DISCARD) for event in events):
        return None
    deeds: list[tuple[int, str, int]] = []
    for event in events:
        if isinstance(event, Hadronized | Tunneled) and deeds and deeds[-1][:2] == (event[0], "keep"):
            deeds.pop()  # The new quark is part of this reaction.
        match event:
            case Collapsed(seat, _):
                deeds.append((seat, "keep", 1))
            case Hadronized(seat, _, count):
                deeds.append((seat, "score", count))
            case Tunneled(_, to, _, count):
                deeds.append((to, "steal", count))
            case Scored(seat, points):
                deeds.append((seat, "score" if points >= 0 else "drop", abs(points)))
            case Added(seat, _, count):
                deeds.append((seat, "gain", count))
            case Removed(seat, _, count):
                deeds.append((seat, "lose", count))
    # A mod that only deals a card is not worth naming.
    mods = dict.fromkeys(
        note.mod for note, what in pairwise(events) if isinstance(note, Modded) and not isinstance(what, Moved)
    )
    return Outcome(tuple(deeds), after.active, rules.winner(after) if rules.over(after) else None, tuple(mods), rival)


@lru_cache(maxsize=16)
def could_win(rules: Rules[State], state: State) -> frozenset[int]:
    """The seats that one turn could take to the target: the active seat with this quark, others with any."""
    seats = range(len(state.scores))
    trios = FLAVORS[:3], FLAVORS[3:]
    most = inf if rules.mod_infos else 1 + max(map(max, state.chambers))  # That one turn can score.
    return frozenset(
        seat
        for seat in seats
        if state.scores[seat] + most >= state.target
        for trio in ([state.superposition] if seat == state.active else trios)
        for flavor in trio
        for observer in seats
        if (ahead := outcome(rules, state._replace(active=seat, superposition=trio), observer, flavor))
        and ahead.winner == seat
    )
