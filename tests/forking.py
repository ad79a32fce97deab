"""Running the command without starting a new Python: one process loads it, and forks for each run.

A fork has its own streams, folder, environment and exit code, as a new process would, at a tenth of the cost.
"""

import atexit
import gc
import json
import multiprocessing.util
import os
import pkgutil
import select
import signal
import socket
import subprocess
import sys
from contextlib import suppress
from functools import cache
from importlib import import_module
from itertools import pairwise

COMMAND = [sys.executable, "-m", "hadronize"]
UNLOADED = ("hadronize.rl", "hadronize.bundled_mods")
READ_AT_START = ("PYTHON", "LC_", "LANG")  # Python itself reads these, so only a new Python can obey them.


def launch(arguments, streams, env, cwd=".", **options):
    """As `subprocess.Popen` would. The streams are three file descriptors, and `env` has the changes to ours."""
    words, whole = list(map(str, arguments)), os.environ | env
    if options or sys.platform != "linux" or any(name.startswith(READ_AT_START) for name in env):
        pipes = dict(zip(("stdin", "stdout", "stderr"), streams, strict=True))
        if os.name == "posix" and os.isatty(streams[0]):
            also = options.get("preexec_fn", int)
            options["preexec_fn"] = lambda: (os.login_tty(os.dup(0)), also())
        return subprocess.Popen([*COMMAND, *words], **pipes, env=whole, cwd=cwd, **options)
    return Fork(words, streams, whole, os.path.abspath(cwd))  # noqa: PTH100


class Fork:
    """What the tests use of `subprocess.Popen`."""

    def __init__(self, words, streams, env, cwd):
        request, (reading, writing) = json.dumps([words, env, cwd]).encode(), os.pipe()
        socket.send_fds(_server(), [b"%10d" % len(request)], [*streams, writing])
        _server().sendall(request)
        os.close(writing)
        self._reports, self.pid, self.returncode = reading, int(os.read(reading, 10)), None

    def wait(self, timeout=None):
        if self.returncode is None:
            if not select.select([self._reports], [], [], timeout)[0]:
                raise subprocess.TimeoutExpired("hadronize", timeout)
            self.returncode = int(os.read(self._reports, 10))
            os.close(self._reports)
        return self.returncode

    def send_signal(self, number):
        try:
            self.wait(0)
        except subprocess.TimeoutExpired:
            with suppress(ProcessLookupError):
                os.kill(self.pid, number)

    def kill(self):
        self.send_signal(signal.SIGKILL)


@cache
def _server():
    ours, theirs = socket.socketpair()
    with theirs:
        process = subprocess.Popen([sys.executable, "-P", __file__], stdin=theirs)
    atexit.register(lambda: (ours.shutdown(socket.SHUT_RDWR), process.wait()))
    return ours


def _serve():
    import typer

    import hadronize

    for module in pkgutil.walk_packages(hadronize.__path__, "hadronize."):
        if not module.name.startswith(UNLOADED) and not module.name.endswith(".field"):
            import_module(module.name)
    # Making the commands from their signatures is half of a run.
    typer.main.get_command = cache(typer.main.get_command)
    typer.main.get_command(hadronize.cli.app)
    gc.freeze()  # Or each fork would copy all that is loaded, to look for garbage in it.
    requests, running = socket.socket(fileno=os.dup(0)), {}  # By each fork's pid, where to report its end.
    woken, waker = os.pipe2(os.O_NONBLOCK)  # A pidfd would be simpler, but conda's Pythons have none.
    signal.set_wakeup_fd(waker)
    signal.signal(signal.SIGCHLD, lambda *_: None)
    while True:
        if woken in select.select([requests, woken], [], [])[0]:
            os.read(woken, 4096)
            while running and (ended := os.waitpid(-1, os.WNOHANG))[0]:
                with suppress(BrokenPipeError):
                    os.write(reports := running.pop(ended[0]), b"%10d" % os.waitstatus_to_exitcode(ended[1]))
                os.close(reports)
            continue
        size, received, *_ = socket.recv_fds(requests, 10, 4)
        if not size:
            return
        *streams, reports = received
        request = json.loads(requests.recv(int(size), socket.MSG_WAITALL))
        if not (child := os.fork()):
            for number, stream in enumerate(streams):
                os.dup2(stream, number)
            signal.set_wakeup_fd(-1)
            signal.signal(signal.SIGCHLD, signal.SIG_DFL)
            for other in (requests.detach(), woken, waker, *received, *running.values()):
                os.close(other)
            _run_command(*request)
        for stream in streams:
            os.close(stream)
        os.write(reports, b"%10d" % child)
        running[child] = reports


def _spawn_by_fork(_, arguments, kept):
    """For multiprocessing's spawn. A worker still gets only these descriptors, and all its work in pickles.

    The tests of the API start their workers in new Pythons.
    """
    if child := os.fork():
        return child
    try:
        for low, high in pairwise([2, *sorted(kept), 4096]):
            os.closerange(low + 1, high)
        for number in (signal.SIGTERM, signal.SIGHUP):
            signal.signal(number, signal.SIG_DFL)
        _open_streams()
        code, *sys.argv[1:] = arguments[arguments.index("-c") + 1 :]
        exec(code, {})
    finally:
        os._exit(getattr(sys.exception(), "code", 1) or 0)


def _open_streams():
    for number, name in enumerate(("stdin", "stdout", "stderr")):
        stream = open(number, "w" if number else "r", 1 if number == 2 else -1, "utf-8", closefd=False)  # noqa: SIM115
        setattr(sys, name, stream), setattr(sys, f"__{name}__", stream)


def _run_command(arguments, env, cwd):
    from hadronize.__main__ import main

    multiprocessing.util.spawnv_passfds = _spawn_by_fork
    if os.isatty(0):
        os.login_tty(os.dup(0))
    signal.signal(signal.SIGINT, signal.default_int_handler)
    for number in (signal.SIGHUP, signal.SIGQUIT):  # They are ignored under nohup, and in a shell's background job.
        signal.signal(number, signal.SIG_DFL)
    _open_streams()
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(env)
    sys.argv, code = ["hadronize", *arguments], 1
    try:
        main()
    except SystemExit as leaving:
        code = leaving.code or 0
    except BaseException:
        sys.excepthook(*sys.exc_info())
    finally:
        atexit._run_exitfuncs()
        for stream in (sys.stdout, sys.stderr):
            with suppress(OSError, ValueError):
                stream.flush()
        os._exit(code)


if __name__ == "__main__":
    _serve()
