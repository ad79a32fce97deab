"""The language that is being spoken, and a message in it.

A message is its English wording, with named places such as {player}. Where one wording has two meanings, a context goes
before it, as in "tie::Draw". `scripts/languages.py` finds the messages, and keeps the catalogs.
"""

import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, lru_cache, wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any, ParamSpec, TypeVar

if TYPE_CHECKING:
    from gettext import NullTranslations

P = ParamSpec("P")
T = TypeVar("T")

ENGLISH = "en"
CONTEXT = re.compile(r"(?:([a-z ]+)::)?(.*)", re.DOTALL)
PLACE = re.compile(r"\{(\w+)(?::([^}]*))?\}")

_process_language = ENGLISH  # The language of the person who started this process.
_thread_language: ContextVar[str | None] = ContextVar("language", default=None)


def language() -> str:
    return _thread_language.get() or _process_language


def set_own_language(code: str) -> None:
    global _process_language
    _process_language = code


@contextmanager
def speaking(code: str | None) -> Iterator[None]:
    """Use a language in this thread alone, to word something for a guest or a file. None is the process's own."""
    token = _thread_language.set(code)
    try:
        yield
    finally:
        _thread_language.reset(token)


def catalog_folder() -> Path:
    return Path(os.environ.get("HADRONIZE_LOCALES") or Path(__file__).parents[1] / "locales")


def languages() -> list[str]:
    return [ENGLISH, *sorted(path.stem for path in catalog_folder().glob("*.mo"))]


def find_language(wanted: str) -> str | None:
    """The language for a tag such as es-MX or ja_JP.UTF-8, if there is one."""
    tag = re.split("[.@]", wanted.strip().lower().replace("-", "_"))[0]
    if (base := tag.partition("_")[0]) == ENGLISH:
        return ENGLISH
    known = {code.lower(): code for code in languages()}
    return known.get(tag) or known.get(base)


def language_name(code: str) -> str:
    with speaking(code):
        # Translators: the name of your own language, in that language.
        return tr("English")


@cache
def catalog(code: str) -> "NullTranslations":
    return read_catalog(catalog_folder() / f"{code}.mo")


def read_catalog(path: Path) -> "NullTranslations":
    """A compiled catalog. If the file is missing or damaged, the catalog translates nothing."""
    import gettext

    try:
        with path.open("rb") as file:
            return gettext.GNUTranslations(file)
    except Exception:
        return gettext.NullTranslations()


def N_(message: str) -> str:
    """Put a message in the catalogs, and leave it in English. It is translated where it is shown."""
    return message


def tr(message: str, /, **places: object) -> str:
    """The message in the language that is being spoken, with its places filled."""
    words = _translated(message, language())
    return fill(words, places) if places else words


def plural(number: float, one: str, many: str) -> str:
    """The singular or the plural for the number, in translation, with its places still open."""
    if (code := language()) == ENGLISH:
        return one if number == 1 else many
    return catalog(code).ngettext(one, many, abs(int(number)) if number == int(number) else 2)


def fill(words: str, places: dict[str, Any]) -> str:
    """The words with their places filled. A place with no value is kept, so a faulty translation stops nothing."""

    def filled(found: re.Match[str]) -> str:
        if (value := places.get(found[1], found)) is found:
            return str(found[0])
        plain, form = getattr(value, "plain", value), str(found[2] or "")
        return chosen(value, form).replace("@", str(plain)) if "|" in form else format(plain, form)

    return PLACE.sub(filled, words)


def chosen(person: object, form: str) -> str:
    """One half of a translation's {player:yours|theirs}, so that a verb can agree with "you". @ is the name."""
    yours, _, theirs = form.partition("|")
    return yours if getattr(person, "is_you", False) else theirs


def cache_by_language(size: int) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """An `lru_cache` that keeps each language's results apart."""

    def decorate(function: Callable[P, T]) -> Callable[P, T]:
        cached: Callable[..., T] = lru_cache(size)(lambda _, *given, **named: function(*given, **named))
        return wraps(function)(lambda *given, **named: cached(language(), *given, **named))

    return decorate


@lru_cache(maxsize=8192)
def _translated(message: str, code: str) -> str:
    found = CONTEXT.fullmatch(message)
    assert found
    context, english = found[1], str(found[2])
    if code == ENGLISH or not english:  # The empty message would give the catalog's header.
        return english
    return catalog(code).pgettext(context, english) if context else catalog(code).gettext(english)
