"""What a move would do. The rules in force play it out, so it stays true under any mod."""

from functools import lru_cache
from itertools import cycle, islice, pairwise
from operator import add
from random import Random
from typing import NamedTuple

from hadronize.core.chance import Chance
from hadronize.core.errors import ModError
from hadronize.core.rules import Rules
from hadronize.games.hadronize.events import Added, Appeared, Collapsed, Hadronized, Removed, Scored, Tunneled
from hadronize.games.hadronize.state import FLAVORS, PER_QUARK, Flavor, State
from hadronize.mods.events import DECK, DISCARD, OWN_DECK, OWN_DISCARD, Badged, Modded, Moved, Place
from hadronize.mods.rules import ModdedRules

MOST_ASKED = 20  # Questions that a preview answers. Each plays the turn again, so more would freeze the screen.
GUESSES = 6  # The guesses at any secrets that must agree on a preview.
# Under these mods a previewed pick scores one hadron at most, unless the mover has cards in play. It plays no card.
ONE_HADRON_MODS = frozenset({"bosons", "particle-zoo", "steal-again", "confinement", "chain-reaction"})
JOINED = {("score", "score"): "score", ("steal", "gain"): "steal", ("keep", "gain"): "gain", ("gain", "gain"): "gain"}


class Outcome(NamedTuple):
    deeds: tuple[tuple[int, str, int], ...]  # Seat, verb and count.
    mover: int  # The seat that moves next.
    winner: int | None
    mods: tuple[str, ...]
    contested_by: int | None  # A rival who will be asked something on the way. Every question is given its default.


class _RiggedChance(Chance):
    """Collapses the quark as told, and counts the draws that are not for the next quark."""

    def __init__(self, collapse: int, offset: int) -> None:
        self.collapse, self.offset, self.draws = collapse, offset, 0
        self._before_next: int | None = None

    def draws_in_turn(self, rules: Rules[State]) -> int:
        """A mod that acts at the start of a turn may draw after the next quark has appeared."""
        opens = isinstance(rules, ModdedRules) and rules.mod_set.opens
        return self._before_next if opens and self._before_next else self.draws

    def below(self, n: int) -> int:
        self.draws += 1
        return self.collapse % n if self.draws == 1 else (self.offset + self.draws) % n

    def trio(self, n: int) -> tuple[int, ...]:
        self._before_next = self.draws
        return tuple((self.offset + draw) % n for draw in (2, 3, 4))


