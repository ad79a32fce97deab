"""The top, the pot, and dreidel in a friendly voice."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from rich.text import Text

from hadronize.core.match import Turn
from hadronize.core.wording import listed
from hadronize.games.dreidel.rules import FACES, POT, Anted, Out, Paid, Spun, State, Took, apply
from hadronize.games.view import LEFT_TO_RIGHT, Scene, View, fit, heading

LETTERS = {"nun": "נ", "gimel": "ג", "hey": "ה", "shin": "ש"}
MEANINGS = {
    "nun": "nothing happens",
    "gimel": "take the pot",
    "hey": "take half the pot",
    "shin": "pay one in",
}
STYLES = {"nun": "hue.1", "gimel": "hue.4", "hey": "hue.2", "shin": "hue.0"}


class Beat(NamedTuple):
    face: str
    spinning: bool = False
    step: str = ""
    earlier: State | None = None  # So that the board can show what this step changed.


def letter(face: str) -> Text:
    return Text.assemble((LEFT_TO_RIGHT + LETTERS[face] + LEFT_TO_RIGHT, STYLES[face]))


class DreidelView(View[State]):
    unit = "gelt"
    log_lines = 2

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

    def position(self, state: State) -> list[str]:
        purses = [
            f"{name}: {'out' if seat in state.out else state.gelt[seat]}." for seat, name in enumerate(self.names)
        ]
        return [f"Pot: {state.pot}. {' '.join(purses)}"]

    def question(self, state: State) -> str:
        return "your spin (type s)"

    def spellings(self, state: State) -> Mapping[str, int]:
        return {"s": 0, "spin": 0, "1": 0, "0": 0}

    def ranks(self, state: State) -> Sequence[int]:
        return [1 if seat in state.out else -gelt for seat, gelt in enumerate(state.gelt)]

    def narrate(self, before: State, turn: Turn) -> list[Text]:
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
                        else listed((self.name(seat).plain for seat in seats), "and")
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

    def animate(self, before: State, turn: Turn) -> Iterator[tuple[Scene, float]]:
        face = turn.events[0].face
        for tick in range(-7, 0):  # It slows, and stops on the face that was spun.
            yield (
                Scene(before, beat=Beat(FACES[(FACES.index(face) + tick) % 4], spinning=True)),
                0.12 + tick / 100,
            )
        state = before
        for event in turn.events:
            earlier, state = state, apply(state, event)
            step = "Everyone antes one." if isinstance(event, Anted) else ""
            if not isinstance(event, Spun) or face == "nun":
                yield Scene(state, beat=Beat(face, step=step, earlier=earlier)), 0.45

    def keys(self, state: State) -> list[tuple[str, str]]:
        return [("space", "spin")]

    def press(self, scene: Scene, key: str) -> Scene | int:
        return 0 if key in (" ", "enter", "s", "1") else scene

    def board(self, scene: Scene, width: int, height: int) -> list[Text]:
        state: State = scene.state
        beat: Beat | None = scene.beat
        earlier = beat.earlier if beat and beat.earlier else state
        names = max(3, min(self.name_width, width - 22))
        room = max(0, width - names - 20)
        purses = [self._purse(Text("Pot".ljust(names), "accent"), state.pot, earlier.pot, room, "")]
        for seat, gelt in enumerate(state.gelt):
            mark = "›" if seat == state.active and not self.rules.over(state) else ""
            purses.append(self._purse(self.name(seat, names), gelt, earlier.gelt[seat], room, mark))
            if seat in state.out:
                purses[-1] = Text.assemble("   ", self.name(seat, names, "faint"), ("  out", "faint"))
        top = [] if self.rules.over(state) and not beat else self._top(scene, width)
        return fit([(4, Text()), *top, (3, Text()), *((0, purse) for purse in purses)], height)

    def _purse(self, name: Text, gelt: int, earlier: int, room: int, mark: str) -> Text:
        change = Text(f"{gelt - earlier:+}" if gelt != earlier else "", "good" if gelt > earlier else "bad")
        change.align("left", 4)
        coins = "●" * gelt if gelt <= room else "●" * (room - 1) + "…"
        return Text.assemble((f" {mark:1} ", "accent"), name, (f"{gelt:>5} ", "bold"), change, " ", (coins, "hue.2"))

    def _top(self, scene: Scene, width: int) -> list[tuple[int, Text]]:
        beat: Beat | None = scene.beat
        lean = " " * (3 + (FACES.index(beat.face) % 2 if beat and beat.spinning else 0))
        says, step = self.whose_turn(scene.state.active, width), Text()
        if beat and beat.spinning:
            says = Text.assemble(("Spinning…", "faint"))
        elif beat:
            says, step = (
                Text.assemble((beat.face.title(), STYLES[beat.face]), f": {MEANINGS[beat.face]}."),
                Text(beat.step),
            )
        elif scene.cursor is not None:
            step = Text("Press space to spin.")
        return [
            (1, Text(f"{lean}┌──┴──┐")),
            (
                0,
                Text.assemble(f"{lean}│  ", letter(beat.face) if beat else "?", "  │", " " * (7 - len(lean)), says),
            ),
            (1, Text.assemble(f"{lean}└─┐ ┌─┘", " " * (7 - len(lean)), step)),
            (2, Text("      ▼")),
        ]
