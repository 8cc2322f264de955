import time
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

from marginlab.cache import cached
from marginlab.views.answer import answer
from marginlab.views.compare import Compare
from marginlab.views.playground import Playground
from marginlab.views.request import Request
from marginlab.waiting import checks, waiting


def test_visitors_who_ask_at_once_share_one_computation():
    calls = []

    @cached
    def slow(name):
        calls.append(name)
        time.sleep(0.05)
        return [name]

    with ThreadPoolExecutor(6) as room:
        results = list(room.map(slow, "ababab"))
    assert sorted(calls) == ["a", "b"] and results == [["a"], ["b"]] * 3


def test_whoever_waits_for_anothers_work_hears_how_far_it_is():
    begun, was_heard, heard = Event(), Event(), []

    @cached
    def work():
        checks.get()((3, 10))
        begun.set()
        assert was_heard.wait(30)

    def visit(check):
        with waiting(check):
            work()

    with ThreadPoolExecutor() as room:
        room.submit(visit, lambda _: None)
        assert begun.wait(30)
        visit(lambda progress: (heard.append(progress), was_heard.set()))
    assert heard[0] == (3, 10)


def test_abandoned_work_does_not_block_the_next_visitor():
    @cached
    def work(name, *, fail):
        if fail:
            raise InterruptedError
        return name

    with pytest.raises(InterruptedError):
        work("a", fail=True)
    assert work("a", fail=False) == "a"


def test_one_visitors_run_holds_up_no_other_answer():
    has_begun, may_end = Event(), Event()

    def held_up(runs):
        has_begun.set()
        assert may_end.wait(20)
        return runs

    with ThreadPoolExecutor() as threads:
        slow = threads.submit(answer(Compare, Request("n=7&seed=71", progress=held_up)).reply)
        assert has_begun.wait(20)
        assert answer(Playground, Request("n=6")).show["runs"][0]["steps"] == 18
        may_end.set()
        assert len(slow.result()["show"]["runs"]) == 3
