"""`examples/nginx.conf` keeps each visitor on one replica, for as long as it is there."""

from collections import Counter

import pytest
import requests

from tests.browser.room import COMPLAINTS
from tests.browser.test_work import OWN, draw, steps, upload
from tests.hosting.proxy import COOKIE, SHIPPED, nginx
from tests.hosting.visits import assign_a_class
from tests.server import free_port

DECK = b'title = "Mine"\n[[scene]]\nheadline = "One of my own"\n'


@pytest.fixture
def server(proxy):
    return proxy.address


def test_visitors_from_one_address_spread_out_and_each_stays(proxy, replicas):
    visitors = [requests.Session() for _ in range(10)]
    for visitor in visitors:
        visitor.get(proxy.address).raise_for_status()
    homes = [visitor.cookies[COOKIE] for visitor in visitors]
    assert Counter(homes) == dict.fromkeys(replicas, 5)
    for k, visitor in enumerate(visitors):
        for _ in range(4):
            assert COOKIE not in visitor.get(f"{proxy.address}visitor-{k}").cookies
    for k, home in enumerate(homes):
        assert set(proxy.asked(f"/visitor-{k}")) == {home}


def test_a_cookie_from_an_earlier_list_of_replicas_is_replaced(proxy, replicas):
    former, present = replicas.values()
    with nginx(SHIPPED, present.port, free_port()) as changed:
        reply = requests.get(changed.address, cookies={COOKIE: former.name})
    assert reply.ok and reply.cookies[COOKIE] == present.name


def test_a_posted_deck_arrives_whole_with_no_replica_or_a_lost_one(replicas):
    (alive, _), lost = replicas.values(), free_port()
    deck = b"#" * 2**21 + b"\n" + DECK  # more than nginx holds in memory, or allows by default
    with nginx(SHIPPED, lost, alive.port) as proxy:
        for cookies in ({}, {COOKIE: f"127.0.0.1:{lost}"}):
            reply = requests.post(f"{proxy.address}decks/mine/document", deck, cookies=cookies)
            assert "One of my own" in reply.text and reply.cookies[COOKIE] == alive.name


def test_work_goes_on_when_a_replica_is_killed_and_when_it_returns(proxy, replicas, screen):
    def home():
        cookies = screen.page.context.cookies()
        return next(each["value"] for each in cookies if each["name"] == COOKIE)

    screen.open(f"{OWN}&passes=1")
    upload(screen, 300)
    screen.press("Home", "ArrowRight", "ArrowRight")
    before, first = screen.player.inner_text(), home()
    assert "of 300" in before and not screen.problems

    with replicas[first].killed():
        screen.page.wait_for_event("websocket")
        screen.page.locator(".stApp[data-test-connection-state=CONNECTED]").wait_for()
        screen.settle()
        assert screen.player.inner_text() == before and home() != first
        draw(screen, (80, 60))  # The other replica has never seen these points.
        assert steps(screen) == 301
    screen.problems[:] = [p for p in screen.problems if not any(c in p for c in COMPLAINTS)]

    # The session is still on the second replica, so its files must go on reaching that one.
    screen.go_to("My class")
    assign_a_class(screen)
    assert set(proxy.asked("/_stcore/upload_file/")) == {home()} != {first}
