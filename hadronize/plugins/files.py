"""Running a user's Python file, as a bot or as a mod."""

import json
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from importlib import import_module, invalidate_caches
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import module_from_spec, spec_from_loader
from pathlib import Path
from pkgutil import resolve_name
from threading import RLock
from types import ModuleType
from typing import Any, TypeVar

from hadronize.core.errors import BadInput, how_to_install, os_reason
from hadronize.core.language import tr

T = TypeVar("T")

_loading = RLock()  # Loading changes sys.path and sys.stdout, which threads share.


class UserFile:
    """A user's file as a module, named as `import` would name it. Each load has globals of its own.

    Two bots may each have a helper.py, so only one file's modules are in `sys.modules` at a time.
    """

    in_place: "UserFile | None" = None  # The file whose modules are in `sys.modules`.
    running: "UserFile | None" = None  # The file whose code is being called.

    def __init__(self, path: str) -> None:
        # Load the API first, so that no file beside this one can stand in for a library that it imports.
        import_module("hadronize.api.public")
        source, name = read_source(path), _module_name(Path(path).stem)
        spec = spec_from_loader(name, SourceFileLoader(name, path))
        assert spec
        self.path, self.folder, self.module = path, str(Path(path).parent), module_from_spec(spec)
        self._displaced: ModuleType | None = None  # The calling program's own module of the same name.
        self._owns_folder = False  # Whether `_move_in` put the folder on `sys.path`.
        with _loading:
            if _Neighbors not in sys.meta_path:
                sys.meta_path.insert(sys.meta_path.index(PathFinder), _Neighbors)
            last = UserFile.in_place
            # What it has imported from its folder, by name. Files that are loaded from there in a row share them.
            self.neighbors: dict[str, ModuleType | None] = last.neighbors if last and last.folder == self.folder else {}
            vars(self.module)["__user_file__"] = path
            self.run(lambda: exec(compile(source, path, "exec"), vars(self.module)))

    def run(self, work: Callable[[], T]) -> T:
        """Run a part of the loading, with this file's folder first on the path."""

        def from_folder() -> T:
            sys.path.insert(0, self.folder)
            try:
                return work()
            finally:
                sys.path.remove(self.folder)

        with loading(self.path):
            return self.bound(from_folder)()

    def bound(self, function: Callable[..., T]) -> Callable[..., T]:
        """The function, run with this file's modules in place."""

        def call(*arguments: Any) -> T:
            caller, UserFile.running = UserFile.running, self  # A bot's search may call into a mod.
            if UserFile.in_place is not self:
                self._move_in()
            try:
                return function(*arguments)
            finally:
                UserFile.running = caller
                if caller and caller is not self:
                    caller._move_in()
                elif self._displaced and not caller:
                    self._move_out()

        return call

    def _move_in(self) -> None:
        with _loading:
            if UserFile.in_place:
                UserFile.in_place._move_out()
            UserFile.in_place, name = self, self.module.__name__
            self._displaced = sys.modules.get(name)
            sys.modules.update({each: module for each, module in self.neighbors.items() if module})
            sys.modules[name] = self.module  # It must be there for its classes to be pickled.
            self._owns_folder = self.folder not in sys.path
            if self._owns_folder:  # For the processes that a bot starts. It goes last, so as to hide no library.
                sys.path.append(self.folder)

    def _move_out(self) -> None:
        with _loading:
            if UserFile.in_place is not self:
                return
            UserFile.in_place, name = None, self.module.__name__
            sys.modules.pop(name, None)
            for each in self.neighbors.keys() - {name}:
                self.neighbors[each] = sys.modules.pop(each, None)
            if self._displaced:
                sys.modules[name] = self._displaced
            if self._owns_folder and self.folder in sys.path:
                sys.path.remove(self.folder)


class _Neighbors:
    """An import finder. While a user's file runs, it looks in that file's folder first, and notes what it finds."""

    @staticmethod
    def find_spec(name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        if not (file := UserFile.running) or file.folder.endswith("-packages"):
            return None
        if path is not None:
            if name.partition(".")[0] in file.neighbors:
                file.neighbors.setdefault(name)
            return None
        # Once it has loaded, a random.py beside it must not stand in for what we import during its move.
        if name in sys.stdlib_module_names and sys.path[0] != file.folder:
            return None
        spec = PathFinder.find_spec(name, [file.folder])
        if spec and not spec.origin:  # A folder without an __init__.py gives way to a library.
            spec = None if not (found := PathFinder.find_spec(name)) or found.origin else found
        if spec:
            file.neighbors.setdefault(name)
        return spec


@contextmanager
def loading(source: str) -> Iterator[None]:
    """A context for a user's code to load in. What the code prints goes to stderr, and any fault is a BadInput."""
    with _loading, redirect_stdout(sys.stderr):
        invalidate_caches()
        try:
            yield
        except (Exception, SystemExit) as error:
            raise BadInput(tr("{file} does not load. {cause}", file=source, cause=_fault(error, source))) from None


def load_installed(target: str, origin: str) -> Any:
    """The module or the object that an entry point names."""
    with loading(f"{target}, of {origin},"):
        module, _, name = target.partition("[")[0].replace(" ", "").partition(":")
        return resolve_name(f"{module}:{name}")  # With the colon, a missing module is named as one.


def read_source(path: str) -> bytes:
    try:
        source = Path(path).read_bytes()
    except OSError as error:
        raise BadInput(
            tr("Cannot read {file}: {reason}. Check the path.", file=path, reason=os_reason(error))
        ) from None
    # Python reads UTF-8 and coding comments itself, but not the UTF-16 that PowerShell's > writes.
    encoding = json.detect_encoding(source)
    return source if encoding.startswith("utf-8") else source.decode(encoding, "replace").encode()


def _module_name(stem: str) -> str:
    """The file's own name, unless that would hide a library, as random.py would."""
    name = stem.replace(".", "_")
    libraries = [folder for folder in sys.path if folder.endswith("-packages")]
    taken = name in (*sys.stdlib_module_names, "hadronize", "__main__") or PathFinder.find_spec(name, libraries)
    return f"{name}_file" if taken else name


def _fault(error: BaseException, path: str) -> str:
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename == path]
    if isinstance(error, SyntaxError) and error.lineno:
        where = f"Line {error.lineno}" + ("" if error.filename == path else f" of {error.filename}")
        return f"{where}: {type(error).__name__}: {error.msg}"
    where = f"Line {frames[-1].lineno}: " if frames else ""
    return f"{where}{type(error).__name__}: {error}{how_to_install(error)}"
