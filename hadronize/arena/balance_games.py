"""The games of a balance run. A game's number fixes its variation."""

from enum import Enum
from random import Random
from typing import Any, NamedTuple

from hadronize.bots.base import Bot, Driver
from hadronize.core.cards import FIRST_CARD
from hadronize.core.chance import MASK, derive
from hadronize.core.errors import ModError
from hadronize.core.match import Match
from hadronize.core.rules import Rules
from hadronize.core.table import Table
from hadronize.mods.events import HAND, Moved, Played
from hadronize.mods.mod_set import extras_of
from hadronize.mods.rules import ModdedRules
from hadronize.search.trial import SAMPLES, Luck, Trial, average


class Variation(Enum):
    """What is different about one seat, if anything."""

    PLAIN = "plain"
    GIFT = "gift"  # It is given one more card, when any draft is over.
    RANDOM = "random"  # It makes every decision at random.
    RANDOM_CARDS = "random cards"  # It picks as the bot does, but plays cards and answers at random.


WITH_CARDS = (
    Variation.PLAIN,
    Variation.GIFT,
    Variation.GIFT,
    Variation.RANDOM,
    Variation.PLAIN,
    Variation.GIFT,
    Variation.GIFT,
    Variation.RANDOM_CARDS,
)
WITHOUT_CARDS = (Variation.PLAIN, Variation.PLAIN, Variation.PLAIN, Variation.RANDOM)


class BalanceFacts(NamedTuple):
    variation: Variation
    seat: int  # The seat that is varied.
    gift: str  # The card that this seat was given, if any.
    results: tuple[float, ...]  # By seat: 1 for a win and an equal share for a draw, less the luck of the draws.
    held: frozenset[str]
    played: tuple[str, ...]  # A card's name for each time that it was played, or put straight into play.


def card_names(rules: Rules[Any]) -> list[str]:
    return [card.name for info in rules.mod_infos for card in info.cards]


def play_game(table: Table, rules: Rules[Any], bot: Bot, number: int) -> tuple[Match, BalanceFacts]:
    """Play the game of that number. From game to game, the varied seat and the gift take turns."""
    cards, seats = card_names(rules), len(table.players)
    variations = WITH_CARDS if cards else WITHOUT_CARDS
    rounds, place = divmod(number, len(variations))
    variation = variations[place]
    which, seat = divmod(rounds * variations.count(variation) + variations[:place].count(variation), seats)
    gift = cards[which % len(cards)] if variation is Variation.GIFT else ""
    random = Random(derive("balance", table.seed))
    match = Match(table, rules)
    trial, luck = Trial(table.game.make_estimator(rules), random), [0.0] * seats
    held, played, is_gift_due = set[str](), list[str](), bool(gift)
    drivers = [bot.seat(match, each) for each in range(seats)]
    while not match.result:
        if is_gift_due and isinstance(rules, ModdedRules) and not extras_of(match.state).progress:
            given = rules.mod_set.apply(match.state, Moved(gift, None, (HAND, seat)))
            match = Match(table._replace(seed=derive("gift", table.seed) & MASK), rules, opening=given)
            drivers, is_gift_due = [bot.seat(match, each) for each in range(seats)], False
        state, driver = match.state, drivers[match.seat]
        held.update(card for hand in rules.hands(state) for card in hand)
        step = match.submit(_move(trial, state, driver, variation if match.seat == seat else Variation.PLAIN, random))
        played += [event.card for event in step.events if isinstance(event, Played)]
        if step.chance:
            luck = [sum(both) for both in zip(luck, _luck(trial, state, step.move, step.state), strict=True)]
    lasting = {card for each in range(seats) for card in extras_of(match.state).in_play(each)} if cards else set()
    played += sorted(lasting - set(played))
    results = tuple(result - seat_luck for result, seat_luck in zip(trial.chances(match.state), luck, strict=True))
    return match, BalanceFacts(variation, seat, gift, results, frozenset([*held, *played]), tuple(played))


def _move(trial: Trial[Any], state: Any, driver: Driver, variation: Variation, random: Random) -> int:
    moves = (rules := trial.rules).moves(state)
    if variation is Variation.RANDOM or (variation is Variation.RANDOM_CARDS and rules.question(state)):
        return random.choice(moves)
    if variation is not Variation.RANDOM_CARDS or not (cards := list(rules.playable(state).values())):
        return driver(state)
    if random.random() < 0.5:
        return random.choice(cards)
    assert isinstance(rules, ModdedRules)
    # The bot is offered only the picks. With secrets it reads its own state, and so may name a card all the same.
    move = driver(rules.effects.attach(state, extras_of(state)._replace(playable=())))
    return move if move < FIRST_CARD else trial.estimator.quick_move(state) or moves[0]


def _luck(trial: Trial[Any], state: Any, move: int, after: Any) -> list[float]:
    """What the draws gave, less what they give on average. Its mean is zero, however poor the estimate is."""
    trial.numbers.clear()
    try:
        others = [trial.step(state, move, Luck(trial.numbers, (0, 0), sample)) for sample in range(SAMPLES)]
    except ModError:
        others = [after]
    usual = average([trial.chances(other) for other in others])
    return [got - mean for got, mean in zip(trial.chances(after), usual, strict=True)]
