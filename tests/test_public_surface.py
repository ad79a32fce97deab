"""What programs may rely on. A release may add to these, and must never take from them."""

import inspect
import json
from pathlib import Path

import pytest
import typer

import hadronize
from hadronize.cli import app
from hadronize.core import record
from hadronize.net import protocol
from hadronize.plugins import registry
from hadronize.testing import check_game
from tests.helpers import ROOT, lines_of, program, run

RULES = "seed game settings mods"
GAME_FLAGS = "--seed -s --game --set --mod --preset"
TOOL = "--plain --json --theme"
LOOK = f"{TOOL} --lang"
SCREEN = "--speed --ascii --no-ascii --mouse --no-mouse"


def words(text):
    return set(text.split())


def test_names():
    assert set(hadronize.__all__) == words(
        "play new_match run_arena win_chances State Flavor Match Context Collapsed Hadronized Tunneled Appeared"
        " BaseGame CANCEL ModContext HadronizeError BadInput IllegalMove BotError ModError"
        " bot read_records decisions Model TooManyOutcomes Report Turn Result Modded BlackHoleState DreidelState"
        " Mod Card Setting Question Added Removed Changed Scored Shifted Ended Played Moved Badged"
    )
    assert set(hadronize.__all__) <= set(dir(hadronize)) and not hasattr(hadronize, "nothing")
    assert (ROOT / "hadronize/py.typed").exists()


def test_arguments():
    arena = "entrants games seats jobs move_time startup_time sprt luck_adjusted keep_going skip_broken executor record"
    for function, names in (
        (hadronize.play, f"players {RULES}"),
        (hadronize.new_match, f"seats state {RULES}"),
        (hadronize.run_arena, f"{arena} {RULES}"),
        (hadronize.bot, "kind game"),
        (hadronize.read_records, "path"),
        (hadronize.decisions, "source"),
        (
            hadronize.Mod,
            "about secret sealed settings memory cards zones seat_zones hears turn_start seats badges decks",
        ),
        (hadronize.Card, "name back text effect count before after when lasting numbers color symbol picture"),
        (hadronize.Card.variant, "self name numbers count"),
        (hadronize.ModContext.ask, "self seat text options default"),
        (hadronize.ModContext.ask_sealed, "self seats text options default"),
        (hadronize.ModContext.say, "self text"),
        (hadronize.Model.deal, "self state rng"),
        (hadronize.BaseGame.start, "self seats settings below"),
        (hadronize.BaseGame.play, "self state move below"),
        (check_game, "game settings mods"),
        (hadronize.win_chances, "state"),
        (hadronize.State.badge, "self name seat flavor"),
        (hadronize.State.after, "self observer flavor superposition"),
    ):
        assert set(inspect.signature(function).parameters) == words(names)


def test_fields():
    match = hadronize.play(["ev", "ev"], seed=1)
    for value, names in (
        (hadronize.State, "chambers scores superposition active turn target turn_limit"),
        (hadronize.Collapsed, "seat flavor"),
        (hadronize.Hadronized, "seat flavor count"),
        (hadronize.Tunneled, "from_ to flavor count"),
        (hadronize.Appeared, "seat superposition"),
        (hadronize.Added, "seat flavor count"),
        (hadronize.Removed, "seat flavor count"),
        (hadronize.Changed, "seat flavor to count"),
        (hadronize.Scored, "seat points"),
        (hadronize.Shifted, "superposition"),
        (hadronize.Ended, "winner"),
        (hadronize.Played, "seat card"),
        (hadronize.Moved, "card from_ to"),
        (hadronize.Badged, "name seat count flavor"),
        (hadronize.Modded, "mod action subject"),
        (hadronize.Question, "seat text options default card event"),
        (hadronize.ModContext, "start events below"),
        (match.timeline[0], "turn seat move chance events state hinted"),
        (match.result, "reason winner turns scores forfeited undos"),
    ):
        assert value._fields == tuple(names.split())
    assert words("state opening timeline result seed submit players model seat steps") <= set(dir(match))
    assert words("cards memory playable question badge beam scoring worth taking") <= set(dir(hadronize.State))
    assert words("state seat settings memory ask ask_sealed name draw say") <= set(dir(hadronize.ModContext))
    assert {name for name in dir(hadronize.BaseGame) if name[0] != "_"} == words(
        "seats settings start moves play winner describe"
    )
    assert words("timeline memory random model") <= set(dir(hadronize.Context))
    assert {name for name in dir(match.model) if name[0] != "_"} == words("seat moves deal step outcomes over winner")


def test_flags():
    root = typer.main.get_command(app)
    commands = {
        "": root,
        **root.commands,
        **{f"{name} new": root.commands[name].commands["new"] for name in ("bots", "mods")},
    }
    found = {
        name: {flag for each in command.params for flag in each.opts + each.secondary_opts if flag.startswith("-")}
        for name, command in commands.items()
    }
    table = f"{GAME_FLAGS} {LOOK} --player -p --shuffle {SCREEN} --record"
    assert found == {
        "": words(f"{table} --tutor --version --install-completion --show-completion"),
        "rules": words("--game --set --mod --preset --plain --theme --lang"),
        "bots": words("--game --plain --theme"),
        "mods": words(TOOL),
        "bots new": words("--game"),
        "mods new": set(),
        "resume": words(f"{LOOK} {SCREEN} --turn --pick --trust --tutor --no-tutor --bell --no-bell"),
        "replay": words(f"{LOOK} {SCREEN} --turn --pick"),
        "review": words(f"{LOOK} {SCREEN} --pick --all --player -p --trust"),
        "learn": words(f"--preset --plain --theme --lang {SCREEN}"),
        "puzzles": words(f"{LOOK} {SCREEN} --seats --list --seed -s --lines --game --rush"),
        "campaign": words(f"{LOOK} {SCREEN} --seed -s --tier --bot"),
        "daily": words(f"{LOOK} {SCREEN} --date"),
        "history": words(f"{LOOK} {SCREEN} --delete"),
        "stats": words(LOOK),
        "export": words("--lang"),
        "import": words("--lang"),
        "arena": words(
            f"{GAME_FLAGS} {TOOL} --games -n --seats --jobs -j --move-time --startup-time --keep-going"
            " --luck-adjusted --sprt --elo0 --elo1 --alpha --beta --record --resume"
            " --skip-broken --one-game --require --csv --html"
        ),
        "balance": words(f"{GAME_FLAGS} {TOOL} --games -n --seats --jobs -j --bot"),
        "host": words(f"{table} --guests --bind --port --bot-after --server --bell --no-bell"),
        "serve": words("--bind --port --public-url --site --trust-proxy --max-rooms --max-disk"),
        "web": words("--port --open --no-open --lang"),
        "join": words(f"{LOOK} {SCREEN} --player -p --watch --mod --patience --bell --no-bell"),
    }


