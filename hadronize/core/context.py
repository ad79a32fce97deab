"""What a bot is handed besides the state."""

from typing import TYPE_CHECKING, Any, Generic

from hadronize.core.chance import derive
from hadronize.core.match import Turn
from hadronize.core.model import Model
from hadronize.core.rules import S

if TYPE_CHECKING:
    from random import Random


class Context(Generic[S]):
    """`timeline` is the past turns, `memory` a dict that lasts one game, and `model` the rules in force."""

    __slots__ = ("_key", "_random", "memory", "model", "timeline")

    def __init__(self, timeline: tuple[Turn[S], ...], memory: dict[Any, Any], key: int, model: Model[S]) -> None:
        self.timeline = timeline
        self.model = model
        self.memory = memory
        self._key = key  # A one-way hash of the seed and the seat.
        self._random: Random | None = None

    @property
    def random(self) -> "Random":
        """A generator that the seed, seat and turn fix, so that a resumed game goes the same way."""
        if self._random is None:
            from random import Random

            self._random = Random(derive(self._key, len(self.timeline) + 1))
        return self._random
