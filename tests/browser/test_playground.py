import numpy as np
import pytest
from playwright.sync_api import expect

from learners import LEARNERS, measure
from marginlab.experiment.link import from_link
from marginlab.palette import DARK
from marginlab.text import catalogue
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
def test_on_iris_everything_moves_together_to_the_end_and_back(screen, algo):
    link = f"?algo={algo}&data=iris"
    trace, points = run_of(link)
    curves = measure(trace)
    screen.open(link)
    to_pixel, start = screen.locate(points), screen.pixels()
    start_of_curve = screen.pixels(".ml-chart canvas")
    assert "No line" in screen.text(".ml-note")

    screen.page.get_by_label("Speed").select_option("Infinity")
    screen.press("Space")
    screen.expect("[data-player]").to_have_attribute("data-step", "300")
    assert screen.text(".ml-ending")
    assert differs(start_of_curve, screen.pixels(".ml-chart canvas")) > 100
    without_layers(screen, "arrow", "update", "sample")

    for key, step in [("ArrowLeft", 299), ("Shift+U", np.flatnonzero(trace.updated[:298])[-1] + 1)]:
        screen.press(key)
        assert screen.step == step
        scores, per_pixel = scores_under(line_pixels(screen), to_pixel, trace, step)
        assert len(scores) > 300 and np.abs(scores).max() < 6 * per_pixel
        rings = screen.where("muted" if algo == "perceptron" else "accent")
        for centre in to_pixel(points.X[trace.ringed(step)]):
            assert np.linalg.norm(rings - centre, axis=1).min() < 16
        shown = screen.text(".ml-chart-heading span")
        assert float(shown) == pytest.approx(curves["objective"][step], rel=0.01)

    screen.press("Home")
    screen.page.mouse.move(0, 0)
    assert differs(start, screen.pixels()) == 0


def test_the_margin_band_lies_where_the_score_is_one(screen):
    link = "?algo=pa&separation=1&n=20"
    trace, points = run_of(link)
    screen.open(link)
    to_pixel = screen.locate(points)
    screen.press("End", "ArrowLeft")
    without_layers(screen, "arrow", "update", "sample", "rings", "ghost")
    banded = screen.pixels()
    without_layers(screen, "band")
    band = np.argwhere(np.abs(banded - screen.pixels()).max(axis=2) > 6)[:, ::-1]
    scores, per_pixel = scores_under(band, to_pixel, trace, -2)
    assert [scores.min(), scores.max()] == pytest.approx([-1, 1], abs=6 * per_pixel)


def test_keys_buttons_and_scrubber_need_no_server(screen):
    trace, _ = run_of(NARROW)
    sent = []
    screen.page.on("websocket", lambda socket: socket.on("framesent", sent.append))
    screen.open(NARROW)
    sent.clear()
    updates = np.flatnonzero(trace.updated) + 1
    for key, step in [
        *[("PageDown", 1), ("ArrowRight", 2), ("PageUp", 1), ("p", 40), ("p", 80)],
        *[("u", updates[updates > 80][0]), ("End", 120), ("PageDown", 120), ("Home", 0)],
    ]:
        screen.press(key)
        assert screen.step == step
    screen.page.click("[data-action=next]")
    screen.press("Space", "Space")  # plays and pauses; it does not press the focused button too
    assert screen.step <= 2
    screen.drag(screen.page.locator(".ml-scrubber input"), 0.1, 0.5)
    screen.press("ArrowRight")
    assert screen.step == 61
    chart = screen.page.locator(".ml-chart canvas").first
    chart.hover(position={"x": 60, "y": 50})
    screen.settle()
    hovered = int(screen.text(".ml-chart-heading b").split()[1])
    chart.click(position={"x": 60, "y": 50})
    screen.settle()
    assert screen.step == hovered < 30
    screen.press("?")
    screen.expect("dialog").to_contain_text("Next update")
    assert not sent


def test_rewinding_shows_the_same_steps(screen):
    screen.open(NARROW)
    screen.press(*["PageDown"] * 20)
    first = screen.pixels(), screen.text(".ml-arithmetic")
    screen.press("Home", *["PageDown"] * 20)
    assert differs(first[0], screen.pixels()) == 0 and first[1] == screen.text(".ml-arithmetic")


