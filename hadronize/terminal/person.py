"""A person's turn: the move, and before it any hint, warning or undo."""

import shutil

from rich.text import Text

from hadronize.core.coach import TUTOR_LOSS
from hadronize.core.match import Match
from hadronize.terminal.front import Command, Front

NETWORKED = "Hints and undo are off in a game over the network."


class Person:
    def __init__(self, match: Match, front: Front, *, alone: bool, networked: bool) -> None:
        self.match, self.front, self.alone, self.networked = match, front, alone, networked
        self._hinted: set[object] = set()  # States, so that a hint is still noted after an undo.

    def hinted(self, state: object) -> bool:
        return state in self._hinted

    def decide(self) -> int | Command:
        """A move, or UNDO if there is a choice to go back to."""
        warned = None
        while True:
            offered = [Command.HINT] * (not self.match.table.why_no_coach) + [Command.UNDO] * bool(
                self.previous_choice()
            )
            choice = self.front.ask([] if self.networked else offered)
            if isinstance(choice, int):
                if choice == warned or not self._tutor_stops(choice):
                    return choice
                warned = choice
            elif self.networked:
                self._say(NETWORKED)
            elif choice is Command.HINT:
                self._hint()
            elif choice in offered:
                return Command.UNDO
            else:
                self._say(
                    "There is no choice of yours to undo." if self.alone else "Undo is for one person against bots."
                )

    def previous_choice(self) -> int | None:
        """The last turn on which this person had more than one move."""
        match = self.match
        own = (turn.turn for turn in reversed(match.timeline) if turn.seat == match.state.active and self.alone)
        return next((number for number in own if len(match.rules.moves(match.before(number))) > 1), None)

    def _say(self, text: str) -> None:
        self.front.tell([Text(text, "accent")])

    def _hint(self) -> None:
        if reason := self.match.table.why_no_coach:
            return self._say(reason)
        self._hinted.add(self.match.state)
        return self.front.tell(self.front.view.hint(self.match.state, shutil.get_terminal_size().columns))

    def _tutor_stops(self, move: int) -> bool:
        if not self.front.look.tutor or self.networked or self.match.table.why_no_coach:
            return False
        loss = self.match.table.coach().loss(self.match.state, move)
        if loss < TUTOR_LOSS:
            return False
        self._hinted.add(self.match.state)
        self.front.tell(
            [
                Text.assemble(("Tutor: ", "bad"), f"that loses about {100 * loss:.1f} points of your chance to win."),
                Text("Think again (h gives a hint), or repeat the move to play it anyway."),
            ]
        )
        return True
