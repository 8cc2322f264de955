"""The controls that Python declares, used on a real server."""

import numpy as np
import pytest
from playwright.sync_api import expect

from learners import LEARNERS
from marginlab.experiment.link import from_link
from marginlab.text import catalogue
from tests.browser.screen import differs

NARROW = "?algo=pa1&data=narrow&n=40"


def test_a_drag_retrains_live_and_keeps_playhead_zoom_and_clicker(screen):
    screen.open(NARROW + "&step=30")
    whole = screen.where("positive")
    screen.point_at((300, 300))
    screen.page.mouse.wheel(0, -120)
    screen.page.mouse.move(0, 0)
    screen.settle()
    zoomed, before = screen.where("positive"), screen.text(".ml-chart-heading")
    assert np.ptp(zoomed[:, 0]) > 1.1 * np.ptp(whole[:, 0])

    slider = screen.page.get_by_role("slider", name="Aggressiveness")
    screen.drag(slider, 0.4, 0.2, release=False)
    screen.expect(".ml-chart-heading").not_to_have_text(before, use_inner_text=True)
    for share in np.linspace(0.2, -0.1, 12):
        screen.page.mouse.move(slider.bounding_box()["x"] + share * 220, slider.bounding_box()["y"])
    screen.page.mouse.up()
    screen.wait_for_query("C", "0.001")
    assert screen.step == 30
    assert np.ptp(screen.where("positive")[:, 0]) == pytest.approx(np.ptp(zoomed[:, 0]), abs=4)
    expect(screen.page.get_by_role("textbox", name="Aggressiveness")).to_have_value("0.001")

    screen.press("PageDown", "ArrowRight")
    assert screen.step == 32 and slider.input_value() == "0"
    assert "0.001" in screen.text("[data-topic=step]")


@pytest.mark.thorough
def test_the_picture_never_falls_back_behind_a_slider(screen):
    screen.open("?algo=pa1&data=overlap&C=0.001&step=1")
    screen.page.evaluate("""() => {
        window.seen = [];
        const read = () => document.querySelector("[data-topic=step] b").textContent;
        (function watch() {
            if (read() !== seen.at(-1)) seen.push(read());
            requestAnimationFrame(watch);
        })();
    }""")
    slider = screen.page.get_by_role("slider", name="Aggressiveness")
    for stop, pause in enumerate([0, 30, 60, 90, 120, 150, 200, 300] * 2, start=1):
        slider.fill(str(stop))
        screen.page.wait_for_timeout(pause)
    last = screen.page.get_by_role("textbox", name="Aggressiveness").input_value()
    screen.wait_for_query("C", last)
    steps = [float(text.removeprefix("= ")) for text in screen.page.evaluate("seen")]
    assert steps == sorted(steps) and (steps[0], steps[-1]) == (0.001, float(last))


def test_a_held_slider_shows_its_own_value_or_why_it_cannot(screen):
    screen.open("?algo=svm&step=2")
    eta, alpha = (screen.page.get_by_role("slider", name=name) for name in ("η", "α"))
    # In one go, so that α is already held when Python answers η.
    eta.evaluate(
        """(eta, alpha) => {
            for (const [slider, event] of [[eta, "change"], [alpha, "input"]]) {
                slider.valueAsNumber += 3;
                slider.dispatchEvent(new Event(event));
            }
        }""",
        alpha.element_handle(),
    )
    product = np.prod([float(each.get_attribute("aria-valuetext")) for each in (eta, alpha)])
    screen.expect("[data-topic=weights]").to_contain_text(f"(1 − {product:g})")

    screen.drag(alpha, 0.5, 1)
    screen.type_value("η", "0.9")
    screen.wait_for_query("eta", "0.9")
    before = screen.pixels()
    screen.drag(eta, 0.99, release=False)
    screen.expect("[data-refusal*='must be below 1']").to_be_visible()
    screen.expect(".ml-main").to_have_css("opacity", "0.25")
    screen.page.mouse.up()
    screen.expect(".lab-notice").to_contain_text("must be below 1")
    screen.expect("[data-refusal]").to_have_count(0)
    screen.type_value("η", "0,9")
    screen.expect(".lab-notice").to_have_count(0)
    screen.settle()
    assert not differs(before, screen.pixels())


