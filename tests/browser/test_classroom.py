"""What goes wrong in a real room: a lost server, a long session, a phone, a screen reader."""

from itertools import cycle, islice

import numpy as np
import pytest

from learners import MULTICLASS
from marginlab.data.clouds import Stripes
from marginlab.experiment.link import query_string, to_query
from tests.browser.screen import Screen, differs
from tests.samples import random_experiment
from tests.server import free_port, serve

pytestmark = pytest.mark.thorough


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
            page.locator(".lab-nav a", has_text=name).dispatch_event("click")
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
