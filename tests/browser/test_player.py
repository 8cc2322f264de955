import numpy as np
import pytest

from learners import measure
from marginlab.experiment.link import from_link
from marginlab.palette import DARK
from tests.browser.screen import differs

NARROW = "?algo=pa1&data=narrow&n=40"


def run_of(link):
    experiment = from_link(link)
    return experiment.run(), experiment.points


def without_layers(screen, *names):
    screen.page.get_by_role("button", name="Layers").click()
    for name in (*names, "labels"):
        screen.page.locator(f".ml-menu [name={name}]").uncheck()
    screen.press("Escape")


def line_pixels(screen):
    """The boundary, less the axis titles, which share its colour."""
    ink = screen.where("ink")
    return ink[(ink[:, 0] > 50) & (ink[:, 1] < screen.pixels().shape[0] - 45)]


def scores_under(pixels, to_pixel, trace, step):
    """The model's score at each pixel, and how much a score changes over one pixel."""
    origin = to_pixel([0, 0])
    scale = to_pixel([1, 1]) - origin
    scores = trace.scores((pixels - origin) / scale, step)
    return scores, np.hypot(*trace.weights[step, :2]) / scale[0]


@pytest.mark.parametrize("algo", ["perceptron", "svm"])
def test_on_iris_everything_moves_together_to_the_end_and_back(alone, algo):
    link = f"?algo={algo}&data=iris"
    trace, points = run_of(link)
    curves = measure(trace)
    alone.open(link)
    to_pixel, start = alone.locate(points), alone.pixels()
    start_of_curve = alone.pixels(".ml-chart canvas")
    assert "No line" in alone.text(".ml-note")

    alone.page.get_by_label("Speed").select_option("Infinity")
    alone.press("Space")
    alone.expect("[data-player]").to_have_attribute("data-step", "300")
    assert alone.text(".ml-ending")
    assert differs(start_of_curve, alone.pixels(".ml-chart canvas")) > 100
    without_layers(alone, "arrow", "update", "sample")

    for key, step in [("ArrowLeft", 299), ("Shift+U", np.flatnonzero(trace.updated[:298])[-1] + 1)]:
        alone.press(key)
        assert alone.step == step
        scores, per_pixel = scores_under(line_pixels(alone), to_pixel, trace, step)
        assert len(scores) > 300 and np.abs(scores).max() < 6 * per_pixel
        red, green, blue = alone.pixels().transpose(2, 0, 1)
        purple = np.argwhere((red > green) & (blue > green + 15))[:, ::-1]
        rings = alone.where("muted") if algo == "perceptron" else purple
        for centre in to_pixel(points.X[trace.ringed(step)]):
            assert np.linalg.norm(rings - centre, axis=1).min() < 16
        shown = alone.text(".ml-chart-heading span")
        assert float(shown) == pytest.approx(curves["objective"][step], rel=0.01)

    alone.press("Home")
    alone.page.mouse.move(0, 0)
    assert differs(start, alone.pixels()) == 0


def test_the_margin_band_lies_where_the_score_is_one(alone):
    link = "?algo=pa&separation=1&n=20"
    trace, points = run_of(link)
    alone.open(link)
    to_pixel = alone.locate(points)
    alone.press("End", "ArrowLeft")
    without_layers(alone, "arrow", "update", "sample", "rings", "ghost")
    banded = alone.pixels()
    without_layers(alone, "band")
    band = np.argwhere(np.abs(banded - alone.pixels()).max(axis=2) > 6)[:, ::-1]
    scores, per_pixel = scores_under(band, to_pixel, trace, -2)
    assert [scores.min(), scores.max()] == pytest.approx([-1, 1], abs=6 * per_pixel)


def test_keys_buttons_and_the_scrubber_step_the_run(alone):
    trace, _ = run_of(NARROW)
    alone.open(NARROW)
    updates = np.flatnonzero(trace.updated) + 1
    for key, step in [
        *[("PageDown", 1), ("ArrowRight", 2), ("PageUp", 1), ("p", 40), ("p", 80)],
        *[("u", updates[updates > 80][0]), ("End", 120), ("PageDown", 120), ("Home", 0)],
    ]:
        alone.press(key)
        assert alone.step == step
    alone.page.click("[data-action=next]")
    alone.press("Space", "Space")  # plays and pauses; it does not press the focused button too
    assert alone.step <= 2
    alone.drag(alone.page.locator(".ml-scrubber input"), 0.1, 0.5)
    alone.press("ArrowRight")
    assert alone.step == 61
    chart = alone.page.locator(".ml-chart canvas").first
    chart.hover(position={"x": 60, "y": 50})
    alone.settle()
    hovered = int(alone.text(".ml-chart-heading b").split()[1])
    chart.click(position={"x": 60, "y": 50})
    alone.settle()
    assert alone.step == hovered < 30
    alone.press("?")
    alone.expect("dialog").to_contain_text("Next update")


def test_rewinding_shows_the_same_steps(alone):
    alone.open(NARROW)
    alone.press(*["PageDown"] * 20)
    first = alone.pixels(), alone.text(".ml-arithmetic")
    alone.press("Home", *["PageDown"] * 20)
    assert differs(first[0], alone.pixels()) == 0 and first[1] == alone.text(".ml-arithmetic")


