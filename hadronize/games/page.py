"""A game's board as data, for the page to draw. It may hold `Text`, which is sent as words with roles."""

from collections.abc import Iterator
from pkgutil import resolve_name
from typing import Any, Generic

from hadronize.core.cards import CardInfo
from hadronize.core.diagram import strokes
from hadronize.core.language import cache_by_language
from hadronize.core.match import Turn
from hadronize.core.rules import Json, S
from hadronize.games.cards import card_kind, face_text, look
from hadronize.games.view import Picture, View

LOGGED = 40  # The turns that the page's log shows.


class PageBoard(Generic[S]):
    """A game's board for the page. This base class gives only sentences and named moves. A script draws each `kind`."""

    def __init__(self, view: View[S]) -> None:
        self.view, self.rules = view, view.rules
        # A server keeps a board for each viewer, since most of one scene was in the one before.
        self.summary = cache_by_language(LOGGED + 1)(view.summary)

    def picture(self, picture: Picture) -> Json:
        view, state = self.view, picture.state
        scores, is_over = self.rules.scores(state), self.rules.over(state)
        moves = [] if is_over else view.in_order(state)
        named = [{"move": move, "name": view.move_name(state, move)} for move in moves]
        seats = [
            {"name": view.names[seat], "score": scores[seat], "active": seat == state.active and not is_over}
            for seat in view.order
        ]
        return {"kind": "words", "seats": seats, "lines": view.situation(state), "moves": named}

    def beats(self, start: Picture, turn: Turn[S], shown: int) -> Iterator[Json]:
        """The beats from event `shown` on. Each has a `kind`, its `seconds`, and the `board` to show meanwhile."""
        yield {"kind": "rest", "seconds": 0.4, "board": self.picture(Picture(turn.state))}

    def keys(self, state: S) -> dict[str, int]:
        """The keys that play a move at once."""
        return self.view.digits(state)


def svg_path(picture: str) -> str:
    """A card's picture as an SVG path, 60 units high."""
    return "".join(
        "M" + " ".join(f"{60 * point.real:.0f},{60 * point.imag:.0f}" for point in stroke)
        for stroke in strokes(picture)
    )


def card_data(view: View[Any], face: CardInfo) -> Json:
    hue, symbol, picture = look(face)
    return {
        "id": face.name,
        "name": view.term(face.name),
        "text": face_text(view, face),
        "kind": card_kind(face),
        "lasting": face.lasting,
        "hue": hue,
        "symbol": symbol,
        "path": svg_path(picture),
    }


def make_page_board(view: View[S]) -> PageBoard[S]:
    board: PageBoard[S] = resolve_name(view.table.game.page_board)(view)
    return board
