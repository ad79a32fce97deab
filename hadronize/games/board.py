"""How a game is drawn on the full screen, how it moves, and what its keys do."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from pkgutil import resolve_name
from typing import Any, Generic

from hadronize.core.cards import CardInfo
from hadronize.core.language import N_, tr
from hadronize.core.match import Turn
from hadronize.core.rules import S
from hadronize.core.text import Text
from hadronize.draw.box import Box
from hadronize.draw.canvas import Canvas
from hadronize.draw.card import CardFace
from hadronize.games.cards import face_text, look
from hadronize.games.view import Picture, Step, View


class Board(ABC, Generic[S]):
    """A game's drawing and keys. `plain/board.py` has a board for games without drawings."""

    def __init__(self, view: View[S]) -> None:
        self.view, self.rules = view, view.rules

    def least_height(self) -> int:
        return 4

    def still_height(self) -> int:
        """The rows for a small picture of a finished game."""
        return self.least_height()

    @abstractmethod
    def draw(self, canvas: Canvas, box: Box, picture: Picture) -> None:
        """Fill the box, and add to the canvas a target for each move that can be clicked."""

    def panel(self, picture: Picture, width: int) -> list[Text]:
        """Lines for the top of the side panel."""
        return []

    def animate(self, before: S, turn: Turn[S]) -> Iterator[Step]:
        yield Step(turn.state, None, 0.4)

    def keys(self, state: S) -> list[tuple[str, str]]:
        # Translators: "number" stands for the digit keys, and "play" plays a move.
        key = tr("key::number") + "/enter" if self.view.digits(state) else "enter"
        return [(key, N_("key::play")), ("←→", N_("key::choose"))]

    def cursor(self, state: S) -> int:
        return self.rules.moves(state)[0]

    def press(self, picture: Picture, key: str) -> Picture | int | None:
        """What a key does while a person is choosing: change the picture, play a move, or nothing."""
        if key == "enter":
            return picture.cursor
        moves = self.view.in_order(picture.state)
        if step := {"up": -1, "left": -1, "down": 1, "right": 1, "tab": 1}.get(key):
            return picture._replace(cursor=moves[(moves.index(picture.cursor) + step) % len(moves)])
        return self.view.digits(picture.state).get(key)


def card_face(view: View[Any], face: CardInfo) -> CardFace:
    return CardFace(view.term(face.name), face_text(view, face), *look(face))


def make_board(view: View[S]) -> Board[S]:
    board: Board[S] = resolve_name(view.table.game.board)(view)
    return board
