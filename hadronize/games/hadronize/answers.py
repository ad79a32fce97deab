"""What a question's options stand for on the table, and what each would do.

Only their labels are read, so that it works for any mod, and for a guest who does not run it.
"""

import re
from collections.abc import Iterable
from functools import lru_cache

from hadronize.core.cards import OFFER, Foreseen
from hadronize.core.language import N_
from hadronize.core.punctuation import stopped
from hadronize.core.rules import Event, Rules
from hadronize.core.text import Text, say
from hadronize.core.wording import comma
from hadronize.games.cards import badge_text
from hadronize.games.hadronize.events import Added, Changed, Collapsed, Hadronized, Removed, Scored, Shifted, Tunneled
from hadronize.games.hadronize.narration import event_places, is_routine
from hadronize.games.hadronize.rules import WORDS
from hadronize.games.hadronize.state import State
from hadronize.games.hadronize.words import either
from hadronize.games.view import Spot, View
from hadronize.mods.events import HAND, Badged, Ended, Modded, Moved

FLAVOR = re.compile(rf"\b(?:{'|'.join(WORDS)})\b")
SEAT = re.compile(r"\{(\d)\}")
PIECES = re.compile(rf"(?:([1-9]) )?({'|'.join(WORDS)})")
MOST_TOLD = 4  # The most clauses in an answer's outcome.

# Each event as a clause: about the viewer, and about another player.
DOES = {
    Collapsed: (N_("you get one {flavor}"), N_("{player} gets one {flavor}")),
    Hadronized: (
        N_("you [good]score {points}[/] with {count} {flavor}"),
        N_("{player} [good]scores {points}[/] with {count} {flavor}"),
    ),
    Tunneled: (N_("you [accent]steal {count}[/] {flavor}"), N_("{player} [accent]steals {count}[/] {flavor}")),
    Added: (N_("you [accent]gain {count}[/] {flavor}"), N_("{player} [accent]gains {count}[/] {flavor}")),
    Removed: (N_("you [bad]lose {count}[/] {flavor}"), N_("{player} [bad]loses {count}[/] {flavor}")),
    # Translators: those quarks change to the flavor {to}.
    Changed: (N_("{count} of your {flavor} turns {to}"), N_("{count} of {player}'s {flavor} turns {to}")),
    # Translators: points, with their sign.
    Scored: (N_("you get [good]{points:+}[/]"), N_("{player} gets [good]{points:+}[/]")),
}
FAILS = {"tunneled": N_("the steal fails"), "played": N_("the card does nothing"), "hadronized": N_("the score fails")}


def pieces(label: str) -> tuple[int, ...]:
    """The flavors of a pile such as "up, 2 top", one for each quark. Empty if the label is anything else."""
    parts = [PIECES.fullmatch(part) for part in label.split(", ")]
    return tuple(sorted(WORDS.index(part[2]) for part in parts if part for _ in range(int(part[1] or 1)))) * all(parts)


@lru_cache(maxsize=16)
def spots(rules: Rules[State], state: State) -> dict[int, Spot]:
    """The player, flavor or pile that each answer's label names.

    Labels must be alike but for those and their numbers, since pointing could not tell "Hit Al" from "Spare Bo". Where
    several name one spot, it stands for the first.
    """
    found, forms = dict[Spot, int](), set[str]()
    for move, label in enumerate(state.question.options if state.question else ()):
        seats, flavors = SEAT.findall(label), FLAVOR.findall(label)
        if seats[1:] or flavors[1:]:
            return {}
        if (seats and int(seats[0]) < len(state.scores)) or (flavors and not seats):
            forms.add(re.sub(r"\d+ ?", "", FLAVOR.sub("*", SEAT.sub("@", label))))
            flavor = WORDS.index(flavors[0]) if flavors else None
            found.setdefault(Spot(int(seats[0]) if seats else _owner(rules, state, move, flavor), flavor), move)
    return {move: spot for spot, move in found.items()} if len(forms) == 1 and len(found) > 1 else {}


def _owner(rules: Rules[State], state: State, move: int, flavor: int | None) -> int | None:
    """The seat whose pile of that flavor the answer changes first, if it is sure to change one."""
    for event in _foresee(rules, state, move).events:
        if isinstance(event, Added | Removed | Hadronized | Changed):
            return event.seat if flavor in (event.flavor, getattr(event, "to", None)) else None
    return None


@lru_cache(maxsize=256)
def _foresee(rules: Rules[State], state: State, move: int) -> Foreseen:
    return rules.foresee(state, move)


def outcome(view: View[State], state: State, move: int) -> Text:
    """What an answer is sure to lead to. Empty if that cannot be told."""
    events, question, draws = _foresee(view.rules, state, move)
    told = clauses(view, state, events)
    if question and question.text == OFFER:
        told.append(view.about(question.seat, "you may play a card", "{player} may play a card"))
    elif question and not told:
        asks = N_("next: {question}"), N_("next, for {player}: {question}")
        return say(
            asks[question.seat != view.rules.seat(state)],
            player=view.named(question.seat),
            question=view.worded(question.text),
        ).capitalized()
    elif draws and not told:
        told.append(say("the rest is up to chance"))
    line = Text(comma()).join(told[:MOST_TOLD])
    return (
        (say("{clauses}, and more.", clauses=line) if told[MOST_TOLD:] else stopped(line)).capitalized()
        if told
        else line
    )


def clauses(view: View[State], state: State, events: Iterable[Event]) -> list[Text]:
    """A clause in the present tense for each event that is worth telling."""
    return [clause for event in events if (clause := _clause(view, state, event))]


def _clause(view: View[State], state: State, event: Event) -> Text:
    places = event_places(event, view)
    match event:
        case Scored(_, 0):
            return Text()
        case _ if is_routine(state, event):
            return Text()
        case Hadronized(seat, _, count):
            return view.about(seat, *DOES[Hadronized], **places, points=state.worth(count))
        case Tunneled(_, thief):
            return view.about(thief, *DOES[Tunneled], **places)
        case Collapsed(seat) | Added(seat) | Removed(seat) | Changed(seat) | Scored(seat):
            return view.about(seat, *DOES[type(event)], **places)
        case Shifted(flavors):
            return say("the quark is {flavors}", flavors=either(tuple(sorted(flavors))))
        case Modded(_, "cancelled", subject):
            return say(FAILS.get(subject, N_("it is stopped")))
        case Moved(_, _, (zone, int(seat))) if zone == HAND:
            return view.about(seat, "you take [gold]{card}[/]", "{player} takes [gold]{card}[/]", **places)
        case Badged(count=count) if count:
            return Text(badge_text(view, event), "gold")
        case Ended(winner):
            return (
                say("it is a draw")
                if winner is None
                else view.about(winner, "you [gold]win[/]", "{player} [gold]wins[/]")
            )
    return Text()
