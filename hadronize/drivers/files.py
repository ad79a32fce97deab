"""Running a user's Python file, as a bot or as a mod."""

import json
import sys
import traceback
from collections.abc import Callable
from contextlib import redirect_stdout
from importlib import import_module, invalidate_caches
from importlib.machinery import PathFinder, SourceFileLoader
from importlib.util import module_from_spec, spec_from_loader
from pathlib import Path
from threading import RLock
from typing import Any, TypeVar

from hadronize.core.errors import BadInput
from hadronize.core.tracebacks import how_to_install

T = TypeVar("T")

_loading = RLock()  # Loading changes sys.path and sys.stdout, which threads share.
_seated: set[str] = set()  # The names of users' files in sys.modules.
_neighbors: dict[str, Path] = {}  # Modules that those imported from beside them, and their folders.


class UserFile:
    """A module named after its file, as `import` would make it. But each load has globals of its own."""

    def __init__(self, path: str) -> None:
        # Now, while no file beside this one can stand in for a library that the API imports.
        import_module("hadronize.api.public")
        source, name = read_source(path), _module_name(Path(path).stem)
        spec = spec_from_loader(name, SourceFileLoader(name, path))
        assert spec
        self.path, self.module = path, module_from_spec(spec)
        self._modules = {name: self.module}  # What it must find in sys.modules, to pickle its classes.
        with _loading:
            theirs = sys.modules.get(name)
            ours = name in _neighbors or isinstance(getattr(theirs, "__user_file__", None), str)
            # The calling program's own module of that name is only ever set aside.
            self._displaced = {name: theirs} if theirs and not ours else {}
            vars(self.module)["__user_file__"] = path
            self.run(lambda: exec(compile(source, path, "exec"), vars(self.module)))

    def run(self, work: Callable[[], T]) -> T:
        """Run a part of the loading, with the files beside this one importable."""
        folder = Path(self.path).parent
        with _loading:
            _forget_others(folder)
            sys.modules.update(self._modules)
            known = set(sys.modules)
            sys.path.insert(0, str(folder))
            invalidate_caches()
            try:
                with redirect_stdout(sys.stderr):
                    return work()
            except (Exception, SystemExit) as error:
                raise BadInput(f"{self.path} does not load. {_fault(error, self.path)}") from None
            finally:
                # Last from now on: late imports still work, and the folder cannot hide what we import later.
                sys.path.remove(str(folder))
                if str(folder) not in sys.path:
                    sys.path.append(str(folder))
                _neighbors.update((name, folder) for name in set(sys.modules) - known if _is_in(folder, name))
                self._modules = {name: sys.modules[name] for name in _neighbors if name in sys.modules} | self._modules
                _seated.add(self.module.__name__)
                sys.modules.update(self._displaced)

    def bound(self, function: Callable[..., T]) -> Callable[..., T]:
        """The function, run with this file's modules in place, though another file's may have the same names."""
        modules, displaced = self._modules, self._displaced

        def call(*arguments: Any) -> T:
            sys.modules.update(modules)
            try:
                return function(*arguments)
            finally:
                if displaced:
                    sys.modules.update(displaced)

        return call


def read_source(path: str) -> bytes:
    try:
        source = Path(path).read_bytes()
    except OSError as error:
        raise BadInput(f"Cannot read {path}: {error.strerror}. Check the path.") from None
    # Python reads UTF-8 and coding comments itself, but not the UTF-16 that PowerShell's > writes.
    encoding = json.detect_encoding(source)
    return source if encoding.startswith("utf-8") else source.decode(encoding, "replace").encode()


def _module_name(stem: str) -> str:
    """The file's own name, unless that would hide a library, as random.py would."""
    name = stem.replace(".", "_")
    libraries = [folder for folder in sys.path if folder.endswith("-packages")]
    taken = name in (*sys.stdlib_module_names, "hadronize", "__main__") or PathFinder.find_spec(name, libraries)
    return f"{name}_file" if taken else name


def _forget_others(folder: Path) -> None:
    """So that an import finds this folder's file, and no module that another seat is playing with."""
    for name in [name for name, home in _neighbors.items() if home != folder]:
        sys.modules.pop(name, None)
        del _neighbors[name]
    while _seated:
        if hasattr(sys.modules.get(name := _seated.pop()), "__user_file__"):
            del sys.modules[name]


def _is_in(folder: Path, module: str) -> bool:
    top = module.partition(".")[0]
    file = Path(getattr(sys.modules[module], "__file__", None) or "")
    return file == folder / f"{top}.py" or file.is_relative_to(folder / top)


def _fault(error: BaseException, path: str) -> str:
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename == path]
    if isinstance(error, SyntaxError) and error.lineno:
        where = f"Line {error.lineno}" + ("" if error.filename == path else f" of {error.filename}")
        return f"{where}: {type(error).__name__}: {error.msg}"
    where = f"Line {frames[-1].lineno}: " if frames else ""
    return f"{where}{type(error).__name__}: {error}{how_to_install(error)}"
