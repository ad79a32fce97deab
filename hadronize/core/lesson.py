"""What a game must offer to be taught."""

from typing import Any, NamedTuple


class LessonStep(NamedTuple):
    """A set position, in which the learner is the active seat."""

    title: str
    state: Any
    task: str
    move: int  # The one right answer.
    if_wrong: str
    chance: tuple[int, ...]  # The draws of its turn, so that it comes out as `moral` says.
    moral: str
