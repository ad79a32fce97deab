"""Moving all your games and progress to another machine or browser, as one file."""

from contextlib import closing
from datetime import date
from functools import partial
from pathlib import Path

from hadronize.core.errors import BadInput
from hadronize.core.text import Text
from hadronize.core.wording import by_count
from hadronize.plugins.kinds import absolute
from hadronize.present.frontend import Frontend
from hadronize.present.questions import as_lines, ask, read, select, with_back
from hadronize.present.scenes import Choice, Flow
from hadronize.store import export
from hadronize.store.merge import merge
from hadronize.store.reader import Warn
from hadronize.store.writer import RecordWriter


def export_to(path: Path, warn: Warn) -> str:
    """Returns what to say."""
    found = export.gather(warn)
    with closing(RecordWriter.create(path, warn)) as file:
        try:
            for text in found.texts():
                file.write_text(text)
            file.sync()
        except OSError as error:
            file.close()
            path.unlink()
            raise BadInput(f"Cannot write {path}: {error.strerror}.") from None
    return _exported(found, str(path), warn)


def import_from(path: Path, warn: Warn, name: str = "") -> str:
    """Returns what to say."""
    added, continued, known, answers, runs = merge(export.read_export(path, name), warn)
    told = (
        (added + answers, f"Imported {_games(added)} and {_answers(answers)}."),
        (
            continued,
            by_count(continued, "1 game has its later turns now.", "{count} games have their later turns now."),
        ),
        (runs, by_count(runs, "1 run of the campaign is new or further on.", "{count} runs are new or further on.")),
        (known, by_count(known, "1 game was here already.", "{count} games were here already.")),
    )
    return " ".join(sentence for count, sentence in told if count) or "There is nothing new in it."


def _games(count: int) -> str:
    return by_count(count, "1 game", "{count} games")


def _answers(count: int) -> str:
    return by_count(count, "1 puzzle answer", "{count} puzzle answers")


def _exported(found: export.Export, name: str, warn: Warn) -> str:
    size = sum(map(len, found.texts()))
    if size > export.MOST_BYTES or len(found.games) > export.MOST_GAMES or len(found.answers) > export.MOST_ANSWERS:
        warn(f"{name} is more than one import takes. Delete some games and export again, or copy the whole folder.")
    return f"Exported {_games(len(found.games))} and {_answers(len(found.answers))} to {name}."


def ask_and_transfer(frontend: Frontend) -> Flow[None]:
    warnings: list[str] = []
    told = yield from with_back(partial(_questions, frontend, warnings.append))
    yield from read("Export or import", [*as_lines(told), *as_lines("\n".join(dict.fromkeys(warnings)), "bad")])


def _questions(frontend: Frontend, warn: Warn) -> Flow[str]:
    choices = [
        (Choice("Export", "all your games and progress, as one file"), True),
        (Choice("Import", "add such a file to what is here"), False),
    ]
    lead = [Text(frontend.where_games_are)] if frontend.where_games_are else []
    exporting, name = (yield from select("Export or import?", choices, 0, lead)), f"hadronize-{date.today()}.jsonl"
    if not frontend.has_shell and exporting:
        found = export.gather(warn)
        frontend.download(name, "".join(found.texts()))
        return _exported(found, name, warn)
    if not frontend.has_shell:
        return (yield from ask("The file to import", lambda at: import_from(Path(at), warn, "That file"), file=True))
    if exporting:
        return (yield from ask("A name for the new file", lambda text: export_to(_typed_path(text), warn), name))
    return (yield from ask("The file to import", lambda text: import_from(_typed_path(text), warn)))


def _typed_path(text: str) -> Path:
    """A terminal puts quotes around the path of a file that is dragged into it."""
    if not text:
        raise BadInput("Type the name of a file.")
    return Path(absolute(text[1:-1] if text[0] == text[-1] in "'\"" else text))
