"""Black Hole in sentences."""

from functools import lru_cache

from hadronize.core.advice import Advice, Basis
from hadronize.core.language import N_, tr
from hadronize.core.match import Turn
from hadronize.core.punctuation import in_a_row
from hadronize.core.text import Text, heading, say
from hadronize.core.wording import commas, listed
from hadronize.games.black_hole.endgame import Endgame, margins_of, place, without
from hadronize.games.black_hole.rules import PLACES, BlackHoleState
from hadronize.games.view import View

# By the sign of the cell's margin for the mover.
FILLS = {
    # Translators: a move in Black Hole. An empty cell is a "losing hole" if you would lose with it as the black hole.
    -1: N_("cell {cell} fills a losing hole ({sums})"),
    0: N_("cell {cell} fills an even hole ({sums})"),
    1: N_("cell {cell} fills a winning hole ({sums})"),
}
RESULTS = {
    # Translators: {clause} says what a move does, such as "cell 5 fills a losing hole and leaves…".
    1: N_("{clause}, which [good]wins by force[/]"),
    0.5: N_("{clause}, which draws"),
    0: N_("{clause}, which [bad]loses[/]"),
}
MARKS = ("[{}]", "({})")  # So that color is not the only signal.
ROWS = [[cell for cell, (row, _) in enumerate(PLACES) if row == each] for each in range(6)]


@lru_cache(maxsize=64)
def _exact_reply(state: BlackHoleState, move: int) -> int:
    """The rival's best cell after the move, when tokens are ordered."""
    assert state.token
    margins, (token, *theirs) = place(margins_of(state), move, state.token), state.hands[1 - state.active]
    mine = without(state.hands[state.active], state.token)
    return Endgame(shuffled=False).best_cell(margins, [cell for cell, _ in margins], token, tuple(theirs), mine)


