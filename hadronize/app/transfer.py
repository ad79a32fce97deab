"""Moving all your games and progress to another machine or browser, as one file."""

from contextlib import closing
from datetime import date
from functools import partial
from pathlib import Path

from hadronize.core.errors import BadInput, os_reason
from hadronize.core.language import N_, tr
from hadronize.core.text import say
from hadronize.core.wording import by_count, sentences
from hadronize.plugins.kinds import absolute
from hadronize.present.frontend import Frontend
from hadronize.present.questions import as_lines, ask, read, select, with_back
from hadronize.present.scenes import Choice, Flow
from hadronize.store import export
from hadronize.store.merge import merge
from hadronize.store.reader import Warn
from hadronize.store.writer import RecordWriter


def export_to(path: Path, warn: Warn) -> str:
    """Returns a sentence that says what was exported."""
    found = export.gather(warn)
    with closing(RecordWriter.create(path, warn)) as file:
        try:
            for text in found.texts():
                file.write_text(text)
            file.sync()
        except OSError as error:
            file.close()
            path.unlink()
            raise BadInput(tr("Cannot write {file}: {reason}.", file=path, reason=os_reason(error))) from None
    return _exported(found, str(path), warn)


def import_from(path: Path, warn: Warn, name: str = "") -> str:
    """Returns sentences that say what was imported."""
    added, continued, known, answers, runs = merge(export.read_export(path, name), warn)
    told = (
        # Translators: as in "Imported 2 games and 1 puzzle answer."
        (added + answers, tr("Imported {games} and {answers}.", games=_games(added), answers=_answers(answers))),
        (
            continued,
            by_count(continued, "1 game has its later turns now.", "{count} games have their later turns now."),
        ),
        (runs, by_count(runs, "1 run of the campaign is new or further on.", "{count} runs are new or further on.")),
        (known, by_count(known, "1 game was here already.", "{count} games were here already.")),
    )
    return sentences(*(sentence for count, sentence in told if count)) or tr("There is nothing new in it.")


def _games(count: int) -> str:
    return by_count(count, "1 game", "{count} games")


def _answers(count: int) -> str:
    return by_count(count, "1 puzzle answer", "{count} puzzle answers")


def _exported(found: export.Export, name: str, warn: Warn) -> str:
    size = sum(map(len, found.texts()))
    if size > export.MOST_BYTES or len(found.games) > export.MOST_GAMES or len(found.answers) > export.MOST_ANSWERS:
        told = N_("{file} is more than one import takes. Delete some games and export again, or copy the whole folder.")
        warn(tr(told, file=name))
    games, answers = _games(len(found.games)), _answers(len(found.answers))
    return tr("Exported {games} and {answers} to {file}.", games=games, answers=answers, file=name)


def ask_and_transfer(frontend: Frontend) -> Flow[None]:
    warnings: list[str] = []
    told = yield from with_back(partial(_questions, frontend, warnings.append))
    yield from read(tr("Export or import"), [*as_lines(told), *as_lines("\n".join(dict.fromkeys(warnings)), "bad")])


def _questions(frontend: Frontend, warn: Warn) -> Flow[str]:
    choices = [
        (Choice(tr("verb::Export"), tr("all your games and progress, as one file")), True),
        (Choice(tr("verb::Import"), tr("add such a file to what is here")), False),
    ]
    lead = [say(frontend.where_games_are)] if frontend.where_games_are else []
    exporting, name = (yield from select(tr("Export or import?"), choices, 0, lead)), f"hadronize-{date.today()}.jsonl"
    if not frontend.has_shell and exporting:
        found = export.gather(warn)
        frontend.download(name, "".join(found.texts()))
        return _exported(found, name, warn)
    if not frontend.has_shell:
        called = tr("That file")  # Translators: in place of a file's name, as {file} in "{file} is empty."
        return (yield from ask(tr("The file to import"), lambda at: import_from(Path(at), warn, called), file=True))
    if exporting:
        return (yield from ask(tr("A name for the new file"), lambda text: export_to(_typed_path(text), warn), name))
    return (yield from ask(tr("The file to import"), lambda text: import_from(_typed_path(text), warn)))


def _typed_path(text: str) -> Path:
    """A terminal puts quotes around the path of a file that is dragged into it."""
    if not text:
        raise BadInput(tr("Type the name of a file."))
    return Path(absolute(text[1:-1] if text[0] == text[-1] in "'\"" else text))
