"""One memory for all computed results, shared by every visitor and bounded in bytes."""

import functools
from collections.abc import Callable, Hashable
from contextlib import nullcontext, suppress
from dataclasses import dataclass, field, is_dataclass
from functools import partial, wraps
from threading import Lock
from typing import Any, TypeVar
from weakref import WeakValueDictionary

import numpy as np
from cachetools import LRUCache
from cachetools.keys import hashkey

from marginlab.waiting import GLANCE, Check, Progress, checks, waiting

MAX_BYTES = 128 * 2**20
ENTRY_BYTES = 4096  # allows for the small Python objects around the arrays

T = TypeVar("T")


class cached_property(functools.cached_property[T]):
    """Python 3.11's has one lock for all instances, so one visitor would hold up all the others."""

    def __init__(self, function: Callable[[Any], T]) -> None:
        super().__init__(function)
        self.lock = nullcontext()


def size_of(value: object) -> int:
    if value is None or isinstance(value, int | float):
        return 8
    if isinstance(value, np.ndarray):
        return value.nbytes
    if isinstance(value, str | bytes):
        return len(value)
    if isinstance(value, dict):
        return sum(map(size_of, value.values()))
    if isinstance(value, list | tuple):
        return sum(map(size_of, value))
    if is_dataclass(value) or hasattr(value, "params"):
        return size_of(vars(value))
    return 8


@dataclass
class Pending:
    """Whoever asks for a result that is being made waits for it, and hears how far it is."""

    lock: Any = field(default_factory=Lock)
    progress: Progress | None = (0, 0)

    def pass_on(self, check: Check, progress: Progress | None) -> None:
        self.progress = progress
        check(progress)


# An entry holds its arguments too, since a key keeps users' points alive.
entries: LRUCache[Hashable, tuple[Any, Any]] = LRUCache(
    MAX_BYTES, lambda entry: ENTRY_BYTES + size_of(entry)
)
lock = Lock()
in_progress: WeakValueDictionary[Hashable, Pending] = WeakValueDictionary()


def known(remembering: Any, *arguments: Hashable) -> Any:
    """What a `cached` function would return at once, or None."""
    with lock:
        return entries.get(hashkey(remembering.__wrapped__, *arguments), [None])[0]


def cached(function: Callable[..., T]) -> Callable[..., T]:
    """Remember results by their positional arguments. Callers must not change a result."""

    @wraps(function)
    def recall(*arguments: Hashable, **unkeyed: object) -> T:
        key = hashkey(function, *arguments)  # hashed once, as an experiment's hash is dear
        with lock:
            pending, check = in_progress.setdefault(key, Pending()), checks.get()
        while not pending.lock.acquire(timeout=GLANCE):
            if check:
                check(pending.progress)
        try:
            with lock:
                entry = entries.get(key)
            if entry is None:
                with waiting(partial(pending.pass_on, check)) if check else nullcontext():
                    entry = (function(*arguments, **unkeyed), arguments)
                with lock, suppress(ValueError):  # too large to keep
                    entries[key] = entry
        finally:
            pending.lock.release()
        result: T = entry[0]
        return result

    return recall
