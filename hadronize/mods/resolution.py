"""A turn played event by event, so that mods and cards can answer each one."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Generic

from hadronize.core.cards import FIRST_CARD, OFFER, PASS, Question
from hadronize.core.encoding import around
from hadronize.core.rules import Event, S, event_name
from hadronize.core.wording import brief
from hadronize.mods.context import UNDECLARED, make_context
from hadronize.mods.declaration import CANCEL, Card, Hook, LoadedMod
from hadronize.mods.events import HAND, NOTES, Modded, Picked, Played
from hadronize.mods.mod_set import extras_of
from hadronize.mods.turn import MAX_EVENTS, OpenTurn

Spent = tuple[LoadedMod, ...]  # The mods that made an event, by replacing another.
DONE = object()


class Resolution(Generic[S]):
    """Its methods raise AwaitingDecision where a decision has yet to be made."""

    def __init__(self, turn: OpenTurn[S]) -> None:
        self.turn, self.mod_set, self.effects = turn, turn.mod_set, turn.mod_set.effects
        self.closing = False

    def deal(self) -> None:
        """Let the mods lay the table. Nothing answers their events."""
        self.turn.dealing = True
        for mod in self.mod_set.mods:
            for event in self._answers(mod, mod.start, ()) if mod.start else ():
                self.turn.apply(self._checked(event, mod))

    def play(self) -> None:
        """The active seat's cards, its pick, and the event that ends the turn."""
        turn, mod_set = self.turn, self.mod_set
        move = turn.decide()
        while move >= FIRST_CARD:
            self._play_card(Played(turn.state.active, list(mod_set.cards)[move - FIRST_CARD]), None)
            if mod_set.decided(turn.state):
                break
            move = turn.decide(playable=self.playable())
        else:
            if mod_set.declares:
                turn.apply(Picked(move))
            for event in self.effects.prepare(move):
                turn.apply(event)
            self._resolve(self.effects.begin(turn.state, move, turn.script))

        self.closing = True
        self._resolve(self.effects.close(turn.state, turn.script))
        if self.closing:
            name = next(event.mod for event in reversed(turn.events) if isinstance(event, Modded))
            name = mod_set.cards[name][0].name if name in mod_set.cards else name
            raise turn.failure(name, f"removed the {self.effects.closing.__name__} event, which ends every turn.")

    def playable(self) -> tuple[tuple[str, int], ...]:
        """The cards that the active seat can play before its pick, each with its move."""
        if not self.mod_set.cards or self.mod_set.decided(self.turn.state):
            return ()
        return tuple((name, self.mod_set.moves[name]) for name in self._cards_for(self.turn.state.active, None, "turn"))

    def _resolve(self, event: Event, spent: Spent = ()) -> None:
        """Offer an event to `before`, let it take effect, offer it to `after`, and let the rules react."""
        turn, told = self.turn, len(self.turn.events)
        if self._is_stopped(event, spent):
            return
        if len(turn.events) > told and not self._is_possible(event):  # A chain of cards has changed the table.
            return
        turn.apply(event)
        if isinstance(event, self.effects.closing):
            self.closing = False
            return
        closing, self.closing = self.closing, False  # An answer to this event may not end the turn.
        self._follow(event)
        for reaction in self.effects.react(turn.state, event):
            self._resolve(reaction)
        self.closing = closing

    def _is_stopped(self, event: Event, spent: Spent = ()) -> bool:
        """Whether a hook or a card has cancelled or replaced the event."""
        for mod in self.mod_set.mods:
            # A mod never sees its own replacement, or a plain swap would go on for ever.
            if mod.before and mod not in spent and self._knows(mod, event):
                answers = self._answers(mod, mod.before, (event,), waiting=event)
                if self._replace(event, answers, mod, mod.name, (*spent, mod)):
                    return True
        return any(self._play_card(played, event, spent) for played in self._offer(event, "before"))

    def _follow(self, event: Event) -> None:
        for mod in self.mod_set.mods:
            if mod.after and self._knows(mod, event):
                for index, answer in enumerate(self._answers(mod, mod.after, (event,))):
                    if not index:
                        self.turn.apply(Modded(mod.name, "answered", event_name(event)))
                    self._resolve(self._checked(answer, mod))
        for played in self._offer(event, "after"):
            self._play_card(played, event)

    def _replace(self, event: Event, answers: Iterator[object], mod: LoadedMod, by: str, spent: Spent) -> bool:
        if (first := next(answers, None)) is None:
            return False
        self.turn.apply(Modded(by, "cancelled" if first is CANCEL else "replaced", event_name(event)))
        for answer in answers if first is CANCEL else chain([first], answers):
            self._resolve(self._checked(answer, mod), spent)
        return True

    def _play_card(self, played: Played, trigger: Event, spent: Spent = ()) -> bool:
        """Whether it stopped the event that it answers. Cards that answer it resolve first, by recursion."""
        (mod, card), stopped = self.mod_set.cards[played.card], False
        self._check_length(mod)
        self.turn.apply(played)
        closing, self.closing = self.closing, False
        cancelled = self._is_stopped(played)
        self.closing = closing
        if cancelled or not self._suits(mod, card, trigger, played.seat):
            return False
        answers = self._answers(mod, card.effect, (trigger,), played, trigger if card.before else None)
        if card.before:
            stopped = self._replace(trigger, answers, mod, card.name, spent)
        else:
            for answer in answers:
                self._resolve(self._checked(answer, mod))
        if self.turn.state.turn == self.turn.start.turn:
            closing, self.closing = self.closing, False
            self._follow(played)
            self.closing = closing
        return stopped

    def _offer(self, event: Event, timing: str) -> Iterator[Played]:
        """Ask each seat that could answer the event with a card, until it passes."""
        turn = self.turn
        if (timing, type(event)) not in self.mod_set.triggers:
            return
        for seat in around(turn.start.active, self.mod_set.seats(turn.state)):
            while names := self._cards_for(seat, event, timing):
                self._check_length(self.mod_set.cards[names[0]][0])
                waiting = event if timing == "before" else None
                if not (answer := turn.ask(Question(seat, OFFER, (PASS, *names), 0, None, waiting))):
                    break
                yield Played(seat, names[answer - 1])

    def _cards_for(self, seat: int, event: Event, timing: str) -> list[str]:
        names = []
        for name in dict.fromkeys(extras_of(self.turn.state).cards((HAND, seat))):
            mod, card = self.mod_set.cards[name]
            own = "before" if card.before else "after" if card.after else "turn"
            trigger = card.before or card.after or type(None)
            if own == timing and isinstance(event, trigger) and self._suits(mod, card, event, seat):
                names.append(name)
        return names

    def _suits(self, mod: LoadedMod, card: Card, event: Event, seat: int) -> bool:
        if not (when := card.when):
            return True
        suits = self.turn.run(mod, lambda: bool(when(event, self.turn.state, seat)))
        self.turn.heard(mod, suits)
        return suits

    def _answers(
        self, mod: LoadedMod, hook: Hook, given: tuple[Event, ...], played: Played | None = None, waiting: Event = None
    ) -> Iterator[object]:
        """What the hook gives. A declared mod's generator goes on only when its last event has resolved."""
        turn = self.turn

        def call() -> Iterator[object]:
            answer = hook(*given, turn.state, make_context(turn, mod, played, waiting))
            if hasattr(answer, "_fields") or isinstance(answer, str) or not isinstance(answer, Iterable):
                return iter([] if answer is None else [answer])
            return iter(answer if mod.declared else list(islice(answer, MAX_EVENTS + 1)))

        answers = turn.run(mod, call)
        for _ in range(10 * MAX_EVENTS):
            if (answer := turn.run(mod, lambda: next(answers, DONE))) is DONE:
                turn.heard(mod, None)
                return
            if answer is CANCEL:
                turn.heard(mod, answer)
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
            if isinstance(event, (Played, *NOTES)):
                raise ValueError("no mod gives that event")
            checked = self.mod_set.check(turn.state, event)
            if not self._knows(mod, checked):
                raise ValueError(UNDECLARED)
        except ValueError as error:
            raise turn.failure(mod.name, f"gave {brief(event)}, which is impossible: {error}.") from None
        turn.heard(mod, (type(checked), checked))  # Events of two kinds can be equal as tuples.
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

    def _knows(self, mod: LoadedMod, event: Event) -> bool:
        return bool(mod.declared) or isinstance(event, self.effects.own_events)