def test_the_keys_of_the_arena():
    report = hadronize.run_arena([lambda state: -1, "ev"], games=2, sprt=True, luck_adjusted=True, jobs=1).as_dict()
    assert set(report) == words(
        "games seed seats draws entrants game settings mods best mean_turns wins_by_seat elo head_to_head sprt"
        " first_forfeit stopped put_out"
    )
    assert set(report["entrants"][0]) == words(
        "kind games wins win_rate ci95 forfeits luck_adjusted name first_failure"
    )
    assert set(report["entrants"][0]["luck_adjusted"]) == words("win_rate ci95")
    assert set(report["elo"]) == words("difference ci95")
    assert set(report["sprt"]) == words("elo0 elo1 alpha beta llr accepted")
    assert set(report["first_forfeit"]) == words("number seed entrants seat turn cause")


def test_the_keys_of_review_and_stats():
    review = json.loads(run("review", ROOT / "tests/fixtures/records-v1/unfinished.jsonl", "--json").stdout)
    assert set(review) == words("game seed turns chances moves players")
    assert set(review["moves"][0]) == words("turn seat move best loss grade win_chances moves basis noise state")
    assert set(review["players"][0]) == words("name kind start luck play own_play result accuracy")
    assert set(json.loads(run("stats", "--json").stdout)) == words(
        "finished shared wins draws helped house_ruled opponents by_rules accuracy luck"
    )
    run("-p", "Al:human", "-p", "Bo:bot", typed="q\n")
    assert set(json.loads(run("history", "--json").stdout)) == words(
        "number file date game house_rules players you reason winner scores turns accuracy luck"
    )
    assert set(json.loads(run("puzzles", "--list", 1, "--json").stdout)) == words("state best win_chances")


def test_the_keys_of_a_review_of_many_games_and_of_a_programs_request():
    review = json.loads(run("review", ROOT / "tests/fixtures/arena-1.jsonl", "--all", "--json").stdout)
    assert set(review) == words("player games moves mean_loss wrong_steals wrong_scoring worst")
    assert set(review["wrong_steals"]) == words("moves mean_loss share")
    assert set(review["worst"][0]) == words(
        "game seed turn seat move best loss grade win_chances moves basis noise state"
    )
    bot = program(
        "bot.py", "import sys\nfor line in sys.stdin:\n    open('asked', 'w').write(line)\n    print(0, flush=True)"
    )
    match = hadronize.play([bot, "ev"], seed=1)
    assert set(json.loads(Path("asked").read_text())) == words("game seat moves state history settings mods move_time")
    assert set(next(hadronize.decisions(match))) >= words(
        "game seed turn seat name kind entrant move won chambers_0_up"
    )


def test_the_keys_of_balance_the_campaign_the_mods_and_forced_wins():
    balance = json.loads(run("balance", "--mod", "bosons", "--bot", "dogpile", "-n", 40, "-j", 1, "--json").stdout)
    assert set(balance) == words(
        "game settings mods seed bot games seats cards seat_leads turns shortest longest draws random_wins"
        " random_cards_wins"
    )
    assert set(balance["cards"][0]) == words("name held played plays adds gifts verdicts")
    assert set(balance["turns"]) == words("value low high")
    campaign = {
        line["type"]: set(line) for line in lines_of(run("campaign", "--bot", "dogpile", "-s", 3, "--json").stdout)
    }
    assert campaign["pick"] == words("type offer pick")
    assert campaign["result"] == words("type table rivals won points best_turn")
    assert campaign["run"] == words("type seed tier won score wins lives best_turn build")
    assert set(lines_of(run("mods", "--json").stdout)[0]) == words("type name about from problem")
    puzzle = json.loads(run("puzzles", "--lines", "--list", 1, "-s", 1, "--json").stdout)
    assert (set(puzzle), set(puzzle["line"][0])) == (words("state rating line"), words("seat move"))


def test_the_groups_of_entry_points():
    assert (registry.MODS_GROUP, registry.GAMES_GROUP) == ("hadronize.mods", "hadronize.games")


def test_the_environments():
    pytest.importorskip("pettingzoo")
    from hadronize import rl

    assert {name: set(inspect.signature(getattr(rl, name)).parameters) for name in rl.__all__} == {
        "env": words("game seats settings mods render_mode"),
        "vector_env": words("num_envs opponents settings"),
        "as_bot": words("policy game"),
    }


def test_versions():
    """The fixtures pin the record's keys, and tests/net/test_protocol.py the protocol's."""
    assert (record.VERSION, protocol.VERSION) == (4, 1)
