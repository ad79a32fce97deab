"""What can happen in a turn. A `count` includes the new quark."""

from typing import NamedTuple

from hadronize.games.hadronize.state import Flavor


class Chosen(NamedTuple):
    """A later quark of the beam comes to the front, to be observed."""

    quark: int


class Collapsed(NamedTuple):
    """One new quark lands in a seat's chamber."""

    seat: int
    flavor: Flavor


class Hadronized(NamedTuple):
    """Quarks leave a seat's chamber, and it scores what they are worth."""

    seat: int
    flavor: Flavor
    count: int  # type: ignore[assignment]


class Tunneled(NamedTuple):
    """Quarks move from one chamber to another."""

    from_: int
    to: int
    flavor: Flavor
    count: int  # type: ignore[assignment]


class Appeared(NamedTuple):
    """The turn ends, that seat moves next, and a new quark appears. In a beam, it is the last."""

    seat: int
    superposition: tuple[Flavor, ...]


class Added(NamedTuple):
    """New quarks come into a chamber, and the rules do not react."""

    seat: int
    flavor: Flavor
    count: int  # type: ignore[assignment]


class Removed(NamedTuple):
    """Quarks leave a chamber, and nobody scores."""

    seat: int
    flavor: Flavor
    count: int  # type: ignore[assignment]


class Changed(NamedTuple):
    """Quarks in a chamber take another flavor."""

    seat: int
    flavor: Flavor
    to: Flavor
    count: int = 1  # type: ignore[assignment]


class Scored(NamedTuple):
    """A seat gains points, or loses them, down to zero."""

    seat: int
    points: int


class Shifted(NamedTuple):
    """The new quark has other possible flavors."""

    superposition: tuple[Flavor, ...]


def reaction(active: int, observer: int, flavor: Flavor, count: int) -> tuple[Hadronized | Tunneled, ...]:
    """What follows a collapse that leaves the observer with `count` of the flavor."""
    if count < 2:
        return ()
    if observer == active:
        return (Hadronized(active, flavor, count),)
    return (Tunneled(observer, active, flavor, count),)
