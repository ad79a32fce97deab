"""Play, test or check Hadronize from a clone. It needs only Python, and sets itself up in .venv.

python scripts/dev.py play [ARGUMENTS]    the hadronize command
python scripts/dev.py test [ARGUMENTS]    the tests; arguments go to pytest
python scripts/dev.py lint                ruff, mypy, the import contracts, ESLint and tsc
python scripts/dev.py run SCRIPT [...]    any other script here
"""

import hashlib
import os
import shutil
import signal
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
HOME = Path(os.environ.get("HADRONIZE_VENV", ROOT / ".venv"))
BIN = HOME / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(BIN / ("python.exe" if os.name == "nt" else "python"))


def set_up(extras: str) -> None:
    """Install what is missing. A stamp makes this free until pyproject.toml changes or the clone moves."""
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + str(ROOT).encode()).hexdigest()
    stamp = HOME / f"installed{extras}"
    if Path(PYTHON).exists() and stamp.exists() and stamp.read_text() == wanted:
        return
    print(f"Setting up {HOME}. This happens once.", file=sys.stderr, flush=True)
    try:
        import ensurepip  # noqa: F401
    except ImportError:  # Debian's Python comes without it, so borrow the pip that is outside.
        pip, with_pip = [sys.executable, "-m", "pip", "--python", PYTHON], False
    else:
        pip, with_pip = [PYTHON, "-m", "pip"], True
    venv.create(HOME, with_pip=with_pip, symlinks=os.name != "nt")
    install = [*pip, "install", "--quiet", "--disable-pip-version-check", "--editable", f".{extras}"]
    if subprocess.call(install, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=sys.stderr):
        sys.exit("The set-up failed. It needs pip (on Debian: apt install python3-venv) and a way to reach PyPI.")
    stamp.write_text(wanted)


def set_up_node() -> str | None:
    """The way to npm, once it has installed the page's checks."""
    npm, stamp = shutil.which("npm"), ROOT / "node_modules" / ".installed"
    wanted = (ROOT / "package.json").read_bytes()
    if npm and not (stamp.exists() and stamp.read_bytes() == wanted):
        if call(npm, "install", "--silent", "--no-audit", "--no-fund", "--no-package-lock", "--ignore-scripts"):
            return None
        stamp.write_bytes(wanted)
    return npm


def call(*command: str, cwd: Path | None = ROOT) -> int:
    signal.signal(signal.SIGINT, lambda *_: None)  # The child hears Ctrl-C too, and answers for us both.
    return subprocess.call(command, cwd=cwd)


def main(task: str = "", *arguments: str) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Hadronize needs Python 3.11 or later.")
    if task not in ("play", "test", "lint", "run"):
        print(__doc__, file=sys.stderr)
        return 2
    set_up("" if task == "play" else "[dev]")
    # Where PYTHONDONTWRITEBYTECODE is set, every start would otherwise compile the package again.
    call(PYTHON, "-m", "compileall", "-q", "hadronize")
    if task == "play":
        return call(PYTHON, "-P", "-m", "hadronize", *arguments, cwd=None)
    if task == "run":
        return call(PYTHON, *arguments, cwd=None)
    npm = set_up_node()
    if task == "test":
        return call(PYTHON, "-m", "pytest", "-n", "auto", "--dist", "worksteal", *arguments)
    if not npm:
        sys.exit("The page's checks need Node.js and npm, and a way to reach npm's registry.")
    checks = (["ruff", "check", "."], ["ruff", "format", "--check", "."], ["mypy"], ["lint-imports"])
    commands = [*([str(BIN / tool), *flags] for tool, *flags in checks), [npm, "run", "--silent", "lint"]]
    return max(abs(call(*command)) for command in commands)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
