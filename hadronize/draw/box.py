"""A rectangle of cells."""

from typing import NamedTuple


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    @staticmethod
    def around(point: complex, width: int, height: int) -> "Box":
        """A box of that size whose center is as near as it can be to the point."""
        return Box(round(point.real - width / 2), round((point.imag - height) / 2), width, height)

    @property
    def right(self) -> int:
        """The first column past the box."""
        return self.x + self.width

    @property
    def bottom(self) -> int:
        return self.y + self.height

    @property
    def center(self) -> complex:
        """The center, as a point in pixels (see `motion.py`)."""
        return complex(self.x + self.width / 2, 2 * self.y + self.height)

    def holds(self, x: int, y: int) -> bool:
        return self.x <= x < self.right and self.y <= y < self.bottom

    def inset(self, sides: int, ends: int = 0) -> "Box":
        return Box(self.x + sides, self.y + ends, self.width - 2 * sides, self.height - 2 * ends)

    def centered(self, width: int, height: int) -> "Box":
        """A box of at most that size, in the middle of this one."""
        width, height = min(width, self.width), min(height, self.height)
        return Box(self.x + (self.width - width) // 2, self.y + (self.height - height) // 2, width, height)

    def rows(self, first: int, count: int = 1) -> "Box":
        """A negative `first` counts from the bottom."""
        return Box(self.x, (self.bottom if first < 0 else self.y) + first, self.width, count)

    def columns(self, first: int, count: int) -> "Box":
        return Box((self.right if first < 0 else self.x) + first, self.y, count, self.height)
