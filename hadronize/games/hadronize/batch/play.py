"""The loop."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from hadronize.core.game import Outcomes
from hadronize.games.hadronize.array_network import Array
from hadronize.games.hadronize.batch.bots import States, moves_of
from hadronize.games.hadronize.batch.deals import below, distinct, openings, superpositions
from hadronize.games.hadronize.lookahead import observe, turn_luck

LUCK_ROWS = 256  # Games at a time. Luck looks at up to 120 choices in each, so more would leave the cache.


def play_many(
    seeds: Array, seating: Array, kinds: Sequence[str], settings: Mapping[str, Any], *, luck: bool
) -> Outcomes:
    (count, seats), target, limit = seating.shape, settings["target"], settings["turn_limit"]
    outcomes = Outcomes(np.full(count, -1), np.full(count, limit), np.zeros((count, seats)) if luck else None)
    bots = sorted(set(kinds))
    seated = np.array([bots.index(kind) for kind in kinds])[seating]

    counters, deal_of = distinct(seeds.astype(np.uint32))
    chambers = openings(counters, seats, settings["opening"])[deal_of]
    scores, flavors = np.zeros((count, seats), np.int16), superpositions(counters)[deal_of]
    states = States(chambers, scores, flavors, np.zeros(count, np.int64), np.ones(count, np.int16), 0, target, limit)
    games, counters = np.arange(count), counters[deal_of]  # Of the games that are still going.
    for turn in range(1, limit + 1):
        if not len(games):
            break
        active, moves = states.active, moves_of(states, bots, seated[games, states.active])
        counters, deal_of = distinct(counters)
        collapsed = states.flavors[np.arange(len(games)), below(counters, 3)[deal_of]]
        if outcomes.luck is not None:
            outcomes.luck[games] += _luck(states, moves, collapsed)
        observe(states.chambers, states.scores, moves, collapsed, active)

        won = states.scores[:, active] >= target
        outcomes.winners[games[won]], outcomes.turns[games[won]] = active, turn
        states = states._replace(
            flavors=superpositions(counters).take(deal_of, axis=0),
            last_moves=moves,
            turns=states.turns + 1,
            active=turn % seats,
        )
        counters = counters[deal_of]
        if won.any():
            going = np.flatnonzero(~won)
            states, games, counters = states.only(going), games[going], counters[going]
    return outcomes


def _luck(states: States, moves: Array, collapsed: Array) -> Array:
    observers, parts = (moves - states.active) % states.scores.shape[1], []
    for rows in np.array_split(np.arange(len(moves)), len(moves) // LUCK_ROWS + 1):
        dealt, collapse = turn_luck(
            states.only(rows).from_mover(), observers[rows], collapsed[rows], states.turns[rows] == states.turn_limit
        )
        parts.append(dealt + collapse)
    return np.roll(np.concatenate(parts), states.active, axis=1)
