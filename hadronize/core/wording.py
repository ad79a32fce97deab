"""Small pieces of a message."""

from collections.abc import Iterable


def brief(value: object, limit: int = 80) -> str:
    """A value as a message may quote it: escaped, and short."""
    try:
        text = repr(value)
    except Exception:
        text = f"a {type(value).__name__}"
    return text if len(text) <= limit else text[: limit - 3] + "..."


def listed(words: Iterable[object], last: str = "or") -> str:
    *others, final = map(str, words)
    return f"{', '.join(others)} {last} {final}" if others else final


def nearest(value: str, known: Iterable[str]) -> str:
    """A sentence that suggests the closest known word, if any is close."""
    from difflib import get_close_matches

    close = get_close_matches(value.lower(), list(known), n=1, cutoff=0.5)
    return f" Did you mean '{close[0]}'?" if close else ""


def by_count(number: float, one: str, many: str) -> str:
    """The form that goes with the number. Each is a whole phrase, which may have the number in it as {count}."""
    return (one if number == 1 else many).replace("{count}", f"{number:,}")


def countdown(seconds: int) -> str:
    """As a clock shows it."""
    hours, rest = divmod(seconds, 3600)
    return f"{hours}:{rest // 60:02}:{rest % 60:02}" if hours else f"{rest // 60}:{rest % 60:02}"
