"""Hadronize in sentences: what happened, and what could."""

from collections.abc import Callable

from rich.text import Text

from hadronize.core.match import Turn
from hadronize.core.rules import Event
from hadronize.games.hadronize.events import Appeared, Collapsed, Hadronized, Tunneled
from hadronize.games.hadronize.preview import Outcome
from hadronize.games.hadronize.state import Flavor, State
from hadronize.games.view import View
from hadronize.mods.hooks import Modded

UNITS = ("", "hen", "do", "tri", "tetra", "penta", "hexa", "hepta", "octa", "ennea")
TENS = ("", "deca", "icosa", "triaconta", *(f"{unit}conta" for unit in UNITS[4:]))
DEED_STYLES = {"score": "good", "steal": "accent", "keep": "faint"}
SUBJECTS = {"collapsed": "quark", "hadronized": "score", "tunneled": "steal", "appeared": "next turn"}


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


def narrate(before: State, turn: Turn, view: View[State]) -> list[Text]:
    """One sentence for the move, and one for each thing that a mod did. The past tense suits "You" too."""
    observer, events, line = turn.move, turn.events, view.name(before.active)
    line += " observed " if observer == before.active else Text.assemble(" made ", view.named(observer), " observe ")
    match events:
        case (Collapsed(_, flavor), Hadronized(_, _, count), *rest):
            line += Text.assemble(colored(flavor), " and ", (f"scored {count}", "good"), f": {hadron(count)}.")
        case (Collapsed(_, flavor), Tunneled(_, _, _, count), *rest):
            line += Text.assemble(colored(flavor), " and ", (f"stole {count}", "accent"), ".")
        case (Collapsed(_, flavor), *rest):
            quiet = before.chambers[observer][flavor] == 0
            line += Text.assemble(colored(flavor), ": it stayed." if quiet else ".")
        case _:
            line, rest = line + "the quark.", list(events)
    return [line, *_mod_lines(before, rest, view)]


def summarize(before: State, turn: Turn, view: View[State]) -> list[Text]:
    who = view.name(before.active)
    match turn.events:
        case (Collapsed(), Hadronized(_, flavor, count), *rest):
            line = Text.assemble(who, " ", (f"scored {count}", "good"), " ", colored(flavor))
        case (Collapsed(), Tunneled(victim, _, flavor, count), *rest):
            line = Text.assemble(
                who, " ", (f"stole {count}", "accent"), " ", colored(flavor), " from ", view.named(victim)
            )
        case (Collapsed(seat, flavor), *rest):
            line = who + (" kept " if seat == before.active else Text.assemble(" gave ", view.named(seat), " "))
            line += Text.assemble("an " if flavor is Flavor.UP else "a ", colored(flavor))
        case _:
            return narrate(before, turn, view)
    return [line, *_mod_lines(before, rest, view)]


def _mod_lines(before: State, events: list[Event], view: View[State]) -> list[Text]:
    lines, name = [], view.named
    mod = Text()
    for event in events:
        match event:
            case Modded(title, "cancelled", subject):
                lines.append(Text.assemble((title, "accent"), f" stopped the {SUBJECTS.get(subject, subject)}."))
                continue
            case Modded(title):
                mod = Text.assemble((title, "accent"), ": ")
                continue
            case Collapsed(seat, flavor):
                told = Text.assemble(name(seat), " got one ", colored(flavor), ".")
            case Hadronized(seat, flavor, count):
                told = Text.assemble(name(seat), " ", (f"scored {count}", "good"), f": {hadron(count)}.")
            case Tunneled(source, to, flavor, count):
                told = Text.assemble(name(to), f" took {count} ", colored(flavor), " from ", name(source), ".")
            case Appeared(seat, flavors) if mod and seat == before.active:
                told = Text.assemble(name(seat), " got another turn.")
            case Appeared(seat, flavors) if mod:
                told = Text.assemble("next came ", name(seat), ", with ", either(flavors), ".")
            case _:
                continue
        if not mod and told.plain.startswith("you "):
            told.plain = f"Y{told.plain[1:]}"
        lines.append(mod + told)
        mod = Text()
    return lines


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
    return [*forms, whole, last, Text.assemble((squeezed, last.spans[0].style))]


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
    return Text.assemble(line, (f" ({', '.join(ahead.mods)})", "faint")) if ahead.mods else line
