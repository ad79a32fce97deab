"""Cards and questions as plain data, for every front end."""

from typing import Any, NamedTuple

from hadronize.core.cards import OFFER, CardInfo
from hadronize.core.text import Text
from hadronize.games.view import View
from hadronize.mods.events import Badged

LETTERS = "asdfgjkweixyzmp"  # Those that mean nothing else at the table.
KEYS = f"123456789{LETTERS}"


class Held(NamedTuple):
    face: CardInfo
    move: int | None  # What plays it now, if anything does.


class Option(NamedTuple):
    move: int
    number: int  # What it goes by. Where all the options are players, that is their own number.
    label: Text
    card: CardInfo | None  # The one that it plays.


class Asked(NamedTuple):
    seat: int
    lead: Text  # Why it is asked. It may be empty.
    text: Text
    options: list[Option]
    default: int

    @property
    def is_offer(self) -> bool:
        """Whether it offers cards, to answer an event with."""
        return any(option.card for option in self.options)


def faces(view: View[Any]) -> dict[str, CardInfo]:
    return {face.name: face for info in view.rules.mod_infos for face in info.cards}


def hands(view: View[Any], state: Any) -> list[list[Held]]:
    """By seat. Empty in a game without cards."""
    known, question = faces(view), asked(view, state)
    moves = (
        {each.card.name: each.move for each in question.options if each.card}
        if question
        else view.rules.playable(state)
    )
    return [
        [Held(known[card], moves.get(card) if seat == view.rules.seat(state) else None) for card in hand]
        for seat, hand in enumerate(view.rules.hands(state))
    ]


def laid_out(view: View[Any], state: Any) -> list[tuple[int, str, Held]]:
    """Every card that is held, with its seat. Those of the person at this screen come first, and have keys."""
    held, deciding = hands(view, state), view.rules.seat(state)
    own = deciding if deciding in view.people or not view.people else view.people[0]
    return [
        (seat, LETTERS[index : index + 1] if seat == own and own in view.people else "", card)
        for seat in (sorted(view.order, key=lambda seat: seat != own) if held else ())
        for index, card in enumerate(held[seat])
    ]


def asked(view: View[Any], state: Any) -> Asked | None:
    if not (question := view.rules.question(state)):
        return None
    offered = faces(view) if question.text == OFFER else {}
    keys = {f"{{{seat}}}": view.key(seat) for seat in view.order}
    numbers = [keys.get(label, 0) for label in question.options]
    if not all(numbers) or len(set(numbers)) < len(numbers):
        numbers = list(range(1, len(numbers) + 1))
    options = [
        Option(move, numbers[move], view.worded(label), offered.get(label))
        for move, label in enumerate(question.options)
    ]
    lead = view.foretell(state, question.event) if question.event else Text()
    text = view.worded(question.text)
    if offered:  # Its words in the record are only ids.
        text, options[0] = Text("Play a card?"), options[0]._replace(label=Text("Pass"))
    if question.card:
        text = Text.assemble((question.card, "gold"), ": ", text)
    return Asked(question.seat, lead, text, options, question.default)


def badge_text(view: View[Any], badge: Badged) -> str:
    """Such as "shield: 2 turns"."""
    units = next(each.units for info in view.rules.mod_infos for each in info.badges if each.name == badge.name)
    if units:
        return f"{badge.name}: {badge.count} {units[badge.count != 1]}"
    return badge.name if badge.count == 1 else f"{badge.name} ×{badge.count}"


def card_line(view: View[Any], face: CardInfo) -> Text:
    return Text.assemble((face.name, "gold"), ": ", view.worded(face.text))


def card_keys(hand: list[Held]) -> dict[str, Held]:
    return dict(zip(LETTERS, hand, strict=False))


def option_keys(question: Asked, hand: list[Held]) -> dict[str, int]:
    """A card keeps its letter, so that a digit which was meant for a pick never plays one."""
    if question.is_offer:
        return {key: held.move for key, held in card_keys(hand).items() if held.move is not None} | {"n": 0}
    return {KEYS[option.number - 1]: option.move for option in question.options if option.number <= len(KEYS)}
