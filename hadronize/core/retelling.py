"""Translating English that was worded elsewhere: by a mod, into a record, or by a host.

Records and the protocol are the same in every language, so their sentences come with their places already filled. Each
is recognized among the catalogs' messages, and is filled again in translation.
"""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from hadronize.core.language import ENGLISH, catalog, fill, language, read_catalog
from hadronize.core.names import printable
from hadronize.core.wording import sentences

NAMED_PLACE = re.compile(r"\{([a-z]\w*)(?::[^}]*)?\}")
FORMATTED = re.compile(r"\{(\w+):[^}|]*\}")
MIN_LETTERS = 8  # In one of our own messages with places. A shorter pattern would match unrelated sentences.
NAME_PLACES = ("name", "player", "owner")  # The places that hold what a person has typed.

# The Python file of each mod or game that is not bundled, by its name in a record and by its name as a plug-in.
_sources: dict[str, Path] = {}
_plugin_sources: dict[str, Path] = {}


class Recognized(NamedTuple):
    translation: str
    places: dict[str, str]  # What filled them, in English.


class _Phrasebook(NamedTuple):
    whole: dict[str, str]
    patterns: list[tuple[list[str], str]]  # Each message as its words and places by turns, with its translation.


def add_catalogs(owner: str, plugin: str, source: str | None) -> None:
    """Note where a mod's or a game's catalogs are. They lie beside its code, as shield.es.mo beside shield.py."""
    if source and _sources.get(owner) != Path(source):
        _sources[owner] = _plugin_sources[plugin] = Path(source)
        _recognized.cache_clear()


def unreadable_catalogs(plugin: str) -> str:
    """A line for each damaged catalog of a loaded plug-in. Players just get English, so the author must be told."""
    import glob

    source = _plugin_sources.get(plugin)
    beside = sorted(source.parent.glob(f"{glob.escape(source.stem)}.*.mo")) if source else []
    advice = "Compile it again, from a .po file whose header says charset=UTF-8."
    return "\n".join(f"{path} cannot be read. {advice}" for path in beside if not translations(read_catalog(path)))


def recognize(english: str, owners: Sequence[str] = ()) -> Recognized | None:
    """The message that gave this English. The catalogs of the `owners`, mods or a game, are tried before ours."""
    return None if (code := language()) == ENGLISH else _recognized(english, tuple(owners), code)


def retold(english: str, owners: Sequence[str] = ()) -> str:
    """The English in the current language. Whatever is not recognized stays in English."""
    if language() == ENGLISH:
        return english
    if found := recognize(english, owners):
        places = {key: value if key in NAME_PLACES else retold(value, owners) for key, value in found.places.items()}
        return fill(found.translation, places)
    if "\n" in english:
        return "\n".join(retold(line, owners) for line in english.split("\n"))
    parts = re.split(r"(?<=[.?!]) (?=[A-Z'])", english)
    return sentences(*(retold(part, owners) for part in parts)) if parts[1:] else english


def in_english(shown: str) -> list[str]:
    """The English messages that a label may translate, or else the label. Keys and typed words use the English."""
    return [shown] if (code := language()) == ENGLISH else _originals(code).get(shown, [shown])


@cache
def _originals(code: str) -> dict[str, list[str]]:
    originals: dict[str, list[str]] = {}
    for key, words in translations(catalog(code)).items():
        originals.setdefault(words, []).append(key.rpartition("\x04")[2])
    return originals


@lru_cache(maxsize=4096)
def _recognized(english: str, owners: tuple[str, ...], code: str) -> Recognized | None:
    for source in (*(_sources[owner] for owner in owners if owner in _sources), None):
        book = _phrasebook(source, code)
        if english in book.whole:
            return Recognized(book.whole[english], {})
        for parts, translation in book.patterns:
            if places := _places(parts, english):
                return Recognized(translation, places)
    return None


@cache
def _phrasebook(source: Path | None, code: str) -> _Phrasebook:
    """A catalog's messages, ready to be matched. The patterns with the most words come first."""
    read = read_catalog(source.with_suffix(f".{code}.mo")) if source else catalog(code)
    whole = {key: words for key, words in translations(read).items() if "\x04" not in key}
    patterns = [
        (parts, FORMATTED.sub(r"{\1}", words))  # What fills a place has been formatted already.
        for key, words in whole.items()
        if (parts := NAMED_PLACE.split(key))[1:] and _letters(parts) >= (1 if source else MIN_LETTERS)
    ]
    return _Phrasebook(whole, sorted(patterns, key=lambda pattern: -_letters(pattern[0])))


def translations(read: object) -> dict[str, str]:
    """A catalog's translations, by message, without its plurals.

    gettext has no public way to list them. A plural's key is a tuple, and \\x04 follows a context.
    """
    entries = getattr(read, "_catalog", {}).items()
    return {key: printable(words) for key, words in entries if key and words and isinstance(key, str)}


def _letters(parts: list[str]) -> int:
    return sum(map(str.isalpha, "".join(parts[::2])))


def _places(parts: list[str], english: str) -> dict[str, str] | None:
    """What fills each place of a pattern in the English, or None if the pattern does not match.

    Each place takes as little as it can. A regular expression could take very long over a stranger's text.
    """
    if not (english.startswith(parts[0]) and english.endswith(parts[-1])):
        return None
    places, at = {}, len(parts[0])
    for index in range(1, len(parts), 2):
        words, is_last = parts[index + 1], index == len(parts) - 2
        end = len(english) - len(words) if is_last else english.find(words, at + 1)
        if end <= at:
            return None
        places[parts[index]], at = english[at:end], end + len(words)
    return places
