"""Black Hole on the full screen."""

from collections.abc import Iterator

from hadronize.core.language import N_, tr
from hadronize.core.match import Turn
from hadronize.core.punctuation import bracketed, in_a_row
from hadronize.core.text import Text, first_fitting, say
from hadronize.draw.box import Box
from hadronize.draw.canvas import Canvas
from hadronize.draw.motion import arc, burst, ease, phase, spiral, track
from hadronize.draw.palette import Color
from hadronize.games.black_hole.rules import NEIGHBORS, TOKENS, BlackHoleState, Placed
from hadronize.games.black_hole.triangle import (
    Triangle,
    draw_empty,
    draw_hole,
    draw_token,
    lay_out,
    move_cursor,
    typed_cell,
)
from hadronize.games.black_hole.view import BlackHoleView
from hadronize.games.board import Board
from hadronize.games.view import Picture, Step

SWALLOW = "swallow"  # The last beat. Every other beat is a `Placed` event.


class BlackHoleBoard(Board[BlackHoleState]):
    view: BlackHoleView

    def least_height(self) -> int:
        return 7

    def keys(self, state: BlackHoleState) -> list[tuple[str, str]]:
        return [("1-21", N_("key::pick")), ("←↑↓→", N_("key::move")), ("enter", N_("key::play"))]

    def press(self, picture: Picture, key: str) -> Picture | int | None:
        return move_cursor(picture, key)

    def animate(self, before: BlackHoleState, turn: Turn[BlackHoleState]) -> Iterator[Step]:
        yield Step(before, turn.events[0], 0.55)
        if self.rules.over(turn.state):
            yield Step(turn.state, SWALLOW, 2.6)

    def draw(self, canvas: Canvas, box: Box, picture: Picture) -> None:
        state: BlackHoleState = picture.state
        gap = box.height >= 21 and box.height not in (31, 43)  # Unless it would cost the cells a size.
        triangle = lay_out(box.rows(1 + gap, box.height - 1 - gap))
        canvas.write(box._replace(y=triangle.box.y - 1 - gap), self._prompt(picture, box.width), "center")
        self._draw_cells(canvas, triangle, picture)
        hands = triangle.hands
        if state.token is None:
            self._draw_swallowing(canvas, triangle, picture)
        for seat, hand in zip(self.view.order, hands, strict=True):
            canvas.write_lines(hand, self._hand(picture, seat, hand))
        if isinstance(picture.beat, Placed):
            self._draw_placing(canvas, triangle, hands[self.view.order.index(state.active)], picture)

    def _color(self, canvas: Canvas, seat: int) -> Color:
        return canvas.palette.players[self.view.order.index(seat)]

    def _prompt(self, picture: Picture, width: int) -> Text:
        state: BlackHoleState = picture.state
        view = self.view.shortened(max(4, width - 34))
        if state.token is None:
            return say("[gold]Cell {cell} is the black hole.[/]", cell=state.empty[0] + 1)
        token = view.token(state.active, state.token)
        if isinstance(picture.beat, Placed):
            return view.about(
                state.active,
                "[name]You[/] put {token} on cell {cell}.",
                "{player} puts {token} on cell {cell}.",
                token=token,
                cell=picture.beat.cell + 1,
            )
        sums = Text()
        if picture.cursor is None:
            # Translators: {token} is a numbered token of Black Hole, such as [3].
            asked = say("{token} is next.", token=token)
        elif picture.typed and typed_cell(picture) != picture.cursor:
            is_cell = typed_cell(picture) is not None
            asked = say(
                "{token}: [bad]cell {cell} is taken.[/]" if is_cell else "{token}: [bad]no cell {cell}.[/]",
                token=token,
                cell=picture.typed,
            )
        else:
            asked = say("{token} goes on cell {cell}?", token=token, cell=picture.cursor + 1)
            sums = bracketed(view.sums(state, picture.cursor)) if width >= 50 else sums
        whose = view.whose_turn(state.active, view.style(state.active))
        both = in_a_row(whose, asked)
        return first_fitting(width, both + sums, both, asked)

    def _draw_cells(self, canvas: Canvas, triangle: Triangle, picture: Picture) -> None:
        state: BlackHoleState = picture.state
        near = () if picture.cursor is None else (picture.cursor, *NEIGHBORS[picture.cursor])
        swallowed = NEIGHBORS[state.empty[0]] if state.token is None else ()
        for number, (cell, token) in enumerate(zip(triangle.cells, state.cells, strict=True)):
            canvas.targets.append((cell, number))
            if token is None:
                color = self._color(canvas, state.active) if number in near else None
                draw_empty(canvas, cell, number + 1, color, cursor=number == picture.cursor)
                self._label_empty(canvas, triangle, number, picture)
            elif number not in swallowed:
                dimmed = phase(picture.progress, 0, 0.2) if picture.beat == SWALLOW else float(bool(swallowed))
                color = canvas.palette.fade(self._color(canvas, token.seat), 1 - 0.5 * dimmed)
                draw_token(canvas, cell, self.view.mark(*token), color)

    def _label_empty(self, canvas: Canvas, triangle: Triangle, number: int, picture: Picture) -> None:
        """Write an empty cell's two sums under its number, and a hint's figure over it, if there is room."""
        state, advice, cell = picture.state, picture.advice, triangle.cells[number]
        middle = cell._replace(y=cell.y + cell.height // 2, height=1)
        if state.token and triangle.down > 1 and any(state.cells[other] for other in NEIGHBORS[number]):
            canvas.write(middle._replace(y=middle.y + 1), self.view.sums(state, number), "center")
        is_best = advice and advice.chance(number) == advice.chance(advice.best)
        if advice and cell.height > 1:
            figure = Text(advice.figure(number) + "★" * bool(is_best), "good" if is_best else "faint")
            canvas.write(middle._replace(y=middle.y - 1), figure, "center")
        elif is_best:
            canvas.write(middle, Text("★", "good"))

    def _hand(self, picture: Picture, seat: int, box: Box) -> list[Text]:
        """The tokens that a player has left, and at the end those that the hole took."""
        state: BlackHoleState = picture.state
        view, style = self.view, self.view.style(seat)
        lines = [Text.assemble((view.mark(seat, " "), style), " ", view.name(seat, box.width - 4, style))]
        lines += [Text()] if box.height > 4 else []
        if state.token is None:
            hole = state.empty[0]
            taken = [state.cells[cell] for index, cell in enumerate(NEIGHBORS[hole]) if _sunk(picture, index) == 1]
            values = [token.value for token in taken if token and token.seat == seat]
            return [
                *lines,
                Text("+".join(map(str, values)) or tr("no tokens::nothing"), style),
                Text(f"= {sum(values)}", "bold"),
            ]

        width = min(4, box.width // 5)
        for row in (TOKENS[:5], TOKENS[5:]):
            line = Text()
            for value in row:
                held, next_up = value in state.hands[seat], (seat, value) == (state.active, state.token)
                shown = str(value) if not held or width < 4 else view.mark(seat, value)
                line += Text(
                    f"{shown if held else '·':^{width - (width == 4)}}",
                    "cursor" if next_up else style if held else "faint",
                )
                line += " " * (width == 4)
            lines.append(line)
        return lines

    def _draw_placing(self, canvas: Canvas, triangle: Triangle, hand: Box, picture: Picture) -> None:
        seat, number, value = picture.beat
        cell, color = triangle.cells[number], self._color(canvas, seat)
        path, along = arc(hand.center, cell.center, -1j * cell.height), ease(phase(picture.progress, 0, 0.6))
        track(canvas, path, along, color, strength=1 - phase(picture.progress, 0.6, 1))
        if along == 1:
            burst(canvas, cell.center, 1.3 * cell.width, phase(picture.progress, 0.6, 1), color, 14)
        draw_token(canvas, Box.around(path(along), cell.width, cell.height), self.view.mark(seat, value), color)

    def _draw_swallowing(self, canvas: Canvas, triangle: Triangle, picture: Picture) -> None:
        state: BlackHoleState = picture.state
        hole = triangle.cells[state.empty[0]]
        for index, number in enumerate(NEIGHBORS[state.empty[0]]):
            token, cell, sunk = state.cells[number], triangle.cells[number], _sunk(picture, index)
            assert token
            color, marked = self._color(canvas, token.seat), self.view.mark(*token)
            if sunk:  # Its value stays behind, so that the sums can be checked.
                canvas.write(cell.rows(cell.height // 2), self.view.token(*token), "center")
            if sunk < 1:
                shrunk, center = cell, spiral(cell.center, hole.center, 0.6)(sunk)
                if sunk >= 0.5 and cell.height > 1:
                    shrunk = cell.centered(7, 3) if sunk < 0.75 else cell.centered(4, 1)
                draw_token(canvas, Box.around(center, shrunk.width, shrunk.height), marked, color)
        progress = picture.progress if picture.beat else 1
        draw_hole(canvas, hole, (1.5 * hole.width if hole.height > 1 else 0) * phase(progress, 0, 0.2), 2 * progress)


def _sunk(picture: Picture, index: int) -> float:
    """How far the hole has pulled in one of its neighbors."""
    return phase(picture.progress, 0.15 + 0.08 * index, 0.45 + 0.08 * index) ** 2 if picture.beat else 1
