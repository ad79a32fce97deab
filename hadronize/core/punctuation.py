"""Joining and ending texts with the marks of the language that is being spoken."""

from hadronize.core.text import Text, say
from hadronize.core.wording import space_after


def in_a_row(*lines: Text) -> Text:
    """The sentences that are not empty, joined. It is `sentences` for a `Text`."""
    *others, last = [line for line in lines if line] or [Text()]
    return Text.assemble(*(line + space_after(line.plain) for line in others), last)


def stopped(clause: Text) -> Text:
    # Translators: only adds a full stop.
    return say("{clause}.", clause=clause)


def unstopped(sentence: Text) -> Text:
    """A sentence without its full stop, to go inside another."""
    return sentence[: len(sentence.plain.rstrip(".。"))]


def titled(title: Text | str, text: Text | str) -> Text:
    # Translators: a name, such as a card's, and what it says or does.
    return say("{title}: {text}", title=title, text=text)


def bracketed(note: object, role: str = "") -> Text:
    # Translators: it follows other words, so it starts with any space that it needs.
    return Text.assemble(say("aside:: ({note})", note=note), role=role)
