"""The terminal at 80 by 24, in the made-up language and in one that is as long but has wide characters."""

import io
import re
from types import SimpleNamespace
from unittest.mock import Mock

import pytest
from rich.cells import cell_len

import hadronize
from hadronize.core.language import set_own_language, tr
from hadronize.core.text import Text
from hadronize.draw.canvas import Canvas
from hadronize.draw.font import draw_headline, headline_rows
from hadronize.draw.wrapping import for_terminal, within, wrapped
from hadronize.games.view import Picture
from hadronize.present.questions import confirm
from hadronize.present.scenes import Choice, Menu
from hadronize.terminal.input.decoder import Key
from hadronize.terminal.input.full_width import narrowed
from hadronize.terminal.plain.questions import LineQuestions
from hadronize.terminal.screen.controls import Controls
from hadronize.terminal.screen.menu import MenuBox
from tests.helpers import lines_of, run, turns_of
from tests.languages.made_up import translated, untranslated
from tests.pictures import PALETTES, draw, frame_of, played, rows_of

DOWN, RIGHT, ESCAPE = "\x1b[B", "\x1b[C", "\x1b"
TABLE = ("-s", 12345, "-p", "Al:human", "-p", "Bo:bot", "--speed", "instant")
WIDE = "ia"  # Any code that no real catalog has.
JAPANESE = "クォークを観測すると、フレーバー（アップ、ダウン）になります。Bohr は「チャーム」で12点、ちょっと多いです！"


def widened(words):
    """Each made-up word in as many cells of kana, with no spaces between."""
    kana = re.sub(r"[^\W\d_\x00-\x7f]+", lambda word: "".join(chr(0x30AB + ord(c) % 24) for c in word[0][::2]), words)
    return re.sub(r"(?<=[ァ-ヶ]) (?=[ァ-ヶ])", "", re.sub(r"(?<=[ァ-ヶ])\.( |$)", "。", kana))


@pytest.fixture
def wide(made_up, tmp_path):
    from babel.messages.mofile import read_mo, write_mo

    catalog = read_mo(io.BytesIO((tmp_path / "locales" / f"{made_up}.mo").read_bytes()))
    for message in (each for each in catalog if each.id):
        message.string = tuple(map(widened, message.string)) if message.pluralizable else widened(message.string)
    with (tmp_path / "locales" / f"{WIDE}.mo").open("wb") as file:
        write_mo(file, catalog)
    set_own_language(WIDE)
    return WIDE


@pytest.fixture(params=["made_up", "wide"])
def spoken(request):
    """The language's code, and what it makes of some English."""
    code = request.getfixturevalue(request.param)
    return code, lambda english: widened(translated(english)) if code == WIDE else translated(english)


@pytest.fixture
def cut_off(monkeypatch):
    """All that a canvas has had to cut."""
    cut, write, write_lines = set(), Canvas.write, Canvas.write_lines

    def spy(canvas, box, text, align="left"):
        cut.update([text.plain] * (cell_len(text.plain.rstrip()) > max(0, box.width)))
        return write(canvas, box, text, align)

    def spy_on_lines(canvas, box, lines, align="left"):
        cut.update(line.plain for line in lines[max(0, box.height) :] if line)
        write_lines(canvas, box, lines, align)

    monkeypatch.setattr(Canvas, "write", spy)
    monkeypatch.setattr(Canvas, "write_lines", spy_on_lines)
    return cut


def is_whole(text, allowed=""):
    assert not untranslated(text, allowed) and "…" not in text, text
    return text


@pytest.mark.parametrize("width", range(8, 30, 3))
def test_japanese_breaks_between_characters_but_never_before_a_stop(width):
    rows = [line.plain for line in wrapped([Text(JAPANESE)], width)]
    assert "".join(rows).replace(" ", "") == JAPANESE.replace(" ", "")
    assert all(width - 8 < cell_len(row) <= width for row in rows[:-1])
    assert not any(row[0] in "。、」）ーォッャょっ！" or row[-1] in "「（" for row in rows)
    assert all(any(word in row for row in rows) for word in ("Bohr", "12点"))
    assert for_terminal(JAPANESE, width).split("\n") == rows


def test_other_text_breaks_only_at_spaces_and_keeps_its_roles():
    line = Text.assemble("  one, ", ("two (three)", "good"), " fourteen-fifteen\n\nend")
    assert wrapped([line], 10) == [
        Text.assemble("  one, ", ("two", "good")),
        Text("(three)", "good"),
        *map(Text, ("fourteen-f", "ifteen", "", "end")),
    ]
    assert [each.plain for each in within(Text("one two three four five"), 9, 2)] == ["one two", "three…"]
    assert for_terminal("one two three", 8) == "one two three"


