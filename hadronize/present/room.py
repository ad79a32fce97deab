"""A room in words: who is in it, and what it will play."""

from hadronize.core.game import Game
from hadronize.core.language import ENGLISH, N_, speaking, tr
from hadronize.core.match import ReadOnlyMatch
from hadronize.core.punctuation import bracketed
from hadronize.core.rules import Json
from hadronize.core.text import Text, say
from hadronize.core.wording import comma, commas, listed, sentences
from hadronize.net.orders import RoomState

# A seat's notes go in brackets after its name.
STATUSES = {"away": N_("seat note::away"), "bot": N_("seat note::a bot plays")}
BOTS = {"easy": N_("seat note::easy bot"), "normal": N_("seat note::normal bot"), "expert": N_("seat note::expert bot")}


def seats(state: RoomState) -> list[tuple[str, str]]:
    """Each player's name, with notes such as "away"."""
    bots = {name: _bot(state.game, kind) for name, kind in state.bots}

    def notes(name: str, status: str) -> list[str | None]:
        return [
            tr("seat note::you") * (name == state.you),
            tr("seat note::runs the room") * (name == state.owner),
            bots.get(name),
            tr(STATUSES.get(status, "")),
        ]

    return [(name, commas(filter(None, notes(name, status)))) for name, status in state.roster.players]


def _bot(game: Game, kind: str) -> str:
    with speaking(ENGLISH):
        called = game.opponent(kind).lower()
    if called == "bot":
        return tr("seat note::bot")
    if called in BOTS:
        return tr(BOTS[called])
    # Translators: {kind} is as it is typed, such as "rng" or "mine.py".
    return called if called.endswith("bot") else tr("seat note::{kind} bot", kind=called)


def facts(state: RoomState) -> str:
    # Translators: a game's title and any house rules, as a sentence of their own.
    rules = tr("room::{rules}.", rules=state.rules_in_words)
    watching = state.roster.spectators_in_words * bool(state.roster.spectators)
    return sentences(rules, state.clock_in_words * bool(state.clock), watching)


def room_text(state: RoomState) -> tuple[Text, ...]:
    named = [Text.assemble((name, "name"), note and bracketed(note, "faint")) for name, note in seats(state)]
    return Text(facts(state)), *([say("At the table: {names}", names=Text(comma()).join(named))] if named else [])


def glance(state: RoomState, match: ReadOnlyMatch | None, you: str) -> Json:
    """A room's row in someone's list of rooms."""
    others = [name for name, _ in state.roster.players if name != you]
    mover = match.players[match.seat].name if match and state.is_playing else ""
    if mover == you:
        awaited = tr("Your turn")
    else:
        awaited = tr("Waiting for {name}" if mover else "Game over" if match else "Not started", name=mover)
    game = state.game.worded(state.game.title)
    # Translators: a room in a list, as in "Hadronize with Al and Bo".
    title = tr("room::{game} with {names}", game=game, names=listed(others, "and")) if others else game
    return {"title": title, "status": awaited, "your_turn": bool(mover) and mover == you}
