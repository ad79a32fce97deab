"""Cards and questions as plain data, for every front end."""

from typing import Any, NamedTuple

from rich.text import Text

from hadronize.core.cards import OFFER, Face
from hadronize.games.view import View


class Held(NamedTuple):
    face: Face
    move: int | None  # What plays it now, if anything does.


class Option(NamedTuple):
    move: int
    label: Text
    card: Face | None  # The one that it plays.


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


def faces(view: View[Any]) -> dict[str, Face]:
    return {face.name: face for sheet in view.rules.sheets for face in sheet.cards}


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


def asked(view: View[Any], state: Any) -> Asked | None:
    if not (question := view.rules.question(state)):
        return None
    offered = faces(view) if question.text == OFFER else {}
    options = [Option(move, view.worded(label), offered.get(label)) for move, label in enumerate(question.options)]
    lead = view.foretell(question.event) if question.event else Text()
    text = view.worded(question.text)
    if question.card:
        text = Text.assemble((question.card, "gold"), ": ", text)
    return Asked(question.seat, lead, text, options, question.default)


def card_line(view: View[Any], face: Face) -> Text:
    return Text.assemble((face.name, "gold"), ": ", view.worded(face.text))
