"""A turn played event by event, so that mods and cards can answer each one."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any, Generic

from hadronize.core.cards import FIRST_CARD, OFFER, PASS, SPECTATOR, Question
from hadronize.core.encoding import around
from hadronize.core.rules import Event, S, event_name
from hadronize.core.wording import brief
from hadronize.mods.context import UNDECLARED, make_context
from hadronize.mods.declaration import CANCEL, Card, Hook, LoadedMod
from hadronize.mods.events import DISCARD, HAND, IN_PLAY, NOTES, OWN_DISCARD, Modded, Moved, Picked, Played
from hadronize.mods.extras import DEAL, Origin, TurnProgress, new
from hadronize.mods.mod_set import Listeners, ModSet, extras_of
from hadronize.mods.script import Script
from hadronize.mods.secrets import CoveredCards, Peeked
from hadronize.mods.turn import MAX_EVENTS, OpenTurn

Replacers = tuple[object, ...]  # The mods and the lasting cards that made an event, by replacing another.
DONE = object()
NOT_FROM_MODS = (Played, *NOTES)


class Resolution(Generic[S]):
    """One run of a turn. Its methods raise AwaitingDecision at a question that has no answer yet."""

    closing = False  # Whether the event that ends the turn is due.

    def __init__(self, mod_set: ModSet[S], origin: Origin, script: Script) -> None:
        self.turn, self.mod_set, self.effects = OpenTurn(mod_set, origin, script), mod_set, mod_set.effects

    def play(self) -> S:
        """Go on from the origin, up to where the active seat is to decide again, or its turn has ended."""
        turn, mod_set, due = self.turn, self.mod_set, self.turn.origin.due
        if isinstance(due, str):
            (self._deal if due == DEAL else self._open)()
            return self.rest()
        move = FIRST_CARD if due else turn.script.decision() or 0
        if move >= FIRST_CARD:
            if not due and self._play_card(card := Played(turn.state.active, mod_set.names[move - FIRST_CARD]), None):
                turn.mark(due := card)
            if due:
                self._take_effect(due, None)
            if not mod_set.decided(turn.state):
                origin = new(Origin, (turn.start, turn.state, tuple(turn.events), None))
                return self.rest(new(TurnProgress, (origin, (), len(turn.events))))
        else:
            if mod_set.declares:
                turn.events.append(new(Picked, (move,)))
            for event in self.effects.prepare(move):
                turn.apply(event, is_seen=False)
            self._resolve(self.effects.begin(turn.state, move, turn.script))

        self.closing = True
        self._resolve(self.effects.close(turn.state, turn.script))
        if self.closing:
            name = next(event.mod for event in reversed(turn.events) if isinstance(event, Modded))
            name = mod_set.cards[name][0].name if name in mod_set.cards else name
            raise turn.failure(name, f"removed the {self.effects.closing.__name__} event, which ends every turn.")
        return self.rest()

    def rest(self, progress: TurnProgress | None = None) -> S:
        """The state in which the active seat is to decide, with the cards that it can play before its pick."""
        mod_set, state = self.mod_set, self.turn.state
        if not mod_set.declares:
            return state
        playable: tuple[tuple[str, int], ...] = ()
        if mod_set.before_pick and not mod_set.decided(state):
            names = self._cards_for(state.active, None, mod_set.before_pick)
            playable = tuple([(name, mod_set.moves[name]) for name in names]) if names else ()
        extras = extras_of(state := self.turn.state)
        if playable or progress or extras.playable or extras.progress:
            return self.effects.attach(state, extras.deciding(playable, None, progress))
        return state

    def _deal(self) -> None:
        """Run each mod's `start`. Nothing answers its events."""
        for mod in self.mod_set.mods:
            for event in self._answers(mod, mod.start, ()) if mod.start else ():
                self.turn.apply(self._checked(event, mod))

    def _open(self) -> None:
        """Run what acts at the start of a turn: the `turn_start` hooks, and then lasting cards."""
        for mod, hook in self.mod_set.openers:
            self._answer_with(self._answers(mod, hook, ()), mod, mod.name, self.effects.closing)
        self._follow(self.effects.opened(self.turn.state), Listeners([], self.mod_set.opening_cards, set()))

    def _resolve(self, event: Event, replacers: Replacers = ()) -> None:
        """Offer an event to `before`, let it take effect, offer it to `after`, and let the rules react."""
        turn, events_before = self.turn, len(self.turn.events)
        if before := self.mod_set.before(type(event)):
            if self._is_stopped(event, before, replacers):
                return
            if len(turn.events) > events_before and not self._is_possible(
                event
            ):  # A chain of cards has changed the table.
                return
        turn.apply(event)
        if isinstance(event, self.effects.closing):
            self.closing = False
            return
        closing, self.closing = self.closing, False  # An answer to this event may not end the turn.
        if after := self.mod_set.after(type(event)):
            self._follow(event, after)
        for reaction in self.effects.react(turn.state, event):
            self._resolve(reaction)
        self.closing = closing

    def _is_stopped(self, event: Event, listeners: Listeners, replacers: Replacers = ()) -> bool:
        """Offer the event to what comes before it. Returns whether a hook or a card cancelled or replaced it."""
        for mod, before in listeners.hooks:
            # A mod never sees its own replacement, or a plain swap would go on for ever.
            answers = () if mod in replacers else self._answers(mod, before, (event,), waiting=event)
            if answers and self._replace(event, answers, mod, mod.name, (*replacers, mod)):
                return True
        for copy, played in self._in_play(event, listeners.lasting, replacers) if listeners.lasting else ():
            mod, card = self.mod_set.cards[played.card]
            answers = self._answers(mod, card.with_numbers[0], (event,), played, event)
            if self._replace(event, answers, mod, card.name, (*replacers, copy)):
                return True
        if self._is_held(listeners.cards):
            for played in self._offer(event, listeners.cards, event):
                if self._play_card(played, event) and self._take_effect(played, event, replacers):
                    return True
        return False

    def _follow(self, event: Event, listeners: Listeners) -> None:
        """Offer an event that has taken effect to hooks, then to lasting cards, and then to cards in hand."""
        for mod, after in listeners.hooks:
            if answers := self._answers(mod, after, (event,)):
                self._answer_with(answers, mod, mod.name, type(event))
        for _, played in self._in_play(event, listeners.lasting) if listeners.lasting else ():
            mod, card = self.mod_set.cards[played.card]
            self._answer_with(self._answers(mod, card.with_numbers[0], (event,), played), mod, card.name, type(event))
        if self._is_held(listeners.cards):
            for played in self._offer(event, listeners.cards, None):
                if self._play_card(played, event):
                    self._take_effect(played, event)

    def _answer_with(self, answers: Iterable[object], mod: LoadedMod, by: str, subject: type) -> None:
        for index, answer in enumerate(answers):
            if not index:
                self.turn.events.append(new(Modded, (by, "answered", subject.__name__.lower())))
            self._resolve(self._checked(answer, mod))

    def _in_play(self, event: Event, among: set[str], replacers: Replacers = ()) -> Iterator[tuple[object, Played]]:
        """Each lasting card that answers the event, after a key that tells that copy from the others."""
        turn = self.turn
        for seat in around(turn.start.active, self.mod_set.seats(turn.state)):
            cards = extras_of(turn.state).in_play(seat)
            for index, name in enumerate(cards):
                copy = seat, name, (earlier := cards[:index].count(name))
                is_there = name in among and extras_of(turn.state).in_play(seat).count(name) > earlier
                if is_there and copy not in replacers and self._when_holds(*self.mod_set.cards[name], event, seat):
                    yield copy, Played(seat, name)

    def _is_held(self, names: set[str]) -> bool:
        """Whether any of these cards is in a hand, or might be, in a secret one."""
        for place, cards in extras_of(self.turn.state).zones if names else ():  # `any` would take twice as long.
            if place[0] == HAND and not names.isdisjoint(cards):
                return True
        return bool(names) and HAND in self.mod_set.secret_zones

    def _replace(self, event: Event, given: Iterable[object], mod: LoadedMod, by: str, replacers: Replacers) -> bool:
        """Resolve a `before` answer in place of the event. Returns False if the answer is empty."""
        if (first := next(answers := iter(given), None)) is None:
            return False
        self.turn.events.append(Modded(by, "cancelled" if first is CANCEL else "replaced", event_name(event)))
        for answer in answers if first is CANCEL else chain([first], answers):
            self._resolve(self._checked(answer, mod), replacers)
        return True

    def _play_card(self, played: Played, trigger: Event) -> bool:
        """Discard the card, and let others answer it first. Returns whether it is still to take effect."""
        mod, card = self.mod_set.cards[played.card]
        self._check_length(mod)
        self.turn.apply(played)
        closing, self.closing = self.closing, False
        cancelled = (before := self.mod_set.before(Played)) and self._is_stopped(played, before)
        self.closing = closing
        if cancelled or not self._can_play(mod, card, trigger, played.seat):
            self._put_away(played)
            return False
        if card.lasting and played.card in extras_of(self.turn.state).cards(DISCARD):
            self.turn.apply(Moved(played.card, DISCARD, (IN_PLAY, played.seat)))
        return True

    def _put_away(self, played: Played) -> None:
        """If its seat has a deck of its own, move the card on to that seat's own discard pile."""
        if played.seat in self.mod_set.decks and played.card in extras_of(self.turn.state).cards(DISCARD):
            self.turn.apply(Moved(played.card, DISCARD, (OWN_DISCARD, played.seat)))

    def _take_effect(self, played: Played, trigger: Event, replacers: Replacers = ()) -> bool:
        """Resolve the card's effect. Returns whether that stopped the event that the card answers."""
        (mod, card), stopped = self.mod_set.cards[played.card], False
        is_due = not (card.lasting and (card.before or card.after))  # If not, its effect waits for its event.
        answers = (
            self._answers(mod, card.with_numbers[0], (trigger,), played, card.before and trigger) if is_due else ()
        )
        if card.before and is_due:
            stopped = self._replace(trigger, answers, mod, card.name, replacers)
        else:
            for answer in answers:
                self._resolve(self._checked(answer, mod))
        if self.mod_set.decks and not card.lasting:
            self._put_away(played)
        if (after := self.mod_set.after(Played)) and self.turn.state.turn == self.turn.start.turn:
            closing, self.closing = self.closing, False
            self._follow(played, after)
            self.closing = closing
        return stopped

    def _offer(self, event: Event, answering: set[str], waiting: Event) -> Iterator[Played]:
        """Ask each seat that could answer the event with a card, until it passes."""
        turn = self.turn
        for seat in around(turn.start.active, self.mod_set.seats(turn.state)):
            while (names := self._cards_for(seat, event, answering)) or self._might_answer(seat, event, answering):
                self._check_length(self.mod_set.cards[names[0] if names else min(answering)][0])
                if not (answer := turn.ask(new(Question, (seat, OFFER, (PASS, *names), 0, None, waiting)))):
                    break
                yield Played(seat, names[answer - 1])

    def _might_answer(self, seat: int, event: Event, answering: set[str]) -> bool:
        """Whether the seat could answer, for all that the others know. It is then asked, whatever it holds."""
        state = self.turn.state
        secrets = (extras := extras_of(state)).catalog.secrets
        if not secrets or HAND not in self.mod_set.secret_zones or not extras.cards((HAND, seat)):
            return False
        zones = tuple(
            [(at, CoveredCards(cards) if secrets.hides(at, SPECTATOR) else cards) for at, cards in extras.zones]
        )
        covered = self.effects.attach(state, extras._replace(zones=zones))
        try:
            cards = (self.mod_set.cards[name] for name in sorted(answering))
            return any(self._when_holds(mod, card, event, seat, covered) for mod, card in cards)
        except Peeked:
            return True

    def _cards_for(self, seat: int, event: Event, among: set[str]) -> list[str]:
        """The cards of `among` that the seat holds and can play now."""
        if among.isdisjoint(hand := extras_of(self.turn.state).cards((HAND, seat))):
            return []
        cards = self.mod_set.cards
        return [name for name in dict.fromkeys(hand) if name in among and self._can_play(*cards[name], event, seat)]

    def _can_play(self, mod: LoadedMod, card: Card, event: Event, seat: int) -> bool:
        """A lasting card that answers events can always be played, since its `when` is about those events."""
        return bool(card.lasting and (card.before or card.after)) or self._when_holds(mod, card, event, seat)

    def _when_holds(self, mod: LoadedMod, card: Card, event: Event, seat: int, state: S | None = None) -> bool:
        if not (when := card.with_numbers[1]):
            return True
        suits = self.turn.run(mod, _is_true, when, event, state or self.turn.state, seat)
        self.turn.note_answer(mod, suits)
        return suits

    def _answers(
        self, mod: LoadedMod, hook: Hook, given: tuple[Event, ...], played: Played | None = None, waiting: Event = None
    ) -> Iterable[object]:
        """The events that the hook gives. A declared mod's generator goes on only when its last event has resolved."""
        turn = self.turn
        answer = turn.run(mod, hook, *given, turn.state, make_context(turn, mod, played, waiting))
        if answer is None:
            if mod.bound:
                turn.note_answer(mod, None)
            return ()
        if hasattr(answer, "_fields") or isinstance(answer, str) or not isinstance(answer, Iterable):
            answer = [answer]
        if not mod.bound and isinstance(answer, list):  # There is nothing to check, and no more code to run.
            return [each for each in answer if each is not None]
        return self._one_by_one(mod, turn.run(mod, iter if mod.declared else _run_to_end, answer))

    def _one_by_one(self, mod: LoadedMod, answers: Iterator[object]) -> Iterator[object]:
        turn = self.turn
        for _ in range(10 * MAX_EVENTS):
            if (answer := turn.run(mod, next, answers, DONE)) is DONE:
                turn.note_answer(mod, None)
                return
            if answer is CANCEL:
                turn.note_answer(mod, answer)
            if answer is not None:
                yield answer
        raise turn.failure(mod.name, "answers without end.")

    def _checked(self, event: object, mod: LoadedMod) -> Event:
        turn = self.turn
        self._check_length(mod)
        try:
            if turn.state.turn != turn.start.turn:
                raise ValueError("the turn has ended")
            if isinstance(event, self.effects.closing) and not self.closing:
                raise ValueError("it can only replace the one that ends the turn")
            if isinstance(event, NOT_FROM_MODS):
                raise ValueError("no mod gives that event")
            checked = self.mod_set.check(turn.state, event)
            if not mod.declared and not isinstance(checked, self.effects.own_events):
                raise ValueError(UNDECLARED)
        except ValueError as error:
            raise turn.failure(mod.name, f"gave {brief(event)}, which is impossible: {error}.") from None
        turn.note_answer(mod, (type(checked), checked))  # Events of two kinds can be equal as tuples.
        return checked

    def _check_length(self, mod: LoadedMod) -> None:
        if len(self.turn.events) > MAX_EVENTS:
            raise self.turn.failure(mod.name, f"answers without end: the turn passed {MAX_EVENTS} events.")

    def _is_possible(self, event: Event) -> bool:
        try:
            self.mod_set.check(self.turn.state, event)
        except ValueError:
            return False
        return True


def _is_true(when: Hook, *arguments: object) -> bool:
    return bool(when(*arguments))


def _run_to_end(answers: Iterable[Any]) -> Iterator[Any]:
    return iter(list(islice(answers, MAX_EVENTS + 1)))
