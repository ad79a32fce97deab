"""Breaking lines: at spaces, and between the characters of Japanese or Chinese, which have none."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import pairwise

from hadronize.core.text import Text, cell_len

UNSPACED = re.compile("[\u2e80-\ua4cf\uf900-\ufaff\uff00-\uff9f\U00020000-\U0003ffff]")
# What may not start a line, and what may not end one.
NO_LINE_START = frozenset(
    "。、，．・：；！？）］｝」』】〕〉》〜～ー々ゝゞヽヾ゛゜\u3099\u309a％"
    "ぁぃぅぇぉっゃゅょゎゕゖァィゥェォッャュョヮヵヶ"
    ".,:;!?)]}%…‥’”›"
)
NO_LINE_END = frozenset("（［｛「『【〔〈《([{‘“‹¿¡0123456789")  # A number keeps its counter, as in 3点.


def wrapped(lines: Iterable[Text], width: int, lead: str = "") -> list[Text]:
    """The lines broken to the width. Only the first piece gets the lead; the rest line up under it."""
    indent = cell_len(lead)
    pieces = (piece for line in lines for piece in _broken(line, max(8, width - indent)))
    return [
        Text.assemble((" " * indent if index else lead, "faint"), piece[: len(piece.plain.rstrip())])
        for index, piece in enumerate(pieces)
    ]


def clipped(line: Text, width: int) -> Text:
    """As many whole words as fit, and an ellipsis if any are left out."""
    if line.cell_len <= width:
        return line
    kept = line.plain[: next(_breaks(line.plain, width - 1, fold=False), 0)].rstrip()
    if not kept or cell_len(kept) >= width:
        return line.cut(width)
    return Text.assemble(line[: len(kept)], ("…", line[len(kept) - 1 :].spans[0][1]))


def within(line: Text, width: int, rows: int) -> list[Text]:
    """The line wrapped to the width, and clipped if it takes more than that many rows."""
    lines = wrapped([line], width)
    if not 0 < rows < len(lines):
        return lines[: max(0, rows)]
    start = 0
    for piece in lines[: rows - 1]:
        start = line.plain.index(piece.plain, start) + len(piece)
    rest = line[start:]
    rest = Text.assemble(*((words.replace("\n", " "), role) for words, role in rest.spans))
    return [*lines[: rows - 1], clipped(rest[len(rest) - len(rest.plain.lstrip()) :], width)]


def for_terminal(text: str, width: int) -> str:
    """Break the lines that have Japanese or Chinese, since a terminal could start a row with a full stop."""
    rows = []
    for line in text.split("\n"):
        breaks = _breaks(line, width, fold=False) if UNSPACED.search(line) else ()
        *full, last = (line[start:end] for start, end in pairwise([0, *breaks, len(line)]))
        rows += [*map(str.rstrip, full), last]
    return "\n".join(rows)


@lru_cache(maxsize=1024)
def _broken(line: Text, width: int) -> list[Text]:
    if line.cell_len <= width and "\n" not in line.plain:
        return [line]
    pieces, at = [], 0
    for row in line.plain.split("\n"):
        pieces += [line[at + start : at + end] for start, end in pairwise([0, *_breaks(row, width), len(row)])]
        at += len(row) + 1
    return pieces


def _breaks(line: str, width: int, *, fold: bool = True) -> Iterator[int]:
    """Where each row but the first starts. With `fold`, a word that is wider than a row is broken too."""
    used = 0
    for start, end in pairwise([0, *_word_starts(line), len(line)]):
        word = line[start:end]
        needed = cell_len(word.rstrip())
        if start and used + needed > width:
            used = 0
            yield start
        if needed <= width or not fold:
            used += cell_len(word)
            continue
        for at, char in enumerate(word, start):
            if (
                (cells := cell_len(char))
                and used + cells > width
                and not (char.isspace() and word[: at - start].strip())
            ):
                used = 0
                yield at
            used += cells


def _word_starts(line: str) -> Iterator[int]:
    """The indexes at which a row could start, after the first word."""
    for at in range(len(line) - len(line.lstrip()) + 1, len(line)):
        before, char = line[at - 1], line[at]
        if char.isspace():
            continue
        if before.isspace():
            if not (char in NO_LINE_START and UNSPACED.match(char)):
                yield at
        elif char not in NO_LINE_START and before not in NO_LINE_END and UNSPACED.search(before + char):
            yield at
