"""Running a user's Python file, as a bot or as a mod."""

import json
import sys
import traceback
from collections.abc import Callable
from contextlib import redirect_stdout
from importlib import invalidate_caches
from inspect import Parameter, signature
from itertools import count
from pathlib import Path
from threading import RLock
from types import ModuleType
from typing import Any

from hadronize.core.errors import BadInput

_numbers = count()
_loading = RLock()  # Loading changes sys.path and sys.stdout, which threads share.
_neighbors: dict[str, Path] = {}  # Modules that users' files imported from beside them, and their folders.


def load_file(path: str) -> ModuleType:
    try:
        source = Path(path).read_bytes()
    except OSError as error:
        raise BadInput(f"Cannot read {path}: {error.strerror}. Check the path.") from None
    # Python reads UTF-8 and coding comments itself, but not the UTF-16 that PowerShell's > writes.
    if not (encoding := json.detect_encoding(source)).startswith("utf-8"):
        source = source.decode(encoding, "replace").encode()
    # A name of its own, so that a file called random.py hides nothing, and two seats share no globals.
    module = ModuleType(f"_user_file_{next(_numbers)}")
    module.__file__ = path
    sys.modules[module.__name__] = module
    try:
        with _loading:
            _run_beside(Path(path).parent, lambda: exec(compile(source, path, "exec"), vars(module)))
    except (Exception, SystemExit) as error:
        raise BadInput(f"{path} does not load. {_fault(error, path)}") from None
    return module


def _run_beside(folder: Path, run: Callable[[], None]) -> None:
    """Run with the folder's files importable, even if another bot has files of the same names."""
    for name, home in list(_neighbors.items()):
        if home != folder:
            sys.modules.pop(name, None)
            del _neighbors[name]
    known = set(sys.modules)
    sys.path.insert(0, str(folder))
    invalidate_caches()
    try:
        with redirect_stdout(sys.stderr):
            run()
    finally:
        # Last from now on: late imports still work, and the folder cannot hide what we import later.
        sys.path.remove(str(folder))
        if str(folder) not in sys.path:
            sys.path.append(str(folder))
        for name in set(sys.modules) - known:
            top = name.partition(".")[0]
            file = Path(getattr(sys.modules[name], "__file__", None) or "")
            if file == folder / f"{top}.py" or file.is_relative_to(folder / top):
                _neighbors[name] = folder


def _fault(error: BaseException, path: str) -> str:
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename == path]
    if isinstance(error, SyntaxError) and error.lineno:
        where = f"Line {error.lineno}" + ("" if error.filename == path else f" of {error.filename}")
        return f"{where}: {type(error).__name__}: {error.msg}"
    where = f"Line {frames[-1].lineno}: " if frames else ""
    return f"{where}{type(error).__name__}: {error}"


def wants_context(function: Callable[..., Any], *arguments: str) -> bool:
    """Whether the function takes a context after these arguments. Raises TypeError if it takes neither."""
    try:
        form = signature(function)
    except ValueError:  # Some built-in functions do not say.
        return False
    positional = [each for each in form.parameters.values() if each.kind <= Parameter.VAR_POSITIONAL]
    extra = positional[len(arguments) :]
    # `depth=3` is the function's own business, but `context=None` asks for one.
    wanted = bool(extra) and (extra[0].default is Parameter.empty or extra[0].default is None)
    try:
        form.bind(*arguments, *(["context"] if wanted else []))
    except TypeError:
        names = ", ".join(arguments)
        raise TypeError(f"must take ({names}) or ({names}, context), not {form}") from None
    return wanted


def function_in(module: ModuleType, name: str, *arguments: str) -> tuple[Callable[..., Any], bool]:
    """The file's function of that name, and whether it wants a context."""
    function = getattr(module, name, None)
    if not callable(function):
        own = [key for key, value in vars(module).items() if getattr(value, "__module__", "") == module.__name__]
        others = f", or name one that it has, as in FILE.py::{own[-1]}" if own and arguments == ("state",) else ""
        raise BadInput(f"{module.__file__} has no function '{name}'. Define {name}({', '.join(arguments)}){others}.")
    try:
        return function, wants_context(function, *arguments)
    except TypeError as error:
        line = getattr(getattr(function, "__code__", None), "co_firstlineno", 1)
        raise BadInput(f"{module.__file__} does not load. Line {line}: {name} {error}.") from None
