"""The server as a process: what it prints, whom it asks, what it may open, and how it ends."""

import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager, suppress

import psutil
import pytest
import requests
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from tests.server import ROOT, free_port

# Streamlit is told that it listens everywhere, but stays on loopback, and its look-ups are mocks.
SCRIPT = """
import resource, sys, webbrowser
from streamlit import net_util
from streamlit.web import cli
from streamlit.web.server.starlette import starlette_server as server

resource.setrlimit(resource.RLIMIT_NOFILE, (256, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
bind = server._bind_server_socket
server._bind_server_socket = lambda _, __, *rest: bind("127.0.0.1", "127.0.0.1", *rest)
net_util.get_internal_ip = lambda: "192.0.2.1"
net_util._make_blocking_http_get = lambda url, **_: print("LOOKED UP", url, flush=True)
webbrowser.open = lambda url: print("OPENED", url, flush=True)
cli.main(["run", "app.py", "--server.address=0.0.0.0", *sys.argv[1:]])
"""
LONG_RUN = b'{"page": "playground", "link": "algo=scw2&data=overlap&n=20000&passes=10"}'


@contextmanager
def server(headless):
    port = free_port()
    command = [
        sys.executable,
        "-c",
        SCRIPT,
        f"--server.port={port}",
        f"--server.headless={headless}",
    ]
    output = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen(command, cwd=ROOT, start_new_session=True, **output) as process:
        try:
            until(lambda: requests.get(f"http://127.0.0.1:{port}/_stcore/health").ok)
            yield port, process
        finally:
            process.kill()


def until(condition):
    deadline = time.monotonic() + 90
    while True:
        with suppress(OSError):
            if condition():
                return
        assert time.monotonic() < deadline
        time.sleep(0.1)


def asking(port, start):
    connection = socket.create_connection(("127.0.0.1", port))
    connection.sendall(f"{start} HTTP/1.1\r\nHost: localhost\r\n".encode())
    return connection


def test_a_hall_fits_nothing_is_looked_up_and_ctrl_c_ends_everything_in_silence():
    with server(headless=True) as (port, process), ExitStack() as open_connections:
        hall = [open_connections.enter_context(asking(port, "GET /thumbnails")) for _ in range(600)]
        for connection in hall:
            connection.sendall(b"\r\n")
            assert connection.recv(12) == b"HTTP/1.1 200"

        with pytest.raises(InvalidStatus):
            connect(f"ws://127.0.0.1:{port}/_stcore/stream", origin="http://other.example")
        for route in ("qr", "decks/mine/scene", "answer"):
            with asking(port, f"POST /{route}") as cut_off:
                cut_off.sendall(b"Content-Length: 99\r\n\r\nhalf")

        workers = psutil.Process(process.pid).children
        body = len(LONG_RUN).to_bytes(4, "little") + LONG_RUN
        training = open_connections.enter_context(asking(port, "POST /answer"))
        training.sendall(f"Content-Length: {len(body)}\r\n\r\n".encode() + body)
        time.sleep(1)
        running = workers()
        os.killpg(process.pid, signal.SIGINT)  # as a terminal sends it
        printed = process.communicate(timeout=20)[0]  # This also waits for the workers' output.
    assert running and process.returncode == 0
    (after_welcome,) = printed.partition("keep it to yourself.")[2].strip().splitlines()
    assert "other.example" in after_welcome and "LOOKED UP" not in printed
    assert f"everyone:       http://192.0.2.1:{port}/\n" in printed


def test_the_app_opens_the_presenters_link_and_a_killed_server_leaves_no_worker():
    with server(headless=False) as (port, process):
        link = next(line.split()[1] for line in process.stdout if line.startswith("OPENED"))
        assert link == f"http://localhost:{port}/?key={os.environ['MARGINLAB_KEY']}"
        reply = requests.get(link)
        assert reply.url == f"http://localhost:{port}/" and reply.history[0].cookies
        assert psutil.Process(process.pid).children()
        process.kill()
        process.communicate(
            timeout=60
        )  # The workers hold its output open for as long as they live.
