"""Scenes as JSON messages for the page, and its replies. The page knows no rules, so all that it shows is made here.

`static/types.js` has the messages' types, and a test holds real messages to those.
"""

import json
from collections.abc import Mapping
from itertools import islice, takewhile
from operator import attrgetter
from typing import Any

from hadronize.core.language import tr
from hadronize.core.rules import Json
from hadronize.core.table import short_name
from hadronize.core.text import Text
from hadronize.core.wording import sentences
from hadronize.games.cards import ShownQuestion, asked, card_keys, hands, laid_out, option_keys, own_seat
from hadronize.games.page import LOGGED, PageBoard, card_data, make_page_board, svg_path
from hadronize.games.view import Picture, View
from hadronize.present.manual import cards_text, house_rules_text
from hadronize.present.scenes import (
    KEYS,
    LABELS,
    Action,
    Back,
    Block,
    Change,
    Document,
    Field,
    Menu,
    Reply,
    ReviewScene,
    Scene,
    TableScene,
)
from hadronize.present.sharing import links_text
from hadronize.present.standings import headline, is_happy, notes, places, verdict
from hadronize.session.prompts import Command, Curtain, Decision, GameOver, Pause, Waiting
from hadronize.web.paths import without_paths

MOST_BEATS = 40  # A mod's longest turn would not fit in a message.
COMMANDS: dict[str, Command | Action] = {each.value: each for each in (*Command, *Action)}


def read_reply(message: Json, key: str) -> Reply | Back | None:
    """The one rule for a stale reply: it counts only if it has the key of the scene that awaits one."""
    name = message.get("command")
    if message.get("type") != "reply" or message.get("key") != key or not isinstance(name, str):
        return None
    return Back() if name == "back" else Reply(COMMANDS[name], message.get("value")) if name in COMMANDS else None


def encode(message: Json) -> str:
    return json.dumps(message, separators=(",", ":"), check_circular=False, default=attrgetter("spans"))


def _as_json(value: Any) -> Any:
    """Turn each named tuple into an object, whose `type` is the name of its class."""
    if hasattr(value, "_fields"):
        return {
            "type": type(value).__name__.lower(),
            **{name: _as_json(each) for name, each in value._asdict().items()},
        }
    return list(map(_as_json, value)) if isinstance(value, tuple) else value


def _without_paths(block: Block) -> Block:
    if not isinstance(block, Text):
        return block
    return Text.assemble(*((without_paths(words), role) for words, role in block.spans))


def notice(text: str) -> Json:
    return {"type": "notice", "text": without_paths(text)}


def general(scene: Scene, key: str, place: Json, *, can_go_back: bool) -> Json:
    """The message for any scene but a table. `place` is where a reload comes back to."""
    if isinstance(scene, Menu):  # The page has room for each choice's whole detail, so it needs no preview.
        tiles = tuple(tile._replace(picture=svg_path(tile.picture)) for tile in scene.tiles)
        scene = scene._replace(tiles=tiles, preview=None)
    if isinstance(scene, Menu | Field):
        scene = scene._replace(problem=without_paths(scene.problem))
    elif isinstance(scene, Document):
        scene = scene._replace(blocks=tuple(map(_without_paths, scene.blocks)))
    message: Json = _review(scene) if isinstance(scene, ReviewScene) else _as_json(scene)
    return message | {"key": key, "back": can_go_back, "place": place}


def _review(scene: ReviewScene) -> Json:
    match, view, state = scene.match, scene.view, scene.picture.state
    picture = scene.picture._replace(
        advice=scene.advice, cursor=0 if scene.asking and not view.rules.question(state) else None
    )
    is_end = scene.played == len(match.steps)
    narration = [] if is_end or scene.asking else view.news(match, scene.played + 1)
    return {
        "type": "review",
        "verdict": scene.verdict,
        "note": sentences(scene.note, scene.scale),
        "seats": _seats(view),
        "summary": _as_json(scene.summary),
        "decisions": len(match.steps),
        "where": tr("The end") if is_end else tr("Turn {turn} of {last}", turn=state.turn, last=match.steps[-1].turn),
        "progress": scene.progress,
        "seat": None if view.rules.over(state) else view.rules.seat(state),
        "played": scene.played,
        "board": make_page_board(view).picture(picture),
        "lines": [*scene.lines, *narration],
        "moves": list(view.rules.moves(state)) if scene.asking else [],
        "keys": _move_keys(view, state) if scene.asking else {},
        "commands": _commands(scene.commands, keys=scene.keys),
        "links": links_text(match, view) if match.result else [],
        **_cards(view, state, scene.asking),
    }


def rules(view: View[Any], *, teach: bool) -> Json:
    game = view.table.game
    return {
        "type": "rules",
        "game": game.name,
        "title": game.worded(game.title),
        "intro": view.intro(),
        "lines": view.manual(),
        "topics": [*map(short_name, view.table.mods), *view.variants()],
        "house_rules": house_rules_text(view),
        "teach": teach,
    }


