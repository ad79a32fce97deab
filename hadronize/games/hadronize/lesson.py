"""The lesson: six moments from one game against Bohr, and three for each of the presets that add to it."""

from hadronize.core.game import LessonStep
from hadronize.core.language import N_
from hadronize.games.hadronize.state import FLAVORS, PAIRS, PER_QUARK, Energy, State, extend

YOU, BOHR = 0, 1
INITIALS = "udsctb"


def _position(quark: str, yours: str, bohrs: str, scores: tuple[int, int]) -> State:
    """A lesson's position, in which each flavor is written as its initial."""
    chambers = tuple(tuple(map(held.count, INITIALS)) for held in (yours, bohrs))
    return State(chambers, scores, tuple(FLAVORS[INITIALS.index(initial)] for initial in quark))


def _with_pairs(quarks: str, yours: str, bohrs: str, scores: tuple[int, int], target: int) -> State:
    first, *waiting = (_position(quark, yours, bohrs, scores) for quark in quarks.split())
    return extend(first._replace(target=target), Energy(tuple(each.superposition for each in waiting), PAIRS))


FIRST_FLAVOR = (0, 0, 1, 2)  # Draws that collapse the quark to its first flavor. The next quark is never shown.

WITH_A_CARD = (0, *FIRST_FLAVOR)  # The same draws, and one more for the first card of the deck.

STEPS = (
    LessonStep(
        N_("Score"),  # Translators: a lesson's title, as a verb.
        _position("uds", "uuds", "ccct", (0, 0)),
        N_(
            "A new quark will turn out up, down or strange, and you pick who observes it. You hold all three flavors,"
            " so it is sure to match. Pick yourself: 1."
        ),
        YOU,
        N_(
            "Bohr holds none of those three, so the quark would just stay with Bohr. A match in your own chamber"
            " scores. Pick 1."
        ),
        FIRST_FLAVOR,
        N_(
            "It was up, and joined your two. A match in your own chamber scores 1 for each quark: 3 points."
            " The first to 10 wins."
        ),
    ),
    LessonStep(
        N_("Steal"),  # Translators: a lesson's title, as a verb.
        _position("ctb", "ds", "ccctb", (3, 0)),
        N_(
            "This quark matches nothing of yours, but Bohr holds all three. A match in a rival's chamber sends the"
            " whole pile to you. Who should observe it?"
        ),
        BOHR,
        N_("You hold no charm, top or bottom, so it would only stay with you. Bohr's chamber says steal three times."),
        FIRST_FLAVOR,
        N_("You stole 4 charm. They are not points yet: they score when a charm matches them in your own chamber."),
    ),
    LessonStep(
        N_("Miss"),  # Translators: a lesson's title. The quark matches nothing.
        _position("uds", "cccc", "tb", (3, 2)),
        N_("This time nobody has a match, so the quark will stay with whoever observes it. Who should get it?"),
        YOU,
        N_("That would be a gift: one more flavor that Bohr could match later. Keep it for yourself."),
        FIRST_FLAVOR,
        N_("With no match, it stays. The more flavors you hold, the likelier your next match is."),
    ),
    LessonStep(
        N_("Read the odds"),
        _position("tbu", "ucccc", "ttbb", (3, 4)),
        N_(
            "The three flavors are equally likely, and each lit cell says what would happen there. Count the chances"
            " in both chambers. Which is better?"
        ),
        BOHR,
        N_("Your chamber scores only 1 time in 3, and only 2. Bohr's gives a steal of 3, 2 times in 3."),
        FIRST_FLAVOR,
        N_("2 chances in 3 beat 1 in 3. And a steal counts twice, since what you gain, Bohr loses."),
    ),
    LessonStep(
        N_("Stop a rival"),
        _position("sdu", "udcccc", "ssddu", (6, 8)),
        N_("Bohr has 8 points, so any match would win. You could score 2 here. Is that the best that you can do?"),
        BOHR,
        N_("Scoring 2 does not get you to 10, and leaves Bohr three flavors to win with. Take one of them away."),
        FIRST_FLAVOR,
        # Translators: "can win next" is the label on a chamber. Use the same words as there.
        N_("Bohr has one way fewer to win. When a rival's chamber says can win next, think of a steal first."),
    ),
    LessonStep(
        N_("Win"),  # Translators: a lesson's title, as a verb.
        _position("cst", "udsssccccttt", "ddut", (6, 8)),
        N_("Bohr missed. You have 6 points, and piles that you stole. Finish it."),
        YOU,
        N_("There is no need to steal now: each of the three flavors takes you to 10 in your own chamber."),
        FIRST_FLAVOR,
        # Translators: h and ? are keys.
        N_("You win, and that is the whole game. In a real one, h gives a hint and ? shows the rules."),
    ),
)

