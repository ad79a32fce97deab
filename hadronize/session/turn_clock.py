"""When a guest has taken too long."""

from hadronize.core.match import Match

GRACE = 60  # Seconds, at most, that a late guest gets after the room has been empty.


class TurnClock:
    def __init__(self, seconds: float | None, gone: float = 0) -> None:
        """`gone` is how long the first decision has been open already."""
        self._seconds, self._gone = seconds, gone
        self._due, self._was_empty = 0.0, False
        self._decision: tuple[Match, int, int] | None = None
        self._furthest = 0

    def due(self, match: Match, now: float, *, is_attended: bool) -> float | None:
        """When the open decision falls due. None does in an empty room, or bots would finish a game unseen."""
        if not self._seconds:
            return None
        # To play a card and take it back buys no time.
        decision = match, match.state.turn, match.seat
        if decision != self._decision or len(match.steps) > self._furthest:
            self._decision, self._furthest = decision, len(match.steps)
            self._due, self._gone = now + self._seconds - self._gone, 0
        if self._was_empty and is_attended:
            self._due = max(self._due, now + min(self._seconds, GRACE))
        self._was_empty = not is_attended
        return self._due if is_attended else None
