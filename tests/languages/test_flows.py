"""From the home menu to a review, and every kind of practice, in the made-up language."""

import re
from contextlib import closing

import pytest

from hadronize.app.home import Home
from hadronize.app.playing import Start
from hadronize.app.setup import with_preset
from hadronize.core.advice import Advice, Basis
from hadronize.core.match import Match
from hadronize.core.table import Player, Table
from hadronize.core.text import Text
from hadronize.games import DEFAULT
from hadronize.games.view import make_view
from hadronize.plugins.mods import load_rules
from hadronize.present.frontend import Frontend
from hadronize.present.hints import hint_lines, tutors_words
from hadronize.present.manual import cards_text
from hadronize.present.review import Reviewer, look_over
from hadronize.present.scenes import Action, Back, Chart, Field, Menu, Reply, TableScene
from hadronize.present.sharing import links_text, side_by_side
from hadronize.store.links import CHALLENGE, make_link
from hadronize.store.preferences import last_table
from tests.helpers import run
from tests.languages.made_up import translated, untranslated

MODS = " ".join(DEFAULT.effects.bundled).replace("-", " ")
KINDS = " ".join([*DEFAULT.kinds, "human", "bot"])
CUSTOM = "More games", "Custom game"
UP, DOWN, RIGHT, HOME = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[H"
COMMANDS = "me help hint undo cards settings quit"
VALUES = "standard pairs open secret ordered shuffled"  # Of settings, as they are typed.


def english_in(text, allowed=""):
    """A command to copy stays as it is typed."""
    return untranslated(re.sub(r"hadronize -.*", "", text), allowed)


def words_of(value):
    """All that a scene, or a part of one, gives to read."""
    if isinstance(value, Text | str):
        return getattr(value, "plain", value)
    if isinstance(value, Menu):
        value = value.question, [choice._replace(group="") for choice in value.choices], value.lead, value.problem
    elif isinstance(value, Chart):
        value = value.heading, value.axis
    elif isinstance(value, TableScene):
        value = value.title, value.caption, value.told, value.reply, value.highlights, tuple(value.commands.values())
    return "\n".join(map(words_of, value)) if isinstance(value, tuple | list) else ""


class Reader(Frontend):
    """A person who follows a flow, and keeps every word of it."""

    has_shell, has_board = True, False

    def __init__(self):
        self.read = []

    def note(self, text):
        self.read.append(text)

    def print(self, blocks):
        self.read.append(words_of(blocks))

    def follow(self, flow, *answers):
        """A choice goes by its English label, or by its index. Returns the scene after the last answer."""
        with closing(flow):
            scene = next(flow)
            for answer in answers:
                self.read.append(words_of(scene))
                if isinstance(scene, Menu) and isinstance(answer, str):
                    answer = [choice.label for choice in scene.choices].index(translated(answer))
                scene = flow.throw(Back) if answer is Back else flow.send(Reply(Action.CHOOSE, answer))
            self.read.append(words_of(scene))
            return scene

    def from_home(self, *answers):
        return self.follow(Home(self, Table(DEFAULT, seed=None), Start()).run(), *answers)


def played(*names):
    table = Table(DEFAULT, tuple(Player(name, "ev" if seat else "human") for seat, name in enumerate(names)), 3)
    match = Match(table, table.unmodded_rules())
    while not match.result:
        match.submit(1)
    return match


def test_the_menus_that_lay_a_table(made_up):
    reader = Reader()
    reader.from_home("Quick game", "Other rules", "High energy", "Expert")
    reader.from_home("Last table again", "The same house rules")
    reader.from_home("Resume", 0)
    reader.from_home("More games", "Dreidel", "Quick game", "Standard")
    reader.from_home("More games", "Black Hole", "Quick game", "Easy")
    reader.from_home("Puzzles", Back, "Learn", "Rules", 0)
    reader.from_home("Play with friends", Back, "Your games", "Stats")
    rules = [0, 1]  # Random seats, and the target.
    reader.from_home(*CUSTOM, "Al, 1", "Al", 0, "Choose each", "your own", "x.py", Back, 1, rules, "0", "5", "x", "")
    assert not english_in("\n".join(reader.read), f"{MODS} {KINDS} {VALUES} back")


def test_the_offered_name_and_seed_are_stored_as_in_english(made_up):
    reader = Reader()
    assert reader.from_home(*CUSTOM).default == translated("You")
    assert isinstance(reader.from_home(*CUSTOM, f"You, {translated('You')}"), Field)
    for typed in ("", translated("You"), "You"):
        assert isinstance(reader.from_home(*CUSTOM, typed, 0, "Easy", [], ""), TableScene)
        assert last_table().players[0] == ("You", "human")


def test_a_review_in_words_and_a_challenge(made_up):
    match, reader = played("You", "Al", "Bo"), Reader()
    reviewer = Reviewer(match, make_view(match.table, match.rules, [0]))
    answers = "Turns", "Whole review", "Mistakes", 0, Back, "Play on from a turn", "0"
    reader.follow(look_over(reviewer, reader), *answers)
    scene = reviewer.scene()
    reader.print([scene.note, scene.scale, scene.summary, tuple(scene.commands.values())])
    reader.print(side_by_side(match, make_link(CHALLENGE, played("Cy", "Al", "Bo"), 0, match.seed)))
    reader.print(links_text(match, reviewer.view))
    assert not english_in(re.sub(r"#\S+", "", "\n".join(reader.read)))


@pytest.mark.parametrize("basis", [Basis.SEARCH, Basis.EXACT])
def test_the_coachs_words_and_where_the_cards_are(made_up, basis):
    table = with_preset(Table(DEFAULT, (Player("You", "human"), Player("Al", "ev")), 1), DEFAULT.presets["cards"])
    match = Match(table, load_rules(table))
    view, state = make_view(table, match.rules, [0]), match.state
    first, second, *_ = moves = match.rules.moves(state)
    advice = Advice(0, dict.fromkeys(moves, (0.2, 0.8)) | {first: (0.7, 0.3)}, first, basis)
    lines = *hint_lines(view, state, advice), *tutors_words(view, state, advice, second), *cards_text(view, state)
    assert not english_in(words_of(lines))


@pytest.mark.parametrize(
    ("arguments", "typed", "allowed"),
    [
        ("-s 5 --tutor -p You:human -p Bohr:ev", "u h 1 u ? " + "2 " * 12, f"{COMMANDS} human ev"),
        ("-s 2 --preset cards -p You:human -p Bohr:ev", "1 1 1 ? q", f"{COMMANDS} human ev {MODS} {VALUES}"),
        ("-s 1", "2 3 . 1 . 1 Al 2 2 . . . . . 2 2 1 q", f"me {MODS} {KINDS} {VALUES}"),
        ("learn", "h u 2 1 2 1 2 2 1", "me"),
        ("puzzles -s 1", "h u 1 2 1", "me"),
        ("puzzles -s 1 --lines", "1", f"me {MODS} {VALUES}"),
        ("puzzles -s 1 --rush", "1 " * 12, f"me {MODS} {VALUES}"),
        ("puzzles -s 1 --list 1 --lines", "", ""),
        ("daily --date 2026-02-01", "h u " + "1 " * 40, "me human expert"),
    ],
    ids=["tutor", "cards", "set-up", "lesson", "puzzles", "lines", "rush", "list", "daily"],
)
def test_playing_in_plain_text(made_up, arguments, typed, allowed):
    lines = typed.replace(" ", "\n").replace(".", "") + "\n"
    done = run(*arguments.split(), "--lang", made_up, typed=lines, code=None)
    assert done.returncode in (0, 1) and not english_in(done.stdout + done.stderr, allowed)


def test_the_home_menu_comes_back_in_the_new_language_and_leads_to_a_game_and_its_review(made_up, terminal):
    def shows(keys, english):
        shown = screen.press(keys, translated(english))
        assert not english_in(shown, "unicode"), shown
        return shown

    screen = terminal("-s", 5, "--speed", "instant", "--set", "target=1")
    screen.expect("Quick game")
    screen.press(UP + UP + "\r", "Language")
    shows(RIGHT + RIGHT, "Language")
    shows("\x1b", "More games")
    shows(HOME + DOWN + DOWN, "eight tables, three lives, and upgrades")  # The longest can be read whole.
    assert "…" not in shows(HOME + "\r", "Expert")
    shows("\r", "Who observes it?")
    assert "…" not in shows("1", "rematch")
    assert "…" not in shows("v", "Your chance to win")
