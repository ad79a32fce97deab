"""The effect system: a turn played event by event, so that mods can answer each one."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from enum import Enum
from itertools import islice
from typing import Any, Generic, NamedTuple

from hadronize.core.chance import Chance, WrongDraws
from hadronize.core.errors import BadInput, ModError, brief, users_part
from hadronize.core.game import Event, Json, Rules, S
from hadronize.core.names import printable

MAX_EVENTS = 200  # In one turn. Each level of answers takes a few stack frames, so this also spares the stack.


class Cancel(Enum):
    CANCEL = "cancel"


CANCEL = Cancel.CANCEL
ACTIONS = ("replaced", "cancelled", "answered")


class Modded(NamedTuple):
    """A note among a turn's events: this mod replaced, cancelled or answered an event of that name."""

    mod: str
    action: str
    subject: str


class ModContext(NamedTuple):
    start: Any  # The state in which the turn began.
    events: tuple[Event, ...]  # Those of this turn that have taken effect.
    below: Callable[[int], int]


Hook = Callable[[Event, Any, ModContext], object]


class Mod(NamedTuple):
    name: str
    before: Hook | None
    after: Hook | None


class Effects(ABC, Generic[S]):
    """A game's turn in steps. With no mod, they come to just what `Rules.play` does."""

    package: str  # Where the bundled mods are.
    bundled: Mapping[str, str]  # Their names, and what each does.
    closing: type  # The event that ends every turn.

    @abstractmethod
    def begin(self, state: S, move: int, chance: Chance) -> Event: ...

    @abstractmethod
    def react(self, state: S, event: Event) -> Iterable[Event]:
        """The rules' own answer to an event that has taken effect."""

    @abstractmethod
    def close(self, state: S, chance: Chance) -> Event: ...

    @abstractmethod
    def check(self, state: S, event: object) -> Event:
        """The event in its plain form. Raises ValueError if it cannot happen in this state."""

    @abstractmethod
    def apply(self, state: S, event: Event) -> S: ...

    @abstractmethod
    def read(self, described: Json) -> Event:
        """The event that a record describes. Raises ValueError, KeyError or TypeError if there is none."""


def event_name(event: Event) -> str:
    return type(event).__name__.lower()


class ModdedRules(Rules[S]):
    """A game's rules, with each turn open to mods."""

    def __init__(self, rules: Rules[S], effects: Effects[S], mods: Sequence[Mod]) -> None:
        super().__init__(rules.settings)
        self.rules, self.effects, self.mods = rules, effects, mods

    def start(self, seats: int, chance: Chance) -> S:
        return self.rules.start(seats, chance)

    def moves(self, state: S) -> Sequence[int]:
        return self.rules.moves(state)

    def play(self, state: S, move: int, chance: Chance) -> tuple[S, tuple[Event, ...]]:
        turn = _OpenTurn(self.effects, self.mods, state, chance)
        turn.resolve(self.effects.begin(state, move, chance))
        turn.close()
        return turn.state, tuple(turn.events)

    def over(self, state: S) -> bool:
        return self.rules.over(state)

    def winner(self, state: S) -> int | None:
        return self.rules.winner(state)

    def scores(self, state: S) -> tuple[int, ...]:
        return self.rules.scores(state)

    def describe(self, state: S) -> Any:
        return self.rules.describe(state)


class UnloadedRules(ModdedRules[S]):
    """Stands in for mods from files, which are not run: a turn is whatever its line says, if that can be."""

    line: Json  # The turn's line, set by the reader before each move.

    def play(self, state: S, move: int, chance: Chance) -> tuple[S, tuple[Event, ...]]:
        events = []
        try:
            for described in self.line["events"]:
                if described["event"] == "modded":
                    note = Modded(printable(described["mod"]), described["action"], described["subject"])
                    if note.action not in ACTIONS or not note.subject.isalpha() or "\n" in note.mod:
                        raise ValueError("no mod does that")
                    events.append(note)
                else:
                    events.append(self.effects.check(state, self.effects.read(described)))
                    state = self.effects.apply(state, events[-1])
        except (ValueError, KeyError, TypeError, AttributeError) as error:
            raise BadInput(f"one of its events cannot happen ({error})") from None
        closings = [index for index, event in enumerate(events) if isinstance(event, self.effects.closing)]
        if closings != [len(events) - 1]:
            raise BadInput("its events do not make one whole turn")
        # Only the mods know what each draw was for, so the draws are taken as they are.
        for _ in self.line["chance"]:
            chance.below(2**32)
        return state, tuple(events)


class _OpenTurn:
    def __init__(self, effects: Effects[Any], mods: Sequence[Mod], state: Any, chance: Chance) -> None:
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
        except WrongDraws:
            raise
        except (Exception, SystemExit) as error:
            raise self.failure(mod.name, f"raised an error:\n{users_part(error)}") from error

    def below(self, n: int) -> int:
        if type(n) is not int or not 1 <= n <= 2**32:
            raise ValueError(f"below() takes a whole number from 1 to 2**32, not {brief(n)}")
        return self.chance.below(n)

    def failure(self, mod: str, what: str) -> ModError:
        return ModError(f"On turn {self.start.turn}, the mod {mod} {what}")
