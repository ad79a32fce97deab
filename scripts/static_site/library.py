"""The archive that Python starts from: the game and the standard library, already compiled.

Compiling is most of Pyodide's start. Only its own Python can write its bytecode, so Node runs that here.
"""

import gzip
import shutil
import subprocess
from collections.abc import Iterator
from importlib.metadata import distribution
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile, ZipInfo

from rich._unicode_data._versions import VERSIONS

from hadronize.core.language import catalog_folder

ROOT = Path(__file__).resolve().parents[2]
PYODIDE = ROOT / "node_modules" / "pyodide"
# Prefixes of the paths that the site leaves out.
UNUSED = tuple(
    """
    hadronize/cli/ hadronize/terminal/ hadronize/rl/ hadronize/testing hadronize/web/static/ hadronize/web/site/
    hadronize/net/ hadronize/app/network hadronize/app/room hadronize/present/room hadronize/store/served
    hadronize/session/companions hadronize/session/guest hadronize/session/hall hadronize/session/host
    hadronize/session/planning hadronize/session/served hadronize/session/thinkers hadronize/session/turn_clock
    hadronize/arena/balance hadronize/arena/pool hadronize/arena/run hadronize/arena/worker hadronize/arena/referee
    hadronize/arena/recording hadronize/present/balance hadronize/games/hadronize/batch/
    hadronize/app/piped hadronize/app/plugins hadronize/store/joined
    hadronize/draw/box hadronize/draw/canvas hadronize/draw/card hadronize/draw/chart hadronize/draw/font
    hadronize/draw/glyphs hadronize/draw/palette hadronize/draw/shapes hadronize/games/board hadronize/games/plain/board
    hadronize/games/black_hole/board hadronize/games/black_hole/triangle hadronize/games/dreidel/board
    hadronize/games/dreidel/pieces hadronize/games/hadronize/drawing/beam hadronize/games/hadronize/drawing/board
    hadronize/games/hadronize/drawing/chambers hadronize/games/hadronize/drawing/flights
    hadronize/games/hadronize/drawing/layout hadronize/games/hadronize/drawing/marks
    hadronize/games/hadronize/drawing/piles hadronize/games/hadronize/drawing/plays
    hadronize/games/hadronize/drawing/stage
    hadronize/web/aside hadronize/web/door hadronize/web/guests hadronize/web/serving hadronize/web/standing
    _pydatetime _pyio _pyrepl/ antigravity argparse bdb cProfile cmd.py compileall configparser ctypes/ doctest email/
    importlib/metadata/ importlib/resources/ concurrent/interpreters/
    importlib/_bootstrap _markupbase _strptime calendar filecmp netrc pprint shelve stringprep tracemalloc
    fileinput ftplib html/ http/ imaplib mailbox mimetypes modulefinder multiprocessing/ optparse pdb pickletools
    plistlib poplib profile pstats pyclbr pydoc smtplib socketserver sqlite3/ symtable tabnanny tarfile timeit tomllib/
    trace.py unittest/ urllib/request urllib/robotparser uuid wave wsgiref/ xml zipapp zoneinfo/
    getopt graphlib pty py_compile pyodide/console rlcompleter sched
    logging/config logging/handlers asyncio/windows asyncio/proactor asyncio/tools asyncio/__main__
    encodings/big5 encodings/cp encodings/euc encodings/gb encodings/iso encodings/koi encodings/mac encodings/shift
    """.split()  # noqa: SIM905
)
ENCODINGS = ("encodings/cp437.py", "encodings/cp1252.py")  # For a zip's names, and for a file that Windows saved.
RICH_PARTS = ("rich/__init__", "rich/_extension", "rich/cells", "rich/_cell_widths", "rich/_unicode_data/_")


def library() -> bytes:
    """A zip, gzipped as a whole: that is smaller than one whose files are packed each alone."""
    with TemporaryDirectory() as name:
        folder, archive = Path(name), BytesIO()
        for path, content in _sources():
            if not path.startswith(UNUSED) or path in ENCODINGS:
                (folder / path).parent.mkdir(parents=True, exist_ok=True)
                (folder / path).write_bytes(content)
        if subprocess.call([shutil.which("node") or "node", Path(__file__).with_name("compile.js"), folder]):
            raise OSError("Pyodide could not compile the game, for the reason above. It needs Node.js 20 or later.")
        with ZipFile(archive, "w") as zipped:
            for file in sorted(path for path in folder.rglob("*") if path.is_file() and path.suffix != ".py"):
                # With no date, the same sources give the same bytes.
                zipped.writestr(ZipInfo(file.relative_to(folder).as_posix()), file.read_bytes())
        return gzip.compress(archive.getvalue(), mtime=0)


def _sources() -> Iterator[tuple[str, bytes]]:
    with ZipFile(PYODIDE / "python_stdlib.zip") as standard:
        yield from ((name, standard.read(name)) for name in standard.namelist() if name.endswith(".py"))
    yield "sitecustomize.py", Path(__file__).with_name("sitecustomize.py").read_bytes()
    for path in (ROOT / "hadronize").rglob("*"):
        if path.suffix in (".py", ".bin", ".jsonl"):
            yield path.relative_to(ROOT).as_posix(), path.read_bytes()
    yield from ((f"locales/{path.name}", path.read_bytes()) for path in catalog_folder().glob("*.mo"))
    latest = "rich/_unicode_data/unicode" + VERSIONS[-1].replace(".", "-")  # Only UNICODE_VERSION picks another.
    for file in distribution("rich").files or ():
        if file.as_posix().startswith((*RICH_PARTS, latest)) and file.suffix == ".py":
            yield file.as_posix(), file.read_binary()