def test_phases_reveal_the_arithmetic_and_light_the_code(screen):
    trace, _ = run_of(NARROW)
    screen.open(NARROW)
    screen.press("d")
    for words, last_topic, step in [
        ("Pick point", "sample", 0),
        ("Score it", "score", 0),
        ("Judge it", "loss", 0),
        ("so w moves", "weights", 1),
    ]:
        screen.press("PageDown")
        assert words in screen.text(".ml-sentence") and screen.step == step
        assert screen.page.locator("dd[data-topic]").last.get_attribute("data-topic") == last_topic
    after = screen.text("[data-topic=weights] b").replace("−", "-").split()[1:]
    assert [float(value) for value in after] == pytest.approx(trace.weights[1], rel=1e-3)
    screen.press("PageUp")
    assert "Judge it" in screen.text(".ml-sentence")

    screen.page.click("[data-tab=code]")
    screen.press("d", "u")
    assert "tau = min(self.C" in " ".join(screen.page.locator(".ml-lit").all_inner_texts())
    screen.press("Home", *["PageDown"] * (int(np.argmin(trace.updated)) + 1))
    assert "# passive" in screen.page.locator(".ml-lit").last.inner_text()


def test_hovering_a_point_gives_its_numbers_and_paints_no_plane_again(screen):
    trace, points = run_of(NARROW)
    screen.open(NARROW)
    to_pixel = screen.locate(points)
    screen.press("End")
    i = points.X[:, 1].argmin()
    screen.page.locator(".ml-plane canvas").evaluate(
        "(canvas) => (canvas.getContext('2d').clearRect = () => (window.repainted = true)) && 0"
    )
    screen.page.locator(".ml-chart canvas").first.hover()
    screen.point_at(to_pixel(points.X[i]))
    assert not screen.page.evaluate("window.repainted")
    tip = screen.text(".ml-tip").replace("−", "-")
    assert f"Point {i + 1}: ({points.X[i, 0]:g}, {points.X[i, 1]:g})" in tip
    assert f"label {points.y[i]:+g}, score {trace.scores(points.X[i])[0]:.4g}" in tip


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


def test_a_release_arrives_without_previews_and_a_refused_value_changes_nothing(screen):
    screen.open("?algo=pa1&data=overlap&C=0.001&step=1")
    before = screen.pixels()
    screen.type_value("Aggressiveness", "-3")
    screen.expect("[data-testid=stAlert]").to_contain_text("-3")
    screen.expect("[data-topic=step] b").to_have_text("= 0.001")
    screen.page.route("**/picture/*set=*", lambda _: None)  # never answered
    screen.page.get_by_role("slider", name="Aggressiveness").fill("1")
    screen.expect("[data-topic=step] b").not_to_have_text("= 0.001")
    screen.type_value("Aggressiveness", "1/1000")
    screen.wait_for_query("C", "0.001")
    assert not differs(before, screen.pixels())
    screen.page.unroute_all(behavior="ignoreErrors")


def test_a_held_slider_shows_its_own_value_or_why_it_cannot(screen):
    screen.open("?algo=svm&step=2")
    eta, alpha = (screen.page.get_by_role("slider", name=name) for name in ("η", "α"))
    # In one go, so that α is already held when the session answers η.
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
    screen.expect("[data-testid=stAlert]").to_contain_text("must be below 1")
    screen.expect("[data-refusal]").to_have_count(0)
    screen.type_value("η", "0,9")
    screen.expect("[data-testid=stAlert]").to_have_count(0)
    screen.settle()
    assert not differs(before, screen.pixels())


def test_a_curved_boundary_is_the_same_however_its_step_was_reached(screen):
    link = "?algo=kernel_pa&data=moons&gamma=20&step="
    screen.open(link + "12")
    opened = screen.pixels()
    screen.open(link + "0")
    for _ in range(12):
        screen.press("PageDown")
    assert not differs(opened, screen.pixels())
    screen.press("End", "Home", *["PageDown"] * 14, "PageUp", "PageUp")
    assert not differs(opened, screen.pixels())


def test_settings_survive_a_switch_of_learner_and_page(screen):
    screen.open(NARROW + "&step=7")
    screen.type_value("Aggressiveness", "0.07")
    screen.wait_for_query("C", "0.07")
    screen.pick("Learner", "svm")
    screen.wait_for_query("algo", "svm")
    screen.press("PageDown", "ArrowRight")
    assert screen.step == 9
    screen.pick("Learner", "pa1")
    screen.wait_for_query("C", "0.07")
    screen.page.get_by_role("link", name="Compare").click()
    screen.wait_for_query("C.1", "0.07")
    screen.page.get_by_role("link", name="Playground").click()
    screen.wait_for_query("C", "0.07")
    screen.press("PageDown")
    assert (screen.step, screen.query["data"]) == (10, "narrow")

    screen.type_value("Aggressiveness", "-3")
    screen.expect(".st-key-notices").to_contain_text("must be a number in (0, inf)")
    screen.settle()
    expect(screen.page.get_by_role("textbox", name="Aggressiveness")).to_have_value("0.07")
    assert not screen.overflowing()


