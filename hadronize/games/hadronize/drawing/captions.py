"""The words beside the new quark."""

from functools import lru_cache

from hadronize.core.text import Text, first_fitting, say
from hadronize.games.hadronize import words
from hadronize.games.hadronize.drawing.moment import Moment
from hadronize.games.hadronize.events import Collapsed, Hadronized, Tunneled
from hadronize.games.hadronize.narration import mod_lines
from hadronize.games.hadronize.state import Flavor
from hadronize.mods.events import Modded, Played

# Where there are several forms, the first that fits is used. A pair is for the viewer, and for another player.
QUARK = "The quark is {flavors}.", "It is {flavors}.", "{flavors}"
PERCENTS = (
    ("[good]Each % is your chance to win.[/]", "[good]Each % is {player}'s chance to win.[/]"),
    ("[good]%: your chance to win.[/]", "[good]%: {player}'s chance to win.[/]"),
)
STEALS = "[name]You[/] [accent]steal {n}[/] from {rival}!", "{player} [accent]steals {n}[/] from {rival}!"
SCORES = (
    ("[name]You[/] [good]score {n}[/]: {hadron}!", "{player} [good]scores {n}[/]: {hadron}!"),
    ("[name]You[/] [good]score {n}[/]!", "{player} [good]scores {n}[/]!"),
)


def caption(moment: Moment, width: int) -> list[Text]:
    """Up to three lines, of which the last matters most."""
    view, beat, active = moment.view.shortened(max(6, width // 2 - 4)), moment.beat, moment.before.active
    if moment.over:
        return [view.who_wins(view.rules.winner(moment.state))]
    quark = _possible(moment.possible, width)
    if not beat or moment.kind == "appear":
        if moment.advice:
            told = (view.about(active, *forms, player=view.name(active, style="")) for forms in PERCENTS)
            return [view.whose_turn(active), quark, first_fitting(width, *told)]
        if moment.before.beam[1:]:
            asking = [Text("Pick a quark, and who observes it.", "bold")] if moment.is_picking else []
            return [view.whose_turn(active), *asking]
        asking = [Text("Who observes it?", "bold")] if moment.is_picking else []
        return [view.whose_turn(active), quark, *asking]

    match beat.kind, beat.event:
        case "ask", _:
            asked = view.rules.seat(moment.state)
            who = view.about(asked, "[accent]You are asked.[/]", "{player} is asked.")
            return [
                who if asked != active else view.whose_turn(active),
                quark if beat.flavor is None else _became(beat.flavor),
            ]
        case "card", Played(seat, card):
            return [
                view.about(seat, "[name]You[/] play [gold]{card}[/].", "{player} plays [gold]{card}[/].", card=card)
            ]
        case "fire", Modded():
            return [Text(beat.fired, "accent")]
        case "fire" | "change" | "block", _:
            became = [] if beat.flavor is None else [_became(beat.flavor)]
            cause = [each for each in beat.done[-1:] if isinstance(each, Modded) and each.action != "cancelled"]
            return [*became, *mod_lines(moment.before, [*cause, beat.event], view)]

    picked = view.about(active, "[name]You[/] observe it.", "{player} observes it.")
    if beat.observer is None:
        picked = Text()
    elif beat.observer != active:
        picked = view.about(
            active, "[name]You[/] pick {rival}.", "{player} picks {rival}.", rival=view.whom(beat.observer)
        )
    if not moment.settled:
        return [picked, quark, Text("This could end the game…", "bad")] if beat.suspense else [picked, quark]

    lines = [picked, _became(beat.flavor) if beat.flavor is not None else Text()]
    match beat.event:
        case Collapsed(seat, flavor) if not moment.before.chambers[seat][flavor]:
            lines.append(Text("No match: it stays."))
        case Tunneled(victim, thief, _, count):
            lines.append(view.about(thief, *STEALS, n=count, rival=view.whom(victim)))
        case Hadronized(seat, _, count):
            points = moment.state.worth(count)
            scored = (view.about(seat, *forms, n=points, hadron=words.hadron(count)) for forms in SCORES)
            lines.append(first_fitting(width, *scored))
    return lines


@lru_cache(maxsize=256)
def _possible(flavors: tuple[Flavor, ...], width: int) -> Text:
    return first_fitting(width, *(say(form, flavors=words.either(flavors)) for form in QUARK))


def _became(flavor: Flavor) -> Text:
    return say("It is {flavor}!", flavor=words.colored(flavor))


def previews(moment: Moment, width: int) -> list[Text]:
    """What each flavor would do in the chamber that is pointed at."""
    observer, state = moment.observer, moment.before
    if observer is None:
        return []
    view = moment.view.shortened(max(6, width - 20))
    lines = [words.if_observing(view, observer) + ":"]
    for flavor in moment.possible:
        ahead = moment.outcome(observer, flavor)
        lead = Text.assemble(
            "› " if flavor == moment.flavor else "  ", words.colored(flavor), " " * (9 - len(flavor.word))
        )
        told = [words.outcome_sentence(ahead, state.active, view), *words.labels(ahead, state.active, view.key)]
        line = lead + first_fitting(width - lead.cell_len, *told)
        lines.append(Text(line.plain, "faint") if moment.settled and flavor != moment.flavor else line)
    return lines
