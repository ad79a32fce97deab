"""Going over a game, line by line."""

from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from typing import Any

from hadronize.coach.review import Judged, Review, review
from hadronize.core.errors import BadInput
from hadronize.core.match import Match
from hadronize.core.text import Text
from hadronize.core.wording import brief
from hadronize.games.view import View
from hadronize.pages import findings
from hadronize.present.standings import verdict
from hadronize.terminal.frontend import PlayOn
from hadronize.terminal.input.errors import Back
from hadronize.terminal.input.questions import Questions
from hadronize.terminal.pages.review import review_page


def analyze(ask: Questions, match: Match, view: View[Any], *, branches: bool) -> PlayOn | None:
    found = None if match.table.why_no_coach else review(match)
    seats = view.people or view.order
    mistakes = [move for move in found.moves if move.grade and move.turn.seat in seats] if found else []
    _say(ask, [Text(), verdict(match, view)])
    for seat in seats if found else ():
        assert found
        _say(ask, [findings.accuracy_line(found, view, seat), findings.luck_sentence(found, match, view, seat)])

    offered = {
        "Done": True,
        "Mistakes: find the better moves": mistakes,
        "Turns: every move, with the chances": match.timeline,
        "Whole review": found,
        "Play on from a turn": branches and match.timeline,
    }
    choices = [(label, label[0]) for label, possible in offered.items() if possible]
    with suppress(Back):
        while (chosen := ask.select("What next?", choices)) != "D":
            with suppress(Back):
                if chosen == "P":
                    return PlayOn(ask.text(f"Which turn (1 to {len(match.timeline)})", partial(_parse_turn, match)))
                if chosen == "M":
                    for move in mistakes:
                        _try_again(ask, move, view)
                else:
                    _say(ask, review_page(match, view) if chosen == "W" else _turns(match, view, found))
    return None


def _say(ask: Questions, lines: Iterable[Text]) -> None:
    ask.say("\n".join(line.plain.rstrip() for line in lines))


def _parse_turn(match: Match, text: str) -> int:
    if text not in (str(turn.turn) for turn in match.timeline):
        raise BadInput(f"This game has no turn {brief(text)}.")
    return int(text)


def _turns(match: Match, view: View[Any], found: Review | None) -> Iterable[Text]:
    for turn in match.timeline:
        yield Text.assemble(f"Turn {turn.turn}: ", Text(" ").join(view.narrate(match.before(turn.turn), turn)))
        if found:
            chances = (f"{view.names[seat]} {found.chances[turn.turn][seat]:.0%}" for seat in view.order)
            grade = found.moves[turn.turn - 1].grade
            yield Text(f"  {f'A {grade} move. ' if grade else ''}Chances to win: {', '.join(chances)}.")


def _try_again(ask: Questions, move: Judged, view: View[Any]) -> None:
    state = move.state
    ask.say("\n".join(["", f"Turn {move.turn.turn}", *view.position(state), *view.options(state)]))
    choices = [(view.move_name(state, each), each) for each in view.in_order(state)]
    tried = ask.select("Which is best?", [*choices, ("Show me", -1)], len(choices))
    result = "" if tried < 0 else "Yes. " if findings.is_good_enough(move, tried) else "No. "
    _say(ask, findings.judgement(move, view, Text(result)))
