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
OUTS = {
    "shin": ("[name]You[/] had no gelt to pay: [bad]out[/]", "{player} had no gelt to pay: [bad]out[/]"),
    "ante": ("[name]You[/] had no gelt to ante: [bad]out[/]", "{player} had no gelt to ante: [bad]out[/]"),
}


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

    def still_in(self, state: DreidelState) -> Sequence[int]:
        return state.playing

    def ranks(self, state: DreidelState) -> Sequence[int]:
        return [1 if seat in state.out else -gelt for seat, gelt in enumerate(state.gelt)]

    def summary(self, before: DreidelState, turn: Turn) -> list[Text]:
        face = turn.events[0].face
        moved = next((event for event in turn.events if isinstance(event, Took | Paid)), None)
        told = SUMMARIES[type(moved)] if moved else "{player} spun {face}"
        anted = sum(len(event.seats) for event in turn.events if isinstance(event, Anted))
        spun = say(told, player=self.name(turn.seat), face=Text(face, STYLES[face]), n=moved and moved.gelt)
        return [spun + say("[faint], ante {n}[/]", n=anted) if anted else spun, *self.why_out(turn)]

    def why_out(self, turn: Turn) -> list[Text]:
        """A line for each player who went out in that turn."""
        return [
            self.about(event.seat, *OUTS["shin" if index == 1 else "ante"])
            for index, event in enumerate(turn.events)
            if isinstance(event, Out)
        ]

    def ending(self, state: DreidelState) -> list[Text]:
        if not self.rules.over(state):
            return []
        if (winner := self.rules.winner(state)) is None:
            return [Text("The last players had no gelt for the ante, so they went out together.")]
        told = "Only you are still in: the rest could not pay.", "Only {player} is still in: the rest could not pay."
        spent = Text("The winner's own last gelt had just gone into the pot.")
        return [self.about(winner, *told), *[spent] * (not state.gelt[winner])]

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
                    told = "{player} could not pay the ante, and [bad]went out[/]. Well spun!"
                    if event is turn.events[1]:
                        told = "{player} could not pay for the shin, and [bad]went out[/]. Well spun!"
                    lines.append(say(told, player=self.name(seat)))
        return lines