def test_settings_survive_a_switch_of_learner_and_page(screen):
    screen.open(NARROW + "&step=7")
    reruns = screen.reruns
    screen.type_value("Aggressiveness", "0.07")
    screen.wait_for_query("C", "0.07")
    screen.pick("Learner", "svm")
    screen.wait_for_query("algo", "svm")
    screen.press("PageDown", "ArrowRight")
    assert screen.step == 9
    screen.pick("Learner", "pa1")
    screen.wait_for_query("C", "0.07")
    screen.unfold("Training")
    screen.page.get_by_role("switch", name="Bias", exact=True).click()
    screen.settle()
    screen.choose("Exactly on the threshold", "mistake")
    assert screen.reruns == reruns
    for _ in range(2):
        screen.page.go_back()
        screen.settle()
    assert "bias" not in screen.query and "tie" not in screen.query
    screen.go_to("Compare")
    screen.wait_for_query("C.1", "0.07")
    screen.go_to("Playground")
    screen.wait_for_query("C", "0.07")
    screen.press("PageDown")
    assert (screen.step, screen.query["data"]) == (10, "narrow")

    screen.type_value("Aggressiveness", "-3")
    screen.expect(".lab-notice").to_contain_text("must be a number in (0, inf)")
    screen.settle()
    expect(screen.page.get_by_role("textbox", name="Aggressiveness")).to_have_value("0.07")
    assert not screen.overflowing()


@pytest.mark.thorough
def test_every_learner_is_explained_and_fits_the_screen(screen):
    screen.open("?algo=smo&data=narrow&n=30&reference=1")
    for key in LEARNERS:
        screen.pick("Learner", key)
        screen.press("Home", "u", "u", "u")
        for tabs in (("curves", "arithmetic"), ("weights", "code"), ("weights", "arithmetic")):
            for tab in tabs:
                screen.page.locator(f"[data-tab={tab}]").dispatch_event("click")
            screen.settle()
            words = screen.player.inner_text()
            assert not any(slip in words for slip in ("NaN", "undefined", "{")), key
            assert not screen.overflowing(), (key, tabs)
        assert screen.page.locator(".ml-lit").count() >= 3
        assert screen.page.locator("dd[data-topic]").count() >= 4 + 2 * (
            LEARNERS[key].family != "batch"
        )
        assert screen.text(".ml-chooser button") == catalogue().learner(LEARNERS[key])


def test_a_held_slider_on_explore_moves_the_line_and_its_release_brings_the_rest(screen):
    screen.open("explore?algo=pa1&vary=separation&data=overlap&n=40&step=30")
    before, slider = screen.pixels(), screen.page.get_by_role("slider", name="Aggressiveness")
    chart = screen.pixels(".ml-sweep-charts canvas")
    screen.drag(slider, 0.4, 0.02, release=False)
    screen.expect("[data-partial]").to_be_visible()
    assert not differs(chart, screen.pixels(".ml-sweep-charts canvas"))
    screen.page.mouse.up()
    screen.wait_for_query("C", slider.get_attribute("aria-valuetext"))
    assert differs(before, screen.pixels()) and not screen.page.locator("[data-partial]").count()


def test_a_click_flips_a_label_and_leaves_the_old_run_as_a_ghost(screen):
    link = "compare?algo=pa&algo=pa1&separation=1"
    points = from_link(link).points
    screen.open(link)
    i = int(points.X[:, 0].argmax())
    screen.point_at(screen.locate(points)(points.X[i]))
    screen.page.mouse.down()
    screen.page.mouse.up()
    screen.wait_for_query("flip", str(i + 1))
    step = int(np.flatnonzero(from_link(link).run().order == i)[-1]) + 1
    screen.open(f"{link}&flip={i + 1}&step={step}")
    (pa, was), (pa1, _) = (
        [float(v.strip(" %\n")) for v in c.split("was")]
        for c in screen.page.locator("td[data-column=held_out]").all_inner_texts()
    )
    assert pa > was + 10 and pa1 < pa
    assert "before the flip" in screen.text(".ml-legend")


@pytest.mark.thorough
def test_a_preset_loads_and_one_of_its_learners_opens_in_the_playground(screen):
    screen.open("compare")
    screen.choose("Presets", "CW v. AROW")
    screen.wait_for_query("noise", "0.1")
    screen.page.get_by_text("2 · AROW").click()
    screen.page.get_by_role("button", name="Open in the Playground").click()
    screen.expect("[data-player]").to_have_attribute("data-layout", "single")
    screen.wait_for_query("algo", "arow")
    assert screen.query["noise"] == "0.1"
    screen.pick("Data", "rings")
    screen.click("More settings")
    screen.click("What is holding this run back?")
    screen.expect("dialog[open]").to_contain_text("no line separates the classes")
    screen.click("Use the radius")
    screen.wait_for_query("features", "radius")
    assert not screen.page.locator("dialog[open]").count() and screen.step == 300


@pytest.mark.thorough
def test_a_cell_of_the_heat_map_loads_its_run(screen):
    screen.open("explore?algo=svm&data=overlap&view=map", ready=".heatmap-label")
    cell = screen.page.locator(".heatmap-label").nth(30)
    error = float(cell.text_content().strip("%"))
    cell.hover(force=True)
    screen.page.locator(".hovertext").wait_for()
    screen.page.mouse.down()
    screen.page.mouse.up()
    screen.expect("[data-player]").to_have_attribute("data-step", "180")
    expect(screen.page.locator(".ml-chart-heading").last).to_contain_text(f"held-out {error:g}%")
    assert {"margin", "alpha"} <= screen.query.keys()
