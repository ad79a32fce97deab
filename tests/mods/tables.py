"""Games with cards and questions."""

import random

import hadronize
from hadronize import Flavor, State
from hadronize.core.chance import Chance
from tests.helpers import ROOT, save_files, write

UP, DOWN, STRANGE, CHARM, TOP, BOTTOM = Flavor

# It uses every event, a zone of each kind, chance before a question, and questions for other seats.
EVERYTHING = """
    from hadronize import *

    def wild(event, state, context):
        me, flavor = context.seat, Flavor(context.below(6))
        yield Added(me, flavor, 2)
        rival = (me + 1) % len(state.scores)
        yield context.ask(rival, f"{context.name(me)} got {flavor.name.lower()}. And now?", {
            "remove": Removed(me, flavor, context.state.chambers[me][flavor]),
            "change": Changed(me, flavor, Flavor(5 - flavor)),
            "fine": Scored(me, -1),
            "shift": Shifted([5, 4, 3]),
        }, default=Scored(me, -1))
        yield Moved("wild", "discard", context.ask(me, "Put it where?", {"shelf": ("shelf", me), "box": "box"}))

    def start(state, context):
        yield Scored(1, 1)
        for seat in 2 * list(range(len(state.scores))):
            yield context.draw(seat)

    def after(event, state, context):
        if isinstance(event, Hadronized):
            context.memory["made"].append(event.count)
            yield context.draw(event.seat)
            if len(context.memory["made"]) == context.settings["hadrons"]:
                yield Ended(context.ask(event.seat, "Who wins?", {"I do": event.seat, "Nobody": None}))

    MOD = Mod(
        "All that a mod can do.",
        settings={"hadrons": Setting(6, range(1, 99), "the hadrons that end the game")},
        memory={"made": []},
        cards=[
            Card("wild", "Two quarks, at a price.", wild, count=9),
            Card("veto", "Stop a card.", lambda event, state, context: CANCEL, count=4, before=Played),
            Card("again", "Move again.", lambda e, s, c: e._replace(seat=c.seat), count=2, before=Appeared),
        ],
        zones=["box"],
        seat_zones=["shelf"],
    )
"""


def mod_sets():
    save_files(ROOT / "docs/mods.md")
    return {
        "bosons": ["bosons"],
        "everything": [write("everything.py", EVERYTHING)],
        "the manual's": ["shield.py", "cash_in.py", "neutrino.py", "afterglow.py"],
        "all together": ["steal-again", "bosons", "chain-reaction", "everything.py", "cash_in.py", "afterglow.py"],
    }


MOD_SETS = ["bosons", "everything", "the manual's", "all together"]


def at_random(seats, seed, mods=(), **rules):
    pick, match = random.Random(seed), hadronize.new_match(seats, seed=seed, mods=mods, **rules)
    while not match.result:
        match.submit(pick.choice(match.model.moves(match.state)))
    return match


class Zeros(Chance):
    def below(self, n):
        return 0

    def trio(self, n):
        return 0, 1, 2


class Position:
    """Seat 0 is to move, the hands are as given, and the quark collapses to up."""

    def __init__(self, hands, chambers=((1, 0, 0, 0, 0, 0), (2, 0, 0, 0, 0, 0)), mods=("bosons",), settings=None):
        self.rules = hadronize.new_match(len(hands), mods=mods, settings=settings).rules
        state = self.rules.holding(State(chambers, (0,) * len(hands), (UP, DOWN, TOP)), list(map(str.split, hands)))
        self.state, self.events = self.rules.begin_at(state, Zeros()), []

    def play(self, *moves):
        """Each move is an observer, a card's name, or an option's label."""
        for move in moves:
            if isinstance(move, str):
                move = self.state.question.options.index(move) if self.state.question else self.state.playable[move]
            self.state, events = self.rules.play(self.state, self.rules.check_move(self.state, move), Zeros())
            self.events += events
        return self.state


SECRET_TABLES = ["hands", "draft", "goal", "bid", "all"]


def secret_table(name):
    """The mods and settings of one of the SECRET_TABLES, as arguments for `new_match`."""
    save_files(ROOT / "docs/mods.md")
    hands = {"hands": "secret", "first_cards": 2}
    mods, settings = {
        "hands": (["bosons"], hands),
        "draft": (["bosons", "particle-zoo"], hands | {"draft_rounds": 1}),
        "goal": (["secret_goal.py"], {}),
        "bid": (["sealed_bid.py"], {}),
        "all": (["bosons", "secret_goal.py", "sealed_bid.py"], hands),
    }[name]
    return {"mods": mods, "settings": settings}
