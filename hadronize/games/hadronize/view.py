"""Hadronize in words: the position, the question, and what each choice would do."""

import re
from collections.abc import Mapping, Sequence

from hadronize.core.match import Turn
from hadronize.core.names import fold
from hadronize.core.rules import Event
from hadronize.core.text import Text
from hadronize.games.hadronize import manual, narration, words
from hadronize.games.hadronize.expert import COACH
from hadronize.games.hadronize.preview import could_win, outcome
from hadronize.games.hadronize.state import FLAVORS, Flavor, State
from hadronize.games.view import Picture, View

# "up to two" is no flavor.
FLAVOR_WORD = re.compile(rf"\b({'|'.join(flavor.word for flavor in FLAVORS)})\b(?! to (?!which))")


class HadronizeView(View[State]):
    def intro(self) -> list[str]:
        return manual.intro(self.rules.settings["target"])

    def manual(self) -> list[Text]:
        return manual.rules(self.rules.settings)

    def goal(self) -> str:
        return f"first to {self.rules.settings['target']}"

    def narrate(self, before: State, turn: Turn) -> list[Text]:
        return narration.narrate(before, turn, self)

    def summary(self, before: State, turn: Turn) -> list[Text]:
        return narration.summarize(before, turn, self)

    def marked(self, text: str) -> Text:
        parts = FLAVOR_WORD.split(text)
        return Text.assemble(
            *(words.colored(Flavor[part.upper()]) if index % 2 else part for index, part in enumerate(parts))
        )

    def foretell(self, state: State, event: Event) -> Text:
        return narration.foretell(state, event, self)

    def greeting(self, opening: State) -> list[Text]:
        return narration.mod_lines(opening, opening.extras.said, self)

    def position(self, state: State) -> list[str]:
        over = self.rules.over(state)
        lines = []
        for seat in self.order:
            held = words.holding(state.chambers[seat])
            cards = f" Cards: {', '.join(hand)}." if (hand := state.cards("hand", seat)) else ""
            threat = " Can win next." if not over and seat in could_win(self.rules, state) else ""
            lines.append(
                f"{self.key(seat)}. {self.names[seat]}: score {state.scores[seat]}; holds {held}." + cards + threat
            )
        return (
            lines
            if over or (state.question and not state.question.card)
            else [*lines, f"The new quark is {words.either(state.superposition).plain}."]
        )

    def options(self, state: State) -> list[str]:
        lines = []
        for seat in self.order:
            aheads = ((flavor, outcome(self.rules, state, seat, flavor)) for flavor in state.superposition)
            told = (
                f"{flavor.word}, {words.labels(ahead, state.active, self.key)[0].plain}" for flavor, ahead in aheads
            )
            said = self.about(
                seat, "If you observe: {outcomes}.", "If {player} observes: {outcomes}.", outcomes="; ".join(told)
            )
            lines.append(f"  {said.plain}")
        return lines

    def question(self, state: State) -> str:
        return f"who observes it? (1-{len(self.names)}, a name or me)"

    def spellings(self, state: State) -> Mapping[str, int]:
        return {"me": state.active, **self.abbreviable(state), **{str(self.key(seat)): seat for seat in self.order}}

    def in_order(self, state: State) -> Sequence[int]:
        return self.order

    def abbreviable(self, state: State) -> Mapping[str, int]:
        return {fold(player.name): seat for seat, player in enumerate(self.table.players)}

    def aftermath(self, before: State, turn: Turn[State]) -> Picture:
        from hadronize.games.hadronize.drawing.animation import animate

        *_, last = (
            step.beat for step in animate(self.rules, before, turn, by_person=True) if step.beat.kind != "appear"
        )
        return Picture(turn.state, beat=last._replace(kind="rest", done=turn.events), progress=1)

    def move_name(self, state: State, move: int) -> str:
        return self.names[move]

    def why(self, state: State, better: int, worse: int) -> Text:
        from hadronize.games.hadronize.reasons import why

        return why(self, state, better, worse)

    def hint(self, state: State) -> list[Text]:
        seat, best = state.active, COACH.best(state)[0]
        choices, outcomes = COACH.choices(state), COACH.outcomes(state)
        lines = [
            self.about(
                seat,
                "Your estimated chance to win, by who observes:",
                "{player}'s estimated chance to win, by who observes:",
            )
        ]
        for observer in self.order:
            line = Text.assemble(f"{self.key(observer)} ", self.name(observer, self.name_width))
            line += f"{choices[observer][seat]:7.1%}{' best' if observer == best else '     '}"
            for flavor, chances in sorted(zip(state.superposition, outcomes[observer], strict=True)):
                line += Text.assemble("  ", words.colored(flavor), f" {chances[seat]:4.0%}")
            lines.append(line)
        return lines
