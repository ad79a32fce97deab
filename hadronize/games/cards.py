"""Cards and questions as plain data, for every front end."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

from hadronize.core.cards import BACK, COLORS, OFFER, SPECTATOR, CardInfo
from hadronize.core.language import N_, tr
from hadronize.core.punctuation import titled
from hadronize.core.retelling import recognize, retold
from hadronize.core.text import Text, say
from hadronize.games.view import Spot, View
from hadronize.mods.events import DECK, DISCARD, HAND, IN_PLAY, OWN_DECK, OWN_DISCARD, Badged
from hadronize.mods.secrets import TO_SEAT

LETTERS = "asdfgjkweixyzp"  # Keys for cards: the letters that mean nothing else at the table.
KEYS = f"123456789{LETTERS}"
MOST_PIECES = 9  # The most pieces in a split, since each has a digit for its key.
ZONES = {
    DECK: N_("deck"),  # Translators: the cards to draw from.
    DISCARD: N_("discard"),  # Translators: the discard pile.
    HAND: N_("hand"),  # Translators: the cards that a player holds.
    IN_PLAY: N_("cards in play"),
    OWN_DECK: N_("own deck"),
    OWN_DISCARD: N_("own discard pile"),
}


class HeldCard(NamedTuple):
    face: CardInfo
    move: int | None  # The move that plays the card, if it can be played now.


class Option(NamedTuple):
    move: int
    number: int  # The number that is shown. If all the options are players, each has that player's number.
    label: Text
    card: CardInfo | None  # The card that the option plays or names.
    spot: Spot | None  # Where on the board the option can be pointed at.


class Split(NamedTuple):
    """A question that is answered by moving pieces between two piles."""

    pieces: tuple[int, ...]  # Each piece's column of the board.
    moves: dict[tuple[int, ...], int]  # The answer for the pieces of either pile.
    sides: tuple[int, ...]  # Each piece's pile, 0 or 1, in the default answer.

    def move(self, sides: tuple[int, ...]) -> int | None:
        return self.moves.get(tuple(piece for piece, side in zip(self.pieces, sides, strict=True) if side))


class ShownQuestion(NamedTuple):
    seat: int
    lead: Text  # The event that prompts the question. It may be empty.
    text: Text
    options: list[Option]
    default: int
    is_offer: bool  # Whether the options are cards to answer an event with.
    split: Split | None


class Look(NamedTuple):
    hue: int
    symbol: str
    picture: str


def faces(view: View[Any]) -> dict[str, CardInfo]:
    """The game's cards by name. With secrets, the backs are among them."""
    known = {face.name: face for info in view.rules.mod_infos for face in info.cards}
    backs = {face.back for face in known.values()} if view.rules.has_secrets else ()
    return known | {BACK + back: _back(view, back) for back in backs}


def _back(view: View[Any], back: str) -> CardInfo:
    # Translators: the back of a card. {kind} is a mod's word for it, such as "goal".
    name = tr("secret {kind}", kind=view.term(back)) if back else tr("secret card")
    return CardInfo(
        name, tr("Its face is hidden."), 0, False, color="violet", symbol=BACK, picture="10-80-89-19-10-89 80-19"
    )


def card_name(view: View[Any], card: str) -> Text:
    """A card's name, as it stands inside a sentence."""
    if not card.startswith(BACK):
        return Text(view.term(card), "gold")
    # Translators: {kind} is a mod's word for a card, such as "goal". Its gender is not known.
    return Text(tr("a secret {kind}", kind=view.term(card[1:])) if card[1:] else tr("a secret card"), "faint")


def secret_cards(view: View[Any], state: Any, seat: int) -> dict[str, tuple[str, ...]]:
    """The cards outside its hand that only this seat sees, such as a goal, by zone."""
    zones = (zone for zone, kept in view.rules.secret_zones.items() if kept == TO_SEAT and zone != HAND)
    return {zone: state.cards(zone, seat) for zone in zones}


def look(face: CardInfo) -> Look:
    """A card's color, symbol and picture. Any that it does not declare is derived from its name and its kind."""
    hue = COLORS.index(face.color) if face.color else sum(face.name.encode()) % len(COLORS)
    plain = "05-35 35o65 65-95" if face.lasting else "00-25-09 25~75 90-75-99" if face.answers else "00-35-09 35~95"
    return Look(hue, face.symbol or face.name[0].upper(), face.picture or plain)


def card_kind(face: CardInfo) -> str:
    # Translators: on a card. A lasting one stays in play, and one that answers is played when something happens.
    return tr("card::lasting") if face.lasting else tr("card::answers") if face.answers else ""


def face_text(view: View[Any], face: CardInfo) -> Text:
    """The text on a card's face. There is little room, so "Before you pick" is left out."""
    text = face.text.removeprefix("Before you pick, ")
    short = text[0].upper() + text[1:] if text != face.text else text
    # A catalog may have only the whole text.
    return view.worded(face.text if recognize(face.text, view.owners) and not recognize(short, view.owners) else short)


def hands(view: View[Any], state: Any) -> list[list[HeldCard]]:
    """Each seat's hand. Empty in a game without cards."""
    known, question = faces(view), view.rules.question(state)
    moves = view.rules.playable(state)
    if question and question.text == OFFER:
        moves = {label: move for move, label in enumerate(question.options)}
    return [
        [HeldCard(known[card], moves.get(card) if seat == view.rules.seat(state) else None) for card in hand]
        for seat, hand in enumerate(view.rules.hands(state))
    ]


