import hadronize
from hadronize.games.board import make_board
from hadronize.games.view import Picture, make_view
from hadronize.terminal.screen import controls


def test_a_digit_joins_the_one_before_only_if_it_comes_soon(monkeypatch):
    match = hadronize.new_match(2, game="black-hole", seed=1)
    keys, now = controls.Controls(make_board(make_view(match.table, match.rules, [0])), match.state), [100]
    monkeypatch.setattr(controls, "monotonic", lambda: now[0])
    for pause, cell in ((0.3, 21), (5, 1)):
        picture = keys.press(Picture(match.state, cursor=5), "2")
        now[0] += pause
        picture = keys.press(picture, "1")
        now[0] += 60
        assert keys.press(picture, "enter") == cell - 1
