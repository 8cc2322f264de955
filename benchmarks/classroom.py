"""A full room on one server: real sessions that speak Streamlit's protocol, as browsers do."""

import asyncio
import json
import random
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from statistics import quantiles
from typing import Any
from urllib.request import ProxyHandler, build_opener

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import ClientConnection, connect

from tests.server import serve

STUDENTS, HALL = 60, 300
SECONDS = 180
PAUSE = 5
HEAVIEST = "algo=scw2&data=overlap&n=20000&passes=10"


@dataclass
class Tally:
    waits: list[float] = field(default_factory=list)
    pictures: list[float] = field(default_factory=list)  # the part of each wait that the user sees
    openings: list[float] = field(default_factory=list)
    errors: int = 0
    foreign: int = 0  # pictures of anything but what that session asked for


def header_of(packed: bytes) -> dict[str, Any]:
    return dict(json.loads(packed[4 : 4 + int.from_bytes(packed[:4], "little")]))


def preview(address: str, query: str, C: float) -> dict[str, Any]:
    """What a browser fetches while the slider is still held."""
    with build_opener(ProxyHandler({})).open(f"{address}preview/C?{query}&to={C}") as reply:
        return header_of(reply.read())


class Visitor:
    def __init__(self, socket: ClientConnection, query: str, tally: Tally) -> None:
        self.socket, self.query, self.tally = socket, query, tally
        self.line = ""
        self.stamp: dict[str, Any] = {}

    def post(self, C: float) -> dict[str, Any]:
        """What `tab.js` sends when the slider is released."""
        stamp, change = self.stamp, {"to": "pa1-0-C", "event": "set", "value": C, "ended": True}
        messages = [{"number": stamp["heard"] + 1} | change]
        held = list(stamp["pieces"])
        return {"session": stamp["session"], "held": held, "unkept": False, "messages": messages}

    async def rerun(self, C: float | None = None) -> dict[str, Any]:
        """Open the page, or release its slider at C. Returns the JSON of the picture."""
        request = BackMsg()
        request.rerun_script.query_string = self.query
        if C is not None:
            state = request.rerun_script.widget_states.widgets.add(id=self.line)
            state.json_value = json.dumps({"post": self.post(C)})
        await self.socket.send(request.SerializeToString())
        show: dict[str, Any] = {}
        while True:
            reply = ForwardMsg.FromString(await self.socket.recv(decode=False))
            element = reply.delta.new_element
            component = element.bidi_component
            self.tally.errors += element.HasField("exception")
            if reply.HasField("page_info_changed"):
                self.query = reply.page_info_changed.query_string
            elif component.id.endswith("-post"):
                self.line = component.id
            elif component.id.endswith("-reply"):
                self.stamp = json.loads(component.json)
            elif component.bytes:
                show = header_of(component.bytes)
            elif reply.HasField("script_finished"):
                return show


def session(address: str) -> connect:
    return connect(address.replace("http", "ws") + "_stcore/stream", max_size=None, proxy=None)


async def student(
    address: str,
    seed: int,
    seconds: float,
    pause: float,
    tally: Tally,
    cue: asyncio.Barrier | None = None,
) -> None:
    chance = random.Random(seed)
    async with session(address) as socket:
        visitor = Visitor(socket, f"algo=pa1&data=overlap&n=200&passes=5&seed={seed}", tally)
        opened = time.monotonic()
        await visitor.rerun()
        tally.openings.append(time.monotonic() - opened)
        # Without a cue each has their own phase, counted from the end of their opening.
        await (cue.wait() if cue else asyncio.sleep(chance.uniform(0, pause)))
        end = time.monotonic() + seconds
        while (start := time.monotonic()) < end:
            C = round(chance.uniform(0.11, 0.9), 6)  # never in the cache
            previewed = await asyncio.to_thread(preview, address, visitor.query, C)
            tally.pictures.append(time.monotonic() - start)
            show = await visitor.rerun(C)
            tally.waits.append(time.monotonic() - start)
            tally.foreign += not {f"seed={seed}", f"C={C}"} <= set(show["link"]["query"].split("&"))
            tally.foreign += show["runs"][0]["settings"] != f"C = {C:g}"
            tally.foreign += show["runs"] != previewed["runs"]
            await asyncio.sleep(start + pause - time.monotonic())


