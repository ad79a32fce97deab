"""Whole numbers as a program may give them, and sums that come out the same everywhere."""

import operator
from collections.abc import Iterable
from functools import reduce
from typing import Any

from hadronize.core.wording import brief

AMOUNTS = range(1_000_000)  # What a count or a score may be, in a state that is not of our own making.


def plain_int(value: Any) -> Any:
    """A NumPy integer as a Python int, and anything else as it is. A bool stays one, so that callers refuse it."""
    if type(value) is int or type(value).__name__ == "bool":  # By name, to catch NumPy's, an index before 2.3.
        return value
    try:
        return operator.index(value)
    except TypeError:
        return value


def number_in(value: Any, allowed: range, what: str) -> int:
    """The value as a plain int. Raises ValueError if it is not in the range."""
    number = value if type(value) is int else plain_int(value)
    if type(number) is not int or number not in allowed:
        limits = f"{allowed[0]} to {allowed[-1]}" if allowed else "there are none"
        raise ValueError(f"{brief(value)} is not {what} ({limits})")
    return number


def add_up(values: Iterable[float]) -> float:
    """Add from left to right. From Python 3.12 on, `sum` rounds in another way, and a bot could choose differently."""
    return reduce(operator.add, values, 0)
