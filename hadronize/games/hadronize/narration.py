"""What happened in a turn, in sentences."""

from collections.abc import Sequence
from functools import reduce
from itertools import pairwise

from hadronize.core.cards import FIRST_CARD, OFFER, PASS
from hadronize.core.match import Turn
from hadronize.core.rules import Event
from hadronize.core.text import Text
from hadronize.core.wording import counted
from hadronize.games.cards import card_line, faces
from hadronize.games.hadronize.effects import EFFECTS
from hadronize.games.hadronize.events import (
    Added,
    Appeared,
    Changed,
    Collapsed,
    Hadronized,
    Removed,
    Scored,
    Shifted,
    Tunneled,
)
from hadronize.games.hadronize.state import Flavor, State
from hadronize.games.hadronize.words import colored, either, hadron
from hadronize.games.view import View
from hadronize.mods.events import DECK, DISCARD, HAND, Answered, Ended, Modded, Moved, Picked, Place, Played

SUBJECTS = {"collapsed": "quark", "hadronized": "score", "tunneled": "steal", "appeared": "next turn", "played": "card"}


def narrate(before: State, turn: Turn, view: View[State]) -> list[Text]:
    """One sentence for the move, and one for each thing that a mod did. The past tense suits "You" too."""
    earlier, observer, events = _split(turn)
    lines = mod_lines(before, earlier, view)
    if observer is None:
        return lines
    line = view.name(before.active)
    line += " observed " if observer == before.active else Text.assemble(" made ", view.named(observer), " observe ")
    match events:
        case (Collapsed(_, flavor), Hadronized(_, _, count), *rest):
            line += Text.assemble(colored(flavor), " and ", (f"scored {count}", "good"), f": {hadron(count)}.")
        case (Collapsed(_, flavor), Tunneled(_, _, _, count), *rest):
            line += Text.assemble(colored(flavor), " and ", (f"stole {count}", "accent"), ".")
        case (Collapsed(_, flavor), *rest):
            quiet = reduce(EFFECTS.apply, earlier, before).chambers[observer][flavor] == 0
            line += Text.assemble(colored(flavor), ": it stayed." if quiet else ".")
        case _:
            line, rest = line + "the quark.", list(events)
    return [*lines, line, *mod_lines(before, rest, view)]


def summarize(before: State, turn: Turn, view: View[State]) -> list[Text]:
    who = view.name(before.active)
    earlier, _, events = _split(turn._replace(events=tuple(each for each in turn.events if not _is_pass(each))))
    match events:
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
    return [*mod_lines(before, earlier, view), line, *mod_lines(before, rest, view)]


def _split(turn: Turn) -> tuple[Sequence[Event], int | None, Sequence[Event]]:
    """The events before the pick, the observer, and the rest. Only a game with cards or questions notes its picks."""
    for index, event in enumerate(turn.events):
        if isinstance(event, Picked):
            return turn.events[:index], event.move, turn.events[index + 1 :]
    return (turn.events, None, ()) if turn.move >= FIRST_CARD else ((), turn.move, turn.events)


def _is_pass(event: Event) -> bool:
    return isinstance(event, Answered) and (event.question, event.answer) == (OFFER, PASS)


def mod_lines(before: State, events: Sequence[Event], view: View[State]) -> list[Text]:
    lines, mod, card_asks = [], Text(), False
    for previous, event in pairwise([None, *events]):
        card_asks = card_asks or isinstance(event, Played)
        match event:
            case Modded(title, "cancelled", subject):
                lines.append(Text.assemble((title, "accent"), f" stopped the {SUBJECTS.get(subject, 'change')}."))
                continue
            case Modded(title):
                mod = Text.assemble((title, "accent"), ": ")
                continue
            case Answered(_, question) if not _is_pass(event) and (card_asks or question == OFFER):
                continue  # What the card then does says it all.
            case Appeared(seat, flavors) if mod and seat == before.active:
                told = Text.assemble(view.named(seat), " got another turn.")
            case Appeared(seat, flavors) if mod:
                told = Text.assemble("next came ", view.named(seat), ", with ", either(flavors), ".")
            case Appeared():
                continue
            case Added(seat, flavor, count) if isinstance(previous, Added) and previous.seat == seat:
                lines[-1] = Text.assemble(lines[-1][:-1], f", {count} ", colored(flavor), ".")
                continue
            case Moved(_, _, (zone, _)) if zone == HAND:
                told, mod = sentence(event, view), Text()
            case _:
                told = sentence(event, view)
        lines.append(mod + told if mod else told.capitalized())
        mod = Text()
    return lines


def sentence(event: Event, view: View[State]) -> Text:
    """What an event did."""
    name = view.named
    parts: tuple[str | Text | tuple[str, str], ...] = ()
    match event:
        case Collapsed(seat, flavor):
            parts = name(seat), " got one ", colored(flavor)
        case Hadronized(seat, flavor, count):
            parts = name(seat), " ", (f"scored {count}", "good"), f": {hadron(count)}"
        case Tunneled(source, to, flavor, count):
            parts = name(to), f" took {count} ", colored(flavor), " from ", name(source)
        case Added(seat, flavor, count):
            parts = name(seat), f" got {count} ", colored(flavor)
        case Removed(seat, flavor, count):
            parts = name(seat), " ", (f"lost {count} ", "bad"), colored(flavor)
        case Changed(seat, flavor, to, count):
            parts = _whose(seat, view), f" {count} " if count > 1 else " ", colored(flavor), " became ", colored(to)
        case Scored(seat, points):
            amount = counted(abs(points), "point")
            parts = name(seat), " ", (f"gained {amount}", "good") if points >= 0 else (f"lost {amount}", "bad")
        case Shifted(flavors):
            parts = "the quark became ", either(flavors)
        case Played(seat, card):
            parts = name(seat), " played ", (card, "gold")
        case Moved(card, source, (zone, int(seat))) if zone == HAND and source in (DECK, DISCARD):
            parts = name(seat), " drew ", (card, "gold")
        case Moved(card, source, to):
            parts = (card, "gold"), " went from ", _place(source, view), " to ", _place(to, view)
        case Ended(winner):
            parts = ("the game was drawn",) if winner is None else (name(winner), " ", ("won the game", "gold"))
        case Answered(seat, _, answer):
            parts = (
                (name(seat), " passed")
                if _is_pass(event)
                else (name(seat), " chose: ", view.worded(answer.rstrip(".")))
            )
    return Text.assemble(*parts, ".")


def _place(place: Place, view: View[State]) -> Text:
    if isinstance(place, str):
        return Text(f"the {place}")
    return _whose(place[1], view) + f" {place[0]}"


def _whose(seat: int, view: View[State]) -> Text:
    return Text("your") if seat == view.you else view.whose(seat)


def foretell(event: Event, view: View[State]) -> Text:
    def would(seat: int) -> Text:
        return Text.assemble(("You", "name") if seat == view.you else view.name(seat), " would ")

    match event:
        case Tunneled(victim, thief, flavor, count):
            return Text.assemble(
                would(thief), (f"steal {count} ", "accent"), colored(flavor), " from ", view.whom(victim), "."
            )
        case Hadronized(seat, flavor, count):
            return Text.assemble(would(seat), (f"score {count} ", "good"), colored(flavor), ".")
        case Collapsed(seat, flavor):
            return Text.assemble(would(seat), "get one ", colored(flavor), ".")
        case Played(seat, card):
            return Text.assemble(view.does(seat, "play"), " ", card_line(view, faces(view)[card]))
        case Appeared():
            return Text("The turn is ending.")
    return Text.assemble("Unless it is stopped: ", sentence(event, view))
