import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from marginlab.cache import cached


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


def test_abandoned_work_does_not_block_the_next_visitor():
    @cached
    def work(name, *, fail):
        if fail:
            raise InterruptedError
        return name

    with pytest.raises(InterruptedError):
        work("a", fail=True)
    assert work("a", fail=False) == "a"
