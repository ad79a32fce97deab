"""The cards of a campaign's deck. You hold them all at the start of each table, and each is played once."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from hadronize import CANCEL, Added, Changed, Collapsed, Flavor, Hadronized, ModContext, Removed, State, Tunneled
from hadronize.bundled_mods.campaign.effects import charge, largest, piece_card, scored
from hadronize.bundled_mods.particle_zoo import own_pile
from hadronize.campaign.entries import Piece
from hadronize.core.language import N_


def hand_card(
    name: str,
    look: str,
    text: str,
    effect: Callable[..., object],
    numbers: Mapping[str, tuple[int, int]],
    worth: float,
    brings: str = "",
    **more: Any,
) -> Piece:
    """A piece that is played from the hand. See `piece_card` for `look` and `numbers`."""
    card, improved = piece_card(name, look, text, effect, numbers, color="green", **more)
    return Piece(card, improved, worth=worth, brings=brings)


def has_a_pile(event: None, state: State, seat: int) -> bool:
    return any(state.chambers[seat])


def a_rival_has_a_pile(event: None, state: State, seat: int) -> bool:
    return any(any(chamber) for other, chamber in enumerate(state.chambers) if other != seat)


def rivals_largest(state: State, seat: int) -> tuple[int, Flavor, int]:
    rival = max(
        (other for other in range(len(state.scores)) if other != seat), key=lambda each: max(state.chambers[each])
    )
    return rival, largest(state.chambers[rival]), max(state.chambers[rival])


def tractor(event: None, state: State, context: ModContext, quarks: int) -> list[object]:
    rival, flavor, count = rivals_largest(state, context.seat)
    return [Removed(rival, flavor, min(quarks, count)), Added(context.seat, flavor, min(quarks, count))]


def beam_dump(event: None, state: State, context: ModContext, points: int) -> list[object]:
    rival, flavor, count = rivals_largest(state, context.seat)
    return [Removed(rival, flavor, count), scored(context, points * count)]


def injector(event: None, state: State, context: ModContext, quarks: int) -> Added:
    return Added(context.seat, own_pile(state, context, N_("Add to which pile?")), quarks)


def trigger(event: None, state: State, context: ModContext, quarks: int) -> list[object]:
    flavor = own_pile(state, context, N_("Score which pile?"))
    count = state.chambers[context.seat][flavor] + quarks
    return [Added(context.seat, flavor, quarks), Hadronized(context.seat, flavor, count)]


def fusion(event: None, state: State, context: ModContext, piles: int) -> Iterator[object]:
    chamber = state.chambers[context.seat]
    first, *rest = sorted((flavor for flavor in Flavor if chamber[flavor]), key=lambda flavor: -chamber[flavor])[:piles]
    yield from (Changed(context.seat, flavor, first, chamber[flavor]) for flavor in rest)
    yield Hadronized(context.seat, first, context.state.chambers[context.seat][first])


def echo(event: None, state: State, context: ModContext, copies: int) -> Iterator[Collapsed]:
    for _ in range(copies):
        yield Collapsed(context.seat, state.superposition[context.below(3)])


def deflector(event: Tunneled, state: State, context: ModContext, points: int) -> list[object]:
    return [CANCEL, scored(context, points)]


# fmt: off
DECK = [
    hand_card(N_("tractor"), "T 00-25-09 23~73 27~77 90-75-99",  # Translators: a card's name. It is a tractor beam.
              # Translators: a card's text, in about 70 cells. Each place in this file is a number.
              N_("Pull {quarks} from the rivals' largest pile to yours."),
              tractor, {"quarks": (2, 4)}, 3, when=a_rival_has_a_pile),
    hand_card(N_("beam-dump"), "X 05-65 60-90-99-69-60",
              N_("Annihilate the rivals' largest pile: {points} points a quark."),
              beam_dump, {"points": (4, 7)}, 5, when=a_rival_has_a_pile),
    hand_card(N_("injector"), "I 05-45 45o95",
              N_("Add {quarks} to a pile of yours."),
              injector, {"quarks": (2, 3)}, 7, when=has_a_pile),
    hand_card(N_("trigger"), "π 00-45-09 45o95",  # Translators: a card's name. It is a detector's trigger.
              N_("Add {quarks} to a pile of yours, and score it now."),
              trigger, {"quarks": (1, 2)}, 17, when=has_a_pile),
    hand_card(N_("fusion"), "Φ 00-45-09 45@95",
              N_("Merge your {piles} largest piles, and score them."),
              fusion, {"piles": (2, 3)}, 18, when=lambda event, state, seat: state.chambers[seat].count(0) < 5),
    hand_card(N_("echo"), "τ 05-35-90 35:99",
              N_("Observe {copies} copies of the first quark on offer."),
              echo, {"copies": (2, 3)}, 13),
    hand_card(N_("battery"), "B 05-25 20-29 42-47 60-69 65-95",
              N_("Gain {charges} charge."),
              charge, {"charges": (2, 4)}, 14, "capacitor"),
    hand_card(N_("deflector"), "D 05~75 70-79 90-99",
              N_("When you would be stolen from, stop it and score {points}."),
              deflector, {"points": (1, 8)}, 11, before=Tunneled, when=lambda event, state, seat: event.from_ == seat),
]
# fmt: on
