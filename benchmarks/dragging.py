"""Pictures a second under a moving slider, on each page, in a real browser."""

from statistics import median

from playwright.sync_api import Browser, sync_playwright

from benchmarks.playback import SMALL, opened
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

# The slider crosses its stops once, one in each frame, so that each run is new.
DRAG = """async (slider) => {
  let pictures = 0;
  new PerformanceObserver((list) => {
    const whole = list.getEntries().filter((each) => each.encodedBodySize);
    pictures += whole.filter((each) => each.name.includes("set=")).length;
  }).observe({ type: "resource" });
  const start = performance.now();
  while (slider.valueAsNumber < slider.max) {
    slider.valueAsNumber++;
    slider.dispatchEvent(new Event("input"));
    await new Promise(requestAnimationFrame);
  }
  return (1000 * pictures) / (performance.now() - start);
}"""


def drag(browser: Browser, address: str, attempt: int) -> float:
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
    rate = float(page.get_by_role("slider", name="Aggressiveness").evaluate(DRAG))
    page.context.close()
    return rate


def measure() -> dict[str, float]:
    with serve() as (app, _), sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_browser())
        return {
            f"pictures/s, {name} (≥ 30; elsewhere 0.8 of that)": median(
                drag(browser, app + link, attempt) for attempt in (1, 2, 3)
            )
            for name, link in PAGES.items()
        }
