"""The way to a host, which may be through a proxy, and why it was not reached."""

import os
import ssl
from typing import NamedTuple
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

from websockets.exceptions import InvalidProxy, InvalidProxyStatus, InvalidStatus, ProxyError

from hadronize.core.names import printable
from hadronize.net.address import Address


class Proxy(NamedTuple):
    url: str  # It may hold a password, so it is never shown, and nor is an error that could quote it.
    source: str


def find_proxy(address: Address) -> Proxy | None:
    parts, proxies = urlsplit(address.url), getproxies()
    if address.direct or proxy_bypass(parts.netloc.rpartition("@")[2]):
        return None
    for scheme in ("wss", "socks", "https") if parts.scheme == "wss" else ("ws", "socks", "https", "http"):
        if url := proxies.get(scheme):
            names = (name for name, value in os.environ.items() if (name.lower(), value) == (f"{scheme}_proxy", url))
            if scheme == "socks":  # macOS and Windows report a SOCKS proxy with this scheme.
                url = url.replace("http://", "socks5h://", 1)
            return Proxy(url, next(names, "the system's settings"))
    return None


def why_not_reached(address: Address, error: Exception) -> str:
    parts = urlsplit(address.url)
    shown = parts._replace(netloc=parts.netloc.rpartition("@")[2]).geturl()
    return f"Cannot reach {shown}: {_cause(error, find_proxy(address), parts.hostname)}"


def _cause(error: Exception, proxy: Proxy | None, host: str | None) -> str:
    if isinstance(error, ssl.SSLCertVerificationError):
        return (
            f"its certificate is not trusted ({error.verify_message.rstrip('.')})."
            " If it is from an authority of your own, name that authority's file in SSL_CERT_FILE."
        )
    if isinstance(error, ssl.SSLError):
        return f"TLS failed ({error.reason}). A host with no TLS proxy before it takes http:// or ws://."
    if isinstance(error, InvalidStatus):
        return (
            f"it answered HTTP {error.response.status_code}. Check the address, and that any proxy passes WebSockets."
        )
    if proxy and (fault := _fault_of_proxy(error)):
        return f"the proxy in {proxy.source} {fault}. Mend that, or go round it with NO_PROXY={host}."
    reason = "no answer" if proxy else getattr(error, "strerror", None) or str(error) or "no answer"
    return f"{printable(reason[:200])}. Check the address, and that the host is running."


def _fault_of_proxy(error: Exception) -> str:
    if isinstance(error, ImportError):
        return "is a SOCKS proxy, which needs the package python-socks (pipx inject hadronize python-socks)"
    if isinstance(error, InvalidProxy | ValueError):
        return "is not a proxy's address, such as http://HOST:PORT"
    if isinstance(error, InvalidProxyStatus):
        return f"answered HTTP {error.response.status_code}"
    if isinstance(error, ProxyError | OSError):
        return f"does not answer ({getattr(error, 'strerror', None) or type(error).__name__})"
    return ""
