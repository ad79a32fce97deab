"""A game in sentences, for every front end. `board.py` is the same game in pictures."""

import re
import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from copy import copy
from pkgutil import resolve_name
from typing import Any, Generic, NamedTuple, Self

from hadronize.core.advice import Advice, Basis
from hadronize.core.cards import OFFER
from hadronize.core.language import ENGLISH, PLACE, chosen, language, plural, tr
from hadronize.core.match import ReadOnlyMatch, Turn
from hadronize.core.names import fold
from hadronize.core.retelling import recognize
from hadronize.core.rules import Event, Rules, S
from hadronize.core.table import Table
from hadronize.core.text import Text, You, cell_len, fit, say
from hadronize.core.wording import commas

# Keeps what follows a right-to-left letter in its place, on terminals that reorder text.
LEFT_TO_RIGHT = "\u200e"


class Picture(NamedTuple):
    """All that is needed to draw the board at one instant."""

    state: Any
    past: tuple[Turn, ...] = ()  # The turns that have been shown. The last may be unfinished.
    cursor: int | None = None  # The move that Enter would play, while a person is choosing.
    typed: str = ""
    advice: Advice | None = None  # The coach's figures, if they are shown.
    chances: tuple[float, ...] = ()  # Each seat's chance to win, in an analysis.
    beat: Any = None  # A part of the game's own animation,
    progress: float = 0.0  # and how far along it is, from 0 to 1.
    sides: tuple[int, ...] = ()  # While a person makes a split: the pile that each piece is in,
    piece: int = 0  # and the piece that the arrows move.


class Spot(NamedTuple):
    """A place on the board: a player's row, a column through all the rows, or the cell where the two meet."""

    seat: int | None
    column: int | None


class Step(NamedTuple):
    """A part of an animation."""

    state: Any
    beat: Any
    seconds: float  # At normal speed.
    event: int = 0  # The index of the event that this step shows.


