"""A deck of seven kinds of card."""

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cache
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
from hadronize.core.language import N_

COLLIDED = 5
FLAVORS = tuple(Flavor)
WORDS = tuple(flavor.name.lower() for flavor in FLAVORS)
# A card's face leaves out "Before you pick", so the catalogs need those texts without it too.
FACES = (
    # Translators: a card's face has room for about 55 cells.
    N_("Swap a possible flavor for another."),
    N_("Give one of your quarks a new flavor."),
    N_("Annihilate 1 or 2 of a flavor, anywhere."),
    N_("A rival splits 5 new quarks; you choose."),
)
# Players see a setting's key in words.
LABELS = (
    N_("first cards"),  # Translators: a setting, for how many cards each player starts with.
    N_("hand size"),
    N_("hands"),  # Translators: a setting, for whether the players' cards are open or secret.
)

Pile = tuple[Flavor, ...]


def start(state: State, context: ModContext) -> Iterator[Moved | None]:
    for _ in range(min(context.settings["first_cards"], context.settings["hand_size"])):
        for seat in range(len(state.scores)):
            yield context.draw(seat)


def after(event: Tunneled, state: State, context: ModContext) -> Moved | None:
    if len(state.cards("hand", event.from_)) < context.settings["hand_size"]:
        return context.draw(event.from_)
    return None


def photon(event: None, state: State, context: ModContext) -> Shifted:
    possible = state.superposition
    old = context.ask(context.seat, N_("Swap which flavor out?"), {WORDS[each]: each for each in sorted(possible)})
    others = {WORDS[each]: each for each in FLAVORS if each not in possible}
    new = context.ask(context.seat, N_("Swap {flavor} for which?").format(flavor=WORDS[old]), others)
    return Shifted(tuple([new if each == old else each for each in possible]))


def w_boson(event: None, state: State, context: ModContext) -> Changed:
    me = context.seat
    held = {WORDS[each]: each for each in FLAVORS if state.chambers[me][each]}
    old = context.ask(me, N_("Change a quark of which flavor?"), held)
    new = context.ask(
        me,
        N_("Change {flavor} to which?").format(flavor=WORDS[old]),
        {WORDS[each]: each for each in FLAVORS if each != old},
    )
    return Changed(me, old, new)


def antiquark(event: None, state: State, context: ModContext) -> Removed:
    me = context.seat
    chambers = {context.name(seat): seat for seat, chamber in enumerate(state.chambers) if any(chamber)}
    rival = min(chambers.values(), key=lambda seat: seat == me)
    seat = context.ask(me, N_("In whose chamber?"), chambers, default=rival)
    held = state.chambers[seat]
    piles = {f"{count} {WORDS[each]}": (each, count) for count in (2, 1) for each in FLAVORS if held[each] >= count}
    return Removed(seat, *context.ask(me, N_("Annihilate which?"), piles))


def collider(event: None, state: State, context: ModContext) -> list[Added]:
    me = context.seat
    rivals = {context.name(seat): seat for seat in range(len(state.scores)) if seat != me}
    rival = context.ask(me, N_("Who splits the new quarks?"), rivals)
    quarks = tuple(sorted([FLAVORS[context.below(6)] for _ in range(COLLIDED)]))
    question = N_("Split these five, for {player} to choose a pile.").format(player=context.name(me))
    smaller, larger = context.ask(rival, question, splits(quarks))
    choices = {words(larger): (larger, smaller), words(smaller): (smaller, larger)}
    piles = zip((me, rival), context.ask(me, N_("Take which pile?"), choices), strict=True)
    return [Added(seat, flavor, pile.count(flavor)) for seat, pile in piles for flavor in dict.fromkeys(pile)]


def gluon(event: Tunneled, state: State, context: ModContext) -> Hadronized:
    return Hadronized(event.to, event.flavor, state.chambers[event.to][event.flavor])


def cancel(event: object, state: State, context: ModContext) -> object:
    return CANCEL


@cache
def splits(quarks: Pile) -> dict[str, tuple[Pile, Pile]]:
    smaller = (pile for size in (2, 1) for pile in combinations(quarks, size))
    pairs = ((pile, tuple((Counter(quarks) - Counter(pile)).elements())) for pile in smaller)
    return {f"{words(pile)} | {words(rest)}": (pile, rest) for pile, rest in pairs}


@cache
def words(pile: Pile) -> str:
    return ", ".join(f"{count} {WORDS[each]}" if count > 1 else WORDS[each] for each, count in Counter(pile).items())


def about(settings: Mapping[str, object]) -> str:
    if secret(settings):
        return N_("You start with a card, and draw one when you are stolen from. Only you see your hand.")
    return N_("You start with a card, and draw one when you are stolen from. Every hand is face up.")


def secret(settings: Mapping[str, object]) -> dict[str, str]:
    return {"hand": "seat"} if settings["hands"] == "secret" else {}


MOD = Mod(
    about,
    settings={
        "first_cards": Setting(1, range(6), N_("the cards that each player starts with")),
        "hand_size": Setting(2, range(1, 6), N_("the most cards that a player holds")),
        "hands": Setting("open", ("open", "secret"), N_("whether the others see your cards")),
    },
    secret=secret,
    hears=[Tunneled],
    cards=[
        Card(
            N_("photon"),  # Translators: the name of a card, as are the other particles. Keep them to 12 cells.
            N_("Before you pick, swap a possible flavor for another."),
            photon,
            count=4,
            color="yellow",
            symbol="γ",
            picture="00-25-09 25~95",
        ),
        Card(
            N_("w-boson"),
            N_("Before you pick, give one of your quarks a new flavor."),
            w_boson,
            count=4,
            when=lambda event, state, seat: any(state.chambers[seat]),
            color="blue",
            symbol="W",
            picture="09-45-99 45~40",
        ),
        Card(
            N_("antiquark"),
            N_("Before you pick, annihilate 1 or 2 of a flavor, anywhere."),
            antiquark,
            count=3,
            when=lambda event, state, seat: any(map(any, state.chambers)),
            color="red",
            symbol="q",
            picture="00-45-09 90~45~99",
        ),
        Card(
            N_("collider"),
            N_("Before you pick, a rival splits 5 new quarks; you choose."),
            collider,
            count=3,
            color="pink",
            symbol="×",
            picture="05-35 35o65 90-65-99 65-95",
        ),
        Card(
            N_("gluon"),
            N_("After you steal, hadronize that flavor at once."),
            gluon,
            count=2,
            after=Tunneled,
            when=lambda event, state, seat: event.to == seat and state.chambers[seat][event.flavor] > 1,
            color="green",
            symbol="g",
            picture="00-15-09 15@85 90-85-99",
        ),
        Card(
            N_("z-boson"),
            N_("When you would be stolen from, the steal fails."),
            cancel,
            count=3,
            before=Tunneled,
            when=lambda event, state, seat: event.from_ == seat,
            color="violet",
            symbol="Z",
            picture="05~75 70-79 90-99",
        ),
        Card(
            N_("higgs"),
            N_("When a rival plays a card, cancel it."),
            cancel,
            count=3,
            before=Played,
            when=lambda event, state, seat: event.seat != seat,
            color="yellow",
            symbol="H",
            picture="05:45 45-81-89-45",
        ),
    ],
)