@pytest.mark.parametrize("palette", PALETTES[::3])
@pytest.mark.parametrize("words", ["¡GANÓ ÍÑIGO!", "¿QUÉ?", "あなたの勝ち！", "ŁUKASZ WINS"])
def test_a_banner_is_in_large_letters_or_on_a_ribbon(words, palette):
    canvas = Canvas(80, 7, palette)
    box = canvas.box.rows(1, headline_rows(words, canvas.box.rows(1, 5)))
    draw_headline(canvas, box, words, palette.hues)
    rows = rows_of(canvas)
    assert box.height >= 3 and not (rows[0] + rows[box.bottom]).strip()
    is_spelled = words.replace(" ", "") in rows[box.y + (box.height - 1) // 2].replace(" ", "")
    assert is_spelled == (words[0] not in "¡¿" or palette.ascii_only)


each_table = pytest.mark.parametrize(
    ("seats", "rules"),
    [(2, {}), (6, {}), (3, {"mods": ["bosons"]}), (2, {"settings": {"beam": 3, "scoring": "pairs"}})],
)


def screens_of(seats, rules):
    match = played(seats, 3, **rules)
    frame, seen = frame_of(match, ["Al", "Bohr", "Curie", "Dirac", "Fermi", "Meitner"][:seats]), set()
    pictures = [Picture(match.state, match.timeline)]
    for number in range(min(8, len(match.steps))):
        state, past = match.after_steps(number)
        pictures.append(Controls(frame.board, state).pointing(Picture(state, past)))
    for turn in match.timeline:
        for state, beat, *_ in frame.board.animate(match.before(turn.turn), turn):
            if beat.kind not in seen:
                seen.add(beat.kind)
                pictures.append(Picture(state, match.timeline[: turn.turn - 1], beat=beat, progress=0.8))
    return ("\n".join(rows_of(draw(frame, picture, (80, 24)))) for picture in pictures)


@each_table
def test_the_table_is_translated_and_whole(spoken, cut_off, seats, rules):
    for text in screens_of(seats, rules):
        assert not untranslated(text) and not cut_off, text


@each_table
@pytest.mark.parametrize("code", ["es", "ja"])
def test_our_own_translations_fit_the_table(code, cut_off, seats, rules):
    set_own_language(code)
    for text in screens_of(seats, rules):
        assert not cut_off, text


def test_a_game_on_the_full_screen(spoken, terminal):
    code, said = spoken
    screen, asking = terminal(*TABLE, "--lang", code), said("Who observes it?")
    is_whole(screen.expect(asking))
    is_whole(screen.press("z", "'z'"))
    is_whole(screen.press("？", said("Rules")))
    screen.press(ESCAPE, asking)
    is_whole(screen.press("ｏ", said("Settings")), "unicode")
    screen.press(ESCAPE)
    turn, over = 1, "t " + said("table")
    while said("Settings") in screen.expect(asking):
        pass
    while over not in screen.text:
        turn += 2
        screen.press("１", f"{said('turn')} {turn} ", over)
        is_whole(screen.expect(asking, over))
    is_whole(screen.press("l", said("Log")))
    screen.press(ESCAPE, over)
    is_whole(screen.press("v", said("% accuracy")))
    is_whole(screen.press(RIGHT, "s " + said("summary"), "q " + said("back")))
    screen.press(ESCAPE, said("% accuracy"))
    screen.press("q", over)
    screen.press("ｑ")
    is_whole(screen.wait())


def test_the_menus_a_field_and_a_run(spoken, terminal):
    code, said = spoken
    screen = terminal("--lang", code)
    assert not untranslated(screen.expect(said("Quick game")))
    screen.choose(said("Play with friends"), said("Join"))
    is_whole(screen.expect(" >"))
    screen = terminal("campaign", "-s", 1, "--lang", code)
    is_whole(screen.expect("esc " + said("leave")))


def test_a_lobby(spoken, terminal):
    code, said = spoken
    screen = terminal("host", "--bind", "127.0.0.1", "--port", 0, "-p", "Al:human", "--lang", code)
    without_code = re.sub(r"\S*127\S+", "", screen.expect("q " + said("leave")))
    assert said("Or in a browser:") in is_whole(without_code)
    screen.press(ESCAPE)
    screen.wait()


def test_a_game_in_plain_text(made_up, home):
    typed = "ｈ\n?\nnonsense\n\nsettings\n3\n1\n1\n" + "１\n" * 40
    english, shown = (run(*TABLE, "--plain", "--lang", code, typed=typed).stdout for code in ("en", made_up))
    assert not untranslated(shown, "human ev me nonsense settings hint undo help quit unicode")
    assert re.findall(r"\b(\d+) turns!", english) == re.findall(rf"\b(\d+) {translated('turns')}!", shown) != []
    assert all(path.read_text().isascii() for path in home.rglob("*.json*"))


def test_plain_japanese_is_broken_on_a_terminal_but_not_in_a_pipe(wide, terminal):
    screen = terminal(*TABLE, "--plain", "--lang", wide, size=(41, 80))
    rows = screen.expect("):").splitlines()
    assert all(cell_len(row) <= 40 and not row.startswith("。") for row in rows)
    assert max(map(cell_len, run(*TABLE, "--lang", wide, typed="q\n").stdout.splitlines())) > 80


def test_a_card_is_typed_as_it_is_shown_or_in_english(made_up):
    seed = next(
        n for n in range(99) if hadronize.new_match(2, seed=n, mods=["bosons"]).state.extras.hands[0] == ("photon",)
    )
    table = "-s", seed, *TABLE[2:], "--mod", "bosons", "--lang", made_up
    for card in ("photon", "pho", translated("photon")):
        assert translated("your answer (its number)") in run(*table, typed=f"{card}\nq\n").stdout


def test_a_plain_menu_takes_a_label_as_it_is_shown_or_in_english(made_up):
    menu = next(confirm("?"))
    for typed, index in (("y", 1), ("NO", 0), (translated("Yes"), 1)):
        lines = SimpleNamespace(ask=lambda *_, typed=typed: typed)
        assert LineQuestions(lines, print, print, attended=True).menu(menu) == index


def test_a_letter_goes_to_the_same_item_in_any_language(made_up):
    box = MenuBox([Choice(tr(label)) for label in ("No", "Yes", "button::Back")])
    assert not box.handle(Key("b")) and box.index == 2


def test_a_menu_takes_english_though_two_messages_have_one_translation():
    set_own_language("ja")
    assert tr("Daily game") == tr("the daily game")
    menu = Menu("?", (Choice(tr("Quit")), Choice(tr("Daily game"))))
    assert LineQuestions(SimpleNamespace(ask=Mock(side_effect=["daily"])), print, print, attended=True).menu(menu) == 1
    box = MenuBox(menu.choices)
    assert not box.handle(Key("d")) and box.index == 1


def test_a_rival_is_typed_as_it_is_shown_or_in_english(made_up):
    table, name = ("-s", 1, "-p", "Al:human", "-p", "Kaon:rival:kaon", "--lang", made_up), translated("Kaon")
    shown, english, numbered = (run(*table, "--json", typed=f"{word}\nq\n").stdout for word in (name, "kaon", 2))
    assert turns_of(lines_of(shown)) == turns_of(lines_of(english)) == turns_of(lines_of(numbered)) != []


def test_only_what_could_be_typed_without_an_input_method_is_narrowed():
    assert [narrowed(each) for each in ("１２", "１２７。０。０。１：８０", "ー", "花子１")] == [
        "12",
        "127.0.0.1:80",
        "ー",
        "花子１",
    ]


def test_a_change_of_language_shows_at_once(made_up, terminal, home):
    screen = terminal(*TABLE)
    screen.expect("Who observes it?")
    screen.press("2", "stole")
    screen.press("o", "‹ auto ›")
    screen.press(RIGHT, "‹ English ›")
    assert not untranslated(screen.press(RIGHT, f"‹ {translated('English')} ›"), "unicode")
    is_whole(screen.press(ESCAPE, "q " + translated("quit")))
    screen = terminal()
    screen.expect(translated("Quick game"))
    screen.click(translated("Settings"))
    screen.expect("‹")
    screen.press(RIGHT, "‹ auto ›")
    screen.press(ESCAPE, "Quick game")


def test_ascii_is_only_for_the_pictures(wide, terminal):
    text = terminal(*TABLE, "--ascii", "--lang", wide).expect(widened(translated("Who observes it?")))
    assert re.sub("[ァ-ヶ。]", "", text).isascii()


def test_an_encoding_that_lacks_the_language_gets_english(wide):
    done = run(*TABLE, "--lang", wide, typed="q\n", env={"PYTHONIOENCODING": "ascii"})
    assert "who observes it?" in done.stdout and "cannot carry the language" in done.stderr


def test_an_encoding_that_has_the_language_keeps_it(wide, monkeypatch):
    from hadronize.terminal.appearance import Appearance

    monkeypatch.setattr("sys.stdout", io.TextIOWrapper(io.BytesIO(), "euc_jp"))
    assert Appearance(lang=wide).values("language") == ["auto", "en", wide]
