"""The table as data, for the page."""

from collections.abc import Iterator

from hadronize.core.language import cache_by_language
from hadronize.core.match import Turn
from hadronize.core.rules import Json, event_name
from hadronize.core.text import first_fitting
from hadronize.games.cards import badge_text, faces
from hadronize.games.hadronize import words
from hadronize.games.hadronize.drawing.animation import animate
from hadronize.games.hadronize.drawing.captions import caption
from hadronize.games.hadronize.drawing.moment import Moment, badges_on
from hadronize.games.hadronize.events import Hadronized
from hadronize.games.hadronize.preview import Outcome, outcome
from hadronize.games.hadronize.state import FLAVORS, PAIRS, PER_QUARK, Flavor, State
from hadronize.games.page import PageBoard, card_data
from hadronize.games.view import Picture, View
from hadronize.mods.events import HAND, Moved

NO_WORTHS = (0,) * len(FLAVORS)


class HadronizePageBoard(PageBoard[State]):
    def __init__(self, view: View[State]) -> None:
        super().__init__(view)
        # A turn's beats show the same few chambers and previews again and again.
        self._contents = cache_by_language(4 * len(view.order))(self._make_contents)
        self._preview = cache_by_language(32)(self._make_preview)

    def picture(self, picture: Picture) -> Json:
        moment = Moment(self.view, picture)
        fired, points, total = moment.fired
        return {
            "kind": "hadronize",
            "flavors": tuple(map(words.flavor_name, FLAVORS)),
            "beam": [] if moment.over else [sorted(flavors) for flavors in moment.before.beam],
            "quark": moment.quark,
            "picking": moment.is_picking,
            "asking": moment.kind == "ask",
            "settled": moment.flavor if moment.settled else None,
            "active": None if moment.over else moment.before.active,
            "observer": moment.observer if moment.beat else None,
            "chain": [self._card(card) for card in [fired] * bool(fired) or [card for _, card in moment.chain[-3:]]],
            "gain": [points, total] if points else [],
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
                title = f"{words.hadron_name(beat.event.count)} +{state.worth(beat.event.count)}"
                event["big"] = words.is_big(state, beat.event.count)
            elif isinstance(beat.event, Moved) and isinstance(beat.event.to, tuple) and beat.event.to[0] == HAND:
                event |= {"face": self._card(beat.event.card), "seat": beat.event.to[1]}
            yield {
                "kind": beat.kind,
                "seconds": seconds,
                "board": self.picture(Picture(state, start.past, beat=beat)),
                "event": event | {"title": title},
                "next": state.turn != turn.turn,
            }

    def keys(self, state: State) -> dict[str, int]:
        return {str(self.view.key(seat)): seat for seat in self.view.order}

    def _card(self, name: str) -> Json:
        return card_data(self.view, faces(self.view)[name])

    def _tags(self, names: tuple[str, ...]) -> list[Json]:
        return [{key: card[key] for key in ("name", "hue", "symbol")} for card in map(self._card, names)]

    def _chamber(self, moment: Moment, seat: int) -> Json:
        state = moment.state
        open_to = not moment.settled and not (moment.beat and seat != moment.observer)
        worths = tuple(moment.pile_worth(seat, flavor) for flavor in FLAVORS) if state.scoring == PAIRS else NO_WORTHS
        return self._contents(state, seat, worths) | {
            "pips": [{"flavor": flavor, "joined": joined} for flavor, joined in moment.pips(seat)[: state.target]],
            "threat": seat in moment.threats,
            "outcomes": [
                [self._outcome(moment, PER_QUARK * quark + seat, flavor) for flavor in sorted(flavors)]
                if open_to and not moment.over and (quark == moment.quark or not moment.beat)
                else []
                for quark, flavors in enumerate(moment.before.beam)
            ],
            "hints": [
                {"figure": advice.figure(move), "best": move == advice.best}
                for move in range(seat, PER_QUARK * len(state.beam), PER_QUARK)
            ]
            if (advice := moment.advice)
            else [],
        }

    def _make_contents(self, state: State, seat: int, worths: tuple[int, ...]) -> Json:
        return {
            "seat": seat,
            "piles": [self._pile(state, seat, flavor, worths[flavor]) for flavor in FLAVORS],
            "held": words.holding(self.rules, state, seat),
            "score": state.scores[seat],
            "cards": self._tags(state.cards("hand", seat)),
            "in_play": self._tags(state.extras.in_play(seat)),
            "badges": self._badges(state, seat, None),
            "lead": words.if_observing(self.view, seat),
        }

    def _pile(self, state: State, seat: int, flavor: Flavor, worth: int) -> Json:
        """A pile as data. Empty keys are left out, since each beat may have 36 piles."""
        count = state.chambers[seat][flavor]
        more = {"worth": worth, "big": words.is_big(state, count + 1), "badges": self._badges(state, seat, flavor)}
        return {"count": count} | {key: value for key, value in more.items() if value}

    def _badges(self, state: State, seat: int, flavor: Flavor | None) -> list[str]:
        return [badge_text(self.view, each) for each in badges_on(state, seat, flavor)]

    def _outcome(self, moment: Moment, move: int, flavor: Flavor) -> Json:
        preview = self._preview(outcome(self.rules, moment.before, move, flavor), moment.before.active)
        return preview | {"flavor": flavor, "chance": moment.flavor_chance(move, flavor)}

    def _make_preview(self, ahead: Outcome | None, mover: int) -> Json:
        label = first_fitting(10, *words.labels(ahead, mover, self.view.key))
        return {"label": label, "sentence": words.outcome_sentence(ahead, mover, self.view)}
