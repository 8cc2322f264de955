"""A tab in Firefox or WebKit, used by real keys and clicks and judged by its pixels and text."""

import io
import time
from base64 import b64decode

import numpy as np
from PIL import Image, ImageColor

from marginlab.palette import LIGHT
from tests.browser.screen import BUSY, OVERFLOWING

PATIENCE_S = 60
KEYS = {"Escape": "\ue00c", "PageDown": "\ue00f", "End": "\ue010", "ArrowRight": "\ue014"}
WATCH = """() => {
  window.problems = [];
  addEventListener("error", (event) => problems.push(event.message));
  addEventListener("unhandledrejection", (event) => problems.push(String(event.reason)));
}"""
AT_REST = """async (busy) => {
  for (let k = 0; k < 2; k++) await new Promise(requestAnimationFrame);
  return document.querySelector("[data-player][data-steps]") && !document.querySelector(busy);
}"""


class Tab:
    """`command` is one of `drivers`. A script is the text of a function, as in Playwright."""

    def __init__(self, command, server):
        self.command, self.server = command, server

    def run(self, script, *arguments):
        return self.command("run", script=f"return ({script})(...arguments)", args=arguments)

    def wait_until(self, script, *arguments):
        deadline = time.monotonic() + PATIENCE_S
        while not self.run(script, *arguments):
            assert time.monotonic() < deadline, (script, arguments, self.problems)
            time.sleep(0.1)

    def settle(self):
        self.wait_until(AT_REST, BUSY)

    def open(self, address):
        """An address on the server, or a file's."""
        self.load("open", url=address if address.startswith("file:") else self.server + address)

    def reload(self):
        self.load("reload")

    def load(self, command, **values):
        self.command(command, **values)
        self.run(WATCH)
        self.settle()

    def press(self, *keys):
        strokes = [
            {"type": kind, "value": KEYS.get(key, key)}
            for key in keys
            for kind in ("keyDown", "keyUp")
        ]
        self.command("act", actions=[{"type": "key", "id": "keyboard", "actions": strokes}])
        self.settle()

    def click(self, selector, across=0.5, down=0.5):
        """At these shares of the element's width and height."""
        left, top, width, height = self.box(selector)
        moves = [
            {"type": "pointerMove", "x": int(left + across * width), "y": int(top + down * height)},
            {"type": "pointerDown", "button": 0},
            {"type": "pointerUp", "button": 0},
        ]
        self.command("act", actions=[{"type": "pointer", "id": "mouse", "actions": moves}])
        self.settle()

    def read(self, selector, expression):
        """Of the element `e`, once it is there."""
        self.wait_until("(selector) => !!document.querySelector(selector)", selector)
        return self.run(f"(s, e = document.querySelector(s)) => {expression}", selector)

    def box(self, selector):
        box = self.read(selector, "e.getBoundingClientRect().toJSON()")
        return [round(box[name]) for name in ("left", "top", "width", "height")]

    def text(self, selector):
        return self.read(selector, "e.innerText")

    def number(self, name):
        """One of the player's data attributes, such as its step."""
        return int(self.read("[data-player]", f"e.dataset.{name}"))

    def pixels(self, selector=".ml-plane canvas"):
        left, top, width, height = self.box(selector)
        shot = Image.open(io.BytesIO(b64decode(self.command("screenshot", full=False))))
        return np.asarray(shot.convert("RGB")).astype(int)[top : top + height, left : left + width]

    def count(self, colour):
        """How many pixels of the plane have a colour of the palette."""
        return (np.abs(self.pixels() - ImageColor.getrgb(LIGHT[colour])).max(axis=2) < 12).sum()

    def shows(self, colour, least):
        """A browser that has just started can be slow to put its first frame on the screen."""
        deadline = time.monotonic() + PATIENCE_S
        while self.count(colour) < least:
            if time.monotonic() > deadline:
                return False
            time.sleep(0.1)
        return True

    def overflowing(self):
        return self.run(OVERFLOWING)

    @property
    def problems(self):
        """What has been thrown since the page loaded."""
        return self.run("() => window.problems")
