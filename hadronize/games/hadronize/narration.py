"""What happened in a turn, in sentences."""

from collections.abc import Sequence
from functools import partial, reduce
from itertools import pairwise

from hadronize.core.cards import BACK, HIDDEN, OFFER, PASS
from hadronize.core.match import Turn
from hadronize.core.rules import Event, Said
from hadronize.core.text import Text, say
from hadronize.core.wording import by_count
from hadronize.games.cards import badge_text, card_line, card_name, faces, zone_label
from hadronize.games.hadronize.effects import EFFECTS
from hadronize.games.hadronize.events import (
    Added,
    Appeared,
    Changed,
    Chosen,
    Collapsed,
    Hadronized,
    Removed,
    Scored,
    Shifted,
    Tunneled,
)
from hadronize.games.hadronize.state import PAIRS, PER_QUARK, Flavor, State
from hadronize.games.hadronize.words import ONE_QUARK, colored, either, hadron
from hadronize.games.view import View
from hadronize.mods.events import (
    DECK,
    DISCARD,
    HAND,
    IN_PLAY,
    OWN_DECK,
    OWN_DISCARD,
    Answered,
    Badged,
    Ended,
    Modded,
    Moved,
    Picked,
    Place,
    Played,
    Revealed,
)

STOPPED = {
    "collapsed": "[accent]{mod}[/] stopped the quark.",
    "hadronized": "[accent]{mod}[/] stopped the score.",
    "tunneled": "[accent]{mod}[/] stopped the steal.",
    "appeared": "[accent]{mod}[/] stopped the next turn.",
    "played": "[accent]{mod}[/] stopped the card.",
}
# By whether a badge is still there, and whether it is on a pile: the sentence for the viewer, and for another player.
BADGED = (
    (
        ("your [gold]{name}[/] is gone.", "{player}'s [gold]{name}[/] is gone."),
        (
            "your {flavor} is no longer marked [gold]{name}[/].",
            "{player}'s {flavor} is no longer marked [gold]{name}[/].",
        ),
    ),
    (
        ("you have [gold]{badge}[/].", "{player} has [gold]{badge}[/]."),
        ("your {flavor} is marked [gold]{badge}[/].", "{player}'s {flavor} is marked [gold]{badge}[/]."),
    ),
)


def narrate(before: State, turn: Turn, view: View[State]) -> list[Text]:
    """One sentence for the move, and one for each thing that a mod did. The past tense suits "You" too."""
    earlier, observer, events = _split(turn, view)
    lines = mod_lines(before, earlier, view)
    if observer is None:
        return lines

    def told(own: str, rivals: str, flavor: Flavor = Flavor.UP, n: int = 1) -> Text:
        names = {"player": view.name(before.active), "rival": view.named(observer)}
        amounts = {"n": n, "points": before.worth(n), "hadron": hadron(n)}
        return say(own if observer == before.active else rivals, **names, **amounts, flavor=colored(flavor))

    match events:
        case (Collapsed(_, flavor), Hadronized(_, _, count), *rest):
            own = "{player} observed {flavor} and [good]scored {points}[/]: {hadron}."
            rivals = "{player} made {rival} observe {flavor} and [good]scored {points}[/]: {hadron}."
            line = told(own, rivals, flavor, count)
        case (Collapsed(_, flavor), Tunneled(_, _, _, count), *rest):
            own = "{player} observed {flavor} and [accent]stole {n}[/]."
            line = told(own, "{player} made {rival} observe {flavor} and [accent]stole {n}[/].", flavor, count)
        case (Collapsed(_, flavor), *rest) if reduce(EFFECTS.apply, earlier, before).chambers[observer][flavor]:
            line = told("{player} observed {flavor}.", "{player} made {rival} observe {flavor}.", flavor)
        case (Collapsed(_, flavor), *rest):
            own = "{player} observed {flavor}: it stayed."
            line = told(own, "{player} made {rival} observe {flavor}: it stayed.", flavor)
        case _:
            line, rest = told("{player} observed the quark.", "{player} made {rival} observe the quark."), list(events)
    return [*lines, line, *mod_lines(before, rest, view)]


