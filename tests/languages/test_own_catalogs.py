"""A mod or a game from elsewhere brings its own catalog."""

from pathlib import Path

import pytest

from tests.helpers import ROOT, blocks, run, save_files, write

DUEL = "-s", 8, "-p", "Al:rng", "-p", "Bo:rng"
HEADER = 'msgid ""\nmsgstr "Content-Type: text/plain; charset=UTF-8\\n"\n\n'
SAYS = """
    def after(event, state, context):
        context.say(f"The shield of {context.name(0)} holds.")
"""


def compile_beside(source, text):
    pofile, mofile = (pytest.importorskip(f"babel.messages.{name}") for name in ("pofile", "mofile"))
    with Path(source).with_suffix(".es.mo").open("wb") as out:
        mofile.write_mo(out, pofile.read_po(text.splitlines()), use_fuzzy=True)


@pytest.fixture
def shield(home):
    """The manual's mod, with the manual's catalog."""
    save_files(ROOT / "docs/mods.md")
    path = write(home / "mods/shield.py", Path("shield.py").read_text() + SAYS.replace("\n    ", "\n"))
    compile_beside(path, dict(blocks(ROOT / "docs/languages.md"))["po"])
    return Path(path)


def test_a_mods_words_are_translated_but_not_its_record(shield):
    assert "El escudo de cada jugador" in run("rules", "--mod", "shield", "--lang", "es").stdout
    played = run(*DUEL, "--mod", "shield", "--lang", "es", "--record", "game.jsonl").stdout
    assert "El escudo de Al aguanta." in played and "holds" not in played
    assert "holds" in (record := Path("game.jsonl").read_text()) and "escudo" not in record
    assert (
        "Tu escudo aguanta." in run("-s", 8, "-p", "You:rng", "-p", "Bo:rng", "--mod", "shield", "--lang", "es").stdout
    )
    assert "The shield of Al holds." in run(*DUEL, "--mod", "shield", "--lang", "ja").stdout


def test_a_games_words_are_translated_and_stay_text():
    save_files(ROOT / "docs/adding-a-game.md")
    entry = 'msgid "{player} rolled a {die}."\nmsgstr "{player} sacó [bad]{die}\x1b[2J."\n'
    compile_beside("pig.py", HEADER + entry)
    played = run("--game", "./pig.py", *DUEL, "--set", "goal=10", "--lang", "es").stdout
    assert "Al sacó [bad]" in played and "\x1b" not in played


def test_a_damaged_catalog_is_named_and_stops_nothing(shield):
    assert "cannot be read" not in run("mods").stdout
    (catalog := shield.with_suffix(".es.mo")).write_bytes(catalog.read_bytes()[:60])
    assert f"{catalog} cannot be read" in run("mods").stdout
    assert "The shield of Al holds." in run(*DUEL, "--mod", "shield", "--lang", "es").stdout
