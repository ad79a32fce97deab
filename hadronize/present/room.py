"""A room in words: who is in it, and what it will play."""

from hadronize.core.match import ReadOnlyMatch
from hadronize.core.rules import Json
from hadronize.core.text import Text
from hadronize.core.wording import listed
from hadronize.net.orders import RoomState

STATUSES = {"away": "away", "bot": "a bot plays"}


def seats(state: RoomState) -> list[tuple[str, str]]:
    """Each name, with what there is to say of it."""
    bots = {name: f"{state.game.opponent(kind).lower()} bot".replace("bot bot", "bot") for name, kind in state.bots}

    def notes(name: str, status: str) -> list[str | None]:
        return [
            "you" * (name == state.you),
            "runs the room" * (name == state.owner),
            bots.get(name),
            STATUSES.get(status),
        ]

    return [(name, ", ".join(filter(None, notes(name, status)))) for name, status in state.roster.players]


def facts(state: RoomState) -> str:
    watching = f"Watching: {state.roster.spectators}." * bool(state.roster.spectators)
    return " ".join(filter(None, [f"{state.rules_in_words}.", state.clock_in_words * bool(state.clock), watching]))


def room_text(state: RoomState) -> tuple[Text, ...]:
    named = [Text.assemble((name, "name"), (note and f" ({note})", "faint")) for name, note in seats(state)]
    return Text(facts(state)), *([Text("At the table: ") + Text(", ").join(named)] if named else [])


def glance(state: RoomState, match: ReadOnlyMatch | None, you: str) -> Json:
    """For a list of someone's rooms."""
    others = [name for name, _ in state.roster.players if name != you]
    mover = match.players[match.seat].name if match and state.is_playing else ""
    awaited = (
        "Your turn" if mover == you else f"Waiting for {mover}" if mover else "Game over" if match else "Not started"
    )
    title = f"{state.game.title} with {listed(others, 'and')}" if others else state.game.title
    return {"title": title, "status": awaited, "your_turn": bool(mover) and mover == you}
