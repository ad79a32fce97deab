"""What a picture implies: which flavors are lit, whom the quark is aimed at, and what each player has made."""

from functools import cached_property
from itertools import takewhile

from hadronize.core.cards import FIRST_CARD
from hadronize.core.language import tr
from hadronize.draw.motion import ease_out, phase
from hadronize.games.cards import Option, asked
from hadronize.games.hadronize.drawing.animation import Beat, while_asking
from hadronize.games.hadronize.events import Hadronized, Scored
from hadronize.games.hadronize.preview import Outcome, could_win, outcome
from hadronize.games.hadronize.state import PER_QUARK, Flavor, State
from hadronize.games.hadronize.words import pile_worth
from hadronize.games.view import Picture, Spot, View
from hadronize.mods.events import Answered, Badged, Played


def badges_on(state: State, seat: int, flavor: Flavor | None) -> list[Badged]:
    """The badges on one of a seat's piles, or with no flavor, on the seat itself."""
    return [badge for badge in state.extras.badges if (badge.seat, badge.flavor) == (seat, flavor)]


class Moment:
    def __init__(self, view: View[State], picture: Picture) -> None:
        self.answer: int | None = None  # The answer that is pointed at, while a person here answers a question.
        if picture.state.question and not picture.beat:
            self.answer = picture.cursor
            picture = picture._replace(beat=while_asking(picture.state, picture.past), cursor=None)
        self.view, self.picture, self.progress = view, picture, picture.progress
        self.state: State = picture.state
        self.beat: Beat | None = picture.beat
        self.before = self.beat.before if self.beat else self.state
        self.kind = self.beat.kind if self.beat else None
        self.over = not self.beat and view.rules.over(self.before)
        self.is_picking = not self.beat and picture.cursor is not None
        self.quark, pointed = (0, None) if picture.cursor is None else divmod(picture.cursor, PER_QUARK)
        self.advice = None if self.beat else picture.advice  # A question's figures have no place on the table.
        if self.advice and pointed is None:
            self.quark = next(move for move in self.advice.ranked if move < FIRST_CARD) // PER_QUARK
        self.quark = self.beat.quark if self.beat else self.quark  # The quark in hand.
        self.possible = () if self.over else tuple(sorted(self.before.beam[self.quark]))
        self.settled = self.kind not in (None, "pick", "spin", "appear")
        self.observer = self.beat.observer if self.beat and self.kind != "appear" else pointed
        self.threats = frozenset() if view.rules.over(self.before) else could_win(view.rules, self.before)

    def move(self, observer: int) -> int:
        """The move that has that seat observe the quark in hand."""
        return PER_QUARK * self.quark + observer

    def outcome(self, observer: int, flavor: Flavor) -> Outcome | None:
        return outcome(self.view.rules, self.before, self.move(observer), flavor)

    def pile_worth(self, seat: int, flavor: Flavor) -> int:
        """The worth that is shown, or 0. With lasting cards it takes a preview, so a moving pile shows none."""
        if not self.state.extras.in_play(seat):
            return pile_worth(self.view.rules, self.state, seat, flavor)
        is_at_rest = self.state.chambers[seat][flavor] == self.before.chambers[seat][flavor]
        return pile_worth(self.view.rules, self.before, seat, flavor) if is_at_rest else 0

    @cached_property
    def options(self) -> list[Option]:
        """The options of the question that a person here is answering."""
        question = None if self.answer is None else asked(self.view, self.state)
        return question.options if question else []

    @cached_property
    def spot(self) -> Spot | None:
        """The place on the board of the answer that is pointed at."""
        return next((option.spot for option in self.options if option.move == self.answer), None)

    @property
    def pointed_seat(self) -> int | None:
        """The observer, or the player who is the answer that is pointed at."""
        return self.spot.seat if self.spot and self.spot.column is None else self.observer

    @cached_property
    def chain(self) -> list[Played]:
        """The card that is on show, after the cards that it answers."""
        if not self.beat or not isinstance(self.beat.event, Played):
            return []
        past, asking = self.picture.past, self.kind == "ask"
        earlier = past[-1].events if asking and past else (*self.beat.done, self.beat.event)
        run = list(takewhile(lambda event: isinstance(event, Played | Answered), reversed(earlier)))
        chain = []
        for event, before in zip(run, [*run[1:], None], strict=True):
            if isinstance(event, Played):
                chain.append(event)
                if not (isinstance(before, Answered) and before.answer == event.card):  # It answered nothing.
                    break
        return chain[::-1]

    @property
    def fired(self) -> tuple[str, str, str]:
        """The lasting card that is firing, the points that it brings, and the turn's total so far. Any may be empty."""
        if not self.beat or self.kind != "fire":
            return "", "", ""
        if not isinstance(event := self.beat.event, Scored):
            return self.beat.fired, "", ""
        total = self.state.scores[event.seat] - self.before.scores[event.seat]
        so_far = tr("{points} this turn", points=total) if total > event.points > 0 else ""
        return self.beat.fired, f"{event.points:+}", so_far

    @cached_property
    def flavor(self) -> Flavor | None:
        """The flavor that the spin is passing, or has settled on."""
        beat = self.beat
        if not beat or (self.kind != "spin" and not self.settled):
            return None
        if self.kind in ("drop", "steal", "fuse", "bank", "rest") and hasattr(beat.event, "flavor"):
            return Flavor(beat.event.flavor)  # A mod may move another than the new quark's.
        if self.settled or beat.flavor not in self.possible:
            return beat.flavor
        steps = 11 if beat.suspense else 4
        to_go = steps - int(ease_out(phase(self.progress, 0, 0.9)) * steps)
        return Flavor(self.possible[(self.possible.index(beat.flavor) - to_go) % 3])

    @property
    def lit(self) -> tuple[Flavor, ...]:
        return (self.flavor,) if self.settled and self.flavor is not None else self.possible

    def flavor_chance(self, observer: int, flavor: Flavor) -> float | None:
        """After a hint under the standard rules: the mover's chance to win, after that outcome."""
        if not (self.advice and self.advice.outcomes):
            return None
        return self.advice.outcomes[observer][self.state.superposition.index(flavor)][self.state.active]

    def pips(self, seat: int) -> list[tuple[Flavor | None, bool]]:
        """Each point's flavor, if that is known, and whether it was scored together with the one before."""
        made = [(each.flavor, self.state.worth(each.count)) for each in self.hadrons[seat]]
        if self.beat and self.banked_points and self.beat.event.seat == seat:
            made.append((self.beat.event.flavor, self.banked_points))
        known = [(flavor, index > 0) for flavor, points in made for index in range(points)]
        score = self.score(seat)
        return [*[(None, False)] * (score - len(known)), *known][:score]

    @cached_property
    def hadrons(self) -> list[list[Hadronized]]:
        """Each seat's hadrons so far."""
        events = [event for turn in self.picture.past for event in turn.events if isinstance(event, Hadronized)]
        if self.beat:
            events += [event for event in self.beat.done if isinstance(event, Hadronized)]
        return [[event for event in events if event.seat == seat] for seat in range(len(self.state.scores))]

    @property
    def banked_points(self) -> int:
        """The points so far of a hadron that is being banked."""
        points = self.state.worth(self.beat.event.count) if self.beat and self.kind == "bank" else 0
        return round(points * phase(self.progress, 0.5, 0.9))

    def score(self, seat: int) -> int:
        banking = self.beat and self.banked_points and self.beat.event.seat == seat
        return self.state.scores[seat] + (self.banked_points if banking else 0)
