"""The table, put together from its parts."""

from collections.abc import Iterator

from hadronize.core.language import N_, tr
from hadronize.core.match import Turn
from hadronize.core.text import Text
from hadronize.draw.box import Box
from hadronize.draw.canvas import Canvas
from hadronize.games.board import Board
from hadronize.games.hadronize.drawing.animation import animate
from hadronize.games.hadronize.drawing.beam import QUARK_KEYS
from hadronize.games.hadronize.drawing.chambers import draw_chambers, draw_header
from hadronize.games.hadronize.drawing.flights import Flights
from hadronize.games.hadronize.drawing.layout import lay_out
from hadronize.games.hadronize.drawing.marks import draw_spots
from hadronize.games.hadronize.drawing.moment import Moment
from hadronize.games.hadronize.drawing.plays import draw_plays
from hadronize.games.hadronize.drawing.stage import draw_stage
from hadronize.games.hadronize.state import PER_QUARK, State
from hadronize.games.hadronize.words import hadron_name
from hadronize.games.view import Picture, Step


class HadronizeBoard(Board[State]):
    def least_height(self) -> int:
        return len(self.view.names) + 2

    def still_height(self) -> int:
        return 2 * len(self.view.names) + 2

    def draw(self, canvas: Canvas, box: Box, picture: Picture) -> None:
        moment = Moment(self.view, picture)
        layout = lay_out(box, len(self.view.names), self.view.name_width, moment.possible)
        source = draw_stage(canvas, layout, moment)
        draw_header(canvas, layout, moment)
        draw_chambers(canvas, layout, moment)
        draw_spots(canvas, layout, moment)
        Flights(canvas, layout, moment).draw(source)
        draw_plays(canvas, layout, moment)

    def panel(self, picture: Picture, width: int) -> list[Text]:
        view, hadrons = self.view, Moment(self.view, picture).hadrons
        names = min(view.name_width, width // 3)
        lines = [Text(tr("Hadrons"), "faint")]
        for seat in view.order:
            made = [
                Text(f"{'●' * min(each.count, 6)} {hadron_name(each.count)}", f"hue.{each.flavor:d}")
                for each in hadrons[seat]
            ]
            rows = _packed(made or [Text(tr("hadrons::none yet"), "faint")], width - names - 2)
            if len(rows) > 2:  # In a long game, only the hadrons' sizes are shown.
                sizes = [Text(str(each.count), f"hue.{each.flavor:d}") for each in hadrons[seat]]
                rows = _packed(sizes, width - names - 2)[-2:]
            leads = view.name(seat, names), Text(" " * names)
            lines += [Text.assemble(lead, "  ", row) for lead, row in zip(leads, rows, strict=False)]
        return lines

    def animate(self, before: State, turn: Turn[State]) -> Iterator[Step]:
        return animate(self.rules, before, turn, by_person=turn.seat in self.view.people)

    def keys(self, state: State) -> list[tuple[str, str]]:
        quarks = [("←→", N_("key::quark"))] if state.beam[1:] else []
        return [(f"1-{len(self.view.names)}/enter", N_("key::play")), *quarks, ("↑↓", N_("key::look"))]

    def press(self, picture: Picture, key: str) -> Picture | int | None:
        """With a beam, left and right choose the quark, and all else is about the one in hand."""
        if len(beam := picture.state.beam) == 1:
            return super().press(picture, key)
        (quark, seat), order = divmod(picture.cursor or 0, PER_QUARK), self.view.order
        keys = {str(self.view.key(each)): each for each in order} | {"enter": seat}
        if key in keys:
            return PER_QUARK * quark + keys[key]
        if key in QUARK_KEYS[: len(beam)]:
            quark = QUARK_KEYS.index(key)
        elif key in ("left", "right", "tab"):
            quark = (quark + (-1 if key == "left" else 1)) % len(beam)
        elif key in ("up", "down"):
            seat = order[(order.index(seat) + (-1 if key == "up" else 1)) % len(order)]
        else:
            return None
        return picture._replace(cursor=PER_QUARK * quark + seat)

    def cursor(self, state: State) -> int:
        return state.active


def _packed(items: list[Text], width: int) -> list[Text]:
    """The items in rows, with as many to a row as fit whole."""
    rows = items[:1]
    for item in items[1:]:
        longer = Text.assemble(rows[-1], "  ", item)
        rows[-1:] = [longer] if longer.cell_len <= width else [rows[-1], item]
    return rows
