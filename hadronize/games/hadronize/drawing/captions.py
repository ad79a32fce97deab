"""The words beside the new quark."""

from hadronize.core.language import N_, cache_by_language, tr
from hadronize.core.text import Text, first_fitting, say
from hadronize.draw.wrapping import wrapped
from hadronize.games.hadronize import words
from hadronize.games.hadronize.drawing.moment import Moment
from hadronize.games.hadronize.events import Collapsed, Hadronized, Tunneled
from hadronize.games.hadronize.narration import mod_lines
from hadronize.games.hadronize.state import Flavor
from hadronize.mods.events import Modded, Played

# Where there are several forms, the first that fits is used. A pair is for the viewer, and for another player.
# Translators: {flavors} is such as "up, charm or top". A caption has about 30 cells.
QUARK = N_("The quark is {flavors}."), N_("It is {flavors}."), "{flavors}"
PERCENTS = (
    (N_("[good]Each % is your chance to win.[/]"), N_("[good]Each % is {player}'s chance to win.[/]")),
    (N_("[good]%: your chance to win.[/]"), N_("[good]%: {player}'s chance to win.[/]")),
)
# Translators: {n} quarks.
STEALS = N_("[name]You[/] [accent]steal {n}[/] from {rival}!"), N_("{player} [accent]steals {n}[/] from {rival}!")
SCORES = (
    # Translators: {n} points. {hadron} is such as "a baryon".
    (N_("[name]You[/] [good]score {n}[/]: {hadron}!"), N_("{player} [good]scores {n}[/]: {hadron}!")),
    (N_("[name]You[/] [good]score {n}[/]!"), N_("{player} [good]scores {n}[/]!")),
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
            asking = [Text(tr("Pick a quark, and who observes it."), "bold")] if moment.is_picking else []
            return [view.whose_turn(active), *asking]
        asking = [Text(tr("Who observes it?"), "bold")] if moment.is_picking else []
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
                view.about(
                    seat, "[name]You[/] play [gold]{card}[/].", "{player} plays [gold]{card}[/].", card=view.term(card)
                )
            ]
        case "fire", Modded():
            return [Text(view.term(beat.fired), "accent")]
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
        return [picked, quark, Text(tr("This could end the game…"), "bad")] if beat.suspense else [picked, quark]

    lines = [picked, _became(beat.flavor) if beat.flavor is not None else Text()]
    match beat.event:
        case Collapsed(seat, flavor) if not moment.before.chambers[seat][flavor]:
            lines.append(Text(tr("No match: it stays.")))
        case Tunneled(victim, thief, _, count):
            lines.append(view.about(thief, *STEALS, n=count, rival=view.whom(victim)))
        case Hadronized(seat, _, count):
            points = moment.state.worth(count)
            scored = (view.about(seat, *forms, n=points, hadron=words.hadron(count)) for forms in SCORES)
            lines.append(first_fitting(width, *scored))
    return lines


@cache_by_language(256)
def _possible(flavors: tuple[Flavor, ...], width: int) -> Text:
    return first_fitting(width, *(say(form, flavors=words.either(flavors)) for form in QUARK))


def _became(flavor: Flavor) -> Text:
    return say("It is {flavor}!", flavor=words.colored(flavor))


def previews(moment: Moment, width: int, height: int) -> list[Text]:
    """What each flavor would do in the chamber that is pointed at."""
    observer, state = moment.observer, moment.before
    if observer is None:
        return []
    view = moment.view.shortened(max(6, width - 20))
    shorter = (moment.view, view, view.shortened(6))
    headings = [each.about(observer, "If you observe it:", "If {player} observes it:") for each in shorter]
    lines = wrapped([first_fitting(width, *headings)], width)
    if len(lines) > max(1, height - len(moment.possible)):
        lines = [view.name(observer) + ":"]
    names = 2 + max(words.colored(flavor).cell_len for flavor in Flavor)
    for flavor in moment.possible:
        ahead = moment.outcome(observer, flavor)
        name = words.colored(flavor)
        lead = Text.assemble("› " if flavor == moment.flavor else "  ", name, " " * (names - name.cell_len))
        told = [words.outcome_sentence(ahead, state.active, view), *words.labels(ahead, state.active, view.key)]
        line = lead + first_fitting(width - lead.cell_len, *told)
        lines.append(Text(line.plain, "faint") if moment.settled and flavor != moment.flavor else line)
    return lines
