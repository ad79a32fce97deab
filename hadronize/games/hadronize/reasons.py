"""Why one move is better than another, told from their outcomes."""

from hadronize.core.text import Text
from hadronize.games.hadronize.expert import COACH
from hadronize.games.hadronize.state import State
from hadronize.games.hadronize.words import colored
from hadronize.games.view import View

ODDS = {1: "has one chance in three to", 2: "has two chances in three to", 3: "is sure to"}


def why(view: View[State], state: State, better: int, worse: int) -> Text:
    first, second = (_choice(view, state, move) for move in (better, worse))
    point = _point(view, state, better, worse)
    return Text.assemble(
        first.capitalized(),
        " ",
        _gain(state, better),
        ", while ",
        second,
        " ",
        _gain(state, worse),
        ": " if point else "",
        point,
        ".",
    )


def _choice(view: View[State], state: State, observer: int) -> Text:
    if observer != state.active:
        return Text.assemble("picking ", view.whom(observer))
    return Text("observing it yourself" if observer == view.you else "observing it")


def _matches(state: State, observer: int) -> list[tuple[int, Text]]:
    """The size and flavor of each reaction that could come of it, largest first."""
    chamber = state.chambers[observer]
    held = sorted((flavor for flavor in state.superposition if chamber[flavor]), key=lambda flavor: -chamber[flavor])
    return [(chamber[flavor] + 1, colored(flavor)) for flavor in held]


def _wins(state: State, observer: int) -> int:
    scoring = _matches(state, observer) if observer == state.active else []
    return sum(state.scores[observer] + count >= state.target for count, _ in scoring)


def _gain(state: State, observer: int) -> Text:
    if not (matches := _matches(state, observer)):
        return Text("matches nothing")
    if wins := _wins(state, observer):
        return Text.assemble(f"{ODDS[wins]} ", ("win", "gold"))
    least, most = matches[-1][0], matches[0][0]
    amount = str(least) if least == most else f"{least} {'or' if len(matches) == 2 else 'to'} {most}"
    deed = (f"score {amount}", "good") if observer == state.active else (f"steal {amount}", "accent")
    return Text.assemble(f"{ODDS[len(matches)]} ", deed, "" if matches[1:] else Text(" ") + matches[0][1])


def _ways_to_win(state: State, observer: int, rival: int) -> int:
    """The flavors that would win for a rival, added up over the three outcomes."""
    afters = (state.after(observer, flavor) for flavor in state.superposition)
    return sum(
        held and after.scores[rival] + held + 1 >= state.target for after in afters for held in after.chambers[rival]
    )


def _point(view: View[State], state: State, better: int, worse: int) -> Text:
    """What the bare odds do not say."""
    me, hits = state.active, len(_matches(state, better))
    if _wins(state, better):
        return Text()
    for rival in (seat for seat in (better, worse) if seat != me):
        if _ways_to_win(state, better, rival) < _ways_to_win(state, worse, rival):
            return Text.assemble("the first leaves ", view.whom(rival), " fewer ways to win")
    if better == me:
        if len(_matches(state, worse)) < 3 and hits < 3:
            return Text.assemble("a miss is a gift to ", view.whom(worse))
        return Text("points are safe, and stolen quarks are not")
    if worse == me:
        return Text.assemble("a steal also sets ", view.whom(better), " back") if hits else Text()
    standing = COACH.standing(state)
    return (
        Text.assemble(view.does(better, "stand", lower=True), " the better chance")
        if hits and standing[better] > standing[worse]
        else Text()
    )
