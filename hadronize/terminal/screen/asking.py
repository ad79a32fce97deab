"""An open question, under the board: its words, its answers as cards, two piles or a list, and what one would do."""

from typing import Any

from hadronize.core.language import N_, tr
from hadronize.core.punctuation import in_a_row
from hadronize.core.text import Text, fit, say
from hadronize.draw.box import Box
from hadronize.draw.canvas import HEAVY, ROUND, Canvas
from hadronize.draw.card import draw_card
from hadronize.draw.wrapping import clipped, wrapped
from hadronize.games.board import card_face
from hadronize.games.cards import Option, ShownQuestion, Split, card_kind, hands, option_keys
from hadronize.games.view import Picture, View

CARD_HEIGHT, CARD_WIDTHS = 5, range(16, 37)
PASS_WIDTH = 12  # The width of an answer such as "Pass" that stands among cards.


class QuestionBox:
    def __init__(self, view: View[Any], picture: Picture, question: ShownQuestion) -> None:
        self._view, self._picture, self._question, self._cursor = view, picture, question, picture.cursor
        held = hands(view, picture.state)
        keys = option_keys(question, held[question.seat] if held else [])
        self._keys = {} if self._cursor is None else {move: key for key, move in reversed(keys.items())}

    def height(self, width: int, spare: int, card_height: int) -> int:
        heading = len(self._heading(width - 4))
        if not self._question.options:  # They are another seat's secret.
            return heading
        if self._card_width(width) and spare >= (rows := heading + card_height + self._question.is_offer):
            return rows
        answers = 2 if self._question.split else self._rows(width - 4)
        return heading + answers + 1 + 2 * (spare >= heading + min(answers, 2) + 3)

    def draw(self, canvas: Canvas, box: Box) -> None:
        question, heading = self._question, self._heading(box.width - 4)
        if not question.options:
            canvas.write_lines(box.centered(box.width, len(heading)), heading, "center")
            return
        if self._card_width(box.width) and box.height >= len(heading) + CARD_HEIGHT + question.is_offer:
            canvas.write_lines(box, heading, "center")
            self._draw_cards(canvas, box.rows(len(heading), box.height - len(heading) - question.is_offer))
            canvas.write(box.rows(-1), self._outcome(box.width) if question.is_offer else Text(), "center")
            return

        rows = 2 if question.split else self._rows(box.width - 4)
        if box.height >= len(heading) + min(rows, 2) + 3:
            canvas.frame(box, canvas.palette.line if self._cursor is None else canvas.palette.gold)
            box = box.inset(0, 1)
        least = 2 if question.split else 1
        heading = heading[-max(1, box.height - least) :] if box.height > least else []
        shown = min(rows, max(least, box.height - len(heading) - 1), box.height)
        box = box.inset(2).centered(box.width - 4, len(heading) + shown + 1)
        canvas.write_lines(box, heading, "center")
        if question.split:
            self._draw_split(canvas, box.rows(len(heading), shown), question.split)
        else:
            self._draw_list(canvas, box.rows(len(heading), shown))
        if box.height > len(heading) + shown:
            canvas.write(box.rows(-1), self._outcome(box.width), "center")

    def _heading(self, width: int) -> list[Text]:
        question, view = self._question, self._view
        text = Text.assemble(question.text, role="bold")
        if question.seat != view.you:
            told = N_("{player} is asked: {question}" if self._cursor is None else "{player}, {question}")
            text = say(told, player=view.name(question.seat), question=text)
        together = in_a_row(question.lead, text)
        return wrapped([together] if together.cell_len <= width else filter(None, (question.lead, text)), width)

    def _outcome(self, width: int) -> Text:
        split, answer = self._question.split, self._cursor
        if split and answer is not None and (answer := split.move(self._picture.sides or split.sides)) is None:
            return Text(tr("They cannot be split this way."), "bad")
        outcome = Text() if answer is None else self._view.outcome(self._picture.state, answer)
        return clipped(Text.assemble(("→ ", "accent"), outcome), width) if outcome else outcome

    def _card_width(self, width: int) -> int:
        """The width of each card. It is 0 unless the answers are cards, and there is room for them."""
        options = self._question.options
        cards = sum(option.card is not None for option in options)
        others = [option for option in options if not option.card]
        if not cards or any(option.label.cell_len > PASS_WIDTH - 4 for option in others):
            return 0
        each = (width - PASS_WIDTH * len(others)) // cards
        return min(each, CARD_WIDTHS[-1]) if each >= CARD_WIDTHS[0] else 0

    def _draw_cards(self, canvas: Canvas, box: Box) -> None:
        options, palette = self._question.options, canvas.palette
        widths = [self._card_width(box.width) if option.card else PASS_WIDTH for option in options]
        x = box.centered(sum(widths), 1).x
        for option, width in zip(options, widths, strict=True):
            place, x = box._replace(x=x, width=width), x + width
            key, is_pointed = self._keys.get(option.move, ""), option.move == self._cursor
            if face := option.card:
                foot = Text(card_kind(face), "faint")
                strength = 1 if self._cursor is None else 2 + is_pointed
                draw_card(canvas, place, card_face(self._view, face), key=key, foot=foot, strength=strength)
            else:
                canvas.frame(place, palette.accent if is_pointed else palette.line, HEAVY if is_pointed else ROUND)
                canvas.write(place.inset(1).centered(width - 2, 1), option.label, "center")
                canvas.write(place.rows(-1).inset(1), Text(f" {key} " if key else "", "cursor"))
            canvas.targets.append((place, option.move))

    def _draw_split(self, canvas: Canvas, box: Box, split: Split) -> None:
        """Each pile is a row, and each piece keeps its column."""
        sides, is_mine = self._picture.sides or split.sides, self._cursor is not None
        names = [self._view.piece(piece) for piece in split.pieces]
        piles = [Text(tr("Pile {number}", number=number), "faint") for number in (1, 2)]
        left = max(pile.cell_len for pile in piles) + 1
        width = min(max(name.cell_len for name in names) + 6, (box.width - left) // len(names))
        box = box.centered(left + width * len(names), box.height)
        canvas.write_lines(box, piles)
        for index, (name, side) in enumerate(zip(names, sides, strict=True)):
            column, is_pointed = box.columns(left + index * width, width - 1), is_mine and index == self._picture.piece
            words = f"● {name.plain}" if width >= name.cell_len + 6 else fit(name.plain, max(1, width - 4)).rstrip()
            key = (f"{'›' if is_pointed else ' '}{index + 1}", "cursor" if is_pointed else "accent") if is_mine else ""
            if box.height > 1:
                canvas.write(column.rows(1 - side), Text("↑" if side else "↓", "line"), "center")
            canvas.write(column.rows(min(side, box.height - 1)), Text.assemble(key, " ", (words, name.spans[0][1])))
            canvas.targets.append((column, str(index + 1)))

    def _label(self, option: Option) -> Text:
        if face := option.card and card_face(self._view, option.card):
            return Text.assemble((face.name, f"hue.{face.hue}"), "  ", face.text)
        return option.label

    def _across(self, width: int) -> int:
        widest = max(self._label(option).cell_len for option in self._question.options) + 6
        return max(1, min(len(self._question.options), width // widest))

    def _rows(self, width: int) -> int:
        """Answers that are all on the board need only the row that the cursor is in."""
        options = self._question.options
        return 1 if all(option.spot for option in options) else -(-len(options) // self._across(width))

    def _draw_list(self, canvas: Canvas, box: Box) -> None:
        options, palette, across = self._question.options, canvas.palette, self._across(box.width)
        rows, shown = -(-len(options) // across), box.height
        grid = box.centered(across * (max(self._label(option).cell_len for option in options) + 6), shown)
        first, width = (
            min(max(0, (self._cursor or 0) // across - shown // 2), rows - shown) * across,
            grid.width // across,
        )
        for index, option in enumerate(options[first : first + shown * across]):
            cell = grid.rows(index // across).columns(index % across * width, width - 1)
            pointed, key = option.move == self._cursor, self._keys.get(option.move, "·")
            if pointed and palette.tints:
                canvas.fill(cell, palette.tint(palette.accent, 0.18))
            chip = (f"{'›' if pointed and not palette.tints else ' '}{key} ", "cursor" if pointed else "accent")
            canvas.write(cell, clipped(Text.assemble(chip, " ", self._label(option)), cell.width))
            canvas.targets.append((cell, option.move))
        if shown < rows:
            canvas.put(box.right, box.bottom - 1, "↓" if first + shown * across < len(options) else "↑", palette.accent)
