"""The app in a browser tab, used as a lecturer would and judged by its pixels and text."""

import io
import time
from base64 import b64decode
from urllib.parse import parse_qs, urlsplit

import numpy as np
from PIL import Image, ImageColor
from playwright.sync_api import expect
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

from marginlab.cli import main
from marginlab.palette import LIGHT

PATIENCE = 60  # seconds
LOCAL = ("http://localhost:", "blob:", "data:", "file:")
BUSY = """[data-moving=true], [data-test-script-state=running], [data-test-script-state^=rerun],
  [data-lab]:not([data-lab=settled], [data-wait=waiting]), [data-loading]:not([data-loading="0"])"""
# Streamlit sends a change in a task of its own, and the player paints in the frame after a reply.
IS_BUSY = """async (busy) => {
  await new Promise((done) => setTimeout(done));
  await new Promise(requestAnimationFrame);
  return !!document.querySelector(busy);
}"""
OVERFLOWING = """() => [...document.querySelectorAll("[data-player] :is(div, p, pre, ul, table)")]
  .filter((e) => e.checkVisibility() && !e.matches(".ml-title, .ml-scrubber"))
  .filter((e) => {
    const box = e.getBoundingClientRect();
    const clips = getComputedStyle(e).overflow !== "visible" || e.matches(".ml-main, .ml-right");
    const cut = e.scrollHeight > e.clientHeight + 2 || e.scrollWidth > e.clientWidth + 2;
    return (clips && cut) || box.bottom > innerHeight + 1 || box.right > innerWidth + 1;
  })
  .map((e) => e.className + ": " + e.innerText.slice(0, 40))"""
ON_PAPER = """(canvas) => {
  if (!canvas.clientWidth) throw new Error("the canvas is not on screen");
  const [width, height] = [canvas.clientWidth, canvas.clientHeight];
  const copy = Object.assign(document.createElement("canvas"), { width, height });
  const pen = copy.getContext("2d", { willReadFrequently: true });
  pen.fillStyle = getComputedStyle(canvas).getPropertyValue("--ml-paper");
  pen.fillRect(0, 0, width, height);
  pen.drawImage(canvas, 0, 0, width, height);
  return copy.toDataURL().split(",")[1];
}"""
# Tests share a browser, so each new tab starts with no preferences and no work. Chromium can lose a
# file's sessionStorage if it is read this early, so a file goes by its kind of visit.
FORGET = """try {
  if (location.protocol !== "file:" && top === window && !sessionStorage.begun) {
    sessionStorage.begun = 1;
    localStorage.clear();
    indexedDB.deleteDatabase(`marginlab:${new URL(".", location.href).pathname}:work`);
  } else if (location.protocol === "file:" && performance.navigation.type === 0) {
    addEventListener("readystatechange", () => localStorage.clear(), { once: true, capture: true });
  }
} catch {}"""


