"""Play a real game on a pseudo-terminal, and draw its screen as docs/game.svg. POSIX only."""

import io
import os
import sys
import tempfile
from pathlib import Path

from rich.console import Console
from rich.style import Style
from rich.terminal_theme import MONOKAI
from rich.text import Text

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT))

from tests.pseudo_terminal import Terminal  # noqa: E402

TABLE = ("-s", 8, "-p", "You:human", "-p", "Bohr:expert", "-p", "Curie:bot", "--speed", "instant", "--theme", "dark")
MOVES = "11111"


def main() -> None:
    with tempfile.TemporaryDirectory() as os.environ["HADRONIZE_HOME"]:
        game = Terminal(*TABLE, size=(80, 22))
        game.expect("Who observes it?")
        for played, move in enumerate(MOVES, 1):
            game.press(move, f"turn {3 * played + 1} ")
            game.expect("Who observes it?")
        console = Console(record=True, width=80, file=io.StringIO())
        for row in range(game.screen.lines):
            line = Text()
            for cell in (game.screen.buffer[row][column] for column in range(80)):
                color = None if cell.fg == "default" else f"#{cell.fg}"
                line.append(cell.data, Style(color=color, bold=cell.bold, reverse=cell.reverse))
            console.print(line, no_wrap=True)
        game.press("q")
        game.wait()
    svg = console.export_svg(title="hadronize", theme=MONOKAI, unique_id="game")
    # Rich points at a font on the web. A picture should need nothing but itself.
    start, end = svg.index("@font-face"), svg.index(".game-matrix")
    (ROOT / "docs/game.svg").write_text(svg[:start] + svg[end:], encoding="utf-8")


if __name__ == "__main__":
    main()
