"""Learning from words, on a generated corpus with the shape of the tutorial's titles."""

import gc
import time
import tracemalloc
from collections import Counter
from collections.abc import Callable, Hashable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from playwright.sync_api import sync_playwright
from river import linear_model

from benchmarks.playback import FRAMES, SECONDS, opened
from learners import LEARNERS
from learners.geometry import Floats
from marginlab import train_texts
from tests.server import NO_BROWSER, find_browser, serve

TEXTS, WORDS, LENGTH = 11_288, 33_000, 27  # about 27,000 of the words turn up


def corpus(count: int) -> tuple[list[str], Floats]:
    """Words follow Zipf's law, and lean to one class. A larger corpus has more of them."""
    random, size = np.random.RandomState(0), int(WORDS * (count / TEXTS) ** 0.7)
    shares, leanings = 1 / np.arange(2, size + 2), random.normal(size=size)
    lengths = 3 + random.poisson(random.gamma(3, (LENGTH - 3) / 3, count))
    drawn = np.split(random.choice(size, lengths.sum(), p=shares / shares.sum()), lengths.cumsum())
    sums = np.array([leanings[words].sum() + random.normal(0, 2) for words in drawn[:-1]])
    texts = [" ".join(f"w{word:x}" for word in words) for words in drawn[:-1]]
    return texts, np.where(sums > np.median(sums), 1.0, -1.0)


def quickest(*jobs: Callable[[], object], rounds: int = 5) -> list[float]:
    def timed(job: Callable[[], object]) -> float:
        gc.collect()
        start = time.perf_counter()
        job()
        return time.perf_counter() - start

    return list(np.min([[timed(job) for job in jobs] for _ in range(rounds)], axis=0))


def against_river() -> dict[str, float]:
    """River is given its counts ready made; our time includes cutting and counting the texts."""
    texts, y = corpus(TEXTS)
    counts: list[dict[Hashable, int]] = [Counter(text.split()) for text in texts]
    samples = list(zip(counts, (y > 0).tolist(), strict=True))

    def river() -> None:
        model = linear_model.PAClassifier(C=0.1, mode=1)
        for x, label in samples:
            model.learn_one(x, label)

    keys = ("perceptron", "averaged", "pa1", "svm", "fobos_l1", "arow", "cw")
    ours = [partial(train_texts, LEARNERS[key](), texts, y, tokens="spaces") for key in keys]
    theirs, *times = quickest(river, *ours)
    figures = {"words": float(len(ours[0]().vocabulary)), "River's PA-I, ms": 1000 * theirs}
    return figures | {
        f"{key} / River (≤ 1.5)": t / theirs for key, t in zip(keys, times, strict=True)
    }


def growth() -> dict[str, float]:
    def peak(job: Callable[[], object]) -> int:
        tracemalloc.start()
        job()
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    def ten_times(job: Callable[[], object]) -> None:
        for _ in range(10):
            job()

    figures = {}
    for key in ("svm", "arow"):
        jobs = [partial(train_texts, LEARNERS[key](), *corpus(n)) for n in (TEXTS, 10 * TEXTS)]
        # Spells of one length, since a short one alone would catch the machine at its quickest.
        small, large = quickest(partial(ten_times, jobs[0]), jobs[1], rounds=3)
        figures[f"{key}, ten times the texts: time (≤ 12)"] = 10 * large / small
        figures[f"{key}, ten times the texts: memory (≤ 12)"] = peak(jobs[1]) / peak(jobs[0])
    return figures


def in_the_browser() -> dict[str, float]:
    if not (path := find_browser()):
        raise SystemExit(NO_BROWSER)
    with TemporaryDirectory() as folder, serve() as (app, server), sync_playwright() as playwright:
        file = Path(folder, "texts.txt")
        file.write_text("".join(f"{y:g}\t{text}\n" for text, y in zip(*corpus(TEXTS), strict=True)))
        browser = playwright.chromium.launch(executable_path=path)
        page, _ = opened(browser, f"{app}words?algo=arow&corpus=dozen", "[data-steps]")
        page.get_by_role("button", name="Use my texts").click()
        (uploader := page.locator("input[type=file]").first).wait_for(state="attached")
        start = time.perf_counter()
        uploader.set_input_files(file)
        page.get_by_role("button", name="Use these").click()
        page.wait_for_function("document.querySelector('[data-steps]').dataset.steps > 20000")
        waited = time.perf_counter() - start
        page.wait_for_timeout(1500)
        page.get_by_label("Speed").select_option("100")
        page.locator("[data-action=play]").click()
        rate = page.evaluate(FRAMES, [SECONDS, "", None, ".ml-score-axis canvas"])
        status = Path(f"/proc/{server.pid}/status").read_text()
    return {
        "upload to first picture, AROW, 3 passes, s (≤ 5)": waited,
        "frames/s in playback (≥ 55)": float(rate),
        "the server's peak memory, MB (≤ 500)": int(status.split("VmHWM:")[1].split()[0]) / 1024,
    }


def measure() -> dict[str, float]:
    return against_river() | growth() | in_the_browser()
