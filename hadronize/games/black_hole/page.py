"""The triangle as data, for the page."""

from collections.abc import Iterator

from hadronize.core.match import Turn
from hadronize.core.rules import Json
from hadronize.core.text import Text, say
from hadronize.core.wording import comma
from hadronize.games.black_hole.rules import NEIGHBORS, PLACES, BlackHoleState
from hadronize.games.black_hole.view import BlackHoleView
from hadronize.games.page import PageBoard
from hadronize.games.view import Picture


class BlackHolePageBoard(PageBoard[BlackHoleState]):
    view: BlackHoleView

    def picture(self, picture: Picture) -> Json:
        view, state = self.view, picture.state
        over = self.rules.over(state)
        asking = [say("[bold]Where does the {token} go?[/]", token=state.token)] if picture.cursor is not None else []
        return {
            "kind": "black-hole",
            "active": None if over else state.active,
            "token": state.token,
            "hole": state.empty[0] if over else None,
            "caption": view.ending(state) if over else [view.whose_turn(state.active), *asking],
            "hands": [{"seat": seat, "values": state.hands[seat]} for seat in view.order],
            "cells": [self._cell(picture, cell) for cell in range(len(PLACES))],
        }

    def keys(self, state: BlackHoleState) -> dict[str, int]:
        """A cell's number may have two digits, so no key plays at once."""
        return {}

    def beats(self, start: Picture, turn: Turn[BlackHoleState], shown: int) -> Iterator[Json]:
        seconds = 0.35 if turn.seat in self.view.people else 0.6
        yield {"kind": "place", "seconds": seconds, "board": self.picture(start), "event": turn.events[0]._asdict()}
        if self.rules.over(turn.state):
            yield {"kind": "swallow", "seconds": 1.6, "board": self.picture(Picture(turn.state)), "event": {}}

    def _cell(self, picture: Picture, cell: int) -> Json:
        view, state, token = self.view, picture.state, picture.state.cells[cell]
        advice = None if token else picture.advice
        sums = (Text.assemble(view.named(seat), f" {sum(state.touching(cell, seat))}") for seat in view.order)
        return {
            "row": PLACES[cell][0],
            "column": PLACES[cell][1],
            "neighbors": NEIGHBORS[cell],
            "token": token and token._asdict(),
            "sums": view.sums(state, cell) if any(state.cells[other] for other in NEIGHBORS[cell]) else Text(),
            "hint": advice
            and {"figure": advice.figure(cell), "best": advice.chance(cell) == advice.chance(advice.best)},
            # Translators: {sums} gives each player's name, and the sum of their tokens that touch the cell.
            "preview": say("Around cell {cell}: {sums}.", cell=cell + 1, sums=Text(comma()).join(sums)),
        }
