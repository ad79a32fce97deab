import os
import signal
import subprocess
import sys

import pytest

import hadronize
from hadronize import BadInput
from hadronize.games.view import make_view
from hadronize.terminal.plain.moves import read_move
from tests.forking import COMMAND
from tests.helpers import lines_of, posix_only, record_text, run, until

BOTS = ("-s", "8", "-p", "p0:bot", "-p", "p1:bot", "-p", "p2:bot")
ALICE = ("--seed", 12345, "--player", "Alice:human", "--player", "Bob:bot")


def test_a_bot_game_in_words_and_json():
    assert "p0 won in 25 turns!" in run(*BOTS).stdout
    done = run(*BOTS, "--json")
    assert (done.stdout, done.stderr) == (record_text(hadronize.play(["ev"] * 3, seed=8)), "")


def test_typed_moves_ask_again_until_they_are_clear():
    done = run(*ALICE, typed="\ufeffBOB\r\n\n0\nwho\n?\n me \nq\n")
    assert "Turn 1: Alice made Bob observe top and stole 3." in done.stdout
    assert "Turn 3: Alice observed" in done.stdout and "Turn 5" not in done.stdout
    assert "Examples" in done.stdout and done.stdout.isascii() and "hadronize resume" in done.stderr


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("2", 1), ("ME", 1), ("Q", 2), ("h", "hint"), ("han", 0), ("zoe\u0308", 4), ("quit", "quit")],
    ids=ascii,
)
def test_the_order_in_which_a_line_is_read(typed, meant):
    match = hadronize.new_match(5)
    players = tuple(
        player._replace(name=name)
        for player, name in zip(match.table.players, ["Hannah", "Me", "q", "Harry", "Zoë"], strict=True)
    )
    view = make_view(match.table._replace(players=players), match.rules)
    assert read_move(typed, view, match.state) == meant
    with pytest.raises(BadInput, match="Hannah or Harry"):
        read_move("ha", view, match.state)


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        (("-s", "-1"), "'-1' is not a seed"),
        (("-s", ""), "'' is not a seed"),
        (("-p", "Al", "-p", "Bo:bot"), "'Al' has no kind"),
        (("-p", "Al:humna", "-p", "Bo:bot"), "Did you mean 'human'"),
        (("-p", "Al:bot", "-p", "AL:bot"), "'AL' is taken"),
        (("-p", "[/]:bot"), "2 to 6 players, not 1"),
        (("-p", "a:ev", "-p", "b:bot", "--game", "dreidel"), "Dreidel has no kind 'ev'"),
        (("--game", "blackhole"), "Did you mean 'black-hole'"),
        (("--set", "target"), "KEY=VALUE"),
        (("--speed", "\x1b[2J"), "instant"),
        (("--\x1b[2J",), "No such option"),
        (("--plain", "--json"), "do not go together"),
        (("-s", "1", "arena", "ev", "rng"), "--seed cannot come before 'arena'"),
        (("arena", "human", "ev"), "only bots"),
        (("replay", "nowhere.jsonl"), "Cannot read"),
        (("join", "example.org"), "HOST:PORT/CODE"),
        ((), "-p You:human"),
    ],
    ids=ascii,
)
def test_refusals(arguments, told, home):
    done = run(*arguments, code=2)
    assert told in done.stderr and "\x1b" not in done.stderr and not home.exists()


def test_names_are_shown_as_typed_in_any_encoding():
    table = ("-s", 1, "-p", "[bot] 量子:bot", "-p", "[/]:bot")
    assert "1. [bot] 量子 (ev), 2. [/] (ev)" in run(*table).stdout
    assert "1. [bot] ???? (ev)" in run(*table, env={"PYTHONIOENCODING": "cp1252"}).stdout
    assert run(*table, "--json").stdout.isascii()


