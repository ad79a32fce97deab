"""What an arena's record says about the run that made it, so that only the same run resumes from it."""

from contextlib import suppress
from hashlib import file_digest
from pathlib import Path

from hadronize.arena.plan import Plan
from hadronize.core.errors import BadInput
from hadronize.core.rules import Json
from hadronize.plugins.imports import imported_files
from hadronize.plugins.kinds import PROGRAM, split_file


def stamp(plan: Plan) -> Json:
    """What identifies the run, for each game's start line."""
    run = {"seed": plan.table.seed, "entrants": plan.kinds, "seats": plan.seats}
    return run | {"own_deals": True} if plan.schedule.own_deals else run


def fingerprints(plan: Plan) -> dict[str, str]:
    """A digest of each bot's and mod's file, and of the files beside it that it imports.

    A program's files are its command, and the first file that it is given.
    """
    from hadronize.bots.program import split_command

    paths = [file[0] for code in (*plan.kinds, *plan.table.mods, plan.table.game.file) if (file := split_file(code))]
    for kind in (kind for kind in plan.kinds if kind.startswith(PROGRAM)):
        with suppress(BadInput, OSError, ValueError):
            command, *arguments = split_command(kind[len(PROGRAM) :])
            paths += [command, *[word for word in arguments if Path(word).is_file()][:1]]
    digests = {}
    for path in paths + [str(file) for main in paths for file in imported_files(Path(main))]:
        with suppress(OSError, ValueError), Path(path).open("rb") as opened:
            digests[path] = file_digest(opened, "sha256").hexdigest()[:16]
    return digests
