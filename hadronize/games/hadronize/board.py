"""Players against flavors, at whatever size the window allows."""

from typing import NamedTuple

from rich.text import Text

from hadronize.games.hadronize.animation import Beat
from hadronize.games.hadronize.preview import could_win
from hadronize.games.hadronize.state import FLAVORS, Flavor, State
from hadronize.games.view import Scene, View, bar, centered

SEAT_WIDTH = 5  # " › 1 "
THREAT = "can win next"


class Layout(NamedTuple):
    name: int
    columns: tuple[int, ...]
    bar: int
    threat: str

    @property
    def width(self) -> int:
        return SEAT_WIDTH + self.name + sum(self.columns) + self.bar + 6 + len(self.threat)

    @property
    def initials(self) -> bool:
        return self.columns[2] < 7


def layout(name: int, width: int) -> Layout:
    """The roomiest that fits. Names are cut only when nothing else is left to give up."""
    even, close, snug = (8,) * 6, (6, 7, 9, 7, 7, 8), (5, 6, 8, 6, 5, 7)
    for each in (
        *(Layout(name, columns, 10, threat) for threat in (THREAT, "can win", "!") for columns in (even, close)),
        Layout(name, snug, 10, "!"),
        Layout(name, (5,) * 6, 10, "!"),
        Layout(name, (3,) * 6, 10, "!"),
        Layout(name, (3,) * 6, 5, "!"),
    ):
        if each.width <= width:
            return each
    tiny = Layout(0, (3,) * 6, 0, "!")
    return tiny._replace(name=max(1, min(name, width - tiny.width)))


def header(scene: Scene, shape: Layout, live: tuple[Flavor, ...]) -> tuple[Text, Text]:
    """The marks over the possible flavors, and the flavors' names."""
    marks, words = (Text(" " * (SEAT_WIDTH + shape.name + 1)) for _ in range(2))
    lit = scene.beat.flavor if scene.beat else None
    for flavor, width in zip(FLAVORS, shape.columns, strict=True):
        possible = flavor in live and not (scene.beat and scene.beat.settled and flavor != lit)
        style = f"hue.{flavor:d}" if possible or not live else "faint"
        word = flavor.word
        if shape.initials:
            word = f"[{word[0]}]" if possible else word[0]
        marks += centered(Text("▼" if possible else "", style), width)
        label = Text(word, style)
        label.stylize("reverse" if flavor == lit else "bold" if possible else "none")
        words += centered(label, width)
    return marks, words


def rows(view: View[State], scene: Scene, shape: Layout, live: tuple[Flavor, ...]) -> list[Text]:
    state: State = scene.state
    beat: Beat | None = scene.beat
    pointed = beat.observer if beat else scene.cursor
    threats = could_win(view.rules, beat.before if beat else state) if live else frozenset()
    lines = []
    for seat, chamber in enumerate(state.chambers):
        line = Text.assemble((" › " if seat == pointed else "   ", "accent"), (f"{seat + 1} ", "faint"))
        line += view.name(seat, shape.name, "cursor" if seat == pointed else "name") + " "
        for flavor, width in zip(FLAVORS, shape.columns, strict=True):
            count = chamber[flavor]
            quarks = "●" * count if count < min(width - 1, 5) and width > 3 else f"{count}●"[:width]
            style = f"hue.{flavor:d}" if count and (flavor in live or not live) else "faint"
            cell = Text(quarks if count else "·", style)
            if beat and (beat.seat, beat.flavor) == (seat, flavor):
                cell = Text(beat.mark or quarks, f"hue.{flavor:d}")
                cell.stylize("reverse" if beat.settled else "bold")
            line += centered(cell, width)
        score = state.scores[seat]
        line += Text(" ") + bar(score / state.target, shape.bar)
        line += Text.assemble((f"{score:>3}", "bold"), " ", (shape.threat if seat in threats else "", "bad"))
        lines.append(line)
    return lines


def legend(view: View[State], scene: Scene, shape: Layout) -> Text:
    """Says what the bare mark means, where the words did not fit."""
    state = scene.beat.before if scene.beat else scene.state
    if shape.threat != "!" or not could_win(view.rules, state):
        return Text()
    line = Text.assemble((f"! {THREAT}", "bad"))
    line.align("right", shape.width)
    return line
