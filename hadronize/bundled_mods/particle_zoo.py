"""A draft, cards for scoring, and cards that are made for scoring by pairs."""

from collections.abc import Iterator

from hadronize import (
    CANCEL,
    Added,
    Badged,
    Card,
    Collapsed,
    Flavor,
    Hadronized,
    Mod,
    ModContext,
    Moved,
    Removed,
    Scored,
    Setting,
    State,
    Tunneled,
)
from hadronize.core.language import N_

ON_OFFER = 3
TRAPPED = N_("trapped")  # Translators: the mark on a pile that the card "trap" guards.
WORDS = {flavor: flavor.name.lower() for flavor in Flavor}
# A bot drafts the first of these that is on offer. See scripts/arena/presets.py for what each is worth.
BEST_FIRST = ("magnet", "z-boson", "gluon", "graviton+", "trap", "catalyst", "graviton", "higgs")
# Players see a setting's key in words.
LABELS = (
    N_("draft rounds"),
    N_("earning"),  # Translators: a setting, for the size of hadron that earns a card.
    N_("most cards"),  # Translators: a setting, for the limit on cards in hand.
)


def start(state: State, context: ModContext) -> Iterator[Moved]:
    """The last seat picks first, and the order turns round after each round."""
    rounds, seats = context.settings["draft_rounds"], range(len(state.scores))
    for number in range(rounds):
        for seat in seats if number % 2 else reversed(seats):
            while len(offer := context.state.cards("draft")) < ON_OFFER:
                if not (others := [card for card in context.state.cards("deck") if card not in offer]):
                    break
                yield Moved(others[context.below(len(others))], "deck", "draft")
            if offer:
                best = next((card for card in BEST_FIRST if card in offer), offer[0])
                question = N_("Draft a card ({round} of {rounds}).").format(round=number + 1, rounds=rounds)
                card = context.ask(seat, question, offer, best)
                yield Moved(card, "draft", ("hand", seat))
    yield from (Moved(card, "draft", "deck") for card in context.state.cards("draft"))


def before(event: object, state: State, context: ModContext) -> object:
    if isinstance(event, Tunneled) and state.badge(TRAPPED, event.from_, event.flavor):
        message = N_("the trap holds, and the {flavor} stays with {player}.")
        context.say(message.format(flavor=WORDS[event.flavor], player=context.name(event.from_)))
        return CANCEL
    return None


def after(event: object, state: State, context: ModContext) -> Iterator[object]:
    if isinstance(event, Hadronized):
        if state.badge(TRAPPED, event.seat, event.flavor):
            yield Badged(TRAPPED, event.seat, 0, event.flavor)
        has_room = len(state.cards("hand", event.seat)) < context.settings["most_cards"]
        if has_room and event.count >= context.settings["earning"]:
            yield context.draw(event.seat)


def open_traps(state: State, context: ModContext) -> list[Badged]:
    turns = {flavor: state.badge(TRAPPED, state.active, flavor) for flavor in WORDS}
    return [Badged(TRAPPED, state.active, left - 1, flavor) for flavor, left in turns.items() if left]


def own_pile(state: State, context: ModContext, question: str) -> Flavor:
    held = state.chambers[context.seat]
    piles = {word: flavor for flavor, word in WORDS.items() if held[flavor]}
    return context.ask(context.seat, question, piles, max(piles.values(), key=held.__getitem__))


def loose_piles(state: State, thief: int) -> list[tuple[int, Flavor]]:
    piles = ((seat, flavor) for seat, held in enumerate(state.chambers) for flavor in WORDS if held[flavor])
    return [(seat, flavor) for seat, flavor in piles if seat != thief and not state.badge(TRAPPED, seat, flavor)]


def graviton(event: None, state: State, context: ModContext, quarks: int) -> list[object]:
    loose = loose_piles(state, context.seat)
    piles = {f"{context.name(seat)}: {WORDS[flavor]}": (seat, flavor) for seat, flavor in loose}
    largest = max(piles.values(), key=lambda pile: state.chambers[pile[0]][pile[1]])
    seat, flavor = context.ask(context.seat, N_("Pull from which pile?"), piles, largest)
    count = min(quarks, state.chambers[seat][flavor])
    return [Removed(seat, flavor, count), Added(context.seat, flavor, count)]


