"""The campaign's upgrades. Each is a lasting card that draws no chance, so that a preview can count it.

A record is checked against these, so a released upgrade must stay as it is. To change one, add another.
"""

from collections.abc import Callable, Iterator, Mapping
from functools import wraps
from typing import Any

from hadronize import (
    CANCEL,
    Added,
    Appeared,
    Badged,
    Changed,
    Collapsed,
    Flavor,
    Hadronized,
    ModContext,
    Removed,
    Scored,
    Shifted,
    State,
    Tunneled,
)
from hadronize.bundled_mods.campaign.effects import (
    CHARGE,
    a_rival_misses,
    charge,
    counted,
    grow,
    i_miss,
    i_steal,
    is_mine,
    is_mine_from,
    is_mine_up_to,
    is_my_turn,
    is_my_turn_with_pile,
    largest,
    multiply,
    piece_card,
    points_so_far,
    score,
    scored,
)
from hadronize.campaign.entries import Family, Piece, Timing
from hadronize.core.language import N_

Events = Iterator[object]
LONGEST_CHAIN = 90  # Events in a turn. The best builds would go on to the limit that stops a mod as endless.

# Translators: one of the four families of upgrades, as a noun. It fills {family} in "a {family} upgrade".
HOARD = Family(N_("hoarding"), N_("Hoarding: build one huge pile, and keep it safe"), "blue")
THIEF = Family(N_("thieving"), N_("Thieving: make every steal pay twice"), "red")
SWARM = Family(N_("swarming"), N_("Swarming: score many small hadrons"), "yellow")
BEND = Family(N_("bending"), N_("Bending: bend the superposition your way"), "violet")
FAMILIES = HOARD, THIEF, SWARM, BEND


def lasting(
    name: str,
    look: str,
    text: str,
    effect: Callable[..., object],
    when: Callable[..., object],
    numbers: Mapping[str, tuple[int, int]],
    family: Family | None = None,
    worth: int = 0,
    *,
    before: type | None = None,
    after: type | None = None,
    **more: Any,
) -> Piece:
    """A piece that stays in play. See `piece_card` for `look` and `numbers`."""

    @wraps(effect)
    def fire(event: object, state: State, context: ModContext, **given: int) -> object:
        return effect(event, state, context, **given) if len(context.events) < LONGEST_CHAIN else None

    color = family.color if family else "pink"
    card, improved = piece_card(
        name, look, text, fire, numbers, color=color, before=before, after=after, when=when, lasting=True
    )
    return Piece(card, improved, family, worth, **more)


def is_first(kind: type, context: ModContext) -> bool:
    """Whether the turn has had just one event of that kind. An upgrade that checks this cannot trigger itself."""
    return sum(isinstance(past, kind) for past in context.events) == 1


def again(event: Appeared, context: ModContext) -> Appeared:
    return Appeared(context.seat, event.superposition)


def discharge(event: Hadronized, state: State, context: ModContext) -> list[object]:
    points = state.badge(CHARGE, event.seat) * points_so_far(event, state, context) // 2
    return [scored(context, points), Badged(CHARGE, event.seat, 0)]


def remnant(event: Hadronized, state: State, context: ModContext, baryons: int) -> list[object]:
    return [Added(event.seat, event.flavor, 3), Hadronized(event.seat, event.flavor, 3)] * baryons


def dividend(event: Appeared, state: State, context: ModContext, points: int) -> Scored | None:
    return scored(context, points * sum(held >= 3 for held in state.chambers[context.seat]))


def crucible(event: Tunneled, state: State, context: ModContext, quarks: int) -> Events:
    held = state.chambers[event.to]
    into = largest([count * (flavor != event.flavor) for flavor, count in enumerate(held)])
    if into != event.flavor and held[into] and held[event.flavor]:
        yield Added(event.to, event.flavor, quarks)
        yield Changed(event.to, event.flavor, into, held[event.flavor] + quarks)


def monopole(event: Hadronized, state: State, context: ModContext, points: int) -> Scored | None:
    return scored(context, points * (state.chambers[event.seat].count(0) - 1))


