"""What a result card tells besides the standings: the winning move, the turning point, and anything new."""

from typing import Any

from hadronize.core.language import N_, tr
from hadronize.core.match import ReadOnlyMatch, Turn
from hadronize.core.text import Text, say
from hadronize.core.wording import by_count, comma, listed
from hadronize.games.view import View
from hadronize.mods.secrets import TO_SEAT
from hadronize.store.feats import Feats, add_feats

MOST_NAMED = 2


def highlights(match: ReadOnlyMatch, view: View[Any]) -> list[Text]:
    if not match.result or match.result.winner is None or match.result.forfeited is not None or not match.timeline:
        return revealed(match, view)
    last = N_(
        "[faint]Winning move, turn {turn}:[/] {told}"
        if match.timeline[-1].seat == match.result.winner
        else "[faint]Last move, turn {turn}:[/] {told}"
    )
    turns = {
        last: match.timeline[-1],
        N_("[faint]Turning point, turn {turn}:[/] {told}"): _turning_point(match, view, match.result.winner),
    }
    lines = [say(line, turn=turn.turn, told=view.gist(match, turn)) for line, turn in turns.items() if turn]
    return lines + revealed(match, view)


def revealed(match: ReadOnlyMatch, view: View[Any]) -> list[Text]:
    """The cards that were still secret when the game ended."""
    zones, lines = [zone for zone, kept in match.rules.secret_zones.items() if kept == TO_SEAT], []
    for seat in view.order if match.result and match.rules.hands(match.state) else ():
        if cards := [Text(view.term(card), "gold") for zone in zones for card in match.state.cards(zone, seat)]:
            told = N_("[faint]You still held[/] {cards}."), N_("{player} [faint]still held[/] {cards}.")
            lines.append(view.about(seat, *told, cards=Text(comma()).join(cards)))
    return lines


def _turning_point(match: ReadOnlyMatch, view: View[Any], winner: int) -> Turn | None:
    """Of the winner's turns before the last, the one that raised their chance most.

    Among bots alone, loading a network is not worth the time, so it is the turn that won the lead for good.
    """
    states, game = match.states[:-1], match.table.game
    if view.people and game.estimator and match.rules.is_loaded:
        estimator = game.make_estimator(match.rules)
        chances = [estimator.chances(state)[winner] for state in states]
        own = (turn for turn in match.timeline[:-1] if turn.seat == winner)
        return max(own, key=lambda turn: chances[turn.turn] - chances[turn.turn - 1], default=None)
    scores = map(match.rules.scores, states)
    behind = [index for index, each in enumerate(scores) if sorted(each)[-2] >= each[winner]]
    return match.timeline[behind[-1]] if behind and behind[-1] < len(states) - 1 else None


def claim_feats(match: ReadOnlyMatch, view: View[Any]) -> list[Text]:
    """Add a finished game's hadrons and bests to the collection, and name the new ones. Undo earns none."""
    if view.you is None or match.undos:
        return []
    made, bests = view.feats(match, view.you)
    before, lines = add_feats(Feats(frozenset(made), bests)), []
    if new := [view.worded(name).plain for name in made if name not in before.made]:
        # Translators: it ends a list of what is new in the collection, as in "a pion, a kaon and 3 more".
        more = by_count(len(new) - MOST_NAMED, "1 more", "{count} more")
        named = new if len(new) <= MOST_NAMED + 1 else [*new[:MOST_NAMED], more]
        lines.append(say("[gold]New in your collection:[/] {names}.", names=listed(named, "and")))
    if beaten := [
        # Translators: {what} is such as "points in one turn".
        tr("personal best::{count} {what}", count=best, what=view.worded(name))
        for name, best in bests.items()
        if best > before.bests.get(name, best)
    ]:
        lines.append(say("[gold]A personal best:[/] {bests}.", bests=listed(beaten, "and")))
    return lines
