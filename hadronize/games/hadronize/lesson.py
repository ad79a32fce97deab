"""The lesson: six moments from one game against Bohr."""

from hadronize.core.game import LessonStep
from hadronize.games.hadronize.state import FLAVORS, State

YOU, BOHR = 0, 1
INITIALS = "udsctb"


def _position(quark: str, yours: str, bohrs: str, scores: tuple[int, int]) -> State:
    """Flavors go by their initials."""
    chambers = tuple(tuple(map(held.count, INITIALS)) for held in (yours, bohrs))
    return State(chambers, scores, tuple(FLAVORS[INITIALS.index(initial)] for initial in quark))


FIRST_FLAVOR = (0, 0, 1, 2)  # The quark collapses to the first that is listed. The next quark is never shown.

STEPS = (
    LessonStep(
        "Score",
        _position("uds", "uuds", "ccct", (0, 0)),
        "A new quark will turn out up, down or strange, and you pick who observes it. You hold all three flavors,"
        " so it is sure to match. Pick yourself: 1.",
        YOU,
        "Bohr holds none of those three, so the quark would just stay with Bohr. A match in your own chamber scores."
        " Pick 1.",
        FIRST_FLAVOR,
        "It was up, and joined your two. A match in your own chamber scores 1 for each quark: 3 points."
        " The first to 10 wins.",
    ),
    LessonStep(
        "Steal",
        _position("ctb", "ds", "ccctb", (3, 0)),
        "This quark matches nothing of yours, but Bohr holds all three. A match in a rival's chamber sends the"
        " whole pile to you. Who should observe it?",
        BOHR,
        "You hold no charm, top or bottom, so it would only stay with you. Bohr's chamber says steal three times.",
        FIRST_FLAVOR,
        "You stole 4 charm. They are not points yet: they score when a charm matches them in your own chamber.",
    ),
    LessonStep(
        "Miss",
        _position("uds", "cccc", "tb", (3, 2)),
        "This time nobody has a match, so the quark will stay with whoever observes it. Who should get it?",
        YOU,
        "That would be a gift: one more flavor that Bohr could match later. Keep it for yourself.",
        FIRST_FLAVOR,
        "With no match, it stays. The more flavors you hold, the likelier your next match is.",
    ),
    LessonStep(
        "Read the odds",
        _position("tbu", "ucccc", "ttbb", (3, 4)),
        "The three flavors are equally likely, and each lit cell says what would happen there. Count the chances"
        " in both chambers. Which is better?",
        BOHR,
        "Your chamber scores only 1 time in 3, and only 2. Bohr's gives a steal of 3, 2 times in 3.",
        FIRST_FLAVOR,
        "2 chances in 3 beat 1 in 3. And a steal counts twice, since what you gain, Bohr loses.",
    ),
    LessonStep(
        "Stop a rival",
        _position("sdu", "udcccc", "ssddu", (6, 8)),
        "Bohr has 8 points, so any match would win. You could score 2 here. Is that the best that you can do?",
        BOHR,
        "Scoring 2 does not get you to 10, and leaves Bohr three flavors to win with. Take one of them away.",
        FIRST_FLAVOR,
        "Bohr has one way fewer to win. When a rival's chamber says can win next, think of a steal first.",
    ),
    LessonStep(
        "Win",
        _position("cst", "udsssccccttt", "ddut", (6, 8)),
        "Bohr missed. You have 6 points, and piles that you stole. Finish it.",
        YOU,
        "There is no need to steal now: each of the three flavors takes you to 10 in your own chamber.",
        FIRST_FLAVOR,
        "You win, and that is the whole game. In a real one, h gives a hint and ? shows the rules.",
    ),
)
