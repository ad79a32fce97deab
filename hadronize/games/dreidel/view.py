"""Dreidel in a friendly voice."""

from collections.abc import Mapping, Sequence

from hadronize.core.match import Turn
from hadronize.core.text import Text, heading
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


def letter(face: str) -> Text:
    return Text.assemble((LEFT_TO_RIGHT + LETTERS[face] + LEFT_TO_RIGHT, STYLES[face]))


class DreidelView(View[DreidelState]):
    unit = "gelt"
    board = "hadronize.games.dreidel.board:DreidelBoard"
    page_board = "hadronize.games.dreidel.page:DreidelPageBoard"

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
        lines = [Text.assemble(self.name(turn.seat), " spun ", (face, STYLES[face]))]
        for event in turn.events:
            if isinstance(event, Took):
                lines[0] += Text.assemble(" and ", (f"took {event.gelt}", "good"))
            elif isinstance(event, Paid):
                lines[0] += Text.assemble(" and ", (f"paid {event.gelt}", "bad"))
            elif isinstance(event, Out):
                lines.append(Text.assemble(self.name(event.seat), (" went out", "bad")))
        return lines

    def narrate(self, before: DreidelState, turn: Turn) -> list[Text]:
        state, lines = before, []
        for event in turn.events:
            earlier, state = state, apply(state, event)
            match event:
                case Spun(seat, face):
                    lines.append(Text.assemble(self.name(seat), " spun ", letter(face), " ", (face, STYLES[face])))
                    lines[-1] += f": no gain, no harm. Pot {state.pot}." if face == "nun" else ""
                case Took(seat, gelt):
                    share = "it all" if turn.events[0].face == "gimel" else "half"
                    lines[-1] += (
                        f" and took {share}! Gelt {earlier.gelt[seat]} + {gelt} = {state.gelt[seat]}, pot {state.pot}."
                    )
                case Paid(seat, gelt):
                    lines[-1] += (
                        f" and paid one. Gelt {earlier.gelt[seat]} - {gelt} = {state.gelt[seat]}, pot {state.pot}."
                    )
                case Anted(seats) if seats:
                    who = (
                        "everyone"
                        if list(seats) == state.playing
                        else listed((self.named(seat).plain for seat in seats), "and")
                    )
                    lines.append(
                        Text.assemble(
                            (
                                f"Ante time: {who} put in one. Pot {earlier.pot} + {len(seats)} = {state.pot}.",
                                "faint",
                            )
                        )
                    )
                case Out(seat):
                    lines[-1] += "" if lines[-1].plain.endswith(".") else "."
                    lines.append(
                        Text.assemble(self.name(seat), " could not pay, and ", ("went out", "bad"), ". Well spun!")
                    )
        return lines
