"""What every registered game must do, under each of its house rules."""

import copy
import pickle
import random

import pytest
from rich.cells import cell_len

import hadronize
from hadronize import IllegalMove
from hadronize.games import GAMES
from hadronize.games.view import Scene, make_view
from hadronize.terminal.appearance import Appearance
from hadronize.terminal.screen.frame import Frame
from tests.helpers import lines_of, read, record_text, run, turns_of


def variants():
    for game in GAMES.values():
        yield {"game": game.name}
        yield {"game": game.name, "settings": {key: list(setting.allowed)[1] for key, setting in game.settings.items()}}
        if game.effects:
            yield from ({"game": game.name, "mods": [mod]} for mod in game.effects.bundled)
            yield {"game": game.name, "mods": list(game.effects.bundled)}


every_variant = pytest.mark.parametrize("variant", list(variants()), ids=str)
every_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)


@every_variant
def test_legal_moves_are_taken_others_refused_and_games_end(variant):
    for seed in range(6):
        pick = random.Random(seed)
        match = hadronize.new_match(pick.choice(GAMES[variant["game"]].seats), seed=seed, **variant)
        while not match.result:
            state, timeline, moves = match.state, match.timeline, match.rules.moves(match.state)
            for move in (*(set(range(-1, 23)) - set(moves)), None, "0", 0.0, False, [0]):
                with pytest.raises(IllegalMove):
                    match.submit(move)
            assert (match.state, match.timeline) == (state, timeline)
            hash(match.submit(pick.choice(moves)))
            assert match.state.turn == state.turn + 1 < 2000
        with pytest.raises(IllegalMove, match="over"):
            match.submit(0)


@every_variant
def test_seeds_repeat_and_records_round_trip(variant):
    for seats in GAMES[variant["game"]].seats:
        players = ["bot", *["rng"] * (seats - 1)]
        match = hadronize.play(players, seed=seats, **variant)
        text = record_text(match)
        assert text == record_text(hadronize.play(players, seed=seats, **variant))
        assert read(text).lines == lines_of(text)
        quick = hadronize.new_match(seats, seed=seats, **variant)
        for turn in match.timeline:
            quick.advance(turn.move)
            assert quick.state == turn.state
        assert quick.result == match.result
        assert read(text.replace(f'"seed":{seats}', '"seed":null')).match.timeline == match.timeline


@every_variant
@pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy, lambda match: pickle.loads(pickle.dumps(match))])
def test_a_copy_of_a_match_is_independent(variant, duplicate):
    whole = hadronize.play(["rng", "rng"], seed=3, **variant)
    match = hadronize.new_match(2, seed=3, **variant)
    match.submit(whole.timeline[0].move)
    for each in (duplicate(match), match):
        for turn in whole.timeline[1:]:
            each.submit(turn.move)
        assert (each.timeline, each.result) == (whole.timeline, whole.result)


@every_variant
def test_every_picture_fits_the_window(variant):
    game = GAMES[variant["game"]]
    match = hadronize.play(["rng"] * game.seats[-1], seed=4, **variant)
    players = tuple(player._replace(name=f"{'量' * 9}-{seat}") for seat, player in enumerate(match.table.players))
    view = make_view(match.table._replace(players=players), match.rules, [0])
    frame = Frame(match, view, Appearance().console(), [0])
    for turn in (*match.timeline[:7], match.timeline[-1]):
        before = match.before(turn.turn)
        assert view.narrate(before, turn) and view.position(before)
        scenes = [Scene(before, view.cursor(before)), *(scene for scene, _ in view.animate(before, turn))]
        for width, height in ((80, 24), (40, 12)):
            for scene in scenes:
                assert len(view.board(scene, width, height - 3)) <= height - 3
                assert len(frame.lines(scene, turn.turn - 1, [], [], width, height)) == height
                assert max(cell_len(line.plain.rstrip()) for line in view.board(scene, width, height)) <= width


@every_game
def test_every_stock_bot_plays_and_the_arena_runs(game):
    for kind in game.bots:
        assert hadronize.play([kind, "rng"], game=game.name, seed=1).result.reason in ("won", "draw")
    report = hadronize.run_arena(["bot", "rng"], game=game.name, games=6, seed=1, jobs=1)
    assert sum(entrant.wins for entrant in report.entrants) + report.draws == 6


@every_game
def test_a_person_plays_quits_and_resumes(game):
    table = ("--game", game.name, "-s", 2, "-p", "Al:human", "-p", "Bo:rng", "--json")
    moves = "".join(f"{cell}\n" for cell in range(1, 22))
    whole = run(*table, typed=moves * 200).stdout
    typed = [f"{line['move'] + 1}\n" for line in turns_of(lines_of(whole)) if line["seat"] == 0]
    run(*table, typed="".join(typed[:2]) + "q\n")
    assert run("resume", "--json", typed="".join(typed[2:])).stdout == whole


@every_game
def test_rules_bots_and_the_starter(game):
    assert "Example" in run("rules", "--game", game.name).stdout
    listed = run("bots", "--game", game.name).stdout
    assert all(kind in listed for kind in ["human", "rng", "bot", *game.bots])
    run("bots", "new", "mine.py", "--game", game.name)
    assert hadronize.play(["mine.py", "rng"], game=game.name, seed=1).result.turns
