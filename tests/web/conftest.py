import asyncio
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
LOST_CONNECTION = re.compile("WebSocket connection|net::ERR_|status of 403")
FLAGS = [
    "--disable-gpu",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--no-proxy-server",
    # Optimizing Pyodide's WebAssembly costs as much as starting it, and pays only in a long test.
    "--js-flags=--wasm-tiering-budget=2000000000 --wasm-lazy-validation",
    "--in-process-gpu",
    "--enable-features=NetworkServiceInProcess2",
    # The first few make pages of Chromium's own for each window, which cost twice what ours does. The rest go online.
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,PreloadTopChromeWebUI,InitialWebUI,WebUIReloadButton,"
    "SpareRendererForSitePerProcess,PaintHolding,MediaRouter,OptimizationHints,NetworkTimeServiceQuerying,"
    "PreconnectToSearch,AimEnabled,LensOverlay,HttpsUpgrades",
]


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "chromium" in item.fixturenames:
            item.add_marker("browser")


@pytest.fixture
def open_page():
    viewers = []
    yield lambda **place: viewers.append(Viewer(**place)) or viewers[-1]
    for viewer in viewers:
        viewer.app.close()


@pytest.fixture
def page(open_page):
    return open_page()


@pytest.fixture(scope="session")
def chromium():
    """The browser, and Playwright's event loop."""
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
        loop = asyncio.get_running_loop()
        yield playwright.chromium.launch(executable_path=path, args=FLAGS), loop
        asyncio._set_running_loop(loop)


@pytest.fixture
def browser(chromium):
    """Playwright leaves its loop marked as running in this thread, which would stop other tests from running theirs."""
    browser, loop = chromium
    asyncio._set_running_loop(loop)
    yield browser
    asyncio._set_running_loop(None)


@pytest.fixture
def visit(browser):
    """Opens an address in a browser profile of its own. A script's error, or a breach of the policy, fails the test.

    Sound and the site's service worker are costly, so a test that needs them asks for them.
    """
    contexts, problems = [], []

    def open_tab(
        address,
        size=PHONE,
        *,
        first_visit=False,
        speed="instant",
        motion="reduce",
        sound=False,
        service_worker=False,
        scripts=(),
        **options,
    ):
        touch = size[0] < 900
        viewport = {"width": size[0], "height": size[1]}
        options["device_scale_factor"] = 0.5  # The layout is the same, and there is a quarter as much to paint.
        context = browser.new_context(viewport=viewport, has_touch=touch, reduced_motion=motion, **options)
        contexts.append(context)
        context.set_default_timeout(1000 * PATIENCE)
        context.on("weberror", lambda error: problems.append(error.error))
        context.on("console", lambda line: LOST_CONNECTION.search(line.text) or problems.append(line.text))
        settings = {"speed": speed, "sound": sound, "taught": [] if first_visit else TAUGHT}
        scripts = [*scripts, f"try {{ localStorage['hadronize settings'] ??= '{json.dumps(settings)}' }} catch {{}}"]
        if speed == "instant":  # The pause that keeps a second tap from being a second move is soon over.
            scripts.append("{ const now = performance.now.bind(performance); performance.now = () => 50 * now() }")
        if not service_worker:
            scripts.append("delete Navigator.prototype.serviceWorker")
        context.add_init_script(";\n".join(scripts))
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
