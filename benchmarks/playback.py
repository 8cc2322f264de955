"""Frames, key presses, parameter changes and first pictures, in a real browser."""

import time
from statistics import median

from playwright.sync_api import Browser, Locator, Page, sync_playwright

from tests.server import NO_BROWSER, find_browser, serve

SMALL, LARGE = "n=200&passes=5", "n=2000&passes=10"
OURS, PLAIN = ".ml-arithmetic", ".gtitle"
SECONDS = 4
LIFT, LIFTED = "algo=pa1&data=rings&n=500&features=bowl&why=lift", "[data-why-picture=lift] canvas"

# Counts only frames in which the plane's pixels changed. A slider, if named, moves every frame.
# Another canvas can be watched instead, or turned in every frame.
FRAMES = """async ([seconds, slider, turned, watched]) => {
  const canvas = document.querySelector(turned ?? watched ?? ".ml-plane canvas");
  const small = new OffscreenCanvas(96, 96).getContext("2d", { willReadFrequently: true });
  const input = slider && document.querySelector(slider);
  let [changed, last, tick] = [0, 0, 0];
  small.imageSmoothingEnabled = false;
  small.globalCompositeOperation = "copy";
  const start = performance.now();
  while (performance.now() - start < 1000 * seconds) {
    if (input) {
      input.value = Math.abs((tick++ % (2 * input.max)) - input.max);
      input.dispatchEvent(new Event("input"));
    }
    if (turned) canvas.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight" }));
    await new Promise(requestAnimationFrame);
    small.drawImage(canvas, 0, 0, 96, 96);
    let sum = 0;
    for (const pixel of new Int32Array(small.getImageData(0, 0, 96, 96).data.buffer)) {
      sum = (Math.imul(31, sum) + pixel) | 0;
    }
    changed += sum !== last;
    last = sum;
  }
  return (1000 * changed) / (performance.now() - start);
}"""

# Frames a second with a key press in every one, as a share of those of the same page at rest.
HELD_KEY = """async (seconds) => {
  async function rate(work) {
    const start = performance.now();
    let frames = 0;
    for (; performance.now() - start < 1000 * seconds; frames++) {
      work();
      await new Promise(requestAnimationFrame);
    }
    return frames / (performance.now() - start);
  }
  const press = () => document.body.dispatchEvent(
    new KeyboardEvent("keydown", { key: "ArrowRight", bubbles: true }));
  const idle = await rate(() => {});
  return (await rate(press)) / idle;
}"""

# From the next key press until the watched text has changed and the frame after that is drawn.
LATENCY = """(selector) => {
  const read = () => document.querySelector(selector)?.textContent;
  const before = read();
  window.latency = new Promise((done, fail) => {
    setTimeout(() => fail(new Error(`${selector} did not change`)), 20000);
    const observer = new MutationObserver(() => {
      if (!read() || read() === before) return;
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => done(performance.now() - window.pressedAt)));
    });
    observer.observe(document.body, { subtree: true, childList: true, characterData: true });
  });
}"""
NOTE_PRESSES = 'addEventListener("keydown", (e) => (window.pressedAt = e.timeStamp), true)'


def opened(browser: Browser, address: str, ready: str) -> tuple[Page, float]:
    """A page with an empty cache, and the milliseconds until its first picture."""
    page = browser.new_context(viewport={"width": 1366, "height": 768}).new_page()
    page.add_init_script(NOTE_PRESSES)
    start = time.perf_counter()
    page.goto(address)
    page.wait_for_function("(ready) => document.querySelector(ready)", arg=ready, timeout=120_000)
    waited = 1000 * (time.perf_counter() - start)
    page.wait_for_timeout(1500)
    return page, waited


def latency(page: Page, selector: str, control: Locator | None = None) -> float:
    """The median over presses of →, on a control or on the page."""
    if control:
        page.keyboard.press("Tab")
        control.focus()
    times = []
    for _ in range(15):
        page.evaluate(LATENCY, selector)
        page.keyboard.press("ArrowRight")
        times.append(page.evaluate("window.latency"))
        page.wait_for_timeout(450)
    return float(median(times))


def frames(browser: Browser, address: str, rate: str = "", slider: str = "") -> float:
    page, _ = opened(browser, address, "[data-steps]")
    if rate:
        page.get_by_label("Speed").select_option(rate)
        page.locator("[data-action=play]").click()
    if "#weights" in address:
        page.locator("[data-tab=weights]").click()
    result = float(page.evaluate(FRAMES, [SECONDS if rate != "Infinity" else 2.5, slider]))
    page.context.close()
    return result


def turning(browser: Browser, app: str) -> float:
    """The median of three spells in which the lift is turned in every frame."""
    page, _ = opened(browser, f"{app}?{LIFT}&step=1500", LIFTED)
    rates = [float(page.evaluate(FRAMES, [SECONDS / 2, "", LIFTED])) for _ in range(3)]
    page.context.close()
    return median(rates)


def held_key(browser: Browser, app: str) -> float:
    page, _ = opened(browser, f"{app}?algo=svm&data=overlap&{LARGE}&step=10000", "[data-steps]")
    share = median(float(page.evaluate(HELD_KEY, SECONDS / 2)) for _ in range(3))
    page.context.close()
    return share


