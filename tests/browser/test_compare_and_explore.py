import numpy as np
from playwright.sync_api import expect

from marginlab.experiment.link import from_link
from tests.browser.screen import differs

RACE = "compare?algo=perceptron&algo=pa&algo=pa1&C.3=0.05&algo=smo&kernel=linear&separation=1"


def column(screen, name):
    return screen.page.locator(f"td[data-column={name}]").all_inner_texts()


def test_learners_race_in_lockstep_with_a_finished_reference(screen):
    experiment = from_link(RACE)
    traces = [single.run() for single in experiment.each()]
    screen.open(RACE)
    assert not len(screen.where("run0", index=0)) and len(screen.where("run3", index=3)) > 100
    screen.press("x")
    mistakes = np.array([trace.mistakes for trace in traces[:3]])
    assert screen.step == np.argmax(mistakes.any(axis=0)) + 1  # SMO has every point right
    assert "Wrong before the step: Perceptron" in screen.text(".ml-sentence")
    screen.press("End")
    assert column(screen, "mistakes") == [*map(str, mistakes.sum(axis=1)), "–"]
    errors = [experiment.points.measure(trace)["held_out"][-1] for trace in traces]
    assert column(screen, "held_out") == [f"{round(100 * error, 1):g}%" for error in errors]
    assert not screen.overflowing()

    screen.page.click("[data-tab=losses]")
    screen.settle()
    assert screen.page.locator(".ml-chart:visible").count() == 3  # PA and PA-I share the hinge

    before = screen.pixels(index=2)
    screen.point_at((100, 100))
    screen.page.mouse.wheel(0, -120)
    screen.settle()
    assert differs(before, screen.pixels(index=2)) > 500

    screen.page.get_by_role("radio", name="Overlaid").click()
    screen.wait_for_query("view", "overlay")
    assert screen.step == 180 and all(len(screen.where(f"run{k}")) > 100 for k in range(4))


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
        [float(v.strip(" %")) for v in c.split("was")] for c in column(screen, "held_out")
    )
    assert pa > was + 10 and pa1 < pa
    assert "before the flip" in screen.text(".ml-legend")


def test_a_preset_loads_and_one_of_its_learners_opens_in_the_playground(screen):
    screen.open("compare")
    screen.page.get_by_text("CW v. AROW").click()
    screen.wait_for_query("noise", "0.1")
    screen.page.get_by_text("2 · AROW").click()
    screen.page.get_by_role("button", name="Open in the Playground").click()
    screen.expect("[data-player]").to_have_attribute("data-layout", "single")
    screen.wait_for_query("algo", "arow")
    assert screen.query["noise"] == "0.1"


def test_the_picture_follows_the_slider_without_the_server(screen):
    sent = []
    screen.page.on("websocket", lambda socket: socket.on("framesent", sent.append))
    screen.open("explore?algo=svm&data=overlap&vary=alpha&step=90")
    sent.clear()
    slider = screen.page.get_by_role("slider", name="Regularisation")
    assert 28 <= int(slider.get_attribute("max")) + 1 <= 30
    picture, margin = screen.pixels(), screen.text(".ml-chart-heading")
    screen.drag(slider, 0.5, 1.1, release=False)
    screen.settle()
    assert differs(picture, screen.pixels()) > 2000 and not sent and screen.step == 90
    width = from_link("algo=svm&data=overlap&alpha=1").run().weights[90, :2]
    assert margin != screen.text(".ml-chart-heading") == f"Margin {1 / np.hypot(*width):.3g}"
    screen.page.mouse.up()
    screen.wait_for_query("alpha", "1")
    screen.wait_for_query("step", "90")
    picture = screen.pixels()
    screen.open(screen.page.url.removeprefix(screen.server))
    assert differs(picture, screen.pixels()) == 0 and not screen.overflowing()


def test_a_data_parameter_moves_the_points_and_an_idle_one_says_why(screen):
    screen.open("explore?vary=eta")
    assert "only rescales w" in screen.text(".ml-remark")
    screen.choose("Vary", "Separation")
    screen.wait_for_query("vary", "separation")
    near = screen.where("positive").mean(axis=0)
    screen.drag(screen.page.get_by_role("slider", name="Separation"), 0.4, 0.95)
    screen.settle()
    assert np.linalg.norm(screen.where("positive").mean(axis=0) - near) > 30
    assert not screen.text(".ml-remark")


def test_a_cell_of_the_heat_map_loads_its_run(screen):
    screen.open("explore?algo=svm&data=overlap&view=map", ready=".heatmap-label")
    cell = screen.page.locator(".heatmap-label").nth(30)
    error = float(cell.text_content().strip("%"))
    screen.page.wait_for_timeout(500)  # Plotly draws once more, at its final width
    cell.hover(force=True)
    screen.page.locator(".hovertext").wait_for()
    screen.page.mouse.down()
    screen.page.mouse.up()
    screen.expect("[data-player]").to_have_attribute("data-step", "180")
    expect(screen.page.locator(".ml-chart-heading").last).to_contain_text(f"held-out {error:g}%")
    assert {"margin", "alpha"} <= screen.query.keys()


def test_long_work_shows_progress_and_gives_way(screen):
    screen.page.goto(screen.server + "compare?view=luck&seeds=50&n=200&passes=5")
    screen.expect(".st-key-waiting").to_contain_text("of 150 runs")
    screen.page.get_by_role("radio", name="Apart").click()
    screen.expect("[data-player]").to_have_attribute("data-steps", "1000")


def test_a_remedy_is_one_click(screen):
    screen.open("?algo=pa1&data=rings&step=180")
    screen.page.get_by_role("button", name="What is holding this run back?").click()
    screen.expect("[role=dialog]").to_contain_text("no line separates the classes")
    screen.page.get_by_role("button", name="Use the radius").click()
    screen.wait_for_query("features", "radius")
    expect(screen.page.locator(".ml-chart-heading").last).to_contain_text("Training error 0%")
