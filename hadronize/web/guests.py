"""What a host serves to the guests who come by the page. Their scenes and replies are those of `hadronize web`."""

from typing import Any, Literal

from hadronize.core.rules import Json, Rules
from hadronize.core.table import Table
from hadronize.games.view import make_view
from hadronize.net.http import Request, Response
from hadronize.net.protocol import Roster
from hadronize.net.relay import Relay
from hadronize.present.scenes import Action, Reply
from hadronize.present.table import guests_scene
from hadronize.session.prompts import Command
from hadronize.web import messages, serving


class HostedPage:
    def __init__(self, table: Table, rules: Rules[Any]) -> None:
        self._view = make_view(table._replace(players=()), rules)

    def respond(self, request: Request) -> Response | None:
        return serving.answer(request)

    def rules(self) -> str:
        return messages.encode(messages.rules(self._view, teach=True))

    def scene(self, relay: Relay, seat: int | None, roster: Roster, *, played: bool) -> str:
        scene = guests_scene(relay.match, seat, relay.series, roster.waiting_for, played=played)
        return messages.encode(messages.table(scene, relay.game_id, _key(relay)))

    def read_move(self, message: Json, relay: Relay) -> int | Literal["back"] | None:
        match messages.read_reply(message, _key(relay)):
            case Reply(Action.CHOOSE, move) if type(move) is int:
                return move
            case Reply(Command.TAKE_BACK):
                return "back"
        return None


def _key(relay: Relay) -> str:
    return f"{relay.game_id} {len(relay.match.steps)}"
