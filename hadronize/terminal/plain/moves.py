"""Telling what can be typed, and reading a typed line as a move."""

from typing import Any

from hadronize.core.errors import BadInput
from hadronize.core.names import fold
from hadronize.core.wording import brief, listed
from hadronize.games.cards import asked, card_line, faces
from hadronize.games.view import View

WORDS = {"?": "help", "h": "hint", "u": "undo", "q": "quit"}
WORDS |= {word: word for word in WORDS.values()}


def choices(view: View[Any], state: Any) -> list[str]:
    """What each move would do."""
    if asking := asked(view, state):
        labels = (card_line(view, option.card) if option.card else option.label for option in asking.options)
        told = " ".join(part.plain for part in (asking.lead, asking.text) if part)
        lines = [told]
        for option, label in zip(asking.options, labels, strict=True):
            # A card's text says what it does, and every split leads to the same question.
            outcome = "" if option.card or asking.split else view.outcome(state, option.move).plain
            lines.append(f"  {option.number}. {label.plain}" + (f" ({outcome})" if outcome else ""))
        return lines
    playable = (card_line(view, faces(view)[card]).plain for card in view.rules.playable(state))
    return [*view.options(state), *(f"  Or first play {line}" for line in playable)]


def question(view: View[Any], state: Any) -> str:
    if view.rules.question(state):
        return "your answer (its number)"
    cards = view.rules.playable(state)
    return view.question(state) + (f" or a card ({', '.join(cards)})" if cards else "")


def _spellings(view: View[Any], state: Any) -> tuple[dict[str, int], dict[str, int]]:
    """Those that must be typed whole, and those whose unambiguous start is enough."""
    if asking := asked(view, state):
        labels = {fold(option.label.plain): option.move for option in asking.options}
        return labels | {str(option.number): option.move for option in asking.options}, labels
    cards = view.rules.playable(state)  # A player may have a card's name, so "play" can go before it.
    played = {f"play {card}": move for card, move in cards.items()}
    return {**cards, **played, **view.spellings(state)}, {**cards, **view.abbreviable(state)}


def read_move(line: str, view: View[Any], state: Any) -> int | str:
    """A move, or a command's word."""
    typed = fold(line)
    if typed.isascii() and typed.isdigit():
        typed = typed.lstrip("0") or "0"
    spellings, abbreviable = _spellings(view, state)
    if typed in spellings:
        return spellings[typed]
    if typed in WORDS:
        return WORDS[typed]
    starts = {word: move for word, move in abbreviable.items() if word.startswith(typed)}
    if not starts and (typed == "settings" or (typed in ("cards", "back") and view.rules.hands(state))):
        return typed
    if not typed:
        raise BadInput("Type a move, ? for the rules, or q to quit.")
    if len(starts) > 1:
        names = (
            view.move_name(state, move) if word in view.abbreviable(state) and not view.rules.question(state) else word
            for word, move in starts.items()
        )
        raise BadInput(f"{brief(line)} could be {listed(names)}. Type more of it.")
    if not starts or typed.isdigit():
        raise BadInput(f"{brief(line)} is not a move here. Type a move, ? for the rules, or q to quit.")
    return next(iter(starts.values()))
