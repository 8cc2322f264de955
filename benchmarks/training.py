"""Training against River, growth with size, and the largest runs under a memory cap."""

import resource
import sys
import time
import timeit
import tracemalloc
from collections.abc import Callable, Hashable
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from functools import partial
from multiprocessing import get_context

import numpy as np
from river.linear_model import PAClassifier

from learners import LEARNERS, InputError, train
from learners.curves import curve_steps
from learners.geometry import Floats
from marginlab import cache
from marginlab.experiment.link import from_link
from marginlab.player.packing import pack
from marginlab.shows.experiments import single_show
from marginlab.text import catalogue
from pages.site.replies import Packed

MEMORY_CAP = 2 * 2**30
LARGEST = {
    "PA-I, 20,000 × 200,000": "algo=pa1&data=overlap&n=20000&passes=10",
    "SCW-II, 20,000 × 200,000": "algo=scw2&data=overlap&n=20000&passes=10",
    "kernel PA, 2,000 × 200,000": "algo=kernel_pa&data=overlap&n=2000&passes=100",
    "SMO, 2,000 to its cap": "algo=smo&data=overlap&n=2000&C=10000",
}
PAST_LIMITS = ("n=20000&passes=11", "algo=smo&n=2001")


def quickest(*tasks: Callable[[], object], repeats: int = 9) -> list[float]:
    """The tasks take turns, so that a busy moment cannot favour one."""
    rounds = [[timeit.timeit(task, number=1) for task in tasks] for _ in range(repeats)]
    return [min(times) for times in zip(*rounds, strict=True)]


def request(link: str) -> bytes:
    """All that the server does for one new experiment."""
    cache.entries.clear()
    return pack(single_show(from_link(link), catalogue()))


def beside_river(name: str, run: Callable[[], object], X: Floats, y: Floats) -> dict[str, float]:
    """`run` makes ten passes of PA-I over these points."""
    rows: list[tuple[dict[Hashable, float], bool]] = [
        (dict(enumerate([*x, 1.0])), label > 0)
        for x, label in zip(X.tolist(), y.tolist(), strict=True)
    ]

    def river() -> None:
        model = PAClassifier(C=0.1, mode=1, learn_intercept=False)
        for x, label in rows * 10:
            model.learn_one(x, label)

    ours, theirs = quickest(run, river)
    return {
        f"train, PA-I, {name}: ms": 1000 * ours,
        f"River's learn_one loop, {name}: ms": 1000 * theirs,
        f"  ratio, {name} (≤ 1; in the plane aiming at 0.3)": ours / theirs,
    }


def against_river() -> dict[str, float]:
    experiment = from_link("algo=pa1&data=overlap&n=2000&passes=10&shuffle=0")
    points = experiment.points
    figures = beside_river("2,000 × 20,000", experiment.run, points.X, points.y)

    random = np.random.RandomState(0)
    y = random.choice([-1.0, 1.0], 2000)
    X = random.randn(2000, 30) + y[:, None] / 30**0.5  # the classes overlap, so updates go on
    wide = partial(train, LEARNERS["pa1"](C=0.1), X, y, passes=10)
    return figures | beside_river("30 features × 20,000", wide, X, y)


def shares_of_a_request(name: str, link: str, repeats: int) -> dict[str, float]:
    """Where the time of one picture goes."""
    experiment = from_link(link)
    trace, show = experiment.run(), single_show(experiment, catalogue())

    def picture() -> None:
        cache.entries.clear()
        Packed.of(single_show(experiment, catalogue()))

    plain, explained, curves, packing, whole = quickest(
        experiment.run,
        partial(experiment.run, explain=True),
        partial(experiment.points.measure, trace, curve_steps(trace)),
        partial(Packed.of, show),
        picture,
        repeats=repeats,
    )
    parts = {"steps": plain, "their arithmetic": explained - plain, "curves": curves}
    figures = {f"  {name}, {part}: share": time / whole for part, time in parts.items()}
    return {f"{name}: ms": 1000 * whole, **figures, f"  {name}, packing: share": packing / whole}


def shares() -> dict[str, float]:
    small = shares_of_a_request("PA-I, 200 × 1,000", "algo=pa1&data=overlap&n=200&passes=5", 25)
    return small | shares_of_a_request(
        "SCW-II at the limits", LARGEST["SCW-II, 20,000 × 200,000"], 2
    )


def peak_bytes(link: str) -> int:
    tracemalloc.start()
    request(link)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def growth() -> dict[str, float]:
    base = "algo=pa1&data=overlap&n={}&passes={}"
    figures = {}
    for name, sizes in {
        "steps, 2,000 to 20,000": ((200, 10), (200, 100)),
        "steps, 20,000 to 200,000": ((2000, 10), (2000, 100)),
        "points, 200 to 2,000": ((200, 100), (2000, 10)),
        "points, 2,000 to 20,000": ((2000, 10), (20000, 1)),
    }.items():
        small, large = (base.format(*size) for size in sizes)
        before, after = quickest(partial(request, small), partial(request, large), repeats=3)
        figures[f"ten times the {name}: time ratio (≤ 12)"] = after / before
        figures[f"ten times the {name}: memory ratio (≤ 12)"] = peak_bytes(large) / peak_bytes(
            small
        )
    return figures


def under_cap(link: str) -> tuple[float, float]:
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_CAP, MEMORY_CAP))
    start = time.perf_counter()
    request(link)
    unit = 1 if sys.platform == "darwin" else 1024
    return time.perf_counter() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit


def limits() -> dict[str, float]:
    figures: dict[str, float] = {}
    for name, link in LARGEST.items():
        # A spawned process would start with this one's peak memory on its record.
        with ProcessPoolExecutor(1, get_context("forkserver")) as fresh:
            seconds, peak = fresh.submit(under_cap, link).result()
        figures |= {f"{name}, capped at 2 GB: s": seconds, f"{name}: peak MB": peak / 2**20}

    def refused(link: str) -> None:
        with suppress(InputError):
            request(link)
            raise AssertionError(f"{link} was not refused")

    slowest = max(quickest(*(partial(refused, link) for link in PAST_LIMITS), repeats=1))
    return figures | {"refusal past a limit: ms (≤ 1,000)": 1000 * slowest}


def measure() -> dict[str, float]:
    return against_river() | growth() | limits() | shares()
