"""A turn under way: its state and events so far, and the one way into a mod's code."""

import json
from collections.abc import Callable
from typing import Any, Generic, TypeVar

from hadronize.core.cards import Question
from hadronize.core.chance import WrongDraws
from hadronize.core.errors import ModError, TooManyOutcomes, user_traceback
from hadronize.core.numbers import number_in
from hadronize.core.rules import Event, Json, S, Said
from hadronize.mods.declaration import LoadedMod, memory_json
from hadronize.mods.events import NOTES, Answered, Played
from hadronize.mods.extras import Origin, TurnProgress, new
from hadronize.mods.mod_set import ModSet, extras_of
from hadronize.mods.script import GAME, Script

T = TypeVar("T")

MAX_EVENTS = 200  # In one turn. Each level of answers takes a few stack frames, so this also spares the stack.
MAX_UNASKED = 10_000  # Questions with one option, in one turn.
DRAWS = range(1, 2**32 + 1)


class AwaitingDecision(BaseException):
    """The turn has come to a decision that is yet to be made. It is no Exception, so that no mod catches it."""

    def __init__(self, state: Any) -> None:
        self.state = state


class EndlessLoop(BaseException):
    """A mod asks or speaks without end. It is no Exception, or a loop that catches errors would go on."""


class OpenTurn(Generic[S]):
    _pause: AwaitingDecision | None = None
    _unasked = 0

    def __init__(self, mod_set: ModSet[S], origin: Origin, script: Script) -> None:
        self.mod_set, self.origin, self.script = mod_set, origin, script
        self.start: S = origin.start
        self.state: S = origin.state
        self.events = list(origin.events)
        # The events without the notes, as a mod is handed them.
        self.happened = origin.events and tuple([event for event in origin.events if type(event) not in NOTES])
        self._memories: dict[str, Json] = {}

    def apply(self, event: Event, *, is_seen: bool = True) -> None:
        """Let the event take effect. If it is not seen, it goes into the record but not into `context.events`."""
        self.state = self.mod_set.apply(self.state, event)
        self.events.append(event)
        if is_seen:
            self.happened += (event,)

    def say(self, said: Said) -> None:
        if len(self.events) > MAX_EVENTS:
            raise EndlessLoop("speaks")
        self.script.note(said)
        self.events.append(said)

    def mark(self, card: Played) -> None:
        """Make the start of this card's effect the origin, so that less is played again after each question."""
        self.origin = new(Origin, (self.start, self.state, tuple(self.events), card))
        self.script.forget()

    def below(self, n: int) -> int:
        return self.script.below(number_in(n, DRAWS, "a number for below()"))

    def memory(self, mod: LoadedMod) -> Json:
        """The mod's memory. It is parsed once a turn, and written into the state whenever the mod's code stops."""
        if mod.name not in self._memories:
            self._memories[mod.name] = json.loads(dict(extras_of(self.state).memory)[mod.name])
        return self._memories[mod.name]

    def run(self, mod: LoadedMod, code: Callable[..., T], *arguments: object) -> T:
        """Call a mod's code. Whatever goes wrong in it becomes a ModError that names the mod."""
        watch, self.script.mod = self.mod_set.watch, mod.name
        if watch:
            watch(mod)
        try:
            result: T = mod.bound(code)(*arguments) if mod.bound else code(*arguments)
            if self._memories:
                self._freeze(mod.name)
        except (WrongDraws, TooManyOutcomes):
            raise
        except EndlessLoop as what:
            raise self.failure(mod.name, f"{what} without end: a turn holds {MAX_EVENTS} events and answers.") from None
        except (Exception, SystemExit) as error:
            if not self._pause:
                raise self.failure(mod.name, f"raised an error:\n{user_traceback(error)}") from error
        finally:
            self.script.mod = GAME
            if watch:
                watch(None)
        if self._pause:  # A bare `except` has caught it.
            raise self._pause
        return result

    def note_answer(self, mod: LoadedMod, what: object) -> None:
        """Add the mod's answer to the script. A bundled mod is trusted to repeat, so its answers are left out."""
        if mod.bound:
            self.script.mod = mod.name
            self.script.note((what, extras_of(self.state).memory))
            self.script.mod = GAME

    def ask(self, question: Question) -> int:
        """The index of the answer. A question with one option is skipped, unless that could reveal a secret."""
        if len(question.options) == 1 and not self.mod_set.has_secrets:
            self._unasked += 1
            if self._unasked > MAX_UNASKED:
                raise EndlessLoop("asks")
            return 0
        if len(self.events) > MAX_EVENTS:
            raise EndlessLoop("asks")
        self.script.note(question)
        if self._memories:
            self._freeze(self.script.mod)
        if self._pause or (answer := self.script.decision()) is None:
            progress = new(TurnProgress, (self.origin, tuple(self.script.entries), len(self.events)))
            waiting = self.mod_set.effects.attach(self.state, extras_of(self.state).deciding((), question, progress))
            self._pause = self._pause or AwaitingDecision(waiting)
            raise self._pause
        self.events.append(new(Answered, (question.seat, question.text, question.options[answer])))
        return answer

    def failure(self, mod: str, what: str) -> ModError:
        return ModError(f"On turn {self.start.turn}, the mod {mod} {what}")

    def _freeze(self, mod: str) -> None:
        if mod in self._memories:
            extras = extras_of(self.state)
            memory = dict(extras.memory) | {mod: memory_json(self._memories[mod])}
            self.state = self.mod_set.effects.attach(self.state, extras._replace(memory=tuple(memory.items())))
