"""The home screen's icon: a quark of three flavors, as in icon.svg, small enough for any mask."""

import math
import struct
import zlib
from functools import cache

FLAVORS = [bytes.fromhex(color) for color in ("5fafff", "ffd75f", "ff5f5f")]


@cache
def icon(size: int, paper: str) -> bytes:
    """A PNG."""
    ground, middle = bytes.fromhex(paper[1:]), (size - 1) / 2

    def pixel(x: float, y: float) -> bytes:
        far, thirds = math.hypot(x, y), math.atan2(x, -y) / math.tau % 1 * 3
        to_seam = far * math.sin(abs(thirds - round(thirds)) * math.tau / 3)
        cover = max(0, min(1, 0.34 * size - far, to_seam - size / 150))
        color = FLAVORS[int(thirds) % 3]
        return bytes(round(under + cover * (over - under)) for under, over in zip(ground, color, strict=True))

    rows = (b"\0" + b"".join(pixel(x - middle, y - middle) for x in range(size)) for y in range(size))
    header = struct.pack(">IIBBBBB", size, size, 8, 2, 0, 0, 0)
    chunks = (b"IHDR" + header, b"IDAT" + zlib.compress(b"".join(rows)), b"IEND")
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) for chunk in chunks
    )
