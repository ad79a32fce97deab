"""What the coach says during a game."""

from typing import Any

from hadronize.coach.review import least_loss
from hadronize.core.advice import Advice, Basis
from hadronize.core.language import N_, tr
from hadronize.core.punctuation import in_a_row
from hadronize.core.text import Text, say
from hadronize.core.wording import comma
from hadronize.games.view import View
from hadronize.present.findings import scale_note

RUNNERS_UP = 2


def hint_lines(view: View[Any], state: Any, advice: Advice | None) -> tuple[Text, ...]:
    """The best move, the next ones, and the reason. An evaluator's figures are all on the board, and need no words."""
    if advice is None:
        return (Text(tr("The coach is thinking…"), "faint"),)
    if advice.basis is Basis.EVALUATOR:
        return ()
    best, *others = advice.ranked
    if advice.basis is Basis.EXACT:
        # Translators: the game is worked out to its end. {move} is a player or a card, and {figure} a chance.
        told = N_("[good]Solved:[/] pick {move}, for {figure}.")
    elif others and not advice.loss(others[0]):
        told = N_("[good]Estimate, and close:[/] pick {move}, {figure} to win.")
    else:
        # Translators: {move} is a player or a card, and {figure} a chance, such as ~60%.
        told = N_("[good]Estimate:[/] pick {move}, {figure} to win.")
    line = say(told, move=view.picked(state, best), figure=advice.figure(best))
    if not others:
        return (line,)
    nexts = (say("{move} {figure}", move=view.picked(state, move), figure=advice.figure(move)) for move in others)
    # Translators: the next best moves.
    line = in_a_row(line, say("[faint]Next:[/] {moves}.", moves=Text(comma()).join(list(nexts)[:RUNNERS_UP])))
    least = advice.chance(best) - least_loss("doubtful", len(view.names))
    if (worse := next((move for move in others if advice.chance(move) <= least), None)) is None:
        return line, Text(tr("No choice here is much worse than another."))
    return line, view.why(state, advice, best, worse)


def tutors_words(view: View[Any], state: Any, advice: Advice, move: int) -> tuple[Text, ...]:
    """The tutor says what is wrong with the move, and does not give the best one away."""
    warning = N_(
        # Translators: {reason} is a clause that says what the move does.
        "[bad]Tutor: [/]that cuts your chance to win from {best} to {chosen}. {reason}."
        if advice.basis is Basis.EVALUATOR
        else "[bad]Tutor: [/]that cuts your chance to win from {best} to {chosen}."
        " {reason}, but another move does more."
    )
    reason = view.prospect(state, advice, move).capitalized()
    return (
        say(warning, best=advice.figure(advice.best), chosen=advice.figure(move), reason=reason),
        say("Think again ({key} gives a hint), or repeat the move to play it anyway.", key="h"),
        *filter(None, [Text(scale_note(len(view.names)), "faint")]),
    )
