"""Measure what each bundled card is worth to its holder, and print the table for `card_worth.py`.

In each round, `search` plays itself with the worths so far. They are then fitted to what it found later in each game.
"""

import argparse
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from random import Random

import numpy as np

import hadronize
from hadronize.games import DEFAULT
from hadronize.games.hadronize import card_worth
from hadronize.games.hadronize.estimator import HadronizeEstimator, table_odds
from hadronize.search.trial import finish
from hadronize.search.weighing import Weighing

CARDS = DEFAULT.presets["cards"]
TABLES = {  # By scoring: the settings and mods of the games, which take turns.
    "standard": [({}, ["bosons"]), ({}, ["bosons"]), ({"first_cards": 0}, CARDS.mods)],
    "pairs": [(CARDS.settings, CARDS.mods)],
}
STEPS = 100
MEMORY = 0.85  # How much of a later turn's surprise is put down to the turn before.
CARELESS = 0.05  # The share of decisions that are made at random, so that every card gets held.
RIDGE = 0.5  # The penalty that draws a rare holding's two worths together, and a little toward zero.

Sample = tuple[dict[tuple[str, int], float], float, float]  # Holdings and the table's log-odds, and the target.


def play(scoring: str, worths: dict, seed: int) -> list[Sample]:
    """A sample for each turn, from the first seat's side."""
    card_worth.WORTH[scoring], random = worths, Random(seed)
    settings, mods = TABLES[scoring][seed % len(TABLES[scoring])]
    match = hadronize.new_match(2, seed=seed, settings=settings, mods=mods)
    estimator, known, turns = HadronizeEstimator(match.rules), card_worth.known_names(match.rules), {}
    while not match.result:
        state = match.state
        advice = finish(Weighing(estimator, state, STEPS, random, thorough=False).advice())
        if not state.question:
            turns.setdefault(state.turn, (state, advice.chances[advice.best][0]))
        is_careless = random.random() < (0.5 if state.turn == 1 and state.question else CARELESS)
        match.submit(random.choice(list(advice.chances)) if is_careless else advice.best)

    samples, later = [], 0.0
    for state, found in reversed(turns.values()):
        amounts: dict[tuple[str, int], float] = {}
        for seat, name, amount in card_worth.holdings(state, known):
            for part, share in enumerate(card_worth.stage(state)):
                amounts[name, part] = amounts.get((name, part), 0) + amount * share * (1 - 2 * seat)
        first, second = table_odds(state)
        samples.append((amounts, np.log(first / second), found + later))
        later = MEMORY * (later + found - estimator.chances(state)[0])
    return samples


def fit(samples: list[Sample]) -> dict[str, tuple[float, float]]:
    """Logistic regression, by Newton's method."""
    names = sorted({name for amounts, _, _ in samples for name, _ in amounts})
    inputs = np.array(
        [[amounts.get((name, part), 0) for name in names for part in (0, 1)] for amounts, _, _ in samples]
    )
    table, targets = (np.array([sample[index] for sample in samples]) for index in (1, 2))
    worths, ridge = np.zeros(inputs.shape[1]), RIDGE * np.kron(np.eye(len(names)), [[1.2, -1], [-1, 1.2]])
    for _ in range(8):
        chances = 1 / (1 + np.exp(-table - inputs @ worths))
        curvature = (inputs.T * chances * (1 - chances)) @ inputs + ridge
        worths += np.linalg.solve(curvature, inputs.T @ (targets - chances) - ridge @ worths)
    return {name: tuple(np.round(pair, 2).tolist()) for name, pair in zip(names, worths.reshape(-1, 2), strict=True)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, nargs="+", default=[100, 150, 200, 300, 800], help="in each round")
    parser.add_argument("--scoring", nargs="+", choices=TABLES, default=list(TABLES))
    args = parser.parse_args()
    for scoring in args.scoring:
        worths, first = {}, 0
        for games in args.games:
            with ProcessPoolExecutor() as pool:
                played = pool.map(partial(play, scoring, worths), range(first, first + games), chunksize=10)
                worths, first = fit([sample for samples in played for sample in samples]), first + games
        print(f'"{scoring}": {worths},', flush=True)


if __name__ == "__main__":
    main()
