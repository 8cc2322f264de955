"""Reruns share one core, so they take turns, and those that nobody waits for come last."""

import asyncio
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from threading import Event, Lock, local

from starlette.requests import Request
from starlette.responses import Response

from marginlab import workers

LONGEST_TURN = 0.2  # seconds, after which the next rerun starts beside this one
SPACING = 0.1  # seconds, in which a rerun that was let in can reach the line


@dataclass
class Turn:
    begun: Event = field(default_factory=Event)
    ended: Event = field(default_factory=Event)
    since: float = 0.0

    def begin(self) -> None:
        self.since = time.monotonic()
        self.begun.set()

    @property
    def seconds_left(self) -> float:
        return self.since + LONGEST_TURN - time.monotonic()

    @property
    def is_over(self) -> bool:
        return self.ended.is_set() or (self.begun.is_set() and self.seconds_left <= 0)


class Line:
    """Side by side, a burst's reruns would all end with the last."""

    def __init__(self) -> None:
        self.last: Turn | None = None
        self.lock, self.door, self.mine = Lock(), asyncio.Lock(), local()

    @contextmanager
    def turn(self) -> Iterator[None]:
        self.join()
        try:
            yield
        finally:
            self.mine.turn.ended.set()
            del self.mine.turn

    def join(self) -> None:
        with self.lock:
            before, self.last = self.last, (turn := Turn())
        if before:
            before.begun.wait()
            before.ended.wait(before.seconds_left)
        self.mine.turn = turn
        turn.begin()

    def to_the_back(self) -> None:
        """Once a rerun has sent its picture, the others' pictures come before its sidebar."""
        if turn := getattr(self.mine, "turn", None):
            turn.ended.set()
            self.join()

    @property
    def is_crowded(self) -> bool:
        is_training = workers.pool is not None and workers.pool.is_behind
        return is_training or (self.last is not None and not self.last.is_over)

    async def lull(self, request: Request) -> Response:
        """Answers when there is time for a rerun that only records what is on screen already."""
        await self.door.acquire()
        pause = 0.0
        try:
            if not await request.is_disconnected():
                while self.is_crowded:
                    await asyncio.sleep(SPACING / 2)
                pause = SPACING
        finally:
            asyncio.get_running_loop().call_later(pause, self.door.release)
        return Response(headers={"Cache-Control": "no-store"})


line = Line()
