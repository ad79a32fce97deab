"""What happened in a turn, in sentences."""

from collections.abc import Sequence
from functools import partial, reduce
from itertools import pairwise

from hadronize.core.cards import HIDDEN, OFFER, PASS
from hadronize.core.language import N_, plural
from hadronize.core.match import Turn
from hadronize.core.punctuation import stopped, titled, unstopped
from hadronize.core.rules import Event, Said
from hadronize.core.text import Text, filled, say
from hadronize.core.wording import comma, semicolon
from hadronize.games.cards import badge_text, card_line, card_name, faces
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
from hadronize.games.hadronize.words import ONE_QUARK, colored, either, hadron, quarks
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
    "collapsed": N_("[accent]{mod}[/] stopped the quark."),
    "hadronized": N_("[accent]{mod}[/] stopped the score."),
    "tunneled": N_("[accent]{mod}[/] stopped the steal."),
    "appeared": N_("[accent]{mod}[/] stopped the next turn."),
    "played": N_("[accent]{mod}[/] stopped the card."),
}
# By whether a badge is still there, and whether it is on a pile: the sentence for the viewer, and for another player.
BADGED = (
    (
        (N_("your [gold]{badge}[/] is gone."), N_("{player}'s [gold]{badge}[/] is gone.")),
        (
            N_("your {flavor} is no longer marked [gold]{badge}[/]."),
            N_("{player}'s {flavor} is no longer marked [gold]{badge}[/]."),
        ),
    ),
    (
        # Translators: a badge is a mod's mark on a player or a pile, such as "shield: 2 turns".
        (N_("you have [gold]{badge}[/]."), N_("{player} has [gold]{badge}[/].")),
        (N_("your {flavor} is marked [gold]{badge}[/]."), N_("{player}'s {flavor} is marked [gold]{badge}[/].")),
    ),
)
# Inside a sentence: a shared zone; and a seat's, for the viewer and for another player.
SHARED_ZONES = {DECK: N_("the deck"), DISCARD: N_("the discard")}
SEAT_ZONES = {
    HAND: (N_("your hand"), N_("{player}'s hand")),
    IN_PLAY: (N_("your cards in play"), N_("{player}'s cards in play")),
    OWN_DECK: (N_("your own deck"), N_("{player}'s own deck")),
    OWN_DISCARD: (N_("your own discard pile"), N_("{player}'s own discard pile")),
}


def narrate(before: State, turn: Turn, view: View[State]) -> list[Text]:
    """One sentence for the move, and one for each thing that a mod did. The past tense suits "You" too."""
    earlier, observer, events = _split_at_pick(turn, view)
    lines = mod_lines(before, earlier, view)
    if observer is None:
        return lines

    def told(own: str, rivals: str, flavor: Flavor = Flavor.UP, n: int = 1) -> Text:
        names = {"player": view.name(before.active), "rival": view.named(observer)}
        amounts = {"n": n, "points": before.worth(n), "hadron": hadron(n)}
        return say(own if observer == before.active else rivals, **names, **amounts, flavor=colored(flavor))

    match events:
        case (Collapsed(_, flavor), Hadronized(_, _, count), *rest):
            # Translators: the new quark turned out to be of this flavor. {hadron} is such as "a baryon".
            own = N_("{player} observed {flavor} and [good]scored {points}[/]: {hadron}.")
            rivals = N_("{player} made {rival} observe {flavor} and [good]scored {points}[/]: {hadron}.")
            line = told(own, rivals, flavor, count)
        case (Collapsed(_, flavor), Tunneled(_, _, _, count), *rest):
            own = N_("{player} observed {flavor} and [accent]stole {n}[/].")
            line = told(own, N_("{player} made {rival} observe {flavor} and [accent]stole {n}[/]."), flavor, count)
        case (Collapsed(_, flavor), *rest) if reduce(EFFECTS.apply, earlier, before).chambers[observer][flavor]:
            line = told(N_("{player} observed {flavor}."), N_("{player} made {rival} observe {flavor}."), flavor)
        case (Collapsed(_, flavor), *rest):
            own = N_("{player} observed {flavor}: it stayed.")
            line = told(own, N_("{player} made {rival} observe {flavor}: it stayed."), flavor)
        case _:
            line, rest = (
                told(N_("{player} observed the quark."), N_("{player} made {rival} observe the quark.")),
                list(events),
            )
    return [*lines, line, *mod_lines(before, rest, view)]


