"""The running totals of an arena. Results come in order, so the totals never depend on who played them."""

from hadronize.arena.plan import Plan
from hadronize.arena.referee import Forfeit, Played
from hadronize.arena.statistics import Moments
from hadronize.core.errors import CAUSES


class Tally:
    """It counts whole deals only, so that no entrant has had more than its share of good seats."""

    def __init__(self, plan: Plan) -> None:
        count = len(plan.entrants)
        self.plan = plan
        self.games = self.draws = self.turns = 0
        self.seats_held = [plan.seats * sum(each.count(entrant) for each in plan.lineups) for entrant in range(count)]
        self.wins = [0.0] * count
        self.wins_by_seat = [0.0] * plan.seats
        self.head_to_head = [[0.0] * count for _ in range(count)]
        self.forfeits = [dict.fromkeys(CAUSES, 0) for _ in range(count)]
        self.first_forfeit: tuple[int, Forfeit] | None = None
        self.plain, self.adjusted = Moments(count), Moments(count)
        self._deal: list[Played] = []

    @property
    def seen(self) -> int:
        return self.games + len(self._deal)

    @property
    def best_moments(self) -> Moments:
        return self.adjusted if self.plan.luck_adjusted else self.plain

    def add(self, played: Played) -> bool:
        """True if this game completes a deal."""
        self._deal.append(played)
        if len(self._deal) < self.plan.deal_size:
            return False
        wins, luck = [0.0] * len(self.wins), [0.0] * len(self.wins)
        for number, game in enumerate(self._deal, self.games):
            self._count(number, game, wins, luck)
        self.plain.add([won / held for won, held in zip(wins, self.seats_held, strict=True)])
        if self.plan.luck_adjusted:
            self.adjusted.add([(won - got) / held for won, got, held in zip(wins, luck, self.seats_held, strict=True)])
        self.games, self._deal = self.seen, []
        return True

    def _count(self, number: int, game: Played, wins: list[float], luck: list[float]) -> None:
        seating = self.plan.seating(number)
        self.turns += game.turns
        winners = [] if game.winner is None else [game.winner]
        if game.forfeit:
            winners = [seat for seat in range(len(seating)) if seat != game.forfeit.seat]
            self.forfeits[seating[game.forfeit.seat]][game.forfeit.cause] += 1
            self.first_forfeit = self.first_forfeit or (number, game.forfeit)
        self.draws += not winners
        for seat in winners:
            share = 1 / len(winners)
            wins[seating[seat]] += share
            self.wins[seating[seat]] += share
            self.wins_by_seat[seat] += share
            if len(seating) == 2:
                self.head_to_head[seating[seat]][seating[1 - seat]] += share
        for seat, got in enumerate(game.luck or ()):
            luck[seating[seat]] += got
