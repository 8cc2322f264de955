"""Jobs for real worker processes, which have to import them."""

import os
import time
from pathlib import Path

from learners import InputError
from marginlab.workers import shared_out


def nap(seconds, _name=""):
    time.sleep(seconds)
    return os.getpid(), time.time()


def announced(folder):
    Path(folder, "pid").write_text(str(os.getpid()))
    time.sleep(60)


def dies(folder, times):
    if (count := len(os.listdir(folder))) < times:  # noqa: PTH208
        Path(folder, str(count)).touch()
        os._exit(1)
    return count


def refuses():
    raise InputError("too many", "too_many_steps", count=3, limit=2)


@shared_out(lambda: 10**6)
def heavy_pid():
    return os.getpid()
