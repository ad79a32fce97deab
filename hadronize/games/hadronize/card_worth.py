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
WORTH: dict[str, dict[str, Worth]] = {"standard": {}, "pairs": {}}


def known_names(rules: Rules[State]) -> frozenset[str]:
    """The bundled cards and badges of this game. A user's may have the same names, and do something else."""
    infos = [info for info in rules.mod_infos if info.mod in KNOWN_MODS]
    return frozenset(
        [card.name for info in infos for card in info.cards] + [badge.name for info in infos for badge in info.badges]
    )


def holdings(state: State, known: frozenset[str]) -> Iterator[tuple[int, str, float]]:
    """What the networks cannot see: each with its seat, its name and its amount."""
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
    """The share that each of a holding's two worths has. In a long race, a card counts for less."""
    left = (state.target - max(state.scores)) / (PAIRS_TARGET if state.scoring == PAIRS else TARGET)
    return (left, 1 - left) if left <= 1 else (1 / math.sqrt(left), 0)


def card_logits(state: State, known: frozenset[str]) -> list[float]:
    worths, (early, late), logits = WORTH[state.scoring], stage(state), [0.0] * len(state.scores)
    for seat, name, amount in holdings(state, known):
        at_start, at_end = worths.get(name, (0, 0))
        logits[seat] += amount * (early * at_start + late * at_end)
    return logits
