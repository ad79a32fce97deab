"""Why one move is better than another, told from their outcomes."""

from hadronize.core.text import Text, say
from hadronize.games.hadronize.expert import EVALUATOR
from hadronize.games.hadronize.state import State
from hadronize.games.hadronize.words import colored
from hadronize.games.view import View

# By how many of the three flavors would do it.
WINS = (
    "{choice} has one chance in three to [gold]win[/]",
    "{choice} has two chances in three to [gold]win[/]",
    "{choice} is sure to [gold]win[/]",
)
SCORES = (
    "{choice} has one chance in three to [good]score {amount}[/] {flavor}",
    "{choice} has two chances in three to [good]score {amount}[/]",
    "{choice} is sure to [good]score {amount}[/]",
)
STEALS = (
    "{choice} has one chance in three to [accent]steal {amount}[/] {flavor}",
    "{choice} has two chances in three to [accent]steal {amount}[/]",
    "{choice} is sure to [accent]steal {amount}[/]",
)


def why(view: View[State], state: State, better: int, worse: int) -> Text:
    point = _point(view, state, better, worse)
    told = "{first}, while {second}: {point}." if point else "{first}, while {second}."
    return say(told, first=_gain(view, state, better), second=_gain(view, state, worse), point=point).capitalized()


def _matches(state: State, observer: int) -> list[tuple[int, Text]]:
    """The size and flavor of each reaction that could come of it, largest first."""
    chamber = state.chambers[observer]
    held = sorted((flavor for flavor in state.superposition if chamber[flavor]), key=lambda flavor: -chamber[flavor])
    return [(chamber[flavor] + 1, colored(flavor)) for flavor in held]


def _wins(state: State, observer: int) -> int:
    scoring = _matches(state, observer) if observer == state.active else []
    return sum(state.scores[observer] + count >= state.target for count, _ in scoring)


def _gain(view: View[State], state: State, observer: int) -> Text:
    choice = say("picking {rival}", rival=view.whom(observer))
    if observer == state.active:
        choice = view.about(observer, "observing it yourself", "observing it")
    if not (matches := _matches(state, observer)):
        return say("{choice} matches nothing", choice=choice)
    if wins := _wins(state, observer):
        return say(WINS[wins - 1], choice=choice)
    (most, flavor), least = matches[0], matches[-1][0]
    amount = "{least}" if least == most else "{least} or {most}" if len(matches) == 2 else "{least} to {most}"
    told = (SCORES if observer == state.active else STEALS)[len(matches) - 1]
    return say(told, choice=choice, amount=say(amount, least=least, most=most), flavor=flavor)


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
            return say("the first leaves {rival} fewer ways to win", rival=view.whom(rival))
    if better == me:
        if len(_matches(state, worse)) < 3 and hits < 3:
            return say("a miss is a gift to {rival}", rival=view.whom(worse))
        return Text("points are safe, and stolen quarks are not")
    if worse == me:
        return say("a steal also sets {rival} back", rival=view.whom(better)) if hits else Text()
    standing = EVALUATOR.standing(state)
    if hits and standing[better] > standing[worse]:
        return view.about(better, "you stand the better chance", "{player} stands the better chance")
    return Text()
