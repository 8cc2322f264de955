"""What goes wrong in a real room: a lost server, a long session, a phone, a screen reader."""

import os
from itertools import cycle, islice

import numpy as np
import pytest
from PIL import ImageColor

from learners import MULTICLASS
from marginlab.data.clouds import Stripes
from marginlab.experiment.link import query_string, to_query
from marginlab.palette import DARK, LIGHT
from tests.browser.screen import Screen, differs
from tests.samples import ROOT, random_experiment
from tests.server import free_port, serve

pytestmark = pytest.mark.thorough

AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
PAGES = [
    *("?algo=cw&step=5", "compare?step=5", "explore?algo=svm", "lecture?scene=svm-code&beat=3"),
    *("", "start?scene=2", "questions", "exercises", "exercises?view=practice", "work"),
]


def test_under_a_base_path_the_lecture_outlives_its_server(context):
    port, options = free_port(), ["--server.baseUrlPath=class/lab"]
    screen = Screen(context.new_page(), f"http://localhost:{port}/class/lab/")
    with serve(*options, port=port):
        screen.open("?algo=pa1")
        with screen.page.expect_response("**/class/lab/answer?*") as previewed:
            screen.page.get_by_role("slider", name="Aggressiveness").fill("3")
        assert previewed.value.status == 200
        screen.open("compare?algo=pa&algo=pa1&C.2=0.5&data=moons")
        assert not screen.problems
    screen.page.wait_for_timeout(3000)  # long enough for Streamlit to notice, and to complain
    screen.press("PageDown", "PageDown")
    assert screen.step == 2
    screen.press("+")
    screen.page.keyboard.press("Space")
    screen.page.wait_for_function("document.querySelector('[data-player]').dataset.step > 8")
    screen.press("Space")
    step = screen.step
    screen.wait_for_query("step", str(step))
    board = screen.text(".ml-scoreboard")
    assert not screen.page.get_by_role("dialog").count()
    with serve(*options, port=port):
        screen.open(screen.page.url.removeprefix(screen.server))
        assert (screen.step, screen.text(".ml-scoreboard")) == (step, board)
    screen.page.close()


def test_two_hundred_changes_leave_nothing_behind(screen):
    screen.open("?algo=pa1&n=20&C=0.001")
    page, tools = screen.page, screen.page.context.new_cdp_session(screen.page)
    tools.send("Performance.enable")
    pages = cycle([("Compare", "side"), ("Explore", "sweep"), ("Playground", "single")])

    def tour():
        """Three page switches and twenty-two changes of C."""
        for name, layout in islice(pages, 3):
            page.get_by_role("link", name=name).dispatch_event("click")
            page.locator(f"[data-layout={layout}]").wait_for()
        slider = page.get_by_role("slider", name="Aggressiveness")
        for stop in range(22):
            slider.fill(str(stop))
        screen.wait_for_query("C", "0.12")
        assert screen.query["algo"] == "pa1"  # hasty switches must not reset a menu
        tools.send("HeapProfiler.collectGarbage")
        return {
            row["name"]: row["value"] for row in tools.send("Performance.getMetrics")["metrics"]
        }

    early, *_, late = [tour() for _ in range(5)][1:]
    assert late["JSEventListeners"] <= early["JSEventListeners"] + 30
    assert late["Nodes"] <= early["Nodes"] + 200
    assert late["JSHeapUsedSize"] <= early["JSHeapUsedSize"] + 8e6
    screen.press("PageDown")
    assert screen.step == 1
    idle_frames = """async () => {
        let asked = 0;
        const ask = requestAnimationFrame;
        window.requestAnimationFrame = (callback) => (asked++, ask(callback));
        await new Promise((done) => setTimeout(done, 500));
        return asked;
    }"""
    assert page.evaluate(idle_frames) < 3


def test_random_experiments_draw_without_an_error(alone):
    random = np.random.RandomState(1)
    for page in ["", "", "compare", "compare", "explore"]:
        experiment = random_experiment(random, 3 if page == "compare" else 1, largest=25)
        if not len(experiment.points) or experiment.points.is_multiclass:
            experiment = experiment.with_source(Stripes()).with_learner(MULTICLASS["softmax"]())
        query = to_query(experiment) | {"until_clean": ["0"]}
        alone.open(f"{page}?{query_string(query)}")
        alone.press("End")
        at_end = alone.pixels()
        alone.press("ArrowLeft", "Shift+U", "Home")
        at_start = alone.pixels()
        height = min(len(at_start), len(at_end))  # a long ending takes a line from the plane
        assert differs(at_end[:height], at_start[:height]), alone.page.url
        assert "NaN" not in alone.player.inner_text()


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


def luminance(colour):
    shares = np.array(ImageColor.getrgb(colour)) / 255
    linear = np.where(shares <= 0.04045, shares / 12.92, ((shares + 0.055) / 1.055) ** 2.4)
    return linear @ [0.2126, 0.7152, 0.0722]


@pytest.mark.parametrize("palette", [LIGHT, DARK], ids=["light", "dark"])
def test_contrast_meets_wcag_aa(palette):
    for name in palette.keys() - {"paper", "panel", "grid", "lit"}:
        for ground in ("paper", "panel", "lit"):
            darker, lighter = sorted(luminance(palette[key]) + 0.05 for key in (name, ground))
            is_mark = name in ("positive", "negative")  # never used for text
            assert lighter / darker >= (3 if is_mark else 4.5), (name, ground)


def test_axe_finds_nothing_serious(screen):
    if not AXE.exists():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("run `npm install` for axe-core")
    for address, scheme in zip(PAGES, cycle(["light", "dark"])):
        screen.page.emulate_media(color_scheme=scheme)
        screen.open(address, ready=".lab[data-theme]")
        screen.page.evaluate("document.querySelectorAll('.lab-fold').forEach((e) => e.open = true)")
        screen.page.evaluate(AXE.read_text("utf-8"))
        found = screen.page.evaluate("axe.run('.lab')")["violations"]
        serious = [rule for rule in found if rule["impact"] in ("serious", "critical")]
        assert [(rule["id"], rule["nodes"][0]["html"]) for rule in serious] == [], address
