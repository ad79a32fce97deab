"""The table as data, for the page."""

from collections.abc import Iterator

from hadronize.core.match import Turn
from hadronize.core.rules import Json, event_name
from hadronize.core.text import first_fitting
from hadronize.games.cards import faces
from hadronize.games.hadronize import words
from hadronize.games.hadronize.drawing.animation import animate
from hadronize.games.hadronize.drawing.captions import caption
from hadronize.games.hadronize.drawing.moment import Moment
from hadronize.games.hadronize.events import Hadronized
from hadronize.games.hadronize.preview import outcome
from hadronize.games.hadronize.rules import WORDS
from hadronize.games.hadronize.state import State
from hadronize.games.page import PageBoard
from hadronize.games.view import Picture
from hadronize.mods.events import Played


class HadronizePageBoard(PageBoard[State]):
    def picture(self, picture: Picture) -> Json:
        moment = Moment(self.view, picture)
        return {
            "kind": "hadronize",
            "flavors": WORDS,
            "possible": moment.possible,
            "settled": moment.flavor if moment.settled else None,
            "active": None if moment.over else moment.before.active,
            "observer": moment.observer if moment.beat else None,
            "target": moment.state.target,
            "caption": list(filter(None, caption(moment, 60))),
            "chambers": [self._chamber(moment, seat) for seat in self.view.order],
        }

    def beats(self, start: Picture, turn: Turn[State], shown: int) -> Iterator[Json]:
        for state, beat, seconds, index in animate(
            self.rules, start.state, turn, by_person=turn.seat in self.view.people
        ):
            if index < shown:
                continue
            event = {"name": event_name(beat.event), **beat.event._asdict()} if beat.event else {}
            title = ""
            if isinstance(beat.event, Hadronized):
                title = f"{words.hadron_name(beat.event.count)} +{beat.event.count}"
            elif isinstance(beat.event, Played):
                event["text"] = self.view.worded(faces(self.view)[beat.event.card].text)
            yield {
                "kind": beat.kind,
                "seconds": seconds,
                "board": self.picture(Picture(state, start.past, beat=beat)),
                "event": event | {"title": title},
                "next": state.turn != turn.turn,
            }

    def keys(self, state: State) -> dict[str, int]:
        return {str(self.view.key(seat)): seat for seat in self.view.order}

    def _chamber(self, moment: Moment, seat: int) -> Json:
        view, state = self.view, moment.state
        open_to = not moment.settled and not (moment.beat and seat != moment.observer)
        return {
            "seat": seat,
            "counts": state.chambers[seat],
            "held": words.holding(state.chambers[seat]),
            "score": state.scores[seat],
            "pips": [{"flavor": flavor, "joined": joined} for flavor, joined in moment.pips(seat)[: state.target]],
            "threat": seat in moment.threats,
            "cards": state.cards("hand", seat),
            "lead": words.if_observing(view, seat),
            "outcomes": [self._outcome(moment, seat, index) for index in range(len(moment.possible) if open_to else 0)],
            "chance": moment.chance(seat) if moment.chances else None,
            "best": moment.is_best(seat),
        }

    def _outcome(self, moment: Moment, seat: int, index: int) -> Json:
        flavor, before = moment.possible[index], moment.before
        ahead = outcome(self.rules, before, seat, flavor)
        forms = words.labels(ahead, before.active, self.view.key)
        return {
            "flavor": flavor,
            "label": first_fitting(10, *forms),
            "sentence": words.outcome_sentence(ahead, before.active, self.view),
            "chance": moment.chances[seat][index] if moment.chances else None,
        }
