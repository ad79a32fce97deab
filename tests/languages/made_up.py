"""A made-up language. It is a third longer than English and has no letter of ASCII, so what was missed stands out."""

import re
from functools import cache
from string import ascii_lowercase, ascii_uppercase

import pytest

from hadronize.core.language import set_own_language
from hadronize.core.text import MARKUP

CODE = "eo"  # Any that Babel and the browser know, and that has English's plurals.
LETTERS = str.maketrans(ascii_lowercase + ascii_uppercase, "áƀçðéƒğĥíĵķĺɱñóþɋŕšţúʋŵẋýž" + "ÁƁÇÐÉƑĞĤÍĴĶĹṀÑÓÞɊŔŠŢÚƲŴẊÝŽ")
# These are the same in every language: the game's name, keys, commands and their flags, addresses, and files.
SAME = re.compile(
    r"hadronize( (host|join|resume|replay|review|rules|mods|bots|web|serve|campaign|daily|learn|import|export)\b)?"
    r"|(?<!\w)--?[a-z][\w-]*|\b(https?|wss?)://\S+|\S*/\S+/\S+|\S+\.(py|jsonl?)\b|\b(enter|esc|tab|space|ctrl-c)\b",
    re.IGNORECASE,
)
NAMES = "Al Bo Cy Di Ann Bob Bohr Curie Dirac Fermi Meitner Noether"


def translated(english):
    def longer(words):
        return re.sub(r"[A-Za-z]+", lambda word: word[0].translate(LETTERS) + "ø" * round(len(word[0]) / 3), words)

    ends = [0, *(at for found in MARKUP.finditer(english) for at in found.span()), len(english)]
    parts = (english[start:end] for start, end in zip(ends, ends[1:], strict=False))  # noqa: RUF007
    return "".join(part if index % 2 else longer(part) for index, part in enumerate(parts))


def untranslated(text, allowed=""):
    """The words in ASCII, but for names and those that are `allowed`, such as what can be typed."""
    words = re.findall(r"(?<![^\W\d_])[A-Za-z]{2,}(?![^\W\d_])", SAME.sub(" ", text))
    known = f"{NAMES} {allowed}".lower().split()
    return sorted({word for word in words if word.lower() not in known})


@cache
def compiled():
    from extraction import template
    from languages import files, new_catalog, updated

    catalog = updated(new_catalog(CODE), template())
    for message in (each for each in catalog if each.id):
        message.string = tuple(map(translated, message.id)) if message.pluralizable else translated(message.id)
    return files(catalog)


@pytest.fixture
def made_up(tmp_path, monkeypatch):
    """Its code, for --lang or ?lang=. This process speaks it too."""
    pytest.importorskip("babel")
    (folder := tmp_path / "locales").mkdir()
    for name, content in compiled().items():
        (folder / name).write_bytes(content)
    monkeypatch.setenv("HADRONIZE_LOCALES", str(folder))
    set_own_language(CODE)
    return CODE
