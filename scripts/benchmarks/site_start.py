"""How soon the static site can be played, against how soon stock Pyodide has merely started, and what it fetches.

    python scripts/dev.py run scripts/benchmarks/site_start.py SITE

SITE is a folder that build_site.py made. Each visit is a first one, in Chromium, from a plain server on loopback.
"""

import gzip
import shutil
import statistics
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, sync_playwright
from timing import report

sys.path.append(str(Path(__file__).parents[1]))
from static_site.home_menu import way_to
from static_site.library import PYODIDE
from static_site.serving import Server, serving

ROUNDS = 9
STOCK = """<script type="module">
import { loadPyodide } from "./pyodide.mjs";
await loadPyodide();
document.body.className = "groups";
</script>"""
WATCH = """window.seen = {};
new MutationObserver(() => {
    for (const name of ["progress", ".groups"]) if (document.querySelector(name)) seen[name] ??= performance.now();
}).observe(document, { subtree: true, childList: true, attributes: true });"""


def visit(browser: Browser, address: str) -> dict[str, float]:
    """When each watched element appeared, in milliseconds from the request for the page."""
    with browser.new_context() as context:
        context.add_init_script(WATCH)
        (page := context.new_page()).goto(address)
        page.locator(".groups").wait_for(state="attached")
        return page.evaluate("seen")


def fetched(browser: Browser, server: Server, folder: Path) -> int:
    """Gzipped bytes, by the time that the expert has answered a first move and the offline copy is whole."""
    server.asked.clear()
    with browser.new_context() as context:
        (page := context.new_page()).goto(f"{server.address}site/")
        for name in (*way_to("Quick game"), "Expert", "Got it"):
            page.get_by_role("button", name=name).click()
        page.locator('[data-move][aria-disabled="false"]').first.click()
        page.locator(".turns li").nth(1).wait_for()
        page.evaluate("navigator.serviceWorker.ready")
    paths = [folder / (path[1:] + "index.html" * path.endswith("/")) for path in server.asked]
    return sum(len(gzip.compress(path.read_bytes(), 6)) for path in paths)


def main(site: str) -> int:
    with TemporaryDirectory() as name, serving(folder := Path(name)) as server, sync_playwright() as playwright:
        shutil.copytree(site, folder / "site")
        shutil.copytree(PYODIDE, folder / "stock")
        (folder / "stock/index.html").write_text(STOCK)
        path = shutil.which("chromium-headless-shell") or shutil.which("chromium")
        browser = playwright.chromium.launch(executable_path=path, args=["--no-proxy-server"])
        rounds = [[visit(browser, server.address + each) for each in ("site/", "stock/")] for _ in range(ROUNDS)]
        size = fetched(browser, server, folder)
    ours, stock = (statistics.median(each[".groups"] for each in column) for column in zip(*rounds, strict=True))
    title = statistics.median(each["progress"] for each, _ in rounds)
    print(f"Milliseconds: the title {title:.0f}, ready to play {ours:.0f}, stock Pyodide started {stock:.0f}")
    met = [report("Ready to play, over stock Pyodide's start", ours / stock, most=0.5)]
    return not all([*met, report("Megabytes fetched, gzipped", size / 1e6, most=7)])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]) if len(sys.argv) == 2 else __doc__)
