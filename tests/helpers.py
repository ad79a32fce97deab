"""Running the real command, and small things that many tests need."""

import json
import os
import re
import subprocess
import sys
import textwrap
import threading
import time
from pathlib import Path

import pytest

from hadronize.core import record
from hadronize.store.reader import RecordFile
from tests import forking

ROOT = Path(__file__).parent.parent
COMMAND = [sys.executable, "-m", "hadronize"]
PATIENCE = float(os.environ.get("HADRONIZE_TEST_PATIENCE", 60))  # Only a test that fails waits this long.

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals or limits")


def run(*arguments, typed="", code=0, env=None, cwd=".", **options):
    """Only a run with `options` for its process, or with a setting for Python itself, needs a new Python."""
    words, environment = list(map(str, arguments)), os.environ | (env or {})
    if options or sys.platform != "linux" or any(name.startswith(("PYTHON", "L")) for name in env or ()):
        given = {"input": typed.encode(), "capture_output": True, "timeout": PATIENCE, "env": environment, "cwd": cwd}
        done = subprocess.run([*COMMAND, *words], **given, **options)
    else:
        done = forking.run(words, typed.encode(), environment, cwd, PATIENCE)
    done.stdout, done.stderr = (text.decode().replace("\r\n", "\n") for text in (done.stdout, done.stderr))
    assert code in (None, done.returncode), done.stderr
    assert "Traceback" not in done.stderr
    assert "fault in Hadronize" not in done.stderr
    return done


def lines_of(text):
    return [json.loads(line) for line in text.splitlines()]


def turns_of(lines):
    return [line for line in lines if line["type"] == "turn"]


def write(name, source):
    path = Path(name).resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(textwrap.dedent(source).lstrip("\n"), encoding="utf-8")
    return str(path)


def program(name, source):
    """The kind that runs this Python source as a program."""
    return f'cmd:"{sys.executable}" "{write(name, source)}"'


def record_text(match):
    return record.text(record.lines(match))


def read(data, warnings=None):
    """The checked record in a file that holds these bytes or this text."""
    path = Path("game.jsonl")
    path.write_bytes(data if isinstance(data, bytes) else data.encode())
    file = RecordFile(path, (warnings if warnings is not None else []).append)
    return file.check(file.pick(None)[0])


def until(condition, pause=0.01):
    deadline = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(pause)
    return found


def is_running(pid):
    if os.name == "nt":
        import ctypes

        kernel32, code = ctypes.windll.kernel32, ctypes.c_ulong()
        handle = kernel32.OpenProcess(0x1000, False, pid)
        return bool(handle and kernel32.GetExitCodeProcess(handle, ctypes.byref(code)) and code.value == 259)
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True).stdout
    return state.strip()[:1] not in ("", "Z")


class Running:
    """The command in the background, with the whole lines that it has printed so far."""

    def __init__(self, arguments, env):
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(
            [*COMMAND, *map(str, arguments)], stdin=pipe, stdout=pipe, stderr=pipe, env=os.environ | env
        )
        self.out = self.err = ""
        self._readers = [threading.Thread(target=self._read, args=(name,), daemon=True) for name in ("out", "err")]
        for reader in self._readers:
            reader.start()

    def _read(self, name):
        with getattr(self.process, f"std{name}") as stream:
            for line in stream:
                if line.endswith(b"\n"):
                    setattr(self, name, getattr(self, name) + line.decode().replace("\r\n", "\n"))

    @property
    def lines(self):
        return lines_of(self.out)

    def type(self, text):
        self.process.stdin.write(text.encode())
        self.process.stdin.flush()

    def wait(self, code=0):
        self.process.wait(PATIENCE)
        for reader in self._readers:
            reader.join(PATIENCE)
        assert code in (None, self.process.returncode), self.err
        assert "Traceback" not in self.err
        return self

    def kill(self):
        self.process.kill()
        return self.wait(None)


class Processes:
    def __init__(self):
        self._started = []

    def start(self, *arguments, **env):
        self._started.append(Running(arguments, {name: str(value) for name, value in env.items()}))
        return self._started[-1]

    def close(self):
        for running in self._started:
            running.process.kill()
            running.process.wait()


def blocks(page):
    return re.findall(r"^```(\w*)\n(.*?)^```", page.read_text(encoding="utf-8"), re.MULTILINE | re.DOTALL)


def save_files(page):
    for _, code in blocks(page):
        if named := re.match(r"(?:#|//) (\w+\.\w+)\n", code):
            Path(named[1]).write_text(code, encoding="utf-8")


def obey_permissions():
    """For `preexec_fn`. On Linux, it takes from root the right to read and write any file."""
    if os.geteuid() == 0:
        import ctypes

        for capability in (1, 2):  # CAP_DAC_OVERRIDE and CAP_DAC_READ_SEARCH.
            assert ctypes.CDLL(None).prctl(24, capability, 0, 0, 0) == 0  # PR_CAPBSET_DROP.


def limit_files_to(size):
    """For `preexec_fn`: a disk that takes no file longer than that."""
    import resource

    return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))
