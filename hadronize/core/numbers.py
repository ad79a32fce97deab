"""Whole numbers, as a program may give them."""

import operator
from typing import Any

from hadronize.core.wording import brief

AMOUNTS = range(1_000_000)  # What a count or a score may be, in a state that is not of our own making.


def plain_int(value: Any) -> Any:
    """NumPy's integers as Python's own, and anything else as it is. True is an integer too, but always a slip."""
    if type(value) is int or type(value).__name__ == "bool":  # NumPy's too, which before 2.3 passes for one.
        return value
    try:
        return operator.index(value)
    except TypeError:
        return value


def number_in(value: Any, allowed: range, what: str) -> int:
    """Raises ValueError if it is not one of those."""
    number = value if type(value) is int else plain_int(value)
    if type(number) is not int or number not in allowed:
        limits = f"{allowed[0]} to {allowed[-1]}" if allowed else "there are none"
        raise ValueError(f"{brief(value)} is not {what} ({limits})")
    return number
