"""What a student meets on a site: before Python has come, with it, and where it cannot start."""

import gzip
import re

import pytest

from tests.browser.screen import differs
from tests.browser.test_qr import assert_shows
from tests.server import ROOT

PYTHON = "**/engine-*.bin"
FAILURES = {
    "no WebAssembly": "delete window.WebAssembly",
    "no workers of its kind": "window.Worker = function () { throw new TypeError() }",
    "a crash of the tab": "sessionStorage['marginlab:/ml%20101/lab/:starting'] = 1",
    "an engine that does not compile": """const post = Worker.prototype.postMessage;
      Worker.prototype.postMessage = async function (part) {
        const junk = new Blob(["junk"]).stream().pipeThrough(new CompressionStream("gzip"));
        if (part.role === "engine") part.blob = await new Response(junk).blob();
        post.call(this, part);
      }""",
}


def check_recorded_parts(screen):
    for name in ("Compare", "Explore", "Words", "Exercises", "Playground"):
        screen.go_to(name)
        before = screen.step
        screen.press("ArrowLeft" if before else "ArrowRight")
        assert screen.step != before, name
    screen.page.get_by_role("link", name="Logistic regression").click()
    screen.expect(".ml-headline").to_have_text("From verdicts to probabilities")
    screen.choose("Deck", "Why it works")
    screen.press("End")
    screen.expect("[data-player]").to_have_attribute("data-loading", "0")
    screen.page.get_by_role("radio", name="日本語").click()
    screen.expect(".lab-nav").to_contain_text("学ぶ")
    screen.open("lecture/?deck=logistic-regression&scene=squash&lang=en")
    screen.expect("img[src^='data:image/svg'][alt*=point]").to_be_visible()


def test_every_page_plays_before_python_has_come_and_a_change_waits_for_it(intercepted):
    screen, held = intercepted, []
    screen.page.route(PYTHON, lambda route: held.append(route))
    screen.open()
    check_recorded_parts(screen)
    screen.open()
    before = screen.pixels()
    screen.type_value("Learning rate", "0.05")
    screen.expect(".lab-wait").to_contain_text(re.compile(r"Fetching Python.* of \d\.\d MB"))
    held[-1].continue_()
    screen.wait_for_query("eta", "0.05")
    assert differs(before, screen.pixels()) > 1000


@pytest.mark.parametrize("failure", FAILURES)
def test_where_python_cannot_start_the_page_says_so_and_the_rest_plays(screen, failure):
    screen.page.add_init_script(FAILURES[failure])
    screen.open()
    screen.expect(".lab-notice").to_contain_text("each page's first run still play")
    screen.type_value("Learning rate", "0.05")
    screen.expect(".lab-notice[data-look=error]").to_contain_text("Python")
    assert screen.page.get_by_role("textbox", name="Learning rate").input_value() == "1"
    if failure == "no WebAssembly":
        check_recorded_parts(screen)
        screen.open("?algo=arow&lang=ja", ready=".lab-notice")
        assert "Python を起動できない" in screen.text(".lab-notice")
        screen.go_to("比較")
        assert screen.player.get_attribute("data-steps") == "120"


def test_a_damaged_file_is_named_as_that_and_is_not_kept(intercepted):
    screen = intercepted
    screen.page.route(PYTHON, lambda route: route.fulfill(body=gzip.compress(b"portal")), times=1)
    screen.open("?algo=arow", ready=".lab-notice")
    assert "missing or damaged" in screen.text(".lab-notice")
    screen.reload(ready="[data-steps]")


def test_a_long_run_leaves_the_page_alive_and_is_cancelled_without_a_restart(screen):
    page, workers = screen.page, []
    page.on("worker", lambda worker: workers.append(worker))
    screen.open("?algo=scw2&data=overlap&n=2000&passes=1&step=40")
    screen.unfold("Training")
    screen.type_value("Passes", "100")
    screen.expect(".lab-wait").to_contain_text("of 200,000 steps")
    page.locator("[data-action=next]").click()
    screen.expect("[data-player]").to_have_attribute("data-step", "41")
    screen.click("Cancel")
    screen.type_value("Passes", "2")
    screen.expect("[data-player]").to_have_attribute("data-steps", "4000")
    assert len(workers) == 1
    # The worker learns of it from an address that has gone, which the browser logs.
    screen.problems[:] = [each for each in screen.problems if "ERR_FILE_NOT_FOUND" not in each]


