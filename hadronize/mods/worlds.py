"""Playing ahead from what one viewer knows, by dealing a world in which all that they have seen could have happened."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from functools import reduce
from itertools import cycle, islice, repeat
from operator import iadd, or_
from random import Random
from typing import Any, Generic

from hadronize.core import record
from hadronize.core.cards import BACK, HIDDEN, OFFER, SPECTATOR, Foreseen
from hadronize.core.chance import Chance
from hadronize.core.errors import ModError
from hadronize.core.language import N_
from hadronize.core.match import Turn
from hadronize.core.rules import Event, Json, S
from hadronize.mods.events import Moved
from hadronize.mods.extras import NO_EXTRAS, Origin, TurnProgress
from hadronize.mods.mod_set import ModSet, extras_of
from hadronize.mods.resolution import Resolution
from hadronize.mods.rules import ModdedRules
from hadronize.mods.script import Script
from hadronize.mods.secrets import FACE_DOWN, Zones, card_moved, zone_of

MOST_TRIES = 1500  # In the search for one world with an open question.
ENOUGH_TRIES = 500  # For all of one decision's worlds. After that many, the same worlds come round again.
DEALING = -1  # The step whose guesses fill in the backs, before the first decision.
DEAL_AGAIN = 0.2  # The share of the changes that go to the guesses at backs.
RECENT = 8  # The latest guesses, among which one is changed.
SLACK = 3  # How much less alike a change may now and then make the lines, to get out of a dead end.
NO_WORLD = N_("No deal of the secret cards was found that leads to this question.")
COUNTED = re.compile(r"(?:\b([1-9]) )?(\w[\w+-]*)")  # Such as "top" or "2 top".

Uniform = Callable[[], float]
Keys = list[tuple[int, int]]  # Each names a guess: its step, and its number in that step.


def is_seen(state: Any) -> bool:
    """Whether the state is only what one viewer knows of a game."""
    return extras_of(state).catalog.viewer is not None


class SecretRules(ModdedRules[S]):
    """Rules with secrets. They play a viewer's state too, by first dealing a world that this state alone fixes."""

    def worlds(self, state: S, uniform: Uniform) -> Iterator[S]:
        if not is_seen(state) or not self.is_loaded:
            yield from repeat(state)
        while not self.question(state):
            yield _fill_backs(self.mod_set, state, uniform)
        found, tries = [], 0
        while tries < ENOUGH_TRIES:
            found.append((search := _WorldSearch(self.mod_set, state, uniform)).world())
            tries += search.tries
            yield found[-1]
        yield from cycle(found)

    def play(self, state: S, move: int, chance: Chance) -> tuple[S, tuple[Event, ...]]:
        return super().play(self._world(state), move, chance)

    def advance(self, state: S, move: int, chance: Chance) -> S:
        return super().advance(self._world(state), move, chance)

    def foresee(self, state: S, move: int) -> Foreseen:
        """For a viewer, only what two worlds agree on, and nothing that may depend on another's secret answer."""
        if not is_seen(state):
            return super().foresee(state, move)
        extras = extras_of(state)
        lines = map(json.loads, extras.progress.script if extras.progress else ())
        if any(event.get("answer") == HIDDEN for line in lines for event in line.get("events", ())):
            return Foreseen()
        try:
            first, second = (ModdedRules.foresee(self, world, move) for world in self._fixed_worlds(state))
        except ModError:
            return Foreseen()
        secrets, viewer = extras.catalog.secrets, extras.catalog.viewer
        assert secrets and viewer is not None
        moves = (event for event in first.events if isinstance(event, Moved))
        if first.events != second.events or any(secrets.hides(move.from_, viewer) for move in moves if move.from_):
            return Foreseen()
        question = first.question
        if question and (not question.options[1:] or (question.text != OFFER and question != second.question)):
            return first._replace(question=None)
        return first

    _fixed: tuple[object, list[S]] = None, []  # The last state that was asked about, and its worlds.

    def _fixed_worlds(self, state: S) -> list[S]:
        if (fixed := self._fixed)[0] != state:
            fixed = self._fixed = state, list(islice(self.worlds(state, Random(0).random), 2))
        return fixed[1]

    def _world(self, state: S) -> S:
        return self._fixed_worlds(state)[0] if is_seen(state) else state


