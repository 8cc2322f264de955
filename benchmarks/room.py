"""A hall of 500 in one room: a real browser, and simulated phones, on loopback."""

import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import psutil
from playwright.sync_api import Page, sync_playwright

from pages.site.presenter import presenter_key
from tests.hall import Hall
from tests.server import find_browser, serve

DEVICES, PRESSES = 500, 14
BYTES = "performance.getEntries().reduce((sum, each) => sum + (each.transferSize ?? 0), 0)"
FRAMES = """async () => {
  let frames = 0;
  const start = performance.now();
  for (; performance.now() - start < 4000; frames++) await new Promise(requestAnimationFrame);
  return (1000 * frames) / (performance.now() - start);
}"""
WATCH = """() => new MutationObserver(() => (window.seenAt = Date.now()))
  .observe(document.querySelector(".ml-said"), { childList: true })"""


def lines(seed: int, count: int = DEVICES - 1) -> list[list[float]]:
    answers: list[list[float]] = (
        np.random.default_rng(seed).normal([-1.4, -2, 1.5, 1.5], 0.4, (count, 4)).round(6).tolist()
    )
    return answers


def waits(projector: Page, phone: Page, hall: Hall) -> tuple[list[float], float]:
    """From a press until each device has the new beat and its scene; the browser's is last."""
    old, start, began = hall.devices[0].news, time.perf_counter(), time.time()
    projector.keyboard.press("PageDown")
    hall.wait_for(lambda news: (news["scene"], news["beat"]) != (old["scene"], old["beat"]))
    time.sleep(2)
    seen = phone.evaluate("window.seenAt") / 1000 - began
    return [each.seen_at - start for each in hall.devices], seen


def measure() -> dict[str, float]:
    figures = {}
    with serve() as (address, process), sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_browser())
        projector = browser.new_page(viewport={"width": 1366, "height": 768})
        projector.goto(f"{address}lecture?key={presenter_key()}&scene=draw")
        projector.wait_for_selector("[data-player][data-loading='0']", timeout=120_000)
        memory = psutil.Process(process.pid).memory_info
        before = memory().rss
        projector.keyboard.press("j")
        join = projector.locator("[data-join]").get_attribute("data-join") or ""
        projector.keyboard.press("Escape")
        phone = browser.new_page(viewport={"width": 390, "height": 720})
        phone.goto(join)
        phone.wait_for_selector(".ml-handle")
        phone.locator(".ml-handle").first.press("ArrowRight")
        figures["joining, kB (at most 400)"] = phone.evaluate(BYTES) / 1000
        phone.evaluate(WATCH)

        with Hall(join, DEVICES - 1) as hall, ThreadPoolExecutor() as threads:
            hall.wait_at("draw")
            time.sleep(1)
            start = time.perf_counter()
            hall.answer(lines(0))
            projector.wait_for_function(f"document.querySelector('[data-answers=\"{DEVICES}\"]')")
            figures["500 answers at once, to the projector, s (at most 1)"] = (
                time.perf_counter() - start
            )

            def keep_redrawing() -> None:
                for seed in range(1, 45):
                    hall.answer(lines(seed, 10))
                    time.sleep(0.1)

            redrawing = threads.submit(keep_redrawing)
            figures["500 lines, 100 changes a second, fps (at least 55)"] = projector.evaluate(
                FRAMES
            )
            redrawing.result()
            presses = [waits(projector, phone, hall) for _ in range(PRESSES)]
            slowest = [float(np.percentile(each, 95)) for each, _ in presses]
            every = [wait for each, _ in presses for wait in each]
            figures["a new beat reaches 95%, s (at most 0.5)"] = float(np.percentile(every, 95))
            figures["the same, for the slowest press, s"] = max(slowest)
            figures["the real browser, for its slowest press, s"] = max(seen for _, seen in presses)
            figures["the server's growth, MB (at most 200)"] = (memory().rss - before) / 1e6
    return figures
