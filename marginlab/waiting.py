"""Lets whoever waits for long work hear how it goes, and give it up."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any, TypeVar

GLANCE = 0.1  # seconds between checks

T = TypeVar("T")
Progress = tuple[int, int]  # done, and the total or 0
ProgressBar = Callable[[Sequence[Any]], Iterable[Any]]  # wraps a loop, as tqdm does
Check = Callable[[Progress | None], object]  # told None until the work begins; raises to give up

checks: ContextVar[Check | None] = ContextVar("checks", default=None)


class Busy(Exception):
    """Too many jobs are waiting. It is no fault of the input, and worth another try."""


class Gone(Exception):
    """The browser has stopped waiting."""


@dataclass
class Wait:
    """How far a request has come, for a browser that asks."""

    steps: Progress | None = (0, 0)  # None while it is queued
    runs: Progress = (0, 1)

    def counted(self, runs: Sequence[Any]) -> Iterator[Any]:
        for done, run in enumerate(runs):
            self.runs = done, len(runs)
            yield run


def each_if_wanted(items: Iterable[T]) -> Iterator[T]:
    """Lets whoever waits give up between the items of a loop in the server's own process."""
    for item in items:
        if check := checks.get():
            check((0, 0))
        yield item


@contextmanager
def waiting(check: Check) -> Iterator[None]:
    """Within this, jobs go to the server's workers, and `check` is called until each is done."""
    token = checks.set(check)
    try:
        yield
    finally:
        checks.reset(token)
