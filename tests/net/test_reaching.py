"""Proxies and certificates, all on loopback."""

import os
import socket
from contextlib import closing
from threading import Thread
from urllib.parse import urlsplit

import pytest

from hadronize.net import client, reaching
from hadronize.net.address import parse_address
from hadronize.net.protocol import NetworkError
from tests.proxy import TlsProxy
from tests.web.pages import HOST, url_in

KEY = "k" * 16


@pytest.fixture(autouse=True)
def no_proxies(monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)


def why_not(address):
    with pytest.raises(NetworkError) as caught:
        client.ask_game(address, KEY)
    return str(caught.value)


def refuse_once(listener):
    with listener.accept()[0] as connection:
        connection.recv(4096)
        connection.sendall(b"HTTP/1.1 407 Proxy Authentication Required\r\n\r\n")


@pytest.mark.parametrize(
    ("proxy", "cause"),
    [
        ("http://me:hunter2@127.0.0.1:{dead}", "does not answer"),
        ("http://me:hunter2@127.0.0.1:{strict}", "answered HTTP 407"),
        ("socks5://me:hunter2@127.0.0.1:{dead}", "is a SOCKS proxy"),
        ("me:hunter2@127.0.0.1:{dead}", "is not a proxy's address"),
        ("http://127.0.0.1:hunter2/x@127.0.0.1", "is not a proxy's address"),
        ("http://127.0.0.1:hunter2", "is not a proxy's address"),
    ],
)
def test_a_proxy_is_named_and_its_password_is_not(monkeypatch, proxy, cause):
    with socket.socket() as dead, socket.create_server(("127.0.0.1", 0)) as strict:
        dead.bind(("127.0.0.1", 0))
        if "strict" in proxy:
            Thread(target=refuse_once, args=(strict,), daemon=True).start()
        port = dead.getsockname()[1]
        monkeypatch.setenv("HTTPS_PROXY", proxy.format(dead=port, strict=strict.getsockname()[1]))
        told = why_not(parse_address(f"ws://you:hunter2@127.0.0.1:{port}/CODE")._replace(direct=False))
    assert f"the proxy in HTTPS_PROXY {cause}" in told and "hunter2" not in told


def test_names_on_a_home_network_go_direct(monkeypatch):
    monkeypatch.setenv("HTTPS_PROXY", "http://127.0.0.1:9")
    monkeypatch.setenv("NO_PROXY", "exempt.example")
    for host in ("pi", "pi.lan", "Pi.Local.", "nas.home.arpa", "box.internal", "10.0.0.2", "exempt.example"):
        assert reaching.find_proxy(parse_address(f"{host}:7426/CODE")) is None
    assert reaching.find_proxy(parse_address("plan.example:7426/CODE")).source == "HTTPS_PROXY"


def test_a_bad_certificate_is_named_and_a_stalled_handshake_is_tried_again(start, monkeypatch):
    host = start(*HOST, "--guests", 2)
    url = url_in(lambda: host.err)
    with closing(TlsProxy(urlsplit(url).port)) as proxy:
        assert "its certificate is not trusted" in why_not(parse_address(f"https://127.0.0.1:{proxy.port}/{url[-8:]}"))
    with closing(TlsProxy(urlsplit(url).port, stalls=1)) as proxy:
        proxy.authority.cert_pem.write_to_path("authority.pem")
        monkeypatch.setenv("SSL_CERT_FILE", "authority.pem")
        monkeypatch.setattr(client, "FIRST_TLS_WAIT", 0.2)
        assert (
            client.ask_game(parse_address(f"https://127.0.0.1:{proxy.port}/{url[-8:]}"), KEY).game.name == "hadronize"
        )
