"""A room that answers, on the projector and on phones."""

import json
import re
import time
from contextlib import ExitStack

import numpy as np
import pytest
from sklearn.svm import SVC

from marginlab import from_link
from pages.site.presenter import presenter_key
from tests.browser.audience import audience_of, tallies, vote
from tests.hall import Hall
from tests.server import ROOT, free_port, serve

DRAWN = from_link("separation=1&n=14&seed=8").points
DECK = """title = "Ours"
[[scene]]
headline = "Own points"
notes = "Keep this private"
points = [[1, 2, 1], [3, 1, -1], [2, 5, 1]]
say = "Look"
"""


@pytest.fixture
def audience(browser, server):
    with audience_of(browser, server) as audience:
        yield audience


def present(audience, query):
    audience.projector.open(f"lecture?key={presenter_key()}&{query}")
    audience.open_room()
    return audience.projector


def measures(ends):
    """The gap of a line and its error on the fresh points, worked out with NumPy."""
    (x0, y0), (x1, y1) = np.reshape(ends, (2, 2))
    w, b = np.array([y0 - y1, x1 - x0]), x0 * y1 - x1 * y0
    signed = DRAWN.y * (DRAWN.X @ w + b)
    side = 1 if (signed > 0).mean() >= 0.5 else -1
    fresh = DRAWN.held_out.take(np.arange(400))
    return (side * signed).min() / np.hypot(*w), (side * fresh.y * (fresh.X @ w + b) < 0).mean()


def lay_line(screen):
    """One stroke, between the classes."""
    box = screen.page.locator(".ml-plane canvas").bounding_box()
    for across, down, press in ((0.42, 0.75, "down"), (0.75, 0.2, "up")):
        screen.page.mouse.move(box["x"] + across * box["width"], box["y"] + down * box["height"])
        getattr(screen.page.mouse, press)()
    screen.expect(".ml-of-reader").to_contain_text("All 14")


@pytest.mark.thorough
def test_a_vote_goes_on_through_a_restart_and_is_asked_again(browser):
    with ExitStack() as running:
        address, _ = running.enter_context(serve(port=(port := free_port())))
        with audience_of(browser, address) as audience:
            projector = present(audience, "scene=best-line")
            first, second = audience.phone(), audience.phone()
            with Hall(audience.address, 30) as hall:
                hall.wait_at("best-line")
                hall.answer([[k % 3] for k in range(30)])
            vote(first, "C")
            vote(first, "A")
            first.expect(".ml-seat").to_contain_text("Counted")
            audience.counts(31)
            assert not projector.page.locator(".ml-vote").count()

            running.close()
            vote(second, "B")
            second.expect(".ml-seat").to_contain_text("will be sent")
            projector.page.goto("about:blank")  # Now only the browser's storage has the hall's.
            running.enter_context(serve(port=port))
            projector.open("lecture?scene=best-line")
            audience.counts(32)
            first.page.reload()
            first.expect(".ml-choices [aria-pressed=true]").to_have_text("A")

            projector.press("v")
            assert tallies(projector) == tallies(first) == [11, 11, 10]
            projector.press("a")
            audience.counts(0)
            second.expect(".ml-seat").to_contain_text("Your answer, please")
            vote(second, "B")
            audience.counts(1)
            projector.press("PageDown")
            assert tallies(projector) == tallies(second) == [11, 0, 11, 1, 10, 0]

            second.page.tap("[data-action=back]")
            projector.press("PageDown", "PageDown")
            first.expect(".ml-headline").to_contain_text("Right is not enough")
            assert "Which line" in second.text(".ml-headline")
            second.page.tap("[data-action=return]")
            second.expect(".ml-headline").to_contain_text("Right is not enough")

            projector.press("j")
            projector.click("Close the room")
            first.expect(".ml-seat").to_contain_text("has closed")
            _, table = projector.download(projector.page.locator("[data-action=download_last]"))
            assert len(table.splitlines()) == 1 + 32 + 1


def test_a_phone_is_told_its_lines_gap_error_and_place(audience):
    projector, lines = present(audience, "scene=draw"), [[-1.4, -2, 1.5, 1.5], [0.3, -2, 0.3, 2]]
    lines += [[-2, 1, 2, -1]]
    phone = audience.phone()
    with Hall(audience.address, 3) as hall:
        hall.wait_at("draw")
        hall.answer(lines)
    lay_line(phone)
    phone.expect(".ml-seat").to_contain_text("Counted")
    audience.counts(4)
    seat = json.loads(phone.page.evaluate("localStorage['marginlab:/:seat']"))
    gap, error = measures(seat["answers"]["talk/draw/0"]["answer"])
    gaps, errors = np.transpose([*map(measures, lines)])

    projector.press("PageDown")
    phone.expect(".ml-verdicts").to_contain_text(
        f"gap, your line is number {1 + (gaps > gap).sum()} of 4"
    )
    widest = 1 / np.linalg.norm(SVC(kernel="linear", C=1e6, tol=1e-9).fit(DRAWN.X, DRAWN.y).coef_)
    assert f"Widest street: gap {widest:.3g}" in projector.text(".ml-verdicts")
    assert f"classes: {1 + (gaps > 0).sum()} of 4" in projector.text(".ml-verdicts")
    projector.press("PageDown")
    phone.expect(".ml-verdicts").to_contain_text(
        f"error, your line is number {1 + (errors < error).sum()}"
    )
    said = [*map(float, re.findall(r"\d[\d.]*", phone.text(".ml-of-reader")))]
    assert said == [pytest.approx(gap, rel=0.01), pytest.approx(100 * error, abs=0.06)]


