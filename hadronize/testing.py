"""The conformance suite, for the tests of a game or a mod. The bundled ones pass the same."""

import copy
import json
import pickle
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import partial
from random import Random

from hadronize.api.arguments import read_table
from hadronize.api.play import new_match, play
from hadronize.core import record
from hadronize.core.errors import IllegalMove, TooManyOutcomes
from hadronize.core.match import Match
from hadronize.games.view import make_view
from hadronize.plugins.mods import seat_counts
from hadronize.store.rebuild import open_record

__all__ = ["check_game"]

LONGEST = 2000  # Turns of a game at random.

NewMatch = Callable[[], Match]


def check_game(
    game: str = "hadronize", *, settings: Mapping[str, int | str] | None = None, mods: Iterable[str] = ()
) -> None:
    """Play the game with each number of seats.

    Raises AssertionError for a broken promise, and ModError if the code of the game or of a mod fails.
    """
    mods = [mods] if isinstance(mods, str) else list(mods)
    counts = seat_counts(read_table(game, 0, settings, mods))
    for seats in counts:
        fresh = partial(new_match, seats, seed=seats, game=game, settings=settings, mods=mods)
        try:
            played = _at_random(fresh())
            for check in (_check_repeats, _check_record, _check_words, *[_check_model] * (seats == counts[0])):
                check(fresh, played)
        except AssertionError as error:
            raise AssertionError(f"With {seats} seats and the seed {seats}: {error}") from None
    play(["bot", *["rng"] * (counts[0] - 1)], seed=1, game=game, settings=settings, mods=mods)


def _require(holds: object, promise: str) -> None:
    if not holds:
        raise AssertionError(promise)


def _at_random(match: Match) -> Match:
    pick = Random(match.seed)
    while not match.result:
        _require(match.state.turn < LONGEST, f"a game at random must end, and one has gone on for {LONGEST:,} turns.")
        state, moves = match.state, match.model.moves(match.state)
        for move in (-1, max(moves) + 1, None, "0", 0.0, False):
            with suppress(IllegalMove):
                match.submit(move)  # type: ignore[arg-type]
            _require(match.state is state, f"{move!r} must be refused as a move.")
        hash(match.submit(pick.choice(moves)))
    return match


def _check_repeats(fresh: NewMatch, played: Match) -> None:
    promise = (
        "the same seed and moves must give the same game. Take all chance from below(), and keep nothing elsewhere."
    )
    _require((match := fresh()).opening == played.opening, promise)
    match.submit(played.steps[0].move)
    for each in (copy.copy(match), copy.deepcopy(match), pickle.loads(pickle.dumps(match)), match):
        for step in played.steps[1:]:
            _require(step.move in each.model.moves(each.state) and each.submit(step.move) == step, promise)
        _require(each.result == played.result, promise)
    quick = fresh()
    for step in played.steps:
        quick.advance(step.move)
        _require(quick.state == step.state, "the arena's way through a turn must give the same state.")


def _check_record(fresh: NewMatch, played: Match) -> None:
    """Read the record back, with the game's code and without, and with its seed and without."""
    start, *rest = lines = [json.loads(record.encode(line)) for line in record.lines(played)]
    for first, rules in ((start, played.rules), (start | {"seed": None}, played.rules), (start, None)):
        saved = open_record(first, rules)
        for line in rest:
            saved.add(line)
        _require(saved.lines[1:] == lines[1:], "its record must be read back as it was written.")


def _check_words(fresh: NewMatch, played: Match) -> None:
    view = make_view(played.table, played.rules)
    _require(view.intro(), "it must tell its rules, in its docstring.")
    for turn in played.timeline:
        before = played.before(turn.turn)
        _require(view.narrate(before, turn) and view.summary(before, turn), "each turn must say what happened.")
        view.position(before)
        if not played.rules.question(before):
            names = [view.move_name(before, move) for move in view.in_order(before)]
            _require(len(set(names)) == len(names), f"the moves of turn {turn.turn} must have different names.")


def _check_model(fresh: NewMatch, played: Match) -> None:
    """Compare the model with real play. Only a few decisions are tried, since each may have many outcomes."""
    model, rules, pick = played.model, played.rules, Random(1)
    decisions = list(zip([played.opening, *(step.state for step in played.steps)], played.steps, strict=False))
    for state, step in decisions[:: max(1, len(decisions) // 4)]:
        with suppress(TooManyOutcomes):
            odds = {after: chance for chance, after in model.outcomes(state, step.move)}
            _require(abs(sum(odds.values()) - 1) < 1e-9, "the odds of a move's outcomes must add up to 1.")
            for after in (step.state, model.step(state, step.move, pick)):
                _require(rules.canonical(after) in odds, "a bot's model must foresee what play can lead to.")
    _require(played.result and model.winner(played.state) == played.result.winner, "the winner must stay the same.")
