"""A run, as a program or a page plays it."""

import json

import pytest

from hadronize.campaign.entries import content
from hadronize.campaign.offers import lay_table, rewards_on_offer, tables_on_offer
from hadronize.campaign.progress import Progress
from hadronize.campaign.run import Run, TableResult
from hadronize.plugins.mods import load_rules
from hadronize.present.collection import news
from hadronize.session.unattended import play_run
from hadronize.store import runs, saves
from hadronize.store.feats import read_feats
from tests.helpers import ROOT, lines_of, run
from tests.web.messages import Viewer

WIN, LOSS = TableResult(("axion",), True, 30, 12), TableResult(("kaon",), False, 5, 3)
WON = Run(1, 1, (), ("toll",) * 8, (0,) * 8, (WIN,) * 8)


def campaign(*flags, typed="", **more):
    return run("campaign", *flags, "--json", typed=typed, **more)


def of_type(done, kind):
    return [line for line in lines_of(done.stdout) if line["type"] == kind]


def test_a_bot_plays_a_whole_run_that_its_seed_fixes_and_touches_nothing(home):
    done = campaign("--bot", "ev", "-s", 3, "--tier", 2)
    (end,), results = of_type(done, "run"), of_type(done, "result")
    assert done.stdout == campaign("--bot", "ev", "-s", 3, "--tier", 2, env={"PYTHONHASHSEED": "9"}).stdout
    assert end["won"] == (end["wins"] == 8) != (end["lives"] == 0) and len(results) == len(of_type(done, "end"))
    assert end["score"] == 2 * (sum(each["points"] for each in results if each["won"]) + 50 * end["lives"])
    assert not home.exists() and f"score {end['score']}" in run("campaign", "--bot", "ev", "-s", 3, "--tier", 2).stdout


def test_stopping_after_every_line_changes_no_offer_and_no_deal(tmp_path):
    whole = campaign("-s", 5, typed="1\n" * 16, code=None, env={"HADRONIZE_HOME": str(tmp_path / "other")})
    for _ in range(16):
        campaign("-s", 5, typed="1\nq\n")
    (name,) = runs.all_runs()
    theirs = [json.loads(path.read_text()) for path in (tmp_path / "other/runs").iterdir()]
    assert theirs == [json.loads(json.dumps(runs.as_stored(runs.read_run(name))))] and of_type(whole, "result")
    texts = [
        sorted(path.read_text() for path in folder.glob("saves/*")) for folder in (tmp_path / "other", saves.home())
    ]
    assert texts[0] == texts[1]


def test_there_is_no_undo_by_any_way_in(home):
    assert "no undo" in campaign("-s", 5, typed="1\n1\n1\nu\nq\n").stderr
    (save,) = home.glob("saves/*")
    before = save.read_text()
    assert "no undo" in run("resume", typed="u\nq\n").stdout
    assert "no undo" in run("resume", save, "--turn", 1, code=2).stderr
    run("history", 1, "--delete")
    campaign(typed="q\n")
    assert save.read_text() == before and before.count('"type":"turn"') >= 2


def test_a_table_that_is_finished_elsewhere_or_just_before_a_kill_counts_once(home):
    campaign("-s", 5, typed="1\n1\nq\n")
    (path,) = home.glob("runs/*")
    at_the_table = path.read_text()
    assert "Last move" in (told := run("resume", typed="1\n" * 60).stdout) or "Winning move" in told
    counted = path.read_text()
    path.write_text(at_the_table)
    campaign(typed="q\n")
    assert path.read_text() == counted and len(json.loads(counted)["results"]) == 1
    assert "mistakes" in run("review").stdout or "mistake" in run("review").stdout


def test_a_tier_is_locked_until_the_one_before_is_won():
    assert "Tier 2 is locked" in campaign("--tier", 2, code=2).stderr
    runs.keep_run("won", WON)
    campaign("--tier", 2, typed="q\n")
    assert "Tier 3 is locked" in campaign("--tier", 3, code=2).stderr


def test_offers_are_three_different_things_and_nothing_that_is_locked_or_held():
    known, locked = content(), Progress([]).locked
    for seed in range(40):
        state = Run(seed, 1 + seed % 5, locked)
        while not state.is_over:
            if state.is_picking:
                offer = rewards_on_offer(state)
                assert len({name.rstrip("+") for name in offer}) == 3 and not {name.rstrip("+") for name in offer} & {
                    *locked
                }
                assert all(name in known.deck or name not in state.build for name in offer)
                state = state.picking(offer[(seed + state.wins) % 3])
            first, second = tables_on_offer(state)
            assert first.rivals != second.rivals and first.family != second.family
            state = state.sitting_at(seed % 2)
            assert 2 <= len(lay_table(state).players) <= 4 and first.is_boss == (state.wins in (2, 5, 7))
            assert seed >= 5 or load_rules(lay_table(state)).is_loaded
            state = state.after(LOSS if (seed + len(state.results)) % 5 == 0 else WIN)
            assert runs.parse_run(json.loads(json.dumps(runs.as_stored(state)))) == state


