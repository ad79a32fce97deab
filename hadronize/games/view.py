"""How a game looks and reads. It makes text, and knows nothing of the terminal that shows it."""

import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pkgutil import resolve_name
from typing import Any, Generic, NamedTuple

from rich.cells import cell_len
from rich.text import Text

from hadronize.core.match import Turn
from hadronize.core.rules import Rules, S
from hadronize.core.table import Table

# Keeps what follows a right-to-left letter in its place, on terminals that reorder text.
LEFT_TO_RIGHT = "\u200e"


class Scene(NamedTuple):
    """One picture of the board."""

    state: Any
    cursor: int | None = None  # The move that Enter would play, while a person is choosing.
    typed: str = ""
    beat: Any = None  # A moment of the game's own animation.


class View(ABC, Generic[S]):
    """Styles are the themes' names: hue.0 to hue.5, name, faint, accent, good, bad and cursor."""

    unit = "points"
    low_wins = False
    log_lines = 1  # That a turn usually takes.

    def __init__(self, table: Table, rules: Rules[S], people: Sequence[int] = ()) -> None:
        self.table, self.rules = table, rules
        self.names = [player.name for player in table.players]
        self.you = people[0] if len(people) == 1 else None

    @abstractmethod
    def intro(self) -> list[str]:
        """The rules in three lines, enough to start."""

    @abstractmethod
    def position(self, state: S) -> list[str]:
        """The state in sentences, for a pipe or a screen reader."""

    @abstractmethod
    def narrate(self, before: S, turn: Turn) -> list[Text]: ...

    def manual(self) -> list[Text]:
        return [Text(line) for line in self.intro()]

    def goal(self) -> str:
        return ""

    def question(self, state: S) -> str:
        return f"your move ({', '.join(self.spellings(state))})"

    def spellings(self, state: S) -> Mapping[str, int]:
        """What can be typed for each move, case-folded."""
        return {str(move + 1): move for move in self.rules.moves(state)}

    def abbreviable(self, state: S) -> Mapping[str, int]:
        """The spellings whose unambiguous start is enough."""
        return {}

    def ending(self, state: S) -> list[Text]:
        """Whatever explains the final scores."""
        return []

    def ranks(self, state: S) -> Sequence[int]:
        """A number for each seat, lowest for the best placed."""
        return [score if self.low_wins else -score for score in self.rules.scores(state)]

    def move_name(self, state: S, move: int) -> str:
        return str(move + 1)

    def hint(self, state: S, width: int) -> list[Text]:
        chances = self.table.coach().choices(state)
        seat = state.active
        return [Text(f"{self.move_name(state, move)}: {row[seat]:.1%}") for move, row in chances.items()]

    def board(self, scene: Scene, width: int, height: int) -> list[Text]:
        """Lines for this width, and within this height if that can be done."""
        lines = [Text(f" {line}") for line in self.position(scene.state)]
        if scene.cursor is not None:
            lines.append(Text.assemble(" Your move: ", (self.move_name(scene.state, scene.cursor), "cursor")))
        return lines

    def diagram(self, scene: Scene, width: int) -> list[Text]:
        """The position alone, as a book would print it."""
        return self.board(scene, width, 0)

    def animate(self, before: S, turn: Turn) -> Iterator[tuple[Scene, float]]:
        """The pictures between two states, and for how many seconds each shows at normal speed."""
        yield Scene(turn.state), 0.4

    def keys(self, state: S) -> list[tuple[str, str]]:
        return [("↑↓", "choose"), ("enter", "play")]

    def cursor(self, state: S) -> int:
        return self.rules.moves(state)[0]

    def press(self, scene: Scene, key: str) -> Scene | int:
        """What a key does while a person is choosing: change the picture, or play a move."""
        moves = self.rules.moves(scene.state)
        assert scene.cursor is not None
        if key == "enter":
            return scene.cursor
        if step := {"up": -1, "left": -1, "down": 1, "right": 1, "tab": 1}.get(key):
            return scene._replace(cursor=moves[(moves.index(scene.cursor) + step) % len(moves)])
        return self.spellings(scene.state).get(key, scene) if key.isdigit() else scene

    def name(self, seat: int, width: int | None = None, style: str = "name") -> Text:
        """A player's name, cut or padded to the width if one is given."""
        text = Text(self.names[seat])
        if width is not None:
            text.truncate(width, overflow="ellipsis")
        if any(unicodedata.bidirectional(char) in ("R", "AL") for char in text.plain):
            text = Text(LEFT_TO_RIGHT + text.plain + LEFT_TO_RIGHT)
        return Text.assemble((text.plain, style), " " * ((width or 0) - text.cell_len))

    @property
    def name_width(self) -> int:
        return max(map(cell_len, self.names))

    def whose_turn(self, seat: int, width: int, style: str = "name") -> Text:
        if seat == self.you:
            return Text.assemble(("Your turn.", "accent"))
        return Text.assemble(
            self.name(seat, min(cell_len(self.names[seat]), max(1, (width - 20) // 3)), style), "'s turn."
        )


def make_view(table: Table, rules: Rules[Any], people: Sequence[int] = ()) -> View[Any]:
    view: View[Any] = resolve_name(table.game.view)(table, rules, people)
    return view


def fit(rows: Iterable[tuple[int, Text]], height: int) -> list[Text]:
    """Drop rows until they fit, those of the highest rank first. Rank 0 always stays."""
    ranked = list(rows)
    spare = sorted((index for index, (rank, _) in enumerate(ranked) if rank), key=lambda index: -ranked[index][0])
    dropped = set(spare[: max(0, len(ranked) - height)])
    return [text for index, (_, text) in enumerate(ranked) if index not in dropped]


def centered(text: Text, width: int) -> Text:
    text = Text.assemble(text)  # So that the padding does not take the text's own style.
    text.align("center", width)
    return text


def heading(words: str) -> Text:
    return Text.assemble((words, "accent"))


def bar(share: float, width: int, style: str = "good") -> Text:
    filled = min(width, int(share * width + 1e-9))
    return Text.assemble(("■" * filled, style), ("·" * (width - filled), "faint"))
