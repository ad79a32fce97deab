"""Under the board: the cards that are held, or the question that is open."""

from typing import Any

from hadronize.core.text import Text
from hadronize.draw.box import Box
from hadronize.draw.canvas import Canvas, wrapped
from hadronize.draw.shapes import draw_card
from hadronize.games.cards import Asked, Held, Option, asked, hands, laid_out, option_keys
from hadronize.games.view import Picture, View

CARD_HEIGHT, CARD_WIDTHS = 5, range(24, 37)
ROOMY = 30  # Rows, from which cards have frames.


class Tray:
    def __init__(self, view: View[Any], picture: Picture) -> None:
        self._view, self._cursor, state = view, picture.cursor, picture.state
        self._hands = hands(view, state)
        self.question = None if picture.beat else asked(view.shortened(14), state)
        self._cards = laid_out(view, state)

    def height(self, body: Box) -> int:
        """The rows that it would like. A hand always gets the same, so that the board stays where it is."""
        usual = 0 if not self._hands else CARD_HEIGHT if body.height >= ROOMY else 4 if len(self._hands) == 2 else 2
        if not (question := self.question):
            return usual
        rows = -(-len(question.options) // self._across(question, body.width - 4))
        return max(usual, len(self._heading(question, body.width - 4)) + rows + 2 * (body.height >= 20))

    def draw(self, canvas: Canvas, box: Box) -> None:
        if box.height <= 0:
            return
        if self.question:
            self._draw_question(canvas, box, self.question)
        elif box.height >= CARD_HEIGHT:
            self._draw_cards(canvas, box)
        else:
            self._draw_lines(canvas, box.inset(1))

    def _is_lit(self, held: Held) -> bool:
        return held.move is not None and self._cursor is not None

    def _draw_cards(self, canvas: Canvas, box: Box) -> None:
        every = self._cards
        cards = every[: max(1, box.width // CARD_WIDTHS[0])]
        width = min(CARD_WIDTHS[-1], box.width // max(1, len(cards)))
        row = box.centered(width * len(cards), CARD_HEIGHT)
        for index, (seat, key, held) in enumerate(cards):
            place, lit = row.columns(index * width, width - 1), self._is_lit(held)
            title = Text.assemble((f" {key} ", "cursor"), " ", held.face.name) if lit else Text(held.face.name)
            more = f" · {len(every) - len(cards)} more: c" if index == len(cards) - 1 < len(every) - 1 else ""
            foot = Text(self._view.shortened(8 if more else 16).names[seat] + more, "accent" if key else "faint")
            draw_card(canvas, place, title, self._view.worded(held.face.text), foot, lit=lit)
            canvas.targets.append((place, key or "c"))

    def _draw_lines(self, canvas: Canvas, box: Box) -> None:
        cards, view = self._cards, self._view.shortened(6)
        names = max((len(held.face.name) for _, _, held in cards), default=0)
        for index, (seat, key, held) in enumerate(cards[: box.height]):
            lit, row = self._is_lit(held), box.rows(index)
            owner = view.name(seat, view.name_width, "accent" if key else "faint")
            chip = (f" {key} ", "cursor") if lit else ("   ", "")
            text = view.worded(held.face.text) if lit else Text(view.worded(held.face.text).plain, "faint")
            name = (f" {held.face.name:<{names}}  ", "gold" if key else "bold")
            canvas.write(
                row, Text.assemble(owner, " ", chip, name, text) if box.width >= 60 else Text.assemble(chip, name, text)
            )
            canvas.targets.append((row, key or "c"))

    def _heading(self, question: Asked, width: int) -> list[Text]:
        view, mine = self._view.shortened(14), self._cursor is not None
        who = (
            Text()
            if question.seat == view.you
            else Text.assemble(view.name(question.seat), ", " if mine else " is asked: ")
        )
        text = who + Text.assemble(question.text, role="bold")
        together = Text.assemble(question.lead, " ", text) if question.lead else text
        return wrapped([together] if together.cell_len <= width else filter(None, (question.lead, text)), width)

    def _label(self, option: Option) -> Text:
        if option.card:
            return Text.assemble((option.card.name, "gold"), "  ", self._view.worded(option.card.text))
        return option.label

    def _across(self, question: Asked, width: int) -> int:
        widest = max(self._label(option).cell_len for option in question.options) + 6
        return max(1, min(len(question.options), width // widest))

    def _draw_question(self, canvas: Canvas, box: Box, question: Asked) -> None:
        palette, across = canvas.palette, self._across(question, box.width - 4)
        heading, rows = self._heading(question, box.width - 4), -(-len(question.options) // across)
        if box.height >= len(heading) + min(rows, 3) + 2:
            canvas.frame(box, palette.line if self._cursor is None else palette.gold)
            box = box.inset(0, 1)
        heading = heading[-max(1, box.height - 1) :] if box.height > 1 else []
        shown = min(rows, box.height - len(heading))
        width = min(box.width - 4, across * (max(self._label(option).cell_len for option in question.options) + 6))
        box = box.inset(2).centered(box.width - 4, len(heading) + shown)
        canvas.write_lines(box, heading, "center")

        grid = box.rows(len(heading), shown).centered(width, shown)
        first = min(max(0, (self._cursor or 0) // across - shown // 2), rows - shown) * across
        keys = {
            move: key for key, move in reversed(option_keys(question, (self._hands or [[]] * 6)[question.seat]).items())
        }
        for index, option in enumerate(question.options[first : first + shown * across]):
            cell = grid.rows(index // across).columns(index % across * (width // across), width // across - 1)
            pointed, key = option.move == self._cursor, keys.get(option.move, " ") if self._cursor is not None else "·"
            if pointed and palette.tints:
                canvas.fill(cell, palette.tint(palette.accent, 0.18))
            chip = (f"{'›' if pointed and not palette.tints else ' '}{key} ", "cursor" if pointed else "accent")
            canvas.write(cell, Text.assemble(chip, " ", self._label(option)))
            canvas.targets.append((cell, option.move))
        if shown < rows:
            canvas.put(
                box.right,
                box.bottom - 1,
                "↓" if first + shown * across < len(question.options) else "↑",
                palette.accent,
            )
