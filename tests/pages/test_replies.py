"""A route works only while its browser waits, and only for so many at once."""

import asyncio
import time
from concurrent.futures import ThreadPoolExecutor

from starlette.requests import Request
from starlette.responses import Response

from marginlab.waiting import Busy, checks
from pages.site import replies


def training():
    for _ in range(500):
        checks.get()(None)
        time.sleep(0.01)
    return Response(b"the whole run")


def ask(answer, leaves):
    async def receive():
        await leaves.wait()
        return {"type": "http.disconnect"}

    return asyncio.create_task(replies.while_wanted(Request({"type": "http"}, receive), answer))


def statuses(visits):
    """On a thread, since Playwright may have a loop running on this one."""
    with ThreadPoolExecutor() as threads:
        return [reply.status_code for reply in threads.submit(asyncio.run, visits()).result()]


def test_past_the_bound_comes_busy_until_those_who_wait_have_left(monkeypatch):
    monkeypatch.setattr(replies, "MOST_ASKED", 2)

    async def visits():
        leaves = asyncio.Event()
        waiting = [ask(training, leaves) for _ in range(2)]
        refused = await ask(training, leaves)
        leaves.set()
        left = await asyncio.gather(*waiting)
        return refused, *left, await ask(Response, asyncio.Event())

    assert statuses(visits) == [503, 204, 204, 200]


def test_a_full_queue_of_jobs_is_busy_too():
    def full():
        raise Busy

    async def visits():
        return [await ask(full, asyncio.Event())]

    assert statuses(visits) == [503]
