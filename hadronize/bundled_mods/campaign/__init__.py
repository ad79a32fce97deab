"""The mod of one table of the campaign. Its name says what each seat has, as in `campaign:4,vault,toll+:proton`.

A colon comes before each seat's list. A number there is a head start, in points.
"""

from collections.abc import Iterable, Iterator
from types import SimpleNamespace
from typing import Any

from hadronize import BadInput, Card, Hadronized, Mod, ModContext, Moved, Scored, State, Tunneled
from hadronize.bundled_mods.campaign.deck import DECK
from hadronize.bundled_mods.campaign.rivals import BY_KEY, POWERED, RIVALS, note_steal
from hadronize.bundled_mods.campaign.upgrades import CAPACITOR, FAMILIES, UPGRADES
from hadronize.campaign.entries import POWER, Content, Piece, Rival
from hadronize.campaign.run import IMPROVED
from hadronize.core.language import N_, tr

BIG_HADRON = 6  # Quarks, in a hadron that a rival remarks on.
MOST_PIECES = 20  # At one seat.


def _by_name(pieces: Iterable[Piece | None]) -> dict[str, Piece]:
    return {piece.card.name: piece for piece in pieces if piece}


def own_card(rival: Rival) -> Card:
    """A rival's own card, which shows its style at the table and makes its remarks."""

    def remark(event: Hadronized, state: State, context: ModContext) -> None:
        context.say(rival.lines.boast if event.seat == context.seat else rival.lines.dismay)

    def is_big(event: Hadronized, state: State, seat: int) -> bool:
        return event.count >= BIG_HADRON and event.seat in (0, seat)

    looks: dict[str, Any] = {"color": rival.color, "symbol": rival.symbol, "picture": rival.emblem}
    return Card(rival.key, rival.style, remark, count=0, after=Hadronized, when=is_big, lasting=True, **looks)


PIECES = _by_name((*UPGRADES, *DECK, CAPACITOR, *(each.rule for each in RIVALS)))
CARDS = {name: piece.card for name, piece in PIECES.items()} | {rival.key: own_card(rival) for rival in RIVALS}
CARDS |= {name + IMPROVED: piece.card.variant(name + IMPROVED, piece.improved) for name, piece in PIECES.items()}
CARDS |= {(name := f"{POWER}-{points}"): POWERED.card.variant(name, {"points": points}) for points in range(1, 200)}
CONTENT = Content(FAMILIES, _by_name(UPGRADES), _by_name(DECK), BY_KEY, CARDS)


def make(argument: str) -> SimpleNamespace:
    """The mod for the text after `campaign:`, as an object that stands in for a module."""
    seats = [_read_seat(words) for words in argument.split(":")]
    if not 2 <= len(seats) <= 6:
        raise BadInput("The mod campaign needs a list for each of 2 to 6 seats, as in campaign:vault:proton.")

    def start(state: State, context: ModContext) -> Iterator[object]:
        for seat, (points, names) in enumerate(seats):
            if points:
                yield Scored(seat, min(points, state.target - 1))
            yield from (Moved(name, None, ("in-play" if CARDS[name].lasting else "hand", seat)) for name in names)

    names = list(dict.fromkeys(name for _, names in seats for name in names))
    badges = {piece.badge: () for piece in map(_piece, names) if piece and piece.badge}
    about = N_("A table of the campaign. Upgrades stay in play, and each card in a hand is played once.")
    mod = Mod(about, cards=[CARDS[name] for name in names], badges=badges, seats=[len(seats)], hears=[Tunneled])
    return SimpleNamespace(MOD=mod, start=start, after=note_steal)


def _read_seat(text: str) -> tuple[int, list[str]]:
    """A seat's head start, and its cards in the order in which they fire."""
    words = [word for word in text.split(",") if word]
    points = int(words.pop(0)) if words and words[0].isascii() and words[0].isdigit() and len(words[0]) < 3 else 0
    if unknown := [word for word in words if word not in CARDS]:
        message = N_("The campaign has no piece {name}. If it is from a later release, upgrade Hadronize.")
        raise BadInput(tr(message, name=repr(unknown[0][:30])))
    if len(words) > MOST_PIECES:
        raise BadInput(f"A seat of the campaign has at most {MOST_PIECES} pieces.")
    words += sorted({piece.brings for piece in map(_piece, words) if piece and piece.brings} - set(words))
    return points, sorted(words, key=lambda word: piece.order if (piece := _piece(word)) else 0)


def _piece(card: str) -> Piece | None:
    """None for a rival's own card, and for its power."""
    return PIECES.get(card.removesuffix(IMPROVED))