@lru_cache(maxsize=1024)
def outcome(rules: Rules[State], state: State, move: int, flavor: Flavor) -> Outcome | None:
    """What the move does with that flavor. None if a mod draws chance, reads the next quark, fails or is not loaded."""
    if not rules.is_loaded:
        return None
    state = state._replace() if state.question else state  # In an animation, an answered question may linger.
    # It is played at least twice, with next quarks that share no flavor.
    collapse = state.beam[move // PER_QUARK].index(flavor)
    rigged = zip(_worlds(rules, state), cycle((0, 3)))
    first, *others = (_played(rules, world, move, _RiggedChance(collapse, offset)) for world, offset in rigged)
    return first if first and all(each and each[:-1] == first[:-1] for each in others) else None


@lru_cache(maxsize=16)
def _worlds(rules: Rules[State], state: State) -> list[State]:
    """The states to play a preview in. With secrets they are several guesses, and a preview needs all to agree."""
    return list(islice(rules.worlds(state, Random(0).random), GUESSES if rules.has_secrets else 2))


def _played(rules: Rules[State], state: State, move: int, chance: _RiggedChance) -> Outcome | None:
    rival, asked = None, 0
    try:
        after, events = rules.play(state, move, chance)
        while after.turn == state.turn and (question := rules.question(after)):
            if (asked := asked + 1) > MOST_ASKED:
                return None
            rival = question.seat if rival is None and question.seat != state.active else rival
            after, more = rules.play(after, question.default, chance)
            events += more
    except ModError:
        return None
    # What acts at the start of the next turn is no part of this one.
    events = events[: 1 + next(index for index, event in enumerate(events) if isinstance(event, Appeared))]
    # Which card is drawn changes nothing in this turn's preview.
    if chance.draws_in_turn(rules) > 1 + sum(
        isinstance(event, Moved) and _is_draw_pile(event.from_) for event in events
    ):
        return None
    deeds: list[tuple[int, str, int]] = []
    for event in events:
        if isinstance(event, Hadronized | Tunneled) and deeds and deeds[-1][:2] == (event[0], "keep"):
            deeds.pop()  # The new quark is part of this reaction.
        match event:
            case Collapsed(seat, _):
                deeds.append((seat, "keep", 1))
            case Hadronized(seat, _, count):
                deeds.append((seat, "score", state.worth(count)))
            case Tunneled(_, to, _, count):
                deeds.append((to, "steal", count))
            case Scored(seat, points):
                deeds.append((seat, "score" if points >= 0 else "drop", abs(points)))
            case Added(seat, _, count):
                deeds.append((seat, "gain", count))
            case Removed(seat, _, count):
                deeds.append((seat, "lose", count))
    deeds = _joined(deeds) if state.extras.catalog.is_extended else deeds
    # A mod that only deals a card is not worth naming.
    mods = dict.fromkeys(
        note.mod for note, what in pairwise(events) if isinstance(note, Modded) and not isinstance(what, Moved | Badged)
    )
    return Outcome(tuple(deeds), after.active, rules.winner(after) if rules.over(after) else None, tuple(mods), rival)


def _is_draw_pile(place: Place | None) -> bool:
    return (place[0] if isinstance(place, tuple) else place) in (DECK, DISCARD, OWN_DECK, OWN_DISCARD)


def _joined(deeds: list[tuple[int, str, int]]) -> list[tuple[int, str, int]]:
    """The deeds, with what lasting cards add to a score or a steal counted as part of it."""
    joined = list[tuple[int, str, int]]()
    for seat, verb, count in deeds:
        for index, (earlier_seat, earlier_verb, earlier) in enumerate(joined):
            if seat == earlier_seat and (earlier_verb, verb) in JOINED:
                joined[index] = seat, JOINED[earlier_verb, verb], earlier + count
                break
        else:
            joined.append((seat, verb, count))
    return joined


def upgraded_worth(rules: Rules[State], state: State, seat: int, flavor: Flavor) -> int | None:
    """What the seat would score by matching that pile on its own turn, with its lasting cards."""
    start = state._replace(active=seat, superposition=FLAVORS[:3] if flavor < 3 else FLAVORS[3:])
    ahead = outcome(rules, start, seat, flavor)
    return None if ahead is None else sum(count for *deed, count in ahead.deeds if deed == [seat, "score"])


@lru_cache(maxsize=16)
def could_win(rules: Rules[State], state: State) -> frozenset[int]:
    """The seats that one turn could take to the target: the active seat with a quark on offer, others with any."""
    seats, mods = range(len(state.scores)), {info.mod for info in rules.mod_infos}

    def is_in_reach(seat: int, observer: int) -> bool:
        """A quick bound, which spares most previews."""
        if not mods <= ONE_HADRON_MODS or state.extras.in_play(seat):
            return True
        if observer != seat and "chain-reaction" not in mods:  # Otherwise a steal scores nothing.
            return False
        own = state.chambers[seat]
        largest = max(own if observer == seat else map(add, own, state.chambers[observer]))
        return state.scores[seat] + state.worth(largest + 1) >= state.target

    def wins(seat: int, observer: int, quark: tuple[Flavor, ...]) -> bool:
        start = state._replace(active=seat, superposition=quark)
        aheads = (outcome(rules, start, observer, flavor) for flavor in quark)
        return any(ahead and ahead.winner == seat for ahead in aheads)

    def can_win(seat: int) -> bool:
        quarks = state.beam if seat == state.active else (FLAVORS[:3], FLAVORS[3:])
        return any(wins(seat, observer, quark) for observer in seats if is_in_reach(seat, observer) for quark in quarks)

    return frozenset(filter(can_win, seats))
