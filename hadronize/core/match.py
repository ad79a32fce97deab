"""The only place where a game advances."""

from collections.abc import Callable, Sequence
from copy import copy
from itertools import pairwise
from typing import Any, Generic, Literal, NamedTuple, Self, TypeVar

from hadronize.core.cards import OFFER
from hadronize.core.chance import Chance, Recorded, new_deal
from hadronize.core.errors import BadInput, IllegalMove
from hadronize.core.model import Model
from hadronize.core.rules import Event, Rules, S, event_name
from hadronize.core.table import Player, Table
from hadronize.core.wording import brief

T = TypeVar("T")


class Turn(NamedTuple, Generic[S]):
    turn: int
    seat: int
    move: int
    chance: tuple[int, ...]
    events: tuple[Event, ...]
    state: S  # The state after the turn.
    hinted: bool = False


class Result(NamedTuple):
    reason: Literal["won", "draw", "forfeit"]
    winner: int | None
    turns: int
    scores: tuple[int, ...]
    forfeited: int | None = None
    undos: int = 0


class ReadOnlyMatch(Generic[S]):
    """A game as it stood at one moment. It has no deal, and cannot be played on or changed."""

    table: Table
    rules: Rules[S]
    opening: S
    opening_chance: tuple[int, ...]
    state: S
    timeline: tuple[Turn[S], ...]  # A tuple, so that a bot can be handed it.
    _steps: tuple[Turn[S], ...]
    result: Result | None
    undos: int

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(f"A read-only match's {name} cannot be changed.")

    def read_only(self) -> "ReadOnlyMatch[S]":
        other: ReadOnlyMatch[S] = ReadOnlyMatch()
        vars(other).update({name: getattr(self, name) for name in ReadOnlyMatch.__annotations__})
        return other

    @property
    def is_veiled(self) -> bool:
        """Whether the game has secrets that are still to be kept."""
        return self.rules.has_secrets and not self.result

    @property
    def states(self) -> list[S]:
        """The opening, and the state after each turn."""
        return [self.opening, *(turn.state for turn in self.timeline)]

    @property
    def steps(self) -> tuple[Turn[S], ...]:
        """Each decision, with what followed up to the next. Without cards or questions, they are the turns."""
        return self._steps if self.rules.asks else self.timeline

    @property
    def open_steps(self) -> tuple[Turn[S], ...]:
        """The decisions of the current turn."""
        return _last_turn(self._steps, self.state.turn)

    @property
    def seat(self) -> int:
        """The seat that is to decide."""
        return self.rules.seat(self.state)

    @property
    def seed(self) -> int | None:
        return self.table.seed

    @property
    def players(self) -> tuple[Player, ...]:
        return self.table.players

    @property
    def card_to_take_back(self) -> tuple[str, int] | None:
        """The deciding seat's last card, and how many of the turn's decisions came before it.

        None if anything has been drawn since, or another seat has been asked. With secrets it is always None, since the
        card may have shown its player a secret.
        """
        steps = () if self.rules.has_secrets else self.open_steps
        for index in reversed(range(len(steps))):
            if steps[index].chance or steps[index].seat != self.seat:
                break
            for event in steps[index].events:
                if event_name(event) == "played":
                    return event.card, index
        return None

    @property
    def is_formality(self) -> bool:
        """Whether the open question has one option, and its session may answer it at once.

        Only a game with secrets asks such a question. It is no formality if a quick answer could tell another person
        something about a hand.
        """
        if not (question := self.rules.question(self.state)) or question.options[1:]:
            return False
        names = (face.name for info in self.rules.mod_infos for face in info.cards)
        is_telling = question.text == OFFER or any(name in question.options[0] for name in names)
        return not is_telling or not self.table.people[1:]

    def before(self, turn: int) -> S:
        """The state in which that turn was played."""
        earlier = turn - self.opening.turn
        return self.timeline[earlier - 1].state if earlier > 0 else self.opening

    def after_steps(self, count: int) -> tuple[S, tuple[Turn[S], ...]]:
        """The state after that many decisions, and the turns up to there. The last of them may be unfinished."""
        steps = self.steps[:count]
        state = steps[-1].state if steps else self.opening
        whole, begun = self.timeline[: state.turn - self.opening.turn], _last_turn(steps, state.turn)
        return state, (*whole, self._joined(begun)) if begun else whole

    def turn_up_to(self, number: int) -> tuple[Turn[S], int]:
        """The turn of decision `number`, cut off after it, and how many of the turn's events came before it."""
        turn = self.after_steps(number)[1][-1]
        return turn, len(turn.events) - len(self.steps[number - 1].events)

    def _joined(self, steps: Sequence[Turn[S]]) -> Turn[S]:
        """A turn's decisions as one turn. Its move is the last that was not an answer."""
        move = steps[0].move
        for earlier, step in pairwise(steps):
            move = move if self.rules.question(earlier.state) else step.move
        chance = tuple(draw for step in steps for draw in step.chance)
        events = tuple(event for step in steps for event in step.events)
        seat, hinted = self.before(steps[0].turn).active, any(step.hinted for step in steps)
        return Turn(steps[0].turn, seat, move, chance, events, steps[-1].state, hinted)


