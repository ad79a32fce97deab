"""Your games, a line each, and the way into one or out of the list."""

import os
from contextlib import suppress
from functools import partial
from itertools import islice

from hadronize.app import records
from hadronize.app.playing import describe_player
from hadronize.coach.puzzles import as_puzzle
from hadronize.coach.review import review
from hadronize.core.errors import BadInput
from hadronize.core.match import Match
from hadronize.core.names import printable
from hadronize.core.rules import Json
from hadronize.core.text import Text, bar
from hadronize.core.wording import by_count
from hadronize.folder import home
from hadronize.games import DEFAULT
from hadronize.plugins.games import named_game
from hadronize.present.frontend import Frontend
from hadronize.present.questions import as_lines, confirm, read, select
from hadronize.present.scenes import Back, Choice, Flow
from hadronize.store import history, saves
from hadronize.store.daily import is_under_way
from hadronize.store.history import Summary
from hadronize.store.reader import Warn
from hadronize.store.rebuild import needs_trust

NONE_YET = "No games yet."
LISTED = 20  # In a menu that is printed whole.


def summaries(warn: Warn, progress: Warn | None = None) -> list[Summary]:
    return history.summaries(_judged, warn, progress or warn)


def _judged(summary: Summary, match: Match) -> Summary:
    """With the coach's figures, for a finished game in which one seat was yours. A search would take too long here."""
    if not match.result or len(summary.yours) != 1 or not match.table.has_evaluator:
        return summary
    found, (you,) = review(match), summary.yours
    rate = match.table.evaluator().mover_chances
    missed = [move.turn.turn for move in found.mistakes(you) if as_puzzle(match.table, move.state, rate(move.state))]
    return summary._replace(accuracy=found.accuracy(you), luck=found.accounts[you].luck, puzzles=missed)


def _outcome(game: Summary) -> str:
    if game.reason is None:
        return "unfinished"
    if game.reason == "draw":
        return "drew"
    if len(game.yours) != 1:
        return "played" if game.yours else "watched"
    return "won" if game.winner == game.yours[0] else "lost"


def _line(game: Summary) -> Choice:
    """The date, the score with yours first and the accuracy; and then whom it was against, and any house rules."""
    yours = game.yours if len(game.yours) == 1 else []
    others = [seat for seat in range(len(game.names)) if seat not in yours]
    score = "-".join([str(game.scores[seat]) for seat in yours + others])
    accuracy = "" if game.accuracy is None else f"{game.accuracy:.0%}"
    kind = (
        "daily, "
        if saves.DAILY in game.file
        else ""
        if game.game == DEFAULT.name
        else f"{named_game(game.game).title}, "
    )
    against = ", ".join([describe_player(game.game, game.names[seat], game.kinds[seat]) for seat in others])
    against += f"; {', '.join(named_game(game.game).rule_labels(game.house_rules))}" if game.house_rules else ""
    figures = f"{score:<8} {accuracy:>4}" if accuracy else f"{score:<13}"
    return Choice(f"{game.date[:16]}  {_outcome(game):<10} {figures}", kind + against)


def _row(game: Summary) -> Choice:
    """As `_line`, but shorter, so that the names fit. The time and the kinds are in the preview."""
    label, detail, *_ = _line(game)
    names = ", ".join(name for seat, name in enumerate(game.names) if [seat] != game.yours)
    rules = named_game(game.game).rule_labels(game.house_rules)
    kind = ["daily"] if saves.DAILY in game.file else [named_game(game.game).title] * (game.game != DEFAULT.name)
    return Choice(label[:10] + label[16:], "; ".join(filter(None, [names, ", ".join([*kind, *rules])])) or detail)


