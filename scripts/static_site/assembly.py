"""The site's files, by their paths.

Nearly all are in folders that are named by a hash or a version, so no cache can mix two builds.
"""

import hashlib
import json
import re
from base64 import b64encode
from importlib.metadata import distribution
from pathlib import Path

from static_site.library import PYODIDE, ROOT, library

from hadronize.web import serving

SITE = ROOT / "hadronize" / "web" / "site"
VERSION = json.loads((ROOT / "package.json").read_bytes())["devDependencies"]["pyodide"]
RUNTIME = f"pyodide-{VERSION}/"
PITCH = "Every quark is a gamble. Score it, or steal it."
PAPER = "#0b0e17"
POLICY = (
    "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; img-src 'self'; connect-src 'self';"
    " worker-src 'self'; manifest-src 'self'; base-uri 'none'; form-action 'none'"
)
# The picture of icon.svg, on PAPER and with a margin for any mask. A home screen needs PNG files.
ICONS = {"icon-192.png": "192x192", "icon-512.png": "512x512"}
NOT_ON_THE_SITE = ("index.html", "main.js", "socket.js", "types.js", "service-worker.js")

Files = dict[str, bytes]


def app_files() -> Files:
    """The files that change with the game, by their paths in its folder."""
    files = {f"static/{name}": content for name, content in serving.files().items()}
    files |= {f"site/{path.name}": path.read_bytes() for path in SITE.glob("[!.]*")} | {"site/library.bin": library()}
    return {path: files[path] for path in sorted(files) if Path(path).name not in NOT_ON_THE_SITE}


def site_files(app: Files) -> Files:
    folder = f"app-{_version(app)}/"
    files = {folder + name: content for name, content in app.items()}
    for name in ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm"):
        # Some servers have no type for .mjs, and then a browser will not run it.
        files[RUNTIME + name.replace(".mjs", ".js")] = (PYODIDE / name).read_bytes()
    files |= {name: Path(__file__).with_name(name).read_bytes() for name in ICONS}
    files |= {"manifest.json": _manifest(), "index.html": _page(folder, files).encode()}
    build = {"version": _version(files), "files": {name: _hash(content) for name, content in files.items()}}
    worker = f"const BUILD = {json.dumps(build, indent=1)};\n".encode() + (SITE / "service-worker.js").read_bytes()
    return files | {"notices.txt": _notices().encode(), ".nojekyll": b"", "service-worker.js": worker}


def _hash(content: bytes) -> str:
    return b64encode(hashlib.sha256(content).digest()).decode()


def _version(files: Files) -> str:
    return hashlib.sha256(repr(sorted((name, _hash(each)) for name, each in files.items())).encode()).hexdigest()[:12]


def _page(folder: str, files: Files) -> str:
    """The page of `hadronize web`, with other scripts, and with something to show before they have run."""
    archive = f"{folder}site/library.bin"
    size = len(files[archive]) + len(files[f"{RUNTIME}pyodide.asm.wasm"])
    abi = json.loads((PYODIDE / "pyodide-lock.json").read_bytes())["info"]["abi_version"]
    scripts = [name for name in files if name.startswith(f"{folder}static/") and name.endswith(".js")]
    head = [
        f'<link rel="stylesheet" href="{folder}site/site.css" />',
        f'<meta name="description" content="A quark game for two to six players. {PITCH}" />',
        f'<meta name="theme-color" content="{PAPER}" />',
        '<link rel="manifest" href="manifest.json" />',
        '<link rel="apple-touch-icon" href="icon-192.png" />',
        *(f'<script type="module" src="{folder}site/{name}.js"></script>' for name in ("python", "start")),
        *(f'<link rel="modulepreload" fetchpriority="low" href="{name}" />' for name in scripts),
    ]
    logo = "".join(f'<span class="role-hue-{index % 6}">{letter}</span>' for index, letter in enumerate("HADRONIZE"))
    waiting = [
        '<div class="menu">',
        f'<h1 class="logo" aria-label="Hadronize">{logo}</h1>',
        f'<p class="pitch">{PITCH}</p>',
        f'<progress aria-label="Loading" value="0" data-pyodide="{RUNTIME}" data-library="{archive}"',
        f' data-abi="{abi}" data-bytes="{size}"></progress>',
        '<p id="loading" class="role-faint" role="status">Loading…</p>',
        r"\g<0>",
        "</div>",
    ]
    page = serving.files()["index.html"].decode().replace('href="static/', f'href="{folder}static/')
    for pattern, lines in (
        ("(?=<title>)", [f'<meta http-equiv="Content-Security-Policy" content="{POLICY}" />', ""]),
        ("<script .*</script>", head),
        ("<noscript .*</noscript>", waiting),
        ("(?=<main )", ['<p id="trouble" role="alert"></p>', ""]),
    ):
        page, found = re.subn(pattern, "\n    ".join(lines), page)
        assert found == 1, f"index.html must have {pattern} once"
    return page


def _manifest() -> bytes:
    icons = [
        {"src": name, "sizes": size, "type": "image/png", "purpose": purpose}
        for name, size in ICONS.items()
        for purpose in ("any", "maskable")
    ]
    app = {"name": "Hadronize", "description": PITCH, "start_url": ".", "scope": ".", "display": "standalone"}
    return json.dumps(app | {"background_color": PAPER, "theme_color": PAPER, "icons": icons}, indent=1).encode()


def _notices() -> str:
    rich = distribution("rich")
    licence = next(file for file in rich.files or () if file.name.startswith("LICENSE"))
    return "\n\n".join(
        [
            "Hadronize\n\n" + (ROOT / "LICENSE").read_text(encoding="utf-8"),
            f"{RUNTIME} is Pyodide, unchanged, under the Mozilla Public License 2.0: https://mozilla.org/MPL/2.0/\n"
            "Its source is at https://github.com/pyodide/pyodide",
            "Pyodide and library.bin hold Python, with the unused part of its library left out and the rest compiled.\n"
            "Copyright (c) 2001 Python Software Foundation; All Rights Reserved. https://docs.python.org/3/license.html",
            f"library.bin also holds a part of Rich {rich.version}\n\n" + licence.read_text(encoding="utf-8"),
        ]
    )
