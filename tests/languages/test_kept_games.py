"""History, stats, exports, links and the errors about files, in the made-up language."""

import gzip
from datetime import date
from pathlib import Path
from types import SimpleNamespace

import pytest

import hadronize
from hadronize.app.links import open_link
from hadronize.core.chance import parse_seed
from hadronize.core.errors import BadInput
from hadronize.core.language import speaking
from hadronize.core.names import parse_name
from hadronize.core.table import HUMAN, Player
from hadronize.core.text import cell_len
from hadronize.games import DEFAULT, GAMES
from hadronize.plugins.games import find_game
from hadronize.plugins.kinds import parse_players
from hadronize.plugins.mods import load_mods, parse_mods, with_copies
from hadronize.store import runs
from hadronize.store.daily import daily_save
from hadronize.store.export import read_export
from hadronize.store.history import INDEX
from hadronize.store.links import CHALLENGE, make_link, read_link
from hadronize.store.progress import PuzzleAnswer, PuzzleProgress
from hadronize.store.writer import RecordWriter
from tests.helpers import read, record_text, run
from tests.languages.made_up import translated, untranslated
from tests.languages.test_campaign_words import WON

DREIDELS_KIND = "bot"  # It has no levels, so its bot goes by what is typed.


def game(seed, **rules):
    match = hadronize.play(["bot", "bot"], seed=seed, **rules)
    match.table = match.table._replace(players=(Player("You", HUMAN), Player("Bohr", match.players[1].kind)))
    return match


@pytest.fixture
def kept(home):
    (home / "saves").mkdir(parents=True)
    texts = [record_text(each) for each in (game(1), game(2), game(3, settings={"target": 5}), game(4, game="dreidel"))]
    texts.append("".join(texts[0].splitlines(keepends=True)[:3]))
    for day, text in enumerate(texts, 1):
        (home / f"saves/2026-01-0{day}_10-00-00_aa.jsonl").write_text(text)
    daily_save(date.today()).write_text(texts[1])
    runs.keep_run("won", WON)
    PuzzleProgress(print).add(PuzzleAnswer(right=True, rating=900), PuzzleAnswer(right=True, rating=900, rush="1"))


def said(*arguments, **options):
    done = run(*arguments, "--lang", "eo", **options)
    return done.stdout + done.stderr


def test_the_history_is_translated_and_in_line(made_up, kept):
    *rows, last = said("history").splitlines()
    assert len(rows) == 6 and untranslated("\n".join([*rows, last]), f"history {DREIDELS_KIND}") == []
    assert len({cell_len(row[: row.index("-", 16)].rstrip("0123456789")) for row in rows}) == 1
    assert untranslated(said("history", 1, "--delete")) == []


def test_the_stats_and_the_calendar_are_translated(made_up, kept):
    shown = said("stats")
    assert translated("Mo") in shown and untranslated(shown, DREIDELS_KIND) == []


def test_a_review_of_many_games_is_translated(made_up):
    Path("all.jsonl").write_text(record_text(game(1)) + record_text(game(2)))
    assert untranslated(said("review", "all.jsonl", "--all")) == []


def test_what_is_stored_or_echoed_is_the_same_in_any_language(made_up, kept, home):
    def outputs(code):
        (home / INDEX).unlink(missing_ok=True)
        echoed = [run(command, "--json", "--lang", code).stdout for command in ("history", "stats")]
        run("export", f"{code}.jsonl", "--lang", code)
        with speaking(code):
            link = make_link(CHALLENGE, game(1), 0)
            table = read_link(link).challenge_table
        return echoed, gzip.decompress((home / INDEX).read_bytes()), Path(f"{code}.jsonl").read_bytes(), link, table

    assert outputs(made_up) == outputs("en")


def test_an_export_and_an_import_are_translated(made_up, kept, tmp_path):
    shown = said("export", "mine.jsonl") + said("export", "mine.jsonl", code=2)
    for _ in range(2):
        shown += said("import", "mine.jsonl", env={"HADRONIZE_HOME": str(tmp_path / "other")})
    assert len(shown.splitlines()) == 4 and untranslated(shown) == []


def test_a_challenge_is_translated_with_its_sender(made_up):
    menu = next(open_link(SimpleNamespace(), read_link(make_link(CHALLENGE, game(1), 0))))
    shown = " ".join([menu.question, *(line.plain for line in menu.lead), *(each.label for each in menu.choices)])
    assert translated("Your friend") in shown and untranslated(shown) == []


REFUSALS = [
    *(lambda name=name: parse_name(name, ["Al"]) for name in ("Al", "", "1", "a:b", "é" * 21, "\x07")),
    lambda: parse_seed("-1"),
    lambda: find_game("dredel"),
    *(lambda player=player: parse_players([player], DEFAULT) for player in ("evv", "Al:evv", "Al:search:0")),
    lambda: parse_mods(["zz"], DEFAULT),
    lambda: parse_mods(["zz"], GAMES["dreidel"]),
    lambda: load_mods(DEFAULT, ["zz.py"]),
    lambda: with_copies(["a.py"], ["b.py"]),
    *(lambda text=text: read_link(text) for text in ("zz", "#game=1.zz", "#game=9.zz")),
    *(lambda text=text: read(text) for text in ("", "zz", "{}", '{"type":"export"}', '{"type":"start","version":99}')),
    lambda: read(record_text(game(1)) + "zz\n"),
    lambda: read(record_text(game(1))).check_turn(999, playable=False),
    lambda: read_export(Path("missing.jsonl")),
    lambda: (read(record_text(game(1))), read_export(Path("game.jsonl"))),
    lambda: RecordWriter.create(Path("no/such/folder.jsonl"), print),
]


def test_the_common_errors_are_translated(made_up):
    ids = [*DEFAULT.kinds, *DEFAULT.effects.bundled, *GAMES, *GAMES["dreidel"].settings]
    typed = " ".join([*ids, "zz evv dredel human cmd COMMAND game challenge"]).replace("-", " ").replace("_", " ")
    for refused in REFUSALS:
        with pytest.raises(BadInput) as raised:
            refused()
        assert untranslated(str(raised.value), typed) == []


def test_a_damaged_file_is_told_of_in_translation(made_up, kept, home):
    (home / "saves/broken.jsonl").write_text("zz\n")
    (home / "runs/won.json").write_text("[]")
    (home / "puzzles.jsonl").write_text("zz\nzz\n")
    told = run("stats", "--lang", made_up).stderr
    assert all(name in told for name in ("broken", "won.json", "puzzles")) and untranslated(told) == []
