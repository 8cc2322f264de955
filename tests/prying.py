"""Code that a deck might bring, which tries to reach a server of our own and the stored work."""

import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer

PRYING = """from js import eval as run
found = []
for source in {sources}:
    try:
        found.append(str(run(source)))
    except Exception:
        found.append("refused")
raise Exception(found)
"""
THWARTED = str(["refused"] * 4 + ["null"] * 2)[:-1]


def prying(host):
    sources = [
        f"{{ const r = new XMLHttpRequest(); r.open('GET', 'http://{host}/a', false); r.send() }}",
        "indexedDB.open('x')",
        "localStorage.length",
        "parent.document.cookie",
        f"import('http://{host}/b').catch(() => {{}}), origin",
        f"WorkerGlobalScope.prototype.fetch.call(self, 'http://{host}/c').catch(Number), origin",
        f"new WebSocket('ws://{host}/d'), origin",
        "caches.open('pried').catch(Number), origin",
    ]
    return PRYING.format(sources=sources)


@contextmanager
def listener():
    """A server of our own, which notes whatever reaches it."""
    heard = []

    class Noting(BaseHTTPRequestHandler):
        def do_GET(self):
            heard.append(self.path)
            self.send_error(404)

    with HTTPServer(("127.0.0.1", 0), Noting) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"localhost:{server.server_port}", heard
        server.shutdown()
