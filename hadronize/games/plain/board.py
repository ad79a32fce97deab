"""The full screen's board for a game that has no drawings: its scores, its sentences, and a button for each move."""

from typing import Any

from hadronize.core.text import Text, bar, cell_len
from hadronize.draw.box import Box
from hadronize.draw.canvas import Canvas
from hadronize.draw.wrapping import wrapped
from hadronize.games.board import Board
from hadronize.games.view import Picture

WIDEST = 76
FRAMED = 3  # The rows of a button that has a frame.


class PlainBoard(Board[Any]):
    def still_height(self) -> int:
        return 10

    def draw(self, canvas: Canvas, box: Box, picture: Picture) -> None:
        """To fit a small window, the frames are dropped, then the scores share a row, and then the buttons scroll."""
        view, state = self.view, picture.state
        box = box.centered(min(box.width - 2, WIDEST), box.height)
        lines = [
            part
            for line in view.situation(state)
            for part in ([line] if line.cell_len <= box.width else wrapped([line], box.width))
        ]
        labels = {
            move: view.move_name(state, move) for move in ([] if self.rules.over(state) else view.in_order(state))
        }
        width = min(box.width, max(map(cell_len, labels.values()), default=0) + 9)
        across = max(1, min(len(labels), box.width // width))
        rows, scores = -(-len(labels) // across), self._scores(state, box.width)
        is_roomy = box.height >= len(scores) + len(lines) + FRAMED * rows + 3
        if box.height < len(scores) + len(lines) + rows:
            names = view.shortened(max(3, box.width // len(view.order) - 6))
            scores = [Text("  ").join(names.name(seat) + f" {self.rules.scores(state)[seat]}" for seat in view.order)]
        buttons = FRAMED * rows if is_roomy else min(rows, max(1, box.height - len(scores) - len(lines)))
        lines = lines[: max(0, box.height - len(scores) - buttons)]
        box = box.centered(box.width, len(scores) + len(lines) + buttons + 3 * is_roomy)

        canvas.write_lines(box.centered(max(line.cell_len for line in scores), box.height), scores)
        middle = box.rows(len(scores) + is_roomy, len(lines) + 2 * is_roomy)
        if is_roomy and lines:
            canvas.frame(middle, canvas.palette.line)
        canvas.write_lines(middle.centered(max((line.cell_len for line in lines), default=0), len(lines)), lines)
        if labels:
            grid = box.rows(-buttons, buttons).centered(across * width, buttons)
            self._draw_buttons(canvas, grid, picture, labels, across, FRAMED if is_roomy else 1)

    def _scores(self, state: Any, width: int) -> list[Text]:
        """A row for each seat, with a mark at the one that is to move."""
        view, scores, lines = self.view.shortened(max(6, width // 3)), self.rules.scores(state), []
        for seat in view.order:
            is_active = seat == state.active and not self.rules.over(state)
            name = view.name(seat, view.name_width, "accent" if is_active else "name")
            share = bar(max(0, scores[seat]) / max(1, *scores), min(30, width // 3))
            figure = Text.assemble(" ", share, f" {scores[seat]:>4}") if any(scores) else Text()
            lines.append(Text.assemble(("› " if is_active else "  ", "accent"), name, figure))
        return lines

    def _draw_buttons(
        self, canvas: Canvas, grid: Box, picture: Picture, labels: dict[int, str], across: int, tall: int
    ) -> None:
        moves, shown, width = list(labels), grid.height // tall, grid.width // across
        keys = {} if picture.cursor is None else {move: key for key, move in self.view.digits(picture.state).items()}
        at = moves.index(picture.cursor) // across if picture.cursor in labels else 0
        first = across * min(max(0, at - shown // 2), -(-len(moves) // across) - shown)
        for index, move in enumerate(moves[first : first + across * shown]):
            cell = grid.rows(index // across * tall, tall).columns(index % across * width, width - 1)
            is_pointed, key = move == picture.cursor, keys.get(move, labels[move])
            if tall == FRAMED:
                canvas.frame(cell, canvas.palette.accent if is_pointed else canvas.palette.line)
            role = "faint" if picture.cursor is None else "cursor" if is_pointed else "bold"
            label = Text.assemble((f"{key} " * (key != labels[move]), "accent"), (f" {labels[move]} ", role))
            canvas.write(cell.centered(cell.width - 2, 1), label, "center")
            canvas.targets.append((cell, move))
