"""Many games of Hadronize against stock bots, as a Gymnasium vector environment."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from hadronize.api.arguments import read_entrants, read_table
from hadronize.arena.plan import check_count
from hadronize.core.errors import BadInput, IllegalMove
from hadronize.core.game import Array
from hadronize.core.numbers import plain_int
from hadronize.core.wording import brief, listed
from hadronize.games.hadronize.batch.training import Dealer, TrainingGames
from hadronize.games.hadronize.encoding import plain_highest
from hadronize.rl.policy import observation_space, read_seed


class AgainstBots(VectorEnv[Array, Array, Array]):
    metadata = {"autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(self, count: int, opponents: Sequence[str], settings: Mapping[str, Any]) -> None:
        self.num_envs, self._opponents, self._settings = count, opponents, settings
        seats = len(opponents) + 1
        self.single_observation_space = observation_space(
            plain_highest(seats, settings["target"], settings["turn_limit"], settings["beam"])
        )
        self._actions = seats * settings["beam"]
        self.single_action_space = spaces.Discrete(self._actions)
        self.observation_space = batch_space(self.single_observation_space, count)
        self.action_space = batch_space(self.single_action_space, count)
        self.games: TrainingGames | None = None

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Array, dict[str, Any]]:
        """With a `reset_mask` among the options, only the games that it marks are dealt again."""
        mask = (options or {}).get("reset_mask")
        if mask is not None and not self.games:
            raise ResetNeeded("Call reset() without a reset_mask first.")
        if mask is not None and ((mask := np.asarray(mask)).dtype != bool or mask.shape != (self.num_envs,)):
            raise BadInput(f"A reset_mask is an array of {self.num_envs} booleans.")
        super().reset(seed=None if seed is None else read_seed(seed))
        if mask is None or seed is not None:
            self._dealer = Dealer(self.np_random, self._opponents, self._settings)
        if mask is None or not self.games:
            self.games = self._dealer.deal(self.num_envs)
        else:
            self._dealer.renew(self.games, np.flatnonzero(mask))
        return self.games.observations(), {}

    def step(self, actions: Array) -> tuple[Array, Array, Array, Array, dict[str, Any]]:
        """Where a game ended on the last step, the action is ignored and a new one is dealt."""
        if not (games := self.games):
            raise ResetNeeded("Call reset() before step().")
        actions = np.asarray(actions)
        whole = actions.shape == (self.num_envs,) and actions.dtype.kind in "iu"
        if not (whole and actions.min() >= 0 and actions.max() < self._actions):
            raise IllegalMove(f"The actions are {self.num_envs} whole numbers from 0 to {self._actions - 1}.")
        ended = np.flatnonzero(games.over)
        games.act(actions.astype(np.int64))
        self._dealer.renew(games, ended)
        rewards = 2.0 * (games.winners == games.learners) - (games.winners >= 0)
        return games.observations(), rewards, games.over.copy(), np.zeros(self.num_envs, bool), {}


def vector_env(
    num_envs: int, *, opponents: Sequence[str] = ("ev",), settings: Mapping[str, int | str] | None = None
) -> VectorEnv[Array, Array, Array]:
    """The opponents follow the learner in the order of play, and anyone may move first."""
    table = read_table("hadronize", None, settings, ())
    check_count("num_envs", count := plain_int(num_envs))
    kinds = read_entrants(opponents, table)
    table.game.check_seats(len(kinds) + 1)
    for kind in kinds:
        if not isinstance(kind, str) or kind not in table.game.bots:
            raise BadInput(f"{brief(kind)} cannot play in arrays. Use {listed(table.game.bots)}, or env().")
    return AgainstBots(count, list(map(str, kinds)), table.unmodded_rules().settings)
