"""Running the command without starting a new Python: one process loads it, and forks for each run.

A fork has its own streams, folder, environment and exit code, as a new process would, at a tenth of the cost.
"""

import atexit
import json
import os
import pkgutil
import signal
import socket
import subprocess
import sys
import tempfile
from contextlib import ExitStack, suppress
from functools import cache
from importlib import import_module

UNLOADED = ("hadronize.rl", "hadronize.bundled_mods")


def run(arguments, typed, env, cwd, timeout):
    """As `subprocess.run` would give it."""
    with ExitStack() as files:
        streams = [files.enter_context(tempfile.TemporaryFile()) for _ in range(3)]
        streams[0].write(typed)
        streams[0].seek(0)
        request = json.dumps([arguments, env, os.path.abspath(cwd)]).encode()  # noqa: PTH100
        server, replies = _server()
        socket.send_fds(server, [b"%10d" % len(request)], [stream.fileno() for stream in streams])
        server.sendall(request)
        server.settimeout(timeout)
        child = int(replies.readline())
        try:
            code = int(replies.readline())
        except BaseException:
            os.kill(child, signal.SIGKILL)
            _server.cache_clear()
            raise
        printed = [stream.seek(0) or stream.read() for stream in streams[1:]]
    return subprocess.CompletedProcess(arguments, code, *printed)


@cache
def _server():
    ours, theirs = socket.socketpair()
    with theirs:
        process = subprocess.Popen([sys.executable, "-P", __file__], stdin=theirs)
    atexit.register(lambda: (ours.shutdown(socket.SHUT_RDWR), process.wait()))
    return ours, ours.makefile("rb")


def _serve():
    import hadronize

    for module in pkgutil.walk_packages(hadronize.__path__, "hadronize."):
        if not module.name.startswith(UNLOADED) and not module.name.endswith(".field"):
            import_module(module.name)
    requests = socket.socket(fileno=os.dup(0))
    while (received := socket.recv_fds(requests, 10, 3))[0]:
        size, streams, *_ = received
        request = json.loads(requests.recv(int(size), socket.MSG_WAITALL))
        if not (child := os.fork()):
            requests.close()
            _run_command(streams, *request)
        for stream in streams:
            os.close(stream)
        requests.sendall(b"%d\n" % child)
        requests.sendall(b"%d\n" % os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]))


def _run_command(streams, arguments, env, cwd):
    from hadronize.__main__ import main

    for number, stream in enumerate(streams):
        os.dup2(stream, number)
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
