"""Keeping a key that is mashed or held down from playing a move."""

import time
from collections.abc import Callable

QUIET = 0.5  # Seconds.
ANY_KEY = frozenset({"enter", "space", "click"})  # They say "go on" and not which move, so they count as one.
EVERY_KEY = "every key"


class MashGuard:
    """A key that has just done something else plays a move only after a short quiet."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._keys: set[str] = set()
        self._until = 0.0

    def note(self, key: str) -> None:
        if self._clock() >= self._until or key == "escape":  # Nobody mashes Escape and means to go on.
            self.clear()
        self._keys |= ANY_KEY if key in ANY_KEY else {key}
        self._until = self._clock() + QUIET

    def hold(self) -> None:
        """No key at all plays a move until after a quiet."""
        self.note(EVERY_KEY)

    def blocks(self, key: str) -> bool:
        if blocked := bool({key, EVERY_KEY} & self._keys) and self._clock() < self._until:
            self.note(key)
        return blocked

    def clear(self) -> None:
        """The person has shown that they are looking, as by moving the cursor."""
        self._keys.clear()