def summarize(before: State, turn: Turn, view: View[State]) -> list[Text]:
    told = partial(say, player=view.name(before.active))
    earlier, _, events = _split(turn._replace(events=_noteworthy(turn.events)), view)
    match events:
        case (Collapsed(), Hadronized(_, flavor, count), *rest) if before.scoring == PAIRS:
            scored = "{player} [good]scored {points}[/] with {n} {flavor}"
            line = told(scored, points=before.worth(count), n=count, flavor=colored(flavor))
        case (Collapsed(), Hadronized(_, flavor, count), *rest):
            line = told("{player} [good]scored {n}[/] {flavor}", n=count, flavor=colored(flavor))
        case (Collapsed(), Tunneled(victim, _, flavor, count), *rest):
            stole = "{player} [accent]stole {n}[/] {flavor} from {rival}"
            line = told(stole, n=count, flavor=colored(flavor), rival=view.named(victim))
        case (Collapsed(seat, flavor), *rest):
            kept = "{player} kept {quark}" if seat == before.active else "{player} gave {rival} {quark}"
            line = told(kept, rival=view.named(seat), quark=say(ONE_QUARK[flavor], flavor=colored(flavor)))
        case _:
            return narrate(before, turn, view)
    return [*mod_lines(before, earlier, view), line, *mod_lines(before, rest, view)]


def _noteworthy(events: Sequence[Event]) -> tuple[Event, ...]:
    """Without passes, and without the points that come at the start of every turn."""
    start = next((index for index, event in enumerate(events) if isinstance(event, Appeared)), len(events))
    income = {
        index + offset
        for index, (note, event) in enumerate(pairwise(events))
        if index > start and isinstance(note, Modded) and isinstance(event, Scored)
        for offset in (0, 1)
    }
    return tuple(event for index, event in enumerate(events) if index not in income and not _is_pass(event))


def gist(before: State, turn: Turn, view: View[State]) -> Text:
    """What the pick did, or else the card that ended the game. If mods added points, the whole turn's are told."""
    earlier, _, events = _split(turn, view)
    lines = summarize(before, turn._replace(events=(*turn.events[len(earlier) :],) if events else turn.events), view)
    gains = [after - first for first, after in zip(before.scores, turn.state.scores, strict=True)]
    line = lines[0] if lines else Text()
    line = line[:-1] if line.plain.endswith(".") else line
    plain = sum(before.worth(each.count) for each in events[:2] if isinstance(each, Hadronized))
    if (
        (winner := turn.state.active) != before.active
        and gains[winner] > 0
        and turn.state.scores[winner] >= before.target
    ):
        return say("{line}, and {player} scored [good]{n}[/].", line=line, player=view.named(winner), n=gains[winner])
    if gains[before.active] > plain:
        return say("{line}, for [good]{points}[/] in all.", line=line, points=gains[before.active])
    return line + "."


def _split(turn: Turn, view: View[State]) -> tuple[Sequence[Event], int | None, Sequence[Event]]:
    """The events before the pick, the observer, and the rest. Only a game with cards or questions notes its picks."""
    events = [event for event in turn.events if not isinstance(event, Chosen)]
    for index, event in enumerate(events):
        if isinstance(event, Picked):
            return events[:index], event.move % PER_QUARK, events[index + 1 :]
    return (events, None, ()) if view.rules.asks else ((), turn.move % PER_QUARK, events)


def is_routine(before: State, event: Event) -> bool:
    """Whether it only keeps the table in order, and so is not worth a sentence or a pause."""
    if not before.extras.catalog.is_extended:
        return False
    match event:
        case Moved(_, str(source), str(to)):
            return DECK in (source, to)
        case Moved(_, (source, _), (zone, _)) if (source, zone) == (OWN_DISCARD, OWN_DECK):
            return True
        case Moved(_, source, (zone, _)):
            return source == DISCARD and zone in (IN_PLAY, OWN_DISCARD)
        case Badged(name, seat, count, flavor):
            return 0 < count < before.badge(name, seat, flavor)
    return False