def _preview_of(games: list[Summary], index: int) -> list[Text]:
    if index >= len(games):
        return []
    game = games[index]
    facts = [game.date[:16], by_count(game.turns, "1 turn", "{count} turns"), *["hints or undo"] * game.helped]
    facts += [] if game.accuracy is None else [f"accuracy {game.accuracy:.0%}, luck {game.luck or 0:+.0%}"]
    facts += [named_game(game.game).title, *named_game(game.game).rule_labels(game.house_rules)]
    rows = [
        Text.assemble(
            bar(score / max(1, *game.scores), 16, "gold" if seat == game.winner else "faint"),
            f" {score:>3}  ",
            (printable(describe_player(game.game, name, kind)), "name" if seat in game.yours else ""),
        )
        for seat, (name, kind, score) in enumerate(zip(game.names, game.kinds, game.scores, strict=True))
    ]
    return [Text(printable(", ".join(facts)), "faint"), *rows]


def _as_json(number: int, game: Summary, folder: str) -> Json:
    return {
        "number": number,
        "file": f"{folder}{game.file}",
        "date": game.date,
        "game": game.game,
        "house_rules": game.house_rules,
        "players": [{"name": name, "kind": kind} for name, kind in zip(game.names, game.kinds, strict=True)],
        "you": game.yours[0] if len(game.yours) == 1 else None,
        "reason": game.reason,
        "winner": game.winner,
        "scores": game.scores,
        "turns": game.turns,
        "accuracy": game.accuracy,
        "luck": game.luck,
    }


def print_list(frontend: Frontend) -> None:
    games = list(enumerate(summaries(frontend.note), 1))
    if frontend.json:
        folder = f"{home()}{os.sep}"
        found = (_as_json(number, game, folder) for number, game in games)
        while some := list(islice(found, 200)):  # Holding thousands at once is slower.
            frontend.echo(*some)
        return
    width = len(str(len(games)))
    lines = (f"{number:>{width}}  {'  '.join(_line(game)[:2])}" for number, game in games)
    last = "To open one: hadronize history N" if games else f"{NONE_YET} Play one with 'hadronize'."
    frontend.print([Text("\n".join([*lines, last]))])


def open_game(frontend: Frontend, number: int, *, delete: bool) -> Flow[None]:
    if number > len(games := summaries(frontend.note)):
        raise BadInput(f"There is no game {number}. Pick from 1 to {len(games)}." if games else NONE_YET)
    game = games[number - 1]
    if delete:
        frontend.part([line.plain for line in (yield from _delete(frontend, game))])
    elif not named_game(game.game).has_choices or not _has_review(game):
        yield from records.replay(frontend, game.path)
    else:
        yield from records.review(frontend, game.path)


def _has_review(game: Summary) -> bool:
    """Otherwise it is replayed. A file is not run without asking, and some games have secrets until they end."""
    if is_under_way(game.path) or not (saved := saves.read_save(game.path)):
        return False
    return not needs_trust(saved.table) and not (saved.match.rules.has_secrets and not saved.match.result)


def _delete(frontend: Frontend, game: Summary) -> Flow[list[Text]]:
    """Returns what to say afterward."""
    described = " ".join(", ".join(_line(game)[:2]).split())
    if frontend.attended and not (yield from confirm("Delete this game?", as_lines(described))):
        return []
    kept = f" It is kept in {saves.delete(game.path)} until you remove that."
    return as_lines(f"Deleted: {described}.{kept * frontend.has_shell}")


def browse(frontend: Frontend) -> Flow[None]:
    chosen, told = 0, list[Text]()
    with suppress(Back):
        while games := summaries(frontend.note)[: None if frontend.has_board else LISTED]:
            choices = [
                ((_row if frontend.has_board and frontend.has_shell else _line)(game), index)
                for index, game in enumerate(games)
            ]
            frontend.bookmark = "history"
            question = "Your games, with the score and your accuracy"
            every, preview = [*choices, (Choice("Delete a game"), -1)], partial(_preview_of, games)
            chosen, told = (yield from select(question, every, max(0, chosen), told, preview=preview)), []
            try:
                if chosen >= 0:
                    path = games[chosen].path
                    yield from records.look_at(frontend, records.read_game(frontend, path), path)
                else:
                    with suppress(Back):
                        told = yield from _delete(frontend, games[(yield from select("Delete which game?", choices))])
            except BadInput as error:
                yield from read("History", as_lines(error))
        yield from read("History", [*told, Text(NONE_YET)])
