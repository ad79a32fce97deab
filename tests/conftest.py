import gc
import os

import pytest

from hadronize.bots.processes import keep_blas_to_one_thread
from hadronize.core.language import ENGLISH, set_own_language
from tests.farm import farm, farm_files  # noqa: F401
from tests.helpers import Processes
from tests.languages.made_up import made_up  # noqa: F401

keep_blas_to_one_thread()  # Its threads would fight the other workers.
os.environ.setdefault("NUMBA_OPT", "1")  # The tests' runs are so small that compiling is most of their time.


def pytest_collection_finish():
    """As the command does: all that is loaded by now lasts, so no collection need look at it again."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test has a user's folder and a working folder of its own."""
    monkeypatch.setenv("HADRONIZE_HOME", str(tmp_path / "home"))
    for name in ("NO_COLOR", "FORCE_COLOR", "COLUMNS", "LINES", "HADRONIZE_THEME", "COLORFGBG", "PYTHONIOENCODING"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("LANGUAGE", ENGLISH)  # Whatever the system speaks.
    set_own_language(ENGLISH)
    (tmp_path / "work").mkdir()
    monkeypatch.chdir(tmp_path / "work")
    return tmp_path / "home"


@pytest.fixture
def start():
    """Starts the command in the background, and ends whatever is left when the test does."""
    processes = Processes()
    yield processes.start
    processes.close()


@pytest.fixture
def terminal():
    """Starts the command on a pseudo-terminal."""
    pytest.importorskip("termios", reason="Windows has no pseudo-terminals")
    from tests.pseudo_terminal import Terminal

    opened = []

    def open_terminal(*arguments, **options):
        opened.append(Terminal(*arguments, beside=opened, **options))
        return opened[-1]

    yield open_terminal
    for each in opened:
        each.close()