def test_a_table_says_what_it_has_earned_and_a_loss_says_nothing():
    before = WON._replace(results=WON.results[:-1])
    told = [line.plain for line in news(Progress([before]), Progress([WON]))]
    assert told == ["Unlocked: tier 2 of 5.", "Achieved: Discovery; Stable; Cat burglar."]
    assert not news(Progress([before]), Progress([before.after(LOSS)]))


@pytest.mark.parametrize(
    "damage",
    [{"picks": ["nope"]}, {"tables": [2]}, {"tier": 9}, {"results": [1]}, {"picks": []}, {"version": 2}, {"seed": "1"}],
)
def test_a_damaged_run_is_named_and_left_alone(home, damage):
    runs.keep_run("old", Run(1, 1, (), ("toll",), (0,)))
    text = json.dumps(json.loads((path := home / "runs/old.json").read_text()) | damage)
    path.write_text(text)
    assert "old.json is damaged" in campaign(typed="q\n").stderr and path.read_text() == text


def test_an_export_carries_runs_and_the_collection_and_a_fork_is_kept_twice(tmp_path, monkeypatch):
    campaign("-s", 5, typed="1\n" * 20, code=None)
    ((name, state),), feats = runs.all_runs().items(), read_feats()
    run("export", "all.jsonl")
    monkeypatch.setenv("HADRONIZE_HOME", str(tmp_path / "other"))
    runs.keep_run(name, Run(*state[:3]))
    assert "1 run of the campaign" in run("import", "all.jsonl").stdout
    assert runs.all_runs() == {name: state} and read_feats() == feats and feats.made
    runs.keep_run(name, other := Run(*state[:3], ("vault",)))
    run("import", "all.jsonl")
    assert "run" not in run("import", "all.jsonl").stdout and runs.all_runs() == {name: other, f"{name}~2": state}


def test_a_stored_run_opens_and_its_tables_are_played_again_alike(home):
    run("import", ROOT / "tests/fixtures/export-1-campaign.jsonl")
    (state,) = runs.all_runs().values()
    assert state.results and state.is_at_a_table and read_feats().made
    assert of_type(campaign(typed="q\n"), "turn") and len(list(home.glob("saves/*"))) == len(state.tables)


def test_the_page_comes_back_to_the_same_offer_and_a_second_window_cannot_choose_again():
    first = Viewer()
    offer = first.choose("Campaign")
    second = Viewer(**offer["place"])
    assert second.scene["tiles"] == offer["tiles"] and len(offer["tiles"]) == 3 and len(offer["route"]) == 8
    first.reply("choose", 0)
    second.reply("choose", 1)
    (state,) = runs.all_runs().values()
    assert state.picks == (offer["tiles"][0]["title"],) and second.scene["tiles"] == first.scene["tiles"]
    first.app.close()
    second.app.close()


def test_the_page_goes_from_each_table_to_the_next_and_to_the_runs_end():
    runs.keep_run("mine", Run(5, 1))
    page = Viewer(bookmark="runs/mine")
    while page.scene["type"] == "table" or page.scene["tiles"]:
        if page.scene.get("ending"):
            assert page.reply("next")["type"] == "menu"
        else:
            page.reply("choose", page.scene.get("moves", [0])[0])
    assert runs.read_run("mine").is_over and "Hadronize campaign, tier 1, seed 5" in str(page.scene["lead"])
    page.app.close()


def test_a_rival_that_has_been_beaten_can_be_picked_for_a_quick_game():
    runs.keep_run("won", WON)
    page = Viewer()
    offer = page.choose("Quick game", "A rival")
    assert [each["label"] for each in offer["choices"] if not each["why_not"]] == ["Axion"]
    assert [seat["name"] for seat in page.choose("Axion")["seats"]] == ["You", "Axion"]
    page.app.close()


def test_a_strong_bot_gets_further_than_a_random_one():
    wins = {
        kind: sum(list(play_run(Run(seed, 1), kind))[-1][0].wins for seed in range(2)) for kind in ("search:20", "rng")
    }
    assert wins["search:20"] >= wins["rng"] + 6
