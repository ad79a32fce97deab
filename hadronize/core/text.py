"""Words for a player: whole sentences with named places, whose parts have roles such as a name, good or bad."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import Final

from hadronize.core.language import chosen, tr

Span = tuple[str, str]  # Some words, and their role.
MARKUP = re.compile(r"\[([a-z.\d]+|/)\]|\{(\w+)(?::([^}]*))?\}")


class Text:
    """One immutable line. The roles are hue.0 to hue.5, player.0, player.1, name, bold, faint, accent, good, bad, gold,
    line and cursor. A line in the role "copy" is never wrapped, so that it can be pasted.
    """

    __slots__ = ("plain", "spans")

    def __init__(self, words: str = "", role: str = "") -> None:
        self.plain: Final = words
        self.spans: Final[tuple[Span, ...]] = ((words, role),) if words else ()

    @staticmethod
    def assemble(*parts: "str | Span | Text", role: str = "") -> "Text":
        """The parts, joined. A part that has no role of its own takes `role`."""
        spans: list[Span] = []
        for part in parts:
            for words, own in part.spans if isinstance(part, Text) else [(part, "") if isinstance(part, str) else part]:
                if spans and spans[-1][1] == (own or role):
                    spans[-1] = spans[-1][0] + words, own or role
                elif words:
                    spans.append((words, own or role))
        text = Text()
        text.plain, text.spans = "".join([words for words, _ in spans]), tuple(spans)  # type: ignore[misc]
        return text

    def __add__(self, other: "str | Text") -> "Text":
        return Text.assemble(self, other)

    def __len__(self) -> int:
        return len(self.plain)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Text) and self.spans == other.spans

    def __hash__(self) -> int:
        return hash(self.spans)

    def __repr__(self) -> str:
        return f"Text.assemble{self.spans!r}"

    def __getitem__(self, part: slice) -> "Text":
        start, stop, _ = part.indices(len(self))
        return Text.assemble(
            *((words[max(0, start - at) : max(0, stop - at)], role) for at, words, role in self.placed())
        )

    def placed(self) -> Iterator[tuple[int, str, str]]:
        """Each span's starting index, words and role."""
        at = 0
        for words, role in self.spans:
            yield at, words, role
            at += len(words)

    @property
    def cell_len(self) -> int:
        return cell_len(self.plain)

    def join(self, parts: Iterable["Text"]) -> "Text":
        return Text.assemble(*[each for part in parts for each in (self, part)][1:])

    def cut(self, width: int) -> "Text":
        """The text, no wider than that, with an ellipsis in place of what is left out."""
        if self.cell_len <= width:
            return self
        kept = fit(self.plain, width - 1)
        end = len(kept) - (not self.plain.startswith(kept))  # Half of a wide character has become a space.
        return Text.assemble(self[:end], (kept[end:] + "…", self[end:].spans[0][1]))

    def capitalized(self) -> "Text":
        """The text as the start of a sentence. A name or a card is left as it is spelled."""
        if not self.spans or self.spans[0][1]:
            return self
        at = int(self.plain[0] in "¿¡")
        return Text.assemble(self.spans[0][0][: at + 1].upper(), self[min(at + 1, len(self.spans[0][0])) :])


class You(Text):
    """The word for the viewer, in place of a name. In a translation, a verb may have to agree with it."""

    __slots__ = ()
    is_you = True


def say(sentence: str, /, **places: object) -> Text:
    """A message in translation, as in "{player} [good]scored {count}[/].". What fills a place stays text."""
    return filled(tr(sentence), places)


def filled(sentence: str, places: Mapping[str, object]) -> Text:
    """A sentence that is already translated, with its roles applied and its places filled."""
    parts: list[Span | Text] = []
    for words, place, form, role in _parsed(sentence):
        value = places.get(place, words)
        if "|" in form:
            name = value if isinstance(value, Text) else Text(str(value))
            value = name.join(map(Text, chosen(value, form).split("@")))
        if isinstance(value, Text):
            parts.append(Text.assemble(value, role=role) if role else value)
        else:
            parts.append((words if value is words else format(value, form), role))
    return Text.assemble(*parts)


@lru_cache(maxsize=4096)
def _parsed(sentence: str) -> list[tuple[str, str, str, str]]:
    """The sentence's parts, each as (words, place, format, role). Plain words have no place or format."""
    parts, role, at = [], "", 0
    for found in MARKUP.finditer(sentence):
        parts.append((sentence[at : found.start()], "", "", role))
        if found[1]:
            role = found[1].strip("/")
        else:
            parts.append((found[0], found[2], found[3] or "", role))
        at = found.end()
    return [*parts, (sentence[at:], "", "", role)]


def heading(words: str) -> Text:
    return Text(words, "accent")


def bar(share: float, width: int, role: str = "good") -> Text:
    filled = min(width, int(share * width + 1e-9))
    return Text.assemble(("■" * filled, role), ("·" * (width - filled), "faint"))


def first_fitting(width: int, *options: Text) -> Text:
    """The first option that fits the width, or else the last."""
    return next((option for option in options if option.cell_len <= width), options[-1])


def cell_len(words: str) -> int:
    """The width in a terminal. Only for wide and combining characters are Rich's tables loaded."""
    if _is_narrow(words):
        return len(words)
    from rich import cells

    return cells.cell_len(words)


def fit(words: str, width: int) -> str:
    """The words, cut or padded to just that width."""
    if _is_narrow(words):
        return words[: max(0, width)].ljust(width)
    from rich import cells

    return cells.set_cell_size(words, width)


@lru_cache(maxsize=4096)
def _is_narrow(words: str) -> bool:
    return words.isprintable() and all(
        (char < "\u0900" or "\u2010" <= char <= "\u2622" or "\u2800" <= char <= "\u28ff")
        and unicodedata.category(char)[0] != "M"
        and unicodedata.east_asian_width(char) not in "WF"
        for char in words
    )
