"""What is printed must be readable, whatever the terminal's background is."""

import pytest

from tests.helpers import run

GAME = ("-s", 5, "-p", "Al:bot", "-p", "Bo:bot", "--speed", "instant")
PAGES = [("rules",), ("bots",), ("stats",), ("puzzles", "--list", 1), ("arena", "ev", "rng", "-n", 20), GAME]


def contrast(*colors):
    def lightness(color):
        parts = [int(color[at : at + 2], 16) / 255 for at in (0, 2, 4)]
        red, green, blue = (part / 12.92 if part < 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in parts)
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05

    darker, lighter = sorted(map(lightness, colors))
    return lighter / darker


@pytest.mark.parametrize("term", ["xterm-256color", "xterm"])
@pytest.mark.parametrize("words", PAGES, ids=str)
def test_words_have_the_terminals_own_ink_or_a_background_of_their_own(terminal, words, term):
    if words == ("stats",):
        run("-s", 5, "-p", "Al:human", "-p", "Bo:bot", typed="1\n" * 99)
    shown = terminal(*words, size=(100, 70), env={"TERM": term})
    assert shown.wait().strip()
    for cell in (cell for row in shown.screen.buffer.values() for cell in row.values()):
        if cell.bg == "default" and cell.fg != "default" and cell.data.strip():
            assert not cell.data.isascii() and min(contrast(cell.fg, paper) for paper in ("000000", "ffffff")) > 3.8
        assert cell.bg == "default" or cell.fg != "default"
