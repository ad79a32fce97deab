"""A turn under way: its state and events so far, and the one way into a mod's code."""

import json
from collections.abc import Callable
from typing import Any, Generic, TypeVar

from hadronize.core.cards import Question
from hadronize.core.chance import WrongDraws
from hadronize.core.errors import ModError, TooManyOutcomes, user_traceback
from hadronize.core.rules import Event, Json, S
from hadronize.mods.declaration import LoadedMod, frozen
from hadronize.mods.events import Answered
from hadronize.mods.extras import TurnProgress
from hadronize.mods.mod_set import ModSet, extras_of
from hadronize.mods.script import GAME, Script

T = TypeVar("T")

MAX_EVENTS = 200  # In one turn. Each level of answers takes a few stack frames, so this also spares the stack.
MAX_UNASKED = 10_000  # Questions with one option, in one turn.


class AwaitingDecision(BaseException):
    """The turn has come to a decision that is yet to be made. It is no Exception, so that no mod catches it."""

    def __init__(self, state: Any) -> None:
        self.state = state


class Endless(BaseException):
    """A mod asks without end. It is no Exception either, or a loop that catches errors would go on."""


class OpenTurn(Generic[S]):
    def __init__(self, mod_set: ModSet[S], start: S, script: Script) -> None:
        self.mod_set, self.script = mod_set, script
        self.start = self.state = start
        self.events: list[Event] = []
        self.dealing = False  # Nobody can be asked anything before the first turn.
        self._memories: dict[str, Json] = {}
        self._pause: AwaitingDecision | None = None
        self._unasked = 0

    def apply(self, event: Event) -> None:
        self.state = self.mod_set.apply(self.state, event)
        self.events.append(event)

    def memory(self, mod: LoadedMod) -> Json:
        """It is thawed once a turn, and frozen into the state whenever the mod's code stops."""
        if mod.name not in self._memories:
            self._memories[mod.name] = json.loads(dict(extras_of(self.state).memory)[mod.name])
        return self._memories[mod.name]

    def run(self, mod: LoadedMod, code: Callable[[], T]) -> T:
        watch, self.script.mod = self.mod_set.watch, mod.name
        if watch:
            watch(mod)
        try:
            result: T = mod.bound(code)() if mod.bound else code()
            self._freeze(mod.name)
        except (WrongDraws, TooManyOutcomes):
            raise
        except Endless:
            raise self.failure(mod.name, f"asks without end: a turn holds {MAX_EVENTS} events and answers.") from None
        except (Exception, SystemExit) as error:
            if not self._pause:
                raise self.failure(mod.name, f"raised an error:\n{user_traceback(error)}") from error
        finally:
            if watch:
                watch(None)
        if self._pause:  # A bare `except` has caught it.
            raise self._pause
        return result

    def heard(self, mod: LoadedMod, what: object) -> None:
        """Note what the mod's code has just said."""
        self.script.mod = mod.name
        self.script.note((what, extras_of(self.state).memory))
        self.script.mod = GAME

    def ask(self, question: Question) -> int:
        """A question with one option is not asked."""
        self._unasked += not question.options[1:]
        if self._unasked > MAX_UNASKED:
            raise Endless
        if not question.options[1:]:
            return 0
        if self.dealing:
            raise ValueError("nobody can be asked before the first turn")
        if len(self.events) > MAX_EVENTS:
            raise Endless
        self.script.note(question)
        self._freeze(self.script.mod)
        answer = self.decide(question=question)
        self.events.append(Answered(question.seat, question.text, question.options[answer]))
        return answer

    def decide(self, *, question: Question | None = None, playable: tuple[tuple[str, int], ...] = ()) -> int:
        if not self._pause and (move := self.script.decision()) is not None:
            return move
        progress = TurnProgress(self.start, tuple(self.script.entries), len(self.events))
        extras = extras_of(self.state)._replace(playable=playable, question=question, progress=progress)
        self._pause = self._pause or AwaitingDecision(self.mod_set.effects.attach(self.state, extras))
        raise self._pause

    def failure(self, mod: str, what: str) -> ModError:
        return ModError(f"On turn {self.start.turn}, the mod {mod} {what}")

    def _freeze(self, mod: str) -> None:
        if mod in self._memories:
            extras = extras_of(self.state)
            memory = dict(extras.memory) | {mod: frozen(self._memories[mod])}
            self.state = self.mod_set.effects.attach(self.state, extras._replace(memory=tuple(memory.items())))
