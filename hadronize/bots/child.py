"""A bot's own process, spoken to through its standard streams."""

import os
import shutil
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from threading import Thread
from typing import IO

from hadronize.bots import processes
from hadronize.bots.labels import copy_lines


class Child:
    def __init__(self, words: Sequence[str], folder: str | None = None, label: str = "") -> None:
        """Start the command. With a label, each line on its stderr is passed on under that name."""
        try:
            errors = sys.stderr.fileno()
        except (OSError, ValueError, AttributeError):  # A notebook's stream is not a file.
            errors = None
        pipe, own_group = subprocess.PIPE, not processes.contained()

        def start(program: str) -> "subprocess.Popen[bytes]":
            return subprocess.Popen(
                [program, *words[1:]],
                cwd=folder,
                stdin=pipe,
                stdout=pipe,
                stderr=pipe if label else errors,
                start_new_session=own_group,
            )

        try:
            process = start(words[0])
        except FileNotFoundError:
            # Windows itself finds only an .exe, and npx is a .cmd.
            if os.name != "nt" or not (found := shutil.which(words[0])):
                raise
            process = start(found)
        self._process, self.pid = process, process.pid
        assert process.stdin and process.stdout
        self._input = process.stdin
        self.output: IO[bytes] = process.stdout
        self._copier = Thread(target=copy_lines, args=(label, process.stderr, errors or 2), daemon=True)
        if label:
            self._copier.start()

    def send(self, data: bytes) -> None:
        with suppress(OSError, ValueError):  # If the process has gone, the next read finds out.
            self._input.write(data)
            self._input.flush()

    def close(self, grace: float) -> int:
        """Give the process `grace` seconds to finish, then kill it and all that it started. Returns its exit code."""
        try:
            with suppress(OSError):
                self._input.close()
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(grace)
        finally:
            processes.kill_group(self.pid)
            self._process.kill()
            self._process.wait()
            self.output.close()
            if self._copier.is_alive():
                self._copier.join(grace)  # Its last words may say why it ended.
        return self._process.returncode
