"""A TLS proxy on loopback, in front of a port on loopback."""

import socket
import ssl
from contextlib import suppress
from select import select
from threading import Thread

import pytest


class TlsProxy:
    def __init__(self, port, strip=b"", stalls=0):
        """It takes `strip` off the start of each path, and never answers its first `stalls` connections."""
        self.authority = pytest.importorskip("trustme").CA()
        self._tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        self.authority.issue_cert("127.0.0.1").configure_cert(self._tls)
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.upstream, self._strip, self._stalls, self._sockets = port, strip, stalls, []
        self.port, self.down = self._listener.getsockname()[1], False
        Thread(target=self._accept, daemon=True).start()

    def cut(self):
        """Drop every connection, and take none until `down` is cleared."""
        self.down = True
        _shut(*self._sockets)

    def close(self):
        self.cut()
        _shut(self._listener)
        self._listener.close()

    def _accept(self):
        with suppress(OSError):
            while client := self._listener.accept()[0]:
                self._stalls -= 1
                if self._stalls >= 0:
                    self._sockets.append(client)
                else:
                    Thread(target=self._serve, args=(client,), daemon=True).start()

    def _serve(self, client):
        with suppress(OSError), client:
            if self.down:
                return
            with (
                self._tls.wrap_socket(client, server_side=True) as front,
                socket.create_connection(("127.0.0.1", self.upstream)) as back,
            ):
                self._sockets += [front, back]
                back.sendall(front.recv(65536).replace(b"T " + self._strip, b"T ", 1))
                other = {front: back, back: front}
                while True:
                    for source in [front] if front.pending() else select(list(other), [], [])[0]:
                        if not (data := source.recv(65536)):
                            return
                        other[source].sendall(data)


def _shut(*sockets):
    for each in sockets:
        with suppress(OSError):
            socket.socket.shutdown(each, socket.SHUT_RDWR)
