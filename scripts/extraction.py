"""Finding the messages in the package's Python and in the page's scripts.

Babel's own readers lose a call that is an argument of another, and take one message from a call.
"""

import ast
import json
import re
from collections.abc import Iterator
from pathlib import Path
from warnings import warn

from babel.messages import Catalog

from hadronize.core.language import CONTEXT

PACKAGE = Path(__file__).resolve().parents[1] / "hadronize"
# By a function's name, the arguments that are messages. A pair is a singular and its plural.
CALLS = {"tr": [(0,)], "N_": [(0,)], "say": [(0,)], ".about": [(1,), (2,)], "by_count": [(1, 2)], "plural": [(1, 2)]}
STRING = r"""("(?:[^"\\\n]|\\.)*")"""
SCRIPT_CALL = re.compile(rf"\b(?:tr|say)\(\s*{STRING}")
NOTE = re.compile(r"(?:#|//) Translators: (.*)")

Found = Iterator[tuple[int, tuple[str, ...]]]  # Each message by its line.


def template() -> Catalog:
    catalog = Catalog()
    for path in sorted(each for each in PACKAGE.rglob("*") if each.suffix in (".py", ".js")):
        source, name = path.read_text(encoding="utf-8"), path.relative_to(PACKAGE).as_posix()
        lines = ["", *source.splitlines()]
        for line, (first, *plural) in sorted(_in_python(source, name) if path.suffix == ".py" else _in_script(source)):
            context, english = CONTEXT.fullmatch(first).groups()
            note = NOTE.search(lines[line]) or NOTE.fullmatch(lines[line - 1].strip())
            key, notes = (english, *plural) if plural else english, [note[1]] if note else []
            if (earlier := catalog.get(english, context)) and earlier.id != key:
                warn(f"{name}, line {line}: {english!r} is elsewhere with another plural, or with none.", stacklevel=1)
            elif english:
                catalog.add(key, locations=[(name, None)], auto_comments=notes, context=context)
    return catalog


def _in_python(source: str, name: str) -> Found:
    for call in (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call)):
        for indexes in CALLS.get(getattr(call.func, "id", None) or "." + getattr(call.func, "attr", ""), ()):
            given = [call.args[index] for index in indexes if index < len(call.args)]
            if any(isinstance(each, ast.JoinedStr) for each in given):
                warn(
                    f"{name}, line {call.lineno}: an f-string cannot be translated. Give it named places.", stacklevel=1
                )
            for forms in zip(*map(_literals, given), strict=False):
                yield forms[0].lineno, tuple(each.value for each in forms)


def _literals(node: ast.expr) -> list[ast.Constant]:
    """Both of `"this" if so else "that"` are messages."""
    if isinstance(node, ast.IfExp):
        return _literals(node.body) + _literals(node.orelse)
    return [node] if isinstance(node, ast.Constant) and isinstance(node.value, str) else []


def _in_script(source: str) -> Found:
    for found in SCRIPT_CALL.finditer(source):
        yield source.count("\n", 0, found.end()) + 1, (json.loads(found[1]),)
