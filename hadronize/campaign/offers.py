"""What a run is offered: tables and rewards. Each follows from the run alone, so quitting can change none."""

from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple, TypeVar

from hadronize.campaign.entries import MOD, POWER, Family, Rival, content
from hadronize.campaign.run import IMPROVED, Run, TableResult
from hadronize.core.chance import MASK, derive
from hadronize.core.match import ReadOnlyMatch
from hadronize.core.table import HUMAN, Player, Table
from hadronize.games import DEFAULT

T = TypeVar("T")


class Stage(NamedTuple):
    target: int
    power: int  # What a rival scores each turn, unless it was stolen from. It keeps a table short, and steals useful.
    head_start: int = 0  # Your points at the start.
    is_boss: bool = False


BASE_STAGES = (
    Stage(25, 1, 10),
    Stage(30, 2, 8),
    Stage(40, 3, 8, is_boss=True),
    Stage(70, 10),
    Stage(120, 23),
    Stage(180, 36, is_boss=True),
    Stage(300, 70),
    Stage(500, 110, is_boss=True),
)
# The upgrades that a table's rule may give to every seat.
TABLE_RULES = ("toll", "lodestone", "fence", "spark", "mirror", "entangle", "heavy-water", "vault", "remnant", "decoy")
TURN_LIMIT = 120  # A draw costs a life.


class TableOffer(NamedTuple):
    rivals: tuple[Rival, ...]
    rule: str  # The piece that a boss has, or else that every seat has. It may be empty.
    family: Family  # The family of its reward.
    stage: Stage
    seed: int

    @property
    def is_boss(self) -> bool:
        return bool(self.rivals[0].rule)

    @property
    def is_rich(self) -> bool:
        """Whether the table's reward has an upgrade that is improved already."""
        return self.is_boss or len(self.rivals) > 1


def _shuffled(items: Iterable[T], *key: object) -> list[T]:
    """The items in an order that the key fixes. Adding or removing an item leaves the order of the rest alone."""
    return sorted(items, key=lambda item: derive("campaign", *key, getattr(item, "name", item)))


def stage_at(wins: int, tier: int) -> Stage:
    stage = BASE_STAGES[wins]
    power = stage.power * (6 if tier >= 4 else 5) // 5
    return stage._replace(power=power, head_start=stage.head_start if tier < 2 else 0)


def tables_on_offer(run: Run, number: int | None = None) -> list[TableOffer]:
    """The two tables on offer next, or those that were on offer after `number` tables."""
    number = len(run.results) if number is None else number
    earlier, known, key = run.results[:number], content(), (run.seed, number)
    wins = sum(result.won for result in earlier)
    stage, met = stage_at(wins, run.tier), [name for result in earlier for name in result.rivals]
    rivals = _shuffled((each for each in known.rivals.values() if bool(each.rule) == stage.is_boss), *key)
    rivals.sort(key=lambda rival: met.count(rival.key))  # New faces come first.
    sizes = (1, 1) if stage.is_boss or not wins else (1, 2 + (wins > 1) * (derive("seats", *key) % 2))
    families, rules, offers = _shuffled(known.families, *key), _shuffled(TABLE_RULES, *key), []
    for index, size in enumerate(sizes):
        seated, rule = tuple(rivals[index : index + size]), rules[index] if wins else ""
        if boss_rule := seated[0].rule:
            rule = boss_rule.card.name + IMPROVED * (run.tier >= 5)
        offers.append(TableOffer(seated, rule, families[index], stage, derive("deal", *key, index) & MASK))
    return offers


def chosen_table(run: Run) -> TableOffer:
    """The table that was chosen last."""
    return tables_on_offer(run, len(run.tables) - 1)[run.tables[-1]]


def rivals_pieces(offer: TableOffer, rival: Rival, tier: int) -> list[str]:
    own = rival.upgrade if tier >= 3 and rival.upgrade != offer.rule else ""
    return list(filter(None, [rival.key, f"{POWER}-{offer.stage.power}", offer.rule, own]))


def lay_table(run: Run, kind: str = HUMAN) -> Table:
    """The `Table` for the offer that was chosen last. You have the first seat."""
    offer = chosen_table(run)
    own = [str(offer.stage.head_start), *run.build, *[offer.rule] * bool(offer.rule and not offer.is_boss)]
    mod = ":".join([MOD, *map(",".join, [own, *(rivals_pieces(offer, rival, run.tier) for rival in offer.rivals)])])
    rules = {**DEFAULT.presets["high-energy"].settings, "target": offer.stage.target, "turn_limit": TURN_LIMIT}
    players = Player("You" if kind == HUMAN else "Bot", kind), *(Player(each.name, each.kind) for each in offer.rivals)
    return Table(DEFAULT, players, offer.seed, DEFAULT.parse_settings(rules), (mod,))


def result_of(match: ReadOnlyMatch) -> TableResult:
    """How a finished table went for the first seat."""
    assert match.result
    scores = [state.scores[0] for state in match.states]
    best = max(later - earlier for earlier, later in pairwise(scores))
    rivals = tuple(player.name.lower() for player in match.players[1:])
    return TableResult(rivals, match.result.winner == 0, max(0, scores[-1] - scores[0]), best)


def rewards_on_offer(run: Run) -> list[str]:
    """The three rewards on offer. The first pick is among upgrades of three families.

    After a win they are an upgrade of the table's family, one of any family, and a card or a better variant.
    """
    known, build, key = content(), run.build, (run.seed, "reward", len(run.picks))
    barred = {name.removesuffix(IMPROVED) for name in build} | set(run.locked)
    upgrades = _shuffled((name for name in known.upgrades if name not in barred), *key)

    def first_of(family: Family) -> str:
        return next((name for name in upgrades if known.upgrades[name].family is family), upgrades[0])

    if not run.results:
        return [first_of(family) for family in _shuffled(known.families, *key)[:3]]
    table = chosen_table(run)
    own = first_of(table.family)
    improvements = _shuffled((name + IMPROVED for name in build if not name.endswith(IMPROVED)), *key)
    third = improvements if improvements and derive("third", *key) % 2 else _shuffled(known.deck, *key)
    return [own + IMPROVED * table.is_rich, next(name for name in upgrades if name != own), third[0]]
