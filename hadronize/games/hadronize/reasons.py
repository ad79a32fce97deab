"""Why one move is better than another, told from their outcomes under the rules in force."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from hadronize.core.advice import Advice, Basis
from hadronize.core.cards import FIRST_CARD, OFFER
from hadronize.core.chance import Chance
from hadronize.core.errors import ModError
from hadronize.core.language import N_, tr
from hadronize.core.punctuation import unstopped
from hadronize.core.text import Text, say
from hadronize.core.wording import comma
from hadronize.games.cards import face_text, faces
from hadronize.games.hadronize.answers import clauses
from hadronize.games.hadronize.expert import EVALUATOR
from hadronize.games.hadronize.preview import outcome
from hadronize.games.hadronize.state import PER_QUARK, Flavor, State
from hadronize.games.hadronize.words import colored, slashed
from hadronize.games.view import View
from hadronize.mods.events import Moved
from hadronize.mods.script import NoChance, WouldDraw

# By how many of the three flavors would do it.
WINS = (
    # Translators: {choice} is a move, such as "picking Bo" or "observing it yourself".
    N_("{choice} has one chance in three to [gold]win[/]"),
    N_("{choice} has two chances in three to [gold]win[/]"),
    N_("{choice} is sure to [gold]win[/]"),
)
SCORES = (
    # Translators: {amount} is points, such as "3", "2 or 3" or "2 to 4". They are made with this flavor.
    N_("{choice} has one chance in three to [good]score {amount}[/] {flavor}"),
    N_("{choice} has two chances in three to [good]score {amount}[/]"),
    N_("{choice} is sure to [good]score {amount}[/]"),
)
STEALS = (
    # Translators: {amount} is quarks, such as "3", "2 or 3" or "2 to 4".
    N_("{choice} has one chance in three to [accent]steal {amount}[/] {flavor}"),
    N_("{choice} has two chances in three to [accent]steal {amount}[/]"),
    N_("{choice} is sure to [accent]steal {amount}[/]"),
)
ANSWERS = N_("you can answer with [gold]{card}[/]"), N_("{player} can answer with [gold]{card}[/]")
LEAVES = (
    # Translators: the second move. {quark} is such as "up/down/top", and {rival} may be "you".
    N_("the second leaves {quark}, with which {rival} could score {n}"),
    N_("the second leaves {quark}, with which {rival} could steal {pile}"),
)
MOST_CLAUSES = 2


class Hit(NamedTuple):
    """What one flavor would bring the mover: points, or quarks."""

    amount: int
    flavor: Flavor
    wins: bool


class _FixedDraws(Chance):
    def __init__(self, third: int) -> None:
        self._third = third

    def below(self, n: int) -> int:
        return self._third * n // 3

    def trio(self, n: int) -> tuple[int, ...]:
        return 0, 1, 2


def why(view: View[State], state: State, advice: Advice, better: int, worse: int) -> Text:
    point = _deciding_factor(view, state, advice, better, worse)
    told = N_("{first}, while {second}: {point}.") if point else N_("{first}, while {second}.")
    first, second = (view.prospect(state, advice, move) for move in (better, worse))
    return say(told, first=first, second=second, point=point).capitalized()


def prospect(view: View[State], state: State, line: Sequence[int]) -> Text:
    """What a decision and its `line` do, as far as the pick, as a clause. Empty if nothing can be told."""
    if _is_pick(state, line[0]):
        return _pick(view, state, line[0])
    name, card = view.picked(state, line[0]), _card(view, state, line[0])
    is_taken = card and state.question and state.question.text != OFFER
    told, then = ([], Text()) if is_taken else _follow(view, state, line)
    does = Text(comma()).join(told[:MOST_CLAUSES])
    if card and not (does or then):
        text = face_text(view, faces(view)[card])
        return say("the card {card} says “{text}”", card=name, text=unstopped(text))
    if state.question and state.question.text == OFFER and not card:
        # Translators: not playing a card.
        name, does = say("a pass"), does or say("the card stays in hand")
    does = does or (Text() if then else _possible(view, state, line[0]))
    if then:
        # Translators: {move} is a card, an answer or "a pass". The clauses say what it does, and what can follow.
        return say("with {move} ({does}), {then}" if does else "with {move}, {then}", move=name, does=does, then=then)
    return say("with {move}, {does}", move=name, does=does) if does else does


def _is_pick(state: State, move: int) -> bool:
    return not state.question and move < FIRST_CARD


def _card(view: View[State], state: State, move: int) -> str:
    """The card that the move plays or names, if any."""
    if state.question:
        return label if (label := state.question.options[move]) in faces(view) else ""
    return next((card for card, each in state.playable.items() if each == move), "")


def _follow(view: View[State], state: State, line: Sequence[int]) -> tuple[list[Text], Text]:
    """What the line is sure to do, and the same seat's next card or pick."""
    rules, seat, turn, told = view.rules, view.rules.seat(state), state.turn, list[Text]()
    with suppress(WouldDraw, ModError):
        for number, move in enumerate(line):
            if move not in rules.moves(state) or state.turn != turn:
                break
            card = _card(view, state, move)
            if number and not state.question:
                if state.active != seat:
                    break
                follows = say("[gold]{card}[/] can follow", card=view.term(card))
                return told, follows if card else _pick(view, state, move)
            if card and rules.seat(state) != seat:
                told.append(view.about(rules.seat(state), *ANSWERS, card=view.term(card)))
            told += clauses(view, state, rules.foresee(state, move).events)
            state = rules.advance(state, move, NoChance())
    return told, Text()