class View(ABC, Generic[S]):
    """One game's words, for the people in some of its seats."""

    low_wins = False
    player_colors = False  # Whether the game uses the colors that players choose.

    def __init__(self, table: Table, rules: Rules[S], people: Sequence[int] = (), order: Sequence[int] = ()) -> None:
        """`order` is the seats as they are shown and numbered, which a rematch keeps though it moves the first turn."""
        self.table, self.rules, self.people = table, rules, people
        self.order = tuple(order or range(len(table.players) or table.game.seats[0]))
        called_you = next((seat for seat, each in enumerate(table.players) if fold(each.name) == "you"), None)
        self.you, self._called_you = people[0] if len(people) == 1 else called_you, called_you
        self._shown: dict[str, list[str]] = {}

    @property
    def names(self) -> list[str]:
        """The players' names as they are shown. "You" is translated, or replaced if it is not the viewer's name."""
        if (code := language()) not in self._shown:
            self._shown[code] = names = [player.shown_name for player in self.table.players]
            if (seat := self._called_you) is not None and seat != self.you:
                names[seat] = tr("Player {number}", number=self.key(seat))
            elif seat is not None and code != ENGLISH:
                names[seat] = tr("You")
        return self._shown[code]

    @property
    def unit(self) -> tuple[str, str]:
        """What a score counts, in the singular and the plural."""
        return plural(1, "point", "points"), plural(2, "point", "points")

    @property
    def owners(self) -> list[str]:
        """The game and the mods whose own catalogs may translate their words."""
        return [self.table.game.name, *(info.mod for info in self.rules.mod_infos)]

    @abstractmethod
    def intro(self) -> list[str]:
        """The rules in three lines, enough to start."""

    @abstractmethod
    def position(self, state: S) -> list[str]:
        """The state in sentences, for a pipe or a screen reader."""

    def situation(self, state: S) -> list[Text]:
        """The state without the scores, for a board that has no drawings."""
        return list(map(Text, self.position(state)))

    @abstractmethod
    def narrate(self, before: S, turn: Turn) -> list[Text]: ...

    def summary(self, before: S, turn: Turn) -> list[Text]:
        """The turn more briefly, for the log beside a board."""
        return self.narrate(before, turn)

    def gist(self, match: ReadOnlyMatch, turn: Turn) -> Text:
        """The turn in one whole sentence."""
        return next(iter(self.summary(match.before(turn.turn), turn)), Text())

    def feats(self, match: ReadOnlyMatch, seat: int) -> tuple[list[str], dict[str, int]]:
        """The seat's additions to the collection, the rarest first, and its figures for personal bests.

        The names are stored, so they are in English, for `worded`.
        """
        return [], {}

    def news(self, match: ReadOnlyMatch, number: int) -> list[Text]:
        """What the decision of that number added to its turn's narration."""
        turn, shown = match.turn_up_to(number)
        before = match.before(turn.turn)
        told = len(self.narrate(before, match.turn_up_to(number - 1)[0])) if shown else 0
        return self.narrate(before, turn)[told:]

    def options(self, state: S) -> list[str]:
        """A line for what each move would do, if that is worth saying."""
        return []

    def manual(self) -> list[Text]:
        return [Text(line) for line in self.intro()]

    def variants(self) -> Mapping[str, str]:
        """A line for each setting that changes how this game is played, by the setting's key."""
        return {}

    def goal(self) -> str:
        return ""

    def question(self, state: S) -> str:
        # Translators: a prompt, with what can be typed.
        return tr("your move ({moves})", moves=commas(self.spellings(state)))

    def spellings(self, state: S) -> Mapping[str, int]:
        """What can be typed for each move, case-folded."""
        return {str(move + 1): move for move in self.rules.moves(state)}

    def in_order(self, state: S) -> Sequence[int]:
        """The moves as they are shown."""
        return self.rules.moves(state)

    def digits(self, state: S) -> dict[str, int]:
        """The digits that play a move at once. There are none if a digit could start a longer number."""
        numbers = {word: move for word, move in self.spellings(state).items() if word.isascii() and word.isdigit()}
        return numbers if all(len(word) == 1 for word in numbers) else {}

    def abbreviable(self, state: S) -> Mapping[str, int]:
        """The spellings that may be shortened to any unambiguous prefix."""
        return {}

    def ending(self, state: S) -> list[Text]:
        """Lines that explain the final scores."""
        return []

    def still_in(self, state: S) -> Sequence[int]:
        """The seats that may yet move."""
        return self.order

    def keeps_score(self, state: S) -> bool:
        return True

    def ranks(self, state: S) -> Sequence[int]:
        """A number for each seat, lowest for the best placed."""
        return [score if self.low_wins else -score for score in self.rules.scores(state)]

    def worded(self, text: str) -> Text:
        """A mod's words, translated if possible, with the players' names filled in for {0}, {1} and so on."""
        if found := recognize(text, self.owners):
            places = {str(seat): self.name(seat) for seat in range(len(self.names))}
            places |= {key: self.worded(each) for key, each in found.places.items()}
            return self._refilled(found.translation, text, places)
        if text.endswith("+") and (term := self.term(text)) != text:
            return Text(term)
        if text[1:-1] in map(str, range(len(self.names))) and text[0] + text[-1] == "{}":
            return self.name(int(text[1:-1]))
        parts = re.split(rf"\{{([0-{max(0, len(self.names) - 1)}])\}}", text) if self.names else [text]
        return Text.assemble(
            *(self.name(int(part)) if index % 2 else self.marked(part) for index, part in enumerate(parts))
        )

    def _refilled(self, translation: str, english: str, places: Mapping[str, Text]) -> Text:
        """Fill a translation's places as `say` does, but read no roles, since a mod's words have none."""
        parts, at = list[str | Text](), 0
        for found in PLACE.finditer(translation):
            value = places.get(found[1], Text(found[0]))
            words = chosen(value, found[2]) if "|" in (found[2] or "") else "@"
            parts += [self.marked(translation[at : found.start()], english), value.join(map(Text, words.split("@")))]
            at = found.end()
        return Text.assemble(*parts, self.marked(translation[at:], english))

    def term(self, name: str) -> str:
        """A mod's name for a card, a badge or itself, as it is shown. It keeps any plus signs, or number."""
        for stem in (name, re.sub(r"(\++|-\d+)$", "", name)):
            if (found := recognize(stem, self.owners)) and not found.places:
                return found.translation + name[len(stem) :].replace("-", " ")
        return name

    def marked(self, text: str, english: str = "") -> Text:
        """A mod's words, with the game's own terms in color. If they are a translation, `english` is the original."""
        return Text(text)

    def greeting(self, opening: S) -> list[Text]:
        """What mods have said before the first decision."""
        return []

    def foretell(self, state: S, event: Event) -> Text:
        """What is about to happen, unless a question's answer stops it."""
        return Text()

    def spots(self, state: S) -> Mapping[int, Spot]:
        """The answers to the open question that can be pointed at."""
        return {}

    def pieces(self, label: str) -> tuple[int, ...]:
        """The column of each piece that a label lists, in order. Empty if the label is no such list."""
        return ()

    def piece(self, column: int) -> Text:
        """The name of a column's pieces, in their color."""
        return Text(str(column))

    def outcome(self, state: S, answer: int) -> Text:
        """What an answer would lead to. Empty if that cannot be told."""
        return Text()

    def aftermath(self, before: S, turn: Turn[S]) -> Picture:
        """A still picture of how a turn came out, with nothing of the next turn."""
        return Picture(turn.state, (turn,))

    def move_name(self, state: S, move: int) -> str:
        return str(move + 1)

    def picked(self, state: S, move: int) -> Text:
        """Any decision in a few words, as they follow "picked": a move, a card or an answer."""
        if question := self.rules.question(state):
            return say("answer::pass") if question.text == OFFER and not move else self.worded(question.options[move])
        cards = {each: Text(self.term(card), "gold") for card, each in self.rules.playable(state).items()}
        return cards.get(move) or Text(self.move_name(state, move))

    def hint(self, state: S, advice: Advice) -> list[Text]:
        """The figure for every move, where there is no board to show them on."""
        title = self.about(advice.seat, "Your estimated chance to win:", "{player}'s estimated chance to win:")
        rows = (Text.assemble(f"  {advice.figure(move):>5}  ", self.picked(state, move)) for move in advice.ranked)
        return [say("With perfect play:") if advice.basis is Basis.EXACT else title, *rows]

    def prospect(self, state: S, advice: Advice, move: int) -> Text:
        """What the move stands to do here, as a clause."""
        # Translators: {figure} is a chance, such as 45%.
        return say("{move} leaves {figure} to win", move=self.picked(state, move), figure=advice.figure(move))

    def why(self, state: S, advice: Advice, better: int, worse: int) -> Text:
        """Why the coach prefers one move to another."""
        first, second = (self.prospect(state, advice, move) for move in (better, worse))
        # Translators: each place is a clause that says what a move would do.
        return say("{first}, while {second}.", first=first, second=second).capitalized()

    def key(self, seat: int) -> int:
        """The number that is shown, and typed, for a player."""
        return self.order.index(seat) + 1

    def shortened(self, width: int) -> Self:
        """A copy of the view in which no name is wider than this."""
        if self.name_width <= width:
            return self
        names = [fit(name, width - 1).rstrip() + "…" if cell_len(name) > width else name for name in self.names]
        if len(set(names)) < len(names):  # Names that now look alike end in their keys.
            names = [
                f"{fit(name, width - 2)}…{self.key(seat)}" if names.count(name) > 1 else name
                for seat, name in enumerate(names)
            ]
        other = copy(self)
        other._shown = {language(): names}
        return other

    def name(self, seat: int, width: int | None = None, style: str = "name") -> Text:
        """A player's name, cut or padded to the width if one is given."""
        name = self.names[seat] if width is None else Text(self.names[seat]).cut(max(1, width)).plain
        if not name.isascii() and any(unicodedata.bidirectional(char) in ("R", "AL") for char in name):
            name = LEFT_TO_RIGHT + name + LEFT_TO_RIGHT
        if width:
            return Text(name, style) + " " * (width - cell_len(name))
        return (You if seat == self._called_you == self.you else Text)(name, style)

    def name_cells(self, seat: int) -> int:
        return cell_len(self.names[seat])

    @property
    def name_width(self) -> int:
        return max(map(cell_len, self.names))

    def named(self, seat: int) -> Text:
        """A player's name inside a sentence, where the name "You" loses its capital."""
        return You(tr("you")) if seat == self._called_you == self.you else self.name(seat)

    def whom(self, seat: int) -> Text:
        """A player's name as the object of a sentence. The viewer is "you", whatever their name."""
        # Translators: in place of a name, inside a sentence. Where it must change, use {player:yours|theirs} there.
        return You(tr("you")) if seat == self.you else self.name(seat)

    def about(self, seat: int, yours: str, theirs: str, /, **places: object) -> Text:
        """One of two sentences: the first speaks to the viewer, and the second names the {player}."""
        return say(yours if seat == self.you else theirs, **{"player": self.name(seat), **places})

    def whose_turn(self, seat: int, style: str = "name") -> Text:
        return self.about(seat, "[accent]Your turn.[/]", "{player}'s turn.", player=self.name(seat, style=style))

    def who_decides(self, state: S) -> Text:
        """Who must decide, in a few words for a header."""
        if self.rules.question(state):
            return self.about(self.rules.seat(state), "[accent]you answer[/]", "{player} answers")
        return self.about(state.active, "[accent]your move[/]", "{player} to move")

    def who_wins(self, winner: int | None) -> Text:
        if winner is None:
            return Text(tr("A draw."), "accent")
        return self.about(winner, "[name]You[/] [gold]win[/]!", "{player} [gold]wins[/]!")


def make_view(table: Table, rules: Rules[Any], people: Sequence[int] = (), order: Sequence[int] = ()) -> View[Any]:
    view: View[Any] = resolve_name(table.game.view)(table, rules, people, order)
    return view
