"""A player's mistakes over many games, as text."""

from pathlib import Path

from hadronize.coach.habits import Habits
from hadronize.core.table import short_name
from hadronize.core.text import Text, bar, heading
from hadronize.core.wording import by_count
from hadronize.games.view import make_view
from hadronize.shell import command, file_word
from hadronize.store.text import STDIN
from hadronize.terminal.pages.review import costly_move


def habits_page(habits: Habits, path: Path) -> list[Text]:
    played = (
        f"{by_count(habits.moves, '1 move', '{count} moves')} in {by_count(habits.games, '1 game', '{count} games')}"
    )
    lines = [
        Text(),
        heading(f"Review of {short_name(habits.player)}") + Text.assemble(("  All figures are estimates.", "faint")),
        Text.assemble(f"{played}. A move loses ", (f"{habits.mean_loss:.2%}", "bold"), " of win chance on average."),
        Text(),
    ]
    for aim in habits.lost:
        share = f" {habits.share(aim):4.0%} of the loss, in {by_count(habits.wrong[aim], '1 move', '{count} moves')}"
        lines.append(Text.assemble(f"Wrong {aim:<9}", bar(habits.share(aim), 20, "bad"), share))
    lines += [
        Text(),
        heading("The worst positions"),
        *([] if habits.worst else [Text("None: every move was the best.")]),
    ]
    for number, match, move in habits.worst:
        see = command(
            "replay", "-" if path is STDIN else file_word(path), "--pick", str(number), "--turn", str(move.turn.turn)
        )
        lines += [*costly_move(move, make_view(match.table, match.rules)), Text(f"  {see}", "copy")]
    return [*lines, Text()]
