"""The triangle, and Black Hole in sentences."""

from collections.abc import Iterator

from rich.text import Text

from hadronize.core.match import Turn
from hadronize.games.black_hole.rules import NEIGHBORS, PLACES, TOKENS, State
from hadronize.games.view import Scene, View, centered, fit, heading

MARKS = ("[{}]", "({})")  # So that color is not the only signal.
STYLES = ("hue.1", "hue.2")
ROWS = [[cell for cell, (row, _) in enumerate(PLACES) if row == each] for each in range(6)]


def token(seat: int, value: int) -> Text:
    return Text.assemble((MARKS[seat].format(value), STYLES[seat]))


def _is_cell(typed: str) -> bool:
    return 1 <= int(typed) <= len(PLACES)


class BlackHoleView(View[State]):
    low_wins = True

    def intro(self) -> list[str]:
        order = "drawn at random" if self.rules.settings["tokens"] == "shuffled" else "in order"
        return [
            f"Take turns to put your tokens 1 to 10, {order}, on empty cells.",
            "The one cell left over is the black hole. It swallows the tokens around it.",
            "Add up your swallowed tokens. The lower sum wins.",
        ]

    def manual(self) -> list[Text]:
        return [
            heading("Black Hole, by Walter Joris"),
            *super().manual(),
            Text("Equal sums are a draw. A cell touches up to six others: two beside, two above, two below."),
            Text(),
            heading("Example"),
            Text("Cell 21, the tip, is left over. It touches cells 19 and 20."),
            Text.assemble("If they hold ", token(0, 3), " and ", token(1, 8), ", the player of the 3 wins."),
            Text("So fill the empty cells beside your big tokens, and leave those beside your rival's."),
        ]

    def goal(self) -> str:
        return "lowest sum wins"

    def position(self, state: State) -> list[str]:
        lines = []
        for number, row in enumerate(ROWS, 1):
            cells = [f"{cell + 1} {self._content(state, cell)}" for cell in row]
            lines.append(f"Row {number}: {', '.join(cells)}.")
        for seat, hand in enumerate(state.hands):
            if hand:
                lines.append(f"{self.names[seat]}, in {MARKS[seat].format(' ')}, to place: {' '.join(map(str, hand))}.")
        return lines

    def _content(self, state: State, cell: int) -> str:
        there = state.cells[cell]
        return token(*there).plain if there else "empty" if state.token else "hole"

    def question(self, state: State) -> str:
        return f"where does your {state.token} go? (an empty cell, 1-21)"

    def narrate(self, before: State, turn: Turn) -> list[Text]:
        placed = turn.events[0]
        who = self.name(turn.seat, style=STYLES[turn.seat])
        return [Text.assemble(who, " put ", token(turn.seat, placed.value), f" on cell {placed.cell + 1}.")]

    def ending(self, state: State) -> list[Text]:
        if not self.rules.over(state):
            return []
        hole = state.empty[0]
        lines = [Text(f"Cell {hole + 1} is the black hole. It swallows:")]
        for seat in (0, 1):
            values = state.touching(hole, seat)
            terms = Text(" + ").join(token(seat, value) for value in values) or Text("nothing")
            lines.append(
                Text.assemble("  ", self.name(seat, self.name_width, STYLES[seat]), "  ", terms, f" = {sum(values)}")
            )
        return lines

    def animate(self, before: State, turn: Turn) -> Iterator[tuple[Scene, float]]:
        yield Scene(before), 0.2
        yield Scene(turn.state, beat=turn.move), 0.9 if self.rules.over(turn.state) else 0.4

    def keys(self, state: State) -> list[tuple[str, str]]:
        return [("1-21", "pick"), ("←↑↓→", "move"), ("enter", "play")]

    def press(self, scene: Scene, key: str) -> Scene | int:
        empty, cursor = scene.state.empty, scene.cursor
        assert cursor is not None
        if key.isascii() and key.isdigit():
            typed = scene.typed + key if len(scene.typed) == 1 else key
            return scene._replace(cursor=int(typed) - 1 if _is_cell(typed) else cursor, typed=typed)
        if key == "enter":
            meant = not scene.typed or _is_cell(scene.typed)
            return cursor if meant and cursor in empty else scene._replace(typed="")
        row, column = PLACES[cursor]
        if key in ("left", "right"):
            cursor = (cursor + (1 if key == "right" else -1)) % len(PLACES)
        elif key in ("up", "down"):
            # Each row is shifted by half a cell, so lean left and right by turns to keep straight.
            below = key == "down"
            goal = min(5, row + 1) if below else max(0, row - 1)
            column += 0 if goal == row else -(row % 2) if below else 1 - row % 2
            cursor = ROWS[goal][max(0, min(column, len(ROWS[goal]) - 1))]
        return scene._replace(cursor=cursor, typed="")

    def board(self, scene: Scene, width: int, height: int) -> list[Text]:
        state: State = scene.state
        size = 6 if width >= 72 else 4
        panel = self._hands(state, width - 6 * size - 3)
        rows = [(3, Text()), (0, self._prompt(scene, width)), (2, Text())]
        if state.token is None and scene.beat is None:
            rows = rows[:1]
        for number, row in enumerate(ROWS):
            line = Text(" " * (1 + number * size // 2))
            for cell in row:
                line += centered(self._cell(scene, cell), size)
            line.align("left", 6 * size + 2)
            rows.append((0, line + panel[number]))
        if size == 6 and height >= len(rows) + 5:
            rows[-5:] = [each for row in rows[-5:] for each in ((1, Text()), row)]
        return fit(rows, height)

    def _prompt(self, scene: Scene, width: int) -> Text:
        state: State = scene.state
        if state.token is None or scene.beat is not None:
            return Text()
        line = Text.assemble(" ", self.whose_turn(state.active, width, STYLES[state.active]), " ")
        line += token(state.active, state.token)
        if scene.cursor is None:
            return line + " is next."
        if scene.typed and not _is_cell(scene.typed):
            return line + Text.assemble(": ", (f"no cell {scene.typed}.", "bad"))
        if state.cells[scene.cursor]:
            return line + Text.assemble(": ", (f"cell {scene.cursor + 1} is taken.", "bad"))
        return line + f" goes on cell {scene.cursor + 1}?"

    def _cell(self, scene: Scene, cell: int) -> Text:
        state: State = scene.state
        there = state.cells[cell]
        hole = state.empty[0] if state.token is None else None
        if cell == hole:
            return Text("HOLE", "cursor")
        if cell == scene.cursor and not there:
            return Text(f"›{cell + 1}‹", "cursor")
        if not there:
            return Text(str(cell + 1), "faint")
        if hole is not None and cell not in NEIGHBORS[hole]:
            return Text(token(*there).plain, "faint")
        text = token(*there)
        text.stylize("reverse" if hole is not None or cell in (scene.beat, scene.cursor) else "bold")
        return text

    def _hands(self, state: State, width: int) -> list[Text]:
        lines = []
        for seat, hand in enumerate(state.hands):
            mark = Text(MARKS[seat].format(" ") + " ", STYLES[seat])
            lines.append(Text.assemble(mark, self.name(seat, max(1, width - 4), STYLES[seat])))
            left = [
                Text(str(value), "reverse" if (seat, value) == (state.active, state.token) else "none")
                if value in hand
                else Text("·", "faint")
                for value in TOKENS
            ]
            split = len(left) if width >= 20 else 5
            lines += [Text(" ").join(left[:split]), Text(" ").join(left[split:])]
        return lines
