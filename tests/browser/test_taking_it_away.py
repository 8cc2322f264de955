"""The Export menu, offline pages, and the example notebook in JupyterLab."""

import io
import shutil
import sys
from dataclasses import replace
from uuid import uuid4

import numpy as np
import pytest
from PIL import Image, ImageColor
from playwright.sync_api import expect

from marginlab.cli import main
from marginlab.experiment.saved import to_json
from marginlab.export.subject import linked_subject
from marginlab.figures.files import still
from marginlab.palette import LIGHT
from tests.browser.screen import Screen, differs
from tests.server import ROOT, free_port, listening


@pytest.fixture(scope="module")
def no_network(browser):
    context = browser.new_context(
        viewport={"width": 1366, "height": 768}, reduced_motion="reduce", offline=True
    )
    context.new_page()  # keeps the window open, as in `context`
    yield context
    context.close()


@pytest.fixture
def offline(no_network, tmp_path):
    """Exports a page, and opens it from disk in a browser that has no network."""
    screen, file = Screen(no_network.new_page()), tmp_path / "page.html"

    def export(*words):
        assert main(["export", words[0], str(file), *words[1:]]) == 0
        assert file.stat().st_size <= 10_000_000
        screen.open(file.as_uri())
        return screen

    yield export
    screen.page.close()
    assert not screen.problems


def test_the_menu_exports_the_step_on_screen_and_opens_saved_files(screen):
    page, link = screen.page, "algo=pa1&data=moons&n=20"

    def button(offer, ending):
        return page.get_by_role("group", name=offer).get_by_role("button", name=ending)

    screen.open(f"?{link}&step=3")
    screen.press("PageDown", "PageDown")
    screen.click("Export")
    screen.expect("dialog[open]").to_be_in_viewport(ratio=1)
    name, picture = screen.download(button("This step", "PNG"))
    assert name == "pa1-moons-step-5.png"
    assert picture == still(linked_subject(f"{link}&step=5"), "png")

    screen.press("Escape")
    page.locator(".ml-plane").hover()
    screen.click("Zoom in")
    screen.click("Export")
    zoomed = screen.download(button("This step", "PNG"))[1]
    assert picture != zoomed == still(linked_subject(page.url), "png")

    names = []
    page.on("download", lambda file: names.append(file.suggested_filename))
    button("Animation", "GIF").dblclick()
    _, saved = screen.download(button("Save experiment", "JSON"))
    screen.settle()
    assert sorted(names) == ["pa1-moons-animation.gif", "pa1-moons-experiment.json"]
    assert saved.decode() == to_json(linked_subject(link).experiment)
    screen.unfold("Copy as Python")
    screen.expect("dialog pre").to_contain_text('LEARNERS["pa1"](C=0.1)')

    screen.offer(saved.replace(b'"pa1"', b'"**pa9**"'))
    screen.expect("dialog[open] [role=alert]").to_contain_text("no learner called '**pa9**'")
    assert (screen.query["algo"], screen.step) == ("pa1", 5)
    screen.offer((ROOT / "tests" / "fixtures" / "experiment-v1.json").read_bytes())
    screen.expect(".ml-scoreboard").to_contain_text("SMO")
    assert "/compare" in page.url


def test_an_offline_pages_address_holds_its_view(offline):
    for words, keys in (("algo=svm&n=20", ["u", "u"]), ("lecture", ["PageDown"] * 12 + ["e", "u"])):
        screen = offline(words)
        screen.press(*keys)
        screen.point_at((200, 150))
        screen.page.mouse.wheel(0, -240)
        screen.click("Layers")
        screen.page.locator(".ml-menu [name=trail]").check()
        screen.press("Escape", *["PageDown"] * (words != "lecture"))
        if words != "lecture":
            screen.click("Code")
        screen.page.wait_for_function("/layers=trail.*zoom=/.test(location.hash)")
        screen.page.wait_for_timeout(300)
        other = Screen(screen.page.context.new_page())
        other.open(screen.page.url)
        other.page.wait_for_timeout(300)
        assert other.step == screen.step > 0 and other.page.url == screen.page.url
        assert words == "lecture" or other.page.locator(".ml-code").is_visible()
        other.page.close()


def test_an_offline_run_steps_and_keeps_names_as_text(offline):
    name = "</script><img src=x onerror=alert(1)>"
    screen = offline(f"algo=pa&data=own&points=3_3_1~1_1_-1%09a%09b%09{name}%09yes&step=1")
    before = screen.pixels()
    screen.press("ArrowRight")
    assert screen.step == 2 and differs(before, screen.pixels()) > 1000
    assert name in screen.text(".ml-legend") and "Point" in screen.text(".ml-sentence")
    assert screen.page.locator(".ml-link").count() == 0 and not screen.overflowing()


def test_an_offline_page_offers_no_qr_code(offline):
    for words in ("algo=pa", "lecture"):
        screen = offline(words)
        screen.press("q")
        assert screen.page.locator(".ml-qr[open], [data-action=qr]").count() == 0
        assert "QR" not in screen.page.locator(".ml-keys").text_content()