def _fill_backs(mod_set: ModSet[S], state: S, uniform: Uniform, needed: Counter[tuple[Any, str]] | None = None) -> S:
    """A world for a state with no open question, with a card for each back. The `needed` cards are placed first."""
    extras = extras_of(state)
    secrets, zones = extras.catalog.secrets, dict(extras.zones)
    assert secrets
    unseen = Counter(dict(extras.catalog.cards)) + Counter(card for deck in mod_set.decks.values() for card in deck)
    unseen.subtract(card for cards in zones.values() for card in cards)
    for (place, card), count in (needed or {}).items():
        for _ in range(count - zones[place].count(card)):
            if (back := secrets.back(card)) in zones[place] and (unseen[card] > 0 or not mod_set.cards[card][1].count):
                zones[place], unseen[card] = _replace_back(zones[place], back, card), unseen[card] - 1

    pools: defaultdict[str, list[str]] = defaultdict(list)
    for card in (+unseen).elements():
        pools[secrets.back(card)].append(card)
    # The decks come last, and take what is left. So the first few guesses are the ones that matter.
    for place, cards in sorted(zones.items(), key=lambda zone: zone_of(zone[0]) in FACE_DOWN):
        for back in (card for card in cards if card.startswith(BACK)):
            pool = pools[back] = pools[back] or _made_cards(mod_set, zones, back)
            zones[place] = _replace_back(zones[place], back, pool.pop(int(uniform() * len(pool))))

    whole = extras._replace(zones=tuple(zones.items()), catalog=extras.catalog._replace(viewer=None))
    world = mod_set.effects.attach(state, whole.deciding())
    begun = extras.progress and extras.progress.origin
    origin = Origin(begun.start if begun else world, world, begun.events if begun else ())
    progress = TurnProgress(origin, (), len(origin.events)) if begun else None
    if state.active == extras.catalog.viewer:  # What it can play is no guess.
        return mod_set.effects.attach(state, whole.deciding(extras.playable, None, progress))
    return Resolution(mod_set, origin, Script(())).rest(progress)


def _replace_back(cards: tuple[str, ...], back: str, card: str) -> tuple[str, ...]:
    at = cards.index(back)
    return *cards[:at], card, *cards[at + 1 :]


def _made_cards(mod_set: ModSet[Any], zones: Zones, back: str) -> list[str]:
    """What a back can be when every copy is accounted for, so a mod must have made it. Unused cards are preferred."""
    kinds = [name for name, (_, card) in mod_set.cards.items() if BACK + card.back == back]
    return [kind for kind in kinds if all(kind not in cards for cards in zones.values())] or kinds


class _Guesses(Chance):
    """One decision's draws, from numbers that can be changed one at a time."""

    def __init__(self, numbers: defaultdict[tuple[int, int], float], step: int) -> None:
        self._numbers, self._step = numbers, step
        self.used: Keys = []

    def uniform(self) -> float:
        self.used.append(key := (self._step, len(self.used)))
        return self._numbers[key]

    def below(self, n: int) -> int:
        return int(self.uniform() * n)

    def trio(self, n: int) -> tuple[int, ...]:
        """A number that is taken gives way to the next, so that changing one guess seldom changes the others."""
        drawn: list[int] = []
        for first in [self.below(n) for _ in range(3)]:
            drawn.append(next(each % n for each in range(first, first + n) if each % n not in drawn))
        return tuple(drawn)


