"""Asking a server for a new room."""

import json
from http.client import HTTPException
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

from hadronize.core.decoding import decode, field
from hadronize.core.errors import BadInput
from hadronize.core.language import N_, tr
from hadronize.core.names import printable
from hadronize.core.retelling import retold
from hadronize.core.rules import Json
from hadronize.net import protocol
from hadronize.net.address import parse_address
from hadronize.net.protocol import NetworkError, clean_code
from hadronize.net.reaching import find_proxy, why_not_reached


def make_room(server: str, options: Json) -> tuple[str, str]:
    """`server` is as `parse_server` gives it. Returns the room's address there, and its link for others."""
    address = parse_address(f"{server}api")
    proxy = find_proxy(address)
    opener = build_opener(ProxyHandler({"http": proxy.url, "https": proxy.url} if proxy else {}))
    request = Request(f"{server}api/rooms", json.dumps(options).encode(), {"Content-Type": "application/json"})
    try:
        answer = opener.open(request, timeout=protocol.SILENCE)
    except HTTPError as refusal:
        answer = refusal
    except (OSError, HTTPException, ValueError) as error:
        cause = reason if isinstance(reason := getattr(error, "reason", None), Exception) else error
        raise NetworkError(why_not_reached(address._replace(url=server), cause)) from None
    try:
        with answer:
            told = decode(answer.read(protocol.GUEST_MESSAGE_BYTES).decode(errors="replace"))
        if "error" in told:
            raise NetworkError(retold(printable(field(told, "error", str)[:300])))
        own = server + clean_code(field(told, "code", str))
        return own, printable(field(told, "link", str)) or own
    except (BadInput, OSError, HTTPException):
        why = N_("{address} answered HTTP {status}, and made no room. Give the address of a 'hadronize serve'.")
        raise NetworkError(tr(why, address=server, status=answer.status)) from None
