"""The player in a Chromium that has lost what came after the oldest supported browsers."""

import pytest

from marginlab.cli import main
from tests.browser.screen import differs

pytestmark = pytest.mark.thorough

# All came after Safari 16.4.
NEWER = [
    *("Map.groupBy", "Object.groupBy", "Promise.withResolvers", "Array.fromAsync"),
    *("URL.canParse", "URL.parse", "AbortSignal.any", "window.requestIdleCallback"),
    *(f"Set.prototype.{name}" for name in ("union", "intersection", "difference")),
    *("CanvasRenderingContext2D.prototype.reset", "Element.prototype.checkVisibility"),
    *(f"HTMLElement.prototype.{name}" for name in ("popover", "showPopover", "hidePopover")),
    *("HTMLButtonElement.prototype.popoverTargetElement", "HTMLDialogElement.prototype.closedBy"),
]
# Streamlit's own script needs these to start, so only an exported page can do without them.
ITERATOR_HELPERS = [f"Iterator.prototype.{name}" for name in ("toArray", "map", "filter", "some")]
IGNORE_NEWER_ATTRIBUTES = """const { setAttribute } = Element.prototype;
Element.prototype.setAttribute = function (name, value) {
  if (!["popover", "closedby"].includes(name)) setAttribute.call(this, name, value);
};"""


def remove(screen, names):
    screen.page.add_init_script("".join(f"delete {name};" for name in names))


@pytest.fixture
def old(screen):
    remove(screen, NEWER)
    screen.page.add_init_script(IGNORE_NEWER_ATTRIBUTES)
    return screen


def check_dialog(screen, key):
    dialog = screen.page.locator("dialog[open]")
    screen.press(key)
    dialog.click(position={"x": 4, "y": 40})
    assert dialog.count() == 1
    screen.page.mouse.click(5, 400)
    assert dialog.count() == 0


def test_the_playground_draws_afresh_and_its_menus_open_and_close(old):
    old.open("?algo=pa&n=20")
    start = old.pixels()
    old.press("End")
    assert differs(start, old.pixels()) > 1000
    old.press("Home")
    assert differs(start, old.pixels()) == 0

    button, menu = old.page.get_by_role("button", name="Layers"), old.page.locator(".ml-menu")
    for close in (
        button.click,
        old.page.locator(".ml-sentence").click,
        lambda: old.press("Escape"),
    ):
        assert menu.is_hidden()
        button.click()
        menu.locator("[name=band]").click()
        old.expect(".ml-menu").to_be_in_viewport(ratio=1)
        close()
    assert menu.is_hidden() and button.evaluate("button => button === document.activeElement")
    check_dialog(old, "?")


def test_compare_draws_its_planes_and_its_losses(old):
    old.open("compare?algo=pa&algo=pa1&n=20&step=40")
    old.page.get_by_role("button", name="Losses").click()
    old.settle()
    assert len(old.where("run1", index=1)) > 200
    assert len(old.where("run1", ".ml-chart canvas:visible")) > 20


@pytest.mark.parametrize("exported", [False, True])
def test_the_lecture_is_drawn_and_lists_its_chapters(old, exported, tmp_path):
    if exported:
        assert main(["export", "lecture", str(tmp_path / "lecture.html")]) == 0
        remove(old, ITERATOR_HELPERS)
        old.server = f"{tmp_path.as_uri()}/"
    old.open("lecture.html" if exported else "lecture")
    old.page.get_by_role("button", name="Contents").click()
    assert old.page.locator(".ml-contents nav > div").count() == 6
    old.page.locator(".ml-contents nav button").nth(5).click()
    old.settle()
    assert old.player.get_attribute("data-scene") == "6" and len(old.where("positive")) > 100
    check_dialog(old, "t")
