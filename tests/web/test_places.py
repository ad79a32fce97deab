"""Where the page opens: where it was before a reload, or at a link."""

import pytest

from tests.helpers import run, write
from tests.web.messages import DUEL, labels, plain
from tests.web.pages import saved_game


def links_of(lines):
    return [words for line in lines for words, role in line if role == "copy"]


def test_a_reload_comes_back_to_a_game_and_to_a_turn_of_its_review(open_page):
    first = open_page()
    first.choose(*DUEL, [], "5")
    playing = first.reply("choose", 0)
    first.app.close()
    second = open_page(**playing["place"])
    assert (second.scene["turn"], second.scene["board"]) == (playing["turn"], playing["board"])
    second.play_out()
    second.reply("review")
    looking = second.reply("look", 4)
    second.app.close()
    third = open_page(**looking["place"])
    assert (third.scene["type"], third.scene["played"]) == ("review", 4)
    assert third.reply("back")["place"] == {"bookmark": "", "turn": None}


@pytest.mark.parametrize("entry", ["The lesson", "Daily game", "Puzzles", "Stats"])
def test_a_reload_comes_back_to_an_entry_of_the_home_menu(open_page, entry):
    first = open_page()
    scene = first.choose(entry)
    first.app.close()
    again = open_page(**scene["place"]).scene
    assert all(again.get(key) == scene.get(key) for key in ("type", "place", "title", "choices"))


@pytest.mark.parametrize("bookmark", ["../work/game.jsonl", "game.jsonl", "games/gone.jsonl", "host", 7, None])
def test_a_bookmark_leads_to_no_other_file(open_page, bookmark):
    write("game.jsonl", run("-p", "A:rng", "-p", "B:rng", "--json").stdout)
    assert "Quick game" in labels(open_page(bookmark=bookmark, turn=2).scene)


def test_with_no_tab_open_a_terminal_can_go_on_with_the_game(page):
    place = page.choose(*DUEL, [], "5")["place"]
    assert "hadronize web" in run("resume", "--json", typed="q\n", code=None).stderr
    page.app.release_save()
    run("resume", "--json", typed="1\nq\n")
    page.send({"type": "hello", **place})
    assert page.scene["turn"] == 3 == len(saved_game())


def test_the_links_of_an_ending_open_its_review_and_the_same_deal(open_page):
    sender = open_page()
    opening = sender.choose(*DUEL, [], "5")["board"]
    review, challenge = links_of(sender.play_out()["ending"]["links"])
    friend = open_page(bookmark=review)
    assert friend.scene["type"] == "review" and links_of(friend.scene["links"]) == [review, challenge]

    friend.send({"type": "open", "bookmark": challenge})
    assert [each["piles"] for each in friend.choose("Take")["board"]["chambers"]] == [
        each["piles"] for each in opening["chambers"]
    ]
    told, grid = friend.play_out()["ending"]["compared"]
    assert plain(told) == "You did just as well." and plain(*grid["rows"][0]) == " You Al"

    friend.send({"type": "open", "bookmark": review[:-5]})
    assert friend.scene["title"] == "That cannot be opened" and "link" in plain(*friend.scene["blocks"])


def test_the_last_tables_house_rules_are_named_and_can_be_left_off(page):
    assert "target score 4" in page.choose(*DUEL, ["target"], "4", "")["facts"]
    page.reply("back")
    assert page.choose("Last table")["choices"][0]["detail"] == "target score 4"
    assert "target score 4" not in page.choose("The standard")["facts"]
