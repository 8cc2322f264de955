"""A full lecture hall on one server. `MARGINLAB_CASES` picks cases."""

import asyncio
import os
import random
import time
from collections.abc import Callable, Coroutine, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from math import nan
from statistics import median
from threading import Event
from typing import Any
from urllib.parse import urlsplit

import numpy as np
import psutil
from playwright.sync_api import Browser, sync_playwright
from playwright.sync_api import Error as BrowserError

from benchmarks.playback import LATENCY, OURS, opened
from benchmarks.processes import processor_seconds
from benchmarks.students import Student, visit
from tests.server import find_browser, serve

FULL_HALL, HALL, VISITS = 500, 300, 2000
SECONDS, PAUSE = 45, 5
LONGEST = 400  # seconds, after which a case is given up
SMALL = "?algo=pa1&data=overlap&n=200&passes=5"
HEAVIEST = "?algo=scw2&data=overlap&n=20000&passes=10"
PICTURED = "[data-steps]"

Figures = dict[str, float]


@dataclass
class Server:
    address: str
    process: psutil.Process

    def visit(self, link: str, files: Sequence[str] = ()) -> Any:
        return visit(self.address, link, files)

    def total(self, of: Callable[[psutil.Process], float]) -> float:
        """With its workers."""
        total = 0.0
        for process in (self.process, *self.process.children(recursive=True)):
            with suppress(psutil.NoSuchProcess):
                total += of(process)
        return total

    @property
    def own_seconds(self) -> float:
        return processor_seconds(self.process)

    @property
    def megabytes(self) -> float:
        return self.total(lambda process: process.memory_info().rss) / 2**20

    async def warm(self, link: str = SMALL) -> None:
        """As after the lecturer's own visit."""
        async with self.visit(link) as student:
            await student.open()
        await asyncio.sleep(4)


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=find_browser())


def files_for(server: Server, link: str) -> list[str]:
    """What a real browser with an empty cache asks for until its first picture, runs aside."""
    paths: list[str] = []
    with chromium() as browser:
        page = browser.new_page()
        page.on("response", lambda reply: paths.extend([reply.url] * reply.ok))
        page.goto(server.address + link)
        page.wait_for_selector(PICTURED, timeout=120_000)
    own = (urlsplit(path).path[1:] for path in paths if path.startswith(server.address))
    return [path for path in own if not path.startswith(("answer", "decks/"))]


def in_a_browser(server: Server, ready: Event, begun: Event, over: Event) -> list[float]:
    """From each key press on the slider to its picture. Past 20 s it counts as that."""
    waits = []
    with chromium() as browser:
        page, _ = opened(browser, f"{server.address}{SMALL}&C=0.002&step=500", PICTURED)
        page.get_by_role("slider", name="Aggressiveness").focus()
        ready.set()
        begun.wait(LONGEST)
        while not over.wait(PAUSE / 2):
            page.evaluate(LATENCY, OURS)
            page.keyboard.press("ArrowRight")
            try:
                waits.append(page.evaluate("window.latency") / 1000)
            except BrowserError:
                waits.append(20)
    return waits


def is_wrong(picture: dict[str, Any], C: float) -> bool:
    return "runs" not in picture or picture["runs"][0]["settings"] != f"C = {C:g}"


async def hall(
    server: Server, seats: int, act: Callable[[Student, int], Coroutine[Any, Any, None]]
) -> None:
    """Everyone acts once all have opened the Playground, and stays until all have acted."""
    together = asyncio.Barrier(seats)

    async def attend(seat: int) -> None:
        async with server.visit(f"{SMALL}&seed={seat % 100}&order={seat // 100}") as student:
            await student.open()
            await together.wait()
            await act(student, seat)
            await together.wait()

    await asyncio.gather(*map(attend, range(seats)))


async def steady(server: Server, seats: int = HALL) -> Figures:
    waits: list[float] = []
    memory, errors = [0.0], 0
    ready, begun, over = Event(), Event(), Event()
    browser = asyncio.create_task(asyncio.to_thread(in_a_browser, server, ready, begun, over))
    await asyncio.to_thread(ready.wait, 120)

    clocks: list[tuple[float, float]] = []

    def read_clocks() -> None:
        whole = server.total(processor_seconds)
        clocks.append((own := server.own_seconds, whole - own))

    async def act(student: Student, seat: int) -> None:
        nonlocal errors
        if not begun.is_set():
            read_clocks()
        begun.set()
        chance, end = random.Random(seat), time.monotonic() + SECONDS
        await asyncio.sleep(chance.uniform(0, PAUSE))
        while (start := time.monotonic()) < end:
            C = round(chance.uniform(0.11, 0.9), 6)  # never in a cache
            picture = await student.slide(C)
            errors += is_wrong(picture, C)
            waits.append(time.monotonic() - start)
            memory.extend([server.megabytes] if seat % 50 == 0 else [])
            await asyncio.sleep(start + PAUSE - time.monotonic())
        errors += student.errors
        over.set()

    try:
        await hall(server, seats, act)
    finally:
        begun.set()
        over.set()
    read_clocks()
    seen, (own, workers) = await browser, 1000 * np.diff(clocks, axis=0)[0] / len(waits)
    figures = {
        "  changes made, one every 5 s": len(waits),
        "  errors and wrong pictures (0)": errors,
        "  median wait, s": median(waits),
        "  95th percentile, s (≤ 1)": float(np.quantile(waits, 0.95)),
        "  a real browser's median, s": median(seen),
        "  a real browser's longest, s": max(seen),
        "  a change's processor time in the server, ms": own,
        "  and in its workers, ms": workers,
        "  peak memory with workers, MB (≤ 1,000)": max(memory),
    }
    return {f"{seats} students, {name.strip()}": value for name, value in figures.items()}


