"""What an agent sees and may do, and a trained policy as a bot."""

from collections.abc import Callable, Sequence
from pkgutil import resolve_name
from typing import Any, SupportsIndex

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from hadronize.bots.python import ANSWER
from hadronize.core.chance import MAX_SEED, parse_seed
from hadronize.core.context import Context
from hadronize.core.encoding import Encoding
from hadronize.core.errors import BadInput, IllegalMove
from hadronize.core.game import Game
from hadronize.core.model import Model
from hadronize.core.numbers import plain_int
from hadronize.core.wording import brief, listed
from hadronize.plugins.games import find_game

Observation = NDArray[np.float32]
Mask = NDArray[np.int8]


def observation_space(highest: Sequence[float]) -> spaces.Box:
    return spaces.Box(0, np.array(highest, np.float32), dtype=np.float32)


def read_seed(seed: object) -> int:
    """Gymnasium's tools hand out seeds of 64 bits and more, so any whole number from 0 up will do."""
    number = plain_int(seed)
    return number if type(number) is int and number > MAX_SEED else parse_seed(seed)


class AgentCodec:
    """Turns a game's states into observations and masks, and an agent's actions into moves."""

    def __init__(self, game: Game) -> None:
        if not game.encoding:
            raise BadInput(f"{game.title} cannot be learned here: only the bundled games have their states as numbers.")
        self._encoding: Encoding[Any] = resolve_name(game.encoding)()

    def observe(self, state: Any, seat: int) -> Observation:
        return np.array(self._encoding.observe(state, seat), np.float32)

    def space(self, state: Any) -> spaces.Box:
        return observation_space(self._encoding.highest(state))

    def mask(self, model: Model[Any], state: Any, *, to_move: bool = True) -> Mask:
        mask = np.zeros(self._encoding.actions(state), np.int8)
        mask[list(self._moves(model, state)) if to_move else []] = 1
        return mask

    def move(self, model: Model[Any], state: Any, action: Any) -> int:
        moves = self._moves(model, state)
        if type(number := plain_int(action)) is not int or number not in moves:
            raise IllegalMove(f"{brief(action)} is not a legal action. The actions are {listed(sorted(moves), 'and')}.")
        return moves[number]

    def _moves(self, model: Model[Any], state: Any) -> dict[int, int]:
        return {self._encoding.action(state, move): move for move in model.moves(state)}


def as_bot(
    policy: Callable[[Observation, Mask], SupportsIndex], *, game: str = "hadronize"
) -> Callable[[Any, Context], int]:
    """A bot for `play` and the arena, from a function of an observation and its action mask."""
    codec = AgentCodec(find_game(game))

    def choose(state: Any, context: Context) -> int:
        action = policy(codec.observe(state, context.model.seat(state)), codec.mask(context.model, state))
        return codec.move(context.model, state, action)

    vars(choose)[ANSWER] = choose
    choose.__name__ = getattr(policy, "__name__", "policy")
    return choose
