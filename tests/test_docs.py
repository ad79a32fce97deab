"""The manual's commands and examples, run as they stand.

In each page, in order: a block that begins with a file's name as a comment is saved as that file, any other
Python block is run, and so is each line of an sh block. A text block is only for show.
"""

import re
import runpy
import shlex
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest

from hadronize import Context, Flavor, State, new_match, win_chances
from hadronize.games.hadronize.bots import ev
from tests.helpers import ROOT, blocks, run, save_files

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def python(code, *arguments):
    done = subprocess.run([sys.executable, "-c", code, *arguments], input="1\n" * 99, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_pages_links_lead_somewhere(page):
    for name, anchor in re.findall(r'(?:\]\(|src=")([^)#"]*)#?([^)"]*)', page.read_text(encoding="utf-8")):
        target = page.parent / name if name else page
        headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE) if anchor else []
        assert target.exists()
        assert not anchor or anchor in [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings]


def needs(code):
    """The one thing that an example needs besides Hadronize, and whether it is here."""
    if "cmd:node" in code:
        return "node", shutil.which("node")
    library = "pandas" if "import pandas" in code else "pettingzoo" if "import rl" in code else ""
    return library, not library or bool(find_spec(library))


def examples():
    """A page's examples run together, in order. Each that needs something runs apart, so that it alone may skip."""
    for page in PAGES:
        groups = {}
        for language, code in blocks(page):
            if language == "sh" or (language == "python" and not code.startswith("# ")):
                groups.setdefault(needs(code), []).append((language, code))
        for (needed, is_here), group in groups.items():
            skip = pytest.mark.skipif(not is_here, reason=f"needs {needed}")
            yield pytest.param(page, group, id=f"{page.name} {needed}".strip(), marks=skip)


@pytest.mark.parametrize(("page", "group"), list(examples()))
def test_a_pages_examples_work(page, group):
    save_files(page)
    for language, code in group:
        if language == "python":
            python(code)
        for line in code.splitlines() if language == "sh" else ():
            command, *arguments = shlex.split(line, comments=True)
            assert command == "hadronize", "Put other commands in a text block."
            assert run(*arguments, typed="1\n" * 999).stdout


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text(encoding="utf-8")
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []


@pytest.mark.parametrize("mods", [[], ["steal-again"]], ids=str)
def test_the_search_bot_takes_a_sure_win_and_stops_a_rivals(mods):
    save_files(ROOT / "docs/bots.md")
    carlo = runpy.run_path("carlo.py")["Carlo"](rollouts=30)
    quark, full, empty = (Flavor.UP, Flavor.DOWN, Flavor.STRANGE), (1, 1, 1, 0, 0, 0), (0,) * 6
    for chambers, scores, best in (((full, full), (9, 9), 0), ((empty, (4, 4, 4, 0, 0, 0)), (5, 5), 1)):
        match = new_match(2, seed=1, mods=mods, state=State(chambers, scores, quark))
        assert carlo.choose(match.state, Context((), {}, 1, match.model)) == best


def test_the_mods_shown_are_the_bundled_ones():
    save_files(ROOT / "docs/mods.md")
    for name in ("steal_again.py", "chain_reaction.py", "confinement.py"):
        assert Path(name).read_text().partition("\n")[2] == (ROOT / "hadronize/bundled_mods" / name).read_text()


def test_the_strategy_positions_have_the_figures_that_the_evaluator_sees():
    text = (ROOT / "docs/coach.md").read_text(encoding="utf-8")
    row = r"\| \w+ \| (\d) \| (.*) \| \**([\d.]+)%.*\n"
    tables = re.findall(rf"The quark: (\w+), (\w+) or (\w+) .*\n.*\n{row}{row}", text)
    assert len(tables) == 4
    for table in tables:
        scores, holdings, figures = table[3::3], table[4::3], [float(figure) / 100 for figure in table[5::3]]
        counts = [dict(reversed(part.split()) for part in holding.split(", ")) for holding in holdings]
        chambers = tuple(tuple(int(held.get(flavor.name.lower(), 0)) for flavor in Flavor) for held in counts)
        state = State(chambers, tuple(map(int, scores)), tuple(Flavor[word.upper()] for word in table[:3]))
        assert win_chances(state) == pytest.approx(figures, abs=0.01)
        assert ev(state) != figures.index(max(figures))
