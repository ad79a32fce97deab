"""What a user's type checker makes of the public API."""

import subprocess
import sys

import pytest

from tests.helpers import ROOT, write

PROGRAM = """
    import hadronize

    def bare(match: hadronize.Match, context: hadronize.Context) -> int:
        return len(match.timeline) + len(context.timeline)

    match = hadronize.new_match(2, seed=1)
    state: hadronize.State = match.submit(0).state
    hole = hadronize.play(["bot", "bot"], game="black-hole")
    cells: tuple[int, ...] = hole.state.empty
    pot: int = hadronize.new_match(2, game="dreidel").state.pot
    hadronize.new_match(2, game=input()).state.anything
    match.state.chamberz  # wrong
    match.timeline[0].state.chamberz  # wrong
    hadronize.play(["ev", "ev"]).opening.chamberz  # wrong
    hole.state.chambers  # wrong
"""


def test_a_misspelled_field_fails_mypy(monkeypatch):
    pytest.importorskip("mypy")
    monkeypatch.setenv("MYPYPATH", str(ROOT))
    command = [sys.executable, "-m", "mypy", "--strict", "--follow-imports=silent", write("mine.py", PROGRAM)]
    report = subprocess.run(command, capture_output=True, text=True).stdout
    found = [int(line.split(":")[1]) for line in report.splitlines() if ": error:" in line]
    assert found == [number for number, line in enumerate(PROGRAM.splitlines()) if "# wrong" in line], report
