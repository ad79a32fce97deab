"""The words beside the new quark."""

from hadronize.core.text import Text, first_fitting
from hadronize.games.hadronize import words
from hadronize.games.hadronize.drawing.moment import Moment
from hadronize.games.hadronize.events import Collapsed, Hadronized, Tunneled
from hadronize.games.hadronize.narration import mod_lines
from hadronize.games.hadronize.preview import outcome
from hadronize.games.hadronize.state import Flavor
from hadronize.mods.events import Played


def caption(moment: Moment, width: int) -> list[Text]:
    """Up to three lines, of which the last matters most."""
    view, beat, active = moment.view.shortened(max(6, width // 2 - 4)), moment.beat, moment.before.active
    if moment.over:
        winner = view.rules.winner(moment.state)
        return [Text.assemble(("A draw.", "accent")) if winner is None else view.does(winner, "win", "gold") + "!"]
    either = words.either(moment.possible)
    quark = first_fitting(
        width, Text.assemble("The quark is ", either, "."), Text.assemble("It is ", either, "."), either
    )
    if not beat or moment.kind == "appear":
        if moment.chances:
            whose = Text("your") if active == view.you else view.whose(active, "")
            told = (Text.assemble(start, whose, " chance to win.", role="good") for start in ("Each % is ", "%: "))
            return [view.whose_turn(active), quark, first_fitting(width, *told)]
        asking = [] if moment.picture.cursor is None else [Text("Who observes it?", "bold")]
        return [view.whose_turn(active), quark, *asking]

    match beat.kind, beat.event:
        case "ask", _:
            return [view.whose_turn(active), quark if beat.flavor is None else _became(beat.flavor)]
        case "card", Played(seat, card):
            return [Text.assemble(view.does(seat, "play"), " ", (card, "gold"), ".")]
        case "change" | "block", _:
            return [
                *([] if beat.flavor is None else [_became(beat.flavor)]),
                *mod_lines(moment.before, [beat.event], view),
            ]
    picked = view.does(active, "observe") + " it."
    if beat.observer is None:
        picked = Text()
    elif beat.observer != active:
        picked = Text.assemble(view.does(active, "pick"), " ", view.whom(beat.observer), ".")
    if not moment.settled:
        return [picked, quark, Text("This could end the game…", "bad")] if beat.suspense else [picked, quark]
    became = _became(beat.flavor) if beat.flavor is not None else Text()
    match beat.event:
        case Collapsed(seat, flavor) if not moment.before.chambers[seat][flavor]:
            return [picked, became, Text("No match: it stays.")]
        case Tunneled(victim, thief, _, count):
            return [
                picked,
                became,
                Text.assemble(
                    view.does(thief, "steal", "accent"), (f" {count}", "accent"), " from ", view.whom(victim), "!"
                ),
            ]
        case Hadronized(seat, _, count):
            scored = Text.assemble(view.does(seat, "score", "good"), (f" {count}", "good"))
            return [picked, became, first_fitting(width, scored + f": {words.hadron(count)}!", scored + "!")]
    return [picked, became]


def _became(flavor: Flavor) -> Text:
    return Text.assemble("It is ", words.colored(flavor), "!")


def previews(moment: Moment, width: int) -> list[Text]:
    """What each flavor would do in the chamber that is pointed at."""
    observer, state = moment.observer, moment.before
    if observer is None:
        return []
    view = moment.view.shortened(max(6, width - 20))
    lines = [Text.assemble("If ", view.does(observer, "observe", lower=True), " it:")]
    for flavor in moment.possible:
        ahead = outcome(view.rules, state, observer, flavor)
        lead = Text.assemble(
            "› " if flavor == moment.flavor else "  ", words.colored(flavor), " " * (9 - len(flavor.word))
        )
        told = [words.outcome_sentence(ahead, state.active, view), *words.labels(ahead, state.active, view.key)]
        line = lead + first_fitting(width - lead.cell_len, *told)
        lines.append(Text(line.plain, "faint") if moment.settled and flavor != moment.flavor else line)
    return lines
