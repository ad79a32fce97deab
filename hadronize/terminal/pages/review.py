"""The review of a game: a chart, the costly moves, and luck against play."""

import shutil
from typing import Any

from rich.text import Text

from hadronize.coach.review import Account, Judged, Review, review
from hadronize.core.match import Match
from hadronize.games.view import View, heading
from hadronize.terminal.pages.standings import verdict

LEVELS = "▁▂▃▄▅▆▇█"
ROWS = 9  # An odd number, so that 50% has a row.


def review_page(match: Match, view: View[Any]) -> list[Text]:
    found = review(match)
    width = min(80, shutil.get_terminal_size().columns) - 1
    costly = [move for move in found.moves if move.grade]
    lines = [
        Text(),
        heading("Review") + Text.assemble(("  All figures are estimates.", "faint")),
        verdict(match, view),
    ]
    lines += [Text(), heading("Costly moves"), *([] if costly else [Text("None. Well played, everyone.")])]
    for move in costly:
        lines += _costly(move, view)
    # These two come last, so that they are what stays in view.
    lines += [
        Text(),
        heading("Chance to win, turn by turn"),
        *(_chart if len(view.names) == 2 else _strips)(found, view, width),
        Text(),
        heading("Luck and play"),
    ]
    for seat, account in enumerate(found.accounts):
        lines += _account(account, view.name(seat, style=f"hue.{seat}"), match, seat)
    return [*lines, Text()]


def _sampled(count: int, room: int) -> list[int]:
    """The turns to draw, first and last included."""
    columns = min(count, room)
    return [round(column * (count - 1) / max(1, columns - 1)) for column in range(columns)]


def _strips(found: Review, view: View[Any], width: int) -> list[Text]:
    """A row for each player, since three or more lines on one chart hide each other."""
    names = min(view.name_width, width // 3)
    turns = _sampled(len(found.chances), max(2, width - names - 8))
    lines = []
    for seat, last in enumerate(found.chances[-1]):
        strip = "".join(LEVELS[min(7, int(found.chances[turn][seat] * 8))] for turn in turns)
        lines.append(Text.assemble(view.name(seat, names), " ", (strip, f"hue.{seat}"), f" {last:4.0%}"))
    ticks = "".join(str(turn).ljust(10) for turn in turns[::10])
    return [*lines, Text(f"{'turn'[:names]:<{names}} {ticks.rstrip()}", "faint")]


def _chart(found: Review, view: View[Any], width: int) -> list[Text]:
    """Each player is drawn by seat number, so that color is not the only signal."""
    count, room = len(found.chances), max(2, width - 8)
    step = max(1, min(3, room // count))
    turns = _sampled(count, room)
    lines = []
    for row in reversed(range(ROWS)):
        line = Text.assemble((f"{row / (ROWS - 1):4.0%} │" if row % 2 == 0 else "     │", "faint"))
        for turn in turns:
            seats = [seat for seat, chance in enumerate(found.chances[turn]) if round(chance * (ROWS - 1)) == row]
            mark = Text(" ") if not seats else Text("*") if seats[1:] else Text(str(seats[0] + 1), f"hue.{seats[0]}")
            line += mark + " " * (step - 1)
        line.rstrip()
        lines.append(line)
    spacing = 5 if step > 1 else 10
    ticks = "".join(str(turn).ljust(spacing * step) for turn in turns[::spacing])
    key = [Text.assemble((f"{seat + 1} ", f"hue.{seat}"), view.name(seat)) for seat in range(len(view.names))]
    return [
        *lines,
        Text("     └" + "─" * (len(turns) * step), "faint"),
        Text("turn  " + ticks.rstrip(), "faint"),
        Text("  ").join([*key, Text("* both", "faint")]),
    ]


def _costly(move: Judged, view: View[Any]) -> list[Text]:
    state, played = move.state, move.turn.move
    title = Text.assemble(
        f"Turn {move.turn.turn}, ",
        view.name(move.turn.seat),
        ": ",
        (str(move.grade), "bad"),
        f", {move.loss:.1%} of win chance lost.",
    )
    better = Text.assemble(
        f"  Picked {view.move_name(state, played)} ({move.choices[played]:.1%}). ",
        (f"Better to pick {view.move_name(state, move.best)} ({move.choices[move.best]:.1%}).", "good"),
    )
    position = [Text(f"  {line}") for line in view.position(state)]
    return [Text(), title, *position, better]


def _account(account: Account, name: Text, match: Match, seat: int) -> list[Text]:
    own, others = round(100 * account.own_play), round(100 * account.others_play)
    start, result = round(100 * account.start), round(100 * account.result)
    luck = result - start - own - others  # So that the rounded figures add up too.
    fortune = "very " * (abs(luck) >= 35) + ("lucky" if luck > 0 else "unlucky") if abs(luck) >= 10 else ""
    lost = -account.own_play * len(match.table.players) / 2
    play = (
        "played flawlessly"
        if lost < 0.005
        else "played well"
        if lost < 0.05
        else "slipped a few times"
        if lost < 0.2
        else "made costly mistakes"
    )
    fortune = f"got {fortune}" if fortune else "had even luck"
    if match.rules.over(match.state):
        told = f"{play}, {fortune}, and {'won' if account.result == 1 else 'did not win'}"
    else:
        told = f"{play} and {fortune} {'until the forfeit' if match.result else 'so far'}"
    sentence = Text.assemble(name, f" {told}.")
    sums = f"  Start {start}%, luck {luck:+}, own play {own:+}, others' play {others:+}: {result}%."
    return [sentence, Text(sums, "faint")]
