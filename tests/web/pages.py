"""The page, as a test uses it."""

import os
import re

import pytest
from static_site.home_menu import way_to

from hadronize.core.language import tr
from hadronize.core.names import NAMES
from tests.helpers import PATIENCE, ROOT, lines_of, run, until

AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
PHONE, DESKTOP = (360, 640), (1280, 800)
OPEN = '[data-move][aria-disabled="false"]'
ENDED = ".ending:not([hidden])"
HOST = ("host", "--bind", "127.0.0.1", "--port", 0, "--json")
PLAY_OUT = """async ([open, ended, patience]) => {
    const deadline = Date.now() + patience;
    while (!document.querySelector(ended)) {
        if (Date.now() > deadline) throw new Error("The game did not end.");
        document.querySelector(open)?.click();
        await new Promise((done) => setTimeout(done, 20));
    }
}"""
# Only these rules' violations fail a test, so the other rules are not run.
SERIOUS_VIOLATIONS = """async () => {
    const skipped = axe._audit.tagExclude;
    const rules = axe._audit.rules.filter((rule) => rule.enabled && !rule.tags.some((tag) => skipped.includes(tag)));
    const runOnly = rules.filter((rule) => !["minor", "moderate"].includes(rule.impact)).map((rule) => rule.id);
    return (await axe.run({ runOnly, resultTypes: ["violations"], preload: false })).violations;
}"""


def give_up(reason):
    (pytest.fail if os.environ.get("HADRONIZE_NEED_BROWSER") else pytest.skip)(reason)


def url_in(text):
    return until(lambda: re.search(r"http://127\.0\.0\.1:\d+/\w+", text()))[0]


def start_web(start):
    web = start("web", "--no-open", "--port", 0)
    return url_in(lambda: web.out)


def deal(*flags, seats=2):
    """Leaves a game for the page to go on with."""
    bots = [word for name in NAMES[1:seats] for word in ("-p", f"{name}:bot")]
    run("-p", "You:human", *bots, "-s", 3, *flags, "--json", typed="q\n")


def finish_game(seed):
    """Leaves a whole game against a bot in the history."""
    run("-s", seed, "-p", "You:human", "-p", "Bohr:bot", typed="1\n" * 99)


def saved_game():
    return lines_of(run("replay", "--json").stdout)


class Tab:
    def __init__(self, context, address):
        self.page = context.new_page()
        self.page.goto(address)

    def shows(self, words):
        self.page.locator("#view, #notices, dialog").get_by_text(words).filter(visible=True).first.wait_for()

    def press(self, name):
        """A chamber's name can hold any word, such as "next", so none is taken for a button."""
        self.page.get_by_role("button", name=name).and_(self.page.locator(":not(.chamber)")).first.click()

    def entry(self, label):
        """The button of the home menu's entry with this English label, in the test's language."""
        *menus, button = (self.page.locator(f".choice:has(> b:text-is({tr(each)!r}))") for each in way_to(label))
        for menu in menus:
            menu.click()
        return button

    def open_entry(self, label):
        self.entry(label).click()

    def go_home(self):
        """From an entry of "Your games"."""
        self.press("Back")
        self.shows(tr("go over your games"))
        self.press("Back")
        self.shows(tr("Quick game"))

    def join(self, name):
        self.page.get_by_label("Your name").fill(name)
        self.press("Join")

    def answer(self, question, text):
        self.page.get_by_label(question).fill(str(text))
        self.press("Go on")

    def custom(self, *, bot="Normal", rules=(), seed=5):
        self.open_entry("Custom game")
        self.answer("Who is playing", "You")
        self.press("1")
        self.press(bot)
        for rule in rules:
            self.page.get_by_role("checkbox", name=rule).check()
        self.press("Go on")
        for _ in rules:
            self.press("No")
        self.answer("Seed", seed)

    def export(self, name):
        self.open_entry("Export or import")
        with self.page.expect_download() as download:
            self.press("Export all")
        download.value.save_as(name)
        self.shows("Exported")
        self.go_home()
        return name

    def import_file(self, name):
        self.open_entry("Export or import")
        self.press("Import add")
        self.page.get_by_label("The file to import").set_input_files(name)

    def is_asked(self):
        """Waits for a decision or the ending."""
        self.page.locator(f"{OPEN}, {ENDED}").first.wait_for()
        return not self.page.locator(ENDED).count()

    @property
    def decision(self):
        return int(self.page.locator(".table").get_attribute("data-decision"))

    def wait_past(self, decision):
        self.page.locator(f'.table:not([data-decision="{decision}"])').wait_for(state="attached")

    def play(self, choices=OPEN):
        """Make one decision by touch. False if the game is over."""
        if not self.is_asked():
            return False
        decision, target = self.decision, self.page.locator(choices).first.element_handle()
        for _ in range(1 if target.get_attribute("data-direct") is not None else 2):
            target.tap()
        self.wait_past(decision)
        return True

    def play_out(self):
        """Makes the first move on offer until the game ends. The page clicks for itself, which costs less than taps."""
        self.page.evaluate(PLAY_OUT, [OPEN, ENDED, 1000 * PATIENCE])
        return self.scores

    @property
    def scores(self):
        rows = self.page.locator(".places li").all()
        return {row.locator("bdi").inner_text(): int(row.locator("b").inner_text()) for row in rows}

    def check_access(self):
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(AXE.read_text(encoding="utf-8"))
        found = self.page.evaluate(SERIOUS_VIOLATIONS)
        serious = [each for each in found if each["impact"] in ("serious", "critical")]
        assert not serious, [(node["html"], node["failureSummary"]) for each in serious for node in each["nodes"]]
