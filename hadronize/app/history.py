"""The history: a list of your games, from which one can be opened or deleted."""

import os
from contextlib import suppress
from functools import partial
from itertools import islice

from hadronize.app import records
from hadronize.app.playing import describe_player
from hadronize.coach.puzzles import as_puzzle
from hadronize.coach.review import review
from hadronize.core.errors import BadInput
from hadronize.core.language import N_, cache_by_language, tr
from hadronize.core.match import Match
from hadronize.core.names import printable, translate_you
from hadronize.core.rules import Json
from hadronize.core.table import Player
from hadronize.core.text import Text, bar, cell_len, fit, say
from hadronize.core.wording import by_count, commas, semicolon, sentences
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

NONE_YET = N_("No games yet.")
LISTED = 20  # The most games in a menu that is printed whole.
OPEN_ONE = "hadronize history N"
OUTCOMES = {
    # Translators: how a game went for you, in a column of about 10 cells.
    "unfinished": N_("result::unfinished"),
    "drew": N_("result::drew"),
    "played": N_("result::played"),  # Translators: several people played it at this keyboard.
    "watched": N_("result::watched"),
    "won": N_("result::won"),
    "lost": N_("result::lost"),
}


def summaries(warn: Warn, progress: Warn | None = None) -> list[Summary]:
    return history.summaries(_judged, warn, progress or warn)


def _judged(summary: Summary, match: Match) -> Summary:
    """Add the evaluator's figures to a finished game in which one seat was yours. A search would take too long."""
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


@cache_by_language(4)
def _outcome_column() -> dict[str, str]:
    """The word for each outcome, padded to the width of the widest."""
    shown = {outcome: tr(words) for outcome, words in OUTCOMES.items()}
    return {outcome: fit(words, max(map(cell_len, shown.values()))) for outcome, words in shown.items()}


def _kind(game: Summary) -> list[str]:
    """A word for a daily game, or another game's title. An ordinary game of Hadronize needs neither."""
    if saves.DAILY in game.file:
        return [tr("kind of game::daily")]
    return [] if game.game == DEFAULT.name else [_title(game)]


def _title(game: Summary) -> str:
    return (named := named_game(game.game)).worded(named.title)


def _line(game: Summary) -> Choice:
    """The date, the score with yours first and the accuracy; and then whom it was against, and any house rules."""
    yours = game.yours if len(game.yours) == 1 else []
    others = [seat for seat in range(len(game.names)) if seat not in yours]
    score = "-".join([str(game.scores[seat]) for seat in yours + others])
    accuracy = "" if game.accuracy is None else f"{game.accuracy:.0%}"
    players = [describe_player(game.game, game.names[seat], game.kinds[seat]) for seat in others]
    against = commas([*_kind(game), *players])
    against += semicolon() + commas(named_game(game.game).rule_labels(game.house_rules)) if game.house_rules else ""
    figures = f"{score:<8} {accuracy:>4}" if accuracy else f"{score:<13}"
    return Choice(f"{game.date[:16]}  {_outcome_column()[_outcome(game)]} {figures}", against)


def _row(game: Summary) -> Choice:
    """As `_line`, but shorter, so that the names fit. The time and the kinds are in the preview."""
    label, detail, *_ = _line(game)
    players = map(Player, game.names, game.kinds)
    names = commas(translate_you(each.shown_name) for seat, each in enumerate(players) if [seat] != game.yours)
    rules = named_game(game.game).rule_labels(game.house_rules)
    return Choice(
        label[:10] + label[16:], semicolon().join(filter(None, [names, commas([*_kind(game), *rules])])) or detail
    )


def _preview_of(games: list[Summary], index: int) -> list[Text]:
    if index >= len(games):
        return []
    game = games[index]
    facts = [game.date[:16], by_count(game.turns, "1 turn", "{count} turns"), *[tr("hints or undo")] * game.helped]
    if game.accuracy is not None:
        facts.append(tr("accuracy {accuracy:.0%}, luck {luck:+.0%}", accuracy=game.accuracy, luck=game.luck or 0))
    facts += [_title(game), *named_game(game.game).rule_labels(game.house_rules)]
    rows = [
        Text.assemble(
            bar(score / max(1, *game.scores), 16, "gold" if seat == game.winner else "faint"),
            f" {score:>3}  ",
            (printable(describe_player(game.game, name, kind)), "name" if seat in game.yours else ""),
        )
        for seat, (name, kind, score) in enumerate(zip(game.names, game.kinds, game.scores, strict=True))
    ]
    return [Text(printable(commas(facts)), "faint"), *rows]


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
    last = tr("To open one: {command}" if games else "No games yet. Play one with 'hadronize'.", command=OPEN_ONE)
    frontend.print([Text("\n".join([*lines, last]))])


def open_game(frontend: Frontend, number: int, *, delete: bool) -> Flow[None]:
    if number > len(games := summaries(frontend.note)):
        told = N_("There is no game {number}. Pick from 1 to {last}.") if games else NONE_YET
        raise BadInput(tr(told, number=number, last=len(games)))
    game = games[number - 1]
    if delete:
        frontend.part([line.plain for line in (yield from _delete(frontend, game))])
    elif not named_game(game.game).has_choices or not _has_review(game):
        yield from records.replay(frontend, game.path)
    else:
        yield from records.review(frontend, game.path)


def _has_review(game: Summary) -> bool:
    """A game has no review if that would run a file unasked, or would show secrets before the game's end."""
    if is_under_way(game.path) or not (saved := saves.read_save(game.path)):
        return False
    return not needs_trust(saved.table) and not saved.match.is_veiled


def _delete(frontend: Frontend, game: Summary) -> Flow[list[Text]]:
    """Returns what to say afterward."""
    described = commas(" ".join(part.split()) for part in _line(game)[:2])
    if frontend.attended and not (yield from confirm(tr("Delete this game?"), as_lines(described))):
        return []
    kept = tr("It is kept in {file} until you remove that.", file=saves.delete(game.path))
    # Translators: {game} is its line in the history.
    return as_lines(sentences(tr("Deleted: {game}.", game=described), kept * frontend.has_shell))


def browse(frontend: Frontend) -> Flow[None]:
    chosen, told = 0, list[Text]()
    with suppress(Back):
        while games := summaries(frontend.note)[: None if frontend.has_board else LISTED]:
            choices = [
                ((_row if frontend.has_board and frontend.has_shell else _line)(game), index)
                for index, game in enumerate(games)
            ]
            frontend.bookmark = "history"
            question = tr("Your games, with the score and your accuracy")
            every, preview = [*choices, (Choice(tr("Delete a game")), -1)], partial(_preview_of, games)
            chosen, told = (yield from select(question, every, max(0, chosen), told, preview=preview)), []
            try:
                if chosen >= 0:
                    path = games[chosen].path
                    yield from records.look_at(frontend, records.read_game(frontend, path), path)
                else:
                    with suppress(Back):
                        told = yield from _delete(
                            frontend, games[(yield from select(tr("Delete which game?"), choices))]
                        )
            except BadInput as error:
                yield from read(tr("History"), as_lines(error))
        yield from read(tr("History"), [*told, say(NONE_YET)])
