import os
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from learners import LEARNERS, InputError
from marginlab import from_link, workers
from marginlab.experiment import Experiment
from marginlab.experiment.budget import job_size
from marginlab.export import decks
from marginlab.lecture import typesetting
from marginlab.lecture.deck import Deck
from marginlab.lecture.slides import slide_of
from marginlab.player.packing import pack
from marginlab.shows.runs import made_run
from marginlab.text import catalogue
from marginlab.waiting import Busy, waiting
from marginlab.workers.jobs import LARGE, MOST_WAITING, Pool
from tests import jobs

HEAVY = 2 * LARGE


class Left(Exception):
    pass


def patient(_progress):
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
    with waiting(patient):
        assert workers.pool is None and jobs.heavy_pid() == os.getpid()


def test_the_server_shares_work_out_but_keeps_a_users_own_learner(pool, monkeypatch):
    class Mine(LEARNERS["pa"]):
        pass

    monkeypatch.setattr(workers, "pool", pool)
    assert jobs.heavy_pid() == os.getpid()
    with waiting(patient):
        assert jobs.heavy_pid() != os.getpid()
    assert job_size(Experiment()) and job_size(Experiment((Mine(),))) is None


def test_a_long_run_reports_its_steps(pool):
    told, run = [], from_link("algo=scw2&data=overlap&n=1000&passes=60")
    pool.run((made_run, run, "en", True, 1), HEAVY, told.append)
    steps = [done for done, total in filter(None, told) if total == 60_000]
    assert steps and steps == sorted(steps) and 0 < steps[-1] < 60_000


def test_small_jobs_that_turn_out_long_hold_up_no_other(pool):
    has_left = False

    def check(_progress):
        if has_left:
            raise Left

    with ThreadPoolExecutor() as threads:
        threads.submit(pool.run, (jobs.nap, 60, "large"), HEAVY, check)
        until(lambda: any(job.has_begun for job in list(pool.jobs.values())))
        until(lambda: pool.run((jobs.nap, 0), 1, patient)[0] != os.getpid())
        threads.submit(pool.run, (jobs.nap, 60, "small"), 1, check)
        try:
            until(lambda: pool.is_held)
            assert pool.run((jobs.nap, 0), 1, patient)[0] == os.getpid()
        finally:
            has_left = True
    until(lambda: not pool.jobs)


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

    def check(_progress):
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
            with pytest.raises(Busy):
                pool.run((jobs.nap, 60), HEAVY, patient)
            busy = int((tmp_path / "pid").read_text())
            assert pool.run((jobs.nap, 0), 1, patient)[0] not in (os.getpid(), busy)
        finally:
            has_left = True
    assert all(isinstance(asker.exception(), Left) for asker in askers)
    until(lambda: not pool.jobs and not psutil.pid_exists(busy))


def test_a_worker_that_dies_costs_one_retry(pool, tmp_path):
    assert pool.run((jobs.dies, str(tmp_path), 1), HEAVY, patient) == 1
    with pytest.raises(InputError, match="twice"):
        pool.run((jobs.dies, str(tmp_path), 99), HEAVY, patient)
    assert pool.run((jobs.nap, 0), HEAVY, patient)[0] != os.getpid()


def test_a_job_with_a_time_limit_is_ended_and_never_done_in_the_server():
    pool, has_left = Pool(2), False

    def check(_progress):
        if has_left:
            raise Left

    with ThreadPoolExecutor() as threads:
        try:
            with pytest.raises(InputError, match=r"limit of 0\.2 seconds"):
                pool.run((jobs.nap, 60), 1, patient, seconds=0.2)
            for name in "ab":  # They turn out long, and hold both workers.
                threads.submit(pool.run, (jobs.nap, 60, name), 1, check, 99)
            until(lambda: sum(job.is_large for job in list(pool.jobs.values())) == 2)
            assert pool.run((jobs.nap, 0), 1, patient, seconds=30)[0] != os.getpid()
        finally:
            has_left = True
            pool.close()


def test_a_worker_that_cannot_start_does_not_close_the_pool(monkeypatch):
    pool = Pool(2)
    with monkeypatch.context() as patch:
        patch.setattr(sys, "executable", "/no/such/python")
        assert pool.run((jobs.nap, 0), HEAVY, patient)[0] == os.getpid()
    assert pool.run((jobs.nap, 0, "again"), HEAVY, patient)[0] != os.getpid()
    pool.close()


def test_decks_are_typeset_and_printed_in_a_worker(pool, monkeypatch):
    def fail(*_):
        pytest.fail("it ran in the server")

    monkeypatch.setattr(workers, "pool", pool)
    monkeypatch.setattr(typesetting, "typeset", fail)
    monkeypatch.setattr(decks, "import_module", fail)
    scene = {"headline": "$x$", "beat": [{}, {"say": r"$\alpah$"}]}
    with waiting(patient):
        (problem,) = slide_of(Deck([scene]), 0, catalogue("en"))["problems"]
        assert decks.deck_file(Deck([{"headline": "$x$"}]), "pdf", "en").startswith(b"%PDF")
    assert problem.startswith("beat 2, say: the formula has an unknown command")


def test_small_jobs_go_first_and_each_kind_in_order():
    pool = Pool(3)
    pool.started = pool.size  # so the test takes the jobs, and no process does
    for name in ("Large 1", "small 1", "Large 2", "small 2", "small 3"):
        pool.joined((name,), name.startswith("Large"))
    taken = [pool.taken().call[0] for _ in range(5)]
    assert taken == ["small 1", "small 2", "small 3", "Large 1", "Large 2"]
