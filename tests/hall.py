"""A simulated hall of phones on a server of our own, for the tests and the benchmarks."""

import asyncio
import json
import time
from collections.abc import Callable, Coroutine
from contextlib import suppress
from secrets import token_hex
from threading import Thread
from typing import Any, Self
from urllib.parse import quote, urlsplit


class Device:
    """It does what `web/room/seat.js` does, but sends each answer only once."""

    def __init__(self, port: int, path: str) -> None:
        self.port, self.path, self.name = port, path, token_hex(12)
        self.news: dict[str, Any] = {}
        self.seen_at = 0.0  # when it had both the last news and that scene
        self.stamps: dict[str, str] = {}
        self.idle: list[tuple[asyncio.StreamReader, asyncio.StreamWriter]] = []

    def head(self, method: str, wanted: str, body: bytes = b"") -> bytes:
        lines = f"{method} {self.path}{wanted} HTTP/1.1", "Host: localhost", "Accept-Encoding: gzip"
        return "\r\n".join([*lines, f"Content-Length: {len(body)}", "", ""]).encode() + body

    async def ask(self, method: str, wanted: str, body: bytes = b"") -> int:
        self.idle = [pair for pair in self.idle if not pair[0].at_eof()]
        pair = self.idle.pop() if self.idle else await self.connect()
        pair[1].write(self.head(method, wanted, body))
        head = (await pair[0].readuntil(b"\r\n\r\n")).lower()
        await pair[0].readexactly(int(head.partition(b"content-length:")[2].split(b"\r")[0] or 0))
        self.idle.append(pair)
        return int(head.split()[1])

    async def connect(self) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
        return await asyncio.open_connection("127.0.0.1", self.port)

    async def fetch(self, id: str, stamp: str) -> None:
        if self.stamps.get(id) != stamp and await self.ask("GET", f"scene?id={quote(id)}") == 200:
            self.stamps[id] = stamp

    async def listen(self) -> None:
        reader, writer = await self.connect()
        try:
            writer.write(self.head("GET", "events"))
            while (line := await reader.readline()) not in (b"", b"0\r\n"):
                if line.startswith(b"data: ") and "epoch" in (news := json.loads(line[6:])):
                    await self.take(news)
        finally:
            writer.close()

    async def take(self, news: dict[str, Any]) -> None:
        stamps = {id: stamp for id, stamp, _ in news["scenes"]}
        await self.fetch(news["scene"], stamps[news["scene"]])
        if news != self.news:
            self.news, self.seen_at = news, time.perf_counter()
        for id, stamp, shown in news["scenes"]:
            if shown < 0:
                await self.fetch(id, stamp)

    async def follow(self) -> None:
        while True:
            with suppress(OSError, EOFError):
                await self.listen()
            await asyncio.sleep(0.5)

    async def answer(self, answer: list[float]) -> int:
        poll = "/".join(str(self.news[key]) for key in ("deck", "scene", "beat"))
        message = {"device": self.name, "poll": poll, "serial": self.news["polls"][poll][0]}
        return await self.ask("POST", "answer", json.dumps(message | {"answer": answer}).encode())


class Hall:
    """Its devices follow the room from the start of a `with` block to its end."""

    def __init__(self, join_address: str, count: int) -> None:
        address = urlsplit(join_address)
        assert address.hostname in ("localhost", "127.0.0.1") and address.port
        path = f"{address.path.removesuffix('join')}room/{address.query.removeprefix('code=')}/"
        self.devices = [Device(address.port, path) for _ in range(count)]
        self.loop = asyncio.new_event_loop()
        self.tasks: list[asyncio.Task[None]] = []

    def __enter__(self) -> Self:
        async def begin() -> None:
            self.tasks = [asyncio.create_task(each.follow()) for each in self.devices]

        Thread(target=self.loop.run_forever, daemon=True).start()
        self.run(begin())
        return self

    def __exit__(self, *_: object) -> None:
        async def end() -> None:
            for task in self.tasks:
                task.cancel()
            await asyncio.wait(self.tasks)
            for _, writer in (pair for each in self.devices for pair in each.idle):
                writer.close()

        self.run(end())
        self.loop.call_soon_threadsafe(self.loop.stop)

    def run(self, work: Coroutine[Any, Any, Any]) -> Any:
        return asyncio.run_coroutine_threadsafe(work, self.loop).result(60)

    def wait_for(self, test: Callable[[dict[str, Any]], bool]) -> None:
        deadline = time.monotonic() + 60
        while not all(each.news and test(each.news) for each in self.devices):
            assert time.monotonic() < deadline, self.devices[0].news
            time.sleep(0.02)

    def wait_at(self, scene: str, beat: int = 0) -> None:
        self.wait_for(lambda news: (news["scene"], news["beat"]) == (scene, beat))

    def answer(self, answers: list[list[float]]) -> list[int]:
        """All at once, from as many devices as there are answers. Returns each status."""

        async def send() -> list[int]:
            pairs = zip(self.devices, answers, strict=False)
            return await asyncio.gather(*(each.answer(answer) for each, answer in pairs))

        statuses: list[int] = self.run(send())
        return statuses