def against_plain(browser: Browser, app: str, plain: str) -> dict[str, float]:
    ours = f"{app}?algo=pa1&data=overlap"
    firsts: dict[str, list[float]] = {ours: [], plain: []}
    for _ in range(4):
        for address, link, ready in (
            (ours, f"{ours}&{SMALL}", "[data-steps]"),
            (plain, f"{plain}?{SMALL}", PLAIN),
        ):
            page, waited = opened(browser, link, ready)
            firsts[address].append(waited)
            page.context.close()
    pairs = {
        "first picture, empty browser cache (≥ 1)": [
            median(firsts[each][1:]) for each in (ours, plain)
        ]
    }

    page, _ = opened(browser, f"{ours}&{LARGE}&step=10000", "[data-steps]")
    other, _ = opened(browser, f"{plain}?{LARGE}", PLAIN)
    step = other.get_by_role("slider", name="Step")
    pairs["key to paint, 2,000 × 20,000 (≥ 20)"] = [
        latency(page, ".ml-position"),
        latency(other, PLAIN, step),
    ]
    page.context.close()
    other.context.close()

    page, _ = opened(browser, f"{ours}&{SMALL}&C=0.002&step=500", "[data-steps]")
    other, _ = opened(browser, f"{plain}?{SMALL}", PLAIN)
    pairs["parameter to picture, 200 × 1,000 (≥ 3)"] = [
        latency(page, OURS, page.get_by_role("slider", name="Aggressiveness")),
        latency(other, PLAIN, other.get_by_role("slider").first),
    ]
    other.context.close()
    page.context.close()
    figures: dict[str, float] = {}
    for name, (mine, theirs) in pairs.items():
        figures |= {f"{name}: times quicker": theirs / mine}
        figures |= {f"  ours, ms [{name[:9]}]": mine, f"  plain page, ms [{name[:9]}]": theirs}
    return figures


def against_a_slider(browser: Browser, app: str) -> dict[str, float]:
    """Each press brings a run that is in no cache, since the slider has moved before it."""
    link = f"?algo=svm&data=overlap&{SMALL}&eta=0.002&alpha=0.1&step=500"
    page, _ = opened(browser, app + link, OURS)
    slider = page.get_by_role("slider", name="Learning rate")
    switch = page.get_by_role("switch", name="Regularise the bias")
    menu = page.get_by_role("combobox", name="Step over time")
    times: dict[str, list[float]] = {"slider": [], "switch": [], "menu": []}
    for k in range(15):
        presses = (slider, "ArrowRight"), (switch, "Space"), (menu, ("ArrowDown", "ArrowUp")[k % 2])
        for waits, (control, key) in zip(times.values(), presses, strict=True):
            page.keyboard.press("Tab")
            control.focus()
            page.wait_for_timeout(450)
            page.evaluate(LATENCY, OURS)
            page.keyboard.press(key)
            waits.append(page.evaluate("window.latency"))
    page.context.close()
    slid = median(times.pop("slider"))
    return {"a slider to its picture, ms": slid} | {
        f"  a {name}, against that (≤ 1.2)": median(waits) / slid for name, waits in times.items()
    }


def frame_rates(browser: Browser, app: str) -> dict[str, float]:
    four = "algo=perceptron&algo=svm&algo=pa&algo=arow"
    wide = "data=breast_cancer&all_features=1&standardise=1"
    dial = ".ml-sweep-slider [type=range]"
    runs = {
        "2,000 × 20,000": (f"?algo=pa1&data=overlap&{LARGE}", "1000", ""),
        "2,000 × 20,000, whole run in 3 s": (f"?algo=pa1&data=overlap&{LARGE}", "Infinity", ""),
        "RBF kernel, 300 points": ("?algo=kernel_pa&data=moons&n=300&noise=0.1", "100", ""),
        "five classes, 200 points": (f"?algo=softmax&data=clusters&classes=5&{SMALL}", "100", ""),
        "30 features, 569 points": (f"?algo=svm&{wide}", "100", ""),
        "voted perceptron, 200 points": (f"?algo=voted&data=overlap&{SMALL}", "100", ""),
        "weight space, 200 points": (f"?algo=svm&data=overlap&{SMALL}#weights", "100", ""),
        "playing the lift, 500 points": (f"?{LIFT}&noise=0.05", "100", ""),
        "four learners, 200 points": (f"compare?{four}&data=overlap&{SMALL}", "100", ""),
        "Explore slider, α": (
            f"explore?algo=svm&data=overlap&{SMALL}&vary=alpha&step=500",
            "",
            dial,
        ),
        "Explore slider, separation": (f"explore?algo=svm&{SMALL}&vary=separation", "", dial),
    }
    return {"frames/s, turning the lift, 500 points (≥ 55)": turning(browser, app)} | {
        f"frames/s, {name} (≥ 55)": frames(browser, app + link, rate, slider)
        for name, (link, rate, slider) in runs.items()
    }


def measure() -> dict[str, float]:
    path = find_browser()
    if not path:
        raise SystemExit(NO_BROWSER)
    with (
        serve() as (app, _),
        serve(script="benchmarks/plain_page.py") as (plain, _),
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=path)
        held = {
            "a key in every frame, SVM 2,000 × 20,000: share of idle (≥ 0.95)": held_key(
                browser, app
            )
        }
        changes = against_a_slider(browser, app) | against_plain(browser, app, plain)
        return frame_rates(browser, app) | held | changes
