"""Hadronize in sentences: what happened, and the rules."""

from collections.abc import Callable, Mapping
from typing import Any

from rich.text import Text

from hadronize.core.rules import Event
from hadronize.games.hadronize.events import Appeared, Collapsed, Hadronized, Tunneled
from hadronize.games.hadronize.state import Flavor, State
from hadronize.games.view import heading
from hadronize.mods.hooks import Modded

UNITS = ("", "hen", "do", "tri", "tetra", "penta", "hexa", "hepta", "octa", "ennea")
TENS = ("", "deca", "icosa", "triaconta", *(f"{unit}conta" for unit in UNITS[4:]))
SUBJECTS = {"collapsed": "quark", "hadronized": "score", "tunneled": "steal", "appeared": "next turn"}


def hadron(size: int) -> str:
    """Its name, with the article."""
    if size <= 3:
        return ("a lone quark", "a meson", "a baryon")[size - 1]
    if size >= 100:
        return f"a {size}-quark hadron"
    prefix = (UNITS[size % 10] + TENS[size // 10]).replace("iicosa", "icosa").replace("aicosa", "acosa")
    prefix = prefix.replace("oicosa", "ocosa")
    return f"{'an' if prefix[0] in 'aeiou' else 'a'} {prefix}quark"


def colored(flavor: Flavor) -> Text:
    return Text.assemble((flavor.word, f"hue.{flavor:d}"))


def either(flavors: tuple[Flavor, ...]) -> Text:
    return Text.assemble(colored(flavors[0]), ", ", colored(flavors[1]), " or ", colored(flavors[2]))


def narrate(before: State, observer: int, events: tuple[Event, ...], name: Callable[[int], Text]) -> list[Text]:
    """One sentence for the move, and one for each thing that a mod did. The past tense suits "You" too."""
    active = before.active
    who = name(active)
    line = (
        Text.assemble(who, " observed ")
        if observer == active
        else Text.assemble(who, " made ", name(observer), " observe ")
    )
    match events:
        case (Collapsed(_, flavor), Hadronized(_, _, count), *rest):
            line += Text.assemble(colored(flavor), " and ", (f"scored {count}", "good"), f": {hadron(count)}.")
        case (Collapsed(_, flavor), Tunneled(_, _, _, count), *rest):
            line += Text.assemble(colored(flavor), " and ", (f"stole {count}", "accent"), ".")
        case (Collapsed(_, flavor), *rest):
            quiet = before.chambers[observer][flavor] == 0
            line += Text.assemble(colored(flavor), ": it stayed." if quiet else ".")
        case _:
            line, rest = line + "the quark.", list(events)
    return [line, *_mod_lines(before, rest, name)]


def _mod_lines(before: State, events: list[Event], name: Callable[[int], Text]) -> list[Text]:
    lines = []
    mod = Text()
    for event in events:
        match event:
            case Modded(title, "cancelled", subject):
                lines.append(Text.assemble((title, "accent"), f" stopped the {SUBJECTS.get(subject, subject)}."))
                continue
            case Modded(title):
                mod = Text.assemble((title, "accent"), ": ")
                continue
            case Collapsed(seat, flavor):
                told = Text.assemble(name(seat), " got one ", colored(flavor), ".")
            case Hadronized(seat, flavor, count):
                told = Text.assemble(name(seat), " ", (f"scored {count}", "good"), f": {hadron(count)}.")
            case Tunneled(source, to, flavor, count):
                told = Text.assemble(name(to), f" took {count} ", colored(flavor), " from ", name(source), ".")
            case Appeared(seat, flavors) if mod and seat == before.active:
                told = Text.assemble(name(seat), " got another turn.")
            case Appeared(seat, flavors) if mod:
                told = Text.assemble("next came ", name(seat), ", with ", either(flavors), ".")
            case _:
                continue
        lines.append(mod + told)
        mod = Text()
    return lines


def intro(target: int) -> list[str]:
    return [
        "Pick who observes each new quark. It becomes one of three flavors, at random.",
        "Pick yourself: if you hold that flavor, you score them all. Else you keep it.",
        f"Pick a rival: if they hold it, you steal them all. Else they keep it. {target} wins.",
    ]


def manual(settings: Mapping[str, Any]) -> list[Text]:
    up, charm, top = (colored(flavor) for flavor in (Flavor.UP, Flavor.CHARM, Flavor.TOP))
    return [
        heading("The goal"),
        Text(
            f"Be the first to {settings['target']} points. Each player has a cloud chamber, which starts with"
            f" {settings['opening']} quarks of six flavors: up, down, strange, charm, top and bottom."
            f" If nobody has won after {settings['turn_limit']} turns, it is a draw."
        ),
        Text(),
        heading("A turn"),
        Text(
            "A new quark appears as three possible flavors. You pick who observes it: anyone, yourself"
            " included. It collapses to one of the three, each equally likely, in the observer's chamber."
        ),
        Text("  No match there      It stays in that chamber."),
        Text("  A match, in yours   They all hadronize: you score 1 for each."),
        Text("  A match, a rival's  They all tunnel to your chamber: you steal them."),
        Text("Stolen quarks score only when you match them on a later turn."),
        Text(),
        heading("Examples"),
        Text.assemble(
            "The quark is ", up, ", ", charm, " or ", top, ". You hold 2 ", charm, ". Bob holds 3 ", top, "."
        ),
        Text.assemble("  You observe ", charm, ": your 2 and the new one ", ("score 3", "good"), ", a baryon."),
        Text.assemble("  You observe ", top, ": you hold none, so you keep it."),
        Text.assemble("  Bob observes ", top, ": you ", ("steal 4", "accent"), ", his 3 and the new one."),
        Text.assemble("  Bob observes ", up, ": he holds none, so he keeps it."),
        Text(),
        heading("Hadrons"),
        Text("2 quarks are a meson, 3 a baryon, 4 a tetraquark, 5 a pentaquark, and so on."),
    ]
