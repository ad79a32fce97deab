"""The catalogs that are shipped agree with the code. To mend one, see docs/languages.md."""

import json
from functools import cache
from gettext import GNUTranslations
from io import BytesIO

import pytest

from hadronize.core.language import catalog_folder

pytest.importorskip("babel")

from extraction import template
from languages import faults, files, is_translated, new_catalog, read

SHIPPED = sorted(catalog_folder().glob("*.po"))
each_catalog = pytest.mark.parametrize("path", SHIPPED, ids=lambda path: path.name)
messages = cache(template)


def keys(catalog):
    return {(message.context, message.id) for message in catalog if message.id}


def entries(compiled):
    """But for the header, which names Babel's version."""
    return GNUTranslations(BytesIO(compiled))._catalog | {"": ""}


@pytest.mark.filterwarnings("error")
def test_every_message_can_be_extracted():
    assert {(None, "English"), (None, ("1 day", "{count} days")), ("between items", ", ")} <= keys(template())


@each_catalog
def test_a_catalog_has_the_codes_messages_with_their_places(path):
    catalog = read(path)
    assert keys(catalog) ^ keys(messages()) == set()
    assert list(faults(catalog)) == []


@each_catalog
def test_a_catalog_has_been_compiled_since_it_changed(path):
    fresh = files(read(path))
    assert entries(path.with_suffix(".mo").read_bytes()) == entries(fresh[f"{path.stem}.mo"])
    assert json.loads(path.with_suffix(".json").read_bytes()) == json.loads(fresh[f"{path.stem}.json"])


@pytest.mark.parametrize("code", ["es", "ja"])
def test_our_own_translations_are_whole_and_say_who_made_them(code):
    catalog = read(catalog_folder() / f"{code}.po")
    assert [message.id for message in catalog if message.id and not is_translated(message)] == []
    assert "language model" in catalog.header_comment and "native speaker" in catalog.header_comment


@pytest.mark.parametrize(
    ("words", "is_right"),
    [
        ("[good]{share:.0%}[/] para {player}", True),
        ("{player:Tienes|@ tiene} [good]{share:.0%}[/]", True),
        ("[good]{share:.0%}[/]", False),
        ("{jugador} [good]{share:.0%}[/]", False),
        ("{player} [good]{share}[/]", False),
        ("{player} [good]{share:.0%}[/] {", False),
        ("{player:a|b|c} [good]{share:.0%}[/]", False),
        ("{player} {share:.0%}", False),
        ("{player} [bien]{share:.0%}[/]", False),
        ("{player} [good]{share:.0%}", False),
    ],
)
def test_a_translation_must_keep_the_places_and_the_roles(words, is_right):
    (catalog := new_catalog("es")).add("{player} has [good]{share:.0%}[/]", words)
    assert (list(faults(catalog)) == []) == is_right
