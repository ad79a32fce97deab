"""Hadronize's terms, and what a choice could do, in words."""

from collections.abc import Callable

from hadronize.core.text import Text
from hadronize.games.hadronize.preview import Outcome
from hadronize.games.hadronize.state import Flavor, State
from hadronize.games.view import View

UNITS = ("", "hen", "do", "tri", "tetra", "penta", "hexa", "hepta", "octa", "ennea")
TENS = ("", "deca", "icosa", "triaconta", *(f"{unit}conta" for unit in UNITS[4:]))
DEED_STYLES = {"score": "good", "steal": "accent", "keep": "faint", "gain": "accent", "lose": "bad", "drop": "bad"}


def hadron_name(size: int) -> str:
    if size <= 3:
        return ("lone quark", "meson", "baryon")[size - 1]
    if size >= 100:
        return f"{size}-quark hadron"
    prefix = (UNITS[size % 10] + TENS[size // 10]).replace("iicosa", "icosa").replace("aicosa", "acosa")
    return prefix.replace("oicosa", "ocosa") + "quark"


def hadron(size: int) -> str:
    """Its name, with the article."""
    name = hadron_name(size)
    return f"{'an' if name[0] in 'aeiou' else 'a'} {name}"


def colored(flavor: Flavor) -> Text:
    return Text.assemble((flavor.word, f"hue.{flavor:d}"))


def either(flavors: tuple[Flavor, ...]) -> Text:
    return Text.assemble(colored(flavors[0]), ", ", colored(flavors[1]), " or ", colored(flavors[2]))


def holding(chamber: tuple[int, ...]) -> str:
    return ", ".join(f"{chamber[flavor]} {flavor.word}" for flavor in Flavor if chamber[flavor]) or "nothing"


def labels(ahead: Outcome | None, mover: int, key: Callable[[int], int]) -> list[Text]:
    """An outcome in a few words, from the fullest form to the shortest. Another player goes by their key."""
    if ahead is None:
        return [Text.assemble((words, "faint")) for words in ("up to the mods", "?")]
    parts = []
    for seat, verb, count in ahead.deeds:
        if verb == "keep":
            parts.append(("stays", "faint"))
        elif seat == mover:
            parts.append((f"{verb} {count}", DEED_STYLES[verb]))
        else:
            parts.append((f"P{key(seat)} {verb}s {count}", "bad"))
    parts = parts or [("nothing", "faint")]
    if ahead.contested_by is not None:
        parts[-1] = f"{parts[-1][0]}?", parts[-1][1]
    whole = Text(", ").join(map(Text.assemble, parts))
    # What is left when room is short is the last thing that moves quarks or points.
    last = Text.assemble(next((part for part in reversed(parts) if part[1] != "faint"), parts[-1]))

    endings = []
    if ahead.winner is not None:
        endings = [(", win!", "gold"), ("★", "gold")] if ahead.winner == mover else [(", lose", "bad"), ("!", "bad")]
    elif ahead.mover == mover:
        endings = [(", again", "")]
    forms = [Text.assemble(start, ending) for start in (whole, last) for ending in endings or [("", "")]]
    squeezed = last.plain.replace(" scores ", "+").replace(" steals ", "+").replace(" ", "")
    return [*forms, whole, last, Text.assemble((squeezed, last.spans[0][1]))]


def outcome_sentence(ahead: Outcome | None, mover: int, view: View[State]) -> Text:
    if ahead is None:
        return Text.assemble(("up to the mods", "faint"))
    parts = [
        Text.assemble(view.does(seat, verb, lower=True), " it")
        if verb == "keep"
        else Text.assemble(view.does(seat, verb, DEED_STYLES[verb], lower=True), (f" {count}", DEED_STYLES[verb]))
        for seat, verb, count in ahead.deeds
    ]
    if ahead.winner is not None:
        parts.append(view.does(ahead.winner, "win", "gold", lower=True) + "!")
    elif ahead.mover == mover:
        parts.append(Text("another turn"))
    line = Text(", ").join(parts or [Text("nothing")])
    if ahead.contested_by is not None:
        return Text.assemble(line, ", if ", view.does(ahead.contested_by, "let", lower=True), " it")
    return Text.assemble(line, (f" ({', '.join(ahead.mods)})", "faint")) if ahead.mods else line