def test_a_reader_alone_gets_the_same_two_numbers_offline(alone):
    alone.open("lecture?scene=draw")
    lay_line(alone)
    alone.press("j", "PageDown", "PageDown")
    alone.page.reload()
    alone.expect(".ml-of-reader").to_contain_text(re.compile(r"gap 0\.\d+ · held-out error .+%"))


@pytest.mark.thorough
def test_the_rooms_cloud_is_learnt_from_and_kept(audience):
    projector = present(audience, "scene=be-the-data")
    phone = audience.phone()
    with Hall(audience.address, 3) as hall:
        hall.wait_at("be-the-data")
        hall.answer([[1, 20, -1], [2, 30, -1], [10, 10, 1]])
    phone.page.get_by_role("button", name="by bus").tap()
    phone.page.get_by_label("kilometres").fill("400")
    phone.expect(".ml-verdicts").to_contain_text("from 0 to 80")
    phone.page.get_by_label("kilometres").fill("38")
    phone.page.get_by_label("minutes").fill("90")
    audience.counts(4)
    projector.press("PageDown")
    projector.point_at(projector.where("positive")[0] + [0, 3])
    projector.page.mouse.down()
    projector.page.mouse.up()
    audience.counts(3)
    projector.press("PageDown")
    for screen in (projector, phone):
        screen.expect("[data-player]").to_have_attribute("data-steps", "30")
    projector.page.get_by_role("link", name="Kept in My work").wait_for()
    projector.open("work", ".lab-work li")
    assert projector.page.locator(".lab-work li").count() == 1
    assert "Points: 3" in projector.text(".lab-work li")


@pytest.mark.thorough
def test_a_deck_that_only_the_browser_has_reaches_phones_without_its_notes(audience, tmp_path):
    projector, file = audience.projector, tmp_path / "ours.toml"
    file.write_text(DECK, "utf-8")
    projector.open("deck", ".ml-player")
    projector.page.locator("input[type=file]").first.set_input_files(file)
    projector.expect("[name=headline]").to_have_value("Own points")
    projector.open("lecture?deck=mine")
    projector.press("j")
    projector.expect(".ml-join").to_contain_text("Only the presenter")
    projector.problems.clear()
    present(audience, "deck=mine")
    phone = audience.phone()
    phone.expect(".ml-headline").to_have_text("Own points")
    phone.expect("[data-player]").to_have_attribute("data-steps", "9")
    scene = audience.address.replace("join?code=", "room/") + "/scene?id=scene-1"
    body = phone.page.request.get(scene).body()
    assert b"Own points" in body and b"private" not in body
    loaded = phone.page.evaluate("performance.getEntriesByType('resource').map((e) => e.name)")
    assert not [each for each in loaded if "static" in each or "_stcore" in each]


@pytest.mark.thorough
def test_the_editor_makes_a_question_that_gathers_in_the_teachers_own_units(screen):
    screen.open("?algo=perceptron&n=20")
    screen.page.click("[data-action=capture]")
    screen.page.get_by_role("link", name="Open my deck").click()
    screen.page.get_by_label("Question").select_option("gather")
    for name, value in {"axes0": "height", "gather1": "200", "gather0": "140"}.items():
        screen.page.locator(f"[name={name}]").fill(value)
    screen.page.get_by_label("The next press reveals").fill("Here we are")
    screen.expect(".ml-said").to_contain_text("Here we are")
    screen.page.get_by_role("link", name="Present").click()  # It opens on the question.
    screen.page.locator("[data-layout=lecture]").get_by_label("height").fill("20")
    screen.expect(".ml-verdicts").to_contain_text("height has to be from 140 to 200")


@pytest.mark.thorough
def test_a_room_and_a_seat_of_the_first_format_go_on(audience):
    stored = json.loads((ROOT / "tests/fixtures/room-v1.json").read_text("utf-8"))
    stored["room"]["used"] = 1000 * time.time()
    keep = "([name, it]) => localStorage[`marginlab:/:${name}`] = JSON.stringify(it)"
    for name, screen in (("seat", phone := audience.screen()), ("room", audience.projector)):
        screen.page.goto(f"{audience.server}join")
        screen.page.evaluate(keep, [name, stored[name]])
    phone.page.fill("input", "bcd fgh")
    phone.page.keyboard.press("Enter")
    phone.expect("[role=alert]").to_contain_text("No room is open")
    audience.projector.open(f"lecture?key={presenter_key()}&scene=best-line")
    audience.counts(2)
    audience.projector.press("v")
    assert tallies(phone) == [1, 0, 0, 2, 1, 0]
