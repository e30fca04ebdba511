"""A player's connection to a server on loopback, which can be cut."""

import socket
from contextlib import suppress
from socketserver import BaseRequestHandler, ThreadingTCPServer
from threading import Thread


class Relay(ThreadingTCPServer):
    daemon_threads = True
    request_queue_size = 64

    def __init__(self, port):
        super().__init__(("127.0.0.1", 0), _Carrier)
        self.target, self.ends, self.whole = ("127.0.0.1", port), set(), True
        self.url = f"http://127.0.0.1:{self.server_address[1]}/"
        Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def cut(self):
        self.whole = False
        for end in self.ends.copy():
            _drop(end)

    def mend(self):
        self.whole = True

    def __exit__(self, *_):
        self.shutdown()
        self.cut()
        self.server_close()


class _Carrier(BaseRequestHandler):
    def handle(self):
        relay, near = self.server, self.request
        if not relay.whole:
            return
        with suppress(OSError), socket.create_connection(relay.target) as far:
            relay.ends.add(near)
            Thread(target=_carry, args=(near, far), daemon=True).start()
            _carry(far, near)
        relay.ends.discard(near)


def _carry(source, sink):
    with suppress(OSError):
        while data := source.recv(65536):
            sink.sendall(data)
    _drop(sink)


def _drop(end):
    with suppress(OSError):
        end.shutdown(socket.SHUT_RDWR)
