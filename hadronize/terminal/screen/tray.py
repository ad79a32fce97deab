"""Under the board: the cards that are held, or the question that is open."""

from typing import Any

from hadronize.core.language import tr
from hadronize.core.text import Text, cell_len, fit
from hadronize.core.wording import comma
from hadronize.draw.box import Box
from hadronize.draw.canvas import Canvas
from hadronize.draw.card import draw_card, symbol_for
from hadronize.draw.wrapping import clipped, within, wrapped
from hadronize.games.board import card_face
from hadronize.games.cards import HeldCard, asked, card_kind, in_play, laid_out, own_seat
from hadronize.games.view import Picture, View
from hadronize.terminal.screen.asking import CARD_HEIGHT, CARD_WIDTHS, QuestionBox

ROOMY = 36  # With this many rows or more, cards are taller.


class Tray:
    def __init__(self, view: View[Any], picture: Picture) -> None:
        self._view, self._cursor, state = view, picture.cursor, picture.state
        question = None if picture.beat else asked(view.shortened(14), state)
        self.question = question and QuestionBox(view.shortened(14), picture, question)
        self._cards, self._own, self._seats = laid_out(view, state), own_seat(view, state), len(view.rules.hands(state))
        self._lasting = [] if self._own is None else in_play(view, state, self._own)

    def height(self, body: Box, spare: int) -> int:
        """The rows that the tray needs. A hand always gets the same number, so that the board stays in place."""
        tall = CARD_HEIGHT + (body.height >= ROOMY)
        usual = 0 if not self._seats else tall if spare >= tall + self._seats + 4 else 2
        return max(usual, self.question.height(body.width, spare - self._seats - 3, tall)) if self.question else usual

    def draw(self, canvas: Canvas, box: Box) -> None:
        if box.height <= 0:
            return
        if self.question:
            self.question.draw(canvas, box)
        elif box.height >= CARD_HEIGHT and box.width // max(1, self._own_count) >= CARD_WIDTHS[0]:
            self._draw_cards(canvas, self._draw_lasting(canvas, box))
        else:
            self._draw_lines(canvas, box.inset(1))

    @property
    def _own_count(self) -> int:
        return sum(seat == self._own for seat, _, _ in self._cards)

    def _is_lit(self, held: HeldCard) -> bool:
        return held.move is not None and self._cursor is not None

    def _draw_lasting(self, canvas: Canvas, box: Box) -> Box:
        """Draw the viewer's cards in play in the room that the hands leave. Returns the box for the hands."""
        taken = min(CARD_WIDTHS[-1], max(26, box.width // 4)) * len(self._cards)
        if not self._lasting or box.width - taken < 24:
            return box
        room = box.columns(taken + 1, box.width - taken - 2)
        faces = [card_face(self._view, face) for face in self._lasting]
        names = [Text(f"{symbol_for(canvas, face)} {face.name}", f"hue.{face.hue}") for face in faces]
        lines = wrapped(
            (name + " " + Text(face.text.plain, "faint") for name, face in zip(names, faces, strict=True)), room.width
        )
        if len(lines) > room.height:
            # Translators: c is a key.
            lines = wrapped([Text(tr("In play (c says more):"), "faint")], room.width)
            listed = Text(comma()).join(Text(face.name, f"hue.{face.hue}") for face in faces)
            lines += within(listed, room.width, room.height - len(lines))
        canvas.write_lines(room.centered(room.width, len(lines)), lines)
        canvas.targets.append((room, "c"))
        return box.columns(0, taken)

    def _draw_cards(self, canvas: Canvas, box: Box) -> None:
        """Draw the viewer's cards, and as many of the other players' as fit without crowding them."""
        cards, view = self._cards[: max(self._own_count, box.width // 26)], self._view.shortened(12)
        width = min(CARD_WIDTHS[-1], box.width // max(1, len(cards)))
        row = box.centered(width * len(cards), box.height)
        for index, (seat, key, held) in enumerate(cards):
            place, is_lit, is_own = row.columns(index * width, width), self._is_lit(held), seat == self._own
            # Translators: at the foot of a card: whose it is.
            owner = view.about(seat, "card::yours", "card::{player}'s", player=view.name(seat, style=""))
            kind = f" · {card_kind(held.face)}" if card_kind(held.face) and width >= 26 else ""
            foot = Text.assemble(owner, (kind, "faint"), role="accent" if is_own else "faint")
            if foot.cell_len > width - 4 - 4 * bool(key and is_lit):
                foot = foot[: len(owner)]
            strength = is_own + is_lit if view.people else 1
            draw_card(canvas, place, card_face(view, held.face), key=key * is_lit, foot=foot, strength=strength)
            canvas.targets.append((place, key or "c"))

    def _draw_lines(self, canvas: Canvas, box: Box) -> None:
        """A card to a row. If the viewer's own are more than the rows, they stand side by side, by name."""
        cards, view = self._cards, self._view.shortened(6)
        across = max(1, -(-self._own_count // box.height))
        names = max((cell_len(view.term(held.face.name)) for _, _, held in cards), default=0)
        for index, (seat, key, held) in enumerate(cards[: box.height * across]):
            face, is_lit = card_face(view, held.face), self._is_lit(held)
            place = box.rows(index // across).columns(index % across * (box.width // across), box.width // across - 1)
            owner = (
                view.name(seat, view.name_width, "accent" if key else "faint") + " " if place.width >= 60 else Text()
            )
            name = (f" {symbol_for(canvas, face)} {fit(face.name, names)}  ", f"hue.{face.hue}")
            text = face.text if is_lit else Text(face.text.plain, "faint")
            line = Text.assemble(owner, (f" {key} ", "cursor") if is_lit else "   ", name)
            canvas.write(place, clipped(line + text, place.width) if place.width > line.cell_len + 8 else line[:-2])
            canvas.targets.append((place, key or "c"))