class Match(ReadOnlyMatch[S]):
    """One game: its `state`, the `timeline` of its turns, and at the end its `result`."""

    __setattr__ = object.__setattr__  # type: ignore[assignment]

    def __init__(
        self, table: Table, rules: Rules[S], recorded: Sequence[int] | None = None, *, opening: S | None = None
    ) -> None:
        """With an `opening`, nothing is dealt, and play starts from that position. No record can hold such a match."""
        self.table = table
        self.rules = rules
        self._deal = new_deal(table.seed)
        given = opening is not None
        if opening is None:
            opening = self._draw(lambda chance: rules.start(len(table.players), chance), recorded)
        else:
            opening = rules.begin_at(opening, self._deal)
        self.opening = opening
        self.state = self.opening
        self.opening_chance = tuple(self._deal.drawn)
        self.timeline = self._steps = ()
        self.result = None
        self.undos = 0
        if (given or rules.asks) and rules.over(opening):
            self._end()

    def __copy__(self) -> Self:
        """An independent match with the same deal. All else that the two share is immutable."""
        other = object.__new__(type(self))
        vars(other).update(vars(self), _deal=copy(self._deal))
        return other

    def __deepcopy__(self, memo: dict[int, object]) -> Self:
        return copy(self)

    @property
    def model(self) -> Model[S]:
        return Model(self.rules)

    def submit(self, move: int) -> Turn[S]:
        """Play the move of the seat that is to decide. If it is refused, nothing changes."""
        move, drawn = self.check(move), self._deal.drawn
        start = len(drawn)
        try:
            after, events = self.rules.play(self.state, move, self._deal)
        except BaseException:
            del drawn[start:]
            raise
        return self._append(move, drawn[start:], events, after)

    def resubmit(self, move: int, recorded: Sequence[int]) -> Turn[S]:
        """Play a move of a record, with the chance that the record lists."""
        state, move = self.state, self.check(move)
        after, events = self._draw(lambda chance: self.rules.play(state, move, chance), recorded)
        return self._append(move, recorded, events, after)

    def advance(self, move: int) -> None:
        """Play a move without keeping a timeline. The arena does so when nothing will read one."""
        state, rules = self.state, self.rules
        if self.result or type(move) is not int or move not in rules.moves(state):
            move = self.check(move)
        self.state = state = rules.advance(state, move, self._deal)
        if rules.over(state):
            self._end()

    def check(self, move: Any) -> int:
        if self.result:
            raise IllegalMove(f"The game is over, so {brief(move)} cannot be played.")
        return self.rules.check_move(self.state, move)

    def mark_hinted(self) -> Turn[S]:
        """Mark the last decision and its turn as made with a hint, and return that decision."""
        step = self.steps[-1]._replace(hinted=True)
        if self.rules.asks:
            self._steps = (*self._steps[:-1], step)
        if step.state.turn != step.turn:
            self.timeline = (*self.timeline[:-1], self.timeline[-1]._replace(hinted=True))
        return step

    def branch(self, turn: int) -> "Match[S]":
        """A new game with the same deal, in which that turn is about to be played."""
        other = copy(self)
        other.rewind(turn)
        other.undos = 0
        return other

    def rewind(self, to: int, keep: int = 0) -> None:
        """Drop the turns from number `to` on, except that turn's first `keep` decisions. The deal stays the same."""
        self.state, self.timeline, self.result = self.before(to), self.timeline[: to - self.opening.turn], None
        self._steps = self._steps[: sum(step.turn < to for step in self._steps) + keep]
        if keep:
            self.state = self._steps[-1].state
        del self._deal.drawn[len(self.opening_chance) + sum(len(step.chance) for step in self.steps) :]

    def undo(self, to: int, keep: int = 0) -> None:
        self.rewind(to, keep)
        self.undos += 1

    def take_back(self) -> tuple[str, int]:
        """Return the `card_to_take_back` to its hand. It has revealed nothing, so this does not count as an undo."""
        taken = self.card_to_take_back
        assert taken
        self.rewind(self.state.turn, taken[1])
        return taken

    def forfeit(self, seat: int) -> Result:
        winner = 1 - seat if len(self.table.players) == 2 else None
        scores = self.rules.scores(self.state)
        self.result = Result("forfeit", winner, self.state.turn - 1, scores, seat, self.undos)
        return self.result

    def _append(self, move: int, chance: Sequence[int], events: tuple[Event, ...], after: S) -> Turn[S]:
        state, rules = self.state, self.rules
        if rules.asks:
            turn = Turn(state.turn, rules.seat(state), move, tuple(chance), events, after)
            self._steps += (turn,)
            if after.turn != state.turn:
                self.timeline += (self._joined(_last_turn(self._steps, state.turn)),)
        else:
            turn = Turn(state.turn, state.active, move, tuple(chance), events, after)
            self.timeline += (turn,)
        self.state = after
        if rules.over(after):
            self._end()
        return turn

    def _end(self) -> None:
        winner, scores = self.rules.winner(self.state), self.rules.scores(self.state)
        self.result = Result("draw" if winner is None else "won", winner, self.state.turn - 1, scores, None, self.undos)

    def _draw(self, step: Callable[[Chance], T], recorded: Sequence[int] | None) -> T:
        """Run a step of the rules on the deal, or on recorded draws, which must then be the seed's own."""
        drawn = self._deal.drawn
        if recorded is None:
            return step(self._deal)
        if self.seed is None:
            outcome = step(chance := Recorded(recorded))
            if not chance.spent():
                raise BadInput("its chance lists more draws than the rules make")
            drawn += recorded
            return outcome
        start = len(drawn)
        outcome = step(self._deal)
        if drawn[start:] != list(recorded):
            raise BadInput(f"its chance is not what seed {self.seed} deals")
        return outcome


def _last_turn(steps: tuple[Turn[S], ...], turn: int) -> tuple[Turn[S], ...]:
    """The steps at the end that belong to that turn."""
    start = len(steps)
    while start and steps[start - 1].turn == turn:
        start -= 1
    return steps[start:]
