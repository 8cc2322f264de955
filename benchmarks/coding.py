"""How long a student waits after Ctrl+Enter, and for a check."""

import time
from collections.abc import Callable
from statistics import median

from playwright.sync_api import sync_playwright

from benchmarks.playback import opened
from learners.geometry import Floats
from marginlab import check
from tests.server import find_browser, serve

DONE = ".lab-code[aria-busy=false]"
SLIPPED = """def update(self, x, y):
    tau = max(0, 1 - y * (self.w @ x)) / np.linalg.norm(x)
    self.w = self.w + tau * y * x
    return tau"""


def slipped(w: Floats, x: Floats, y: float) -> Floats:
    return w + max(0.0, 1 - y * float(w @ x)) / float(x @ x) ** 0.5 * y * x


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def measure() -> dict[str, float]:
    figures = {"check of a slip, natively, s (at most 1)": seconds(lambda: check(slipped, "pa"))}
    with serve() as (address, _), sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_browser())
        page, _ = opened(browser, f"{address}?algo=pa&panel=code", "[data-action=edit_code]")
        page.click("[data-action=edit_code]")
        page.wait_for_selector(".ace_editor :focus", state="attached")
        page.evaluate(
            "(code) => ace.edit(document.querySelector('.ace_editor')).setValue(code)", SLIPPED
        )

        def pressed(name: str) -> float:
            start = time.perf_counter()
            page.click(f"[data-code={name}]")
            page.wait_for_selector(DONE, timeout=240_000)
            return time.perf_counter() - start

        pressed("run")
        figures["Run to its picture, s (at most 0.5)"] = median(pressed("run") for _ in range(7))
        figures["check of that slip, in the browser, s (at most 3)"] = pressed("slip")
    return figures