def megabytes(pid: int) -> float:
    """With its workers."""
    return sum(map(int, column("rss", pid))) / 1024


def column(name: str, pid: int) -> list[bytes]:
    command = ["ps", "-o", f"{name}=", "-p", str(pid), "--ppid", str(pid)]
    return subprocess.check_output(command).split()


def is_training(pid: int) -> bool:
    return any(state.startswith(b"R") for state in column("state", pid))


async def full_room(address: str, pid: int) -> dict[str, float]:
    tally = Tally()
    room = asyncio.gather(
        *(student(address, k + 1, SECONDS, PAUSE, tally) for k in range(STUDENTS))
    )
    memory = {}
    for third in (1, 2, 3):
        await asyncio.sleep(SECONDS / 3)
        memory[f"server memory after {third * SECONDS // 3} s: MB (≤ 1,500)"] = megabytes(pid)
    await room
    return {
        f"{STUDENTS} sessions open at once on a cold server: the last, s": max(tally.openings),
        "changes made": len(tally.waits),
        "errors": tally.errors,
        "pictures that were not the session's own": tally.foreign,
        "wait for the picture, median: ms": 1000 * quantiles(tally.pictures, n=20)[9],
        "wait for the picture, 95th percentile: ms": 1000 * quantiles(tally.pictures, n=20)[18],
        "median wait: ms": 1000 * quantiles(tally.waits, n=20)[9],
        "95th percentile: ms (≤ 1,000)": 1000 * quantiles(tally.waits, n=20)[18],
    } | memory


async def on_cue(address: str) -> dict[str, float]:
    """The worst case: the lecturer says "now", and everyone makes one change."""
    tally, cue = Tally(), asyncio.Barrier(STUDENTS)
    await asyncio.gather(
        *(student(address, STUDENTS + k + 1, PAUSE, PAUSE, tally, cue) for k in range(STUDENTS))
    )
    return {"all change at the same instant: the longest wait, s": max(tally.waits)}


async def beside_the_heaviest(address: str, pid: int) -> dict[str, float]:
    """One of the five is waited for. Then all close their tabs."""

    async def heavy(seed: int) -> None:
        async with session(address) as socket:
            await Visitor(socket, f"{HEAVIEST}&seed={seed}", Tally()).rerun()

    tally, start = Tally(), time.monotonic()
    light = asyncio.create_task(student(address, 1000, SECONDS, 0.5, tally))
    heavies = [asyncio.create_task(heavy(seed)) for seed in range(5)]
    await asyncio.wait(heavies, timeout=SECONDS, return_when=asyncio.FIRST_COMPLETED)
    first = time.monotonic() - start
    await asyncio.sleep(3)
    for task in (light, *heavies):
        task.cancel()
    await asyncio.wait([light, *heavies])
    left, busy = time.monotonic(), set(column("pid", pid))
    while (
        busy <= set(column("pid", pid)) and is_training(pid) and time.monotonic() < left + SECONDS
    ):
        await asyncio.sleep(0.05)
    return {
        "the first of five runs at the limits: s": first,
        "a bystander's picture, 95th percentile: ms (≤ 500)": 1000
        * quantiles(tally.pictures, n=20)[18],
        "their tabs close, and the training stops: s (≤ 1)": time.monotonic() - left,
    }


def hall_on_cue(address: str) -> dict[str, float]:
    """Previews alone, without the rerun that each release then asks for."""

    def waits(values: list[float]) -> list[float]:
        def wait(C: float) -> float:
            preview(address, "algo=pa1&data=overlap&n=200&passes=5", C)
            return time.monotonic() - start

        start = time.monotonic()
        with ThreadPoolExecutor(HALL) as threads:
            return list(threads.map(wait, values))

    different = waits([0.2 + k / 1e4 for k in range(HALL)])
    return {
        f"{HALL} ask for the same run: the last, s (≤ 2)": max(waits([0.1234] * HALL)),
        f"{HALL} ask for different runs: the median, s (≤ 2)": quantiles(different, n=2)[0],
    }


def measure() -> dict[str, float]:
    with serve() as (address, server):
        return (
            asyncio.run(full_room(address, server.pid))
            | asyncio.run(on_cue(address))
            | hall_on_cue(address)
            | asyncio.run(beside_the_heaviest(address, server.pid))
        )
