"""The QR code for the room, judged by the pixels that a camera would see."""

import io
from urllib.parse import urlsplit

import numpy as np
import pytest
import segno
from PIL import Image

pytestmark = pytest.mark.thorough

LECTURE = "[data-player][data-scene]"


def assert_shows(screen, link):
    """The window has exactly the link's modules, large, in black with white around them."""
    screen.expect(".ml-qr img").to_be_visible()
    screen.expect(".ml-qr-address").to_have_text(link.removesuffix("?"))
    shot = screen.page.locator(".ml-qr img").screenshot()
    grey = np.asarray(Image.open(io.BytesIO(shot)).convert("L"))
    dark = np.argwhere(grey < 128)
    (top, left), side = dark.min(axis=0), np.ptp(dark[:, 0]) + 1
    wanted = np.pad(np.array(segno.make_qr(link.encode(), error="L").matrix), 3)
    middles = ((np.arange(len(wanted)) - 2.5) * side / (len(wanted) - 6)).astype(int)
    assert np.array_equal(grey[np.ix_(top + middles, left + middles)], 255 - 255 * wanted)
    assert side > 0.55 * screen.page.viewport_size["height"]


def test_the_link_buttons_toast_offers_the_code_of_the_copied_link(screen):
    screen.page.emulate_media(color_scheme="dark")
    screen.open("?algo=pa1&C=0.3&data=moons&step=7")
    assert screen.page.locator("[data-action=qr]").count() == 0
    screen.page.click("[data-action=link]")
    screen.page.dblclick(".ml-toast [data-action=qr]")
    link = screen.page.evaluate("navigator.clipboard.readText()")
    assert "step=7" in link
    assert_shows(screen, link)
    assert "--host 0.0.0.0" in screen.text(".ml-qr")
    assert f"ADDRESS:{urlsplit(link).port}" in screen.text(".ml-qr")

    screen.press("PageDown", "PageDown", "PageUp", "ArrowRight", " ", ".", "F5", "Enter", "Tab")
    screen.press("PageDown")
    assert screen.step == 7
    screen.page.set_viewport_size({"width": 800, "height": 700})  # rebuilds the player
    screen.settle()
    screen.expect(".ml-qr:modal").to_be_visible()
    screen.press("Escape", "PageDown", "q")
    screen.expect(".ml-qr-address").to_have_text(link.replace("step=7", "step=8"))
    screen.page.mouse.click(400, 300)
    screen.expect(".ml-qr").to_be_hidden()
    screen.press("?")
    assert "QR code" in screen.text(".ml-keys")


def test_the_lectures_tools_show_the_scene_and_a_clicker_leaves_it_there(screen):
    screen.open("lecture", LECTURE)
    screen.press("PageDown", "PageDown")
    place = [screen.player.get_attribute(f"data-{name}") for name in ("scene", "beat")]
    screen.click("Tools")
    screen.click("QR code")
    screen.press("PageDown", "b", " ")
    screen.page.wait_for_url(screen.text(".ml-qr-address"))
    assert_shows(screen, screen.page.url)
    screen.press("q")
    screen.expect(".ml-qr").to_be_hidden()
    assert [screen.player.get_attribute(f"data-{name}") for name in ("scene", "beat")] == place


def test_it_says_what_a_link_cannot_carry(screen):
    screen.open("lecture?deck=mine", LECTURE)
    screen.press("q")
    screen.expect(".ml-qr").to_contain_text("kept in your browser")

    points = np.random.default_rng(0).normal(size=(200, 2)).round(6)
    rows = "~".join(f"{a}_{b}_{1 if a > 0 else -1}" for a, b in points)
    screen.open(f"?algo=pa&data=own&points={rows}")
    screen.press("q")
    screen.expect(".ml-qr-failure").to_contain_text("too long")
    assert screen.page.locator(".ml-qr img").is_hidden()
    assert "413" in screen.problems.pop()


def test_without_the_server_it_says_so_and_tries_again(screen):
    screen.open("?algo=pa")
    screen.page.route("**/qr", lambda route: route.abort(), times=1)
    screen.press("q")
    screen.expect(".ml-qr-failure").to_contain_text("without a connection")
    assert "ERR_FAILED" in screen.problems.pop()
    screen.press("Escape", "q")
    screen.expect(".ml-qr img").to_be_visible()


def test_only_this_machines_own_addresses_are_warned_of(screen):
    own = ["localhost", "lab.localhost", "127.0.0.1", "127.8.9.10", "[::1]", "0.0.0.0", "[::]"]
    others = ["192.168.1.127", "127.example.org", "localhost.example.org", "[2001:db8::1]"]
    screen.open("?algo=pa")
    judge = """async (hosts) => {
      const { isOnlyHere } = (await import("/player.js")).load("parts/qr.js");
      return hosts.filter((host) => isOnlyHere(`http://${host}:8501/`));
    }"""
    assert screen.page.evaluate(judge, own + others) == own