HIGH_ENERGY = (
    LessonStep(
        N_("Choose a quark"),
        _with_pairs("uds ctb ucb", "cctb", "ud", (0, 0), 25),
        N_(
            # Translators: b is typed as it is.
            "Three quarks are on offer now, and the second is sure to match yours. Take it: point at it, or press →,"
            " or in plain text type b first. Then pick yourself."
        ),
        PER_QUARK + YOU,
        N_("Only the second quark, charm, top or bottom, is sure to match. Take that one, and then pick yourself."),
        FIRST_FLAVOR,
        N_("The quarks that you leave wait for Bohr, so think about those too."),
    ),
    LessonStep(
        N_("Grow a pile"),
        _with_pairs("uds dsc tbc", "uttt", "ttbb", (3, 1), 25),
        N_(
            "A hadron now scores 1 for each pair in it, so big piles pay. Your 3 top are worth 6, and twice as many"
            " would be worth 21. Where can you get more?"
        ),
        2 * PER_QUARK + BOHR,
        N_("Bohr has 2 top, and only the third quark can be top. Take that one, and have Bohr observe it."),
        FIRST_FLAVOR,
        N_("You hold 6 top, which are worth 21. But Bohr can steal them back, and they would be 7."),
    ),
    LessonStep(
        N_("Cash in"),  # Translators: a lesson's title. A big pile is scored at last.
        _with_pairs("dsc tub sdb", "utttttt", "dbb", (4, 9), 25),
        N_("You need 21 more points. One of these quarks could score your pile, or let Bohr steal it. What now?"),
        PER_QUARK + YOU,
        N_("Only the second quark can be top. If you leave it, Bohr may take your pile with it. Observe it yourself."),
        FIRST_FLAVOR,
        N_("7 quarks make 21 pairs, and you win. Grow a pile for as long as you dare."),
    ),
)

CARDS = (
    LessonStep(
        N_("Play a card"),
        _with_pairs("cus", "ccc", "ddc", (0, 0), 30),
        N_(
            "This game starts with a draft of three cards, and a hadron scores 1 for each pair in it. You play"
            " cards before you pick. Play your graviton."
        ),
        YOU,
        N_("Play graviton, pull Bohr's charm to your own pile, and then pick yourself."),
        WITH_A_CARD,
        N_("5 quarks make 10 pairs. And each hadron of 3 or more earns you a card."),
        ("graviton",),
        (
            (
                "graviton",
                (),
                N_("Choose Bohr's charm, to make your own pile bigger. In a real game, Esc takes a card back."),
            ),
            ("{1}: charm", (), N_("Your charm was worth 6, and is worth 10 now. Pick yourself.")),
        ),
    ),
    LessonStep(
        N_("A lasting card"),
        _with_pairs("dsb", "t", "ddsb", (10, 3), 30),
        N_("A lasting card stays in play, and works by itself for the rest of the game. Play your magnet."),
        BOHR,
        N_("Play magnet first, and then steal from Bohr."),
        WITH_A_CARD,
        N_("The magnet brought a fourth. Bohr drew a card, as you will when you are stolen from with under two."),
        ("magnet",),
        (("magnet", (), N_("Now steal from Bohr.")),),
    ),
    LessonStep(
        N_("Answer with a card"),
        _with_pairs("tub", "ttt", "utttb", (10, 17), 30),
        N_("Some cards answer what happens, and you are asked when you can play one. Gluon answers a steal, so steal."),
        "gluon",
        N_("Have Bohr observe the quark, and then answer the steal with gluon."),
        WITH_A_CARD,
        N_("7 quarks scored 21 before Bohr could steal them back, and you win."),
        ("gluon",),
        ((BOHR, (0, 0), N_("You hold 7 top. Play gluon, to score them at once.")),),
    ),
)

CHAPTERS = {"duel": STEPS, "high-energy": HIGH_ENERGY, "cards": CARDS}
