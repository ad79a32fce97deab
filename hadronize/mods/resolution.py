"""A turn played event by event, so that mods can answer each one."""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Generic

from hadronize.core.chance import Chance, WrongDraws
from hadronize.core.effects import Effects
from hadronize.core.errors import ModError, TooManyOutcomes
from hadronize.core.numbers import plain_int
from hadronize.core.rules import Event, S, event_name
from hadronize.core.tracebacks import user_traceback
from hadronize.core.wording import brief
from hadronize.mods.hooks import CANCEL, Hook, Mod, ModContext, Modded

MAX_EVENTS = 200  # In one turn. Each level of answers takes a few stack frames, so this also spares the stack.


class Resolution(Generic[S]):
    """One turn in progress: its `state` and `events` so far."""

    def __init__(self, effects: Effects[S], mods: Sequence[Mod], state: S, chance: Chance) -> None:
        self.effects, self.mods, self.chance = effects, mods, chance
        self.start = self.state = state
        self.events: list[Event] = []
        self.closing = False

    def close(self) -> None:
        self.closing = True
        self.resolve(self.effects.close(self.state, self.chance))
        if self.closing:
            name = next(event.mod for event in reversed(self.events) if isinstance(event, Modded))
            raise self.failure(name, f"removed the {self.effects.closing.__name__} event, which ends every turn.")

    def resolve(self, event: Event, source: str = "", spent: tuple[Mod, ...] = ()) -> None:
        """Offer an event to `before`, let it take effect, offer it to `after`, and let the rules react."""
        if source:
            event = self.checked(event, source)
        for mod in self.mods:
            # A mod never sees its own replacement, or a plain swap would go on for ever.
            if mod.before and mod not in spent and (answers := self.ask(mod, mod.before, event)):
                if answers == [CANCEL]:
                    self.events.append(Modded(mod.name, "cancelled", event_name(event)))
                    return
                self.events.append(Modded(mod.name, "replaced", event_name(event)))
                for answer in answers:
                    self.resolve(answer, mod.name, (*spent, mod))
                return
        self.state = self.effects.apply(self.state, event)
        self.events.append(event)
        if isinstance(event, self.effects.closing):
            self.closing = False
            return
        closing, self.closing = self.closing, False  # An answer to this event may not end the turn.
        for mod in self.mods:
            if mod.after and (answers := self.ask(mod, mod.after, event)):
                self.events.append(Modded(mod.name, "answered", event_name(event)))
                for answer in answers:
                    self.resolve(answer, mod.name)
        for reaction in self.effects.react(self.state, event):
            self.resolve(reaction)
        self.closing = closing

    def checked(self, event: object, source: str) -> Event:
        if len(self.events) > MAX_EVENTS:
            raise self.failure(source, f"answers without end: the turn passed {MAX_EVENTS} events.")
        try:
            if self.state.turn != self.start.turn:
                raise ValueError("the turn has ended")
            if isinstance(event, self.effects.closing) and not self.closing:
                raise ValueError("it can only replace the one that ends the turn")
            return self.effects.check(self.state, event)
        except ValueError as error:
            raise self.failure(source, f"gave {brief(event)}, which is impossible: {error}.") from None

    def ask(self, mod: Mod, hook: Hook, event: Event) -> list[object]:
        happened = tuple(each for each in self.events if not isinstance(each, Modded))
        try:
            answer = hook(event, self.state, ModContext(self.start, happened, self.below))
            if answer is None:
                return []
            if hasattr(answer, "_fields") or isinstance(answer, str) or not isinstance(answer, Iterable):
                return [answer]
            return list(islice(answer, MAX_EVENTS + 1))
        except (WrongDraws, TooManyOutcomes):
            raise
        except (Exception, SystemExit) as error:
            raise self.failure(mod.name, f"raised an error:\n{user_traceback(error)}") from error

    def below(self, n: int) -> int:
        if type(n := plain_int(n)) is not int or not 1 <= n <= 2**32:
            raise ValueError(f"below() takes a whole number from 1 to 2**32, not {brief(n)}")
        return self.chance.below(n)

    def failure(self, mod: str, what: str) -> ModError:
        return ModError(f"On turn {self.start.turn}, the mod {mod} {what}")
