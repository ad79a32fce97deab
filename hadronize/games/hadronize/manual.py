"""Hadronize's rules, for a person to read."""

from collections.abc import Mapping
from typing import Any

from hadronize.core.text import Text, heading, say
from hadronize.games.hadronize.state import Flavor
from hadronize.games.hadronize.words import colored

EXAMPLES = (
    "The quark is {up}, {charm} or {top}. You hold 2 {charm}. Bob holds 3 {top}.",
    "  You observe {charm}: your 2 and the new one [good]score 3[/], a baryon.",
    "  You observe {top}: you hold none, so you keep it.",
    "  Bob observes {top}: you [accent]steal 4[/], his 3 and the new one.",
    "  Bob observes {up}: he holds none, so he keeps it.",
)


VARIANTS = {
    "beam": "Pick one of the quarks on offer, and who observes it. The others wait.",
    "scoring": "Each pair scores: 2 quarks make 1, 3 make 3, 4 make 6, 5 make 10, 6 make 15.",
}


def intro(target: int) -> list[str]:
    return [
        "Pick who observes each new quark. It becomes one of three flavors, at random.",
        "Pick yourself: if you hold that flavor, you score them all. Else you keep it.",
        f"Pick a rival: if they hold it, you steal them all. Else they keep it. {target} wins.",
    ]


def rules(settings: Mapping[str, Any], *, by_pairs: bool) -> list[Text]:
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
        Text("  If nothing there matches it, it stays in that chamber."),
        Text(
            "  If it matches quarks in your chamber, they all hadronize: you score 1 for each pair."
            if by_pairs
            else "  If it matches quarks in your chamber, they all hadronize: you score 1 for each."
        ),
        Text("  If it matches a rival's quarks, they all tunnel to your chamber: you steal them."),
        Text("Stolen quarks score only when you match them on a later turn."),
        Text(),
        heading("Examples"),
        *(say(example, up=up, charm=charm, top=top) for example in EXAMPLES),
        Text(),
        heading("Hadrons"),
        Text("2 quarks are a meson, 3 a baryon, 4 a tetraquark, 5 a pentaquark, and so on."),
    ]