def summarize(before: State, turn: Turn, view: View[State]) -> list[Text]:
    told = partial(say, player=view.name(before.active))
    earlier, _, events = _split_at_pick(turn._replace(events=_noteworthy(turn.events)), view)
    match events:
        case (Collapsed(), Hadronized(_, flavor, count), *rest) if before.scoring == PAIRS:
            # Translators: a line of the log, such as "Al scored 3 with 3 charm". It has no full stop.
            scored = N_("{player} [good]scored {points}[/] with {n} {flavor}")
            line = told(scored, points=before.worth(count), n=count, flavor=colored(flavor))
        case (Collapsed(), Hadronized(_, flavor, count), *rest):
            # Translators: such as "Al scored 3 charm": those quarks made as many points.
            line = told(N_("{player} [good]scored {n}[/] {flavor}"), n=count, flavor=colored(flavor))
        case (Collapsed(), Tunneled(victim, _, flavor, count), *rest):
            stole = N_("{player} [accent]stole {n}[/] {flavor} from {rival}")
            line = told(stole, n=count, flavor=colored(flavor), rival=view.named(victim))
        case (Collapsed(seat, flavor), *rest):
            # Translators: {quark} is such as "an up".
            kept = N_("{player} kept {quark}") if seat == before.active else N_("{player} gave {rival} {quark}")
            line = told(kept, rival=view.named(seat), quark=say(ONE_QUARK[flavor]))
        case _:
            return narrate(before, turn, view)
    return [*mod_lines(before, earlier, view), line, *mod_lines(before, rest, view)]


def _noteworthy(events: Sequence[Event]) -> tuple[Event, ...]:
    """The events without passes, and without the points that come at the start of every turn."""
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
    earlier, _, events = _split_at_pick(turn, view)
    lines = summarize(before, turn._replace(events=(*turn.events[len(earlier) :],) if events else turn.events), view)
    gains = [after - first for first, after in zip(before.scores, turn.state.scores, strict=True)]
    line = unstopped(lines[0]) if lines else Text()
    plain = sum(before.worth(each.count) for each in events[:2] if isinstance(each, Hadronized))
    if (
        (winner := turn.state.active) != before.active
        and gains[winner] > 0
        and turn.state.scores[winner] >= before.target
    ):
        # Translators: {line} is a sentence without its full stop, such as "Al stole 2 top from Bo".
        return say("{line}, and {player} scored [good]{n}[/].", line=line, player=view.named(winner), n=gains[winner])
    if gains[before.active] > plain:
        return say("{line}, for [good]{points}[/] in all.", line=line, points=gains[before.active])
    return stopped(line)


def _split_at_pick(turn: Turn, view: View[State]) -> tuple[Sequence[Event], int | None, Sequence[Event]]:
    """The events before the pick, the observer, and the rest. Only a game with cards or questions notes its picks."""
    events = [event for event in turn.events if not isinstance(event, Chosen)]
    for index, event in enumerate(events):
        if isinstance(event, Picked):
            return events[:index], event.move % PER_QUARK, events[index + 1 :]
    return (events, None, ()) if view.rules.asks else ((), turn.move % PER_QUARK, events)


