import json
import re
import shutil
import subprocess
import sys

import pytest
from static_site.serving import serving

from hadronize.store.home import lock
from tests.helpers import PATIENCE, ROOT, until
from tests.web.messages import Viewer
from tests.web.pages import AXE, PHONE, Tab, give_up

BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome")
TAUGHT = [
    "hadronize",
    *(f"hadronize {topic}" for topic in ("bosons", "particle-zoo", "beam", "scoring")),
    "black-hole",
    "dreidel",
]
LOST = re.compile("WebSocket connection|net::ERR_|status of 403")
QUIET = [
    "--disable-gpu",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--no-proxy-server",
    # The first few make pages of Chromium's own for each window, which cost twice what ours does. The rest go online.
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,PreloadTopChromeWebUI,InitialWebUI,WebUIReloadButton,"
    "SpareRendererForSitePerProcess,PaintHolding,MediaRouter,OptimizationHints,NetworkTimeServiceQuerying,"
    "PreconnectToSearch,AimEnabled,LensOverlay,HttpsUpgrades",
]


@pytest.fixture
def open_page():
    viewers = []
    yield lambda **place: viewers.append(Viewer(**place)) or viewers[-1]
    for viewer in viewers:
        viewer.app.close()


@pytest.fixture
def page(open_page):
    return open_page()


# By module, since Playwright keeps an event loop running in this thread.
@pytest.fixture(scope="module")
def browser():
    if not (path := next(filter(None, map(shutil.which, BROWSERS)), None)):
        give_up("Chromium is not on PATH")
    if not AXE.exists():
        give_up("axe is not installed: run npm install")
    try:
        from playwright.sync_api import expect, sync_playwright
    except ImportError:
        give_up("Playwright is not installed")
    expect.set_options(timeout=1000 * PATIENCE)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture
def visit(browser):
    """Opens an address in a browser of its own. A script's error, or a breach of the policy, fails the test."""
    contexts, problems = [], []

    def open_tab(address, size=PHONE, *, first_visit=False, speed="instant", motion="reduce", scripts=(), **options):
        touch = size[0] < 900
        viewport = {"width": size[0], "height": size[1]}
        context = browser.new_context(viewport=viewport, has_touch=touch, reduced_motion=motion, **options)
        contexts.append(context)
        context.set_default_timeout(1000 * PATIENCE)
        for script in scripts:
            context.add_init_script(script)
        context.on("weberror", lambda error: problems.append(error.error))
        context.on("console", lambda line: LOST.search(line.text) or problems.append(line.text))
        settings = {"speed": speed, "taught": [] if first_visit else TAUGHT}
        context.add_init_script(f"try {{ localStorage['hadronize settings'] ??= '{json.dumps(settings)}' }} catch {{}}")
        if speed == "instant":  # The pause that keeps a second tap from being a second move is soon over.
            context.add_init_script("const now = performance.now.bind(performance); performance.now = () => 50 * now()")
        return Tab(context, address)

    yield open_tab
    for context in contexts:
        context.close()
    assert not problems


@pytest.fixture(scope="session")
def built(tmp_path_factory, worker_id):
    """The site's folder. The first worker to need it builds it for them all."""
    if not (shutil.which("node") and (ROOT / "node_modules/pyodide").exists()):
        give_up("Pyodide is not installed: run npm install")
    shared = tmp_path_factory.getbasetemp() if worker_id == "master" else tmp_path_factory.getbasetemp().parent
    with (shared / "site.lock").open("ab", buffering=0) as file:
        until(lambda: lock(file), 0.2)
        if not (shared / "site/service-worker.js").exists():
            subprocess.run([sys.executable, ROOT / "scripts/build_site.py", shared / "site"], check=True)
    return shared / "site"


@pytest.fixture
def server(built, tmp_path):
    """Serves the site at `site`, which is in a sub-folder."""
    folder = shutil.copytree(built, tmp_path / "www/games/quarks")
    with serving(tmp_path / "www") as running:
        running.site, running.folder = f"{running.address}games/quarks/", folder
        yield running
