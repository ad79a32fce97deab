"""The top, the pot and the purses as data, for the page."""

from collections.abc import Iterator

from hadronize.core.language import N_, tr
from hadronize.core.match import Turn
from hadronize.core.rules import Json, event_name
from hadronize.core.text import say
from hadronize.games.dreidel.rules import FACES, Anted, DreidelState, Out, Spun, apply
from hadronize.games.dreidel.view import LETTERS, MEANINGS, NAMES, STYLES, DreidelView, face_name
from hadronize.games.page import PageBoard
from hadronize.games.view import Picture

ANTE = N_("[faint]After each spin, everyone antes one gelt.[/]")


class DreidelPageBoard(PageBoard[DreidelState]):
    view: DreidelView

    def picture(self, picture: Picture) -> Json:
        """A picture's beat is the face that is up, once the top has fallen, and the event that is being shown."""
        view, state = self.view, picture.state
        over = not picture.beat and self.rules.over(state)
        face, event = picture.beat or (picture.past[-1].events[0].face if picture.past else FACES[1], None)
        caption = [] if over else [view.whose_turn(state.active)]
        if not picture.beat:
            caption += [line for turn in picture.past[-1:] for line in view.why_out(turn)] or [say(ANTE)]
        else:
            # Translators: {face} is nun, gimel, hey or shin, and {meaning} is as in "take the pot".
            told = N_("[name]You[/] spin {face}: {meaning}."), N_("{player} spins {face}: {meaning}.")
            caption = [view.about(state.active, *told, face=face_name(face), meaning=tr(MEANINGS[face]))]
            if isinstance(event, Anted):
                caption.append(say("Everyone antes one."))
            elif isinstance(event, Out):
                caption.append(say("{player}[bad] cannot pay.[/]", player=view.name(event.seat)))
        return {
            "kind": "dreidel",
            "active": None if over else state.active,
            "caption": caption,
            "faces": [
                {"name": tr(NAMES[each]), "letter": LETTERS[each], "meaning": tr(MEANINGS[each]), "role": STYLES[each]}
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
                "board": self.picture(start if spun else Picture(state, beat=(face, event))),
                "event": event._asdict() | {"face": FACES.index(face)},
            }
            state = apply(state, event)

    def keys(self, state: DreidelState) -> dict[str, int]:
        return {"s": 0}
