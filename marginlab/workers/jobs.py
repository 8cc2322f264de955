"""The queue of jobs, and the workers that take them."""

import os
import time
from collections.abc import Hashable
from concurrent.futures import Future, wait
from dataclasses import dataclass, field
from threading import Condition, Thread
from typing import Any

from cachetools.keys import hashkey

from learners import InputError
from marginlab.waiting import GLANCE, Busy, Check, Progress
from marginlab.workers.process import Worker, WorkerDied

LARGE = 20_000  # of work, in steps of a linear learner
LONG = 0.3  # seconds after which a job counts as large, whatever was foreseen
MOST_WAITING = {False: 600, True: 8}  # small jobs, and large ones
GRACE = 0.3  # seconds for which a job outlives its last asker, since a page may ask for it again


@dataclass(eq=False)
class Job:
    call: tuple[Any, ...]  # a function, and its arguments
    is_large: bool
    seconds: float | None = None  # after which it is ended
    result: Future[Any] = field(default_factory=Future)
    has_begun: bool = False
    has_lost_worker: bool = False  # It is then tried once more.
    progress: Progress | None = None
    askers: int = 0
    left_at: float = 0.0

    @property
    def is_abandoned(self) -> bool:
        return not self.askers and time.monotonic() - self.left_at > GRACE


class Pool:
    """Workers start as they are needed, and large jobs never hold them all.

    Jobs that turn out long still can. The server then does a small job itself, unless the job has
    a time limit, which only a process can be held to. One spare worker is there for those.
    """

    def __init__(self, size: int, warming: tuple[str, ...] = ()) -> None:
        self.size, self.warming = max(2, size), warming
        self.jobs: dict[Hashable, Job] = {}  # in the order of asking
        self.changed = Condition()
        self.started = self.starting = self.idle = 0
        self.workers: set[Worker] = set()
        self.is_open = True

    def run(
        self, call: tuple[Any, ...], work: int, check: Check, seconds: float | None = None
    ) -> Any:
        if (job := self.joined(hashkey(*call), work > LARGE, seconds)) is None:
            return call[0](*call[1:])
        try:
            while not wait([job.result], GLANCE).done:
                check(job.progress)
                with self.changed:
                    if not self.is_open:
                        raise Busy
                    is_held_up = not (job.is_large or job.has_begun) and self.is_held
                    if is_held_up and seconds and not self.starting and self.started <= self.size:
                        self.add_worker()
                    has_no_worker = not self.started  # Some hosts allow no further process.
                if has_no_worker or (is_held_up and not seconds):
                    return call[0](*call[1:])
            return job.result.result()
        finally:
            with self.changed:
                job.askers, job.left_at = job.askers - 1, time.monotonic()

    @property
    def is_held(self) -> bool:
        """Whether a small job would have to wait for a large one, or for a worker to start."""
        with self.changed:
            large = sum(job.is_large and job.has_begun for job in self.jobs.values())
            return min(self.started - self.starting, self.size) <= large

    def joined(
        self, call: tuple[Any, ...], is_large: bool, seconds: float | None = None
    ) -> Job | None:
        """None for a job that its asker had better do."""
        with self.changed:
            self.drop_abandoned()
            if not self.is_open:
                raise Busy
            if call not in self.jobs:
                waiting = [job for job in self.jobs.values() if not job.has_begun]
                if len(waiting) >= self.idle + self.starting and self.started < self.size:
                    self.add_worker()
                if not (is_large or seconds) and self.is_held:
                    return None
                if sum(job.is_large == is_large for job in waiting) >= MOST_WAITING[is_large]:
                    raise Busy
                self.jobs[call] = Job(call, is_large, seconds)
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
        allowed = (
            job
            for job in waiting
            if running < self.size + (-1 if job.is_large else bool(job.seconds))
        )
        return min(allowed, key=lambda job: job.is_large, default=None)

    def taken(self) -> Job | None:
        """Waits for one. None once the pool has closed."""
        with self.changed:
            self.idle += 1
            while self.is_open and (job := self.next_job()) is None:
                self.changed.wait()
            self.idle -= 1
            if not self.is_open or not job:
                return None
            job.has_begun = True
            return job

    def add_worker(self) -> None:
        with self.changed:
            self.started, self.starting = self.started + 1, self.starting + 1
        Thread(target=self.serve, daemon=True).start()

    def serve(self) -> None:
        """Takes jobs, with a new process after each that is ended or dies."""
        while self.is_open:
            try:
                worker = Worker(self.warming)
                self.workers.add(worker)
                worker.result_of((os.getpid,), lambda _: None)
            except (OSError, WorkerDied):
                break  # The next job that finds no worker tries again.
            with self.changed:
                self.starting -= 1
            while worker.is_alive and (job := self.taken()):
                self.carry_out(job, worker)
            self.workers.discard(worker)
            worker.stop()
        with self.changed:
            self.started, self.starting = self.started - 1, self.starting - 1

    def carry_out(self, job: Job, worker: Worker) -> None:
        start = time.monotonic()

        def check(progress: Progress) -> None:
            with self.changed:
                job.progress, spent = progress, time.monotonic() - start
                job.is_large |= spent > LONG
                if job.is_abandoned or not self.is_open:
                    del self.jobs[job.call]  # at once, or a new asker could join it
                    raise Busy
                if job.seconds and spent > job.seconds:
                    message = f"this took longer than the limit of {job.seconds:g} seconds"
                    raise InputError(message, "too_slow", seconds=f"{job.seconds:g}")

        try:
            job.result.set_result(worker.result_of(job.call, check))
        except WorkerDied:
            if job.has_lost_worker:
                job.result.set_exception(
                    InputError("the job ended its worker twice", "worker_died")
                )
            job.has_lost_worker = True
        except Exception as error:
            job.result.set_exception(error)
        with self.changed:
            if not job.result.done():
                job.has_begun = False
            elif self.jobs.get(job.call) is job:
                del self.jobs[job.call]
            self.starting += not worker.is_alive
            self.changed.notify_all()

    def close(self) -> None:
        """Ends every worker at once, whatever it is doing."""
        self.is_open = False
        for worker in list(self.workers):
            worker.stop()
        with self.changed:
            self.changed.notify_all()
