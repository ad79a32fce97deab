"""Hadronize's rules, for a person to read."""

from collections.abc import Mapping
from typing import Any

from hadronize.core.language import N_, tr
from hadronize.core.text import Text, heading, say
from hadronize.core.wording import by_count, listed, sentences
from hadronize.games.hadronize.state import Flavor
from hadronize.games.hadronize.words import colored, flavor_name

EXAMPLES = (
    N_("The quark is {up}, {charm} or {top}. You hold 2 {charm}. Bob holds 3 {top}."),
    N_("You observe {charm}: your 2 and the new one [good]score 3[/], a baryon."),
    N_("You observe {top}: you hold none, so you keep it."),
    N_("Bob observes {top}: you [accent]steal 4[/], his 3 and the new one."),
    N_("Bob observes {up}: he holds none, so he keeps it."),
)


VARIANTS = {
    # Translators: this and the next should each fit in 78 cells.
    "beam": N_("Pick one of the quarks on offer, and who observes it. The others wait."),
    "scoring": N_("Each pair scores: 2 quarks make 1, 3 make 3, 4 make 6, 5 make 10, 6 make 15."),
}


def intro(target: int) -> list[str]:
    return [
        # Translators: the rules in three lines. Each should fit in 78 cells.
        tr("Pick who observes each new quark. It becomes one of three flavors, at random."),
        tr("Pick yourself: if you hold that flavor, you score them all. Else you keep it."),
        tr("Pick a rival: if they hold it, you steal them all. Else they keep it. {target} wins.", target=target),
    ]


def rules(settings: Mapping[str, Any], *, by_pairs: bool) -> list[Text]:
    flavors = {flavor.word: colored(flavor) for flavor in (Flavor.UP, Flavor.CHARM, Flavor.TOP)}
    position, *examples = (say(example, **flavors) for example in EXAMPLES)
    goal = sentences(
        by_count(settings["target"], "Be the first to {count} points.", "Be the first to {count} points."),
        by_count(
            settings["opening"],
            "Each player has a cloud chamber, which starts with {count} quarks of six flavors: {flavors}.",
            "Each player has a cloud chamber, which starts with {count} quarks of six flavors: {flavors}.",
            flavors=listed(map(flavor_name, Flavor), "and"),
        ),
        by_count(
            settings["turn_limit"],
            "If nobody has won after {number} turns, it is a draw.",
            "If nobody has won after {number} turns, it is a draw.",
            number=settings["turn_limit"],
        ),
    )
    cases = (
        say("If nothing there matches it, it stays in that chamber."),
        say(
            "If it matches quarks in your chamber, they all hadronize: you score 1 for each pair."
            if by_pairs
            else "If it matches quarks in your chamber, they all hadronize: you score 1 for each."
        ),
        say("If it matches a rival's quarks, they all tunnel to your chamber: you steal them."),
    )
    return [
        heading(tr("The goal")),
        Text(goal),
        Text(),
        heading(tr("A turn")),
        say(
            "A new quark appears as three possible flavors. You pick who observes it: anyone, yourself"
            " included. It collapses to one of the three, each equally likely, in the observer's chamber."
        ),
        *(Text("  ") + case for case in cases),
        say("Stolen quarks score only when you match them on a later turn."),
        Text(),
        heading(tr("Examples")),
        position,
        *(Text("  ") + example for example in examples),
        Text(),
        heading(tr("Hadrons")),
        say("2 quarks are a meson, 3 a baryon, 4 a tetraquark, 5 a pentaquark, and so on."),
    ]
