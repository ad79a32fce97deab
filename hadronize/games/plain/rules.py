"""The rules of an author's game. Its record holds its words, so it can be followed without its code."""

import json
from abc import abstractmethod
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from inspect import cleandoc
from itertools import islice
from typing import Any, NamedTuple, TypeVar

from hadronize.core.cards import FIRST_CARD
from hadronize.core.chance import Chance, WrongDraws
from hadronize.core.decoding import field
from hadronize.core.errors import BadInput, ModError, TooManyOutcomes, user_traceback
from hadronize.core.language import N_, tr
from hadronize.core.names import printable
from hadronize.core.numbers import number_in
from hadronize.core.rules import Event, Json, RecordFollower, Rules, as_json
from hadronize.core.wording import brief
from hadronize.games.plain.base import BaseGame
from hadronize.mods.declaration import MAX_TEXT, check_text

T = TypeVar("T")

MOST_TURNS = 5000  # A game that is not over by then is a draw.
MOST_LINES = 20  # Of a position, or paragraphs of the rules.
MOST_STATE = 20_000  # Characters of JSON.
LONGEST_NAME = 40  # Characters in a move's name.
NOT_RUN = N_("This game's code is not run here, so no move can be worked out.")


class Happened(NamedTuple):
    """A turn's one event: the author's sentence about it."""

    text: str


class ShownPosition(NamedTuple):
    """All that a front end needs of a position, besides its scores."""

    moves: dict[int, str]
    lines: list[str]
    winner: int | None
    rules: list[str]  # The paragraphs of the rules. Only the first position has them.

    def described(self) -> Json:
        moves = [{"move": move, "name": name} for move, name in self.moves.items()]
        return {"moves": moves, "lines": self.lines, "winner": self.winner, "rules": self.rules}


class PlainRules(Rules[Any]):
    intro: Sequence[str] = ()  # The rules, a paragraph each.

    @abstractmethod
    def shown(self, state: Any) -> ShownPosition: ...

    def moves(self, state: Any) -> Sequence[int]:
        return tuple(self.shown(state).moves)

    def over(self, state: Any) -> bool:
        return not self.moves(state)

    def winner(self, state: Any) -> int | None:
        return self.shown(state).winner

    def scores(self, state: Any) -> tuple[int, ...]:
        return tuple(state.scores)


class AuthorsRules(PlainRules):
    """Rules that run a `BaseGame`. Whatever goes wrong in its code is a ModError that names the game."""

    def __init__(self, name: str, load: Callable[[], type[BaseGame]], settings: Mapping[str, Any]) -> None:
        super().__init__(settings)
        self._name, self._load = name, load
        self._game = self._run(kind := load())
        self.intro = paragraphs(kind)
        self._named = lru_cache(256)(self._named_moves)

    def __reduce__(self) -> tuple[Any, ...]:
        return AuthorsRules, (self._name, self._load, self.settings), {"needs": self.needs}

    def start(self, seats: int, chance: Chance) -> Any:
        state = self._run(lambda: self._game.start(seats, dict(self.settings), _below(chance)))
        if self.over(state := self._checked(state, 1, seats)):
            raise ModError(f"The game {self._name} has no move in its first state.")
        return state

    def moves(self, state: Any) -> Sequence[int]:
        return tuple(self._run(self._named, state))

    def play(self, state: Any, move: int, chance: Chance) -> tuple[Any, tuple[Event, ...]]:
        after, text = self._step(state, move, chance)
        return self._checked(after, after.turn, len(state.scores)), (
            Happened(self._run(check_text, text, "a sentence")),
        )

    def advance(self, state: Any, move: int, chance: Chance) -> Any:
        return self._step(state, move, chance)[0]

    def winner(self, state: Any) -> int | None:
        if state.turn > MOST_TURNS or (winner := self._run(self._game.winner, state)) is None:
            return None
        return self._run(number_in, winner, range(len(state.scores)), "a seat that wins")

    def shown(self, state: Any) -> ShownPosition:
        def lines() -> list[str]:
            given = self._game.describe(state)
            return list(map(_line, islice(given.splitlines() if isinstance(given, str) else given, MOST_LINES)))

        moves, rules = self._run(self._named, state), list(self.intro) if state.turn == 1 else []
        return ShownPosition(moves, self._run(lines), None if moves else self.winner(state), rules)

    def describe(self, state: Any) -> Json:
        described: Json = as_json(state)
        return described | {"shown": self.shown(state).described()}

    def _step(self, state: Any, move: int, chance: Chance) -> tuple[Any, str]:
        def step() -> tuple[Any, str]:
            played = self._game.play(state, move, _below(chance))
            if type(played) is not tuple or len(played) != 2 or type(played[0]) is not type(state):
                raise ValueError(f"play returns the next state and a sentence, not {brief(played)}")
            return played[0]._replace(turn=state.turn + 1), played[1]

        return self._run(step)

    def _named_moves(self, state: Any) -> dict[int, str]:
        if state.turn > MOST_TURNS:
            return {}
        if isinstance(given := self._game.moves(state), str) or given is None:
            raise ValueError(f"moves returns a list of names, or a dict from numbers to names, not {brief(given)}")
        return _checked_moves(tuple(islice(given.items() if isinstance(given, Mapping) else enumerate(given), 101)))

    def _checked(self, state: Any, turn: int, seats: int) -> Any:
        def check() -> Any:
            if not {"turn", "active", "scores"} <= set(getattr(state, "_fields", ())) or "shown" in state._fields:
                raise ValueError(
                    f"a state is a NamedTuple with turn, active and scores, and no shown, not {brief(state)}"
                )
            _check_active_and_scores(state, seats)
            try:
                hash(state)
                size = len(json.dumps(as_json(state), allow_nan=False))
            except (TypeError, ValueError):
                raise ValueError(f"a state holds only numbers, text, None and tuples, not {brief(state)}") from None
            if size > MOST_STATE:
                raise ValueError(f"a state takes at most {MOST_STATE:,} characters as JSON")
            return state._replace(turn=turn)

        self.shown(checked := self._run(check))  # A turn that cannot be shown must not be played.
        return checked

    def _run(self, code: Callable[..., T], *arguments: object) -> T:
        try:
            return code(*arguments)
        except (WrongDraws, TooManyOutcomes, ModError):
            raise
        except (Exception, SystemExit) as error:
            raise ModError(f"The game {self._name} has a fault:\n{user_traceback(error)}") from error


