"""The view of an author's game, in the author's own words."""

from collections.abc import Mapping
from typing import Any

from hadronize.core.language import tr
from hadronize.core.match import Turn
from hadronize.core.names import fold
from hadronize.core.text import Text, heading
from hadronize.core.wording import commas
from hadronize.games.plain.rules import PlainRules
from hadronize.games.view import View


class PlainView(View[Any]):
    rules: PlainRules

    def intro(self) -> list[str]:
        return [self.worded(each).plain for each in self.rules.intro[:3]]

    def manual(self) -> list[Text]:
        paragraphs = (line for each in self.rules.intro for line in (Text(), self.worded(each)))
        return [heading(self.worded(self.table.game.title).plain), *paragraphs]

    def situation(self, state: Any) -> list[Text]:
        return list(map(self.worded, self.rules.shown(state).lines))

    def keeps_score(self, state: Any) -> bool:
        return any(state.scores)

    def position(self, state: Any) -> list[str]:
        scores = (f"{self.names[seat]} {state.scores[seat]}" for seat in self.order)
        score_line = tr("Scores: {scores}.", scores=commas(scores))
        return [*[score_line] * self.keeps_score(state), *(line.plain for line in self.situation(state))]

    def narrate(self, before: Any, turn: Turn) -> list[Text]:
        return [self.worded(event.text) for event in turn.events] or [Text(self.move_name(before, turn.move))]

    def move_name(self, state: Any, move: int) -> str:
        return self.worded(self.rules.shown(state).moves[move]).plain

    def spellings(self, state: Any) -> Mapping[str, int]:
        """A move goes by its place in the list too, unless a name could be taken for such a number."""
        names = self.abbreviable(state)
        is_clear = len(names) < len(self.rules.moves(state)) or not any(map(str.isdigit, names))
        numbers = {str(place): move for place, move in enumerate(self.rules.moves(state), 1)}
        return {**names, **numbers} if is_clear else names

    def abbreviable(self, state: Any) -> Mapping[str, int]:
        return {fold(self.move_name(state, move)): move for move in self.rules.moves(state)}

    def question(self, state: Any) -> str:
        numbers = {move: word for word, move in self.spellings(state).items() if word.isdigit()}
        names = {move: self.move_name(state, move) for move in self.rules.moves(state)}
        labels = (
            f"{numbers[move]} {name}" if numbers.get(move, name) != name else name for move, name in names.items()
        )
        return tr("your move ({moves})", moves=commas(labels))
