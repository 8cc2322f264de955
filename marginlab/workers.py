"""Training in other processes, so that one visitor's long run holds up nobody else.

Only the server opens a `Pool`. Without one, or outside `waiting`, `done` makes the call itself.
"""

import os
import time
from collections.abc import Callable, Hashable, Iterator
from concurrent.futures import BrokenExecutor, Future, wait
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from importlib import import_module
from threading import Condition, Thread
from typing import Any, TypeVar

from learners import InputError
from marginlab import cache

LARGE = 20_000  # of work, in steps of a linear learner
MOST_WAITING = {False: 600, True: 8}  # small jobs, and large ones
GLANCE = 0.1  # seconds between looks at whether a job is still wanted
GRACE = 0.3  # for which a job outlives its last asker, since a rerun may ask for it again
WORKERS_CACHE = 16 * 2**20
ONE_THREAD = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1")

T = TypeVar("T")
Check = Callable[[bool], object]  # told whether the job has begun; it raises to give the job up

checks: ContextVar[Check | None] = ContextVar("checks", default=None)
pool: "Pool | None" = None


@dataclass(eq=False)
class Job:
    call: tuple[Any, ...]  # a function, and its arguments
    is_large: bool
    result: Future[Any] = field(default_factory=Future)
    has_begun: bool = False
    askers: int = 0
    left_at: float = 0.0

    @property
    def is_abandoned(self) -> bool:
        return not self.askers and time.monotonic() - self.left_at > GRACE


class Pool:
    """Workers start as they are needed. Large jobs never hold them all."""

    def __init__(self, size: int, warming: tuple[str, ...] = ()) -> None:
        self.size, self.warming = max(2, size), warming
        self.jobs: dict[Hashable, Job] = {}  # in the order of asking
        self.changed = Condition()
        self.started = self.starting = self.idle = 0
        self.is_open = True

    def run(self, call: tuple[Any, ...], work: int, check: Check) -> Any:
        if (job := self.joined(call, work > LARGE)) is None:
            return call[0](*call[1:])
        try:
            while not wait([job.result], GLANCE).done:
                check(job.has_begun)
                if not self.is_open:
                    return call[0](*call[1:])
            return job.result.result()
        finally:
            with self.changed:
                job.askers, job.left_at = job.askers - 1, time.monotonic()

    def joined(self, call: tuple[Any, ...], is_large: bool) -> Job | None:
        """None for a small job that would have to wait for a worker to start."""
        with self.changed:
            self.drop_abandoned()
            if not self.is_open:
                return None
            if call not in self.jobs:
                waiting = [job for job in self.jobs.values() if not job.has_begun]
                if len(waiting) >= self.idle + self.starting and self.started < self.size:
                    self.started, self.starting = self.started + 1, self.starting + 1
                    Thread(target=self.serve, daemon=True).start()
                held = sum(job.is_large and job.has_begun for job in self.jobs.values())
                if not is_large and self.started - self.starting <= held:
                    return None
                if sum(job.is_large == is_large for job in waiting) >= MOST_WAITING[is_large]:
                    raise InputError("the server is busy", "busy")
                self.jobs[call] = Job(call, is_large)
                self.changed.notify()
            self.jobs[call].askers += 1
            return self.jobs[call]

    def drop_abandoned(self) -> None:
        for job in [job for job in self.jobs.values() if job.is_abandoned and not job.has_begun]:
            del self.jobs[job.call]

    def next_job(self) -> Job | None:
        self.drop_abandoned()
        running = sum(job.is_large and job.has_begun for job in self.jobs.values())
        waiting = [job for job in self.jobs.values() if not job.has_begun]
        allowed = (job for job in waiting if not job.is_large or running < self.size - 1)
        return min(allowed, key=lambda job: job.is_large, default=None)

    def taken(self) -> Job | None:
        """Waits for one. None once the pool has closed."""
        with self.changed:
            self.idle += 1
            while self.is_open and (job := self.next_job()) is None:
                self.changed.wait()
            self.idle -= 1
            if not (self.is_open and job):
                return None
            job.has_begun = True
            return job

    def serve(self) -> None:
        """One worker's life, with a new process after each that is stopped or dies."""
        worker = Worker(self.warming)
        while True:
            if not worker.is_ready:
                try:
                    worker.start()
                except (OSError, NotImplementedError):  # some hosts allow no more processes
                    return self.close()
                with self.changed:
                    self.starting -= 1
            if (job := self.taken()) is None:
                return worker.stop()
            self.carry_out(job, worker)

    def carry_out(self, job: Job, worker: "Worker") -> None:
        def is_given_up() -> bool:
            with self.changed:
                if over := (job.is_abandoned or not self.is_open):
                    del self.jobs[job.call]  # at once, or a new asker could join it
                return over

        try:
            try:
                result = worker.result_of(job.call, is_given_up)
            except BrokenExecutor:
                worker.start()
                result = worker.result_of(job.call, is_given_up)
        except BrokenExecutor:
            job.result.set_exception(InputError("the run ended its worker twice", "worker_died"))
        except Exception as error:
            job.result.set_exception(error)
        else:
            job.result.set_result(result)
        with self.changed:
            if self.jobs.get(job.call) is job:
                del self.jobs[job.call]
            self.starting += not worker.is_ready
            self.changed.notify_all()

    def close(self) -> None:
        with self.changed:
            self.is_open = False
            self.changed.notify_all()


class Worker:
    """An executor of its own for each process, since stopping one stops all that it has."""

    def __init__(self, warming: tuple[str, ...]) -> None:
        self.warming, self.is_ready = warming, False
        self.executor: Any = None

    def start(self) -> None:
        # Unlike multiprocessing, loky does not run the main script again, which is the app's.
        from loky import ProcessPoolExecutor

        self.executor = ProcessPoolExecutor(1, env=ONE_THREAD)
        wait([self.executor.submit(prepare, os.getpid(), self.warming)])
        self.is_ready = True

    def stop(self) -> None:
        self.is_ready = False
        self.executor.shutdown(wait=False, kill_workers=True)

    def result_of(self, call: tuple[Any, ...], is_given_up: Callable[[], bool]) -> Any:
        try:
            future = self.executor.submit(in_worker, *call)
            while not wait([future], GLANCE).done:
                if is_given_up():
                    self.stop()
                    raise InputError("the run was given up", "busy")
            return future.result()
        except BrokenExecutor:
            self.stop()
            raise


def prepare(parent: int, modules: tuple[str, ...]) -> None:
    def follow_parent() -> None:
        while os.getppid() == parent:
            time.sleep(1)
        os._exit(0)  # a server that is killed has no chance to end its workers

    Thread(target=follow_parent, daemon=True).start()
    for name in modules:
        import_module(name)


def in_worker(function: Callable[..., T], *arguments: object) -> T:
    try:
        return function(*arguments)
    finally:
        while cache.entries.currsize > WORKERS_CACHE:
            cache.entries.popitem()


@contextmanager
def waiting(check: Check) -> Iterator[None]:
    """Within this, jobs go to the pool, and `check` is called now and then until each is done."""
    token = checks.set(check)
    try:
        yield
    finally:
        checks.reset(token)


def done(work: int, function: Callable[..., T], *arguments: Hashable) -> T:
    """Raises an `InputError` with the code "busy" if too many jobs are waiting."""
    if pool is None or (check := checks.get()) is None:
        return function(*arguments)
    result: T = pool.run((function, *arguments), work, check)
    return result
