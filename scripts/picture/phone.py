"""Play the start of a game with cards on a page of a phone's size, and keep it as the README's second picture."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

PICTURE = Path(__file__).parents[2] / "docs/phone.png"
HADRONIZE = (sys.executable, "-m", "hadronize")
TABLE, ANSWERS = ("--preset", "cards", "-s", "3"), "1\n1\n1\n2\n1\n2\nq\n"  # A draft, and three picks.
SETTINGS = {"taught": ["hadronize", *(f"hadronize {topic}" for topic in ("bosons", "particle-zoo", "scoring"))]}


def photograph(address: str) -> None:
    with sync_playwright() as playwright:
        path = shutil.which("chromium-headless-shell") or shutil.which("chromium")
        browser = playwright.chromium.launch(executable_path=path, args=["--no-proxy-server"])
        page = browser.new_page(
            viewport={"width": 375, "height": 684}, device_scale_factor=1.5, has_touch=True, color_scheme="dark"
        )
        page.add_init_script(f"localStorage['hadronize settings'] = '{json.dumps(SETTINGS)}'")
        page.goto(address)
        page.get_by_role("button", name="Resume").click()
        page.wait_for_timeout(1000)  # A tap on a view that has only just appeared does nothing.
        page.locator('.chamber[aria-disabled="false"]').last.tap()
        page.wait_for_timeout(500)
        page.screenshot(path=PICTURE)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["HADRONIZE_HOME"]:
        subprocess.run([*HADRONIZE, *TABLE], input=ANSWERS, text=True, capture_output=True, check=True)
        with subprocess.Popen(
            [*HADRONIZE, "web", "--no-open", "--port", "0"], stdout=subprocess.PIPE, text=True
        ) as web:
            try:
                photograph(web.stdout.readline().split()[-1])
            finally:
                web.terminate()
