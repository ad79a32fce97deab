"""Build the wheel, and play a game through pipx and uvx: from it, from a git URL, and from an archive.

It uses the last commit, and needs git and a way to reach PyPI. All that it installs is in a temporary folder.
"""

import json
import os
import subprocess
import sys
import tempfile
import venv
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

ROOT = Path(__file__).resolve().parent.parent
GAME = ["-s", "8", "-p", "a:expert", "-p", "b:ev", "--json"]


def run(*command: object) -> str:
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, stdin=subprocess.DEVNULL)
    if done.returncode:
        sys.exit(f"{' '.join(map(str, command))} failed:\n{done.stderr}")
    return done.stdout


def report(what: str, right: bool) -> bool:
    print(f"{'ok    ' if right else 'FAILED'} {what}", flush=True)
    return right


def plays(*command: object) -> bool:
    return json.loads(run(*command, *GAME).splitlines()[-1])["reason"] == "won"


def serves_the_page(command: Path, static: Path) -> bool:
    with subprocess.Popen([command, "web", "--no-open", "--port", "0"], stdout=subprocess.PIPE, text=True) as web:
        try:
            address, get = web.stdout.readline().split()[-1], build_opener(ProxyHandler({})).open
            files = (file for file in static.iterdir() if file.suffix in (".css", ".js", ".svg"))
            is_whole = all(get(f"{address}/static/{file.name}").read() == file.read_bytes() for file in files)
            return (
                is_whole
                and b"main.js" in get(address).read()
                and "日本語".encode() in get(f"{address}/static/catalogs.js").read()
            )
        finally:
            web.kill()


def check(folder: Path) -> bool:
    os.chdir(folder)
    for name in ("HADRONIZE_HOME", "PIPX_HOME", "PIPX_BIN_DIR", "PIPX_MAN_DIR", "UV_CACHE_DIR", "UV_TOOL_DIR"):
        os.environ[name] = str(folder / name.lower())
    venv.create("tools", with_pip=True)
    tools = folder / "tools" / ("Scripts" if os.name == "nt" else "bin")
    run(tools / "python", "-m", "pip", "install", "pipx", "uv")
    clone, installed = folder / "clone", folder / "pipx_bin_dir" / "hadronize"
    run("git", "clone", ROOT, clone)
    run("git", "-C", clone, "archive", "--prefix=main/", "-o", folder / "main.zip", "HEAD")
    run(tools / "uv", "build", "--out-dir", "dist", clone)

    results = []
    sources = {
        "the wheel": next(folder.glob("dist/*.whl")),
        "git": f"git+{clone.as_uri()}",
        "an archive": folder / "main.zip",
    }
    for name, source in sources.items():
        run(tools / "pipx", "install", source)
        results.append(report(f"pipx, from {name}", plays(installed)))
        results.append(report(f"the page, from {name}", serves_the_page(installed, clone / "hadronize/web/static")))
        results.append(report(f"Spanish, from {name}", "sabores" in run(installed, "rules", "--lang", "es")))
        run(tools / "pipx", "uninstall", "hadronize")
        results.append(report(f"uvx, from {name}", plays(tools / "uvx", "--from", source, "hadronize")))

    from_clone = tools / "uvx", "--from", clone, "hadronize", "--version"
    run(*from_clone)
    with (clone / "hadronize/__init__.py").open("a") as file:
        file.write("print('edited')\n")
    return report("uvx, after an edit", "edited" in run(*from_clone)) and all(results)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        passed = check(Path(temporary))
        os.chdir(ROOT)
    sys.exit(0 if passed else 1)
