"""Hadronize's terms, and what a choice could do, in words."""

from collections.abc import Callable
from itertools import product
from typing import NamedTuple

from hadronize.core.language import ENGLISH, N_, language, tr
from hadronize.core.retelling import retold
from hadronize.core.rules import Rules
from hadronize.core.text import Text, say
from hadronize.core.wording import by_count, comma, commas
from hadronize.games.hadronize.preview import Outcome, upgraded_worth
from hadronize.games.hadronize.state import PAIRS, Flavor, State
from hadronize.games.view import View

UNITS = ("", "hen", "do", "tri", "tetra", "penta", "hexa", "hepta", "octa", "ennea")
TENS = ("", "deca", "icosa", "triaconta", *(f"{unit}conta" for unit in UNITS[4:]))
QUARK_LETTERS = "abc"  # What the quarks of a beam are called in plain text.
COLLECTED = range(2, 11)  # The sizes in the collection. The last stands for any larger one too.
BIG = 10  # The points from which a hadron is celebrated.

FLAVOR_NAMES = (
    # Translators: the six flavors, without the word "quark". Each heads a column, so keep it to 7 cells if you can.
    N_("flavor::up"),
    N_("flavor::down"),
    N_("flavor::strange"),
    N_("flavor::charm"),
    N_("flavor::top"),
    N_("flavor::bottom"),
)
ONE_QUARK = (
    # Translators: one quark of a flavor. It fills {quark} in "{player} kept {quark}", as do the next five.
    N_("an [hue.0]up[/]"),
    N_("a [hue.1]down[/]"),
    N_("a [hue.2]strange[/]"),
    N_("a [hue.3]charm[/]"),
    N_("a [hue.4]top[/]"),
    N_("a [hue.5]bottom[/]"),
)
# From one quark up: as a label, and in a sentence.
HADRONS = (
    (N_("lone quark"), N_("a lone quark")),
    (N_("meson"), N_("a meson")),
    (N_("baryon"), N_("a baryon")),
    (N_("tetraquark"), N_("a tetraquark")),
    (N_("pentaquark"), N_("a pentaquark")),
    (N_("hexaquark"), N_("a hexaquark")),
    (N_("heptaquark"), N_("a heptaquark")),
    (N_("octaquark"), N_("an octaquark")),
    (N_("enneaquark"), N_("an enneaquark")),
    (N_("decaquark"), N_("a decaquark")),
)


class DeedWords(NamedTuple):
    role: str
    label: str  # For the mover.
    shortest: str
    others_label: str
    others_shortest: str
    yours: str
    theirs: str


# Translators: player number {key} gains {n}. At most 5 cells.
PLUS = N_("cell::P{key}+{n}")
# Translators: player number {key} loses {n}. At most 5 cells.
MINUS = N_("cell::P{key}-{n}")
# Translators: the quark stays where it lands. A "cell" says what a flavor would do, in about 9 cells.
STAYS = N_("cell::stays")
DEEDS = {
    "keep": DeedWords("faint", STAYS, STAYS, STAYS, STAYS, N_("you keep it"), N_("{player} keeps it")),
    "score": DeedWords(
        "good",
        N_("cell::score {n}"),  # Translators: the mover would score {n} points. About 9 cells.
        N_("cell::score{n}"),  # Translators: "score {n}" where there are only 6 or 7 cells.
        N_("cell::P{key} scores {n}"),  # Translators: P2 is player number 2.
        PLUS,
        N_("you [good]score {n}[/]"),
        N_("{player} [good]scores {n}[/]"),
    ),
    "steal": DeedWords(
        "accent",
        N_("cell::steal {n}"),  # Translators: the mover would steal {n} quarks. About 9 cells.
        N_("cell::steal{n}"),  # Translators: "steal {n}" where there are only 6 or 7 cells.
        N_("cell::P{key} steals {n}"),
        PLUS,
        N_("you [accent]steal {n}[/]"),
        N_("{player} [accent]steals {n}[/]"),
    ),
    "gain": DeedWords(
        "accent",
        N_("cell::gain {n}"),  # Translators: the mover would get {n} quarks. About 9 cells.
        N_("cell::gain{n}"),  # Translators: "gain {n}" where there are only 6 or 7 cells.
        N_("cell::P{key} gains {n}"),
        PLUS,
        N_("you [accent]gain {n}[/]"),  # Translators: {n} quarks.
        N_("{player} [accent]gains {n}[/]"),
    ),
    "lose": DeedWords(
        "bad",
        N_("cell::lose {n}"),  # Translators: the mover would lose {n} quarks. About 9 cells.
        N_("cell::lose{n}"),  # Translators: "lose {n}" where there are only 6 or 7 cells.
        N_("cell::P{key} loses {n}"),
        MINUS,
        N_("you [bad]lose {n}[/]"),  # Translators: {n} quarks.
        N_("{player} [bad]loses {n}[/]"),
    ),
    "drop": DeedWords(
        "bad",
        N_("cell::drop {n}"),  # Translators: the mover would lose {n} points. About 9 cells.
        N_("cell::drop{n}"),  # Translators: "drop {n}" where there are only 6 or 7 cells.
        N_("cell::P{key} drops {n}"),
        MINUS,
        N_("you [bad]drop {n}[/]"),  # Translators: you lose {n} points.
        N_("{player} [bad]drops {n}[/]"),
    ),
}
UNKNOWN = N_("up to the mods")  # Translators: the outcome cannot be told, since it depends on the mods.
NOTHING = N_("outcome::nothing")  # Translators: nothing would happen.


