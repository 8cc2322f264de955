"""Lets whoever waits for long work hear how it goes, and give it up."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

GLANCE = 0.1  # seconds between checks

Progress = tuple[int, int]  # done, and the total or 0
Check = Callable[[Progress | None], object]  # told None until the work begins; raises to give up

checks: ContextVar[Check | None] = ContextVar("checks", default=None)


class Busy(Exception):
    """Too many jobs are waiting. It is no fault of the input, and worth another try."""


@contextmanager
def waiting(check: Check) -> Iterator[None]:
    """Within this, jobs go to the server's workers, and `check` is called until each is done."""
    token = checks.set(check)
    try:
        yield
    finally:
        checks.reset(token)
