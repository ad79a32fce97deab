"""What the page is sent: a game as one viewer sees it. The page holds no rules, so all that it shows is here."""

import json
from itertools import islice
from typing import Any

from hadronize.core.match import Match
from hadronize.core.rules import Json
from hadronize.core.series import Series
from hadronize.core.text import Text
from hadronize.games.cards import asked, card_keys, hands, laid_out, option_keys
from hadronize.games.page import make_page_board
from hadronize.games.view import Picture, View
from hadronize.present.manual import cards_text, rules_text
from hadronize.present.standings import headline, is_happy, notes, places, verdict

LOGGED = 40  # Turns.
MOST_BEATS = 40  # A mod's longest turn would not fit in a message.


def encode(message: Json) -> str:
    return json.dumps(message, separators=(",", ":"), default=lambda text: text.spans)


def rules_message(view: View[Any]) -> Json:
    game = view.table.game
    return {"type": "rules", "game": game.name, "title": game.title, "intro": view.intro(), "lines": rules_text(view)}


def seats(view: View[Any]) -> list[Json]:
    """In the order that they are shown."""
    return [{"seat": seat, "name": view.names[seat], "here": seat in view.people} for seat in view.order]


def scene_message(match: Match, view: View[Any], series: Series, *, played: bool, hinted: bool = False) -> Json:
    """If a decision has just been `played`, the scene comes with its animation."""
    (state, past), board = match.after_steps(len(match.steps)), make_page_board(view)
    deciding = not match.result and match.seat in view.people
    cursor = 0 if deciding and not match.rules.question(state) else None
    message = {
        "type": "scene",
        "title": view.table.game.title,
        "facts": list(filter(None, [view.goal(), *view.table._replace(settings={}).house_rules])),
        "turn": state.turn,
        "decision": len(match.steps) + 1,
        "seats": seats(view),
        "seat": None if match.result else match.seat,
        "moves": list(match.rules.moves(state)) if deciding else [],
        "keys": _keys(view, state) if deciding else {},
        "board": board.picture(Picture(state, past, cursor, hinted=hinted)),
        "log": [{"turn": turn.turn, "lines": view.summary(match.before(turn.turn), turn)} for turn in past[-LOGGED:]],
        "played": played,
        "told": [],
        "beats": [],
        "ending": _ending(match, view, series) if match.result else None,
        **_cards(view, state, deciding),
    }
    if played:
        turn, shown = match.turn_up_to(len(match.steps))
        start = Picture(match.before(turn.turn), past[:-1])
        message["beats"] = list(islice(board.beats(start, turn, shown), MOST_BEATS))
        message["told"] = view.news(match, len(match.steps))
    return message


def _keys(view: View[Any], state: Any) -> dict[str, int]:
    held = hands(view, state)
    hand = held[view.rules.seat(state)] if held else []
    if question := asked(view, state):
        return option_keys(question, hand)
    cards = {key: each.move for key, each in card_keys(hand).items() if each.move is not None}
    return make_page_board(view).keys(state) | cards


def _cards(view: View[Any], state: Any, deciding: bool) -> Json:
    held, question = hands(view, state), asked(view, state)
    cards = [
        {
            "seat": seat,
            "name": face.name,
            "text": view.worded(face.text),
            "move": move if deciding else None,
            "key": key,
        }
        for seat, key, (face, move) in laid_out(view, state)
    ]
    return {
        "cards": cards if held else None,
        "zones": cards_text(view, state) if held else [],
        "question": question
        and {
            "lead": question.lead,
            "text": question.text,
            "options": [
                {"move": each.move, "label": each.label, "text": view.worded(each.card.text) if each.card else Text()}
                for each in question.options
            ],
        },
    }


def _ending(match: Match, view: View[Any], series: Series) -> Json:
    assert match.result
    winner = match.result.winner
    return {
        "headline": headline(view, winner),
        "happy": is_happy(view, winner),
        "lines": [*view.ending(match.state), verdict(match, view)],
        "places": [place._asdict() for place in places(match, view)],
        "notes": notes(match, view, series.after(match)),
    }
