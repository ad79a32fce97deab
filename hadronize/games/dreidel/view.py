"""Dreidel in a friendly voice."""

from collections.abc import Mapping, Sequence
from functools import partial

from hadronize.core.match import Turn
from hadronize.core.text import Text, heading, say
from hadronize.core.wording import listed
from hadronize.games.dreidel.rules import FACES, POT, Anted, DreidelState, Out, Paid, Spun, Took, apply
from hadronize.games.view import LEFT_TO_RIGHT, View

LETTERS = {"nun": "נ", "gimel": "ג", "hey": "ה", "shin": "ש"}
MEANINGS = {
    "nun": "nothing happens",
    "gimel": "take the pot",
    "hey": "take half the pot",
    "shin": "pay one in",
}
STYLES = {"nun": "hue.1", "gimel": "hue.4", "hey": "hue.2", "shin": "hue.0"}
SPINS = {
    "nun": "{player} spun {face}: no gain, no harm. Pot {pot}.",
    "gimel": "{player} spun {face} and took it all! Gelt {had} + {n} = {has}, pot {pot}.",
    "hey": "{player} spun {face} and took half! Gelt {had} + {n} = {has}, pot {pot}.",
    "shin": "{player} spun {face} and paid one. Gelt {had} - {n} = {has}, pot {pot}.",
}
SUMMARIES = {Took: "{player} spun {face} and [good]took {n}[/]", Paid: "{player} spun {face} and [bad]paid {n}[/]"}
ANTES = (
    "[faint]Ante time: {names} put in one. Pot {had} + {n} = {pot}.[/]",
    "[faint]Ante time: everyone put in one. Pot {had} + {n} = {pot}.[/]",
)


def letter(face: str) -> Text:
    return Text.assemble((LEFT_TO_RIGHT + LETTERS[face] + LEFT_TO_RIGHT, STYLES[face]))


class DreidelView(View[DreidelState]):
    unit = ("gelt", "gelt")

    def intro(self) -> list[str]:
        return [
            "Spin: gimel takes the pot, hey takes half, nun takes nothing, shin pays one.",
            "After every spin, everyone antes: each puts one gelt in the pot.",
            "If you cannot pay, you are out. The last player in wins.",
        ]

    def manual(self) -> list[Text]:
        return [
            heading("Dreidel"),
            Text(
                f"Everyone starts with {self.rules.settings['gelt']} gelt, and the pot with {POT}. Take turns to spin:"
            ),
            *(Text.assemble("  ", letter(face), f"  {face:<6} {MEANINGS[face]}") for face in FACES),
            Text("Half is rounded up. Then everyone who is still in antes one gelt."),
            Text("Whoever cannot pay is out, and the last player in wins. If the last go out together, it is a draw."),
            Text(),
            heading("Example"),
            Text("The pot is 5 and you spin hey: you take 3, leaving 2. Three players ante, and it is 5 again."),
        ]

    def goal(self) -> str:
        return "last one in wins"

    def position(self, state: DreidelState) -> list[str]:
        purses = [f"{self.names[seat]}: {'out' if seat in state.out else state.gelt[seat]}." for seat in self.order]
        return [f"Pot: {state.pot}. {' '.join(purses)}"]

    def question(self, state: DreidelState) -> str:
        return "your spin (type s)"

    def spellings(self, state: DreidelState) -> Mapping[str, int]:
        return {"s": 0, "spin": 0, "1": 0, "0": 0}

    def ranks(self, state: DreidelState) -> Sequence[int]:
        return [1 if seat in state.out else -gelt for seat, gelt in enumerate(state.gelt)]

    def summary(self, before: DreidelState, turn: Turn) -> list[Text]:
        face = turn.events[0].face
        moved = next((event for event in turn.events if isinstance(event, Took | Paid)), None)
        told = SUMMARIES[type(moved)] if moved else "{player} spun {face}"
        outs = (event.seat for event in turn.events if isinstance(event, Out))
        return [
            say(told, player=self.name(turn.seat), face=Text(face, STYLES[face]), n=moved and moved.gelt),
            *(say("{player}[bad] went out[/]", player=self.name(seat)) for seat in outs),
        ]

    def narrate(self, before: DreidelState, turn: Turn) -> list[Text]:
        face, state, lines = turn.events[0].face, before, []
        spin = partial(say, player=self.name(turn.seat), face=letter(face) + " " + Text(face, STYLES[face]))
        for event in turn.events:
            earlier, state = state, apply(state, event)
            match event:
                case Spun():
                    lines.append(spin(SPINS[face] if face == "nun" else "{player} spun {face}.", pot=state.pot))
                case Took(seat, gelt) | Paid(seat, gelt):
                    lines[-1] = spin(SPINS[face], had=earlier.gelt[seat], n=gelt, has=state.gelt[seat], pot=state.pot)
                case Anted(seats) if seats:
                    names = listed((self.named(seat).plain for seat in seats), "and")
                    told = ANTES[list(seats) == state.playing]
                    lines.append(say(told, names=names, had=earlier.pot, n=len(seats), pot=state.pot))
                case Out(seat):
                    lines.append(
                        say("{player} could not pay, and [bad]went out[/]. Well spun!", player=self.name(seat))
                    )
        return lines
