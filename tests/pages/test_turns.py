import asyncio
import time
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest
from starlette.requests import Request

from pages.shared import turns
from pages.shared.turns import Line


@pytest.fixture
def line(monkeypatch):
    monkeypatch.setattr(turns, "LONGEST_TURN", 60)
    return Line()


def test_a_burst_is_answered_in_order_and_its_pictures_come_first(line):
    done = []

    def rerun(k):
        with line.turn():
            done.append(f"picture {k}")
            line.to_the_back()
            done.append(f"sidebar {k}")

    with ThreadPoolExecutor(3) as threads, line.turn():
        for k in range(3):
            last = line.last
            threads.submit(rerun, k)
            while line.last is last:
                time.sleep(0.01)
    assert done == [f"{part} {k}" for part in ("picture", "sidebar") for k in range(3)]


def test_a_long_rerun_holds_up_nobody():
    line, other_ran = Line(), Event()
    with ThreadPoolExecutor(1) as threads, line.turn():
        threads.submit(line.turn()(other_ran.set))
        assert other_ran.wait(30)


def test_there_is_no_lull_during_a_rerun(line):
    async def ask():
        with line.turn():
            lull = asyncio.create_task(line.lull(Request({"type": "http"}, asyncio.Event().wait)))
            await asyncio.sleep(0.3)
            assert not lull.done()
        return await asyncio.wait_for(lull, 30)

    assert asyncio.run(ask()).status_code == 200
