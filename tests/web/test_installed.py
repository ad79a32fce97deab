"""A package's mod and game, on the page."""

from tests.helpers import run
from tests.web.messages import Viewer, labels
from tests.web.pages import url_in


def test_an_installed_mod_and_game_are_offered_and_played_on_the_page(farm, start, visit):
    run("mods", "new", "big_bonus")
    viewer = Viewer()
    assert {"shield", "big-bonus"} <= set(labels(viewer.choose("Custom game", "Al", "1", "Normal")))
    assert viewer.choose(["shield", "big-bonus"], "No", "3")["facts"][-2:] == ["big-bonus.py", "shield"]
    viewer.app.close()
    assert Viewer().choose("Resume")["moves"]

    web = start("web", "--no-open", "--port", 0, **farm)
    tab = visit(url_in(lambda: web.out))
    tab.open_entry("More games")
    for name in ("Pig", "Quick game", "Easy", "Got it"):
        tab.press(name)
    tab.shows("The pot has 0")
    tab.check_access()
    assert tab.play()
    assert "You rolled a" in tab.page.locator(".log").text_content()
