"""Running the real command, and small things that many tests need."""

import json
import os
import re
import shutil
import subprocess
import sys
import textwrap
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryFile

import pytest

from hadronize.core import record
from hadronize.store.reader import RecordFile
from tests.forking import launch

ROOT = Path(__file__).parent.parent
PATIENCE = float(os.environ.get("HADRONIZE_TEST_PATIENCE", 60))  # Only a test that fails waits this long.

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals or limits")


def _read_all(pipe):
    with os.fdopen(pipe, "rb") as stream:
        return stream.read().decode().replace("\r\n", "\n")


def run(*arguments, typed="", code=0, env=None, cwd=".", **options):
    if arguments[:1] == ("arena",) and "-j" not in arguments:  # Each worker is a new Python, so a test asks for more.
        arguments = ("arena", "-j", 1, *arguments[1:])
    with ExitStack() as cleanup:
        given, (out, printed), (err, told) = cleanup.enter_context(TemporaryFile()), os.pipe(), os.pipe()
        given.write(typed.encode())
        given.seek(0)
        process = launch(arguments, [given.fileno(), printed, told], env or {}, cwd, **options)
        os.close(printed), os.close(told)
        texts = cleanup.enter_context(ThreadPoolExecutor()).map(_read_all, (out, err))
        cleanup.callback(process.kill)
        done = subprocess.CompletedProcess(arguments, process.wait(PATIENCE), *texts)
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
        (given, self._keyboard), (out, printed), (err, told) = os.pipe(), os.pipe(), os.pipe()
        self.process = launch(arguments, [given, printed, told], env)
        for theirs in (given, printed, told):
            os.close(theirs)
        self.out = self.err = ""
        pipes = ("out", out), ("err", err)
        self._readers = [threading.Thread(target=self._read, args=pipe, daemon=True) for pipe in pipes]
        for reader in self._readers:
            reader.start()

    def _read(self, name, pipe):
        with os.fdopen(pipe, "rb") as stream:
            for line in stream:
                if line.endswith(b"\n"):
                    setattr(self, name, getattr(self, name) + line.decode().replace("\r\n", "\n"))

    @property
    def lines(self):
        return lines_of(self.out)

    def type(self, text):
        os.write(self._keyboard, text.encode())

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

    def close(self):
        self.process.kill()
        self.process.wait()
        os.close(self._keyboard)


class Processes:
    def __init__(self):
        self._started = []

    def start(self, *arguments, **env):
        self._started.append(Running(arguments, {name: str(value) for name, value in env.items()}))
        return self._started[-1]

    def close(self):
        for running in self._started:
            running.close()


def copy_folder(source, to):
    """With the files' times. Wine 8 lacks the call that `shutil.copy2` makes on Windows."""

    def copy_file(old, new):
        shutil.copystat(old, shutil.copyfile(old, new))

    return Path(shutil.copytree(source, to, copy_function=copy_file, dirs_exist_ok=True))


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
