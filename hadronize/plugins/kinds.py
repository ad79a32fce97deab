"""Reading a KIND, and a NAME:KIND. Nothing is loaded here."""

import ast
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

from hadronize.core.errors import BadInput
from hadronize.core.game import SEARCH, Game
from hadronize.core.language import N_, tr
from hadronize.core.names import has_control, parse_name
from hadronize.core.table import HUMAN, Player, Table
from hadronize.core.wording import brief, listed, nearest, sentences
from hadronize.plugins.registry import is_in_folder, located

PROGRAM = "cmd:"


class Call(NamedTuple):
    """What follows FILE.py::, such as Bot(pile=0.3)."""

    name: str
    arguments: tuple[Any, ...] | None = None  # None without parentheses.
    keywords: dict[str, Any] = {}


def split_file(kind: str) -> tuple[str, str] | None:
    """The path and what is wanted from it, if the kind is a Python file."""
    if kind.startswith(PROGRAM):
        return None
    if found := re.fullmatch(r"(.*?\.py)::(.*)", kind, re.IGNORECASE | re.DOTALL):
        return found[1], found[2]
    return (kind, "choose") if kind.lower().endswith(".py") else None


def parse_call(text: str) -> Call:
    """Only literals are read, so a kind can name code but never hold any."""
    if "(" not in text:
        return Call(text)
    try:
        match ast.parse(text.strip(), mode="eval").body:
            case ast.Call(ast.Name(name), arguments, keywords) if all(each.arg for each in keywords):
                named = {str(each.arg): ast.literal_eval(each.value) for each in keywords}
                if len(named) == len(keywords):
                    return Call(name, tuple(map(ast.literal_eval, arguments)), named)
    except (SyntaxError, ValueError, TypeError, RecursionError, MemoryError):
        pass
    raise BadInput(
        f"{brief(text)} is not a call with literal arguments. Write it as in FILE.py::Bot(pile=0.3, style='bold'),"
        " and quote the whole kind for your shell."
    )


def is_mod_file(mod: str) -> bool:
    return mod.lower().endswith(".py") and not has_control(mod)


def is_code(kind_or_mod: str) -> bool:
    return kind_or_mod.startswith(PROGRAM) or split_file(kind_or_mod) is not None


def outside_code(table: Table) -> list[str]:
    """The files and programs that playing at this table would run."""
    mods = (located(mod) for mod in table.mods if is_mod_file(mod))
    return list(dict.fromkeys(filter(is_code, [*(player.kind for player in table.players), *mods, table.game.file])))


def needs_shell(table: Table) -> bool:
    """Whether the table runs code that only a terminal's user can name. A page can name a mod in the mods folder."""
    return any(code not in map(located, table.mods) or not is_in_folder(code) for code in outside_code(table))


def programs(table: Table) -> list[str]:
    return [kind for kind in outside_code(table) if kind.startswith(PROGRAM)]


def program_folder(table: Table) -> str:
    """The folder in which the table's programs run. Empty if it has no programs."""
    return absolute(table.folder or ".") if programs(table) else ""


def absolute(path: str) -> str:
    try:
        return str(Path(path).expanduser().resolve())
    except (OSError, RuntimeError, ValueError) as error:
        raise BadInput(tr("{file} is not a usable path: {reason}.", file=brief(path), reason=error)) from None


def parse_kind(text: str, game: Game) -> str:
    """The kind as a record stores it: a stock kind's own name, an absolute path, or a command."""
    if game.is_stock((kind := text.strip()).lower()):
        return kind.lower()
    if has_control(kind):
        raise BadInput(tr("The kind {name} has a control character in it. Leave that out.", name=brief(kind)))
    if kind.lower().startswith(PROGRAM):
        if not kind[len(PROGRAM) :].strip():
            raise BadInput("The kind 'cmd:' needs a command after it, such as 'cmd:node bot.js'.")
        return PROGRAM + kind[len(PROGRAM) :].strip()
    if file := split_file(kind):
        parse_call(file[1])
        return absolute(file[0]) + kind[len(file[0]) :]
    if kind.lower().startswith(f"{SEARCH}:"):
        message = N_("{name} has no usable budget. Give 1 to 99999 steps, as in {example}.")
        raise BadInput(tr(message, name=brief(kind), example=f"{SEARCH}:200"))
    spellings = {HUMAN: HUMAN, "manual": HUMAN, SEARCH: SEARCH}
    spellings |= {word: name for name, bot in game.bots.items() for word in (name, *bot.aliases)}
    if kind.lower() in spellings:
        return spellings[kind.lower()]
    # Translators: a kind is who plays a seat, such as a person or one of the bots.
    message = tr("{game} has no kind {name}.", game=game.worded(game.title), name=brief(kind))
    raise BadInput(sentences(message, nearest(kind, spellings).strip(), _kinds(game)))


def _kinds(game: Game) -> str:
    return tr("Use {choices}.", choices=listed([HUMAN, *game.kinds, any_file(), "cmd:COMMAND"]))


def any_file() -> str:
    # Translators: in a list of what can be typed, after "Use".
    return tr("a file such as {file}", file="./mine.py")


def parse_players(texts: Iterable[str], game: Game) -> tuple[Player, ...]:
    players: list[Player] = []
    for text in texts:
        name, _, kind = text.partition(":")
        if not kind.strip():
            raise _no_kind(text, name, game)
        players.append(Player(parse_name(name, [player.name for player in players]), parse_kind(kind, game)))
    return tuple(players)


def _no_kind(text: str, name: str, game: Game) -> BadInput:
    from difflib import get_close_matches

    close = get_close_matches(name.lower(), [HUMAN, "bot", *game.kinds], n=1, cutoff=0.5)
    return BadInput(
        sentences(
            tr("The player {name} has no kind.", name=brief(text)),
            *(tr("Did you mean 'NAME:{kind}'?", kind=kind) for kind in close),
            tr("Write NAME:KIND, as in {example}.", example=brief(f"{name.strip() or 'Alice'}:human")),
            _kinds(game),
        )
    )
