"""Pictures a second under a moving slider, on each page, in a real browser."""

from collections import Counter
from contextlib import suppress

import psutil
from playwright.sync_api import Browser, sync_playwright

from benchmarks.playback import SMALL, opened
from benchmarks.processes import processor_seconds
from marginlab.data.clouds import Overlap
from tests.server import find_browser, serve

LIGHT = f"data=overlap&{SMALL}&step=500"
PAGES = {
    "Playground": f"?algo=pa1&C=0.001&{LIGHT}",
    "Playground, 2,000 own points": "?algo=pa1&C=0.001&data=own&passes=1",
    "Compare, three learners": f"compare?algo=pa1&algo=svm&algo=perceptron&C=0.001&{LIGHT}",
    "Explore": f"explore?algo=pa1&C=0.001&vary=separation&{LIGHT}",
    "Exercises": "exercises?algo=pa1&C=0.001&data=own&points=3_3_1~4_3_1~1_1_-1&passes=5",
    "Words": "words?algo=pa1&C=0.001&corpus=mail&step=100",
}
PROCESSES = {"streamlit": "server", "marginlab.workers": "workers"}

# The slider crosses its stops once, one in each frame, so that each run is new.
DRAG = """async (slider) => {
  let pictures = 0;
  new PerformanceObserver((list) => {
    const whole = list.getEntries().filter((each) => each.encodedBodySize);
    pictures += whole.filter((each) => each.name.includes("/answer?")).length;
  }).observe({ type: "resource" });
  const start = performance.now();
  while (slider.valueAsNumber < slider.max) {
    slider.valueAsNumber++;
    slider.dispatchEvent(new Event("input"));
    await new Promise(requestAnimationFrame);
  }
  return [pictures, (performance.now() - start) / 1000];
}"""


def processor_time() -> Counter[str]:
    """Milliseconds so far, of all that this benchmark has started."""
    used: Counter[str] = Counter()
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            command = " ".join(process.cmdline())
            name = next((name for word, name in PROCESSES.items() if word in command), "browser")
            used[name] += round(1000 * processor_seconds(process))
    return used


def drag(browser: Browser, address: str, attempt: int) -> tuple[float, dict[str, float]]:
    """Pictures a second, and the processor time of one."""
    is_empty = "data=own&passes" in address
    page, _ = opened(browser, f"{address}&order={attempt}&shuffle=1", "[data-steps]")
    if is_empty:
        points = Overlap(n=2000).load()
        rows = "".join(f"{a},{b},{y}\n" for (a, b), y in zip(points.X, points.y, strict=True))
        page.get_by_role("button", name="Upload").click()
        file = {"name": "own.csv", "mimeType": "text/csv", "buffer": rows.encode()}
        page.locator("[type=file]").set_input_files(file)  # type: ignore[arg-type]
        page.get_by_role("button", name="Use these").click()
        page.wait_for_selector("[data-steps='2000']")
    if "compare" in address:
        page.locator("summary", has_text="PA-I").click()
    page.wait_for_timeout(1500)
    slider = page.get_by_role("slider", name="Aggressiveness").element_handle()
    before = processor_time()
    pictures, seconds = slider.evaluate(DRAG)
    used = processor_time() - before
    page.context.close()
    return pictures / seconds, {name: time / pictures for name, time in sorted(used.items())}


def measure() -> dict[str, float]:
    with serve() as (app, _), sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_browser())
        figures = {}
        for name, link in PAGES.items():
            drags = [drag(browser, app + link, attempt) for attempt in (1, 2, 3)]
            rate, costs = sorted(drags, key=lambda each: each[0])[1]
            figures[f"pictures/s, {name} (≥ 30; elsewhere 0.8 of that)"] = rate
            figures |= {f"  {name}, ms a picture: {who}": ms for who, ms in costs.items()}
        return figures