async def crowded(server: Server) -> Figures:
    return await steady(server, FULL_HALL)


async def on_cue(server: Server) -> Figures:
    await server.warm()
    waits: dict[bool, list[float]] = {True: [], False: []}

    async def attend(seat: int, same: bool, together: asyncio.Barrier) -> None:
        async with server.visit(SMALL) as student:
            await student.open()
            await together.wait()
            start, C = time.monotonic(), 0.1234 if same else round(0.2 + seat / 1e4, 4)
            assert not is_wrong(await student.slide(C), C)
            waits[same].append(time.monotonic() - start)
            await together.wait()

    for same in waits:
        together = asyncio.Barrier(HALL)
        await asyncio.gather(*(attend(seat, same, together) for seat in range(HALL)))
    return {
        "on cue, the same run: the last, s (≤ 2)": max(waits[True]),
        "on cue, different runs: the median, s (≤ 2)": median(waits[False]),
    }


async def opening(server: Server) -> Figures:
    async def wait(link: str, files: list[str], together: asyncio.Barrier) -> float:
        async with server.visit(link, files) as student:
            pictured_at = await student.open()
            await together.wait()
        return float(pictured_at - start)

    figures = {}
    for name, link in (("Playground", SMALL), ("lecture", "lecture")):
        files = await asyncio.to_thread(files_for, server, link)
        await server.warm(link)
        again = [path for path in files if not path.startswith("static/")]
        for visit_name, wanted in (("empty caches", files), ("Streamlit's files kept", again)):
            start, together, used = time.monotonic(), asyncio.Barrier(HALL), server.own_seconds
            waits = await asyncio.gather(*(wait(link, wanted, together) for _ in range(HALL)))
            figures[f"{HALL} open the {name}, {visit_name}: median, s"] = median(waits)
            cost = 1000 * (server.own_seconds - used) / HALL
            figures[f"  {name}, {visit_name}: the server's processor time for one, ms"] = cost
    return figures


async def bystander(server: Server) -> Figures:
    async def heavy(seed: int) -> None:
        async with server.visit(f"{HEAVIEST}&seed={seed}") as student:
            await student.open()

    await server.warm()
    waits: list[float] = []
    async with server.visit(SMALL) as student:
        await student.open()
        heavies, end = [asyncio.create_task(heavy(k)) for k in range(5)], time.monotonic() + 20
        while (start := time.monotonic()) < end:
            await student.slide(round(0.2 + len(waits) / 1e3, 3))
            waits.append(time.monotonic() - start)
            await asyncio.sleep(0.3)
    for task in heavies:
        task.cancel()
    await asyncio.wait(heavies)
    left, training = time.monotonic(), [server.process, *server.process.children()]
    while await is_working(training) and time.monotonic() < left + 30:
        pass
    return {
        "beside five runs at the limits: 95th percentile, s (≤ 0.5)": float(
            np.quantile(waits, 0.95)
        ),
        "  their tabs close: training goes on for, s (≤ 1; 30 at most)": time.monotonic() - left,
    }


async def is_working(processes: list[psutil.Process]) -> bool:
    """A worker that was ended has stopped; its successor only loads its modules."""

    def seconds() -> dict[int, float]:
        used = {}
        for process in processes:
            with suppress(psutil.NoSuchProcess):
                used[process.pid] = processor_seconds(process)
        return used

    before = seconds()
    await asyncio.sleep(0.2)
    return sum(used - before[pid] for pid, used in seconds().items()) > 0.08


async def at_the_limits(server: Server) -> Figures:
    def seconds() -> float:
        with chromium() as browser:
            return opened(browser, server.address + HEAVIEST, PICTURED)[1] / 1000

    await server.warm()
    return {"a browser opens SCW-II at the limits, s": await asyncio.to_thread(seconds)}


async def passing_through(server: Server) -> Figures:
    async def come_and_go(seeds: range) -> None:
        for seed in seeds:
            async with server.visit(f"{SMALL}&seed={seed}") as student:
                await student.open()

    figures = {}
    for done in range(0, VISITS, 500):
        await asyncio.gather(*(come_and_go(range(done + k, done + 500, 4)) for k in range(4)))
        figures[f"memory after {done + 500:,} visits, MB"] = server.megabytes
    return figures


CASES = (steady, crowded, on_cue, opening, bystander, at_the_limits, passing_through)


def measured(case: Any) -> Figures:
    with serve() as (address, process):
        server = Server(address, psutil.Process(process.pid))
        try:
            return dict(asyncio.run(asyncio.wait_for(case(server), LONGEST)))
        except TimeoutError:
            return {f"{case.__name__}: given up": nan}


def measure() -> Figures:
    wanted = os.environ.get("MARGINLAB_CASES", "")
    cases = (case for case in CASES if case.__name__ in (wanted or case.__name__))
    return {name: value for case in cases for name, value in measured(case).items()}
