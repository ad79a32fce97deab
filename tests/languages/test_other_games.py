"""Black Hole, dreidel and a game from elsewhere, in the made-up language."""

from pathlib import Path

import pytest

from hadronize.games.board import make_board
from hadronize.games.view import Picture
from tests.helpers import ROOT, lines_of, run, save_files, turns_of
from tests.languages.made_up import translated, untranslated
from tests.pictures import PALETTES, draw, frame_of, played, rows_of

PIG = (
    "Pig",
    "Roll a die for points, and stop before it shows a 1.",
    "Each roll goes into the pot. Hold, and the pot is yours. Roll a 1, and it is lost.",
    "roll",
    "hold",
    "{player} held, for {pot}.",
    "{player} rolled a 1, and lost the pot.",
    "{player} rolled a {die}.",
    "The pot has {pot}. First to {goal} wins.",
)
TYPED = "help hint quit settings spin human rng"
DUEL = "-s", 8, "-p", "Al:human", "-p", "Bo:rng"
CELLS = "".join(f"{cell}\n" for cell in range(1, 22))


@pytest.mark.parametrize("flags", [("black-hole",), ("dreidel", "--set", "gelt=3")])
def test_a_typed_game_is_translated_but_not_its_record(made_up, flags):
    typed = "?\n" + ("h\n" + CELLS if "black-hole" in flags else "spin\n" * 50)
    told = run("--game", *flags, *DUEL, "--lang", made_up, "--record", "game.jsonl", typed=typed)
    assert not untranslated(told.stdout + told.stderr, TYPED)
    record = Path("game.jsonl").read_text(encoding="utf-8")
    run("--game", *flags, *DUEL, "--record", "english.jsonl", typed=typed)
    assert turns_of(lines_of(record)) == turns_of(lines_of(Path("english.jsonl").read_text()))


@pytest.mark.parametrize(
    ("seats", "rules"), [(2, {"game": "black-hole"}), (5, {"game": "dreidel", "settings": {"gelt": 4}})]
)
def test_every_turn_fits_the_screen(made_up, seats, rules):
    match = played(seats, 4, **rules)
    frame = frame_of(match, ["You", "Meitner", "Noether", "Dirac", "Fermi"][:seats])
    board, pictures = make_board(frame.view), [Picture(match.state, tuple(match.timeline))]
    for index, turn in enumerate(match.timeline):
        before, past = match.before(turn.turn), tuple(match.timeline[:index])
        pictures.append(Picture(before, past, board.cursor(before)))
        pictures += [Picture(each.state, past, beat=each.beat, progress=1) for each in board.animate(before, turn)]
    for index, picture in enumerate(pictures):
        text = "\n".join(rows_of(draw(frame, picture, (80, 24), PALETTES[-4 * bool(index % 3)])))
        assert not untranslated(text), text
        assert "…" not in text.replace(translated("Spinning…"), ""), text


def test_a_game_from_elsewhere_takes_its_moves_by_either_name(made_up):
    from babel.messages import Catalog, mofile

    save_files(ROOT / "docs/adding-a-game.md")
    catalog = Catalog(made_up)
    for message in PIG:
        catalog.add(message, translated(message))
    with Path(f"pig.{made_up}.mo").open("wb") as file:
        mofile.write_mo(file, catalog)

    def play(typed, code):
        Path("game.jsonl").unlink(missing_ok=True)
        told = run("--game", "./pig.py", *DUEL, "--lang", code, "--record", "game.jsonl", typed=typed)
        return told.stdout, turns_of(lines_of(Path("game.jsonl").read_text(encoding="utf-8")))

    english = "?\n" + "roll\nhol\n" * 9 + "q\n"
    (told, turns), shown = play(english, made_up), f"{translated('roll')}\n{translated('hold')}\n" * 9 + "q\n"
    assert turns[9:] and turns == play(english, "en")[1] == play(shown, made_up)[1]
    assert not untranslated(told, f"{TYPED} roll hol")
