"""Measure the bosons deck in the arena, and exit 1 if it misses a target.

    python scripts/dev.py run scripts/arena/bosons.py [GAMES]

`ev` plays its cards, beside bots that pick as it does and never play one.
"""

import sys
import tempfile
from collections import Counter
from pathlib import Path

import hadronize

ev = hadronize.bot("ev")


def never(state: hadronize.State) -> int:
    return ev(state)  # Without the context, it has no model to try cards on.


def main(games: int = 600) -> int:
    met = True
    for seats in (2, 4, 6):
        table = {"games": games, "seed": 1, "seats": seats}
        cards = hadronize.run_arena(["ev", *[never] * (seats - 1)], mods=["bosons"], **table).entrants[0]
        plain = hadronize.run_arena(["ev", "ev"], **table).mean_turns
        with tempfile.TemporaryDirectory() as folder:
            record = Path(folder, "games.jsonl")
            report = hadronize.run_arena(["ev", "ev"], mods=["bosons"], record=record, **table)
            events = (
                event for match in hadronize.read_records(record) for turn in match.timeline for event in turn.events
            )
            played = Counter(event.card for event in events if isinstance(event, hadronize.Played))

        low, high = cards.ci95
        print(f"{seats} players: it wins {cards.win_rate:.1%} ({low:.1%} to {high:.1%}) of {cards.games} games.")
        print(f"  When all play cards, a game has {report.mean_turns:.1f} turns, against {plain:.1f} without the mod.")
        print(
            "  Played a game:",
            ", ".join(f"{card} {count / report.games:.2f}" for card, count in played.most_common()),
        )
        met &= low > 1 / seats and len(played) == 7 and report.mean_turns <= 1.5 * plain
    return int(not met)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
