"""Putting a bot's name before each line that it prints, where many bots share one stream."""

from typing import IO, Any, TextIO


def labelled(name: str, line: str) -> str:
    return f"[{name}] {line}\n" if name else f"{line}\n"


class LabelledStream:
    """A stand-in for stdout and stderr. Lines are written whole, so that those of two workers do not mix."""

    def __init__(self, stream: TextIO) -> None:
        self._stream, self._open_line = stream, ""
        self.label = ""  # The name of the bot whose code is running.

    def write(self, text: str) -> int:
        *lines, self._open_line = (self._open_line + text).split("\n")
        if lines:
            self._stream.write("".join(labelled(self.label, line) for line in lines))
            self._stream.flush()
        return len(text)

    def writelines(self, lines: list[str]) -> None:
        self.write("".join(lines))

    def end_line(self) -> None:
        """Call this when a bot's code returns, so that a line which it left open does not get the next bot's name."""
        if self._open_line:
            self.write("\n")
        self.label = ""

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)


def copy_lines(name: str, source: IO[bytes], to: int) -> None:
    """Pass a program's lines on to that descriptor, until it closes its end."""
    with source, open(to, "wb", buffering=0, closefd=False) as out:
        while line := source.readline(65536):
            out.write(labelled(name, line.decode("utf-8", "replace").rstrip("\r\n")).encode())