def _possible(view: View[State], state: State, move: int) -> Text:
    """What an answer that chance decides may come to. Its first draw is tried at its start, its middle and its end."""
    told: dict[str, Text] = {}
    with suppress(ModError):
        for third in range(3):
            events = view.rules.play(state, move, _FixedDraws(third))[1]
            for clause in clauses(view, state, [each for each in events if not isinstance(each, Moved)] or events)[-1:]:
                told[clause.plain] = clause
    return Text(tr("between clauses:: or ")).join(told.values())


def _hits(view: View[State], state: State, move: int) -> list[Hit]:
    """The flavors that would gain something, largest first. If a mod's outcome is unknown, the plain rules decide."""
    (quark, observer), me, hits = divmod(move, PER_QUARK), state.active, []
    verb = "score" if observer == me else "steal"
    for flavor in state.beam[quark]:
        if ahead := outcome(view.rules, state, move, flavor):
            amount, wins = sum(count for *deed, count in ahead.deeds if deed == [me, verb]), ahead.winner == me
        else:
            held = state.chambers[observer][flavor]
            amount = held and (state.worth(held + 1) if observer == me else held + 1)
            wins = observer == me and state.scores[me] + amount >= state.target
        if amount or wins:
            hits.append(Hit(amount, flavor, wins))
    return sorted(hits, key=lambda hit: -hit.amount)


def _choice(view: View[State], state: State, observer: int, quark: Text | None) -> Text:
    """A pick, as the subject of a clause. The quark is named only if there are several."""
    if observer != state.active:
        # Translators: a move, as the subject of a clause. {quark} is such as "up/down/top".
        return say(
            "picking {rival} for {quark}" if quark else "picking {rival}", rival=view.whom(observer), quark=quark
        )
    if quark:
        return view.about(observer, "observing {quark} yourself", "observing {quark}", quark=quark)
    # Translators: a move, as the subject of a clause. "It" is the new quark.
    return view.about(observer, "observing it yourself", "observing it")


def _pick(view: View[State], state: State, move: int) -> Text:
    quark, observer = divmod(move, PER_QUARK)
    choice = _choice(view, state, observer, slashed(state.beam[quark]) if state.beam[1:] else None)
    if not (hits := _hits(view, state, move)):
        is_stopped = any(state.chambers[observer][flavor] for flavor in state.beam[quark])
        return say("{choice} is stopped where it matches" if is_stopped else "{choice} matches nothing", choice=choice)
    if wins := sum(hit.wins for hit in hits):
        return say(WINS[wins - 1], choice=choice)
    most, least = hits[0].amount, hits[-1].amount
    span = tr("{least} or {most}" if len(hits) == 2 else "{least} to {most}", least=least, most=most)
    told = (SCORES if observer == state.active else STEALS)[len(hits) - 1]
    return say(told, choice=choice, amount=least if least == most else span, flavor=colored(hits[0].flavor))


def _ways_to_win(state: State, move: int, rival: int) -> int:
    """The flavors that would win for a rival, added up over the three outcomes."""
    quark, observer = divmod(move, PER_QUARK)
    afters = (state.taking(quark).after(observer, flavor) for flavor in state.beam[quark])
    return sum(
        held and after.scores[rival] + state.worth(held + 1) >= state.target
        for after in afters
        for held in after.chambers[rival]
    )


def _deciding_factor(view: View[State], state: State, advice: Advice, better: int, worse: int) -> Text:
    """A clause for why the better move is better, beyond the bare odds. It may be empty."""
    if _is_pick(state, better) and any(hit.wins for hit in _hits(view, state, better)):
        return Text()
    if _is_pick(state, better) and _is_pick(state, worse):
        return _beam_factor(view, state, better, worse) or _observer_factor(view, state, advice, better, worse)
    spends = not state.question or state.question.text == OFFER
    if spends and (card := _card(view, state, worse)) and not _card(view, state, better):
        return say("[gold]{card}[/] is better left in hand", card=view.term(card))
    return Text()


def _beam_factor(view: View[State], state: State, better: int, worse: int) -> Text:
    """What the next player could do with the quark that only the better move takes away."""
    (taken, _), (other, _) = divmod(better, PER_QUARK), divmod(worse, PER_QUARK)
    rival = (state.active + 1) % len(state.scores)
    spent = state.beam[other]  # The worse move may change these piles.
    flavors = [flavor for flavor in state.beam[taken] if taken != other and flavor not in spent]
    theirs, mine = (max((state.chambers[seat][each] for each in flavors), default=0) for seat in (rival, state.active))
    if max(theirs, mine) < 2:
        return Text()
    told = LEAVES[theirs < mine]
    return say(told, quark=slashed(state.beam[taken]), rival=view.whom(rival), n=state.worth(theirs + 1), pile=mine + 1)


def _observer_factor(view: View[State], state: State, advice: Advice, better: int, worse: int) -> Text:
    me, hits = state.active, len(_hits(view, state, better))
    first, second = better % PER_QUARK, worse % PER_QUARK
    for rival in (seat for seat in (first, second) if seat != me):
        if _ways_to_win(state, better, rival) < _ways_to_win(state, worse, rival):
            return say("the first leaves {rival} fewer ways to win", rival=view.whom(rival))
    if first == second:
        return Text()
    if first == me:
        if len(_hits(view, state, worse)) < 3 and hits < 3:
            return say("a miss is a gift to {rival}", rival=view.whom(second))
        return say("points are safe, and stolen quarks are not")
    if second == me:
        return say("a steal also sets {rival} back", rival=view.whom(first)) if hits else Text()
    standing = EVALUATOR.standing(state) if advice.basis is Basis.EVALUATOR else advice.chances[advice.best]
    if hits and standing[first] > standing[second]:
        return view.about(first, "you stand the better chance", "{player} stands the better chance")
    return Text()
