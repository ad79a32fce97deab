"""Hadronize at the table: the question, the board and what each choice would do."""

from collections.abc import Iterator, Mapping

from rich.text import Text

from hadronize.core.match import Turn
from hadronize.core.names import fold
from hadronize.games.hadronize import animation, board, words
from hadronize.games.hadronize.expert import COACH
from hadronize.games.hadronize.preview import could_win, outcome
from hadronize.games.hadronize.state import FLAVORS, Flavor, State
from hadronize.games.view import Scene, View, fit

WIDE = 72  # From this width on, sentences are whole.


class HadronizeView(View[State]):
    def intro(self) -> list[str]:
        return words.intro(self.rules.settings["target"])

    def manual(self) -> list[Text]:
        return words.manual(self.rules.settings)

    def goal(self) -> str:
        return f"first to {self.rules.settings['target']}"

    def narrate(self, before: State, turn: Turn) -> list[Text]:
        return words.narrate(before, turn.move, turn.events, self.name)

    def position(self, state: State) -> list[str]:
        over = self.rules.over(state)
        lines = []
        for seat, chamber in enumerate(state.chambers):
            held = ", ".join(f"{chamber[flavor]} {flavor.word}" for flavor in FLAVORS if chamber[flavor])
            threat = " Can win next." if not over and seat in could_win(self.rules, state) else ""
            lines.append(
                f"{seat + 1}. {self.names[seat]}: score {state.scores[seat]}; holds {held or 'nothing'}.{threat}"
            )
        return lines if over else [*lines, f"The new quark is {words.either(state.superposition).plain}."]

    def question(self, state: State) -> str:
        return f"who observes it? (1-{len(self.names)}, a name or me)"

    def spellings(self, state: State) -> Mapping[str, int]:
        return {"me": state.active, **self.abbreviable(state), **super().spellings(state)}

    def abbreviable(self, state: State) -> Mapping[str, int]:
        return {fold(name): seat for seat, name in enumerate(self.names)}

    def move_name(self, state: State, move: int) -> str:
        return self.names[move]

    def keys(self, state: State) -> list[tuple[str, str]]:
        return [(f"1-{len(self.names)}", "play"), ("↑↓", "look"), ("enter", "play")]

    def cursor(self, state: State) -> int:
        return state.active

    def animate(self, before: State, turn: Turn) -> Iterator[tuple[Scene, float]]:
        return animation.animate(before, turn)

    def diagram(self, scene: Scene, width: int) -> list[Text]:
        shape, live = board.layout(self.name_width, width), scene.state.superposition
        marks, names = board.header(scene, shape, live)
        return [*([] if shape.initials else [marks]), names, *board.rows(self, scene, shape, live)]

    def board(self, scene: Scene, width: int, height: int) -> list[Text]:
        state: State = scene.beat.before if scene.beat else scene.state
        shape = board.layout(self.name_width, width)
        live = () if self.rules.over(state) else state.superposition
        marks, names = board.header(scene, shape, live)
        seats = [(0, row) for row in board.rows(self, scene, shape, live)]
        if not live:
            return fit([(1, Text()), (0, names), *seats], height)
        observer = scene.beat.observer if scene.beat else scene.cursor
        previews = self._previews(state, observer, scene.beat, width)
        if height < len(seats) + 5 + (not shape.initials) or any(line.cell_len > width for line in previews):
            previews = [self._terse_previews(state, observer)]
            previews[0].truncate(width, overflow="ellipsis")
        rows = [
            (5, Text()),
            (1, self._question(state, scene.cursor is not None, width)),
            (6, Text()),
            *([] if shape.initials else [(0, marks)]),
            (0, names),
            *seats,
            (2, board.legend(self, scene, shape)),
            *((0, line) for line in previews),
        ]
        return fit(rows, height)

    def _question(self, state: State, asking: bool, width: int) -> Text:
        turn, flavors = self.whose_turn(state.active, width), words.either(tuple(sorted(state.superposition)))
        ask = " Who observes it?" if asking else ""
        options = [
            Text.assemble(" ", turn, " The new quark is ", flavors, ".", ask),
            Text.assemble(" ", turn, " It is ", flavors, ".", ask),
            Text.assemble(" ", turn, ask),
        ]
        return next((line for line in options if line.cell_len < width), Text.assemble(" ", turn))

    def _previews(self, state: State, observer: int | None, beat: animation.Beat | None, width: int) -> list[Text]:
        if observer is None:
            return [Text()] * 3
        label = Text(" ")
        if width >= WIDE:
            who, ending = self._subject(observer)
            label = Text.assemble(" " if beat else " If ", "You" if beat and not ending else who, f" observe{ending}")
            label.align("left", max(self.name_width + 15, 17))
        lines = []
        for flavor in sorted(state.superposition):
            lit = beat is not None and beat.flavor == flavor
            line = Text.assemble("› " if lit else "  ", words.colored(flavor), " " * (9 - len(flavor.word)))
            line += self._outcome(state, observer, flavor, terse=False)
            if beat and beat.settled and not lit:
                line = Text.assemble((line.plain, "faint"))
            lines.append(label + line)
            label = Text(" " * label.cell_len)
        return lines

    def _terse_previews(self, state: State, observer: int | None) -> Text:
        line = Text()
        for flavor in sorted(state.superposition) if observer is not None else ():
            assert observer is not None
            line += Text.assemble(" ", (f"{flavor.word[0]}: ", f"hue.{flavor:d}"))
            line += self._outcome(state, observer, flavor, terse=True) + " "
        return line

    def _subject(self, seat: int) -> tuple[Text, str]:
        """Who does something, and the ending of their verb."""
        return (Text("you"), "") if seat == self.you else (self.name(seat), "s")

    def _outcome(self, state: State, observer: int, flavor: Flavor, *, terse: bool) -> Text:
        ahead = outcome(self.rules, state, observer, flavor)
        if ahead is None:
            return Text.assemble(("?" if terse else "up to the mods", "faint"))
        if terse and ahead.winner == state.active:
            return Text.assemble(("win!", "good"))
        parts = []
        subject = None
        for seat, verb, count in ahead.deeds:
            who, ending = self._subject(seat)
            style = {"score": "good", "steal": "accent"}.get(verb, "none")
            if terse and seat == state.active and verb != "keep":
                parts.append(Text.assemble((f"{verb} {count}", style)))
            elif terse:
                parts.append(Text("stays" if verb == "keep" else f"P{seat + 1} {verb}s {count}"))
            else:
                deed = f"{verb}{ending} {'it' if verb == 'keep' else count}"
                parts.append(Text.assemble("" if seat == subject else who + " ", (deed, style)))
            subject = seat
        if ahead.winner is not None and not terse:
            who, ending = self._subject(ahead.winner)
            parts.append(Text.assemble("" if ahead.winner == subject else who + " ", (f"win{ending}!", "good")))
        elif ahead.mover == state.active:
            parts.append(Text("again" if terse else "another turn"))
        line = Text(", ").join(parts or [Text("nothing")])
        return line + Text.assemble((f" ({', '.join(ahead.mods)})", "faint")) if ahead.mods and not terse else line

    def hint(self, state: State, width: int) -> list[Text]:
        seat, best = state.active, COACH.best(state)[0]
        lines = [
            Text("Your estimated chance to win, by who observes:" if width >= WIDE else "Estimated chance to win:")
        ]
        for observer, outcomes in COACH.outcomes(state).items():
            line = Text.assemble(f"{observer + 1} ", self.name(observer, min(self.name_width, width // 4)))
            chance = COACH.choices(state)[observer][seat]
            line += Text.assemble((f"{chance:7.1%}", "good" if observer == best else "bold"))
            line += (
                Text.assemble((" best " if observer == best else "      ", "good"))
                if width >= WIDE
                else "*"
                if observer == best
                else " "
            )
            for flavor, chances in sorted(zip(state.superposition, outcomes, strict=True)):
                word = f"  {flavor.word} " if width >= WIDE else f" {flavor.word[0]}"
                line += Text.assemble((word, f"hue.{flavor:d}"), f"{chances[seat]:4.0%}")
            lines.append(line)
        return lines