def flavor_name(flavor: int) -> str:
    """A flavor's name as it is shown. `Flavor.word` is its id."""
    return tr(FLAVOR_NAMES[flavor])


def hadron_name(size: int) -> str:
    if size <= len(HADRONS):
        return tr(HADRONS[size - 1][0])
    return _greek(size) or by_count(size, "{count}-quark hadron", "{count}-quark hadron")


def hadron(size: int) -> str:
    """A hadron's name with its article, for a sentence."""
    if size <= len(HADRONS):
        return tr(HADRONS[size - 1][1])
    if name := _greek(size):
        return f"an {name}" if name.startswith(("octa", "ennea", "icosa")) else f"a {name}"
    return by_count(size, "a {count}-quark hadron", "a {count}-quark hadron")


def _greek(size: int) -> str:
    """A large hadron's name, built from Greek numerals. Empty in any language but English."""
    if size >= 100 or language() != ENGLISH:
        return ""
    prefix = (UNITS[size % 10] + TENS[size // 10]).replace("iicosa", "icosa").replace("aicosa", "acosa")
    return prefix.replace("oicosa", "ocosa") + "quark"


def collected(flavor: Flavor, size: int) -> str:
    """A hadron's id in the collection, which is stored."""
    return f"{flavor.word} {HADRONS[size - 1][0] if size < COLLECTED[-1] else 'giant'}"


def collected_name(made: str) -> str:
    """The name that is shown for an id from `collected`."""
    for flavor, size in product(Flavor, COLLECTED):
        if collected(flavor, size) == made:
            name = hadron_name(size) if size < COLLECTED[-1] else tr("hadron::giant")
            # Translators: a kind of hadron, such as "charm baryon".
            return tr("collection::{flavor} {hadron}", flavor=flavor_name(flavor), hadron=name)
    return made


def colored(flavor: Flavor) -> Text:
    return Text(flavor_name(flavor), f"hue.{flavor:d}")


def quarks(count: int, flavor: Flavor) -> Text:
    # Translators: some quarks of one flavor, such as "3 charm".
    return say("pile::{count} {flavor}", count=count, flavor=colored(flavor))


def slashed(flavors: tuple[Flavor, ...]) -> Text:
    """A quark of the beam, inside a sentence."""
    return Text("/").join(map(colored, sorted(flavors)))


def either(flavors: tuple[Flavor, ...]) -> Text:
    first, second, third = map(colored, flavors)
    return say("{first}, {second} or {third}", first=first, second=second, third=third)


def is_big(state: State, count: int) -> bool:
    """Whether a hadron of that many quarks is celebrated."""
    return state.scoring == PAIRS and state.worth(count) >= BIG


def pile_worth(rules: Rules[State], state: State, seat: int, flavor: Flavor) -> int:
    """What a match would score with the pile, lasting cards included. 0 unless scoring is by pairs."""
    if state.scoring != PAIRS or not (held := state.chambers[seat][flavor]):
        return 0
    has_upgrades = state.extras.in_play(seat) and not rules.over(state)
    upgraded = upgraded_worth(rules, state, seat, flavor) if has_upgrades else None
    return state.worth(held + 1) if upgraded is None else upgraded


def holding(rules: Rules[State], state: State, seat: int) -> str:
    piles = (
        (quarks(count, flavor).plain, pile_worth(rules, state, seat, flavor))
        for flavor, count in zip(Flavor, state.chambers[seat], strict=True)
        if count
    )
    # Translators: {pile} is such as "3 charm", and a match would score {points} with it.
    told = (tr("{pile} (worth {points})", pile=pile, points=worth) if worth else pile for pile, worth in piles)
    return commas(told) or tr("no quarks::nothing")


def labels(ahead: Outcome | None, mover: int, key: Callable[[int], int]) -> list[Text]:
    """An outcome in a few words, from the fullest form to the shortest. Another player goes by their key."""
    if ahead is None:
        return [Text(words, "faint") for words in (tr(UNKNOWN), "?")]
    parts, shortest = [], []
    for seat, verb, count in ahead.deeds:
        deed, own = DEEDS[verb], seat == mover or verb == "keep"
        role = deed.role if own else "bad"
        parts.append(Text(tr(deed.label if own else deed.others_label, n=count, key=key(seat)), role))
        shortest.append(Text(tr(deed.shortest if own else deed.others_shortest, n=count, key=key(seat)), role))
    if not parts:
        parts, shortest = [Text(tr(NOTHING), "faint")], [Text(tr(NOTHING), "faint")]
    if ahead.contested_by is not None:
        for each in (parts, shortest):
            each[-1] = Text.assemble(each[-1], "?", role=each[-1].spans[0][1])
    # When room is short, one thing that moves quarks or points is left: the mover's score, or else the largest.
    weights = (
        (seat == mover, verb == "score" and count > 2, count, index)
        for index, (seat, verb, count) in enumerate(ahead.deeds)
        if verb != "keep"
    )
    last = max(weights, default=(-1,))[-1]
    starts = [Text(comma()).join(parts), parts[last]]
    taken = {verb: count for seat, verb, count in ahead.deeds if seat == mover}
    if taken.keys() >= {"score", "steal"} and ahead.contested_by is None:  # Neither should hide the other.
        starts.insert(1, say("cell::[good]+{score}[/][accent] steal {steal}[/]", **taken))
    return [*(form for start in starts for form in _with_result(start, ahead, mover)), *starts, shortest[last]]


def _with_result(label: Text, ahead: Outcome, mover: int) -> list[Text]:
    if ahead.winner == mover:
        return [say("cell::{outcome}[gold], win![/]", outcome=label), label + Text("★", "gold")]
    if ahead.winner is not None:
        # Translators: and the mover would lose the game.
        return [say("cell::{outcome}[bad], lose[/]", outcome=label), label + Text("!", "bad")]
    # Translators: and the mover would have another turn.
    return [say("cell::{outcome}, again", outcome=label) if ahead.mover == mover else label]


def if_observing(view: View[State], seat: int) -> Text:
    # Translators: "it" is the new quark. What each flavor would do follows.
    return view.about(seat, "If you observe it", "If {player} observes it")


def outcome_sentence(ahead: Outcome | None, mover: int, view: View[State]) -> Text:
    if ahead is None:
        return Text(tr(UNKNOWN), "faint")
    clauses = [view.about(seat, DEEDS[verb].yours, DEEDS[verb].theirs, n=count) for seat, verb, count in ahead.deeds]
    if ahead.winner is not None:
        clauses.append(view.about(ahead.winner, "you [gold]win[/]!", "{player} [gold]wins[/]!"))
    elif ahead.mover == mover:
        clauses.append(say("another turn"))  # Translators: the mover would move again.
    line = Text(comma()).join(clauses or [say(NOTHING)])
    if ahead.contested_by is not None:
        return view.about(
            ahead.contested_by, "{outcome}, if you let it", "{outcome}, if {player} lets it", outcome=line
        )
    mods = commas(retold(mod, view.owners) for mod in ahead.mods)
    return say("{outcome}[faint] ({mods})[/]", outcome=line, mods=mods) if mods else line
