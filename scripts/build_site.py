"""Build the whole game as a folder of static files, for any web server.

    python scripts/build_site.py OUT

It needs Node.js and npm, for Pyodide. OUT must be new, empty or an earlier build, which is replaced.
"""

import shutil
import sys
from importlib.util import find_spec
from pathlib import Path

import dev

MARK = "service-worker.js"


def is_build(folder: Path) -> bool:
    return (folder / MARK).is_file() and any(folder.glob("app-*/site/library.bin"))


def write(out: Path, files: dict[str, bytes]) -> None:
    """Replace any earlier build. Other files, such as a CNAME, stay."""
    for earlier in [*out.glob("app-*/site/library.bin"), *out.glob("pyodide-*/pyodide.asm.wasm")]:
        shutil.rmtree(out / earlier.relative_to(out).parts[0])
    for name, content in files.items():
        (out / name).parent.mkdir(parents=True, exist_ok=True)
        (out / name).write_bytes(content)


def main(arguments: list[str]) -> int | str:
    if len(arguments) != 1 or arguments[0].startswith("-"):
        print(__doc__, file=sys.stderr)
        return 0 if arguments in (["-h"], ["--help"]) else 2
    out = Path(arguments[0])
    if out.exists() and (not out.is_dir() or (any(out.iterdir()) and not is_build(out))):
        return f"{out} has something else in it. Name a new folder, an empty one or an earlier build."
    if not dev.set_up_node():
        return "The site needs Node.js and npm, and a way to reach npm's registry."
    if not find_spec("hadronize"):  # With the package comes Rich, a part of which goes into the site.
        dev.set_up("")
        return dev.call(dev.PYTHON, __file__, *arguments, cwd=None)

    sys.path.insert(0, str(dev.ROOT))  # The installed package may be another version than this checkout.
    from static_site import assembly

    write(out, assembly.site_files(assembly.app_files()))
    print(f"The site is in {out}. To try it: python -m http.server --bind 127.0.0.1 --directory {out}")
    return 0


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except OSError as error:
        sys.exit(f"The site could not be built: {error}")
