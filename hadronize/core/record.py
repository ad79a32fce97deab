"""The record's lines, made from a match."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

from hadronize.core.chance import derive
from hadronize.core.errors import Cause
from hadronize.core.match import ReadOnlyMatch, Result, Turn
from hadronize.core.rules import Event, Json, Rules, Said, as_json, event_name

VERSION = 4  # The latest. A game is written in the earliest that can hold it.
_ENCODER = json.JSONEncoder(separators=(",", ":"), check_circular=False)


def version(match: ReadOnlyMatch) -> int:
    """The earliest version that can hold the match. A question before the first pick needs version 3."""
    return max(3 if match.rules.question(match.opening) else 1, match.rules.record_version)


def start_line(match: ReadOnlyMatch) -> Json:
    table = match.table
    line: Json = {
        "type": "start",
        "version": version(match),
        "game": table.game.name,
        "seed": table.seed,
        "settings": dict(table.settings),
        "mods": list(table.mods),
        "players": [player._asdict() for player in table.players],
        "chance": list(match.opening_chance),
        "state": match.rules.describe(match.opening),
    }
    for player, entrant in zip(line["players"], table.entrants, strict=False):
        player["entrant"] = entrant
    if (rules := match.rules).asks:
        line["sheets"] = sheets(rules, line["version"])
    if needs := table.needs or rules.needs:
        line["needs"] = [need.described() for need in needs]
    if rules.has_secrets:
        line |= {"secret": dict(rules.secret_zones)} | ({} if rules.viewer is None else {"viewer": rules.viewer})
    return line


def sheets(rules: Rules[Any], version: int = VERSION) -> list[Json]:
    """The mods' descriptions, for a start line. Version 2 lacks badges and cards' looks, and 3 lacks backs."""
    described: list[Json] = as_json(tuple(rules.mod_infos))
    for card in (card for sheet in described for card in sheet["cards"] if version < 4):
        del card["back"]
    for sheet in described if version < 3 else ():
        del sheet["badges"]
        sheet["cards"] = [{key: card[key] for key in ("name", "text", "copies", "answers")} for card in sheet["cards"]]
    return described


def turn_line(rules: Rules[Any], turn: Turn) -> Json:
    line: Json = {
        "type": "step" if turn.state.turn == turn.turn else "turn",
        "turn": turn.turn,
        "seat": turn.seat,
        "move": turn.move,
        "chance": list(turn.chance),
        "events": [describe_event(event) for event in turn.events if type(event) is not Said],
        "state": rules.describe(turn.state),
    }
    if len(line["events"]) < len(turn.events):  # Under a key of its own, which an older reader passes over.
        line["said"] = [{"at": at, **as_json(event)} for at, event in enumerate(turn.events) if type(event) is Said]
    return line | {"hinted": True} if turn.hinted else line


def describe_event(event: Event) -> Json:
    return {"event": event_name(event), **as_json(event)}


def undo_line(to: int, keep: int = 0, *, back: bool = False) -> Json:
    """With `back`, a card was taken back, which does not count as an undo."""
    return {"type": "undo", "to": to} | ({"keep": keep} if keep else {}) | ({"back": True} if back else {})


def end_line(result: Result, cause: Cause | None = None) -> Json:
    line: Json = {"type": "end", **as_json(result)}
    if result.forfeited is None:
        del line["forfeited"]
    if not result.undos:
        del line["undos"]
    return line | {"cause": cause} if cause else line


def lines(match: ReadOnlyMatch) -> Iterator[Json]:
    """The record of the match as it stands, without the turns that were undone."""
    yield start_line(match)
    for turn in match.steps:
        yield turn_line(match.rules, turn)
    if match.result:
        yield end_line(match.result)


def encode(line: Json) -> str:
    return _ENCODER.encode(line)


def digest(rules: Rules[Any], state: Any) -> str:
    """A short hash of a position, to be stored."""
    return f"{derive(encode(rules.describe(state))) % 2**64:016x}"


def text(lines: Iterable[Json]) -> str:
    return "".join(f"{encode(line)}\n" for line in lines)
