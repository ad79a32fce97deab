"""Keep the catalogs in step with the code. See docs/languages.md.

python scripts/dev.py run scripts/languages.py          update each .po file, and compile it
python scripts/dev.py run scripts/languages.py CODE     the same, with a new language
"""

import json
import re
import sys
from collections import Counter
from collections.abc import Iterator
from datetime import UTC, datetime
from io import BytesIO
from pathlib import Path

from babel import Locale, UnknownLocaleError
from babel.messages import Catalog, Message
from babel.messages.mofile import write_mo
from babel.messages.pofile import PoFileError, read_po, write_po
from extraction import PACKAGE, template

from hadronize.core.language import PLACE
from hadronize.core.text import MARKUP

LOCALES = PACKAGE / "locales"
DATE = datetime(2026, 12, 30, tzinfo=UTC)  # A fixed one, so that the same messages give the same bytes.


def new_catalog(code: str) -> Catalog:
    title = f"# Hadronize in {Locale.parse(code).english_name}."
    people = dict.fromkeys(("msgid_bugs_address", "last_translator", "language_team"), "none")
    return Catalog(code, None, title, "Hadronize", "1", creation_date=DATE, revision_date=DATE, fuzzy=False, **people)


def read(path: Path) -> Catalog:
    with path.open("rb") as file:
        catalog = read_po(file, abort_invalid=True)
    if str(catalog.locale) != path.stem:
        raise ValueError(f"It needs a header that says Language: {path.stem}, and lines that end in LF or CRLF.")
    return catalog


def updated(catalog: Catalog, messages: Catalog) -> Catalog:
    """The translation of a message that has changed a little is kept, marked fuzzy."""
    catalog.update(messages, update_creation_date=False)
    catalog.obsolete.clear()
    return catalog


def files(catalog: Catalog) -> dict[str, bytes]:
    """By name: the catalog, its compiled form, and the part of it that the page's scripts use."""
    source, compiled, code = BytesIO(), BytesIO(), str(catalog.locale)
    for message in catalog:
        message.flags &= {"fuzzy"}  # Babel guesses at formats, and other tools would then refuse {player:yours|theirs}.
    write_po(source, catalog, width=120, include_lineno=False)
    write_mo(compiled, catalog)
    page = {
        _key(message): message.string
        for message in catalog
        if is_translated(message)
        and (message.id == "English" or any(path.endswith(".js") for path, _ in message.locations))
    }
    script = json.dumps(page, ensure_ascii=False, indent=0) + "\n"
    return {f"{code}.po": source.getvalue(), f"{code}.mo": compiled.getvalue(), f"{code}.json": script.encode()}


def _key(message: Message) -> str:
    return f"{message.context}::" * bool(message.context) + _forms(message.id)[0]


def _forms(words: str | tuple[str, ...] | list[str] | None) -> list[str]:
    return [words or ""] if isinstance(words, str | None) else list(words)


def is_translated(message: Message) -> bool:
    return bool(message.id) and not message.fuzzy and all(_forms(message.string))


def faults(catalog: Catalog) -> Iterator[str]:
    """Where a translation's places or roles are not those of its message."""
    for message in filter(is_translated, catalog):
        english = _forms(message.id)
        formats = {found.groups("") for form in english for found in PLACE.finditer(form)}
        needed = {name for name, _ in formats} - ({"count"} if english[1:] else set())
        for words in _forms(message.string):
            places = {found.groups("") for found in PLACE.finditer(words)}
            is_known = all(
                place in formats or (place[1].count("|") == 1 and (place[0], "") in formats) for place in places
            )
            if not is_known or needed - {name for name, _ in places} or _braces(words) != _braces(english[-1]):
                yield f"The places of {words!r} are not those of {english[-1]!r}."
            elif _roles(words).keys() != _roles(english[-1]).keys() or _is_closed(words) != _is_closed(english[-1]):
                yield f"The roles of {words!r} are not those of {english[-1]!r}."


def _braces(words: str) -> list[str]:
    return re.findall("[{}]", PLACE.sub("", words))


def _roles(words: str) -> Counter[str]:
    """A language may leave out the "You" that the role `name` marks."""
    return Counter(found[1] for found in MARKUP.finditer(words) if found[1] not in (None, "/", "name"))


def _is_closed(words: str) -> bool:
    return words.count("[/]") == _roles(words).total() + words.count("[name]")


def main(*codes: str) -> int | str:
    try:
        catalogs = {str(catalog.locale): catalog for catalog in map(new_catalog, codes)}
    except (UnknownLocaleError, ValueError):
        return __doc__
    for path in sorted(LOCALES.glob("*.po")):
        try:
            catalogs[path.stem] = read(path)
        except (PoFileError, ValueError, LookupError) as error:
            return f"{path.name} cannot be read, so nothing was changed: {error}"
    messages, wrong = template(), list[str]()
    for code, catalog in catalogs.items():
        if found := list(faults(updated(catalog, messages))):
            wrong += [f"{code}.po: {fault}" for fault in found]
        for name, content in files(catalog).items():
            if name.endswith(".po") or not found:
                (LOCALES / name).write_bytes(content)
        print(f"{code}: {sum(map(is_translated, catalog))} of {len(catalog)} messages are translated.")
    return "\n".join(wrong) or 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
