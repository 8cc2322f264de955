"""Work in other processes, so that one visitor's long job holds up nobody else.

Only the server opens a `Pool`. Without one, or outside `waiting`, each call is made in place.
"""

import inspect
from collections.abc import Callable, Hashable
from functools import wraps
from importlib import import_module
from typing import Any, TypeVar

from marginlab.waiting import checks
from marginlab.workers.jobs import Pool

T = TypeVar("T")

pool: Pool | None = None


def shared_out(
    cost: Callable[..., int | None], seconds: float | None = None
) -> Callable[[Callable[..., T]], Callable[..., T]]:
    """`cost` gives the work for these arguments, or None where no other process could do it.

    The function then raises `Busy` if too many jobs are waiting. With `seconds`, the server never
    does the job itself, and a job that has run for that long is ended with an `InputError`.
    """

    def decorate(function: Callable[..., T]) -> Callable[..., T]:
        @wraps(function)
        def call(*arguments: Hashable) -> T:
            check = checks.get()
            if pool is None or check is None or (work := cost(*arguments)) is None:
                return function(*arguments)
            job = (by_name, function.__module__, function.__name__, *arguments)
            result: T = pool.run(job, work, check, seconds)
            return result

        return call

    return decorate


def by_name(module: str, name: str, *arguments: object) -> Any:
    return inspect.unwrap(getattr(import_module(module), name))(*arguments)