def trap(event: None, state: State, context: ModContext, turns: int) -> list[object]:
    flavor = own_pile(state, context, N_("Trap which pile?"))
    return [Added(context.seat, flavor, 1), Badged(TRAPPED, context.seat, turns, flavor)]


def pion(event: None, state: State, context: ModContext) -> list[object]:
    flavor = own_pile(state, context, N_("Score which pile?"))
    return [Added(context.seat, flavor, 1), Hadronized(context.seat, flavor, state.chambers[context.seat][flavor] + 1)]


def tachyon(event: None, state: State, context: ModContext) -> Collapsed:
    observers = {context.name(seat): seat for seat in range(len(state.scores))}
    observer = context.ask(context.seat, N_("Who observes the copy?"), observers, context.seat)
    return Collapsed(observer, state.superposition[context.below(3)])


def one_more(event: Collapsed | Tunneled, state: State, context: ModContext) -> Added:
    return Added(context.seat, event.flavor, 1)


def score(event: object, state: State, context: ModContext, points: int) -> Scored:
    return Scored(context.seat, points)


GRAVITON = Card(
    N_("graviton"),
    # Translators: {quarks} is a number.
    N_("Pull {quarks} from a rival's pile to yours."),
    graviton,
    count=3,
    when=lambda event, state, seat: loose_piles(state, seat),
    numbers={"quarks": 1},
    color="violet",
    symbol="G",
    picture="00-25-09 23~73 27~77 90-75-99",
)

MOD = Mod(
    N_("You draft your first cards, and draw more by making large hadrons."),
    settings={
        "draft_rounds": Setting(3, range(5), N_("the cards that each player drafts")),
        "earning": Setting(3, range(2, 7), N_("the quarks in the smallest hadron that earns a card")),
        "most_cards": Setting(4, range(1, 7), N_("the cards in hand at which hadrons bring no more")),
    },
    zones=[N_("draft")],  # Translators: the cards that are laid out for the players to choose from.
    # Translators: what a badge counts, after its number.
    badges={TRAPPED: (N_("turn"), N_("turns"))},
    hears=[Tunneled, Hadronized],
    turn_start=open_traps,
    cards=[
        GRAVITON,
        GRAVITON.variant("graviton+", {"quarks": 2}, count=1),
        Card(
            N_("trap"),  # Translators: the name of a card. It holds particles in place.
            N_("Add 1 to a pile, and guard it for {turns} turns."),
            trap,
            count=3,
            when=lambda event, state, seat: any(state.chambers[seat]),
            numbers={"turns": 2},
            color="blue",
            symbol="Ω",
            picture="20-00-09-29 70-90-99-79 35o65",
        ),
        Card(
            N_("pion"),
            N_("Match a pile of yours, and score it now."),
            pion,
            count=2,
            when=lambda event, state, seat: any(state.chambers[seat]),
            color="green",
            symbol="π",
            picture="00-45-09 45o95",
        ),
        Card(
            N_("tachyon"),
            N_("A copy of the new quark is observed first."),
            tachyon,
            count=3,
            color="red",
            symbol="τ",
            picture="05-35-90 35:99",
        ),
        Card(
            N_("magnet"),
            N_("Each steal brings you 1 more quark."),
            one_more,
            count=2,
            after=Tunneled,
            when=lambda event, state, seat: event.to == seat,
            lasting=True,
            color="red",
            symbol="B",
            picture="10-16-39-69-86-80 13~83",
        ),
        Card(
            N_("condensate"),
            N_("A quark that you miss with makes a meson."),
            one_more,
            count=2,
            after=Collapsed,
            when=lambda event, state, seat: (
                event.seat == seat == state.active and state.chambers[seat][event.flavor] == 1
            ),
            lasting=True,
            color="blue",
            symbol="ψ",
            picture="05o45 55o95",
        ),
        Card(
            N_("catalyst"),
            N_("Your mesons and baryons score {points} more."),
            score,
            count=2,
            after=Hadronized,
            when=lambda event, state, seat: event.seat == seat and event.count <= 3,
            lasting=True,
            numbers={"points": 2},
            color="yellow",
            symbol="Δ",
            picture="19-50-99-19",
        ),
        Card(
            N_("muon"),
            N_("When you are stolen from, score {points}."),
            score,
            count=2,
            after=Tunneled,
            when=lambda event, state, seat: event.from_ == seat,
            lasting=True,
            numbers={"points": 1},
            color="pink",
            symbol="μ",
            picture="05-45-90 45~98",
        ),
    ],
)
