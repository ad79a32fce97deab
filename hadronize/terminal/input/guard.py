"""Telling a key that is being mashed from one that is meant."""

QUIET = 0.5  # Seconds.


class MashGuard:
    """A key that was pressed when no move was asked for counts again only after a short quiet."""

    def __init__(self) -> None:
        self._keys: set[str] = set()
        self._until = 0.0

    def note(self, key: str, now: float) -> None:
        if now >= self._until:
            self._keys.clear()
        self._keys.add(key)
        self._until = now + QUIET

    def blocks(self, key: str, now: float) -> bool:
        if blocked := key in self._keys and now < self._until:
            self.note(key, now)
        return blocked
