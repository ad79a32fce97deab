"""Where a room is: read from what a guest typed, or from this machine's interfaces."""

from contextlib import suppress
from ipaddress import ip_address
from typing import NamedTuple
from urllib.parse import quote, unquote, urlsplit

from hadronize.core.errors import BadInput
from hadronize.core.language import N_, tr
from hadronize.core.wording import brief
from hadronize.net.protocol import clean_code
from hadronize.store.rooms import is_key

PORT = 7426
WEB_PORT = 7427  # The same each time, so that the browser keeps its settings.
SERVE_PORT = 7428
PATIENCE = 300  # Seconds for which a guest keeps trying after the connection drops.
EVERYWHERE, LOOPBACK = "0.0.0.0", "127.0.0.1"
LOCAL_DOMAINS = (".local", ".lan", ".home", ".home.arpa", ".internal", ".localdomain", ".localhost")


class Address(NamedTuple):
    url: str
    code: str
    direct: bool  # Whether it is local, and so out of a proxy's reach.


def parse_address(text: str) -> Address:
    """A room's address as it was pasted. A sentence's punctuation after it, and anything after a #, is ignored."""
    typed = text.strip().partition("#")[0].rstrip("/.,;:!?)")
    try:
        parts = urlsplit(typed if "://" in typed else f"ws://{typed}")
        parts = parts._replace(scheme={"http": "ws", "https": "wss"}.get(parts.scheme, parts.scheme))
        host, code = parts.hostname, clean_code(parts.path.rpartition("/")[2])
        whole = code and parts.port != 0  # `port` raises if it is no port.
        if host and whole and parts.scheme in ("ws", "wss") and typed.isprintable() and " " not in typed:
            return Address(parts.geturl(), code, _is_local(host))
    except ValueError:
        pass
    raise BadInput(
        tr("{typed} is not a room's address. Use HOST:PORT/CODE as the host printed it, or a URL.", typed=brief(text))
    )


def parse_server(text: str) -> str:
    """A server's address as an http or https URL that ends in a slash. With no scheme, only a local one is http."""
    typed = text.strip().rstrip("/")
    with suppress(BadInput):
        address = parse_address(f"{typed}/CODE")
        if address.url.endswith("/CODE") and "?" not in typed:
            url = address.url if "://" in typed or address.direct else address.url.replace("ws", "wss", 1)
            return url.replace("ws", "http", 1).removesuffix("CODE")
    told = N_("{typed} is not a server's address. Use a URL such as {example}.")
    raise BadInput(tr(told, typed=brief(text), example="https://example.org/hadronize/"))


def seat_link(room: str, name: str, key: str) -> str:
    """A link that gives a seat to another device. The key follows a #, so no server or proxy sees it."""
    return f"{room}#seat={quote(name, safe='')}:{quote(key, safe='')}"


def seat_in(link: str) -> tuple[str, str] | None:
    """The name and the key, if it is a seat's link."""
    if not (fragment := link.strip().partition("#")[2]).startswith("seat="):
        return None
    name, _, key = map(unquote, fragment.removeprefix("seat=").rstrip(".,;!?)").partition(":"))
    if not is_key(key):
        raise BadInput(tr("That seat's link is cut short. Copy all of it."))
    return name, key


def _is_local(host: str) -> bool:
    try:
        return not ip_address(host).is_global
    except ValueError:
        return "." not in host or host.rstrip(".").endswith(LOCAL_DOMAINS)


def shown_addresses(bind: str, port: int, code: str) -> list[str]:
    """The addresses that guests can type. The interfaces are only read: nothing is sent to find a route."""
    hosts = [bind]
    if bind in (EVERYWHERE, "::"):
        import ifaddr

        texts = [
            each.ip if isinstance(each.ip, str) else each.ip[0]
            for adapter in ifaddr.get_adapters()
            for each in adapter.ips
        ]
        found = [ip for ip in map(ip_address, texts) if ip.version == ip_address(bind).version and not ip.is_link_local]
        # The QR code is of the first address, so a home network's comes before a VPN's or a container's.
        found.sort(key=lambda ip: [not str(ip).startswith(start) for start in ("192.168.", "10.")])
        hosts = [str(ip) for ip in [ip for ip in found if not ip.is_loopback] or found] or ["localhost"]
    return [f"[{host}]:{port}/{code}" if ":" in host else f"{host}:{port}/{code}" for host in dict.fromkeys(hosts)]
