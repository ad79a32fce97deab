"""What a room serves to guests in a browser. They have the same scenes and replies as `hadronize web`."""

from collections.abc import Callable
from typing import Any, Literal
from weakref import WeakKeyDictionary

from hadronize.app.room import room_menu
from hadronize.core.language import N_, language, tr
from hadronize.core.rules import Json, Rules
from hadronize.core.table import Table
from hadronize.games.page import PageBoard, make_page_board
from hadronize.games.view import make_view
from hadronize.net.http import Request, Response
from hadronize.net.orders import Order, RoomState
from hadronize.net.relay import Relay
from hadronize.present import room
from hadronize.present.review import Reviewer, look_over
from hadronize.present.scenes import Action, Flow, Reply
from hadronize.present.table import guests_scene, opening_scene
from hadronize.session.prompts import Command
from hadronize.web import messages, serving
from hadronize.web.aside import PageAside

NO_BRANCH = N_("A game over the network cannot be played on from here.")


class HostedPage:
    def __init__(self) -> None:
        # By the viewer's seat and language, since a board remembers its narration.
        self._boards = WeakKeyDictionary[Relay, dict[tuple[int | None, str], PageBoard[Any]]]()
        # The last room message in each language, since every spectator is sent the same one.
        self._rooms: dict[str, tuple[RoomState, bool, str]] = {}

    def respond(self, request: Request) -> Response | None:
        return serving.answer(request)

    def rules(self, table: Table, rules: Rules[Any]) -> str:
        return messages.encode(messages.rules(make_view(table._replace(players=()), rules), teach=True))

    def room(self, state: RoomState, *, has_table: bool) -> str:
        last = self._rooms.get(language())
        if not last or last[:2] != (state, has_table):
            last = self._rooms[language()] = state, has_table, self._room_message(state, has_table)
        return last[2]

    def _room_message(self, state: RoomState, has_table: bool) -> str:
        return messages.encode(
            {
                "type": "room",
                "title": state.game.worded(state.game.title),
                "facts": room.facts(state),
                "seats": [{"name": name, "note": note} for name, note in room.seats(state)],
                "held": [name for name, status in state.roster.players if status == "bot"],
                "status": state.awaited,
                "has_table": has_table,
                "you": state.you,
                "link": state.link,
                "is_owner": state.is_owner,
            }
        )

    def scene(self, relay: Relay, seat: int | None, state: RoomState, *, played: bool) -> str:
        scene = guests_scene(relay.seen_by(seat), seat, relay.series, state, played=played)
        if (viewer := (seat, language())) not in (boards := self._boards.setdefault(relay, {})):
            boards[viewer] = make_page_board(scene.view)
        return messages.encode(messages.table(scene, relay.game_id, _scene_key(relay), boards[viewer]))

    def read_reply(self, message: Json, relay: Relay | None) -> int | Literal["back", "aside"] | Order | None:
        if message.get("command") == Command.ROOM.value:  # The room's menu opens from any scene, so no key is checked.
            return "aside"
        match relay and messages.read_reply(message, _scene_key(relay)):
            case Reply(Action.CHOOSE, move) if type(move) is int:
                return move
            case Reply(Command.TAKE_BACK):
                return "back"
            case Reply(Command.REMATCH):
                return Order("start")
            case Reply(Action.REVIEW) if relay and relay.ended:
                return "aside"
        return None

    def aside(
        self,
        message: Json,
        relay: Relay | None,
        state: RoomState,
        send: Callable[[str], None],
        end: Callable[[Order | None], None],
    ) -> PageAside:
        if relay and message["command"] == Action.REVIEW.value:
            return PageAside(lambda page: _review(relay, state.you, page), send, end, is_slow=True)
        return PageAside(lambda page: room_menu(page, state), send, end)


def _review(relay: Relay, name: str, page: PageAside) -> Flow[Order | None]:
    """The review is not stored, since it would be on the host's disk and not the guest's."""
    seat = relay.seat(name)
    view = opening_scene(relay.match, () if seat is None else (seat,), relay.series).view
    yield from look_over(Reviewer(relay.match, view, None, tr(NO_BRANCH), is_kept=False), page)
    return None


def _scene_key(relay: Relay) -> str:
    return f"{relay.game_id} {len(relay.match.steps)}"
