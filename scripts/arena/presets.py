"""Measure the presets `high-energy` and `cards`, and exit 1 if one misses a target.

    python scripts/dev.py run scripts/arena/presets.py [GAMES] [KEY=VALUE ...]

Settings that follow change both presets, to try another tuning.
"""

import statistics
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import hadronize
from hadronize.games import DEFAULT

bot = hadronize.bot("bot")


class Selfish:
    """It always observes the quark itself, the best one if there are several. It plays cards as `bot` does."""

    def choose(self, state: hadronize.State, context: hadronize.Context) -> int:
        if (move := bot(state, context)) in state.playable.values():
            return move
        piles = state.chambers[state.active]
        values = [sum(state.worth(piles[flavor] + 1) for flavor in quark) for quark in state.beam]
        return 10 * values.index(max(values)) + state.active

    def answer_question(self, state: hadronize.State, context: hadronize.Context) -> int:
        return bot(state, context)


class Drafter:
    """It plays as `bot` does, but drafts at random, so that each card's worth shows."""

    def choose(self, state: hadronize.State, context: hadronize.Context) -> int:
        return bot(state, context)

    def answer_question(self, state: hadronize.State, context: hadronize.Context) -> int:
        is_draft = state.question.text.startswith("Draft")
        return context.random.randrange(len(state.question.options)) if is_draft else bot(state, context)


def naive(state: hadronize.State) -> int:
    return state.active


def cardless(state: hadronize.State) -> int:
    return bot(state)  # Without the context, it has no model to try cards on.


def facts(rules: dict, seed: int) -> dict:
    match = hadronize.play([Drafter, Drafter], seed=seed, **rules)
    events = [event for turn in match.timeline for event in turn.events]
    moved = (event for event in events if isinstance(event, hadronize.Moved))
    return {
        "winner": match.result.winner,
        "turns": match.result.turns,
        "largest": max((event.count for event in events if isinstance(event, hadronize.Hadronized)), default=0),
        "played": [(event.seat, event.card) for event in events if isinstance(event, hadronize.Played)],
        "drafted": {(event.to[1], event.card) for event in moved if event.from_ == "draft" and event.to != "deck"},
    }


def measure(name: str, games: int, changes: dict[str, str]) -> bool:
    preset = DEFAULT.presets[name]
    known = {key: value for key, value in changes.items() if preset.mods or key in DEFAULT.settings}
    rules = {"settings": {**preset.settings, **known}, "mods": preset.mods}
    rates = {}
    entrants = {"naive": naive, "selfish": Selfish, "expert": "expert"} | (
        {"cardless": cardless} if preset.mods else {}
    )
    for label, entrant in entrants.items():
        row = hadronize.run_arena([entrant, "bot"], games=games, seed=1, **rules).entrants[0]
        rates[label] = row.win_rate
        print(f"{name}: {label} wins {row.win_rate:.1%} ({row.ci95[0]:.1%} to {row.ci95[1]:.1%}) against bot")

    with ProcessPoolExecutor() as pool:
        played = list(pool.map(partial(facts, rules), range(games), chunksize=20))
    first = statistics.mean(game["winner"] == 0 for game in played)
    turns, largest = (statistics.mean(game[key] for game in played) for key in ("turns", "largest"))
    print(f"  The first seat wins {first:.1%}. A game has {turns:.1f} turns, and a hadron of {largest:.1f} quarks.")
    if not preset.mods:
        return rates["selfish"] < 0.05
    counts = [sum(seat == each for each, _ in game["played"]) for game in played for seat in (0, 1)]
    five = statistics.mean(count >= 5 for count in counts)
    print(f"  A player plays {statistics.mean(counts):.1f} cards, and five or more in {five:.0%} of games.")
    plays = Counter(card for game in played for _, card in game["played"])
    for card, count in plays.most_common():
        wins = [game["winner"] == seat for game in played for seat, drafted in game["drafted"] if drafted == card]
        print(f"  {card:<12}{count / games:5.2f} plays a game; its drafter wins {statistics.mean(wins):.0%}")
    return rates["naive"] < 0.05 and statistics.mean(counts) >= 5


if __name__ == "__main__":
    count = int(sys.argv[1]) if sys.argv[1:] else 2000
    changed = dict(word.split("=") for word in sys.argv[2:])
    sys.exit(int(not all([measure(name, count, changed) for name in ("high-energy", "cards")])))  # noqa: C419