class _WorldSearch(Generic[S]):
    """The search for a world in which the viewer's open question is being asked.

    The question waits in a mod's code, so the world must be played up to it from the last state that had none. The
    viewer knows no draw and no other seat's answer, so those are guessed. One guess at a time is changed, and the
    change is kept if the lines that come out are no less like the viewer's own.
    """

    def __init__(self, mod_set: ModSet[S], state: S, uniform: Uniform) -> None:
        extras = extras_of(state)
        assert extras.progress and extras.progress.origin and extras.catalog.secrets
        self._rules, self._state, self._uniform = ModdedRules(mod_set, checks_repeats=False), state, uniform
        self._secrets, viewer = extras.catalog.secrets, extras.catalog.viewer
        self._viewer = SPECTATOR if viewer is None else viewer
        self._lines: list[Json] = [json.loads(line) for line in extras.progress.script]
        self._wanted = [_features(line) for line in self._lines]
        self._numbers: defaultdict[tuple[int, int], float] = defaultdict(uniform)
        self.tries = 0
        self._seen_base = base = extras.progress.origin.state  # None if the question came in the deal.
        self._before = base and self._rules.describe(base)
        self._dealt: Keys = []  # The guesses at cards outside the decks.
        self._base = self._deal_base()

    def _deal_base(self) -> S:
        if self._seen_base is None:
            return self._rules.effects.attach(self._state, NO_EXTRAS)
        moves = filter(None, (card_moved(event) for line in self._lines for event in line["events"]))
        needed = Counter((source, card) for card, source, _ in moves if source and not card.startswith(BACK))
        guesses = _Guesses(self._numbers, DEALING)
        base: S = _fill_backs(self._rules.mod_set, self._seen_base, guesses.uniform, needed)
        held = (
            card
            for place, cards in extras_of(self._seen_base).zones
            if zone_of(place) not in FACE_DOWN
            for card in cards
        )
        self._dealt = guesses.used[: sum(card.startswith(BACK) for card in held)]
        return base

    def world(self) -> S:
        """A world that gives the viewer's lines, or else the nearest with the same question. Raises ModError."""
        steps, distance = self._run([])
        while distance and self.tries < MOST_TRIES and (keys := self._to_change(steps)):
            key, base = keys[int(self._uniform() * len(keys))], self._base
            earlier, self._numbers[key] = self._numbers[key], self._uniform()
            if key[0] == DEALING:
                self._base = self._deal_base()
            tried, gap = self._run(steps[: max(0, key[0])])
            if (-len(tried), gap) <= (-len(steps), distance + SLACK * (self._uniform() < 0.05)):
                steps, distance = tried, gap
            else:
                self._numbers[key], self._base = earlier, base
        world, question = steps[-1][0], extras_of(self._state).question
        if distance and (len(steps) < len(self._lines) or self._rules.question(world) != question):
            raise ModError(NO_WORLD)
        return world

    def _to_change(self, steps: list[tuple[S, Keys]]) -> Keys:
        """The guesses that are likeliest to be at fault. A question may show a card that was guessed wrong."""
        used = [key for _, keys in steps for key in keys]
        if self._dealt and (not used or self._uniform() < DEAL_AGAIN):
            return self._dealt
        return (self._uniform() < 0.5 and steps[-1][1]) or used[-RECENT:]

    def _run(self, kept: list[tuple[S, Keys]]) -> tuple[list[tuple[S, Keys]], int]:
        """Each decision's state and guesses, up to the first whose line differs from the viewer's; and how far."""
        steps, distance = list(kept), 0
        self.tries += 1
        while not distance and len(steps) < len(self._lines):
            state, guesses = steps[-1][0] if steps else self._base, _Guesses(self._numbers, len(steps))
            try:
                state, line = self._step(state, len(steps), guesses)
                found, wanted = _features(line), self._wanted[len(steps)]
                distance = (found - wanted).total() + (wanted - found).total()
            except (ModError, ValueError):  # The guesses have led where that decision cannot be made.
                distance = 10**6
            steps.append((state, guesses.used))
        return steps, distance

    def _step(self, state: S, number: int, guesses: _Guesses) -> tuple[S, Json]:
        rules, seen = self._rules, self._lines[number]
        before = self._lines[number - 1]["state"] if number else self._before
        if before is None:
            after = rules.begin_at(state, guesses)
            return after, self._secrets.hide({"state": rules.describe(after)}, None, self._viewer)
        move = seen["move"]
        if (question := rules.question(state)) and seen["seat"] != self._viewer:
            answer = seen["events"][0]["answer"]
            move = guesses.below(len(question.options)) if answer == HIDDEN else question.options.index(answer)
        after, events = rules.play(state, move, guesses)
        line = record.turn_line(rules, Turn(state.turn, seen["seat"], move, (), events, after))
        return after, self._secrets.hide(line, before, self._viewer)


def _features(line: Json) -> Counter[object]:
    """A line's contents, in parts that make a near miss look near. A word in many options counts once."""
    found = Counter[object]()

    def add(value: object, path: tuple[object, ...]) -> None:
        if path[-1:] == ("options",) and isinstance(value, list):
            found[repr(value)] += 1
            labels = [
                Counter(word for count, word in COUNTED.findall(each) for _ in range(int(count or 1))) for each in value
            ]
            found.update(reduce(or_ if labels[2:] else iadd, labels))
        elif isinstance(value, dict | list):
            for key, each in value.items() if isinstance(value, dict) else enumerate(value):
                add(each, (*path, key))
        else:
            found[path, value] += 1

    add([line.get("events"), line.get("said"), line["state"]], ())
    return found
