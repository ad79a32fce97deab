"""Your finished games, for a person to read."""

from rich.cells import cell_len, set_cell_size
from rich.text import Text

from hadronize.core.rules import Json
from hadronize.core.table import short_name
from hadronize.core.wording import counted
from hadronize.games import GAMES
from hadronize.games.view import bar, heading


def _opponent(row: Json) -> str:
    return short_name(GAMES[row["game"]].opponent(row["kind"]))


def stats_page(stats: Json) -> list[Text]:
    if not stats["finished"]:
        return [Text("No finished games yet. Play one with 'hadronize'.")]
    results = f"{counted(stats['wins'], 'win')}, {counted(stats['draws'], 'draw')}"
    lines = [Text(f"{counted(stats['finished'], 'finished game')}: {results}.", "bold")]
    if stats["helped"]:
        lines.append(Text(f"With hints or undo: {stats['helped']}.", "faint"))
    if stats["shared"]:
        lines.append(
            Text(
                f"With several people at this keyboard, so not counted as won or lost: {stats['shared']}.",
                "faint",
            )
        )
    width = min(30, max((cell_len(_opponent(row)) for row in stats["opponents"]), default=0))
    for game in GAMES.values():
        rows = [row for row in stats["opponents"] if row["game"] == game.name]
        lines += [Text(), heading(f"{game.title}, against")] if rows else []
        for row in rows:
            rate = row["wins"] / row["games"]
            kind = set_cell_size(_opponent(row), width)
            lines.append(
                Text.assemble(
                    "  ",
                    (kind, "name"),
                    "  ",
                    bar(rate, 10),
                    f" {rate:4.0%}  won {row['wins']} of {row['games']}",
                )
            )
    return lines
