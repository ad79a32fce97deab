"""Many games in which a learner has one seat and stock bots have the rest. Each is one that `Match` would play."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from hadronize.games.hadronize.array_network import Array
from hadronize.games.hadronize.batch.bots import States, moves_of
from hadronize.games.hadronize.batch.deals import beams, below, openings, refilled, superpositions, take_quark
from hadronize.games.hadronize.lookahead import observe
from hadronize.games.hadronize.state import PAIRS, PER_QUARK

LEAST_DEALT = 4096  # Dealing thousands of games costs little more than one, so games are dealt ahead.


class TrainingGames:
    """Arrays with a row for each game. Between calls, each game is over or has the learner to move."""

    def __init__(self, seeds: Array, learners: Array, opponents: Sequence[str], settings: Mapping[str, Any]) -> None:
        """The opponents sit after the learner, in the order of play."""
        count, self.seats = len(seeds), len(opponents) + 1
        self._target, self._limit, self._scoring = settings["target"], settings["turn_limit"], settings["scoring"]
        self._kinds = sorted(set(opponents))
        self._kind_at = np.array([0, *map(self._kinds.index, opponents)])  # By the distance from the learner.
        self.seeds, self.learners, self.counters = seeds, learners, seeds.astype(np.uint32)
        self.chambers = openings(self.counters, self.seats, settings["opening"])
        self.scores, self.beam = np.zeros((count, self.seats), np.int16), beams(self.counters, settings["beam"])
        self.last_observers, self.turns = np.zeros(count, np.int64), np.ones(count, np.int16)
        self.winners, self.over = np.full(count, -1), np.zeros(count, bool)
        self._play_bots()

    def act(self, actions: Array) -> None:
        """Play the learner's action in each game that is not over, and then the bots' turns."""
        rows = np.flatnonzero(~self.over)
        quarks, ahead = np.divmod(actions[rows], self.seats)
        self._move(rows, PER_QUARK * quarks + (self.learners[rows] + ahead) % self.seats)
        self._play_bots()

    def observations(self) -> Array:
        """Each game's observation for the learner, as `HadronizeEncoding` gives it."""
        count, seats = self.scores.shape
        rows = np.arange(count)[:, None]
        around = (rows * seats + (self.learners[:, None] + np.arange(seats)) % seats).ravel()
        found = np.zeros((count, 7 * seats + 6 * self.beam.shape[1]), np.float32)
        found[:, : 6 * seats] = self.chambers.reshape(-1, 6).take(around, axis=0).reshape(count, -1)
        found[:, 6 * seats : 7 * seats] = np.maximum(0, self._target - self.scores.take(around)).reshape(count, -1)
        for quark in range(self.beam.shape[1]):
            found[rows, 7 * seats + 6 * quark + self.beam[:, quark]] = 1
        return found

    def take(self, rows: Array, other: "TrainingGames", theirs: Array) -> None:
        """Copy the rows `theirs` of `other` into these `rows`."""
        for name in (
            "seeds",
            "learners",
            "counters",
            "chambers",
            "scores",
            "beam",
            "last_observers",
            "turns",
            "winners",
            "over",
        ):
            getattr(self, name)[rows] = getattr(other, name).take(theirs, axis=0)

    def _play_bots(self) -> None:
        # Twice round the table, since the bots that follow the learner may run on past the last seat.
        for seat in 2 * list(range(self.seats)):
            rows = np.flatnonzero(((self.turns - 1) % self.seats == seat) & (self.learners != seat) & ~self.over)
            if len(rows):
                arrays = self.chambers, self.scores, self.beam, self.last_observers, self.turns
                states = States(*arrays, seat, self._target, self._limit, self._scoring).only(rows)
                self._move(rows, moves_of(states, self._kinds, self._kind_at[seat - self.learners[rows]]))

    def _move(self, rows: Array, moves: Array) -> None:
        chambers, scores, counters = (array.take(rows, axis=0) for array in (self.chambers, self.scores, self.counters))
        movers = (self.turns[rows] - 1) % self.seats
        flavors, observers = take_quark(beam := self.beam.take(rows, axis=0), moves)
        collapsed = flavors[np.arange(len(rows)), below(counters, 3)]
        observe(chambers, scores, observers, collapsed, movers, pairs=self._scoring == PAIRS)
        won = scores[np.arange(len(rows)), movers] >= self._target
        self.beam[rows] = refilled(beam, moves, superpositions(counters))
        self.chambers[rows], self.scores[rows], self.counters[rows] = chambers, scores, counters
        self.last_observers[rows] = observers
        self.winners[rows[won]] = movers[won]
        self.over[rows] = won | (self.turns[rows] >= self._limit)
        self.turns[rows] += 1


class Dealer:
    """A supply of new games, each with the learner to move. The learner may have any seat."""

    def __init__(self, random: np.random.Generator, opponents: Sequence[str], settings: Mapping[str, Any]) -> None:
        self._random, self._opponents, self._settings = random, opponents, settings
        self._left: Array = np.zeros(0, int)

    def deal(self, count: int) -> TrainingGames:
        games = self._new(count)
        self.renew(games, np.flatnonzero(games.over))
        return games

    def renew(self, games: TrainingGames, rows: Array) -> None:
        while len(rows):
            if not len(self._left):
                self._stock = self._new(max(LEAST_DEALT, 4 * len(games.over)))
                self._left = np.flatnonzero(~self._stock.over)
            count = min(len(rows), len(self._left))
            games.take(rows[:count], self._stock, self._left[:count])
            rows, self._left = rows[count:], self._left[count:]

    def _new(self, count: int) -> TrainingGames:
        seeds, learners = (self._random.integers(n, size=count) for n in (2**32, len(self._opponents) + 1))
        return TrainingGames(seeds, learners, self._opponents, self._settings)