def is_routine(before: State, event: Event) -> bool:
    """Whether the event is only bookkeeping, such as a reshuffle, and so is not worth a sentence or a pause."""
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
    added, revealed = list[Added](), list[Revealed]()  # The latest run of each event, which shares a sentence.
    added_by = Text()  # The mod that the sentence for `added` starts with.
    for previous, event in pairwise([None, *events]):
        card_asks = card_asks or isinstance(event, Played)
        if isinstance(previous, Appeared):
            opens, earlier = previous.seat, len(lines)
        match event:
            case Said(title, words):
                lines.append(titled(Text(view.term(title), "accent"), view.worded(words)))
                continue
            case _ if is_routine(before, event):
                mod = Text()
                continue
            case Modded(title, "cancelled") if isinstance(previous, Said) and previous.mod == title:
                continue  # The mod has said so in its own words.
            case Modded(title, "cancelled", subject):
                lines.append(
                    say(STOPPED.get(subject, N_("[accent]{mod}[/] stopped the change.")), mod=view.term(title))
                )
                continue
            case Modded(title):
                mod = Text(view.term(title), "accent")
                continue
            case Answered(_, question) if not _is_pass(event) and (card_asks or question == OFFER):
                continue  # What the card then does says it all.
            case Revealed() if isinstance(previous, Revealed):
                revealed.append(event)
                lines[-1] = _unsealed(revealed, view)
                continue
            case Revealed():
                revealed = [event]
                lines.append(_unsealed(revealed, view))
                continue
            case Answered(_, _, answer) if before.extras.catalog.is_extended and answer in faces(view):
                continue  # The card's `Moved` event says it all.
            case Appeared(seat, flavors) if mod and seat == before.active:
                told = say("{player} got another turn.", player=view.named(seat))
            case Appeared(seat, flavors) if mod:
                told = say("next came {player}, with {flavors}.", player=view.named(seat), flavors=either(flavors))
            case Appeared() | Chosen():
                continue
            case Added(seat) if isinstance(previous, Added) and previous.seat == seat:
                added.append(event)
                lines[-1] = _credited(added_by, _got(added, view))
                continue
            case Added():
                added, added_by = [event], mod
                told = _got(added, view)
            case Moved(_, _, (zone, _)) if zone == HAND:
                told, mod = sentence(before, event, view), Text()
            case _:
                told = sentence(before, event, view)
        lines.append(_credited(mod, told))
        mod = Text()
    if opens is not None and lines[earlier:]:
        lines.insert(earlier, view.about(opens, "Your turn began.", "{player}'s turn began."))
    return lines


def _credited(mod: Text, told: Text) -> Text:
    return titled(mod, told) if mod else told.capitalized()


def event_places(event: Event, view: View[State]) -> dict[str, object]:
    """An event's fields, as the places of a sentence."""
    places: dict[str, object] = {}
    for field, value in event._asdict().items():
        if isinstance(value, Flavor):
            places[field] = colored(value)
        elif field in ("seat", "winner") and isinstance(value, int):
            places["player"] = view.named(value)
        elif field == "card":
            places[field] = card_name(view, value)
        else:
            places[field] = value
    return places


def sentence(before: State, event: Event, view: View[State]) -> Text:
    """What an event did."""
    places = event_places(event, view)
    match event:
        case Collapsed():
            told = N_("{player} got one {flavor}.")
        case Hadronized(count=count):
            told = N_("{player} [good]scored {points}[/]: {hadron}.")  # Translators: {hadron} is such as "a baryon".
            places |= {"points": before.worth(count), "hadron": hadron(count)}
        case Tunneled(victim, thief):
            told = N_("{player} took {count} {flavor} from {rival}.")
            places |= {"player": view.named(thief), "rival": view.named(victim)}
        case Added():
            return _got([event], view)
        case Removed():
            told = N_("{player} [bad]lost {count} [/]{flavor}.")
        case Changed(seat, count=count) if seat == view.you:
            # Translators: {to} is another flavor.
            return filled(plural(count, "your {flavor} became {to}.", "your {count} {flavor} became {to}."), places)
        case Changed(count=count):
            form = plural(count, "{player}'s {flavor} became {to}.", "{player}'s {count} {flavor} became {to}.")
            return filled(form, places)
        case Scored(_, points):
            gained = plural(
                points, "{player} [good]gained {count} point[/].", "{player} [good]gained {count} points[/]."
            )
            lost = plural(-points, "{player} [bad]lost {count} point[/].", "{player} [bad]lost {count} points[/].")
            return filled(lost if points < 0 else gained, places | {"count": f"{abs(points):,}"})
        case Shifted(flavors):
            told, places["flavors"] = N_("the quark became {flavors}."), either(flavors)
        case Played():
            told = N_("{player} played [gold]{card}[/].")
        case Moved(_, source, (zone, int(seat))) if zone == HAND and not (
            isinstance(source, tuple) and source[1] != seat
        ):
            is_drawn = source in (DECK, DISCARD, (OWN_DECK, seat), (OWN_DISCARD, seat))
            told = N_("{player} drew [gold]{card}[/].") if is_drawn else N_("{player} took [gold]{card}[/].")
            places["player"] = view.named(seat)
        case Badged(name, seat, count, flavor):
            yours, theirs = BADGED[bool(count)][flavor is not None]
            return view.about(
                seat, yours, theirs, **places, badge=badge_text(view, event) if count else view.term(name)
            )
        case Moved(_, None, (zone, int(seat))) if zone in view.rules.secret_zones:
            told, places["player"] = N_("{player} got [gold]{card}[/]."), view.named(seat)
        case Moved(_, (zone, int(seat)), to) if zone in view.rules.secret_zones and to == DISCARD:
            told, places["player"] = N_("{player} put down [gold]{card}[/]."), view.named(seat)
        case Moved(_, source, to):
            # Translators: the places are such as "the deck", "your hand" or "outside the game".
            told = N_("[gold]{card}[/] went from {source} to {destination}.")
            places |= {"source": _zone(source, view), "destination": _zone(to, view)}
        case Ended(winner):
            told = N_("the game was drawn.") if winner is None else N_("{player} [gold]won the game[/].")
        case Answered(_, _, answer) if answer == HIDDEN and view.rules.has_secrets:
            told = N_("{player} answered in secret.")
        case Answered(_, _, answer):
            told = N_("{player} passed.") if _is_pass(event) else N_("{player} chose: {answer}.")
            places["answer"] = _answer(answer, view)
        case _:
            told = N_("something changed.")
    return say(told, **places)


