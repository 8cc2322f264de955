"""How far long work has come, for whoever has asked to be told."""

from collections.abc import Callable
from contextvars import ContextVar

listener: ContextVar[Callable[[int, int], object] | None] = ContextVar("listener", default=None)


def report(done: int, total: int) -> None:
    """`total` is 0 where the work chooses its own length."""
    if tell := listener.get():
        tell(done, total)
