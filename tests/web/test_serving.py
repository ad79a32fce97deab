"""What the port gives out, and to whom."""

import json
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from hadronize.net.server import counted_address
from hadronize.web.serving import STATIC
from tests.helpers import PATIENCE, run
from tests.web.pages import HOST, start_web, url_in

FILES = sorted(path.name for path in STATIC.iterdir() if path.suffix not in (".ts", ".html"))


def get(url, path, method="GET", body=None, **headers):
    with closing(HTTPConnection(urlsplit(url).netloc, timeout=PATIENCE)) as connection:
        connection.request(method, path, body, headers=headers)
        response = connection.getresponse()
        return response.status, response.read(), response.headers


def test_a_host_serves_the_pages_own_files_to_six_phones_at_once_and_nothing_else(start):
    host = start(*HOST, "--guests", 2)
    url = url_in(lambda: host.err)
    with ThreadPoolExecutor(36) as pool:
        answers = list(pool.map(lambda name: get(url, f"/static/{name}")[:2], FILES * 6))
    assert answers == [(200, (STATIC / name).read_bytes()) for name in FILES] * 6

    status, body, headers = get(url, urlsplit(url).path)
    before, after = (STATIC / "index.html").read_bytes().split(b"</noscript>")
    assert status == 200 and body.startswith(before) and body.endswith(after)
    assert all(b'<p lang="%b">' % code in body for code in (b"en", b"es", b"ja"))
    policy = headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy and "unsafe" not in policy and "*" not in policy
    for path in (
        "/static/../app.py",
        "/static/..%2Fapp.py",
        "/static/..\\app.py",
        "/app.py",
        "/main.js",
        "/static/%00",
    ):
        assert get(url, path)[0] == 404
    for junk in (b"POST / HTTP/1.1\r\n\r\n", b"GET /" + b"a" * 20_000 + b" HTTP/1.1\r\n\r\n", b"\x16\x03\x01\r\n"):
        with socket.create_connection(("127.0.0.1", urlsplit(url).port), PATIENCE) as raw:
            raw.sendall(junk)
    assert get(url, "/")[0] == 200 and "Traceback" not in host.err


@pytest.mark.parametrize("command", [(*HOST, "--guests", 2), ("web", "--no-open", "--port", 0)], ids=["host", "web"])
def test_head_has_no_body_and_post_no_page(start, command):
    running = start(*command)
    parts = urlsplit(url := url_in(lambda: running.err + running.out))
    for version in (b"1.0", b"1.1"):
        with socket.create_connection(("127.0.0.1", parts.port), PATIENCE) as raw:
            raw.sendall(b"HEAD %b HTTP/%b\r\nHost: %b\r\n\r\n" % (parts.path.encode(), version, parts.netloc.encode()))
            head, _, body = raw.makefile("rb").read().partition(b"\r\n\r\n")
        assert b" 200 " in head and b"Length: %d" % len(get(url, parts.path)[1]) in head and not body
    status, body, headers = get(url, parts.path, "POST", "{}")
    assert (status, headers["Allow"]) == (405, "GET, HEAD") and b"<html" not in body
    assert get(url, parts.path, "POST", "x" * 5000)[0] == 413


def test_limits_count_by_a_proxys_own_entry_and_by_a_whole_ipv6_network():
    assert counted_address("127.0.0.1", "198.51.100.9, 192.0.2.7") == counted_address("::ffff:192.0.2.7") == "192.0.2.7"
    assert counted_address("2001:db8::1") == counted_address("2001:db8::ff:2") != counted_address("2001:db8:0:1::1")
    assert counted_address("127.0.0.1", "nonsense") == "127.0.0.1"


def test_web_needs_its_secret_and_its_own_origin(start):
    url = start_web(start)
    parts = urlsplit(url)
    assert get(url, parts.path)[0] == 200
    for path in ("/", parts.path[:-1], f"{parts.path}/x", "/static/"):
        assert get(url, path)[0] == 403
    assert get(url, parts.path, Host=f"rebound.example:{parts.port}")[0] == 403

    own, address = f"http://{parts.netloc}", f"ws://{parts.netloc}"
    for path, origin in ((parts.path, "http://127.0.0.1:1"), (parts.path, "null"), ("/static/main.js", own)):
        with pytest.raises(InvalidStatus, match="403"):
            connect(address + path, origin=origin, proxy=None)
    for code, answer in (("WRONG", "refused"), (parts.path[1:], "welcome")):
        with connect(address + parts.path, origin=own, proxy=None) as page:
            page.send(json.dumps({"type": "hello", "version": 1, "code": code, "key": "k" * 16}))
            assert json.loads(page.recv(PATIENCE))["type"] == answer
    assert "Cannot listen" in run("web", "--no-open", "--port", parts.port, code=1).stderr
