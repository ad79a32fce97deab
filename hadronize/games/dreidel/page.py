"""The top, the pot and the purses as data, for the page."""

from collections.abc import Iterator

from hadronize.core.match import Turn
from hadronize.core.rules import Json, event_name
from hadronize.core.text import Text
from hadronize.games.dreidel.rules import FACES, DreidelState, Spun, apply
from hadronize.games.dreidel.view import LETTERS, MEANINGS, STYLES
from hadronize.games.page import PageBoard
from hadronize.games.view import Picture


class DreidelPageBoard(PageBoard[DreidelState]):
    def picture(self, picture: Picture) -> Json:
        """A picture's beat is the face that is up, once the top has fallen."""
        view, state = self.view, picture.state
        over = not picture.beat and self.rules.over(state)
        face = picture.beat or (picture.past[-1].events[0].face if picture.past else FACES[1])
        caption = [] if over else [view.whose_turn(state.active)]
        if picture.beat:
            told = "[name]You[/] spin {face}: {meaning}.", "{player} spins {face}: {meaning}."
            caption = [view.about(state.active, *told, face=Text(face, STYLES[face]), meaning=MEANINGS[face])]
        return {
            "kind": "dreidel",
            "active": None if over else state.active,
            "caption": caption,
            "faces": [
                {"name": each, "letter": LETTERS[each], "meaning": MEANINGS[each], "role": STYLES[each]}
                for each in FACES
            ],
            "face": FACES.index(face),
            "pot": state.pot,
            "purses": [{"seat": seat, "gelt": state.gelt[seat], "out": seat in state.out} for seat in view.order],
        }

    def beats(self, start: Picture, turn: Turn[DreidelState], shown: int) -> Iterator[Json]:
        state, face = start.state, turn.events[0].face
        for event in turn.events:
            spun = isinstance(event, Spun)
            yield {
                "kind": event_name(event),
                "seconds": 0.9 if spun else 0.45,
                "board": self.picture(start if spun else Picture(state, beat=face)),
                "event": event._asdict() | {"face": FACES.index(face)},
            }
            state = apply(state, event)

    def keys(self, state: DreidelState) -> dict[str, int]:
        return {"s": 0}
