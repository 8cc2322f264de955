"""The program of a worker process. It makes the calls that `process.py` sends, one at a time."""

import gc
import os
import pickle
import signal
import sys
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from queue import SimpleQueue
from threading import Thread

from learners import progress
from marginlab import cache
from marginlab.waiting import GLANCE

CACHE_BYTES = 16 * 2**20


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Windows sends Ctrl-C to every process.
    # The pipes move off the standard streams, where a library's print could spoil a reply.
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    calls: SimpleQueue[bytes] = SimpleQueue()

    def listen() -> None:
        with suppress(EOFError, OSError, pickle.UnpicklingError):
            while True:
                calls.put(pickle.load(requests))
        os._exit(0)  # The server has gone, perhaps without a chance to end its workers.

    def send(kind: str, value: object) -> None:
        replies.write(pickle.dumps((kind, value)))
        replies.flush()

    Thread(target=listen, daemon=True).start()
    for name in sys.argv[1:]:
        import_module(name)
    gc.freeze()
    gc.set_threshold(100_000)  # A run makes a list for each step, and next to no cycles.
    with suppress(OSError):
        while True:
            answer(calls.get(), send)
    os._exit(0)


def answer(call: bytes, send: Callable[[str, object], None]) -> None:
    due = time.monotonic() + GLANCE

    def tell(done: int, total: int) -> None:
        nonlocal due
        if time.monotonic() > due:
            due = time.monotonic() + GLANCE
            send("progress", (done, total))

    progress.listener.set(tell)
    try:
        function, *arguments = pickle.loads(call)
        send("result", function(*arguments))
    except Exception as error:
        error.add_note(f"In the worker:\n{traceback.format_exc()}")
        send("error", error)
    while cache.entries.currsize > CACHE_BYTES:
        cache.entries.popitem()


if __name__ == "__main__":
    main()
