"""What the bundled cards add to their holder's log-odds of winning. Any other card is left to a search's playouts."""

import math
from collections.abc import Iterator

from hadronize.core.rules import Rules
from hadronize.games.hadronize.state import PAIRS, TARGET, State
from hadronize.mods.events import HAND, IN_PLAY

KNOWN_MODS = ("bosons", "particle-zoo")
PAIRS_TARGET = 30
CROWDED = 4  # A larger hand counts as this.

Worth = tuple[float, float]  # At the start of a game, and at its very end.

# By scoring and holding, as scripts/evaluator/train_cards.py prints it.
WORTH: dict[str, dict[str, Worth]] = {
    "standard": {
        "antiquark": (0.31, 0.49),
        "catalyst": (1.05, 0.63),
        "catalyst in play": (2.2, 0.29),
        "collider": (0.29, 0.45),
        "condensate": (1.41, 0.94),
        "condensate in play": (1.84, 1.69),
        "gluon": (0.27, 0.04),
        "graviton": (0.52, 0.4),
        "graviton+": (0.69, 0.76),
        "hand of 2": (-0.06, 0.0),
        "hand of 3": (0.01, -0.32),
        "hand of 4": (0.0, -0.98),
        "higgs": (0.41, 0.25),
        "magnet": (-0.17, 0.21),
        "magnet in play": (-0.61, -0.07),
        "muon": (0.03, 0.1),
        "muon in play": (-0.07, 0.11),
        "photon": (0.2, 0.38),
        "pion": (0.73, 1.18),
        "tachyon": (0.42, 0.05),
        "trap": (0.37, -0.22),
        "trapped pile": (0.61, 0.42),
        "w-boson": (0.07, 0.23),
        "z-boson": (0.3, 0.03),
    },
    "pairs": {
        "antiquark": (0.16, -0.07),
        "catalyst": (0.84, 0.3),
        "catalyst in play": (1.03, 1.57),
        "collider": (0.1, 0.06),
        "condensate": (0.42, 0.49),
        "condensate in play": (0.45, 1.07),
        "gluon": (0.19, 0.05),
        "graviton": (0.19, 0.1),
        "graviton+": (0.27, 0.27),
        "hand of 2": (-0.1, 0.03),
        "hand of 3": (-0.16, -0.09),
        "hand of 4": (-0.18, -0.56),
        "higgs": (0.38, 0.11),
        "magnet": (0.34, 0.36),
        "magnet in play": (0.33, 0.37),
        "muon": (0.1, 0.08),
        "muon in play": (0.16, 0.17),
        "photon": (0.08, 0.05),
        "pion": (0.22, 0.25),
        "tachyon": (0.24, -0.02),
        "trap": (0.2, 0.23),
        "trapped pile": (0.45, 0.2),
        "w-boson": (0.0, 0.24),
        "z-boson": (0.38, 0.06),
    },
}


def known_names(rules: Rules[State]) -> frozenset[str]:
    """The bundled cards and badges of this game. A user's may have the same names, and do something else."""
    infos = [info for info in rules.mod_infos if info.mod in KNOWN_MODS]
    return frozenset(
        [card.name for info in infos for card in info.cards] + [badge.name for info in infos for badge in info.badges]
    )


def holdings(state: State, known: frozenset[str]) -> Iterator[tuple[int, str, float]]:
    """The cards and badges, which the networks cannot see: each one's seat, name and amount."""
    extras = state.extras
    for place, cards in extras.zones:
        if cards and place[0] in (HAND, IN_PLAY):
            seat, names = int(place[1]), [card for card in cards if card in known]
            for name in names:
                yield seat, name if place[0] == HAND else f"{name} in play", 1
            if place[0] == HAND and names[1:]:  # A full hand draws nothing.
                yield seat, f"hand of {min(CROWDED, len(names))}", 1
    for name, seat, _, flavor in extras.badges:
        if name in known:
            points = state.worth(state.chambers[seat][flavor] + 1)
            yield seat, f"{name} pile", min(1, points / (state.target - state.scores[seat]))


def stage(state: State) -> Worth:
    """The weights of a holding's early and late worth in this state. In a long race, a card counts for less."""
    left = (state.target - max(state.scores)) / (PAIRS_TARGET if state.scoring == PAIRS else TARGET)
    return (left, 1 - left) if left <= 1 else (1 / math.sqrt(left), 0)


def card_logits(state: State, known: frozenset[str]) -> list[float]:
    worths, (early, late), logits = WORTH[state.scoring], stage(state), [0.0] * len(state.scores)
    for seat, name, amount in holdings(state, known):
        at_start, at_end = worths.get(name, (0, 0))
        logits[seat] += amount * (early * at_start + late * at_end)
    return logits
