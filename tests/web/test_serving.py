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

from hadronize.web.serving import STATIC
from tests.helpers import PATIENCE, run
from tests.web.pages import HOST, start_web, url_in

FILES = sorted(path.name for path in STATIC.iterdir())


def get(url, path, **headers):
    with closing(HTTPConnection(urlsplit(url).netloc, timeout=PATIENCE)) as connection:
        connection.request("GET", path, headers=headers)
        response = connection.getresponse()
        return response.status, response.read(), response.headers


def test_a_host_serves_the_pages_own_files_to_six_phones_at_once_and_nothing_else(start):
    host = start(*HOST, "--guests", 2)
    url = url_in(lambda: host.err)
    with ThreadPoolExecutor(36) as pool:
        answers = list(pool.map(lambda name: get(url, f"/static/{name}")[:2], FILES * 6))
    assert answers == [(200, (STATIC / name).read_bytes()) for name in FILES] * 6

    status, body, headers = get(url, urlsplit(url).path)
    assert (status, body) == (200, (STATIC / "index.html").read_bytes())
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
