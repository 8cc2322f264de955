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


def test_pictures_are_shared_unless_they_hold_own_points(proxy):
    for data, second in (("data=moons", "HIT"), ("data=own&points=3_3_1~1_1_-1", "MISS")):
        address = f"{proxy.address}picture/playground?algo=pa1&{data}&set=0.C.2"
        assert [requests.get(address).headers["X-Cache"] for _ in range(2)] == ["MISS", second]


def test_a_class_that_asks_at_once_is_answered_once(eager):
    address, heard = eager
    link = f"{address}picture/playground?flip={'1~' * 3000}"

    with ThreadPoolExecutor(20) as pool:
        replies = list(pool.map(lambda _: requests.get(link, headers={"Wait": "0.3"}), range(20)))
    assert all(reply.ok for reply in replies) and len(heard) == 1
    requests.get(f"{link}&to=2")
    assert len(heard) == 2


@pytest.mark.parametrize(
    ("method", "path", "headers"),
    [
        ("GET", "picture/playground", {"Answer": "private, max-age=60"}),
        ("GET", "picture/playground", {"Answer": "no-cache"}),
        ("GET", "picture/playground", {"Visitor": "Ada"}),
        ("POST", "picture/playground", {}),
        ("POST", "decks/mine/scene", {}),
        ("PUT", "_stcore/upload_file/session/file", {}),
        ("GET", "media/marks.zip", {}),
    ],
    ids=["private", "no-cache", "cookie", "post", "deck", "upload", "media"],
)
def test_what_is_one_visitors_is_never_kept(eager, method, path, headers):
    address, heard = eager
    assert requests.request(method, address + path, headers=headers).ok
    reply = requests.request(method, address + path)
    assert len(heard) == 2 and "visitor" not in reply.cookies
