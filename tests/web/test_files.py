"""Files that go to the page and come from it. It is never told a path, and can name none."""

from base64 import b64encode

from hadronize.store.export import MOST_BYTES
from tests.helpers import run
from tests.web.messages import plain
from tests.web.pages import finish_game


def part(data, offset, size):
    return {"offset": offset, "size": size, "data": b64encode(data).decode()}


def test_an_export_goes_out_whole_and_comes_back_in_parts(open_page, monkeypatch, tmp_path):
    finish_game(5)
    page = open_page()
    page.choose("Export or import", "Export")
    data = next(each["text"] for each in page.heard if each["type"] == "download").encode()

    monkeypatch.setenv("HADRONIZE_HOME", str(tmp_path / "other"))
    page = open_page()
    assert page.choose("Export or import", "Import")["file"]
    for offset in range(0, len(data), 500):
        page.reply("choose", part(data[offset : offset + 500], offset, len(data)))
    assert plain(*page.scene["blocks"]).startswith("Imported 1 game")


def test_a_name_a_gap_and_too_much_are_each_refused(page):
    run("export", "mine.jsonl")
    page.choose("Export or import", "Import")
    assert page.reply("choose", "mine.jsonl")["problem"]
    page.reply("choose", part(b"ab", 0, 9))
    assert "was lost on its way" in page.reply("choose", part(b"ef", 4, 9))["problem"]
    assert "256" in page.reply("choose", part(b"ab", 0, MOST_BYTES + 1))["problem"]
    assert page.reply("choose", part(b"ab", 0, 2))["problem"].startswith("That file")


def test_a_damaged_file_is_named_by_what_it_holds(open_page, home):
    run("-s", 5, "-p", "You:human", "-p", "Bohr:bot", typed="1\nq\n")
    (save,) = home.glob("*/*.jsonl")
    save.write_bytes(save.read_bytes().replace(b'"move":0', b'"move":9').replace(b'"move": 0', b'"move": 9'))
    (home / "preferences.json").write_text("{")
    page = open_page()
    page.choose("History")
    said = str(page.heard)
    assert "Your last table is damaged" in said and "he game of 20" in said and home.name + "/" not in said
