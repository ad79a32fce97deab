"""Play a real game on a pseudo-terminal, and keep it as the README's moving picture. POSIX only."""

import os
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import pexpect
import pyte
from PIL import Image
from render import render

import hadronize

PICTURE = Path(__file__).parents[2] / "docs/game.gif"
SEED, SIZE = 112, (116, 31)
TABLE = ("-s", str(SEED), "-p", "You:human", "-p", "Bohr:expert", "--speed", "normal", "--theme", "dark", "--no-ascii")
FRAME = 0.06  # Seconds.
DOWN, END_FRAME = "\x1b[B", b"\x1b[?2026l"


def play() -> list[tuple[float, bytes]]:
    """What the command writes, and when, as it is played the way that the expert would."""
    environment = os.environ | {"TERM": "xterm-256color", "COLORTERM": "truecolor", "PYTHONIOENCODING": "utf-8"}
    child = pexpect.spawn(sys.executable, ["-m", "hadronize", *TABLE], env=environment, dimensions=SIZE[::-1])
    written = []

    def watch(words: bytes, linger: float) -> None:
        deadline = None
        while deadline is None or time.monotonic() < deadline:
            if child.expect([END_FRAME.replace(b"[?", b"\\[\\?"), pexpect.TIMEOUT], timeout=0.05) == 0:
                written.append((time.monotonic(), child.before + child.after))
                if deadline is None and words in child.before:
                    deadline = time.monotonic() + linger

    for turn in hadronize.play(["expert", "expert"], seed=SEED).timeline[::2]:
        watch(b"Who observes it?", 0.9)
        if turn.move:
            child.send(DOWN)
            watch(b"Bohr", 0.7)
        child.send("\r")
    watch(b"rematch", 0)
    child.send("q")
    child.expect(pexpect.EOF)
    return written


def frames(written: list[tuple[float, bytes]]) -> Iterator[tuple[Image.Image, int]]:
    """Each picture, and its milliseconds."""
    screen = pyte.Screen(*SIZE)
    stream, since = pyte.ByteStream(screen), written[0][0]
    for (_, data), until in zip(written, [*(when for when, _ in written[1:]), written[-1][0] + 3], strict=True):
        stream.feed(data)
        if until - since >= FRAME:
            yield render(screen), round(1000 * (until - since))
            since = until


def main() -> None:
    with tempfile.TemporaryDirectory() as os.environ["HADRONIZE_HOME"]:
        pictures, durations = zip(*frames(play()), strict=True)
    # One palette for all, so that what stands still is stored only once.
    samples = [*pictures[:: len(pictures) // 30], pictures[-1]]
    strip = Image.new("RGB", (pictures[0].width, pictures[0].height * len(samples)))
    for index, sample in enumerate(samples):
        strip.paste(sample, (0, index * sample.height))
    palette = strip.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=1000)
    first, *rest = (picture.quantize(palette=palette, dither=Image.Dither.NONE) for picture in pictures)
    first.save(PICTURE, save_all=True, append_images=rest, duration=durations, loop=0)


if __name__ == "__main__":
    main()