class FollowedState(NamedTuple):
    """A state of a game whose code is not run."""

    turn: int
    active: int
    scores: tuple[int, ...]
    described: str  # As JSON.


class FollowedRules(PlainRules, RecordFollower[Any]):
    """Rules that believe each line, if it is a turn by the seat that was to move, with a move that was on offer."""

    def __init__(self, start: Json, settings: Mapping[str, Any]) -> None:
        super().__init__(settings)
        self._start = start

    def start(self, seats: int, chance: Chance) -> FollowedState:
        self.intro = self.shown(state := self._read(self._start, 1, seats, chance)).rules
        if self.over(state):
            raise BadInput(tr("its first state has no move"))
        return state

    def play(self, state: Any, move: int, chance: Chance) -> tuple[FollowedState, tuple[Event, ...]]:
        if (line := self._line) is None:
            raise ModError(tr(NOT_RUN))
        texts = (field(event, "text", str) for event in field(line, "events", list)[:1])
        return self._read(line, state.turn + 1, len(state.scores), chance), tuple(map(Happened, map(_line, texts)))

    def shown(self, state: Any) -> ShownPosition:
        shown = json.loads(state.described)["shown"]
        moves = _checked_moves(tuple((each["move"], each["name"]) for each in field(shown, "moves", list)))
        winner = (
            shown["winner"]
            if shown["winner"] is None
            else number_in(shown["winner"], range(len(state.scores)), "a seat")
        )
        lines, rules = (field(shown, key, list)[:MOST_LINES] for key in ("lines", "rules"))
        return ShownPosition(moves, list(map(_line, lines)), winner, [_line(each, None) for each in rules])

    def describe(self, state: Any) -> Any:
        return json.loads(state.described)

    def _read(self, line: Json, turn: int, seats: int, chance: Chance) -> FollowedState:
        self._spend_draws(line, chance)
        described = field(line, "state", dict)
        try:
            state = FollowedState(
                described["turn"], described["active"], tuple(described["scores"]), json.dumps(described)
            )
            number_in(state.turn, range(turn, turn + 1), "the turn")
            _check_active_and_scores(state, seats)
            self.shown(state)
        except (ValueError, KeyError, TypeError) as error:
            raise BadInput(tr("its state cannot be ({fault})", fault=str(error))) from None
        return state


def _check_active_and_scores(state: Any, seats: int) -> None:
    if type(state.active) is not int or not 0 <= state.active < seats:
        raise ValueError(f"active is a seat from 0 to {seats - 1}, not {brief(state.active)}")
    if len(state.scores) != seats or any(type(score) is not int or abs(score) > 10**9 for score in state.scores):
        raise ValueError(f"scores has a whole number for each of the {seats} seats, not {brief(state.scores)}")


def paragraphs(game: type[BaseGame]) -> list[str]:
    """The paragraphs of a game's docstring. Its first line counts as one."""
    first, _, rest = cleandoc(game.__doc__ or "").partition("\n")
    return [_line(" ".join(each.split()), None) for each in (first, *rest.split("\n\n")) if each.strip()][:MOST_LINES]


@lru_cache(maxsize=1024)
def _checked_moves(moves: tuple[tuple[object, object], ...]) -> dict[int, str]:
    return {
        number_in(move, range(FIRST_CARD), "a move's number"): check_text(name, "a move's name", LONGEST_NAME)
        for move, name in moves
    }


def _line(text: object, most: int | None = MAX_TEXT) -> str:
    """The text as one printable line. Its spaces stay, so that lines can make a picture."""
    if not isinstance(text, str):
        raise ValueError(f"a line is text, not {brief(text)}")
    return printable(text.replace("\n", " ")).rstrip()[:most]


def _below(chance: Chance) -> Callable[[int], int]:
    return lambda n: chance.below(number_in(n, range(1, 2**32 + 1), "a number for below()"))
