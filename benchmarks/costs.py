"""The costliest decks that a visitor can post, each on a new server, beside a visitor who works."""

import inspect
import io
import json
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any

import numpy as np
import psutil
import requests
import typst
from PIL import Image

from benchmarks.students import body_for
from marginlab.lecture.formulas import formula
from marginlab.lecture.images import data_address
from tests.server import serve

FRACTION, ROOT = r"\left(1+\frac{1}{@}\right)", r"\sqrt{@}"


def nested(shape: str, depth: int, inmost: str = "x") -> str:
    return shape.replace("@", nested(shape, depth - 1, inmost)) if depth else inmost


def png(image: Image.Image) -> str:
    image.save(out := io.BytesIO(), "png")
    return data_address("image/png", out.getvalue())


def deck(*scenes: dict[str, Any], **files: str) -> bytes:
    return json.dumps({"scene": [{"headline": "H", **s} for s in scenes], "files": files}).encode()


def saying(formulas: Iterator[str]) -> bytes:
    return deck({"say": " ".join(f"${each}$" for each in formulas)})


def cases() -> Iterator[tuple[str, str, bytes]]:
    """A name, the route, and what is posted to it."""
    yield "five fractions deep", "scene", deck({"formula": nested(FRACTION, 5)})
    yield "30 nested roots", "scene", deck({"formula": nested(ROOT, 30)})
    yield "11 formulas, 19 deep", "scene", saying(nested(FRACTION, 19, f"{k}") for k in range(11))
    yield "700 short formulas", "scene", saying(f"x_{{{k}}}" for k in range(700))
    yield "19,000 open brackets", "scene", deck({"say": "[" * 19_000})
    yield "48 MB of empty lists", "scene", b'{"scene": [' + b"[]," * 16_000_000 + b"[]]}"
    yield "the same as TOML", "document", b"a = [" + b"[]," * 16_000_000 + b"]"
    noise = np.random.RandomState(0).randint(0, 256, (1300, 1300, 3), dtype=np.uint8)
    shown = deck(*[{"image": "a"}] * 100, a=png(Image.fromarray(noise)))
    yield "a 5 MB image in 100 scenes", "html", shown
    huge = {f"i{k}": png(Image.new("RGB", (7000, 7000), (k, 0, 0))) for k in range(4)}
    yield "a handout of four 49 MP images", "pdf", deck(*({"image": k} for k in huge), **huge)


def megabytes(server: psutil.Process) -> float:
    total = 0
    for process in [server, *server.children(recursive=True)]:
        with suppress(psutil.Error):
            total += process.memory_info().rss
    return total / 1e6


def wait_for_picture(app: str, seed: int) -> float:
    message = {"page": "playground", "link": f"algo=pa1&n=200&seed={seed}", "hasWords": "en"}
    start = time.perf_counter()
    requests.post(f"{app}answer", body_for(message)).raise_for_status()
    return time.perf_counter() - start


def cost_of(name: str, route: str, body: bytes) -> dict[str, float]:
    with serve() as (app, process), ThreadPoolExecutor() as threads:
        requests.post(f"{app}decks/mine/scene", deck({"formula": "x^2"})).raise_for_status()
        list(threads.map(wait_for_picture, [app] * 40, range(40)))  # This starts the workers.
        alone = max(wait_for_picture(app, seed) for seed in range(40, 50))
        server = psutil.Process(process.pid)
        before = peak = megabytes(server)
        start, waits = time.perf_counter(), [alone]
        reply = threads.submit(requests.post, f"{app}decks/mine/{route}", body)
        while not reply.done():
            waits.append(wait_for_picture(app, 50 + len(waits)))
            peak = max(peak, megabytes(server))
        seconds = time.perf_counter() - start
        assert reply.result().status_code in (200, 400)
    return {
        f"{name}: seconds": seconds,
        f"{name}: more MB (≤ 500)": peak - before,
        f"{name}: the other's wait, against alone": max(waits) / alone,
    }


def typesetters() -> dict[str, float]:
    """Typst is the other typesetter that the project carries."""
    source = f"$ {nested('(1 + 1/(@))', 5)} $".encode()
    calls: dict[str, Callable[[], object]] = {
        "Ziamath": lambda: inspect.unwrap(formula)(nested(FRACTION, 5), True),
        "Typst": lambda: typst.compile(source, format="svg", ignore_system_fonts=True),
    }
    figures = {}
    for name, call in calls.items():
        times = []
        for _ in range(3):
            start = time.perf_counter()
            call()
            times.append(time.perf_counter() - start)
        figures[f"{name} alone, five fractions deep, ms"] = 1000 * min(times)
    return figures


def measure() -> dict[str, float]:
    figures = typesetters()
    for case in cases():
        figures |= cost_of(*case)
    return figures
