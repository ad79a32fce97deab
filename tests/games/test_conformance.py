"""What every registered game must do, under each of its house rules."""

import random
import re
from collections import Counter
from random import Random

import pytest

import hadronize
from hadronize import IllegalMove, Match
from hadronize.core.estimator import Estimator
from hadronize.draw.canvas import Canvas
from hadronize.games import GAMES
from hadronize.games.view import Picture
from hadronize.search.trial import finish
from hadronize.search.weighing import Weighing
from hadronize.testing import check_game
from tests.helpers import lines_of, run, turns_of
from tests.mods.tables import at_random
from tests.pictures import PALETTES, draw, frame_of, played, rows_of


def variants():
    for game in GAMES.values():
        yield {"game": game.name}
        yield {"game": game.name, "settings": {key: list(setting.allowed)[1] for key, setting in game.settings.items()}}
        if game.effects:
            *quick, cards, more = game.effects.bundled
            yield from ({"game": game.name, "mods": mods} for mods in (*([mod] for mod in quick), quick))
            for mods in ([cards], [*quick, cards, more]):  # Bots take their time over cards, so these games are short.
                yield {"game": game.name, "mods": mods, "settings": {"target": 5, "turn_limit": 12}}


every_variant = pytest.mark.parametrize("variant", list(variants()), ids=str)
every_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)


@every_variant
def test_it_passes_the_suite_that_authors_are_offered(variant):
    check_game(**variant)


@every_game
def test_nothing_can_be_played_or_foreseen_but_a_legal_move(game):
    match = at_random(2, 1, game=game.name)
    fresh = hadronize.new_match(2, seed=1, game=game.name)
    for move in (*(set(range(-1, 23)) - set(fresh.rules.moves(fresh.state))), [0]):
        with pytest.raises(IllegalMove):
            fresh.submit(move)
    for refused in (match.submit, lambda move: match.model.step(match.state, move, Random(1))):
        with pytest.raises(IllegalMove, match="over"):
            refused(0)
    with pytest.raises(IllegalMove):
        match.model.outcomes(match.opening, 77)


@every_variant
def test_the_models_odds_are_those_of_real_deals_and_of_its_steps(variant):
    state, pick, tries = hadronize.new_match(2, seed=3, **variant).state, random.Random(1), 600
    first = hadronize.new_match(2, state=state, **variant)
    model, move = first.model, first.model.moves(state)[0]
    dealt = [
        Match(first.table._replace(seed=seed), first.rules, opening=state).submit(move).state for seed in range(tries)
    ]
    for afters in (dealt, [model.step(state, move, pick) for _ in range(tries)]):
        counts, outcomes = Counter(map(first.rules.canonical, afters)), model.outcomes(state, move)
        chi_square = sum((counts[after] - tries * chance) ** 2 / (tries * chance) for chance, after in outcomes)
        assert chi_square < len(outcomes) + 5 * (2 * len(outcomes)) ** 0.5


@every_variant
def test_a_match_starts_from_any_position_and_a_stock_bot_can_be_called(variant):
    whole = hadronize.play(["bot", "rng"], seed=5, **variant)
    for state in whole.states[-4:-1]:
        match = hadronize.new_match(2, state=state, game=variant["game"], mods=variant.get("mods", ()))
        assert match.state == state and match.rules.settings_in(state).items() <= match.rules.settings.items()
        while not match.result:
            match.submit(hadronize.bot("rng")(match.state))
    assert hadronize.new_match(2, state=whole.state, **variant).result == whole.result
    assert hadronize.play([hadronize.bot("bot"), hadronize.bot("rng")], seed=5, **variant).timeline == whole.timeline


NAMES = ("A", "You", "Bohr", "量子" * 5, "W" * 20, "Zoe\u0308", "שלום", "👩\u200d🔬 [b]")


