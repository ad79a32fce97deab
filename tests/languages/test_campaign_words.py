"""The campaign and the collection, in the made-up language."""

import re
from itertools import product
from types import SimpleNamespace

from hadronize.app.campaign import menu
from hadronize.campaign.entries import content
from hadronize.campaign.offers import lay_table, rewards_on_offer, tables_on_offer
from hadronize.campaign.progress import Progress
from hadronize.campaign.run import Run, TableResult
from hadronize.core.language import fill
from hadronize.games.view import make_view
from hadronize.plugins.mods import load_rules
from hadronize.present import campaign as words
from hadronize.present.collection import news
from hadronize.present.scenes import Action, Back, Reply
from hadronize.store import runs
from hadronize.store.feats import Feats, add_feats
from tests.helpers import run
from tests.languages.made_up import translated, untranslated

WIN, LOSS = TableResult(("axion",), True, 30, 12), TableResult(("kaon", "proton"), False, 5, 3)
WON = Run(1, 1, (), ("toll",) * 8, (0,) * 8, (WIN,) * 8)
TYPED = "me human"


def view_of_a_table():
    table = lay_table(Run(1, 1, picks=("toll",), tables=(0,)))
    return make_view(table, load_rules(table), [0])


def text_of(tile):
    return " ".join([tile.title, tile.foot, *(line.plain for line in tile.lines)])


def test_each_cards_text_is_recognized_as_itself(made_up):
    view = view_of_a_table()
    for card in content().cards.values():
        assert view.worded(card.face.text).plain == fill(translated(card.text), card.numbers)


def test_each_cards_name_is_translated_at_the_table(made_up):
    assert untranslated(" ".join(map(view_of_a_table().term, content().cards))) == []


def test_each_remark_is_translated_at_the_table(made_up):
    view = view_of_a_table()
    for rival in content().rivals.values():
        assert [view.worded(remark).plain for remark in rival.lines] == list(map(translated, rival.lines))
        assert rival.key == rival.name.lower() and bool(rival.habit) != bool(rival.rule)


def test_every_tile_and_all_that_is_earned_are_translated(made_up):
    known = content()
    held = Run(1, 1, picks=("toll", "pressure", "echo"))
    tiles = [words.reward_tile(held, name + plus) for name, plus in product(known.upgrades | known.deck, ("", "+"))]
    tiles += [words.rival_tile(rival, is_beaten=not rival.rule) for rival in known.rivals.values()]
    for seed, tier, wins in product(range(4), (1, 5), range(8)):
        state = held._replace(seed=seed, tier=tier, results=(WIN,) * wins)
        tiles += [words.table_tile(state, offer) for offer in tables_on_offer(state)]
        assert untranslated(words.table_question(state)) == []
    lines = [*news(Progress([]), Progress([WON])), *words.build_text(held), words.aftermath(WON)]
    lines.append(words.aftermath(Run(1, 1, results=(LOSS,))))
    shown = [*map(text_of, tiles), *(line.plain for line in lines), words.verdict(WON), *words.share(WON)]
    assert untranslated("\n".join(shown)) == []


def play(code, folder, *flags, typed="1\n" * 300):
    done = run("campaign", "-s", 1, "--lang", code, *flags, typed=typed, env={"HADRONIZE_HOME": str(folder)})
    kept = [path for pattern in ("runs/*", "saves/*", "feats.json") for path in sorted(folder.glob(pattern))]
    return done, [path.read_bytes() for path in kept]


def test_a_whole_run_is_translated_and_stores_the_same_as_in_english(made_up, tmp_path):
    (done, kept), (_, same) = (play(code, tmp_path / code) for code in (made_up, "en"))
    assert kept == same and len(kept) == 6
    shown = re.sub(r"rival:\w+", "", done.stdout + done.stderr)  # A kind is an id.
    assert "❌❌🟩❌" in shown and untranslated(shown, TYPED) == []


def test_a_runs_json_is_the_same_in_any_language(made_up, tmp_path):
    ours, english = (play(code, tmp_path / code, "--json", typed="1\n" * 8 + "q\n")[0] for code in (made_up, "en"))
    assert ours.stdout == english.stdout and '"pick"' in ours.stdout


def test_a_bots_run_is_translated(made_up):
    assert untranslated(run("campaign", "--bot", "rng", "-s", 3, "--lang", made_up).stdout) == []


def test_the_menus_and_the_collection_are_translated(made_up):
    runs.keep_run("won", WON)
    runs.keep_run("begun", Run(5, 1))
    add_feats(Feats(frozenset({"charm baryon"}), {"quarks in one hadron": 3, "points in one turn": 9}))
    scenes = [next(flow := menu(SimpleNamespace()))]
    for index in range(1, len(scenes[0].choices)):
        scenes += [flow.send(Reply(Action.CHOOSE, index)), flow.throw(Back())]
    shown = []
    for scene in scenes:
        shown += [scene[0], *(each for choice in getattr(scene, "choices", ()) for each in choice[:3])]
        for block in getattr(scene, "blocks", None) or scene.lead:
            shown += [cell.plain for row in getattr(block, "rows", [[block]]) for cell in row]
    assert len(shown) > 150 and untranslated("\n".join(shown)) == []


def test_an_offer_fits_a_small_screen(made_up, terminal):
    runs.keep_run("mine", state := Run(5, 1))
    player = terminal("campaign", "-s", state.seed, "--lang", made_up)
    screen = player.expect(translated("Take your first upgrade."))
    assert untranslated(screen) == [] and "…" not in screen
    wanted = " ".join(text_of(words.reward_tile(state, name)) for name in rewards_on_offer(state))
    assert set(re.findall(r"\w+", wanted)) <= set(re.findall(r"\w+", screen))