def _got(events: Sequence[Added], view: View[State]) -> Text:
    piles = Text(comma()).join(quarks(event.count, event.flavor) for event in events)
    # Translators: {quarks} is such as "1 up, 2 top".
    return say("{player} got {quarks}.", player=view.named(events[0].seat), quarks=piles)


def _unsealed(events: Sequence[Revealed], view: View[State]) -> Text:
    told = (
        say("{player}: {answer}", player=view.named(each.seat), answer=_answer(each.answer, view)) for each in events
    )
    # Translators: the players' sealed answers are shown.
    return say("[accent]Unsealed.[/] {answers}.", answers=Text(semicolon()).join(told).capitalized())


def _answer(label: str, view: View[State]) -> Text:
    return unstopped(view.worded(label)) if label.endswith(".") else view.worded(label)


def _zone(place: Place | None, view: View[State]) -> Text:
    if place is None:
        return say("outside the game")
    if isinstance(place, str):
        # Translators: a mod's own place for cards, such as "draft". Its gender is not known.
        return say(SHARED_ZONES.get(place, N_("the {zone}")), zone=view.term(place))
    zone, seat = place
    return view.about(seat, *SEAT_ZONES.get(zone, (N_("your {zone}"), N_("{player}'s {zone}"))), zone=view.term(zone))


def foretell(state: State, event: Event, view: View[State]) -> Text:
    places = event_places(event, view)
    match event:
        case Tunneled(victim, thief):
            yours = N_("[name]You[/] would [accent]steal {count} [/]{flavor} from {rival}.")
            theirs = N_("{player} would [accent]steal {count} [/]{flavor} from {rival}.")
            return view.about(thief, yours, theirs, **places, rival=view.whom(victim))
        case Hadronized(seat, _, count):
            yours = N_("[name]You[/] would [good]score {points}[/] with {count} {flavor}.")
            theirs = N_("{player} would [good]score {points}[/] with {count} {flavor}.")
            return view.about(seat, yours, theirs, **places, points=state.worth(count))
        case Collapsed(seat):
            return view.about(
                seat, "[name]You[/] would get one {flavor}.", "{player} would get one {flavor}.", **places
            )
        case Played(seat, card):
            line = card_line(view, faces(view)[card])
            # Translators: {card} is its name and its text, which ends the sentence.
            return view.about(seat, "[name]You[/] play {card}", "{player} plays {card}", card=line)
        case Appeared():
            return say("The turn is ending.")
    return say("Unless it is stopped: {sentence}", sentence=sentence(state, event, view))
