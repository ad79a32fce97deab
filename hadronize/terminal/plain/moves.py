"""Telling what can be typed, and reading a typed line as a move."""

from typing import Any

from hadronize.core.errors import BadInput
from hadronize.core.language import ENGLISH, N_, speaking, tr
from hadronize.core.names import fold
from hadronize.core.punctuation import bracketed
from hadronize.core.wording import brief, commas, listed, sentences
from hadronize.games.cards import asked, card_line, faces
from hadronize.games.view import View
from hadronize.terminal.input.full_width import narrowed

WORDS = {"?": "help", "h": "hint", "u": "undo", "q": "quit"}
WORDS |= {word: word for word in WORDS.values()}
HOW = N_("Type a move, ? for the rules, or q to quit.")


def choices(view: View[Any], state: Any) -> list[str]:
    """What each move would do."""
    if asking := asked(view, state):
        labels = (card_line(view, option.card) if option.card else option.label for option in asking.options)
        lines = [sentences(asking.lead.plain, asking.text.plain)]
        for option, label in zip(asking.options, labels, strict=True):
            # A card's text says what it does, and every split leads to the same question.
            outcome = "" if option.card or asking.split else view.outcome(state, option.move).plain
            lines.append(f"  {option.number}. {label.plain}" + (bracketed(outcome).plain if outcome else ""))
        return lines
    playable = (card_line(view, faces(view)[card]).plain for card in view.rules.playable(state))
    # Translators: {card} is a card's name, a colon, and the sentences on it.
    return [*view.options(state), *("  " + tr("Or first play {card}", card=line) for line in playable)]


def question(view: View[Any], state: Any) -> str:
    if view.rules.question(state):
        return tr("your answer (its number)")
    if not (cards := view.rules.playable(state)):
        return view.question(state)
    # Translators: {question} is such as "who observes it? (1, 2)".
    return tr("{question} or a card ({cards})", question=view.question(state), cards=commas(map(view.term, cards)))


def _spellings(view: View[Any], state: Any) -> tuple[dict[str, int], dict[str, int]]:
    """The moves by their spellings in the current language: those to type whole, and those that may be cut short."""
    if asking := asked(view, state):
        labels = {fold(option.label.plain): option.move for option in asking.options}
        return labels | {str(option.number): option.move for option in asking.options}, labels
    cards = {fold(view.term(card)): move for card, move in view.rules.playable(state).items()}
    # A player may have a card's name, so "play" can go before it.
    played = {f"play {card}": move for card, move in cards.items()}
    return {**cards, **played, **view.spellings(state)}, {**cards, **view.abbreviable(state)}


def read_move(line: str, view: View[Any], state: Any) -> int | str:
    """A move, or a command's word. An answer or a card can be typed as it is shown, or in English."""
    typed = fold(line)
    if typed.isascii() and typed.isdigit():
        typed = typed.lstrip("0") or "0"
    spellings, abbreviable = _spellings(view, state)
    with speaking(ENGLISH):
        english, english_abbreviable = _spellings(view, state)
    # The line has been narrowed, though it may be a name in wide letters.
    spellings = english | {narrowed(word): move for word, move in spellings.items()} | spellings
    if typed in spellings:
        return spellings[typed]
    if typed in WORDS:
        return WORDS[typed]
    if not any(word.startswith(typed) for word in abbreviable):
        abbreviable = english_abbreviable
    starts = {word: move for word, move in abbreviable.items() if word.startswith(typed)}
    if not starts and (typed == "settings" or (typed in ("cards", "back") and view.rules.hands(state))):
        return typed
    if not typed:
        raise BadInput(tr(HOW))
    if len(set(starts.values())) > 1:
        names = (
            view.move_name(state, move) if word in view.abbreviable(state) and not view.rules.question(state) else word
            for word, move in starts.items()
        )
        raise BadInput(tr("{typed} could be {choices}. Type more of it.", typed=brief(line), choices=listed(names)))
    if not starts or typed.isdigit():
        raise BadInput(sentences(tr("{typed} is not a move here.", typed=brief(line)), tr(HOW)))
    return next(iter(starts.values()))
