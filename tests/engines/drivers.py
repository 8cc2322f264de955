"""Debian's Firefox and WebKit, which Playwright cannot drive, behind WebDriver's commands.

Each is given a proxy that refuses everything, so it reaches no host but this one.
"""

import json
import socket
import subprocess
from contextlib import contextmanager
from http.client import HTTPConnection

from tests.server import free_port, listening

PATIENCE_S = 120
# Each command, as WebDriver's HTTP has it and as Firefox's own protocol, Marionette, does.
COMMANDS = {
    "open": ("POST", "url", "Navigate"),
    "reload": ("POST", "refresh", "Refresh"),
    "run": ("POST", "execute/sync", "ExecuteScript"),
    "act": ("POST", "actions", "PerformActions"),
    "resize": ("POST", "window/rect", "SetWindowRect"),
    "screenshot": ("GET", "screenshot", "TakeScreenshot"),
}


@contextmanager
def refusing_port():
    """Held, so that nothing else can listen on it."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]


@contextmanager
def firefox(home):
    port = free_port()
    with refusing_port() as proxy:
        preferences = {
            "marionette.port": port,
            "network.proxy.type": 1,
            **{f"network.proxy.{scheme}": "127.0.0.1" for scheme in ("http", "ssl")},
            **{f"network.proxy.{scheme}_port": proxy for scheme in ("http", "ssl")},
            # Its ways around a proxy.
            "network.proxy.allow_bypass": False,
            "network.proxy.failover_direct": False,
            "network.dns.disabled": True,
            "network.trr.mode": 5,
            "network.connectivity-service.enabled": False,
        }
        (home / "user.js").write_text(
            "".join(
                f'user_pref("{key}", {json.dumps(value)});\n' for key, value in preferences.items()
            )
        )
        command = ["env", f"HOME={home}", "firefox-esr", "--headless", "--marionette"]
        with (
            listening([*command, "--profile", str(home)], port) as process,
            socket.create_connection(("127.0.0.1", port), PATIENCE_S) as connection,
            connection.makefile("rb") as replies,
        ):

            def receive():
                length = b"".join(iter(lambda: replies.read(1) or b":", b":"))
                return json.loads(replies.read(int(length)))

            def send(name, values):
                message = json.dumps([0, 0, name, values]).encode()
                connection.sendall(b"%d:%b" % (len(message), message))
                *_, error, result = receive()
                assert not error, error
                return result.get("value")

            receive()  # its greeting
            send("WebDriver:NewSession", {})
            yield lambda name, **values: send(f"WebDriver:{COMMANDS[name][2]}", values)
            send("Marionette:Quit", {})
            process.wait(PATIENCE_S)


@contextmanager
def virtual_display():
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1600x1000x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield f":{int(server.stdout.readline())}"
        finally:
            server.terminate()


@contextmanager
def webkit(home):
    port = free_port()

    def send(method, path, values):
        connection = HTTPConnection("127.0.0.1", port, timeout=PATIENCE_S)
        connection.request(method, path, json.dumps(values) if method == "POST" else None)
        with connection.getresponse() as reply:
            value = json.load(reply)["value"]
        connection.close()
        assert reply.status == 200, value
        return value

    with refusing_port() as proxy, virtual_display() as display:
        command = ["env", f"HOME={home}", f"DISPLAY={display}", "GDK_BACKEND=x11", "NO_AT_BRIDGE=1"]
        proxies = dict.fromkeys(("httpProxy", "sslProxy"), f"127.0.0.1:{proxy}")
        wanted = {"proxy": {"proxyType": "manual", "noProxy": ["localhost"], **proxies}}
        with listening([*command, "WebKitWebDriver", "--host=127.0.0.1", f"--port={port}"], port):
            session = send("POST", "/session", {"capabilities": {"alwaysMatch": wanted}})
            base = f"/session/{session['sessionId']}"
            try:
                yield lambda name, **values: send(
                    COMMANDS[name][0], f"{base}/{COMMANDS[name][1]}", values
                )
            finally:
                send("DELETE", base, {})