def test_a_text_table_is_read_and_what_needs_a_compiled_package_says_where_to_get_it(screen):
    page = screen.page
    screen.open("?data=own", ready="[data-lab=settled]")
    screen.click("Upload")
    screen.offer((ROOT / "tests/fixtures/points.xls").read_bytes(), "points.xls")
    screen.expect("dialog[open] .lab-notice").to_contain_text("Save the sheet as CSV")
    screen.offer("幅;高さ;種類\n1,5;2;梅\n3;4,5;桜\n2;1;梅\n".encode("cp932"))
    screen.choose("Encoding", "Shift")
    screen.click("Use these")
    assert "梅" in screen.text(".ml-legend")
    screen.click("What is holding")
    screen.expect("dialog[open]").to_contain_text("error")
    screen.press("Escape")

    screen.click("Export")
    assert "marginlab export" in screen.text("dialog[open]")
    buttons = page.locator("dialog[open] [data-look=offer] button").all()
    files = dict(screen.download(button) for button in buttons)
    assert sorted(name.rpartition(".")[2] for name in files) == ["csv", "csv", "html", "json"]
    screen.open("exercises/?view=mark", ready="[data-control=class]")
    assert "installed on your own computer" in screen.text(".lab-top")


def test_a_teachers_deck_is_shared_and_embedded_without_its_notes(screen, tmp_path, site):
    page = screen.page
    screen.open("lecture/?scene=squash&deck=logistic-regression&utm_source=mail")
    screen.click("Share")
    page.locator("[data-share=handout]").click()
    screen.expect(".ml-share .ml-problem").to_contain_text("marginlab export deck.toml handout.pdf")
    page.locator("[data-share=scene]").click()
    screen.expect(".ml-share code").to_contain_text("<iframe")
    scene = screen.text(".ml-share code")
    assert not page.locator("[data-share=presenter]").is_visible()
    (offline := tmp_path / "deck.html").write_bytes(
        screen.download(page.locator("[data-share=page]"))[1]
    )

    screen.open("?algo=pa1&n=20&step=3")
    screen.press("q")
    assert_shows(screen, page.url)
    screen.press("Escape")
    page.locator("[data-action=link]").click()
    screen.click("Embed in a page")
    playground = page.evaluate("navigator.clipboard.readText()")

    elsewhere = "http://localhost:1/course.html"
    body = f"<!doctype html><link rel=icon href=data:,>{scene}{playground}"
    page.route(elsewhere, lambda route: route.fulfill(content_type="text/html", body=body))
    page.goto(elsewhere)
    first, second = (page.frame_locator("iframe").nth(k) for k in (0, 1))
    assert first.locator(".ml-headline").inner_text() == "Squash the score"
    second.get_by_role("textbox", name="Aggressiveness").fill("0.01")
    second.get_by_role("textbox", name="Aggressiveness").press("Enter")
    page.frames[2].wait_for_url("**C=0.01**")
    assert first.locator("html").get_attribute("data-python") == "off"

    page.goto(f"{offline.as_uri()}#scene=squash")
    screen.expect("img[src^='data:image/svg'][alt*=point]").to_be_visible()


def test_a_students_own_deck_gets_its_formulas(screen):
    screen.open("?algo=pa1&n=20&step=4")
    screen.page.locator("[data-action=capture]").click()
    screen.page.get_by_role("link", name="Open").last.click()
    screen.page.locator("[name=headline]").fill(r"The step is $\frac{\ell}{\|x\|^2}$")
    screen.expect(".ml-headline .ml-maths").to_be_visible()
    screen.page.get_by_role("link", name="Present").click()
    screen.wait_for_query("deck", "mine")
    assert screen.step == 4 and "/lecture/?" in screen.page.url