class BlackHoleView(View[BlackHoleState]):
    low_wins = True
    player_colors = True

    def style(self, seat: int) -> str:
        return f"player.{self.order.index(seat)}"

    def mark(self, seat: int, inside: object) -> str:
        return MARKS[self.order.index(seat)].format(inside)

    def token(self, seat: int, value: int) -> Text:
        return Text.assemble((self.mark(seat, value), self.style(seat)))

    def intro(self) -> list[str]:
        return [
            tr("Take turns to put your tokens 1 to 10, drawn at random, on empty cells.")
            if self.rules.settings["tokens"] == "shuffled"
            else tr("Take turns to put your tokens 1 to 10, in order, on empty cells."),
            tr("The one cell left over is the black hole. It swallows the tokens around it."),
            tr("Add up your swallowed tokens. The lower sum wins."),
        ]

    def manual(self) -> list[Text]:
        return [
            heading(tr("Black Hole, by Walter Joris")),
            *super().manual(),
            say("Equal sums are a draw. A cell touches up to six others: two beside, two above, two below."),
            Text(),
            heading(tr("Example")),
            say("Cell 21, the tip, is left over. It touches cells 19 and 20."),
            say(
                "If they hold {low} and {high}, the player of the 3 wins.", low=self.token(0, 3), high=self.token(1, 8)
            ),
            say("So fill the empty cells beside your big tokens, and leave those beside your rival's."),
            say(
                "Each empty cell shows the two sums that it would swallow. It is a winning hole if yours is the lower."
            ),
            say("The coach counts a draw as half a win."),
        ]

    def goal(self) -> str:
        return tr("lowest sum wins")

    def position(self, state: BlackHoleState) -> list[str]:
        lines = []
        for number, row in enumerate(ROWS, 1):
            cells = [f"{cell + 1} {self._content(state, cell)}" for cell in row]
            lines.append(tr("Row {number}: {cells}.", number=number, cells=commas(cells)))
        for seat, hand in enumerate(state.hands):
            if hand:
                places = {
                    "player": self.names[seat],
                    "brackets": self.mark(seat, " "),
                    "tokens": " ".join(map(str, hand)),
                }
                # Translators: the tokens that a player has left. {brackets} is [ ] or ( ), which marks that player's.
                lines.append(tr("{player}, in {brackets}, to place: {tokens}.", **places))
        return lines

    def _content(self, state: BlackHoleState, cell: int) -> str:
        there = state.cells[cell]
        return self.token(*there).plain if there else tr("cell::empty" if state.token else "cell::hole")

    def sums(self, state: BlackHoleState, cell: int) -> Text:
        """What each player would lose if the cell were the hole."""
        return Text(":", "faint").join(
            Text(str(sum(state.touching(cell, seat))), self.style(seat)) for seat in self.order
        )

    def options(self, state: BlackHoleState) -> list[str]:
        touched = [cell for cell in state.empty if any(state.touching(cell, seat) for seat in self.order)]
        # Translators: a cell's number, and the two players' sums around it, such as 3:8.
        sums = commas(tr("{cell} has {sums}", cell=cell + 1, sums=self.sums(state, cell)) for cell in touched)
        names = ":".join(self.names[seat] for seat in self.order)
        # Translators: {names} is as in Al:Bo, and {sums} is a list of "5 has 3:8".
        return [tr("Around the empty cells, {names}: {sums}.", names=names, sums=sums)] * bool(sums)

    def picked(self, state: BlackHoleState, move: int) -> Text:
        return say("cell {cell}", cell=move + 1)

    def prospect(self, state: BlackHoleState, advice: Advice, move: int) -> Text:
        """An empty cell is a winning hole if the mover would win with it as the hole."""
        assert state.token
        before = dict(margins_of(state))
        after = {cell: -margin for cell, margin in place(margins_of(state), move, state.token)}
        good, bad = (sum(sign * margin > 0 for margin in after.values()) for sign in (1, -1))
        told = FILLS[(before[move] > 0) - (before[move] < 0)]
        places = {"fills": say(told, cell=move + 1, sums=self.sums(state, move)), "good": good, "bad": bad}
        if spoiled := [cell + 1 for cell, margin in after.items() if margin <= 0 < before[cell]]:
            places["cells"] = listed(spoiled, "and")
            # Translators: {fills} is "cell 5 fills a losing hole". {cells} were winning holes. The numbers count holes.
            clause = say("{fills}, spoils {cells} and leaves {good} winning to {bad} losing", **places)
        else:
            # Translators: {fills} is "cell 5 fills a losing hole". The numbers count the holes that are left.
            clause = say("{fills} and leaves {good} winning to {bad} losing", **places)
        result = RESULTS.get(advice.chance(move)) if advice.basis is Basis.EXACT and not state.shuffled else None
        return say(result, clause=clause) if result else clause

    def why(self, state: BlackHoleState, advice: Advice, better: int, worse: int) -> Text:
        """The usual reason, and the reply that punishes the worse move if one is known."""
        reason, reply = super().why(state, advice, better, worse), advice.lines.get(worse, ())[:1]
        if not advice.loss(worse) or state.shuffled or len(state.empty) < 4:
            return reason
        (cell,) = reply or (_exact_reply(state, worse) if advice.basis is Basis.EXACT else None,)
        if cell is None:
            return reason
        # Translators: {worse} and {reply} are the numbers of cells.
        answers = N_("You answer {worse} with {reply}."), N_("{player} answers {worse} with {reply}.")
        answer = self.about(1 - state.active, *answers, worse=worse + 1, reply=cell + 1)
        return in_a_row(reason, answer)

    def question(self, state: BlackHoleState) -> str:
        return tr("where does your {token} go? (an empty cell, 1-21)", token=state.token)

    def narrate(self, before: BlackHoleState, turn: Turn) -> list[Text]:
        placed = turn.events[0]
        who = self.name(turn.seat, style=self.style(turn.seat))
        return [
            say(
                "{player} put {token} on cell {cell}.",
                player=who,
                token=self.token(turn.seat, placed.value),
                cell=placed.cell + 1,
            )
        ]

    def ending(self, state: BlackHoleState) -> list[Text]:
        if not self.rules.over(state):
            return []
        hole = state.empty[0]
        lines = [say("Cell {cell} is the black hole. It swallows:", cell=hole + 1)]
        for seat in self.order:
            values = state.touching(hole, seat)
            terms = Text(" + ").join(self.token(seat, value) for value in values) or say("no tokens::nothing")
            lines.append(
                Text.assemble(
                    "  ", self.name(seat, self.name_width, self.style(seat)), "  ", terms, f" = {sum(values)}"
                )
            )
        return lines
