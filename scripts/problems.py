"""Find and prove the forced wins that `hadronize puzzles --lines` sets, and write each game's problems.jsonl.

python scripts/dev.py run scripts/problems.py [COUNT]
"""

import json
import math
import sys
from collections.abc import Iterator
from importlib import import_module
from itertools import count, islice
from pathlib import Path
from random import Random
from typing import Any

import hadronize
from hadronize.core.game import Game
from hadronize.games import GAMES
from hadronize.games.black_hole.endgame import margins_of
from hadronize.games.hadronize.problems import TARGET
from hadronize.search.proof import Proof
from hadronize.session.exercises import problem_match

SURE_CARDS = ("photon", "w-boson", "antiquark", "graviton", "graviton+", "trap", "pion", "gluon", "catalyst", "magnet")
# Each hand is full, so the rival draws no card when stolen from.
RIVALS_HANDS = (["muon"], ["condensate"], ["tachyon"], ["higgs", "muon"], ["z-boson", "muon"])
MOST_STEPS = 4000  # To prove every first move. A person's move is proven as it is made, and must not keep them waiting.
LARGEST_PILE = 5
LEAST_DECISIONS = 3  # Counting only the decisions that a player could get wrong.


def rating(game: Game, stored: list[Any], *, one_start: bool = False) -> int | None:
    """A problem's rating, or None if it is a poor puzzle. It is higher, the less likely random play is to solve it."""
    problem = import_module(game.problems).read(stored, Random(0))
    match = problem_match(game, problem)
    proof, rules = Proof(match.rules, match.state, this_turn=problem.this_turn), match.rules
    if not (starts := proof.winning_moves(match.state)) or proof.steps > MOST_STEPS or (one_start and starts[1:]):
        return None
    own = [state for state, _ in proof.line(match.state) if rules.seat(state) == proof.seat]
    shares = [len(proof.winning_moves(state)) / len(rules.moves(state)) for state in own]
    if sum(share < 1 for share in shares) < LEAST_DECISIONS:
        return None
    return round(250 - 150 * math.log2(math.prod(shares)), -1)


def wins(game: Game, stored: list[Any]) -> bool:
    match = problem_match(game, import_module(game.problems).read(stored, Random(0)))
    return Proof(match.rules, match.state, this_turn=True).wins(match.state)


def with_cards(game: Game, random: Random) -> Iterator[tuple[int, list[Any]]]:
    """Problems with piles from real play, and as many points to get as the cards are sure of. No card is spare."""
    for seed in count():
        played = hadronize.play(["ev", "ev"], seed=seed, settings={"scoring": "pairs", "target": TARGET})
        state = random.choice(played.states[4:-1])
        order = [*state.superposition, *(flavor for flavor in hadronize.Flavor if flavor not in state.superposition)]
        chambers = [[state.chambers[seat][flavor] for flavor in order] for seat in (state.active, 1 - state.active)]
        hand, theirs = sorted(random.sample(SURE_CARDS, random.choice([2, 2, 3]))), random.choice(RIVALS_HANDS)
        rivals_score = random.randrange(TARGET - 6, TARGET)

        def position(need: int, cards: list[str]) -> list[Any]:
            return [chambers, [TARGET - need, rivals_score], [cards, theirs]]  # noqa: B023

        if len(hand) > 2 and {"photon", "w-boson"} <= set(hand):  # Those two alone have hundreds of lines.
            continue
        if max(map(max, chambers)) > LARGEST_PILE:
            continue
        need = next((need for need in range(1, TARGET) if not wins(game, position(need, hand))), TARGET) - 1
        fewer = ([card for card in hand if card != spare] for spare in hand)
        if need < 3 or any(wins(game, position(need, cards)) for cards in fewer):
            continue
        if rated := rating(game, position(need, hand)):
            yield int(rated), position(need, hand)


def endings(game: Game, random: Random) -> Iterator[tuple[int, list[Any]]]:
    """Black Hole endings from sensible but loose play. One rates higher if filling the worst cell is wrong."""
    while True:
        match, cells = hadronize.new_match(2, seed=0, game=game.name), random.choice([6, 7, 7, 8, 8])
        while True:
            worst = [cell for cell, _ in sorted(margins_of(match.state), key=lambda pair: pair[1])]
            if len(worst) == cells:
                break
            match.submit(random.choice(worst[:4]))
        stored = [turn.move for turn in match.timeline]
        if rated := rating(game, stored, one_start=True):
            is_obvious = Proof(match.rules, match.state, this_turn=False).wins_after(match.state, worst[0])
            yield int(rated) + (-100 if is_obvious else 200), stored


def main(wanted: int = 150) -> None:
    for name, find in (("black-hole", endings), ("hadronize", with_cards)):
        found = sorted(islice(find(GAMES[name], Random(1)), wanted))
        path = Path(import_module(GAMES[name].problems).__file__).with_suffix(".jsonl")
        path.write_text("".join(json.dumps(each, separators=(",", ":")) + "\n" for each in found), encoding="utf-8")
        print(f"{name}: {len(found)} problems, rated {found[0][0]} to {found[-1][0]}", flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
