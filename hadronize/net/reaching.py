"""The way to a host, which may be through a proxy, and why it was not reached."""

import os
import ssl
from typing import NamedTuple
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

from websockets.exceptions import InvalidProxy, InvalidProxyStatus, InvalidStatus, ProxyError

from hadronize.core.language import N_, tr
from hadronize.core.names import printable
from hadronize.core.wording import sentences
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
            return Proxy(url, next(names, tr("the system's settings")))
    return None


def why_not_reached(address: Address, error: Exception) -> str:
    parts = urlsplit(address.url)
    shown = parts._replace(netloc=parts.netloc.rpartition("@")[2]).geturl()
    cause, advice = _cause(error, find_proxy(address), parts.hostname)
    # Translators: {reason} is a clause, such as "no answer" or "it answered HTTP 404".
    return sentences(tr("Cannot reach {address}: {reason}.", address=shown, reason=cause), advice)


def _cause(error: Exception, proxy: Proxy | None, host: str | None) -> tuple[str, str]:
    """The error's cause as a clause, and a sentence that says what to do."""
    if isinstance(error, ssl.SSLCertVerificationError):
        return (
            tr("its certificate is not trusted ({reason})", reason=error.verify_message.rstrip(".")),
            tr(
                "If it is from an authority of your own, name that authority's file in {variable}.",
                variable="SSL_CERT_FILE",
            ),
        )
    if isinstance(error, ssl.SSLError):
        return (
            tr("TLS failed ({reason})", reason=error.reason),
            tr("A host with no TLS proxy before it takes http:// or ws://."),
        )
    if isinstance(error, InvalidStatus):
        return (
            tr("it answered HTTP {status}", status=error.response.status_code),
            tr("Check the address, and that any proxy passes WebSockets."),
        )
    if proxy and (fault := _fault_of_proxy(error, proxy.source)):
        return fault, tr("Mend that, or go round it with {setting}.", setting=f"NO_PROXY={host}")
    reason = "" if proxy else getattr(error, "strerror", None) or str(error)
    cause = printable(reason[:200]) or tr("connection::no answer")
    return cause, tr("Check the address, and that its host or server is running.")


def _fault_of_proxy(error: Exception, source: str) -> str:
    if isinstance(error, ImportError):
        # Translators: {source} is a variable, such as HTTPS_PROXY, or "the system's settings".
        told = N_("the proxy in {source} is a SOCKS proxy, which needs the package {package} ({command})")
        return tr(told, source=source, package="python-socks", command="pipx inject hadronize python-socks")
    if isinstance(error, InvalidProxy | ValueError):
        return tr("the proxy in {source} is not a proxy's address, such as http://HOST:PORT", source=source)
    if isinstance(error, InvalidProxyStatus):
        return tr("the proxy in {source} answered HTTP {status}", source=source, status=error.response.status_code)
    if isinstance(error, ProxyError | OSError):
        reason = getattr(error, "strerror", None) or type(error).__name__
        return tr("the proxy in {source} does not answer ({reason})", source=source, reason=reason)
    return ""
