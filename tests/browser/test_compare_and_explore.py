import numpy as np
import pytest

from marginlab.experiment.link import from_link
from tests.browser.screen import differs

pytestmark = pytest.mark.thorough

RACE = "compare?algo=perceptron&algo=pa&algo=pa1&C.3=0.05&algo=smo&kernel=linear&separation=1"


def column(screen, name):
    return screen.page.locator(f"td[data-column={name}]").all_inner_texts()


def test_learners_race_in_lockstep_with_a_finished_reference(alone):
    experiment = from_link(RACE)
    traces = [single.run() for single in experiment.each()]
    alone.open(RACE)
    assert not len(alone.where("run0", index=0)) and len(alone.where("run3", index=3)) > 100
    alone.press("x")
    mistakes = np.array([trace.mistakes for trace in traces[:3]])
    assert alone.step == np.argmax(mistakes.any(axis=0)) + 1  # SMO has every point right
    assert "Wrong before the step: Perceptron" in alone.text(".ml-sentence")
    alone.press("End")
    assert column(alone, "mistakes") == [*map(str, mistakes.sum(axis=1)), "–"]
    errors = [experiment.points.measure(trace)["held_out"][-1] for trace in traces]
    assert column(alone, "held_out") == [f"{round(100 * error, 1):g}%" for error in errors]
    assert not alone.overflowing()

    alone.page.click("[data-tab=losses]")
    alone.settle()
    assert alone.page.locator(".ml-chart:visible").count() == 3  # PA and PA-I share the hinge

    before = alone.pixels(index=2)
    alone.point_at((100, 100))
    alone.page.mouse.wheel(0, -120)
    alone.settle()
    assert differs(before, alone.pixels(index=2)) > 500

    alone.open(f"{RACE}&view=overlay&step=180")
    assert alone.step == 180 and all(len(alone.where(f"run{k}")) > 100 for k in range(4))


def test_the_picture_follows_the_slider_along_its_runs(alone):
    alone.open("explore?algo=svm&data=overlap&vary=alpha&step=90")
    assert "error" in alone.text(".ml-chart-heading")
    assert alone.page.locator(".ml-chart:visible").count() == 1
    alone.page.click("[data-tab=width]")
    alone.settle()
    slider = alone.page.get_by_role("slider", name="Regularisation")
    assert 28 <= int(slider.get_attribute("max")) + 1 <= 30
    picture, margin = alone.pixels(), alone.text(".ml-chart-heading")
    alone.drag(slider, 0.5, 1.1, release=False)
    alone.settle()
    assert differs(picture, alone.pixels()) > 2000 and alone.step == 90
    width = from_link("algo=svm&data=overlap&alpha=1").run().weights[90, :2]
    assert margin != alone.text(".ml-chart-heading") == f"Margin {1 / np.hypot(*width):.3g}"
    alone.page.mouse.up()
    alone.open("explore?vary=eta")
    assert "only rescales w" in alone.text(".ml-remark")
