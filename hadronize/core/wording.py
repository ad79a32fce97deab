"""Small pieces of a message."""

from collections.abc import Iterable

from hadronize.core.language import fill, plural, tr


def brief(value: object, limit: int = 80) -> str:
    """A value as a message may quote it: escaped, and short."""
    try:
        text = repr(value)
    except Exception:
        text = f"a {type(value).__name__}"
    return text if len(text) <= limit else text[: limit - 3] + "..."


def listed(words: Iterable[object], last: str = "or") -> str:
    """The words as a list, such as "a, b or c". `last` is "or" or "and"."""
    *others, final = map(str, words)
    message = tr("{others} or {last}" if last == "or" else "{others} and {last}", others=commas(others), last=final)
    return message if others else final


def comma() -> str:
    return tr("between items::, ")


def semicolon() -> str:
    return tr("between clauses::; ")


def commas(words: Iterable[object]) -> str:
    return comma().join(map(str, words))


def space_after(sentence: str) -> str:
    """The space between this sentence and the next. Wide punctuation needs none."""
    return "" if not sentence or sentence[-1] in "。！？：）」" else " "


def sentences(*parts: str) -> str:
    """The sentences that are not empty, joined."""
    *others, last = [part for part in parts if part] or [""]
    return "".join(part + space_after(part) for part in others) + last


def nearest(value: str, known: Iterable[str]) -> str:
    """A sentence that suggests the closest known word, if any is close."""
    from difflib import get_close_matches

    close = get_close_matches(value.lower(), list(known), n=1, cutoff=0.5)
    return " " + tr("Did you mean '{word}'?", word=close[0]) if close else ""


def by_count(number: float, one: str, many: str, /, **places: object) -> str:
    """The singular or the plural for the number, in translation. Each is a whole phrase, and may use {count}."""
    return fill(plural(number, one, many), {"count": f"{number:,}", **places})


def countdown(seconds: int) -> str:
    """The seconds as a clock shows them, such as 1:05."""
    hours, rest = divmod(seconds, 3600)
    return f"{hours}:{rest // 60:02}:{rest % 60:02}" if hours else f"{rest // 60}:{rest % 60:02}"