def table(scene: TableScene, game_id: str, key: str, board: PageBoard[Any] | None = None) -> Json:
    """If a decision has just been played, the scene comes with its animation."""
    match, view, prompt, board = scene.match, scene.view, scene.prompt, board or make_page_board(scene.view)
    (state, past), deciding = match.after_steps(scene.decisions), isinstance(prompt, Decision)
    picture = Picture(state, past, 0 if deciding and not match.rules.question(state) else None, advice=scene.advice)
    if scene.title and past and past[-1].turn != state.turn and not deciding:
        picture = view.aftermath(match.opening, past[-1])
    status = prompt.text if isinstance(prompt, Waiting | GameOver) else ""
    if scene.networked and not view.people:
        # Translators: you are a spectator.
        status = sentences(tr("Watching."), status)
    log = [(0, view.greeting(match.opening))] * (len(past) < LOGGED)
    log += [(turn.turn, board.summary(match.before(turn.turn), turn)) for turn in past[-LOGGED:]]
    message = {
        "type": "table",
        "id": game_id,
        "key": key,
        "title": view.table.game.worded(view.table.game.title),
        "exercise": scene.title,
        "facts": list(filter(None, [scene.caption, view.goal(), *([] if scene.caption else view.table.rule_labels)])),
        "status": status,
        "turn": state.turn,
        "decision": scene.decisions + 1,
        "seats": _seats(view),
        "seat": None if match.rules.over(state) else match.rules.seat(state),
        "who": Text() if match.rules.over(state) or scene.title else view.who_decides(state),
        "moves": list(match.rules.moves(state)) if deciding else [],
        "only_bots": not set(view.people) & set(view.still_in(state)),
        "keys": _move_keys(view, state) if deciding else {},
        "commands": _commands(scene.commands, prompt.text if isinstance(prompt, Pause) else ""),
        "board": board.picture(picture),
        "log": [{"turn": turn, "lines": lines} for turn, lines in log if lines],
        "curtain": isinstance(prompt, Curtain),
        "told": [Text(prompt.text, "accent")] if isinstance(prompt, Curtain) else scene.told,
        "reply": scene.reply,
        "news": [],
        "beats": [],
        "ending": _ending(scene) if scene.finished and prompt else None,
        **_cards(view, state, deciding),
    }
    if scene.change is Change.PLAYED:
        turn, shown = match.turn_up_to(scene.decisions)
        beats = board.beats(Picture(match.before(turn.turn), past[:-1]), turn, shown)
        # An exercise stops short of the next turn.
        message["beats"] = list(
            islice(takewhile(lambda beat: not (scene.title and beat.get("next")), beats), MOST_BEATS)
        )
        message["news"] = view.news(match, scene.decisions)
    return message


def _commands(
    commands: Mapping[Command | Action, str], other_label: str = "", keys: Mapping[Command | Action, str] = KEYS
) -> list[Json]:
    return [
        {
            "name": each.value,
            "label": Text(tr(LABELS[each]) if each in LABELS else other_label).capitalized().plain,
            "key": keys.get(each, ""),
            "why_not": why,
        }
        for each, why in commands.items()
    ]


def _seats(view: View[Any]) -> list[Json]:
    """The seats, in the order that they are shown."""
    return [{"seat": seat, "name": view.names[seat], "here": seat in view.people} for seat in view.order]


def _move_keys(view: View[Any], state: Any) -> dict[str, int]:
    held = hands(view, state)
    hand = held[view.rules.seat(state)] if held else []
    if question := asked(view, state):
        return option_keys(question, hand)
    cards = {key: each.move for key, each in card_keys(hand).items() if each.move is not None}
    return make_page_board(view).keys(state) | cards


def _cards(view: View[Any], state: Any, deciding: bool) -> Json:
    held, question, own = hands(view, state), asked(view, state), own_seat(view, state)
    cards = [
        {
            "face": card_data(view, face),
            "seat": seat,
            "own": seat == own,
            "move": move if deciding else None,
            "key": key,
        }
        for seat, key, (face, move) in laid_out(view, state)
    ]
    return {
        "cards": cards if held else None,
        "zones": cards_text(view, state) if held else [],
        "question": question and _question(view, state, question, deciding),
    }


def _question(view: View[Any], state: Any, question: ShownQuestion, deciding: bool) -> Json:
    split = question.split
    options = [
        {
            "move": each.move,
            "label": each.label,
            "face": each.card and card_data(view, each.card),
            "spot": each.spot and each.spot._asdict(),
            "outcome": view.outcome(state, each.move) if deciding else Text(),
        }
        for each in question.options
    ]
    return {
        "lead": question.lead,
        "text": question.text,
        "offer": question.is_offer,
        "options": options,
        "split": split
        and {
            "pieces": [{"column": piece, "name": view.piece(piece).plain} for piece in split.pieces],
            "sides": split.sides,
            "moves": {"".join(map(str, pile)): move for pile, move in split.moves.items()},
        },
    }


def _ending(scene: TableScene) -> Json:
    match, view = scene.match, scene.view
    assert match.result
    return {
        "headline": headline(view, match.result.winner),
        "happy": is_happy(view, match.result.winner),
        "lines": [*view.ending(match.state), verdict(match, view)],
        "places": [place._asdict() for place in places(match, view)],
        "notes": [*scene.highlights, *notes(match, view, scene.series)],
        "shared": scene.shared,
        "compared": _as_json(scene.compared),
        "links": links_text(match, view),
    }
