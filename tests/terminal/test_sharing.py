"""Links and challenges, from one person's terminal to another's."""

import re

from tests.helpers import run

ASKING = "Who observes it?"
GAME = ("-s", 5, "-p", "You:human", "-p", "Bohr:ev", "--speed", "instant")


def test_a_challenge_goes_from_plain_text_to_the_full_screen_and_its_links_stay_behind(terminal, home):
    run(*GAME, typed="2\n" * 3 + "1\n" * 99)
    sender = terminal("--plain", size=(400, 60), env={"HADRONIZE_SITE": "https://example.org/quarks/#old"})
    sender.expect("Your choice")
    sender.press("your\rhist\r", "Delete a game")
    sender.press("1\r", "What next?")
    (link,) = re.findall(r"https://example.org/quarks/#challenge=\S+", sender.press("share\r", "#challenge"))

    friend = terminal("--speed", "instant", size=(100, 40), env={"HADRONIZE_HOME": str(home / "friend")})
    friend.choose("Play with friends", "Open a link")
    friend.expect(" >")
    friend.press(f"{link[:-20]}\r", "This link is damaged")
    assert "Your friend challenges you" in friend.press(f"{link[-20:]}\r", "Can you do better?")
    friend.press("\r", ASKING)
    assert re.search(r"You +Your friend.*\n.*Result +lost +\w+.*\n.*Score +8-10 ", friend.play_out())
    assert "#game=1." in friend.press("k", "Challenge a friend")
    friend.press("\x1b", "t table")
    friend.press("q", "Quick game")
    friend.press("q")
    assert "Accuracy" in friend.wait() and re.search(rb"#game=1\.[\w-]{150,}A\b", friend.raw)
