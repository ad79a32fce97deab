"""Play a game on the static site in Firefox and in WebKit, through a reload with the server down.

    xvfb-run python scripts/dev.py run scripts/other_browsers.py SITE

SITE is a folder that build_site.py made. It needs Firefox, geckodriver and WebKitGTK's WebKitWebDriver on PATH. Debian
has firefox-esr, webkit2gtk-driver and xvfb, and conda-forge has geckodriver.
"""

import json
import shutil
import sys
from functools import partial
from pathlib import Path

from selenium import webdriver
from selenium.common import TimeoutException, WebDriverException
from selenium.webdriver.common.by import By
from selenium.webdriver.remote.webdriver import WebDriver
from selenium.webdriver.remote.webelement import WebElement
from selenium.webdriver.support.expected_conditions import staleness_of
from selenium.webdriver.support.wait import WebDriverWait
from static_site.home_menu import way_to
from static_site.serving import Server, serving

import hadronize

SEED = 5
OPEN, ENDED = '[data-move][aria-disabled="false"]', ".ending:not([hidden])"


def program(*names: str) -> str:
    return next(filter(None, map(shutil.which, names)), None) or sys.exit(f"{names[0]} is not on PATH.")


def firefox() -> WebDriver:
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox", "firefox-esr")
    options.set_preference("network.dns.disabled", True)  # Loopback is all that it needs.
    options.set_preference("network.proxy.type", 0)
    return webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver")))


def webkit() -> WebDriver:
    return webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), webdriver.WebKitGTKService(program("WebKitWebDriver")))


class Visitor:
    def __init__(self, driver: WebDriver) -> None:
        # WebKit's driver has several errors for an element that has just gone.
        self.driver, self.until = driver, WebDriverWait(driver, 60, 0.05, [WebDriverException]).until

    def find(self, selector: str, words: str = "") -> WebElement:
        """Wait for the element, and until it takes clicks."""
        found = partial(self.driver.find_elements, By.CSS_SELECTOR, f"body:not(.shielded) :is({selector})")
        return self.until(lambda _: next((each for each in found() if words in each.text), None))

    def press(self, *labels: str) -> None:
        for label in labels:
            (button := self.find("button", label)).click()
            self.until(staleness_of(button))

    def answer(self, text: str) -> None:
        self.find("form input").send_keys(text)
        self.press("Go on")

    def reload(self) -> None:
        """Firefox's own `refresh` is a hard one, which passes the service worker by."""
        view = self.find("#view")
        self.driver.execute_script("setTimeout(() => location.reload())")
        self.until(staleness_of(view))

    def decision(self) -> str | None:
        """The number of the open decision, or None once the game is over."""
        self.find(f"{OPEN}, {ENDED}")
        over = self.driver.find_elements(By.CSS_SELECTOR, ENDED)
        return None if over else self.find(".table").get_attribute("data-decision")

    def play(self) -> bool:
        if decision := self.decision():
            self.find(OPEN).click()
            self.find(f'.table:not([data-decision="{decision}"])')
        return bool(decision)


def scores_on_site(visitor: Visitor, server: Server) -> list[int]:
    driver, server.is_up = visitor.driver, True
    driver.get(server.address)
    driver.execute_script("localStorage['hadronize settings'] = arguments[0]", json.dumps({"speed": "fast"}))
    visitor.reload()
    visitor.press(*way_to("Custom game"))
    visitor.answer("You")
    visitor.press("1", "Expert", "Go on")
    visitor.answer(str(SEED))
    visitor.press("Got it")
    visitor.play()
    decision = visitor.decision()
    visitor.until(lambda _: driver.execute_script("return navigator.serviceWorker.controller !== null"))
    server.is_up = False
    visitor.reload()
    if visitor.decision() != decision:
        sys.exit("The reload lost a turn.")
    while visitor.play():
        pass
    scores = sorted(int(each.text) for each in driver.find_elements(By.CSS_SELECTOR, ".places b"))
    visitor.press("Review")
    visitor.find(".account", "accuracy")
    return scores


def main(site: str) -> int:
    wanted, failed = sorted(hadronize.play([lambda view: 0, "expert"], seed=SEED).result.scores), False
    for launch in (firefox, webkit):
        with serving(Path(site)) as server, launch() as driver:
            try:
                scores = scores_on_site(Visitor(driver), server)
            except TimeoutException:
                scores = driver.find_element(By.TAG_NAME, "body").text
            print(f"{launch.__name__} {driver.capabilities['browserVersion']}: {scores}, and in Python {wanted}")
        failed |= scores != wanted
    return failed


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]) if len(sys.argv) == 2 else __doc__)