def test_phases_reveal_the_arithmetic_and_light_the_code(alone):
    trace, _ = run_of(NARROW)
    alone.open(NARROW)
    alone.press("d")
    for words, last_topic, step in [
        ("Pick point", "sample", 0),
        ("Score it", "score", 0),
        ("Judge it", "loss", 0),
        ("so w moves", "weights", 1),
    ]:
        alone.press("PageDown")
        assert words in alone.text(".ml-sentence") and alone.step == step
        assert alone.page.locator("dd[data-topic]").last.get_attribute("data-topic") == last_topic
    after = alone.text("[data-topic=weights] b").replace("−", "-").split()[1:]
    assert [float(value) for value in after] == pytest.approx(trace.weights[1], rel=1e-3)
    alone.press("PageUp")
    assert "Judge it" in alone.text(".ml-sentence")

    alone.page.click("[data-tab=code]")
    alone.press("d", "u")
    assert "tau = min(self.C" in " ".join(alone.page.locator(".ml-lit").all_inner_texts())
    alone.press("Home", *["PageDown"] * (int(np.argmin(trace.updated)) + 1))
    assert "# passive" in alone.page.locator(".ml-lit").last.inner_text()


def test_hovering_a_point_gives_its_numbers_and_paints_no_plane_again(alone):
    trace, points = run_of(NARROW)
    alone.open(NARROW)
    to_pixel = alone.locate(points)
    alone.press("End")
    i = points.X[:, 1].argmin()
    alone.page.locator(".ml-plane canvas").evaluate(
        "(canvas) => (canvas.getContext('2d').clearRect = () => (window.repainted = true)) && 0"
    )
    alone.page.locator(".ml-chart canvas").first.hover()
    alone.point_at(to_pixel(points.X[i]))
    assert not alone.page.evaluate("window.repainted")
    tip = alone.text(".ml-tip").replace("−", "-")
    assert f"Point {i + 1}: ({points.X[i, 0]:g}, {points.X[i, 1]:g})" in tip
    assert f"label {points.y[i]:+g}, score {trace.scores(points.X[i])[0]:.4g}" in tip


def test_a_curved_boundary_is_the_same_however_its_step_was_reached(alone):
    link = "?algo=kernel_pa&data=moons&gamma=20&step="
    alone.open(link + "12")
    opened = alone.pixels()
    alone.open(link + "0")
    for _ in range(12):
        alone.press("PageDown")
    assert not differs(opened, alone.pixels())
    alone.press("End", "Home", *["PageDown"] * 14, "PageUp", "PageUp")
    assert not differs(opened, alone.pixels())


def test_vertical_and_missing_lines_and_tiny_weights(alone):
    alone.open("?w1=-1")
    without_layers(alone, "arrow")
    line = line_pixels(alone)
    assert np.ptp(line[:, 0]) < 5 and np.ptp(line[:, 1]) > 400
    alone.open("?b=-2")
    assert "every point is predicted −1" in alone.text(".ml-note")
    assert not len(line_pixels(alone))

    link = "?algo=cw&data=xor&n=100&passes=20"
    trace, _ = run_of(link)
    step = int(np.argmax(np.linalg.norm(trace.weights[1:], axis=1) < 1e-14))
    alone.open(f"{link}&step={step + 1}")
    without_layers(alone, "arrow")
    assert len(line_pixels(alone)) > 200


def test_an_update_glides_and_the_dark_theme_has_its_colours(alone):
    alone.page.emulate_media(color_scheme="dark", reduced_motion="no-preference")
    alone.open(NARROW + "&step=1")
    assert len(alone.where("positive", palette=DARK)) > 500
    frames = alone.page.evaluate(
        """async () => {
            const seen = new Set();
            document.querySelector("[data-action=next_update]").click();
            for (let k = 0; k < 30; k++) {
                await new Promise(requestAnimationFrame);
                seen.add(document.querySelector(".ml-plane canvas").toDataURL());
            }
            return seen.size;
        }"""
    )
    assert frames > 2


@pytest.mark.parametrize("kernel", ["rbf", "poly&degree=3"])
def test_a_curved_boundary_lies_where_the_score_is_zero(alone, kernel):
    link = f"?algo=smo&kernel={kernel}&data=rings"
    trace, points = run_of(link)
    alone.open(link)
    to_pixel = alone.locate(points)
    without_layers(alone, "sample")
    alone.press("End", "ArrowLeft")
    origin = to_pixel([0, 0])
    curve = (line_pixels(alone) - origin) / (to_pixel([1, 1]) - origin)
    assert len(curve) > 500 and np.abs(trace.scores(curve)).max() < 0.25
    free = ((trace.alphas > 0) & (trace.alphas < 1)).sum()
    assert f"{free} free, {(trace.alphas == 1).sum()} at C" in alone.text(".ml-facts")


def test_the_best_line_and_the_mistake_bound_are_measured(alone):
    alone.open("?algo=smo&kernel=linear&C=inf&reference=1")
    alone.press("End")
    assert "0.0° from the best line · gap: 100% of the best line's" in alone.text(".ml-facts")
    alone.open("?step=180")
    updates = from_link("").run().updated.sum()
    assert f"Updates: {updates} of at most" in alone.text(".ml-facts")


def test_in_weight_space_pa_lands_on_the_edge_of_the_samples_half_plane(alone):
    alone.open("?algo=pa&data=narrow")
    alone.page.click("[data-tab=weights]")
    alone.press("u", "u", "u")
    assert "Slice at b =" in alone.text(".ml-weights")
    board = ".ml-weights canvas"
    green, ink = alone.where("update", board), alone.where("ink", board)
    # The dot that marks w is the one solid blob of ink.
    dot = ink[np.argmax((np.linalg.norm(ink[:, None] - ink, axis=2) < 3.5).sum(axis=1))]
    far = green[np.argsort(np.linalg.norm(green - dot, axis=1))[-40:]]
    ends = far[0] - dot, far[-1] - dot
    edge = green[np.abs((green - dot) @ [ends[1][1], -ends[1][0]]) < 3 * np.linalg.norm(ends[1])]
    along = (edge - dot) @ ends[1] / np.linalg.norm(ends[1])
    assert along.min() < -15 and along.max() > 15
