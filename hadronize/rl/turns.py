"""Any of the games as a PettingZoo environment, in which the agents take turns."""

from collections.abc import Iterable, Mapping
from random import Random
from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv
from pettingzoo.utils import OrderEnforcingWrapper

from hadronize.api.play import new_match
from hadronize.core.cards import SPECTATOR
from hadronize.core.chance import MAX_SEED
from hadronize.core.errors import BadInput
from hadronize.core.match import Match
from hadronize.core.wording import brief
from hadronize.mods.seen import ViewerMatch
from hadronize.rl.policy import AgentCodec, read_seed


class GameEnv(AECEnv):  # type: ignore[misc]
    metadata = {"name": "hadronize_v0", "render_modes": ["ansi", "human"], "is_parallelizable": False}

    def __init__(self, match: Match, render_mode: str | None) -> None:
        """`match` gives the table and the rules. Each `reset` deals a new match."""
        super().__init__()
        if render_mode not in (None, *self.metadata["render_modes"]):  # type: ignore[misc]
            raise BadInput(f"There is no render mode {brief(render_mode)}. Use ansi or human.")
        self.match, self.render_mode = match, render_mode
        self._model, self._codec, self._seeds = match.model, AgentCodec(match.table.game), Random()
        self.possible_agents = [f"player_{seat}" for seat in range(len(match.players))]

        self._make_followers()
        mask = self._codec.mask(self._model, match.state)
        self.action_spaces = {agent: spaces.Discrete(len(mask)) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=self._codec.space(self._state(0)),
                action_mask=spaces.Box(0, 1, mask.shape, np.int8),
            )
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """A seed deals the game that it deals anywhere, and fixes the games that follow."""
        if seed is not None:
            self._seeds.seed(seed := read_seed(seed))
        if seed is None or seed > MAX_SEED:
            seed = self._seeds.randint(0, MAX_SEED)
        self.match = Match(self.match.table._replace(seed=seed), self.match.rules)
        self._make_followers()
        self.agents = list(self.possible_agents)
        self.rewards, self._cumulative_rewards = dict.fromkeys(self.agents, 0.0), dict.fromkeys(self.agents, 0.0)
        self.terminations, self.truncations = dict.fromkeys(self.agents, False), dict.fromkeys(self.agents, False)
        self._update_agents()

    def observe(self, agent: str) -> dict[str, Any]:
        state = self._state(seat := self.possible_agents.index(agent))
        return {
            "observation": self._codec.observe(state, seat),
            "action_mask": self._codec.mask(self._model, state, to_move=agent == self.agent_selection),
        }

    def step(self, action: Any) -> None:
        if self.match.result:
            self._was_dead_step(action)
            return
        self.match.submit(self._codec.move(self._model, self.match.state, action))
        self._update_agents()
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        from hadronize.games.view import make_view

        text = "\n".join(make_view(self.match.table, self.match.rules).position(self._state(SPECTATOR)))
        if self.render_mode == "human":
            print(text, end="\n\n")
        return text if self.render_mode == "ansi" else None

    def close(self) -> None:
        pass

    def _make_followers(self) -> None:
        viewers = range(SPECTATOR, len(self.possible_agents)) if self.match.rules.has_secrets else ()
        self._followers = {viewer: ViewerMatch(viewer) for viewer in viewers}

    def _state(self, viewer: int) -> Any:
        return (self._followers[viewer](self.match) if self._followers else self.match).state

    def _update_agents(self) -> None:
        result = self.match.result
        self.agent_selection = self.possible_agents[self.match.seat]
        self.infos = {agent: {"state": self._state(seat)} for seat, agent in enumerate(self.agents)}
        if result:
            self.terminations = dict.fromkeys(self.agents, True)
            if result.winner is not None:
                self.rewards = {agent: 1.0 if seat == result.winner else -1.0 for seat, agent in enumerate(self.agents)}
            self._accumulate_rewards()


def env(
    *,
    game: str = "hadronize",
    seats: int = 2,
    settings: Mapping[str, int | str] | None = None,
    mods: Iterable[str] = (),
    render_mode: str | None = None,
) -> AECEnv:
    return OrderEnforcingWrapper(GameEnv(new_match(seats, game=game, settings=settings, mods=mods), render_mode))
