import os
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from learners import InputError
from marginlab import from_link, workers
from marginlab.player.packing import pack
from marginlab.shows.runs import made_run
from marginlab.workers import LARGE, MOST_WAITING, Pool
from tests import jobs

HEAVY = 2 * LARGE


class Left(Exception):
    pass


def patient(_has_begun):
    pass


def until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@pytest.fixture(scope="module")
def pool():
    yield (pool := Pool(2))
    pool.close()


def test_the_library_starts_no_worker():
    with workers.waiting(patient):
        assert workers.pool is None and workers.done(HEAVY, os.getpid) == os.getpid()


def test_a_worker_gives_the_same_run_and_the_same_refusal(pool):
    for link in ("algo=arow&data=drift", "algo=smo&data=moons&n=30", "algo=softmax&data=iris"):
        call = made_run, from_link(link), "ja", True, 1
        assert pack(pool.run(call, HEAVY, patient)) == pack(made_run(*call[1:]))
    with pytest.raises(InputError) as refusal:
        pool.run((jobs.refuses,), HEAVY, patient)
    assert (refusal.value.code, refusal.value.details) == (
        "too_many_steps",
        {"count": 3, "limit": 2},
    )


def test_large_jobs_are_bounded_never_block_small_ones_and_stop_when_left(pool, tmp_path):
    has_left = False

    def check(_has_begun):
        if has_left:
            raise Left

    with ThreadPoolExecutor(20) as threads:
        calls = [(jobs.announced, str(tmp_path))] * 2  # two askers, one job
        askers = [threads.submit(pool.run, call, HEAVY, check) for call in calls]
        until(lambda: (tmp_path / "pid").exists() and (tmp_path / "pid").read_text())
        for k in range(MOST_WAITING[True]):
            askers.append(threads.submit(pool.run, (jobs.nap, 60, k), HEAVY, check))
        until(lambda: len(pool.jobs) == 1 + MOST_WAITING[True] and pool.idle)
        try:
            with pytest.raises(InputError, match="busy"):
                pool.run((jobs.nap, 60), HEAVY, patient)
            busy = int((tmp_path / "pid").read_text())
            assert pool.run((jobs.nap, 0), 1, patient)[0] not in (os.getpid(), busy)
        finally:
            has_left = True
    assert all(isinstance(asker.exception(), Left) for asker in askers)
    until(lambda: not pool.jobs and not Path(f"/proc/{busy}").exists())


def test_a_worker_that_dies_costs_one_retry(pool, tmp_path):
    assert pool.run((jobs.dies, str(tmp_path), 1), HEAVY, patient) == 1
    with pytest.raises(InputError, match="twice"):
        pool.run((jobs.dies, str(tmp_path), 99), HEAVY, patient)
    assert pool.run((jobs.nap, 0), HEAVY, patient)[0] != os.getpid()
