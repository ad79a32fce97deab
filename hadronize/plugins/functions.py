"""Finding the function that a user means, in a file or in a class, and what it takes."""

from collections.abc import Callable
from inspect import Parameter, signature
from typing import Any, NamedTuple

from hadronize.core.errors import BadInput
from hadronize.plugins.files import UserFile


class Function(NamedTuple):
    call: Callable[..., Any]
    wants_context: bool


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


def chooser(bot: Any) -> Any:
    """What gives a bot's moves: its `choose` method, unless it can be called itself."""
    return bot if callable(bot) else getattr(bot, "choose", None)


def callable_in(file: UserFile, name: str, *arguments: str) -> Callable[..., Any]:
    """The file's function or class of that name. Raises BadInput, saying what to define, if it has none."""
    module = file.module
    found: Callable[..., Any] | None = getattr(module, name, None)
    if not callable(found):
        own = [key for key, value in vars(module).items() if getattr(value, "__module__", "") == module.__name__]
        others = (
            f", or name one that it has, as in FILE.py::{own[-1]}"
            if own and name != "start" and arguments == ("state",)
            else ""
        )
        raise BadInput(f"{file.path} has no function '{name}'. Define {name}({', '.join(arguments)}){others}.")
    return found


def function_of(file: UserFile, function: Callable[..., Any], name: str, *arguments: str) -> Function:
    """The function, bound to its file. Raises BadInput if it does not take these arguments."""
    try:
        return Function(file.bound(function), wants_context(function, *arguments))
    except TypeError as error:
        line = getattr(getattr(function, "__code__", None), "co_firstlineno", 1)
        raise BadInput(f"{file.path} does not load. Line {line}: {name} {error}.") from None