def test_shuffle_keeps_the_deal():
    table = ("-s", 3, *(f"-p{name}:bot" for name in "abcdef"), "--json")
    plain, shuffled = (lines_of(run(*table, *flags).stdout)[0] for flags in ((), ("--shuffle",)))
    assert plain["state"] == shuffled["state"] and plain["players"] != shuffled["players"]


def test_input_that_ends_mid_game():
    assert "input ended" in run(*ALICE, typed="1\n", code=1).stderr


@posix_only
def test_ctrl_c(start):
    game = start(*ALICE, "--json")
    until(lambda: game.out)  # Each line is flushed, or this would never come.
    game.process.send_signal(signal.SIGINT)
    assert "saved" in game.wait(130).err


@pytest.mark.parametrize("arguments", [BOTS, (*BOTS, "--json"), ("--help",)])
def test_a_closed_pipe_is_quiet(arguments):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*COMMAND, *arguments], stdin=subprocess.DEVNULL, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (0, b"")


def test_the_set_up_flow_line_by_line():
    answers = [
        "2",
        "1.5",
        "77",
        "9",
        "3",
        "Zoë",
        "",
        "zoë",
        "",
        "expert",
        "",
        "dogpile",
        "yes",
        "15",
        "",
        "",
        "conf",
        "",
        "q",
    ]
    done = run("--json", typed="\n".join(answers) + "\n")
    start = lines_of(done.stdout)[0]
    assert [tuple(player.values()) for player in start["players"]] == [
        ("Zoë", "human"),
        ("Bohr", "expert"),
        ("Curie", "dogpile"),
    ]
    assert (start["seed"], start["settings"], start["mods"]) == (77, {"target": 15}, ["confinement"])
    assert all(part in done.stderr for part in ("not a seed", "2 to 6", "is taken", "hadronize -s 77 -p"))
    assert lines_of(run("--json", typed="resume\nq\n").stdout)[0] == start
    assert lines_of(run("--json", typed="dreidel\n\nshort\nq\n").stdout)[0]["settings"] == {"gelt": 5}


def test_help_version_and_completion():
    assert "Examples:" in run("-h").stdout
    assert run("--version").stdout == f"hadronize {hadronize.__version__}\n"
    for words, wanted in (
        ("hadronize re", {"resume", "replay", "review"}),
        ("hadronize arena ex", {"expert"}),
        ("hadronize --game d", {"dreidel"}),
    ):
        asking = {"_HADRONIZE_COMPLETE": "complete_bash", "COMP_WORDS": words, "COMP_CWORD": str(words.count(" "))}
        assert set(run(env=asking).stdout.split()) == wanted


@pytest.mark.parametrize(
    ("code", "heavy"),
    [
        ("import hadronize", "typer rich questionary prompt_toolkit websockets aiohttp multiprocessing numpy"),
        (
            f"from hadronize.cli import app; app({list(BOTS)}, standalone_mode=False)",
            "questionary prompt_toolkit websockets aiohttp platformdirs numpy",
        ),
    ],
)
def test_heavy_imports_wait(code, heavy):
    check = f"{code}; import sys; sys.exit(' '.join(set({heavy.split()}) & set(sys.modules)) or 0)"
    done = subprocess.run([sys.executable, "-c", check], stdin=subprocess.DEVNULL, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")


def test_the_help_cuts_no_commands_summary_short():
    summaries = run("--help").stdout.partition("Commands:")[2]
    assert "daily" in summaries and "..." not in summaries


def test_a_game_of_bots_starts_without_loading_what_it_does_not_use():
    timed = run("-s", 8, "-p", "a:bot", "-p", "b:bot", env={"PYTHONPROFILEIMPORTTIME": "1"}).stderr
    loaded = {line.rpartition("|")[2].strip() for line in timed.splitlines()}
    heavy = {"numpy", "rich", "prompt_toolkit", "aiohttp", "websockets", "logging", "hadronize.coach"}
    assert "hadronize.core.match" in loaded and not heavy & loaded