def in_play(view: View[Any], state: Any, seat: int) -> list[CardInfo]:
    known = faces(view)
    return [known[name] for name in state.extras.in_play(seat)] if known else []


def own_seat(view: View[Any], state: Any) -> int | None:
    """The seat whose hand is shown as the viewer's now."""
    deciding = view.rules.seat(state)
    if view.rules.has_secrets and (viewer := state.extras.catalog.viewer) is not None:
        return None if viewer == SPECTATOR else viewer
    if deciding in view.people:
        return deciding
    return state.active if state.active in view.people else next(iter(view.people), None)


def laid_out(view: View[Any], state: Any) -> list[tuple[int, str, HeldCard]]:
    """Every held card, after its seat and its key. The viewer's cards come first, and only they have keys."""
    held, own = hands(view, state), own_seat(view, state)
    cards, known = list[tuple[int, str, HeldCard]](), faces(view)
    for seat in sorted(view.order, key=lambda seat: seat != own) if held else ():
        cards += [(seat, LETTERS[at : at + 1] if seat == own else "", card) for at, card in enumerate(held[seat])]
        cards += [
            (seat, "", HeldCard(known[card], None))
            for each in secret_cards(view, state, seat).values()
            for card in each
        ]
    return cards


def asked(view: View[Any], state: Any) -> ShownQuestion | None:
    if not (question := view.rules.question(state)):
        return None
    known, spots, is_offer = faces(view), view.spots(state), question.text == OFFER
    keys = {f"{{{seat}}}": view.key(seat) for seat in view.order}
    numbers = [keys.get(label, 0) for label in question.options]
    if not all(numbers) or len(set(numbers)) < len(numbers):
        numbers = list(range(1, len(numbers) + 1))
    options = [
        Option(move, numbers[move], view.worded(label), known.get(label), spots.get(move))
        for move, label in enumerate(question.options)
    ]
    lead = view.foretell(state, question.event) if question.event else Text()
    text = view.worded(question.text)
    if is_offer:  # An offer's words in the record are only ids.
        text, options[0] = say("Play a card?"), options[0]._replace(label=say("answer::Pass"))
    if view.rules.has_secrets and state.extras.catalog.viewer not in (None, question.seat):
        text, options = text if is_offer else say("Only they see the question."), []
    elif is_offer and not options[1:]:
        text = say("Play a card? You have none for this.")
    if question.card:
        text = titled(card_name(view, question.card), text)
    split = _split(view, question.options, question.default)
    is_offer = is_offer and (view.rules.has_secrets or any(each.card for each in options))
    return ShownQuestion(question.seat, lead, text, options, question.default, is_offer, split)


def _split(view: View[Any], labels: tuple[str, ...], default: int) -> Split | None:
    """The question as a split, if each label is two piles with a bar between, and all labels have the same pieces."""
    halves = [[view.pieces(half) for half in label.split(" | ")] for label in labels]
    if any(len(piles) != 2 or not all(piles) for piles in halves):
        return None
    wholes = {tuple(sorted(first + second)) for first, second in halves}
    if len(wholes) > 1 or len(pieces := wholes.pop()) > MOST_PIECES:
        return None
    # An option that names a pile second wins over one that is only its mirror image.
    moves = {piles[side]: move for side in (0, 1) for move, piles in enumerate(halves)}
    first, seen = Counter(halves[default][0]), Counter[int]()
    sides = []
    for piece in pieces:
        seen[piece] += 1
        sides.append(int(seen[piece] > first[piece]))
    return Split(pieces, moves, tuple(sides))


def badge_text(view: View[Any], badge: Badged) -> str:
    """A badge in words, such as "shield: 2 turns"."""
    units = next(each.units for info in view.rules.mod_infos for each in info.badges if each.name == badge.name)
    name = view.term(badge.name)
    if units:
        unit = view.term(units[badge.count != 1])
        # Translators: such as "trapped: 2 turns". The unit is already singular or plural.
        return tr("{badge}: {count} {unit}", badge=name, count=badge.count, unit=unit)
    return name if badge.count == 1 else f"{name} ×{badge.count}"


def zone_label(zone: str, owners: Sequence[str] = ()) -> str:
    return tr(ZONES[zone]) if zone in ZONES else retold(zone, owners)


def card_line(view: View[Any], face: CardInfo) -> Text:
    name, text = Text(view.term(face.name), "gold"), view.worded(face.text)
    return say("{card} (lasting): {text}", card=name, text=text) if face.lasting else titled(name, text)


def card_keys(hand: list[HeldCard]) -> dict[str, HeldCard]:
    return dict(zip(LETTERS, hand, strict=False))


def option_keys(question: ShownQuestion, hand: list[HeldCard]) -> dict[str, int]:
    """The answer for each key. A card keeps its letter, so that a digit meant for a pick never plays a card."""
    if question.is_offer:
        return {key: held.move for key, held in card_keys(hand).items() if held.move is not None} | {"n": 0}
    if question.split:  # In a split, the digits move the pieces.
        return {}
    return {KEYS[option.number - 1]: option.move for option in question.options if option.number <= len(KEYS)}
