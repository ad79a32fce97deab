"""A deck of seven kinds of card, all played face up."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations

from hadronize import (
    CANCEL,
    Added,
    Card,
    Changed,
    Flavor,
    Hadronized,
    Mod,
    ModContext,
    Moved,
    Played,
    Removed,
    Setting,
    Shifted,
    State,
    Tunneled,
)

COLLIDED = 5


def start(state: State, context: ModContext) -> Iterator[Moved | None]:
    for _ in range(min(context.settings["first_cards"], context.settings["hand_size"])):
        for seat in range(len(state.scores)):
            yield context.draw(seat)


def after(event: object, state: State, context: ModContext) -> Moved | None:
    if isinstance(event, Tunneled) and len(state.cards("hand", event.from_)) < context.settings["hand_size"]:
        return context.draw(event.from_)
    return None


def photon(event: None, state: State, context: ModContext) -> Shifted:
    old = context.ask(
        context.seat, "Swap which flavor out?", {word(each): each for each in sorted(state.superposition)}
    )
    others = {word(each): each for each in Flavor if each not in state.superposition}
    new = context.ask(context.seat, f"Swap {word(old)} for which?", others)
    return Shifted(tuple(new if each == old else each for each in state.superposition))


def w_boson(event: None, state: State, context: ModContext) -> Changed:
    held = {word(each): each for each in Flavor if state.chambers[context.seat][each]}
    old = context.ask(context.seat, "Change a quark of which flavor?", held)
    new = context.ask(
        context.seat, f"Change {word(old)} to which?", {word(each): each for each in Flavor if each != old}
    )
    return Changed(context.seat, old, new)


def antiquark(event: None, state: State, context: ModContext) -> Removed:
    chambers = {context.name(seat): seat for seat, chamber in enumerate(state.chambers) if any(chamber)}
    rival = min(chambers.values(), key=lambda seat: seat == context.seat)
    seat = context.ask(context.seat, "In whose chamber?", chambers, default=rival)
    held = state.chambers[seat]
    piles = [(flavor, count) for count in (2, 1) for flavor in Flavor if held[flavor] >= count]
    options = {f"{count} {word(flavor)}": Removed(seat, flavor, count) for flavor, count in piles}
    return context.ask(context.seat, "Annihilate which?", options)


def collider(event: None, state: State, context: ModContext) -> Iterator[Added]:
    me = context.seat
    rivals = {context.name(seat): seat for seat in range(len(state.scores)) if seat != me}
    rival = context.ask(me, "Who splits the new quarks?", rivals)
    quarks = Counter(sorted(Flavor(context.below(6)) for _ in range(COLLIDED)))
    smaller = (Counter(pile) for size in (2, 1) for pile in combinations(quarks.elements(), size))
    splits = {f"{words(pile)} | {words(quarks - pile)}": (pile, quarks - pile) for pile in smaller}
    piles = context.ask(rival, f"Split these five, for {context.name(me)} to choose a pile.", splits)
    mine = context.ask(me, "Take which pile?", {words(pile): pile for pile in reversed(piles)})
    for seat, pile in ((me, mine), (rival, quarks - mine)):
        yield from (Added(seat, flavor, count) for flavor, count in pile.items())


def gluon(event: Tunneled, state: State, context: ModContext) -> Hadronized:
    return Hadronized(event.to, event.flavor, state.chambers[event.to][event.flavor])


def cancel(event: object, state: State, context: ModContext) -> object:
    return CANCEL


def word(flavor: Flavor) -> str:
    return flavor.name.lower()


def words(pile: Counter[Flavor]) -> str:
    return ", ".join(f"{count} {word(flavor)}" if count > 1 else word(flavor) for flavor, count in pile.items())


MOD = Mod(
    "You start with a card, and draw one when you are stolen from. Every hand is face up.",
    settings={
        "first_cards": Setting(1, range(6), "the cards that each player starts with"),
        "hand_size": Setting(2, range(1, 6), "the most cards that a player holds"),
    },
    cards=[
        Card("photon", "Before you pick, swap a possible flavor for another.", photon, count=4),
        Card(
            "w-boson",
            "Before you pick, give one of your quarks a new flavor.",
            w_boson,
            count=4,
            when=lambda event, state, seat: any(state.chambers[seat]),
        ),
        Card(
            "antiquark",
            "Before you pick, annihilate 1 or 2 of a flavor, anywhere.",
            antiquark,
            count=3,
            when=lambda event, state, seat: any(map(any, state.chambers)),
        ),
        Card("collider", "Before you pick, a rival splits 5 new quarks; you choose.", collider, count=3),
        Card(
            "gluon",
            "After you steal, hadronize that flavor at once.",
            gluon,
            count=2,
            after=Tunneled,
            when=lambda event, state, seat: event.to == seat and state.chambers[seat][event.flavor] > 1,
        ),
        Card(
            "z-boson",
            "When you would be stolen from, the steal fails.",
            cancel,
            count=3,
            before=Tunneled,
            when=lambda event, state, seat: event.from_ == seat,
        ),
        Card(
            "higgs",
            "When a rival plays a card, cancel it.",
            cancel,
            count=3,
            before=Played,
            when=lambda event, state, seat: event.seat != seat,
        ),
    ],
)