def _is_pass(event: Event) -> bool:
    return isinstance(event, Answered) and (event.question, event.answer) == (OFFER, PASS)


def mod_lines(before: State, events: Sequence[Event], view: View[State]) -> list[Text]:
    lines, mod, card_asks = list[Text](), Text(), False
    opens, earlier = None, 0  # Whose turn the rest of the events start, and how many lines came before them.
    for previous, event in pairwise([None, *events]):
        card_asks = card_asks or isinstance(event, Played)
        if isinstance(previous, Appeared):
            opens, earlier = previous.seat, len(lines)
        match event:
            case Said(title, words):
                lines.append(Text.assemble((title, "accent"), ": ", view.worded(words)))
                continue
            case _ if is_routine(before, event):
                mod = Text()
                continue
            case Modded(title, "cancelled") if isinstance(previous, Said) and previous.mod == title:
                continue  # It has said so in its own words.
            case Modded(title, "cancelled", subject):
                lines.append(say(STOPPED.get(subject, "[accent]{mod}[/] stopped the change."), mod=title))
                continue
            case Modded(title):
                mod = Text.assemble((title, "accent"), ": ")
                continue
            case Answered(_, question) if not _is_pass(event) and (card_asks or question == OFFER):
                continue  # What the card then does says it all.
            case Revealed(seat, _, answer):
                told = say("{player}: {answer}", player=view.named(seat), answer=view.worded(answer.rstrip(".")))
                if isinstance(previous, Revealed):
                    lines[-1] = Text.assemble(lines[-1][:-1], "; ", told, ".")
                else:
                    lines.append(say("[accent]Unsealed.[/] {answer}.", answer=told.capitalized()))
                continue
            case Answered(_, _, answer) if before.extras.catalog.is_extended and answer in faces(view):
                continue  # So does the card's move.
            case Appeared(seat, flavors) if mod and seat == before.active:
                told = say("{player} got another turn.", player=view.named(seat))
            case Appeared(seat, flavors) if mod:
                told = say("next came {player}, with {flavors}.", player=view.named(seat), flavors=either(flavors))
            case Appeared() | Chosen():
                continue
            case Added(seat, flavor, count) if isinstance(previous, Added) and previous.seat == seat and lines:
                lines[-1] = Text.assemble(lines[-1][:-1], f", {count} ", colored(flavor), ".")
                continue
            case Moved(_, _, (zone, _)) if zone == HAND:
                told, mod = sentence(before, event, view), Text()
            case _:
                told = sentence(before, event, view)
        lines.append(mod + told if mod else told.capitalized())
        mod = Text()
    if opens is not None and lines[earlier:]:
        lines.insert(earlier, view.about(opens, "Your turn began.", "{player}'s turn began."))
    return lines


def event_places(event: Event, view: View[State]) -> dict[str, object]:
    """An event's fields, as the places of a sentence."""
    places: dict[str, object] = {}
    for field, value in event._asdict().items():
        if isinstance(value, Flavor):
            places[field] = colored(value)
        elif field in ("seat", "from_", "to", "winner") and isinstance(value, int):
            places[field] = view.named(value)
        elif field == "card" and value.startswith(BACK):
            places[field] = Text(card_name(value).plain, "faint")
        else:
            places[field] = value
    return places


