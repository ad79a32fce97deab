import json
import re
import shutil

import pytest

from tests.helpers import PATIENCE
from tests.web.messages import Viewer
from tests.web.pages import AXE, PHONE, Tab, give_up

BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome")
TAUGHT = ["hadronize", "hadronize bosons", "black-hole", "dreidel"]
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

    def open_tab(address, size=PHONE, *, first_visit=False, speed="instant", motion="reduce", **options):
        touch = size[0] < 900
        viewport = {"width": size[0], "height": size[1]}
        context = browser.new_context(viewport=viewport, has_touch=touch, reduced_motion=motion, **options)
        contexts.append(context)
        context.set_default_timeout(1000 * PATIENCE)
        context.on("weberror", lambda error: problems.append(error.error))
        context.on("console", lambda line: LOST.search(line.text) or problems.append(line.text))
        settings = {"speed": speed, "taught": [] if first_visit else TAUGHT}
        context.add_init_script(f"if (location.host) localStorage['hadronize settings'] ??= '{json.dumps(settings)}'")
        if speed == "instant":  # The pause that keeps a second tap from being a second move is soon over.
            context.add_init_script("const now = performance.now.bind(performance); performance.now = () => 50 * now()")
        return Tab(context, address)

    yield open_tab
    for context in contexts:
        context.close()
    assert not problems
