"""A static site against the served app, and against a bare Pyodide with NumPy."""

import gzip
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

from playwright.sync_api import Browser, sync_playwright

from benchmarks.playback import LARGE, OURS, SMALL, frames, latency, opened
from marginlab.static_site.runtime import PINS
from tests.server import find_browser, host, publish, serve

TRIES = 5
RUN = "?algo=pa1&data=overlap"
BARE = """import { loadPyodide } from "./pyodide.mjs";
const wheel = fetch("numpy.whl").then((reply) => reply.arrayBuffer());
const pyodide = await loadPyodide();
pyodide.unpackArchive(await wheel, "wheel");
pyodide.runPython("import numpy");
postMessage("");"""
BARE_PAGE = """<script>
new Worker("worker.mjs", { type: "module" }).onmessage = () => document.body.id = "ready";
</script><body>"""


def write_bare(folder: Path) -> None:
    files = PINS["pyodide"].members() | {"numpy.whl": PINS["numpy"].path.read_bytes()}
    files |= {"worker.mjs": BARE.encode(), "index.html": BARE_PAGE.encode()}
    folder.mkdir()
    for name, content in files.items():
        (folder / name).write_bytes(content)


def waits(browser: Browser, cases: dict[str, tuple[str, str]]) -> dict[str, float]:
    """The median milliseconds until each is ready, from an empty cache. They take turns."""
    times: dict[str, list[float]] = {name: [] for name in cases}
    for _ in range(TRIES):
        for name, (address, ready) in cases.items():
            page, waited = opened(browser, address, ready)
            times[name].append(waited)
            page.context.close()
    return {name: median(each) for name, each in times.items()}


def downloads(browser: Browser, site: str, folder: Path) -> dict[str, float]:
    """As a host that gzips would send them."""
    context, asked = browser.new_context(), []
    context.on("request", lambda request: asked.append(request.url))
    page = context.new_page()
    page.route("**/worker-*", lambda _: None)  # Python's first file, asked for after the picture
    page.goto(site)
    page.wait_for_selector("[data-steps]")
    first = [each for each in asked if "/worker-" not in each]
    page.unroute_all(behavior="ignoreErrors")
    page.reload()
    page.wait_for_selector("html[data-offline=ready]", timeout=120_000)
    context.close()

    def size(addresses: list[str]) -> int:
        paths = {folder / urlsplit(each).path[1:] for each in addresses if each.startswith("http")}
        files = (path / "index.html" if path.is_dir() else path for path in paths)
        return sum(len(gzip.compress(file.read_bytes())) for file in files)

    whole = sum(path.stat().st_size for path in (folder / "lab").rglob("*") if path.is_file())
    return {
        "download before the first picture, kB (≤ 500)": size(first) / 1e3,
        "download of a visit, with all that is kept for offline, MB (≤ 11)": size(asked) / 1e6,
        "the folder, with the packs that are fetched on demand, MB": whole / 1e6,
    }


def change(browser: Browser, address: str) -> float:
    page, _ = opened(browser, f"{address}{RUN}&{SMALL}&C=0.002&step=500", "[data-steps]")
    page.wait_for_timeout(4000)  # A site is still storing its files.
    waited = latency(page, OURS, page.get_by_role("slider", name="Aggressiveness"))
    page.context.close()
    return waited


def measure() -> dict[str, float]:
    with TemporaryDirectory() as scratch, sync_playwright() as playwright:
        folder, start = Path(scratch), time.perf_counter()
        publish(folder / "lab")
        figures = {"publishing, s": time.perf_counter() - start}
        write_bare(folder / "bare")
        browser = playwright.chromium.launch(executable_path=find_browser())
        with host(folder) as root, serve() as (app, _):
            site = f"{root}lab/"
            cases = {
                "first picture: app": (app, "[data-steps]"),
                "first picture: site": (site, "[data-steps]"),
                "ready: bare Pyodide": (f"{root}bare/", "#ready"),
                "ready: site, behind its first picture": (site, "[data-python=ready]"),
                "ready: site, to the picture of a link": (site + RUN, "[data-steps]"),
            }
            times = waits(browser, cases)
            times |= {
                "a change: app": change(browser, app),
                "a change: site": change(browser, site),
            }
            served, first, bare, ready, linked, there, here = times.values()
            figures |= {f"{name}, ms": each for name, each in times.items()} | {
                "first picture, against the app (≤ 0.5)": first / served,
                "ready to train, against a bare Pyodide (≤ 1.2)": ready / bare,
                "a link's picture, against a bare Pyodide": linked / bare,
                "a change, against the app (≤ 2)": here / there,
            }
            for name, address in (("app", app), ("site", site)):
                rate = frames(browser, f"{address}{RUN}&{LARGE}", "1000")
                figures[f"frames/s, 2,000 × 20,000: {name}"] = rate
            return figures | downloads(browser, site, folder)