def sentence(before: State, event: Event, view: View[State]) -> Text:
    """What an event did."""
    places = event_places(event, view)
    match event:
        case Collapsed():
            told = "{seat} got one {flavor}."
        case Hadronized(count=count):
            told = "{seat} [good]scored {points}[/]: {hadron}."
            places |= {"points": before.worth(count), "hadron": hadron(count)}
        case Tunneled():
            told = "{to} took {count} {flavor} from {from_}."
        case Added():
            told = "{seat} got {count} {flavor}."
        case Removed():
            told = "{seat} [bad]lost {count} [/]{flavor}."
        case Changed(seat, count=count):
            yours = by_count(count, "your {flavor} became {to}.", "your {count} {flavor} became {to}.")
            theirs = by_count(count, "{player}'s {flavor} became {to}.", "{player}'s {count} {flavor} became {to}.")
            return view.about(seat, yours, theirs, **places)
        case Scored(_, points) if points >= 0:
            told = by_count(points, "{seat} [good]gained 1 point[/].", "{seat} [good]gained {count} points[/].")
        case Scored(_, points):
            told = by_count(-points, "{seat} [bad]lost 1 point[/].", "{seat} [bad]lost {count} points[/].")
        case Shifted(flavors):
            told, places["flavors"] = "the quark became {flavors}.", either(flavors)
        case Played():
            told = "{seat} played [gold]{card}[/]."
        case Moved(_, source, (zone, int(seat))) if zone == HAND and not (
            isinstance(source, tuple) and source[1] != seat
        ):
            is_drawn = source in (DECK, DISCARD, (OWN_DECK, seat), (OWN_DISCARD, seat))
            told = "{seat} drew [gold]{card}[/]." if is_drawn else "{seat} took [gold]{card}[/]."
            places["seat"] = view.named(seat)
        case Badged(_, seat, count, flavor):
            yours, theirs = BADGED[bool(count)][flavor is not None]
            return view.about(seat, yours, theirs, **places, badge=badge_text(view, event))
        case Moved(_, None, (zone, int(seat))) if zone in view.rules.secret_zones:
            told, places["seat"] = "{seat} got [gold]{card}[/].", view.named(seat)
        case Moved(_, (zone, int(seat)), to) if zone in view.rules.secret_zones and to == DISCARD:
            told, places["seat"] = "{seat} put down [gold]{card}[/].", view.named(seat)
        case Moved(_, source, to):
            told = "[gold]{card}[/] went from {from_} to {to}."
            places |= {"from_": _zone(source, view), "to": _zone(to, view)}
        case Ended(winner):
            told = "the game was drawn." if winner is None else "{winner} [gold]won the game[/]."
        case Answered(_, _, answer) if answer == HIDDEN and view.rules.has_secrets:
            told = "{seat} answered in secret."
        case Answered(_, _, answer):
            told = "{seat} passed." if _is_pass(event) else "{seat} chose: {answer}."
            places["answer"] = view.worded(answer.rstrip("."))
        case _:
            told = "something changed."
    return say(told, **places)


def _zone(place: Place | None, view: View[State]) -> Text:
    if place is None:
        return Text("outside the game")
    if isinstance(place, str):
        return say("the {zone}", zone=place)
    return view.about(place[1], "your {zone}", "{player}'s {zone}", zone=zone_label(place[0]))


def foretell(state: State, event: Event, view: View[State]) -> Text:
    places = event_places(event, view)
    match event:
        case Tunneled(victim, thief):
            yours = "[name]You[/] would [accent]steal {count} [/]{flavor} from {rival}."
            theirs = "{player} would [accent]steal {count} [/]{flavor} from {rival}."
            return view.about(thief, yours, theirs, **places, rival=view.whom(victim))
        case Hadronized(seat, _, count):
            yours = "[name]You[/] would [good]score {points}[/] with {count} {flavor}."
            theirs = "{player} would [good]score {points}[/] with {count} {flavor}."
            return view.about(seat, yours, theirs, **places, points=state.worth(count))
        case Collapsed(seat):
            return view.about(
                seat, "[name]You[/] would get one {flavor}.", "{player} would get one {flavor}.", **places
            )
        case Played(seat, card):
            line = card_line(view, faces(view)[card])
            return view.about(seat, "[name]You[/] play {card}", "{player} plays {card}", card=line)
        case Appeared():
            return Text("The turn is ending.")
    return say("Unless it is stopped: {sentence}", sentence=sentence(state, event, view))
