"""What one picture comes to: which flavors are lit, whom the quark is aimed at, and what each player has made."""

from functools import cached_property

from hadronize.draw.motion import ease_out, phase
from hadronize.games.hadronize.drawing.animation import Beat, while_asking
from hadronize.games.hadronize.events import Hadronized
from hadronize.games.hadronize.expert import COACH
from hadronize.games.hadronize.preview import could_win
from hadronize.games.hadronize.state import Flavor, State
from hadronize.games.view import Picture, View


class Moment:
    def __init__(self, view: View[State], picture: Picture) -> None:
        if picture.state.question and not picture.beat:
            picture = picture._replace(beat=while_asking(picture.state, picture.past[-1]))
        self.view, self.picture, self.progress = view, picture, picture.progress
        self.state: State = picture.state
        self.beat: Beat | None = picture.beat
        self.before = self.beat.before if self.beat else self.state
        self.kind = self.beat.kind if self.beat else None
        self.over = not self.beat and view.rules.over(self.before)
        self.possible = () if self.over else tuple(sorted(self.before.superposition))
        self.settled = self.kind not in (None, "pick", "spin", "appear")
        self.observer = self.beat.observer if self.beat and self.kind != "appear" else picture.cursor
        self.threats = frozenset() if view.rules.over(self.before) else could_win(view.rules, self.before)

    @cached_property
    def flavor(self) -> Flavor | None:
        """The one that the spin is passing, or has settled on."""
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

    @cached_property
    def chances(self) -> dict[int, list[float]]:
        """After a hint: the mover's chance to win, by observer, for each possible flavor in order."""
        if not self.picture.hinted:
            return {}
        outcomes = COACH.outcomes(self.state._replace(superposition=self.possible))
        return {observer: [row[self.state.active] for row in rows] for observer, rows in outcomes.items()}

    def chance(self, seat: int) -> float:
        """After a hint: the mover's chance to win, if that seat observes."""
        return sum(self.chances[seat]) / 3

    def is_best(self, seat: int) -> bool:
        return bool(self.chances) and seat == COACH.best(self.state)[0]

    def pips(self, seat: int) -> list[tuple[Flavor | None, bool]]:
        """Each point's flavor, if that is known, and whether it was scored together with the one before."""
        known = [(made.flavor, index > 0) for made in self.hadrons[seat] for index in range(made.count)]
        score = self.score(seat)
        return [*[(None, False)] * (score - len(known)), *known][:score]

    @cached_property
    def hadrons(self) -> list[list[Hadronized]]:
        """By seat. One that is being banked counts as far as it has arrived."""
        events = [event for turn in self.picture.past for event in turn.events if isinstance(event, Hadronized)]
        if self.beat:
            events += [event for event in self.beat.done if isinstance(event, Hadronized)]
            if self.arrived:
                events.append(self.beat.event._replace(count=self.arrived))
        return [[event for event in events if event.seat == seat] for seat in range(len(self.state.scores))]

    @property
    def arrived(self) -> int:
        return round(self.beat.event.count * phase(self.progress, 0.5, 0.9)) if self.beat and self.kind == "bank" else 0

    def score(self, seat: int) -> int:
        banking = self.beat and self.arrived and self.beat.event.seat == seat
        return self.state.scores[seat] + (self.arrived if banking else 0)
