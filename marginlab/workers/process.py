"""One worker process, from both sides."""

import gc
import os
import time
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, wait
from importlib import import_module
from threading import Thread
from typing import Any

from learners import progress
from marginlab import cache
from marginlab.waiting import GLANCE, Busy, Progress

WORKERS_CACHE = 16 * 2**20
ONE_THREAD = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1")
# Or glibc would hand NumPy's scratch arrays back to the system after each use.
KEEPING_MEMORY = {"MALLOC_TOP_PAD_": str(2**24), "MALLOC_MMAP_THRESHOLD_": str(2**24)}

line_to_server: Any = None  # in a worker


class Worker:
    """An executor of its own for each process, since stopping one stops all that it has."""

    def __init__(self, warming: tuple[str, ...]) -> None:
        self.warming, self.is_ready = warming, False
        self.executor: Any = None

    def start(self) -> None:
        # Unlike multiprocessing, loky does not run the main script again, which is the app's.
        from loky import ProcessPoolExecutor
        from loky.backend.context import LokyContext

        context = LokyContext()  # by name it would be joblib's copy, once scikit-learn is loaded
        # Both ends are kept, so that a dead worker shows only as a broken executor.
        self.reports, self.theirs = context.Pipe(duplex=False)
        start = {"initializer": prepare, "initargs": (os.getpid(), self.warming, self.theirs)}
        environment = ONE_THREAD | KEEPING_MEMORY
        self.executor = ProcessPoolExecutor(1, context=context, env=environment, **start)
        wait([self.executor.submit(os.getpid)])
        self.is_ready = True

    def stop(self) -> None:
        self.is_ready = False
        self.executor.shutdown(wait=False, kill_workers=True)

    def result_of(self, call: tuple[Any, ...], goes_on: Callable[[Progress], bool]) -> Any:
        try:
            latest, future = (0, 0), self.executor.submit(in_worker, *call)
            while not wait([future], GLANCE).done:
                if not goes_on(latest := self.last_report() or latest):
                    self.stop()
                    raise Busy
            self.last_report()
            return future.result()
        except BrokenExecutor:
            self.stop()
            raise

    def last_report(self) -> Progress | None:
        latest = None
        while self.reports.poll():
            latest = self.reports.recv()
        return latest


def prepare(parent: int, modules: tuple[str, ...], line: Any) -> None:
    global line_to_server
    line_to_server = line

    def follow_parent() -> None:
        while os.getppid() == parent:
            time.sleep(1)
        os._exit(0)  # a server that is killed has no chance to end its workers

    Thread(target=follow_parent, daemon=True).start()
    for name in modules:
        import_module(name)
    gc.freeze()  # loky collects once a second, which would go through every module
    gc.set_threshold(100_000)  # a run makes a list for each step, and next to no cycles


def in_worker(function: Callable[..., Any], *arguments: object) -> Any:
    due = time.monotonic() + GLANCE

    def tell(done: int, total: int) -> None:
        nonlocal due
        if time.monotonic() > due:
            due = time.monotonic() + GLANCE
            line_to_server.send((done, total))

    progress.listener.set(tell)
    try:
        return function(*arguments)
    finally:
        while cache.entries.currsize > WORKERS_CACHE:
            cache.entries.popitem()
