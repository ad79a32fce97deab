"""What a user's type checker makes of the public API."""

import subprocess
import sys

import pytest

from tests.helpers import ROOT, save_files, write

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
    def named(turn: hadronize.Turn[hadronize.BlackHoleState], result: hadronize.Result | None) -> None: ...
    named(hole.timeline[0], hole.result)
    report: hadronize.Report = hadronize.run_arena([hadronize.bot("ev"), "rng"])
    spun: hadronize.DreidelState = hadronize.new_match(2, game="dreidel").state
    match.model.outcomes(state, 0)[0][1].chamberz  # wrong
    match.model.moves(spun)  # wrong
    match.state.chamberz  # wrong
    match.timeline[0].state.chamberz  # wrong
    hadronize.play(["ev", "ev"]).opening.chamberz  # wrong
    hole.state.chambers  # wrong
"""


def test_a_misspelled_field_fails_mypy_and_the_search_bot_passes(monkeypatch):
    pytest.importorskip("mypy")
    monkeypatch.setenv("MYPYPATH", str(ROOT))
    save_files(ROOT / "docs/bots.md")
    command = [
        sys.executable,
        "-m",
        "mypy",
        "--strict",
        "--follow-imports=silent",
        write("mine.py", PROGRAM),
        "carlo.py",
    ]
    report = subprocess.run(command, capture_output=True, text=True).stdout
    found = [int(line.split(":")[1]) for line in report.splitlines() if ": error:" in line]
    assert found == [number for number, line in enumerate(PROGRAM.splitlines()) if "# wrong" in line], report
