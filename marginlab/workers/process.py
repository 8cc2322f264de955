"""The server's handle on one worker process. `child.py` is the other side.

They exchange pickles over the worker's standard input and output. Unlike `multiprocessing`, this
does not run the app's script again, leaves no semaphores behind, and lets a worker see on every
system that its server has gone.
"""

import os
import pickle
import sys
from collections.abc import Callable
from concurrent.futures import Future, wait
from contextlib import suppress
from subprocess import PIPE, Popen
from threading import Thread
from typing import Any

from marginlab.waiting import GLANCE, Progress

ONE_THREAD = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1")
# Without these, glibc would hand NumPy's scratch arrays back to the system after each use.
KEEPING_MEMORY = {"MALLOC_TOP_PAD_": str(2**24), "MALLOC_MMAP_THRESHOLD_": str(2**24)}


class WorkerDied(Exception):
    """The process ended before it had answered."""


class Worker:
    def __init__(self, warming: tuple[str, ...]) -> None:
        """Starts the process, which imports the modules in `warming` before its first job."""
        path = {"PYTHONPATH": os.pathsep.join(map(os.fspath, sys.path))}
        self.process = Popen(
            [sys.executable, "-P", "-m", "marginlab.workers.child", *warming],
            stdin=PIPE,
            stdout=PIPE,
            env=os.environ | ONE_THREAD | KEEPING_MEMORY | path,
            start_new_session=True,  # so that Ctrl-C reaches the server alone
        )
        self.progress: Progress = (0, 0)
        self.is_alive = True

    def stop(self) -> None:
        self.is_alive = False
        self.process.kill()

    def result_of(self, call: tuple[Any, ...], check: Callable[[Progress], None]) -> Any:
        """`check` is called until the result is there. If it raises, the process is ended."""
        message, reply = pickle.dumps(call), Future[Any]()
        self.progress = (0, 0)
        Thread(target=self.exchange, args=(message, reply), daemon=True).start()
        try:
            while not wait([reply], GLANCE).done:
                check(self.progress)
        except Exception:
            self.stop()
            raise
        return reply.result()

    def exchange(self, message: bytes, reply: Future[Any]) -> None:
        assert self.process.stdin and self.process.stdout
        try:
            pickle.dump(message, self.process.stdin)
            self.process.stdin.flush()
            while (answer := pickle.load(self.process.stdout))[0] == "progress":
                self.progress = answer[1]
        except Exception:  # Whatever cut the answer short, the pipe is of no further use.
            self.stop()
            with suppress(OSError), self.process:  # This closes the pipes and reaps the process.
                pass
            reply.set_exception(WorkerDied())
        else:
            (reply.set_result if answer[0] == "result" else reply.set_exception)(answer[1])
