"""Playing many games between stock bots to their ends, for the arena."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from hadronize.core.game import Outcomes
from hadronize.games.hadronize.array_network import Array
from hadronize.games.hadronize.batch.bots import States, moves_of
from hadronize.games.hadronize.batch.deals import beams, below, distinct, openings, refilled, superpositions, take_quark
from hadronize.games.hadronize.lookahead import observe, turn_luck
from hadronize.games.hadronize.state import PAIRS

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
    scores, beam = np.zeros((count, seats), np.int16), beams(counters, settings["beam"])[deal_of]
    last_observers, turns = np.zeros(count, np.int64), np.ones(count, np.int16)
    states = States(chambers, scores, beam, last_observers, turns, 0, target, limit, settings["scoring"])
    games, counters = np.arange(count), counters[deal_of]  # These keep only the games that are still going.
    for turn in range(1, limit + 1):
        if not len(games):
            break
        active, moves = states.active, moves_of(states, bots, seated[games, states.active])
        counters, deal_of = distinct(counters)
        flavors, observers = take_quark(states.beam, moves)
        collapsed = flavors[np.arange(len(games)), below(counters, 3)[deal_of]]
        if outcomes.luck is not None:
            outcomes.luck[games] += _luck(states, moves, collapsed)
        observe(states.chambers, states.scores, observers, collapsed, active, pairs=states.scoring == PAIRS)

        won = states.scores[:, active] >= target
        outcomes.winners[games[won]], outcomes.turns[games[won]] = active, turn
        states = states._replace(
            beam=refilled(states.beam, moves, superpositions(counters).take(deal_of, axis=0)),
            last_observers=observers,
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
