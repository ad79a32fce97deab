"""The files that a bot's source imports from its own folder, found without running it."""

import ast
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from hadronize.core.errors import BadInput
from hadronize.plugins.files import read_source

SCRIPTS = (".js", ".mjs", ".cjs", ".ts")
RELATIVE_IMPORT = re.compile(rb"""\b(?:require|import|from)\s*\(?\s*["'](\.\.?/[^"'\n]+)["']""")


def imported_files(main: Path) -> list[Path]:
    """The files that `main` imports, the files that they import, and so on. It reads Python and JavaScript."""
    found, waiting = {main}, [main]
    while waiting:
        with suppress(BadInput, OSError, SyntaxError, ValueError, RecursionError):  # Loading it tells what is wrong.
            new = {file for file in _named_in(waiting.pop(), main.parent) if file.is_file()} - found
            found |= new
            waiting += new
    return sorted(found - {main})


def _named_in(file: Path, folder: Path) -> Iterator[Path]:
    if file.suffix in SCRIPTS:
        for name in RELATIVE_IMPORT.findall(file.read_bytes()):
            path = (file.parent / name.decode()).resolve()
            yield from (path, path / "index.js", *(path.with_name(path.name + suffix) for suffix in SCRIPTS))
    elif file.suffix.lower() == ".py":
        for module in set(_modules(ast.parse(read_source(str(file))))):
            top = module.partition(".")[0]
            yield folder / f"{top}.py"
            yield from (folder / top).rglob("*.py") if top else ()  # A package counts whole.


def _modules(tree: ast.AST) -> Iterator[str]:
    for node in ast.walk(tree):
        match node:
            case ast.Import(names):
                yield from (alias.name for alias in names)
            case ast.ImportFrom(str(module), _, 0):
                yield module
            case ast.Call(
                ast.Attribute(attr="import_module") | ast.Name("import_module" | "__import__"),
                [ast.Constant(str(module)), *_],
            ):
                yield module