@pytest.mark.thorough
def test_a_long_offline_run_has_the_arithmetic_of_an_unpooled_one(offline, monkeypatch):
    def seen():
        screen = offline("algo=arow&data=overlap&n=1000&passes=6&step=5500")
        screen.press("u")
        return screen.page.locator("[data-player]").text_content(), screen.pixels()

    words, picture = seen()
    monkeypatch.setattr("marginlab.player.embed.pooled", bytes)
    plain_words, plain_picture = seen()
    assert "xᵀΣx" in words and words == plain_words and differs(picture, plain_picture) == 0


def test_an_offline_comparison_races(offline):
    screen = offline("algo=perceptron&algo=pa&n=20")
    screen.press("End")
    assert screen.step == 60 and len(screen.where("run1", index=1)) > 200
    assert not screen.overflowing()


def test_an_offline_sweep_follows_its_slider(offline):
    screen = offline("algo=pa1&n=20&vary=C")
    before = screen.pixels()
    screen.drag(screen.page.locator(".ml-sweep-slider input[type=range]"), 0.5, 0.02)
    screen.settle()
    assert differs(before, screen.pixels()) > 1000


@pytest.mark.parametrize("language", ["en", "ja"])
@pytest.mark.thorough
def test_the_offline_lecture_goes_on_by_clicker(offline, language):
    screen = offline("lecture", "--lang", language)
    first = screen.player.inner_text()
    screen.press(*["PageDown"] * 12)
    assert int(screen.player.get_attribute("data-scene")) > 1
    assert screen.player.inner_text() != first
    reached = screen.player.inner_text()
    screen.reload(ready="[data-player][data-scene]")
    assert screen.player.inner_text() == reached
    assert first.isascii() or ("の" in first) == (language == "ja")


@pytest.mark.parametrize("key", ["svm", "cw", "kernel_pa"])
@pytest.mark.thorough
def test_a_figure_has_the_player_s_geometry(offline, key):
    """The line and the rings, measured against the points, lie where the player has them."""
    link = f"algo={key}&data=moons&n=30&step=14"
    screen = offline(link)
    figure = Image.open(io.BytesIO(still(replace(linked_subject(link), curves=False), "png")))
    plane = np.asarray(figure.convert("RGB")).astype(int)[80:955, 155:]

    def places(pixels):
        def where(colour):
            if colour == "accent":  # Its thin strokes keep only its hue.
                red, green, blue = pixels.transpose(2, 0, 1)
                return np.argwhere((red > green + 12) & (blue > red + 25))
            return np.argwhere(np.abs(pixels - ImageColor.getrgb(LIGHT[colour])).max(axis=2) < 12)

        blue, orange = where("positive").mean(axis=0), where("negative").mean(axis=0)
        spread = np.vstack([where("positive") - blue, where("negative") - orange]).std()
        for colour in ("ink", "accent"):
            found = (where(colour)[::3] - (blue + orange) / 2) / spread
            yield found[np.linalg.norm(found, axis=1) < 2.5]

    limits = 0.02, 0.06  # in spreads of the points; rings are not drawn at quite the same size
    for ours, theirs, limit in zip(places(plane), places(screen.pixels()), limits, strict=True):
        distances = np.linalg.norm(ours[:, None] - theirs, axis=2)
        assert max(np.median(distances.min(axis=k)) for k in (0, 1)) < limit


@pytest.mark.thorough
def test_the_example_notebook_gives_two_independent_players_in_jupyterlab(context, tmp_path):
    shutil.copy(ROOT / "examples" / "own_learner.ipynb", tmp_path)
    port, token = free_port(), uuid4().hex
    homes = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTERLAB_WORKSPACES_DIR", "IPYTHONDIR")
    command = [
        *("env", f"PYTHONPATH={ROOT}", *(f"{name}={tmp_path / '.home'}" for name in homes)),
        *(sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root", f"--port={port}"),
        *(f"--IdentityProvider.token={token}", "--LabApp.expose_app_in_browser=True"),
        # JupyterLab's own calls to the internet.
        *("--LabApp.news_url=None", "--LabApp.extension_manager=readonly"),
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    ]
    with listening(command, port, tmp_path), context.new_page() as page:
        screen = Screen(page, f"http://localhost:{port}/")
        page.set_viewport_size({"width": 1366, "height": 2400})
        page.goto(f"{screen.server}lab/tree/own_learner.ipynb?token={token}")
        page.get_by_text("| Idle").wait_for(timeout=60_000)
        page.evaluate("() => { jupyterapp.commands.execute('notebook:run-all-cells') }")
        single, race = screen.player.nth(0), screen.player.nth(1)
        expect(race).to_have_attribute("data-steps", "120", timeout=60_000)
        screen.expect(".jp-OutputArea-output:has-text('array([[')").to_be_attached()
        cells, before = page.locator(".jp-Cell").count(), screen.pixels()

        single.locator(".ml-sentence").click()
        screen.press("ArrowRight", "ArrowRight")
        assert differs(before, screen.pixels()) > 1000
        race.locator(".ml-sentence").click()
        screen.press("End", "ArrowLeft", "x", "End")  # to JupyterLab, X means cut this cell
        assert [each.get_attribute("data-step") for each in (single, race)] == ["2", "120"]
        assert page.locator(".jp-Cell").count() == cells
        single.get_by_role("button", name="Code", exact=True).click()
        expect(single).to_contain_text("self.share * (1 - margin)")
        page.evaluate("() => jupyterapp.serviceManager.sessions.shutdownAll()")
        assert not [problem for problem in screen.problems if problem.startswith("http")]
