"""The queue of jobs, and the workers that take them."""

import time
from collections.abc import Hashable
from concurrent.futures import BrokenExecutor, Future, wait
from dataclasses import dataclass, field
from threading import Condition, Thread
from typing import Any

from cachetools.keys import hashkey

from learners import InputError
from marginlab.waiting import GLANCE, Busy, Check, Progress
from marginlab.workers.process import Worker

LARGE = 20_000  # of work, in steps of a linear learner
LONG = 0.3  # seconds after which a job counts as large, whatever was foreseen
MOST_WAITING = {False: 600, True: 8}  # small jobs, and large ones
GRACE = 0.3  # seconds for which a job outlives its last asker, since a rerun may ask for it again


@dataclass(eq=False)
class Job:
    call: tuple[Any, ...]  # a function, and its arguments
    is_large: bool
    result: Future[Any] = field(default_factory=Future)
    has_begun: bool = False
    progress: Progress | None = None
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
        if (job := self.joined(hashkey(*call), work > LARGE)) is None:
            return call[0](*call[1:])
        try:
            while not wait([job.result], GLANCE).done:
                check(job.progress)
                is_held_up = not (job.is_large or job.has_begun) and self.is_held
                if is_held_up or not self.is_open:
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
            return self.started - self.starting <= large

    @property
    def is_behind(self) -> bool:
        """Whether a small job is waiting."""
        with self.changed:
            self.drop_abandoned()
            return any(not (job.is_large or job.has_begun) for job in self.jobs.values())

    def joined(self, call: tuple[Any, ...], is_large: bool) -> Job | None:
        """None for a job that its asker had better do."""
        with self.changed:
            self.drop_abandoned()
            if not self.is_open:
                return None
            if call not in self.jobs:
                waiting = [job for job in self.jobs.values() if not job.has_begun]
                if len(waiting) >= self.idle + self.starting and self.started < self.size:
                    self.started, self.starting = self.started + 1, self.starting + 1
                    Thread(target=self.serve, daemon=True).start()
                if not is_large and self.is_held:
                    return None
                if sum(job.is_large == is_large for job in waiting) >= MOST_WAITING[is_large]:
                    raise Busy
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
            if not self.is_open or not job:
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

    def carry_out(self, job: Job, worker: Worker) -> None:
        start = time.monotonic()

        def goes_on(progress: Progress) -> bool:
            with self.changed:
                job.progress = progress
                job.is_large |= time.monotonic() - start > LONG
                if over := (job.is_abandoned or not self.is_open):
                    del self.jobs[job.call]  # at once, or a new asker could join it
                return not over

        try:
            try:
                result = worker.result_of(job.call, goes_on)
            except BrokenExecutor:
                worker.start()
                result = worker.result_of(job.call, goes_on)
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
