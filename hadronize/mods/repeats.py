"""Noticing a mod that keeps a variable, or takes chance from elsewhere: given the same again, it answers otherwise."""

from collections.abc import Sequence
from typing import Any

from hadronize.core.rules import Event
from hadronize.mods.events import Modded
from hadronize.mods.script import Entry

Run = tuple[Any, tuple[Entry, ...]]  # The state in which a turn began, and its script.

ALWAYS = 500  # Runs that are all repeated.
THEN_EVERY = 10
SAMPLES = 50


class Repeats:
    """Each kind of turn is kept as it first went, since a counter may change the answers only much later."""

    def __init__(self) -> None:
        self._samples: dict[frozenset[object], Run] = {}
        self._runs = self._checks = 0

    def due(self, run: Run, events: Sequence[Event]) -> list[Run]:
        """The runs to play again, after this one."""
        self._runs += 1
        kind = frozenset(event if isinstance(event, Modded) else type(event) for event in events)
        if kind not in self._samples and len(self._samples) < SAMPLES:
            self._samples[kind] = run
        elif self._runs > ALWAYS and self._runs % THEN_EVERY:
            return []
        self._checks += 1
        return [run, list(self._samples.values())[self._checks % len(self._samples)]]