class Screen:
    def __init__(self, page, server="", remembers=False):
        if not remembers:
            page.add_init_script(FORGET)
        self.page, self.server, self.problems = page, server, []
        self.player = page.locator("[data-player]")
        page.on("pageerror", lambda error: self.problems.append(error.stack))
        self.rerun = None  # "asked" by the browser, or "begun" by the server
        self.reruns = 0
        page.on("websocket", self.follow)
        page.on("console", self.note_console)
        page.on("request", lambda r: r.url.startswith(LOCAL) or self.problems.append(r.url))

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.page.close()
        assert not self.problems, self.problems

    def follow(self, socket):
        """The page itself shows no sign of a rerun between asking for it and hearing back."""

        def sent(frame):
            if BackMsg.FromString(frame).HasField("rerun_script"):
                self.rerun, self.reruns = "asked", self.reruns + 1

        def received(frame):
            message = ForwardMsg.FromString(frame)
            if message.HasField("new_session"):
                self.rerun = "begun"
            elif message.HasField("script_finished") and self.rerun == "begun":
                early = message.script_finished == ForwardMsg.FINISHED_EARLY_FOR_RERUN
                self.rerun = "asked" if early else None

        if socket.url.endswith("/_stcore/stream"):
            socket.on("framesent", sent)
            socket.on("framereceived", received)
            socket.on("close", lambda _: setattr(self, "rerun", None))

    def note_console(self, message):
        # On a deep link Streamlit finds its server by trying the page's own path first.
        if message.type == "error" and "/_stcore/" not in message.location["url"]:
            self.problems.append(message.text)

    def open(self, address="", ready="[data-player][data-steps]"):
        self.page.goto(self.server + address)
        self.page.locator(ready).first.wait_for(state="attached")
        self.settle()

    def settle(self):
        """Wait until the server has answered all that was done, and the picture is at rest."""
        deadline, quiet = time.monotonic() + PATIENCE, 0
        while quiet < 2:  # a reply may set off one more exchange
            assert time.monotonic() < deadline, f"the page did not settle; rerun: {self.rerun}"
            quiet = 0 if self.page.evaluate(IS_BUSY, BUSY) or self.rerun else quiet + 1
            if not quiet:
                self.page.wait_for_timeout(40)  # the server needs the processor more

    def reload(self, ready=".lab[data-theme]"):
        self.page.reload()
        self.page.locator(ready).first.wait_for(state="attached")
        self.settle()

    def go_to(self, name):
        links = self.page.locator(".lab-nav a", has_text=name)
        links.first.dispatch_event("click")
        self.settle()

    def click(self, name):
        self.page.get_by_role("button", name=name).first.click()
        self.settle()

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
        self.settle()

    @property
    def step(self):
        return int(self.player.get_attribute("data-step"))

    @property
    def query(self):
        return {key: values[-1] for key, values in parse_qs(urlsplit(self.page.url).query).items()}

    def wait_for_query(self, key, value):
        found = "([key, value]) => new URLSearchParams(location.search).get(key) === value"
        self.page.wait_for_function(found, arg=[key, value])
        self.settle()

    def text(self, selector):
        return self.page.locator(selector).first.inner_text()

    def expect(self, selector):
        return expect(self.page.locator(selector).first)

    def choose(self, label, option):
        menu = self.page.get_by_role("combobox", name=label, exact=True)
        menu.select_option(menu.locator("option", has_text=option).first.get_attribute("value"))
        self.settle()

    def unfold(self, label):
        self.page.locator("summary", has_text=label).first.click()
        self.settle()

    def offer(self, content, name="points.csv"):
        """A file, to the open dialog."""
        file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
        self.page.locator("dialog[open] input[type=file]").first.set_input_files(file)
        self.settle()

    def download(self, button):
        with self.page.expect_download() as pending:
            button.click()
        return pending.value.suggested_filename, pending.value.path().read_bytes()

    def pick(self, menu, key):
        """From the menu of learners or of data."""
        self.page.get_by_role("button", name=f"{menu}:").click()
        for more in self.page.locator(".ml-chooser [data-action=all]:visible").all():
            more.click()
        self.page.locator(f".ml-chooser dialog [value={key}]").press("Enter")
        self.settle()

    def type_value(self, label, value):
        box = self.page.get_by_role("textbox", name=label)
        box.click()
        box.fill(value)
        box.press("Enter")

    def pixels(self, selector=".ml-plane canvas", index=0):
        """A canvas on its paper. Reading it is much quicker than a screenshot."""
        encoded = self.page.locator(selector).nth(index).evaluate(ON_PAPER)
        return np.asarray(Image.open(io.BytesIO(b64decode(encoded))).convert("RGB")).astype(int)

    def where(self, colour, selector=".ml-plane canvas", index=0, palette=LIGHT):
        """The (x, y) of each pixel that has a colour of the palette."""
        near = np.abs(self.pixels(selector, index) - ImageColor.getrgb(palette[colour])).max(axis=2)
        return np.argwhere(near < 12)[:, ::-1]

    def locate(self, points, index=0):
        """A function from data to the plane's pixels, fitted to where the points are drawn.

        Call it with nothing but the points in their colours, as at step 0.
        """
        drawn = np.vstack([self.where(colour, index=index) for colour in ("positive", "negative")])
        low, high = drawn.min(axis=0), drawn.max(axis=0)
        scale = ((high - low - 10) / np.ptp(points.X, axis=0)).mean() * np.array([1, -1])
        middle = (points.X.min(axis=0) + points.X.max(axis=0)) / 2
        return lambda X: (np.asarray(X) - middle) * scale + (low + high) / 2

    def point_at(self, pixel, index=0):
        """Move the mouse to a pixel of the plane."""
        box = self.page.locator(".ml-plane canvas").nth(index).bounding_box()
        self.page.mouse.move(box["x"] + pixel[0], box["y"] + pixel[1])
        self.settle()

    def drag(self, slider, *shares, release=True):
        """Press on a slider and move through these shares of its length."""
        box = slider.bounding_box()
        for k, share in enumerate(shares):
            self.page.mouse.move(box["x"] + share * box["width"], box["y"] + box["height"] / 2)
            if k == 0:
                self.page.mouse.down()
        if release:
            self.page.mouse.up()

    def overflowing(self):
        """Anything in the player that is cut off or outside the window."""
        return self.page.evaluate(OVERFLOWING)


class Alone(Screen):
    """The player of a link as an offline page, which opens far sooner than the app."""

    def __init__(self, page, folder):
        super().__init__(page)
        self.folder, self.count = folder, 0

    def open(self, address="", ready="[data-player][data-steps]"):
        self.count += 1
        file, page = self.folder / f"page-{self.count}.html", address.partition("?")[0]
        notes = ["--notes"] * (page == "lecture")
        assert main(["export", f"http://localhost/{address}", str(file), *notes]) == 0
        place = f"#{address.partition('?')[2]}" if page in ("lecture", "start") else ""
        super().open(file.as_uri() + place, ready)


def differs(before, after):
    """The number of pixels that changed visibly."""
    return int((np.abs(before - after).max(axis=2) > 30).sum())
