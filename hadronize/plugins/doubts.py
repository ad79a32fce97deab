"""Warnings about likely mistakes in an author's file. None is an error, since the file still works."""

import ast
import re
import sys
from difflib import get_close_matches

from hadronize.core.table import short_name
from hadronize.games.plain.base import BaseGame
from hadronize.mods.declaration import Card, Mod
from hadronize.plugins.files import UserFile, read_source

HOOKS = ("before", "after", "start")
CALLED = (*HOOKS, "choose", "answer_question")  # One file may be a bot as well.
LIKE_A_HOOK = re.compile(r"(on|before|after|start|turn)_|.*_(start|end|hook|turn)$", re.IGNORECASE)
AT_TURN_START = "To act at the start of each turn, declare MOD = Mod(..., turn_start={name})."
AT_TURN_END = "To act at the end of each turn, answer Appeared in before(event, state)."
OPTIONAL_IN_A_GAME = ("describe", "seats", "settings")


def examine_mod(file: UserFile, declared: Mod | None) -> tuple[tuple[str, ...], bool]:
    """Each warning as a sentence, and whether the mod's hooks may deal a card."""
    tree, names = ast.parse(read_source(file.path)), vars(file.module)
    used, title = _used_names(tree), short_name(file.path)
    functions = [node for node in tree.body if isinstance(node, ast.FunctionDef) and not node.decorator_list]
    doubts = [
        f"{title}, line {node.lineno}: {node.name} is never called. {advice}"
        for node in functions
        if node.name not in used and (advice := _advice(node, declared))
    ]
    for node in ast.walk(tree) if declared else ():
        if isinstance(node, ast.Expr) and _is_draw(node.value):
            doubts.append(f"{title}, line {node.lineno}: this draw deals no card. Yield or return its event.")
    if not declared:
        mods = (name for name, value in names.items() if isinstance(value, Mod))
        doubts += [f"{title}: {name} is not used. A mod's declaration is named MOD." for name in mods]
        return tuple(doubts), False

    cards = [value for value in names.values() if type(value) is Card]
    undeclared = {card.name for card in cards} - {card.name for card in declared.cards}
    doubts += [
        f"{title}: the card {name} can never be dealt. List it in Mod(cards=[...])." for name in sorted(undeclared)
    ]
    doubts += [
        f"{title}: the card {card.name} has no number {place} for its text."
        for card in declared.cards
        for place in re.findall(r"\{([a-z]\w*)\}", card.face.text)
        if card.numbers
    ]
    foreign = _imported_from_elsewhere(tree)
    if not ({"Moved"} | foreign) & used:
        in_decks = {name for deck in declared.decks.values() for name in deck}
        doubts += [
            f"{title}: the card {card.name} can never be dealt. Its count is 0, no deck has it, and no Moved makes one."
            for card in declared.cards
            if not card.count and card.name not in in_decks
        ]
    hooks = {*HOOKS, getattr(declared.turn_start, "__name__", "MOD").replace("<lambda>", "MOD")}
    reached = _reached(tree, hooks if declared.turn_start else set(HOOKS))
    return tuple(doubts), bool(({"draw", "Moved"} | foreign) & reached)


def examine_game(path: str, game: type) -> tuple[str, ...]:
    """A warning for each name in a game's classes that nothing uses, and that looks meant for `BaseGame`."""
    tree, classes = ast.parse(read_source(path)), {each.__name__ for each in game.__mro__}
    bodies = (node.body for node in tree.body if isinstance(node, ast.ClassDef) and node.name in classes)
    members = [member for body in bodies for member in body]
    # A method's local variable may share a member's name, so a plain name counts as a use only outside the methods.
    used = {node.attr for node in ast.walk(tree) if isinstance(node, ast.Attribute)}
    used = used.union(*(_used_names(member) for member in members if not isinstance(member, ast.FunctionDef)))
    unset = [name for name in OPTIONAL_IN_A_GAME if getattr(game, name) is getattr(BaseGame, name)]
    return tuple(
        f"{short_name(path)}, line {member.lineno}: {doubt}"
        for member in members
        if (doubt := _member_doubt(member, used, unset))
    )


def _member_doubt(member: ast.stmt, used: set[str], unset: list[str]) -> str:
    """`unset` are the optional names that the game leaves at their defaults. Empty if the member looks sound."""
    match member:
        case ast.FunctionDef(name, arguments):
            verb, takes_state = "called", [each.arg for each in arguments.args] == ["self", "state"]
        case ast.Assign([ast.Name(name)]) | ast.AnnAssign(ast.Name(name)):
            verb, takes_state = "used", False
        case _:
            return ""
    if name in used or name[0] == "_" or hasattr(BaseGame, name):
        return ""
    if close := get_close_matches(name.lower(), unset, n=1, cutoff=0.7):
        return f"{name} is never {verb}. Did you mean {close[0]}?"
    if takes_state and "describe" in unset:
        return f"{name} is never called. The methods are start, moves, play, winner and describe."
    return ""


def _advice(function: ast.FunctionDef, declared: Mod | None) -> str:
    """What to say of a function that nothing uses. Empty if it does not look like a hook."""
    name, arguments = function.name, [argument.arg for argument in function.args.args]
    if name == "start" and not declared:
        return 'It needs a declaration, such as MOD = Mod("what it does").'
    close = get_close_matches(name.lower(), HOOKS, n=1, cutoff=0.7)
    takes_event = arguments[:2] == ["event", "state"]
    if name in CALLED or name[0] == "_" or not (close or takes_event or LIKE_A_HOOK.match(name)):
        return ""
    if "turn" in name.lower() and not takes_event:
        return AT_TURN_END if "end" in name.lower() else AT_TURN_START.format(name=name)
    return f"Did you mean {close[0]}?" if close else "The hooks are before, after and start."


def _is_draw(node: ast.expr) -> bool:
    match node:
        case ast.Call(ast.Attribute(ast.Name(), "draw"), [_], []):
            return True
    return False


def _used_names(node: ast.AST) -> set[str]:
    """The names and the attributes that the code uses."""
    nodes = list(ast.walk(node))
    names = {each.id for each in nodes if isinstance(each, ast.Name) and isinstance(each.ctx, ast.Load)}
    return names | {each.attr for each in nodes if isinstance(each, ast.Attribute)}


def _reached(tree: ast.Module, roots: set[str]) -> set[str]:
    """The names that the definitions of the `roots` use, the names that their definitions use, and so on."""
    defining: dict[str, set[str]] = {}
    for statement in tree.body:
        for node in [statement] if isinstance(statement, ast.FunctionDef) else ast.walk(statement):
            is_stored = isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)
            if name := getattr(node, "id" if is_stored else "name", None):
                defining.setdefault(name, set()).update(_used_names(statement))
    reached, waiting = set[str](), list(roots)
    while waiting:
        if (word := waiting.pop()) not in reached:
            reached.add(word)
            waiting += defining.get(word, ())
    return reached


def _imported_from_elsewhere(tree: ast.Module) -> set[str]:
    """The imported names whose code is not read here, and so may do anything. A star may import any hook."""
    names = set[str]()
    for node in ast.walk(tree):
        for alias in node.names if isinstance(node, ast.Import | ast.ImportFrom) else ():
            module = getattr(node, "module", None) or alias.name
            if module != "hadronize" and module.partition(".")[0] not in sys.stdlib_module_names:
                names |= set(HOOKS) if alias.name == "*" else {(alias.asname or alias.name).partition(".")[0]}
    return names
