"""A server that can be restarted, at the end of a line that can be cut."""

import socket
from contextlib import ExitStack, contextmanager, suppress
from threading import Thread

from tests.server import free_port, serve

# What a browser and Streamlit log while there is no server.
COMPLAINTS = ("net::ERR_", "WebSocket", "Client Error", "Failed to fetch", "when disconnected")


class Room:
    def __init__(self):
        self.screen, self.is_up, self.ends = None, True, []
        self.server, self.port = ExitStack(), free_port()
        self.door = socket.create_server(("127.0.0.1", 0))
        self.address = f"http://localhost:{self.door.getsockname()[1]}/"

    def __enter__(self):
        self.server.enter_context(serve(port=self.port))
        Thread(target=self.admit, daemon=True).start()
        return self

    def __exit__(self, *_):
        self.server.close()
        self.door.close()

    def admit(self):
        while self.door.fileno() >= 0:
            with suppress(OSError):
                near, _ = self.door.accept()
                if not self.is_up:
                    near.close()
                    continue
                far = socket.create_connection(("127.0.0.1", self.port))
                self.ends += [near, far]
                for pair in ((near, far), (far, near)):
                    Thread(target=relay, args=pair, daemon=True).start()

    def wait_for(self, state):
        self.screen.page.locator(f".stApp{state}").wait_for(timeout=60_000)

    @contextmanager
    def cut(self, restart=False):
        """The tab has no connection during the block. It ends as soon as the tab has one again."""
        self.is_up = False
        while self.ends:
            hang_up(self.ends.pop())
        self.wait_for(":not([data-test-connection-state=CONNECTED])")
        try:
            yield
            if restart:
                self.server.close()
                self.server.enter_context(serve(port=self.port))
        finally:
            self.is_up = True
        self.wait_for("[data-test-connection-state=CONNECTED]")
        problems = self.screen.problems
        problems[:] = [each for each in problems if not any(part in each for part in COMPLAINTS)]

    def survives(self, state):
        """Returns `state()`, which must outlast a restart of the server and a reload."""
        self.screen.settle()
        before, after = state(), {}
        with self.cut(restart=True):
            pass
        self.screen.settle()
        after["restart"] = state()
        self.screen.reload()
        after["reload"] = state()
        assert all(each == before for each in after.values()), f"{before}\n{after}"
        return before


def relay(source, sink):
    with suppress(OSError):
        while data := source.recv(2**16):
            sink.sendall(data)
    hang_up(sink)


def hang_up(end):
    with suppress(OSError):
        end.shutdown(socket.SHUT_RDWR)
    end.close()
