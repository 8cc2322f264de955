"""What `examples/nginx.conf` shares between visitors, and what it must not."""

import re
import time
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
import requests

from tests.hosting.proxy import COOKIE, SHIPPED, nginx
from tests.server import free_port


class Eager(BaseHTTPRequestHandler):
    """Stands in for the app: it is slow, and offers every reply for caching unless told not to."""

    def reply(self):
        self.server.heard.append(self.path)
        time.sleep(float(self.headers.get("Wait", 0)))
        self.send_response(200)
        self.send_header("Cache-Control", self.headers.get("Answer", "public, max-age=60"))
        if visitor := self.headers.get("Visitor"):
            self.send_header("Set-Cookie", f"visitor={visitor}")
        self.end_headers()

    do_GET = do_POST = do_PUT = reply

    def log_message(self, *_):
        pass


@pytest.fixture
def eager(replicas):
    """The proxy's address, and the paths that got past it."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Eager) as server:
        server.heard = []
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        with nginx(SHIPPED, server.server_port, free_port()) as proxy:
            yield proxy.address, server.heard
        server.shutdown()


def test_streamlits_files_are_fetched_once_for_both_replicas(proxy, replicas):
    script = re.search(r"static/js/[\w.-]+\.js", requests.get(proxy.address).text)[0]
    visitors = [{}, *({COOKIE: name} for name in replicas), {}]
    replies = [requests.get(proxy.address + script, cookies=each) for each in visitors]
    assert [reply.headers["X-Cache"] for reply in replies] == ["MISS", "HIT", "HIT", "HIT"]
    assert len({reply.content for reply in replies}) == 1
    assert not any("Set-Cookie" in reply.headers for reply in replies)


def test_a_class_that_asks_at_once_is_answered_once(eager):
    address, heard = eager
    link = f"{address}decks/talk/scene?scene=spam"

    with ThreadPoolExecutor(20) as pool:
        replies = list(pool.map(lambda _: requests.get(link, headers={"Wait": "0.3"}), range(20)))
    assert all(reply.ok for reply in replies) and len(heard) == 1
    requests.get(f"{link}&lang=ja")
    assert len(heard) == 2


@pytest.mark.parametrize(
    ("method", "path", "headers"),
    [
        ("GET", "decks/talk/scene", {"Answer": "private, max-age=60"}),
        ("GET", "decks/talk/scene", {"Answer": "no-cache"}),
        ("GET", "decks/talk/scene", {"Visitor": "Ada"}),
        ("POST", "answer", {}),
        ("POST", "decks/mine/scene", {}),
        ("GET", "folder", {}),
        ("PUT", "_stcore/upload_file/session/file", {}),
        ("GET", "media/marks.zip", {}),
    ],
    ids=["private", "no-cache", "cookie", "post", "deck", "folder", "upload", "media"],
)
def test_what_is_one_visitors_is_never_kept(eager, method, path, headers):
    address, heard = eager
    assert requests.request(method, address + path, headers=headers).ok
    reply = requests.request(method, address + path)
    assert len(heard) == 2 and "visitor" not in reply.cookies
