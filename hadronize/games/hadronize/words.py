"""Hadronize's terms, and what a choice could do, in words."""

from collections.abc import Callable
from typing import NamedTuple

from hadronize.core.rules import Rules
from hadronize.core.text import Text, say
from hadronize.games.hadronize.preview import Outcome, upgraded_worth
from hadronize.games.hadronize.state import PAIRS, Flavor, State
from hadronize.games.view import View

UNITS = ("", "hen", "do", "tri", "tetra", "penta", "hexa", "hepta", "octa", "ennea")
TENS = ("", "deca", "icosa", "triaconta", *(f"{unit}conta" for unit in UNITS[4:]))
ONE_QUARK = ("an {flavor}", "a {flavor}", "a {flavor}", "a {flavor}", "a {flavor}", "a {flavor}")  # By flavor.
QUARK_LETTERS = "abc"  # What the quarks of a beam are called in plain text.
COLLECTED = range(2, 11)  # The sizes in the collection. The last stands for any larger one too.
BIG = 10  # Points.


class DeedWords(NamedTuple):
    role: str
    label: str  # For the mover.
    others_label: str
    others_shortest: str
    yours: str
    theirs: str


DEEDS = {
    "keep": DeedWords("faint", "stays", "stays", "stays", "you keep it", "{player} keeps it"),
    "score": DeedWords(
        "good", "score {n}", "P{key} scores {n}", "P{key}+{n}", "you [good]score {n}[/]", "{player} [good]scores {n}[/]"
    ),
    "steal": DeedWords(
        "accent",
        "steal {n}",
        "P{key} steals {n}",
        "P{key}+{n}",
        "you [accent]steal {n}[/]",
        "{player} [accent]steals {n}[/]",
    ),
    "gain": DeedWords(
        "accent",
        "gain {n}",
        "P{key} gains {n}",
        "P{key}+{n}",
        "you [accent]gain {n}[/]",
        "{player} [accent]gains {n}[/]",
    ),
    "lose": DeedWords(
        "bad", "lose {n}", "P{key} loses {n}", "P{key}-{n}", "you [bad]lose {n}[/]", "{player} [bad]loses {n}[/]"
    ),
    "drop": DeedWords(
        "bad", "drop {n}", "P{key} drops {n}", "P{key}-{n}", "you [bad]drop {n}[/]", "{player} [bad]drops {n}[/]"
    ),
}


def hadron_name(size: int) -> str:
    if size <= 3:
        return ("lone quark", "meson", "baryon")[size - 1]
    if size >= 100:
        return f"{size}-quark hadron"
    prefix = (UNITS[size % 10] + TENS[size // 10]).replace("iicosa", "icosa").replace("aicosa", "acosa")
    return prefix.replace("oicosa", "ocosa") + "quark"


def collected(flavor: Flavor, size: int) -> str:
    """A hadron's name in the collection."""
    return f"{flavor.word} {hadron_name(size) if size < COLLECTED[-1] else 'giant'}"


def hadron(size: int) -> str:
    """Its name in a sentence."""
    name = hadron_name(size)
    return f"an {name}" if name.startswith(("octa", "ennea", "icosa")) else f"a {name}"


def colored(flavor: Flavor) -> Text:
    return Text.assemble((flavor.word, f"hue.{flavor:d}"))


def slashed(flavors: tuple[Flavor, ...]) -> Text:
    """A quark of the beam, inside a sentence."""
    return Text("/").join(map(colored, sorted(flavors)))


def either(flavors: tuple[Flavor, ...]) -> Text:
    first, second, third = map(colored, flavors)
    return say("{first}, {second} or {third}", first=first, second=second, third=third)


def pile_worth(state: State, count: int) -> int | None:
    """What a match would score with that pile. None where that is only its size, and so goes without saying."""
    return state.worth(count + 1) if count and state.scoring == PAIRS else None


def is_big(state: State, count: int) -> bool:
    """Whether a hadron of that many quarks is worth making much of."""
    return state.scoring == PAIRS and state.worth(count) >= BIG


def seats_worth(rules: Rules[State], state: State, seat: int, flavor: Flavor) -> int:
    """As `pile_worth`, with the seat's lasting cards counted, and 0 for none."""
    if not (plain := pile_worth(state, state.chambers[seat][flavor]) or 0) or not state.extras.in_play(seat):
        return plain
    return plain if rules.over(state) or (worth := upgraded_worth(rules, state, seat, flavor)) is None else worth


def holding(rules: Rules[State], state: State, seat: int) -> str:
    piles = (
        (count, flavor.word, seats_worth(rules, state, seat, flavor))
        for flavor, count in zip(Flavor, state.chambers[seat], strict=True)
    )
    told = (f"{count} {word}" + (f" (worth {worth})" if worth else "") for count, word, worth in piles if count)
    return ", ".join(told) or "nothing"


def labels(ahead: Outcome | None, mover: int, key: Callable[[int], int]) -> list[Text]:
    """An outcome in a few words, from the fullest form to the shortest. Another player goes by their key."""
    if ahead is None:
        return [Text.assemble((words, "faint")) for words in ("up to the mods", "?")]
    parts, shortest = [], []
    for seat, verb, count in ahead.deeds:
        deed, own = DEEDS[verb], seat == mover or verb == "keep"
        role = deed.role if own else "bad"
        parts.append(Text((deed.label if own else deed.others_label).format(n=count, key=key(seat)), role))
        tight = deed.label.replace(" ", "") if own else deed.others_shortest
        shortest.append(Text(tight.format(n=count, key=key(seat)), role))
    if not parts:
        parts, shortest = [Text("nothing", "faint")], [Text("nothing", "faint")]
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
    whole, endings = Text(", ").join(parts), [("", "")]
    if ahead.winner is not None:
        endings = [(", win!", "gold"), ("★", "gold")] if ahead.winner == mover else [(", lose", "bad"), ("!", "bad")]
    elif ahead.mover == mover:
        endings = [(", again", "")]
    starts = [whole, parts[last]]
    taken = {verb: count for seat, verb, count in ahead.deeds if seat == mover}
    if taken.keys() >= {"score", "steal"} and ahead.contested_by is None:  # Neither should hide the other.
        both = (("+{score}", "good"), (" steal {steal}", "accent"))
        starts.insert(1, Text.assemble(*((form.format(**taken), role) for form, role in both)))
    forms = [Text.assemble(start, ending) for start in starts for ending in endings]
    return [*forms, *starts, shortest[last]]


def if_observing(view: View[State], seat: int) -> Text:
    return view.about(seat, "If you observe it", "If {player} observes it")


def outcome_sentence(ahead: Outcome | None, mover: int, view: View[State]) -> Text:
    if ahead is None:
        return Text("up to the mods", "faint")
    clauses = [view.about(seat, DEEDS[verb].yours, DEEDS[verb].theirs, n=count) for seat, verb, count in ahead.deeds]
    if ahead.winner is not None:
        clauses.append(view.about(ahead.winner, "you [gold]win[/]!", "{player} [gold]wins[/]!"))
    elif ahead.mover == mover:
        clauses.append(Text("another turn"))
    line = Text(", ").join(clauses or [Text("nothing")])
    if ahead.contested_by is not None:
        return view.about(
            ahead.contested_by, "{outcome}, if you let it", "{outcome}, if {player} lets it", outcome=line
        )
    return say("{outcome}[faint] ({mods})[/]", outcome=line, mods=", ".join(ahead.mods)) if ahead.mods else line