@every_variant
def test_every_picture_stays_in_its_box_and_every_move_can_be_clicked(variant):
    game, pick = GAMES[variant["game"]], random.Random(str(variant))
    # Each variant draws other sizes, so between them they cover a game's layouts.
    sizes = [(40, 12), (80, 24), (200, 55), *((pick.randint(40, 170), pick.randint(12, 50)) for _ in range(2))]
    for seed, size in enumerate(sizes):
        match = at_random(pick.choice(game.seats), seed, **variant)
        frame, palette = frame_of(match, pick.sample(NAMES, 6)), pick.choice(PALETTES)
        turn = pick.choice([*match.timeline, match.timeline[-1]][-12:])
        before, past = match.before(turn.turn), match.timeline[: turn.turn - 1]
        assert frame.view.narrate(before, turn) and frame.view.summary(before, turn) and frame.view.position(before)

        asking = Picture(before, past, frame.board.cursor(before))
        canvas = draw(frame, asking, size, palette)
        assert "q quit" in rows_of(canvas)[-1]
        for move in sorted(set(match.rules.moves(before)) - set(match.rules.playable(before).values())):
            if move >= 10 or match.rules.question(before):  # It is there once its quark is in hand, or in view.
                canvas = draw(frame, asking._replace(cursor=move), size, palette)
            (box, *_) = (box for box, target in canvas.targets if target == move)
            assert canvas.target_at(box.x + box.width // 2, box.y + box.height // 2) == move
        for state, beat, *_ in frame.board.animate(before, turn):
            rows_of(draw(frame, Picture(state, past, beat=beat, progress=pick.random()), size, palette))

        # The canvas would hide what falls off its edge, so here the board gets a margin to spill into.
        canvas = Canvas(size[0] + 40, size[1] + 20, palette)
        box = canvas.box.centered(size[0], max(frame.board.least_height(), size[1] - 6))
        frame.board.draw(canvas, box, asking)
        canvas.fill(box, palette.background)
        assert not "".join(rows_of(canvas)).strip(), size


@every_game
def test_a_turns_gist_is_a_whole_sentence(game):
    match = played(2, 1, game=game.name)
    view = frame_of(match).view
    assert all(re.search(r"[^.]\.$", view.gist(match, turn).plain) for turn in match.timeline)


@every_game
def test_ascii_means_ascii(game):
    match = played(2, 1, game=game.name)
    frame = frame_of(match)
    for palette in (palette for palette in PALETTES if palette.ascii_only):
        for size in ((40, 12), (80, 24), (132, 38)):
            turn = match.timeline[-1]
            steps = frame.board.animate(match.before(turn.turn), turn)
            for scene in (
                Picture(match.opening, cursor=0),
                *(Picture(state, beat=beat, progress=0.5) for state, beat, *_ in steps),
            ):
                assert "".join(rows_of(draw(frame, scene, size, palette))).isascii()


@every_game
def test_every_stock_bot_plays_and_the_arena_runs(game):
    for kind in [*game.bots, "search:30"]:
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
    assert all(kind in listed for kind in ["human", "rng", "bot", *game.kinds])
    run("bots", "new", "mine.py", "--game", game.name)
    assert hadronize.play(["mine.py", "rng"], game=game.name, seed=1).result.turns


@every_game
def test_search_needs_nothing_of_a_game_but_its_rules(game):
    match = hadronize.play(["rng", "rng"], game=game.name, seed=1)
    for state in match.states[-4:-1]:
        advice = finish(Weighing(Estimator(match.rules), state, 200, Random(1), thorough=True).advice())
        assert sorted(advice.chances) == list(match.rules.moves(state)) and advice.ranked[0] == advice.best
        assert all(sum(row) == pytest.approx(1, abs=0.02) for row in advice.chances.values())


@every_game
def test_a_game_with_choices_has_a_hint(game):
    done = run("--game", game.name, "-s", 2, "-p", "Al:human", "-p", "Bo:rng", typed="h\nq\n").stdout
    assert ("estimated chance to win" if game.has_choices else "has no choices") in done