def singularity(event: Hadronized, state: State, context: ModContext, most: int) -> Events:
    held = state.chambers[event.seat]
    if small := [flavor for flavor in Flavor if flavor != event.flavor and 0 < held[flavor] <= most]:
        yield from (Changed(event.seat, flavor, event.flavor, held[flavor]) for flavor in small)
        yield Hadronized(event.seat, event.flavor, event.count + sum(held[flavor] for flavor in small))


def toll(event: Tunneled, state: State, context: ModContext, points: int) -> Scored | None:
    return scored(context, points * event.count)


def lodestone(event: Tunneled, state: State, context: ModContext, quarks: int) -> Added:
    return Added(event.to, event.flavor, quarks)


def fence(event: Tunneled, state: State, context: ModContext, pile: int) -> Hadronized | None:
    held = state.chambers[event.to][event.flavor]
    return Hadronized(event.to, event.flavor, held) if held >= pile else None


def getaway(event: Appeared, state: State, context: ModContext, least: int) -> Appeared | None:
    steals = (past for past in context.events if isinstance(past, Tunneled) and past.to == context.seat)
    return again(event, context) if any(steal.count >= least for steal in steals) else None


def siphon(event: Tunneled, state: State, context: ModContext, share: int) -> list[Scored]:
    taken = -(-share * state.scores[event.from_] // 100)
    return [Scored(event.from_, -taken), Scored(event.to, taken)] if taken else []


def dragnet(event: Tunneled, state: State, context: ModContext, most: int) -> Events:
    small = {flavor: held for flavor in Flavor if 0 < (held := state.chambers[event.from_][flavor]) <= most}
    yield from (Removed(event.from_, flavor, held) for flavor, held in small.items())
    if small:
        yield Added(event.to, event.flavor, 2 * sum(small.values()))


def decoy(event: Collapsed, state: State, context: ModContext, quarks: int, least: int) -> Tunneled | None:
    held = [count * (flavor != event.flavor) for flavor, count in enumerate(state.chambers[event.seat])]
    flavor = largest(held)
    return Tunneled(event.seat, context.seat, flavor, quarks) if held[flavor] >= least else None


def cascade(event: Hadronized, state: State, context: ModContext, points: int) -> list[object]:
    return [counted(state, event.seat, "cascade", points), scored(context, state.badge("cascade", event.seat) + points)]


def encore(event: Appeared, state: State, context: ModContext, most: int) -> Appeared | None:
    sizes = (past.count for past in context.events if isinstance(past, Hadronized) and past.seat == context.seat)
    return again(event, context) if any(size <= most for size in sizes) else None


def fission(event: Hadronized, state: State, context: ModContext, quarks: int) -> list[Added]:
    piles = (flavor for flavor in Flavor if flavor != event.flavor and state.chambers[event.seat][flavor])
    return [Added(event.seat, flavor, quarks) for flavor in piles]


def spectrum(event: Hadronized, state: State, context: ModContext, points: int) -> Scored | None:
    return scored(context, points * sum(map(bool, state.chambers[event.seat])))


def shower(event: Hadronized, state: State, context: ModContext, most: int) -> Events:
    for flavor in Flavor if is_first(Hadronized, context) else ():
        if 0 < (held := context.state.chambers[event.seat][flavor]) <= most:
            yield Added(event.seat, flavor, 1)
            yield Hadronized(event.seat, flavor, held + 1)


def prism(event: Hadronized, state: State, context: ModContext, quarks: int) -> Events:
    for flavor in sorted(state.superposition) if is_first(Hadronized, context) else ():
        if flavor != event.flavor and (held := context.state.chambers[event.seat][flavor]):
            yield Added(event.seat, flavor, quarks)
            yield Hadronized(event.seat, flavor, held + quarks)


def lens(event: Appeared, state: State, context: ModContext, flavors: int) -> Shifted | None:
    piles = [max(column) for column in zip(*state.chambers, strict=True)]
    ranked = sorted(Flavor, key=lambda flavor: -piles[flavor])
    wanted = [flavor for flavor in ranked[:flavors] if piles[flavor]]
    quark = (*wanted, *(flavor for flavor in ranked if flavor in state.superposition and flavor not in wanted))[:3]
    return None if set(quark) == set(state.superposition) else Shifted(quark)


def zeno(event: Collapsed, state: State, context: ModContext, rest: int) -> list[object]:
    held = state.chambers[event.seat]
    match = max(state.superposition, key=held.__getitem__)
    is_ready = state.turn >= context.memory.get(key := f"zeno {context.seat}", 0)
    if held[event.flavor] or not held[match] or not is_ready:
        return []
    context.memory[key] = state.turn + (rest + 1) * len(state.scores)
    return [Collapsed(event.seat, match)]


def long_shot(event: Hadronized, state: State, seat: int) -> bool:
    others = [flavor for flavor in state.superposition if flavor != event.flavor]
    return event.seat == seat and len(others) == 2 and not any(state.chambers[seat][flavor] for flavor in others)


def is_certain(event: Collapsed, state: State, seat: int) -> bool:
    held = state.chambers[event.seat]
    return seat == state.active and all(held[each] > (each == event.flavor) for each in state.superposition)


def entangle(event: Hadronized, state: State, context: ModContext, quarks: int) -> Events:
    for rival in range(len(state.scores)) if is_first(Hadronized, context) else ():
        if rival != event.seat and (held := context.state.chambers[rival][event.flavor]):
            yield Added(rival, event.flavor, quarks)
            yield Tunneled(rival, event.seat, event.flavor, held + quarks)


def mirror(event: Collapsed, state: State, context: ModContext, quarks: int) -> Added:
    return Added(context.seat, event.flavor, quarks)


def interference(event: Tunneled, state: State, context: ModContext, quarks: int) -> Events:
    for flavor in sorted(state.superposition) if is_first(Tunneled, context) else ():
        if flavor != event.flavor and (held := context.state.chambers[event.from_][flavor]):
            yield Added(event.from_, flavor, quarks)
            yield Tunneled(event.from_, event.to, flavor, held + quarks)


# fmt: off
CAPACITOR = lasting(
    N_("capacitor"), "⌁ 05-35 30-39 60-69 65-95",  # Translators: an upgrade's name, as is each single word here.
    # Translators: a card's text, in about 70 cells. Each place in this file is a number, and 4+ is "4 or more quarks".
    N_("A hadron of 4+ spends your charge, and scores +50% for each."),
    discharge, lambda event, state, seat: is_mine_from(event, state, seat, 4) and state.badge(CHARGE, seat), {},
    after=Hadronized, order=Timing.MULTIPLIES, badge=CHARGE,
)

UPGRADES = [
    lasting(N_("vault"), "Ω 20-00-09-29 70-90-99-79 35o65",
            N_("Your piles of {least} or more cannot be stolen."),
            lambda event, state, context: CANCEL,
            lambda event, state, seat, least: event.from_ == seat and event.count > least,
            {"least": (4, 3)}, HOARD, 10, before=Tunneled),
    lasting(N_("accretion"), "Λ 00~35 09~35 35o95",
            N_("Each turn, your largest pile grows by {quarks}, if it has {least}+."),
            grow, is_my_turn_with_pile,
            {"least": (2, 2), "quarks": (1, 2)}, HOARD, 14, after=Appeared),
    lasting(N_("critical-mass"), "Ψ 25o75 00-25 09-25 75-90 75-99",
            N_("Hadrons of {least} or more score ×{times}."),
            multiply, is_mine_from, {"least": (5, 5), "times": (3, 4)}, HOARD, 27, after=Hadronized,
            order=Timing.MULTIPLIES),
    lasting(N_("remnant"), "R 05-45-90 45:99",
            N_("A hadron of {least}+ leaves {baryons} baryons, which score too."),
            remnant, is_mine_from, {"least": (4, 4), "baryons": (2, 4)}, HOARD, 15, after=Hadronized,
            order=Timing.FOLLOWS),
    lasting(N_("dividend"), "% 09-99 29-25 59-52 89-80",
            N_("Each turn, score {points} for each of your piles of 3+."),
            dividend, is_my_turn, {"points": (4, 6)}, HOARD, 20, after=Appeared),
    lasting(N_("crucible"), "* 05-95 20-79 29-70",
            N_("A stolen pile gains {quarks}, and joins your largest other pile."),
            crucible, i_steal, {"quarks": (2, 4)}, HOARD, 17, after=Tunneled, order=Timing.MULTIPLIES, unlock=6),
    lasting(N_("monopole"), "N 35o65 05:35 65:95",
            N_("Hadrons of {least}+ score {points} for each other flavor you lack."),
            monopole, is_mine_from, {"least": (4, 4), "points": (3, 5)}, HOARD, 11, after=Hadronized),
    lasting(N_("singularity"), "@ 00~45 09~45 90~45 99~45",
            N_("Your piles of up to {most} join each hadron of {least}+."),
            singularity, is_mine_from, {"least": (4, 4), "most": (1, 2)}, HOARD, 13, before=Hadronized, unlock=18),
    lasting(N_("pressure"), "P 00-45-09 90-55-99",
            N_("Each turn, gain {charges} charge if you have a pile of {least}+."),
            charge, is_my_turn_with_pile,
            {"least": (3, 3), "charges": (1, 2)}, HOARD, 22, after=Appeared, brings="capacitor"),

    lasting(N_("toll"), "$ 05-95 50-59",
            N_("A steal scores {points} for each quark that it takes."),
            toll, i_steal, {"points": (1, 2)}, THIEF, 12, after=Tunneled),
    lasting(N_("lodestone"), "U 10-16-39-69-86-80 13~83",
            N_("Each steal brings {quarks} more quarks."),
            lodestone, i_steal, {"quarks": (2, 3)}, THIEF, 19, after=Tunneled),
    lasting(N_("fence"), "F 00-15-09 15@85 90-85-99",  # Translators: one who sells what is stolen.
            N_("A steal that makes a pile of {pile}+ scores it at once."),
            fence, i_steal, {"pile": (6, 5)}, THIEF, 17, after=Tunneled, order=Timing.FOLLOWS),
    lasting(N_("getaway"), "» 00-35-09 40-75-49 75:95",
            N_("After a steal of {least} or more, take another turn."),
            getaway, is_my_turn, {"least": (4, 3)}, THIEF, 14, before=Appeared),
    lasting(N_("static"), "§ 00-44-26-99",  # Translators: static electricity.
            N_("Each steal gives {charges} charge."),
            charge, i_steal, {"charges": (1, 2)}, THIEF, 19, after=Tunneled, brings="capacitor"),
    lasting(N_("siphon"), "S 00-09 90-99 05~95",
            N_("A steal also takes {share}% of that rival's points."),
            siphon, i_steal, {"share": (8, 15)}, THIEF, 25, after=Tunneled),
    lasting(N_("dragnet"), "# 03-93 06-96 30-39 60-69",
            N_("A steal takes their piles of up to {most} too, as twice as many."),
            dragnet, i_steal, {"most": (1, 2)}, THIEF, 9, after=Tunneled, unlock=3),
    lasting(N_("decoy"), "? 05:45 45-90 45-99",
            N_("If your steal misses, steal {quarks} from a pile of {least}+."),
            decoy, a_rival_misses, {"quarks": (2, 2), "least": (3, 2)}, THIEF, 20, after=Collapsed),
    lasting(N_("recoil"), "« 90-45-99 45~05",
            N_("When you are stolen from, score {points} for each quark lost."),
            toll, lambda event, state, seat: event.from_ == seat, {"points": (3, 5)}, THIEF, 12, after=Tunneled,
            unlock=12),

    lasting(N_("spark"), "Δ 19-50-99-19",
            N_("Mesons and baryons score {points} more."),
            score, is_mine_up_to, {"most": (3, 3), "points": (8, 13)}, SWARM, 11, after=Hadronized),
    lasting(N_("cascade"), "≡ 05-35-62-90 35-68-99 62-94 68-96",
            N_("Hadrons score a bonus that grows by {points} each time."),
            cascade, is_mine, {"points": (3, 5)}, SWARM, 20, after=Hadronized, badge="cascade"),
    lasting(N_("encore"), "∞ 05o45 45o95",
            N_("After a hadron of up to {most} quarks, take another turn."),
            encore, is_my_turn, {"most": (3, 4)}, SWARM, 13, before=Appeared),
    lasting(N_("fission"), "Y 05-45 45-90 45-99",
            N_("After a hadron, your other piles grow by {quarks}."),
            fission, is_mine, {"quarks": (3, 4)}, SWARM, 19, after=Hadronized, order=Timing.FOLLOWS),
    lasting(N_("spectrum"), "Σ 05-35 35~90 35~95 35~99",
            N_("Hadrons score {points} for each flavor that you still hold."),
            spectrum, is_mine, {"points": (3, 5)}, SWARM, 19, after=Hadronized),
    lasting(N_("shower"), "∴ 50-09 50-39 50-69 50-99",  # Translators: of particles.
            N_("A hadron matches and scores your piles of up to {most}."),
            shower, is_mine, {"most": (3, 5)}, SWARM, 12, after=Hadronized, order=Timing.FOLLOWS, unlock=9),
    lasting(N_("triplet"), "3 30o60 09o39 69o99",
            N_("Baryons score ×{times}."),
            multiply, lambda event, state, seat: event.seat == seat and event.count == 3,
            {"times": (5, 8)}, SWARM, 19, after=Hadronized, order=Timing.MULTIPLIES),
    lasting(N_("relay"), "± 05@45 55@95",  # Translators: the electrical part.
            N_("Each meson or baryon gives {charges} charge."),
            charge, is_mine_up_to, {"most": (3, 3), "charges": (3, 5)}, SWARM, 14, after=Hadronized,
            order=Timing.FOLLOWS, brings="capacitor", unlock=24),

    lasting(N_("lens"), "O 00-50-95 09-59-95 50-59",
            N_("Each turn, the left quark fits the table's {flavors} largest piles."),
            lens, is_my_turn, {"flavors": (2, 3)}, BEND, 14, after=Appeared, order=Timing.FOLLOWS),
    lasting(N_("prism"), "V 29-50-89-29 05~35 75~95",
            N_("A hadron adds {quarks} to the quark's other piles, and scores them."),
            prism, is_mine, {"quarks": (1, 2)}, BEND, 21, after=Hadronized, order=Timing.FOLLOWS),
    lasting(N_("zeno"), "Z 00-90-09-99",  # Translators: after the quantum Zeno effect.
            N_("A miss matches instead, if it could. Then this rests {rest} turns."),
            zeno, is_my_turn, {"rest": (4, 2)}, BEND, 23, before=Collapsed),
    lasting(N_("long-shot"), "⅓ 05:75 75o95",
            N_("A hadron scores ×{times} if its quark had only that one match."),
            multiply, long_shot, {"times": (3, 4)}, BEND, 16, after=Hadronized, order=Timing.MULTIPLIES, unlock=15),
    lasting(N_("certainty"), "! 00-55 05-55 09-55 55-95",
            N_("A pick that is sure to match gives {charges} charge."),
            charge, is_certain, {"charges": (2, 3)}, BEND, 20, after=Collapsed, brings="capacitor"),
    lasting(N_("entangle"), "& 00~99 09~90",
            N_("A hadron steals each rival's pile of its flavor, plus {quarks}."),
            entangle, is_mine, {"quarks": (2, 4)}, BEND, 12, after=Hadronized, order=Timing.FOLLOWS),
    lasting(N_("mirror"), "M 50:59 05-30 95-70 05-39 95-79",
            N_("If your steal misses, you gain {quarks} of that flavor too."),
            mirror, a_rival_misses, {"quarks": (3, 4)}, BEND, 11, after=Collapsed),
    lasting(N_("heavy-water"), "H 00-09 90-99 05@95",
            N_("Top and bottom hadrons score ×{times}."),
            multiply, lambda event, state, seat: event.seat == seat and event.flavor >= Flavor.TOP,
            {"times": (2, 3)}, BEND, 13, after=Hadronized, order=Timing.MULTIPLIES),
    lasting(N_("vacuum"), "Ø 25o75 09-90",
            N_("When you observe a quark and miss, gain {charges} charge."),
            charge, i_miss, {"charges": (5, 7)}, BEND, 8, after=Collapsed, brings="capacitor", unlock=30),
    lasting(N_("interference"), "≈ 02~92 07~97",
            N_("A steal adds {quarks} to the quark's other piles, and steals them."),
            interference, i_steal, {"quarks": (2, 3)}, BEND, 19, after=Tunneled, unlock=21),
]
# fmt: on
