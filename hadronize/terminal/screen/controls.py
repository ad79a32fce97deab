"""What the keys do at one decision: the board's own, a card's, or a question's."""

from time import monotonic
from typing import Any

from hadronize.core.language import N_, tr
from hadronize.core.wording import commas
from hadronize.games.board import Board
from hadronize.games.cards import Split, asked, card_keys, hands, option_keys
from hadronize.games.view import Picture

STEPS = {"up": -1, "left": -1, "down": 1, "right": 1, "tab": 1}
TYPING = 1.5  # Seconds in which a second digit belongs to the first.


class Controls:
    def __init__(self, board: Board[Any], state: Any) -> None:
        self._board, self._state, self._question = board, state, asked(board.view, state)
        held = hands(board.view, state)
        hand = held[board.rules.seat(state)] if held else []
        self._cards = card_keys(hand)
        self._options = option_keys(self._question, hand) if self._question else {}
        self._last_press = 0.0

    def pointing(self, picture: Picture) -> Picture:
        """The picture as the decision begins."""
        if not (question := self._question):
            return picture._replace(cursor=self._board.cursor(self._state))
        return picture._replace(cursor=question.default, sides=question.split.sides if question.split else ())

    @property
    def is_sudden(self) -> bool:
        """Whether this is a question that takes digits, when its player may be about to press one for a pick."""
        question = self._board.rules.question(self._state)
        own_card = question and question.card and question.seat == self._state.active
        return bool(self._question and not (self._question.is_offer or self._question.split or own_card))

    @property
    def keys(self) -> list[tuple[str, str]]:
        playable = "/".join(key for key, held in self._cards.items() if held.move is not None)
        cards = [(playable, N_("key::play card"))] if playable else []
        if not self._question:
            play, *rest = self._board.keys(self._state)
            return [play, *cards, *rest]
        if split := self._question.split:
            # Translators: "split so" accepts the two piles as they are.
            return [
                (f"1-{len(split.pieces)}/↑↓", N_("key::move a quark")),
                ("←→", N_("key::next")),
                ("enter", N_("key::split so")),
            ]
        if self._question.is_offer:
            # Translators: "look" moves the cursor, to see what each choice would do.
            return [*cards, ("n", N_("key::pass")), ("↑↓", N_("key::look"))]
        return [
            (f"{_span(sorted(key for key in self._options if key.isdigit()))}/enter", N_("key::answer")),
            ("↑↓", N_("key::look")),
        ]

    def press(self, picture: Picture, key: str) -> Picture | int | None:
        """The move that the key plays, the picture that it leads to, or None if it does nothing."""
        if key.isdigit() and monotonic() - self._last_press > TYPING:
            picture = picture._replace(typed="")
        self._last_press = monotonic()
        if not self._question:
            return self._cards[key].move if key in self._cards else self._board.press(picture, key)
        if split := self._question.split:
            return _arrange(split, picture, key)
        if key in STEPS:
            return picture._replace(cursor=((picture.cursor or 0) + STEPS[key]) % len(self._question.options))
        return picture.cursor if key == "enter" else self._options.get(key)

    def why_not(self, key: str) -> str:
        if key in self._cards and not self._question:
            face = self._cards[key].face
            return tr(
                "You will be asked when {card} can be played." if face.answers else "{card} cannot be played now.",
                card=self._board.view.term(face.name),
            )
        if key == "enter" and self._question and self._question.split:
            return tr("The quarks cannot be split that way.")
        # Translators: such as "enter to play". {action} is a "key" message, and a list of these fills "Press {keys}".
        works = commas(tr("pressed::{key} to {action}", key=key, action=tr(does)) for key, does in self.keys)
        return tr("'{key}' does nothing here. Press {keys}.", key=key, keys=works)


def _arrange(split: Split, picture: Picture, key: str) -> Picture | int | None:
    sides, piece = list(picture.sides), picture.piece
    if key == "enter":
        return split.move(picture.sides)
    if key in ("left", "right", "tab"):
        return picture._replace(piece=(piece + STEPS[key]) % len(sides))
    if key in list(map(str, range(1, len(sides) + 1))):
        piece = int(key) - 1
    elif key not in ("up", "down", "space"):
        return None
    sides[piece] = {"up": 0, "down": 1}.get(key, 1 - sides[piece])
    return picture._replace(sides=tuple(sides), piece=piece)


def _span(digits: list[str]) -> str:
    return f"{digits[0]}-{digits[-1]}" if "".join(digits) in "123456789" else "/".join(digits)
