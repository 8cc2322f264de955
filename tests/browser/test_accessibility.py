"""The keyboard, contrast, colour-blindness and a screen reader, on every page."""

from itertools import combinations

import numpy as np
import pytest
from PIL import ImageColor

from marginlab.palette import DARK, LIGHT
from tests.contact_sheet import PAGES, READY
from tests.server import ROOT

AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
FURTHER = ("?algo=cw&step=5", "lecture?scene=be-the-data", "exercises?view=practice")
# Machado, Oliveira and Fernandes (2009), at full severity, on linear RGB.
VISIONS = {
    "protan": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deutan": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritan": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}


def test_the_keyboard_alone_reaches_the_controls_and_steps_are_announced(screen):
    screen.open("?algo=pa1")
    screen.press("ArrowRight")
    screen.expect(".ml-sentence").to_have_attribute("aria-live", "polite")
    names = []
    for _ in range(90):
        screen.page.keyboard.press("Tab")
        focused = screen.page.locator("[data-player] :focus, .ml-slider :focus")
        if focused.count():
            assert focused.evaluate("(each) => getComputedStyle(each).outlineStyle") != "none"
            names.append(focused.evaluate("(each) => each.ariaLabel || each.innerText"))
    assert all(names) and {"Aggressiveness C", "Code", "Layers", "Play"} <= set(names)
    screen.page.get_by_role("slider", name="Aggressiveness").press("ArrowRight")
    screen.wait_for_query("C", "0.12")
    assert screen.step == 1


def test_the_keyboard_alone_goes_from_page_to_page(screen):
    screen.open()
    screen.page.get_by_role("button", name="Learn", exact=True).focus()
    screen.press("Tab", "Enter", "Tab", "Tab", "Enter")
    screen.page.wait_for_selector("[data-layout=side]")
    assert screen.text("[data-here] > button") == "Experiment"
    assert screen.page.locator(".lab-nav :is(a, button):visible").count() == 5


def linear(colour):
    shares = np.array(ImageColor.getrgb(colour)) / 255
    return np.where(shares <= 0.04045, shares / 12.92, ((shares + 0.055) / 1.055) ** 2.4)


def luminance(colour):
    return linear(colour) @ [0.2126, 0.7152, 0.0722]


@pytest.mark.parametrize("palette", [LIGHT, DARK], ids=["light", "dark"])
@pytest.mark.parametrize("vision", VISIONS)
def test_the_two_classes_and_the_line_differ_for_the_colour_blind_on_a_pale_screen(palette, vision):
    """A washed-out projector adds a fifth of white to everything."""
    colours = [linear(palette[key]) for key in ("positive", "negative", "ink", "paper")]
    seen = [(0.2 + 0.8 * np.clip(VISIONS[vision] @ each, 0, 1)) ** (1 / 2.2) for each in colours]
    assert min(np.linalg.norm(a - b) for a, b in combinations(seen, 2)) > 0.2


@pytest.mark.parametrize("palette", [LIGHT, DARK], ids=["light", "dark"])
def test_contrast_meets_wcag_aa(palette):
    for name in palette.keys() - {"paper", "panel", "grid", "lit"}:
        for ground in ("paper", "panel", "lit"):
            darker, lighter = sorted(luminance(palette[key]) + 0.05 for key in (name, ground))
            is_mark = name in ("positive", "negative")  # never used for text
            assert lighter / darker >= (3 if is_mark else 4.5), (name, ground)


@pytest.mark.parametrize("scheme", ["light", pytest.param("dark", marks=pytest.mark.thorough)])
def test_axe_finds_nothing_serious(screen, scheme):
    screen.page.emulate_media(color_scheme=scheme)
    found = []
    for address in (*PAGES.values(), *FURTHER, "join"):
        screen.open(address, f"{READY}, .ml-entrance")
        screen.page.evaluate("document.querySelectorAll('.lab-fold').forEach((e) => e.open = true)")
        screen.page.evaluate(AXE.read_text("utf-8"))
        rules = screen.page.evaluate("axe.run({ resultTypes: ['violations'] })")["violations"]
        serious = [rule for rule in rules if rule["impact"] in ("serious", "critical")]
        found += [f"/{address}: {rule['id']}, {rule['nodes'][0]['html']}" for rule in serious]
    assert not found, "\n".join(found)
