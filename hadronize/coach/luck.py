"""A game's luck, counted draw by draw."""

from hadronize.core.coach import Chances, Coach, mean
from hadronize.core.match import Match
from hadronize.core.rules import S


def luck(coach: Coach[S], match: Match[S]) -> list[float]:
    """Each seat's luck after the opening: what each draw gave, less what it gives on average.

    Its mean is therefore exactly zero, however good the estimate is and however the seats play.
    """
    total = [0.0] * len(match.table.players)

    def add(got: Chances, expected: Chances) -> None:
        for seat in range(len(total)):
            total[seat] += got[seat] - expected[seat]

    for state, turn in zip(match.states, (*match.timeline, None), strict=True):
        if turn or not match.rules.over(state):
            add(coach.best(state)[1], mean([coach.best(other)[1] for other in coach.redraws(state)]))
        if turn:
            add(coach.standing(turn.state), coach.choices(state)[turn.move])
    return total