def test_a_copied_link_brings_back_the_same_picture(screen):
    screen.open("?algo=svm&alpha=0.001&data=moons&seed=4")
    screen.press("p", "u")
    screen.page.click("[data-action=link]")
    screen.expect(".ml-toast span").to_have_text("Link copied")
    picture, step = screen.pixels(), screen.step
    link = screen.page.evaluate("navigator.clipboard.readText()")
    screen.open(link.removeprefix(screen.server))
    assert screen.step == step and differs(picture, screen.pixels()) == 0


def test_vertical_and_missing_lines_and_tiny_weights(screen):
    screen.open("?w1=-1")
    without_layers(screen, "arrow")
    line = line_pixels(screen)
    assert np.ptp(line[:, 0]) < 5 and np.ptp(line[:, 1]) > 400
    screen.open("?b=-2")
    assert "every point is predicted −1" in screen.text(".ml-note")
    assert not len(line_pixels(screen))

    link = "?algo=cw&data=xor&n=100&passes=20"
    trace, _ = run_of(link)
    step = int(np.argmax(np.linalg.norm(trace.weights[1:], axis=1) < 1e-14))
    screen.open(f"{link}&step={step + 1}")
    without_layers(screen, "arrow")
    assert len(line_pixels(screen)) > 200
    screen.expect(".st-key-notices").to_contain_text("Confidence collapsed")


def test_the_arrows_scale_is_readable_where_the_line_crosses_it(screen):
    screen.open("?step=3")
    line = screen.where("ink")
    foot = line[line[:, 1] < screen.pixels().shape[0] - 40][-1]
    corner = screen.pixels()[foot[1] - 16 : foot[1], foot[0] - 6 : foot[0] + 14]
    assert (corner.min(axis=2) > 250).sum() > 20  # the halo is the only white on the plane


def test_an_update_glides_and_the_dark_theme_has_its_colours(screen):
    screen.page.emulate_media(color_scheme="dark", reduced_motion="no-preference")
    screen.open(NARROW + "&step=1")
    assert len(screen.where("positive", palette=DARK)) > 500
    frames = screen.page.evaluate(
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
        assert screen.page.locator("dd[data-topic]").count() >= 4 + 2 * (key != "batch_perceptron")
        assert screen.text(".ml-chooser button") == catalogue().learner(LEARNERS[key])


@pytest.mark.parametrize("kernel", ["rbf", "poly&degree=3"])
def test_a_curved_boundary_lies_where_the_score_is_zero(screen, kernel):
    link = f"?algo=smo&kernel={kernel}&data=rings"
    trace, points = run_of(link)
    screen.open(link)
    to_pixel = screen.locate(points)
    without_layers(screen, "sample")
    screen.press("End", "ArrowLeft")
    origin = to_pixel([0, 0])
    curve = (line_pixels(screen) - origin) / (to_pixel([1, 1]) - origin)
    assert len(curve) > 500 and np.abs(trace.scores(curve)).max() < 0.25
    free = ((trace.alphas > 0) & (trace.alphas < 1)).sum()
    assert f"{free} free, {(trace.alphas == 1).sum()} at C" in screen.text(".ml-facts")


def test_the_best_line_and_the_mistake_bound_are_measured(screen):
    screen.open("?algo=smo&kernel=linear&C=inf&reference=1")
    screen.press("End")
    assert "0.0° from the best line · gap: 100% of the best line's" in screen.text(".ml-facts")
    screen.open("?step=180")
    updates = from_link("").run().updated.sum()
    assert f"Updates: {updates} of at most" in screen.text(".ml-facts")


def test_in_weight_space_pa_lands_on_the_edge_of_the_samples_half_plane(screen):
    screen.open("?algo=pa&data=narrow")
    screen.page.click("[data-tab=weights]")
    screen.press("u", "u", "u")
    assert "Slice at b =" in screen.text(".ml-weights")
    board = ".ml-weights canvas"
    green, ink = screen.where("update", board), screen.where("ink", board)
    # The dot that marks w is the one solid blob of ink.
    dot = ink[np.argmax((np.linalg.norm(ink[:, None] - ink, axis=2) < 3.5).sum(axis=1))]
    far = green[np.argsort(np.linalg.norm(green - dot, axis=1))[-40:]]
    ends = far[0] - dot, far[-1] - dot
    edge = green[np.abs((green - dot) @ [ends[1][1], -ends[1][0]]) < 3 * np.linalg.norm(ends[1])]
    along = (edge - dot) @ ends[1] / np.linalg.norm(ends[1])
    assert along.min() < -15 and along.max() > 15
